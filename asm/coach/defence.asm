; A defence that steers towards what the player does not know of the strategy.

%include "include/prelude.inc"

; It plays the reply of the lowest cost, which is the sum of these.
SLIP_COST       equ -2000                       ; if it leads to where the player last went wrong
WHIM            equ 50                          ; less, at random, up to this
CURIOSITY       equ 400                         ; and up to this more, by the share that is not known
LISTED_HASTE    equ 2                           ; for each move by which it hastens the loss, in the strategy
HASTE           equ 30                          ; and outside it

; What a reply costs the defence.
;   int32_t cost_of_reply(const Repertoire *repertoire, const Bitboards *after, int32_t score, uint64_t *random)
; The score is the reply's.
PRIVATE cost_of_reply
    KEEP repertoire, rbx
    KEEP after, r12
    KEEP score, r13
    KEEP random, r14
    KEEP cost, r15
    ENTER_FRAME
    mov     repertoire, rdi
    mov     after, rsi
    mov     score.d, edx
    mov     random, rcx
    imul    cost.d, score.d, -HASTE
    INVOKE  find_landmark, repertoire, after
    test    rax, rax
    jz      .haste_counted
    imul    cost.d, score.d, -LISTED_HASTE
.haste_counted:
    INVOKE  known_share, repertoire, after
    imul    edx, SLIP_COST
    add     cost.d, edx
    neg     eax
    add     eax, ALL_GAMES
    xor     edx, edx
    mov     ecx, ALL_GAMES / CURIOSITY
    div     ecx
    add     eax, WHIM
    INVOKE  random_below, random, eax
    sub     cost.d, eax
    mov     eax, cost.d
    RETURN
ENDPROC

; O's reply in a lost position: into what the player knows least and, of such, a stubborn one.
; It always blocks. Returns NO_MOVE if cancelled.
;   int32_t probing_defence(const Board *board, const Repertoire *repertoire, uint64_t *random,
;                           const Scorer *scorer)
; The board is the standard one, and the game is not over.
PROC probing_defence
    KEEP board, rbx
    KEEP untried, r12
    KEEP reply, r13
    KEEP score, r14
    KEEP lowest, r15
    LOCAL repertoire, 8
    LOCAL random, 8
    LOCAL scorer, 8
    LOCAL chosen, 4
    LOCAL after, Bitboards_size
    LOCAL replies, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     [repertoire], rsi
    mov     [random], rdx
    mov     [scorer], rcx
    GAME    candidates, board, &[replies]
    mov     untried.d, eax
    mov     lowest.d, 0x7fff_ffff
.next_reply:
    movzx   reply.d, word [replies + untried * 2 - 2]
    INVOKE  move_score, board, reply.d, -MAX_SCORE, MAX_SCORE, [scorer]
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     score.d, eax
    movdqu  xmm0, [board + Board.state]
    movdqa  [after], xmm0
    INVOKE  bitboard_drop, &[after], reply.d
    INVOKE  cost_of_reply, [repertoire], &[after], score.d, [random]
    cmp     eax, lowest.d
    jge     .considered
    mov     lowest.d, eax
    mov     [chosen], reply.d
.considered:
    dec     untried.d
    jnz     .next_reply
    mov     eax, [chosen]
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN
ENDPROC
