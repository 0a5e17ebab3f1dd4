; What a player knows of the strategy for the whole game. Each of its positions is a *landmark*, which
; serves the mirror image too. One is *known* if the latest try in it kept the win without help.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "include/structures.inc"

; The landmark that has just these stones, or null: a binary search.
;   Landmark *search_landmarks(const Repertoire *repertoire, uint64_t mine, uint64_t theirs)
PRIVATE search_landmarks
    TEMP repertoire, rdi
    TEMP mine, rsi
    TEMP theirs, rdx
    TEMP first, r8
    TEMP past_last, r9
    TEMP middle, rcx
    xor     first.d, first.d
    mov     past_last, [repertoire + Repertoire.count]
.halve:
    cmp     first, past_last
    je      .none
    lea     middle, [first + past_last]
    shr     middle, 1
    imul    rax, middle, Landmark_size
    add     rax, [repertoire + Repertoire.landmarks]
    cmp     mine, [rax + Landmark.position + Bitboards.mine]
    jne     .compared
    cmp     theirs, [rax + Landmark.position + Bitboards.theirs]
    je      .done
.compared:
    cmovb   past_last, middle
    jb      .halve
    lea     first, [middle + 1]
    jmp     .halve
.none:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; The landmark of a position, or null. `columns` has a bit for its move in the low byte if it is
; listed as it stands, and in the next if its mirror image is. A symmetrical position has both.
;   struct { Landmark *landmark; uint64_t columns; } find_landmark(const Repertoire *repertoire,
;                                                                  const Bitboards *position)
PROC find_landmark
    KEEP repertoire, rbx
    KEEP position, r12
    KEEP landmark, r13
    KEEP columns, r14
    ENTER_FRAME
    mov     repertoire, rdi
    mov     position, rsi
    xor     columns.d, columns.d
    INVOKE  search_landmarks, repertoire, [position + Bitboards.mine], [position + Bitboards.theirs]
    mov     landmark, rax
    test    rax, rax
    jz      .in_the_mirror
    mov     ecx, [landmark + Landmark.column]
    bts     columns.d, ecx
.in_the_mirror:
    mov     rsi, [position + Bitboards.mine]
    mov     rdx, [position + Bitboards.theirs]
    bswap   rsi
    bswap   rdx
    shr     rsi, STEP_RIGHT                     ; the board is seven bytes of the eight
    shr     rdx, STEP_RIGHT
    INVOKE  search_landmarks, repertoire, rsi, rdx
    test    rax, rax
    jz      .searched
    mov     landmark, rax
    mov     ecx, 8 + COLUMNS - 1
    sub     ecx, [landmark + Landmark.column]
    bts     columns.d, ecx
.searched:
    mov     rax, landmark
    mov     edx, columns.d
    RETURN
ENDPROC

; Notes the latest try in a position, if that is a landmark.
;   void remember_try(Repertoire *repertoire, const Bitboards *position, uint32_t held)
PROC remember_try
    KEEP memory, rbx
    ENTER_FRAME
    mov     memory.d, MEMORY_KNOWN
    test    edx, edx
    jnz     .judged
    mov     memory.d, MEMORY_SLIPPED
.judged:
    INVOKE  find_landmark, rdi, rsi
    test    rax, rax
    jz      .done
    mov     [rax + Landmark.memory], memory.d
.done:
    RETURN
ENDPROC

; The share of the games from a position that the player knows as far as their map, if the defence
; draws lots among the replies that do not lose at once; and whether one of them leads to a slip.
; Outside the strategy there is nothing to learn, so the share is whole.
;   struct { uint64_t share; uint64_t slipped; } known_share(const Repertoire *repertoire,
;                                                            const Bitboards *position)
; X is to move, and wins.
PROC known_share
    KEEP repertoire, rbx
    KEEP replies, r12
    KEEP total, r13
    KEEP count, r14
    KEEP slipped, r15
    LOCAL played, Bitboards_size
    LOCAL replied, Bitboards_size
    ENTER_FRAME
    mov     repertoire, rdi
    movdqu  xmm0, [rsi]
    movdqa  [played], xmm0

    ; 1. X's move: a win, a landmark's, or a block.
    INVOKE  bitboard_wins, [played + Bitboards.mine], [played + Bitboards.theirs]
    test    rax, rax
    jnz     .whole
    INVOKE  find_landmark, repertoire, &[played]
    test    rax, rax
    jz      .unlisted
    cmp     dword [rax + Landmark.memory], MEMORY_KNOWN
    jne     .unknown
    WHEN    [rax + Landmark.has_map], 1, .whole
    bsf     esi, edx
    and     esi, 7
    jmp     .play
.unlisted:
    INVOKE  bitboard_wins, [played + Bitboards.theirs], [played + Bitboards.mine]
    bsf     rsi, rax
    jz      .whole
    shr     esi, 3
.play:
    INVOKE  bitboard_drop, &[played], esi

    ; 2. The mean over O's replies.
    INVOKE  bitboard_safe_moves, [played + Bitboards.mine], [played + Bitboards.theirs]
    test    rax, rax
    jz      .whole
    mov     replies, rax
    xor     total.d, total.d
    xor     count.d, count.d
    xor     slipped.d, slipped.d
.next_reply:
    movdqa  xmm0, [played]
    movdqa  [replied], xmm0
    bsf     rsi, replies
    btr     replies, rsi
    shr     esi, 3
    INVOKE  bitboard_drop, &[replied], esi
    INVOKE  known_share, repertoire, &[replied]
    add     total.d, eax
    or      slipped.d, edx
    inc     count.d
    test    replies, replies
    jnz     .next_reply
    mov     eax, total.d
    xor     edx, edx
    div     count.d
    mov     edx, slipped.d
    RETURN

.unknown:
    xor     edx, edx
    cmp     dword [rax + Landmark.memory], MEMORY_SLIPPED
    sete    dl
    xor     eax, eax
    RETURN
.whole:
    mov     eax, ALL_GAMES
    xor     edx, edx
    RETURN
ENDPROC

; Sums up what the player knows.
;   void measure_mastery(const Repertoire *repertoire, Mastery *mastery)
PROC measure_mastery
    KEEP repertoire, rbx
    KEEP mastery, r12
    KEEP landmark, r13
    KEEP remaining, r14
    LOCAL empty, Bitboards_size
    ENTER_FRAME
    mov     repertoire, rdi
    mov     mastery, rsi
    CLEAR   Mastery, [mastery]
    CLEAR   Bitboards, [empty]
    INVOKE  known_share, repertoire, &[empty]
    imul    eax, 100
    xor     edx, edx
    mov     ecx, ALL_GAMES
    div     ecx
    mov     [mastery + Mastery.percent], eax

    mov     landmark, [repertoire + Repertoire.landmarks]
    mov     remaining, [repertoire + Repertoire.count]
.next_landmark:
    sub     remaining, 1
    jb      .done
    INVOKE  count_bits, [landmark + Landmark.position + Bitboards.mine]
    mov     ecx, OPENING_MOVES
    cmp     eax, ecx
    cmovb   ecx, eax
    inc     dword [mastery + Mastery.listed + rcx * 4]
    cmp     dword [landmark + Landmark.memory], MEMORY_KNOWN
    jne     .counted
    inc     dword [mastery + Mastery.known + rcx * 4]
.counted:
    add     landmark, Landmark_size
    jmp     .next_landmark
.done:
    RETURN
ENDPROC
