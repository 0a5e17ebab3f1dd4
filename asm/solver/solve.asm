; From null-window searches to an exact score.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; Quick wins are looked for first: that costs little, and spares proving them loosely. The earlier
; in the game, the more it spares, so "quick" means by this stone plus half of those played.
QUICK_STONE equ 16

; The target of the next search, for a score known to lie from `low` to `high`.
;   int32_t choose_target(int32_t low, int32_t high, uint32_t stones)
; A proof that a win exists is cheaper than a proof that it does not, and often overshoots its
; target. So once the winner is known, the targets creep up on the score from the draw.
PRIVATE choose_target
    TEMP low, rdi
    TEMP high, rsi
    TEMP stones, rdx
    lea     eax, [low + 1]
    test    low.d, low.d
    jg      .chosen
    mov     eax, high.d
    test    high.d, high.d
    js      .chosen

    mov     ecx, stones.d
    shr     ecx, 1
    WIN_SCORE eax, ecx, QUICK_STONE
    cmp     eax, high.d
    jle     .chosen                             ; do we win quickly?
    neg     eax
    inc     eax
    cmp     eax, low.d
    jg      .chosen                             ; do we escape a quick loss?

    xor     eax, eax                            ; 0: do we at least draw?  1: do we win?
    test    high.d, high.d
    jz      .chosen
    inc     eax
    test    low.d, low.d
    jz      .chosen
    and     stones.d, 1
    sub     eax, stones.d                       ; either way, first ask whether X wins
.chosen:
    RETURN
ENDPROC

; The score of a position that is over within two plies, or else SCORE_NONE.
;   int32_t immediate_score(const Bitboards *position)
; Nobody has a four.
PROC immediate_score
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP stones, r13
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     theirs, [rdi + Bitboards.theirs]
    INVOKE  count_bits, &[mine + theirs]
    mov     stones.d, eax
    cmp     stones.d, CELLS
    je      .board_full
    INVOKE  bitboard_wins, mine, theirs
    test    rax, rax
    jnz     .wins_at_once
    INVOKE  bitboard_safe_moves, mine, theirs
    test    rax, rax
    jz      .cannot_defend
    mov     eax, SCORE_NONE
    RETURN
.board_full:
    xor     eax, eax
    RETURN
.wins_at_once:
    WIN_SCORE eax, stones.d, 1
    RETURN
.cannot_defend:
    WIN_SCORE eax, stones.d, 2
    neg     eax
    RETURN
ENDPROC

; The score for the side to move, brought within `floor` to `ceiling`; or SCORE_STOPPED.
; The narrower the range, the less is searched.
;   int32_t solver_score(Worker *worker, const Bitboards *position, int32_t floor, int32_t ceiling)
; Nobody has a four, and floor <= ceiling.
PROC solver_score
    KEEP worker, rbx
    KEEP position, r12
    KEEP low, r13
    KEEP high, r14
    KEEP stones, r15
    LOCAL floor, 4
    LOCAL ceiling, 4
    LOCAL safe_moves, 8
    LOCAL asked, 4
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    mov     [floor], edx
    mov     [ceiling], ecx
    INVOKE  immediate_score, position
    mov     low.d, eax
    cmp     eax, SCORE_NONE
    jne     .known
    INVOKE  book_score, [worker + Worker.book], position
    mov     low.d, eax
    cmp     eax, SCORE_NONE
    jne     .known

    INVOKE  bitboard_safe_moves, [position + Bitboards.mine], [position + Bitboards.theirs]
    mov     [safe_moves], rax
    mov     rdi, [position + Bitboards.mine]
    or      rdi, [position + Bitboards.theirs]
    INVOKE  count_bits, rdi
    mov     stones.d, eax
    WIN_SCORE low.d, stones.d, 4
    neg     low.d
    WIN_SCORE high.d, stones.d, 3
    cmp     low.d, [floor]
    cmovl   low.d, [floor]
    cmp     high.d, [ceiling]
    cmovg   high.d, [ceiling]

.narrow:
    cmp     low.d, high.d
    jge     .known
    INVOKE  choose_target, low.d, high.d, stones.d
    mov     [asked], eax
    cmp     dword [worker + Worker.path], PATH_AVX2
    je      .with_avx2
    INVOKE  search_baseline, worker, position, [safe_moves], eax
    jmp     .searched
.with_avx2:
    INVOKE  search_avx2, worker, position, [safe_moves], eax
.searched:
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, [asked]
    cmovge  low.d, eax
    cmovl   high.d, eax
    jmp     .narrow

.known:
    mov     eax, low.d
    cmp     eax, [floor]
    cmovl   eax, [floor]
    cmp     eax, [ceiling]
    cmovg   eax, [ceiling]
.done:
    RETURN
ENDPROC

; PATH_AVX2 if this CPU and the system can run that search, or else PATH_BASELINE.
;   uint32_t solver_best_path(void)
PROC solver_best_path
    KEEP extended_features, rbx                 ; cpuid writes it
    ENTER_FRAME
    %assign POPCNT_OSXSAVE_AVX  1 << 23 | 1 << 27 | 1 << 28
    %assign XMM_YMM_SAVED       1 << 1 | 1 << 2
    %assign BMI1_AVX2           1 << 3 | 1 << 5
    xor     eax, eax
    cpuid
    cmp     eax, 7
    jb      .baseline
    mov     eax, 1
    cpuid
    not     ecx
    test    ecx, POPCNT_OSXSAVE_AVX
    jnz     .baseline
    xor     ecx, ecx
    xgetbv
    not     eax
    test    eax, XMM_YMM_SAVED
    jnz     .baseline
    mov     eax, 7
    xor     ecx, ecx
    cpuid
    not     extended_features.d
    test    extended_features.d, BMI1_AVX2
    jnz     .baseline
    mov     eax, PATH_AVX2
    RETURN
.baseline:
    mov     eax, PATH_BASELINE
    RETURN
ENDPROC
