; Why a 7x6 move was a mistake, where a few words can say.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; One of the REASON constants, for a legal move that was not the best.
;   uint32_t mistake_reason(const Bitboards *position, uint32_t column)
; Nobody has a four.
PROC mistake_reason
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP played, r13
    KEEP answers, r14
    LOCAL after, Bitboards_size
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     theirs, [rdi + Bitboards.theirs]
    mov     [after + Bitboards.mine], mine
    mov     [after + Bitboards.theirs], theirs
    INVOKE  bitboard_drop, &[after], esi
    mov     played, rax

    ; 1. Was there a win?
    INVOKE  bitboard_wins, mine, theirs
    test    rax, rax
    jz      .no_win_was_there
    test    rax, played
    jnz     .nothing_concrete
    mov     eax, REASON_MISSED_WIN
    RETURN

    ; 2. Was there a win to block?
.no_win_was_there:
    INVOKE  bitboard_wins, theirs, mine
    test    rax, rax
    jz      .no_block_was_due
    test    rax, played
    jnz     .nothing_concrete
    mov     eax, REASON_FAILED_TO_BLOCK
    RETURN

    ; 3. Does the move let the opponent win on top of it?
.no_block_was_due:
    or      mine, played
    INVOKE  bitboard_wins, theirs, mine
    test    rax, rax
    jz      .safe_for_now
    mov     eax, REASON_BENEATH_THREAT
    RETURN

    ; 4. Has the opponent an answer whose threats no move can meet?
.safe_for_now:
    INVOKE  bitboard_safe_moves, theirs, mine
    mov     answers, rax
.next_answer:
    mov     played, answers
    neg     played
    and     played, answers                     ; the lowest of them
    jz      .nothing_concrete
    xor     answers, played
    or      played, theirs
    INVOKE  bitboard_wins, played, mine
    test    rax, rax
    jz      .next_answer
    INVOKE  bitboard_safe_moves, mine, played
    test    rax, rax
    jnz     .next_answer
    mov     eax, REASON_DOUBLE_THREAT
    RETURN

.nothing_concrete:
    mov     eax, REASON_NONE
    RETURN
ENDPROC
