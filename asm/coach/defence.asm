; What a player knows of winning as X, and a defence that steers towards the rest.
;
; A position is *known* if the latest try in it, or in its mirror image, kept the win without a hint.
; Those tries make a tree: one move of X's in each known position, then every reply to it.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; The defence plays the reply of the lowest cost, which is the sum of these.
KNOWN_COST      equ 8                           ; for a known position three moves on; nearer, 7 times more
FAILED_COST     equ -100                        ; if the latest try after it went wrong
WHIM            equ 50                          ; at random, up to this
OPENING_HASTE   equ 2                           ; for each move by which it hastens the loss, in the opening
HASTE           equ 30                          ; and after it
LOOK_AHEAD      equ 3

; The latest lesson on a position or its mirror image, with its column as it lies in this one.
; `held` is -1 if there is none.
;   struct { int64_t held; uint64_t column; } recall(const Lessons *lessons, const Bitboards *position)
PRIVATE recall
    TEMP first, r10
    TEMP lesson, rdi
    TEMP position, rsi
    TEMP mirrored_mine, r8
    TEMP mirrored_theirs, r9
    mov     first, [rdi + Lessons.items]
    imul    lesson, [rdi + Lessons.count], Lesson_size
    add     lesson, first
    mov     mirrored_mine, [position + Bitboards.mine]
    mov     mirrored_theirs, [position + Bitboards.theirs]
    bswap   mirrored_mine
    bswap   mirrored_theirs
    shr     mirrored_mine, STEP_RIGHT           ; the board is seven bytes of the eight
    shr     mirrored_theirs, STEP_RIGHT
.earlier_lesson:
    cmp     lesson, first
    je      .none
    sub     lesson, Lesson_size
    mov     edx, [lesson + Lesson.column]
    mov     rax, [lesson + Lesson.position + Bitboards.mine]
    mov     rcx, [lesson + Lesson.position + Bitboards.theirs]
    cmp     rax, [position + Bitboards.mine]
    jne     .try_mirror
    cmp     rcx, [position + Bitboards.theirs]
    je      .found
.try_mirror:
    cmp     rax, mirrored_mine
    jne     .earlier_lesson
    cmp     rcx, mirrored_theirs
    jne     .earlier_lesson
    neg     edx
    add     edx, COLUMNS - 1
.found:
    mov     eax, [lesson + Lesson.held]
    RETURN
.none:
    mov     rax, -1
    RETURN
ENDPROC

; Adds up the known positions in the tree from this one: counts[0] for itself, counts[1] for the
; seven after the next reply, and so on. Nobody needs to learn a win at once, so that counts too.
;   void count_known(const Lessons *lessons, const Bitboards *position, uint32_t *counts, uint32_t depth)
; There are `depth` counts, and at least one.
PROC count_known
    KEEP lessons, rbx
    KEEP counts, r12
    KEEP depth, r13
    KEEP reply, r14
    LOCAL played, Bitboards_size
    LOCAL replied, Bitboards_size
    ENTER_FRAME
    mov     lessons, rdi
    mov     counts, rdx
    mov     depth.d, ecx
    movdqu  xmm0, [rsi]
    movdqa  [played], xmm0
    INVOKE  bitboard_wins, [played + Bitboards.mine], [played + Bitboards.theirs]
    test    rax, rax
    jnz     .wins_at_once
    INVOKE  recall, lessons, &[played]
    cmp     eax, 1
    jne     .done
    inc     dword [counts]
    dec     depth.d
    jz      .done

    INVOKE  bitboard_drop, &[played], edx
    xor     reply.d, reply.d
.next_reply:
    movdqa  xmm0, [played]
    movdqa  [replied], xmm0
    INVOKE  bitboard_drop, &[replied], reply.d
    test    rax, rax
    jz      .counted
    INVOKE  count_known, lessons, &[replied], &[counts + 4], depth.d
.counted:
    inc     reply.d
    cmp     reply.d, COLUMNS
    jb      .next_reply
.done:
    RETURN
.wins_at_once:
    inc     dword [counts]
    RETURN
ENDPROC

; What it costs the defence that the player knows the position after this reply, and what follows.
;   int32_t cost_of_knowledge(const Lessons *lessons, const Board *board, uint32_t reply)
; The board is the standard one, and the reply is legal.
PRIVATE cost_of_knowledge
    KEEP lessons, rbx
    LOCAL after, Bitboards_size
    LOCAL counts, 16
    ENTER_FRAME
    mov     lessons, rdi
    movdqu  xmm0, [rsi + Board.state]
    movdqa  [after], xmm0
    INVOKE  bitboard_drop, &[after], edx
    INVOKE  recall, lessons, &[after]
    test    eax, eax
    jz      .failed

    pxor    xmm0, xmm0
    movdqa  [counts], xmm0
    INVOKE  count_known, lessons, &[after], &[counts], LOOK_AHEAD
    imul    eax, [counts], COLUMNS
    add     eax, [counts + 4]
    imul    eax, COLUMNS
    add     eax, [counts + 8]
    imul    eax, KNOWN_COST
    RETURN
.failed:
    mov     eax, FAILED_COST
    RETURN
ENDPROC

; O's reply in a lost position: into what the player knows least and, of such, a stubborn one.
; It always blocks. Returns NO_MOVE if cancelled.
;   int32_t probing_defence(const Board *board, const Lessons *lessons, uint64_t *random, const Scorer *scorer)
; The board is the standard one, and the game is not over.
PROC probing_defence
    KEEP board, rbx
    KEEP untried, r12
    KEEP reply, r13
    KEEP cost, r14
    KEEP lowest, r15
    LOCAL lessons, 8
    LOCAL random, 8
    LOCAL scorer, 8
    LOCAL chosen, 4
    LOCAL replies, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     [lessons], rsi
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
    imul    cost.d, eax, -HASTE
    cmp     dword [board + Board.plies], 2 * OPENING_MOVES - 2
    jae     .haste_counted
    imul    cost.d, eax, -OPENING_HASTE
.haste_counted:
    INVOKE  cost_of_knowledge, [lessons], board, reply.d
    add     cost.d, eax
    INVOKE  random_below, [random], WHIM
    add     cost.d, eax
    cmp     cost.d, lowest.d
    jge     .considered
    mov     lowest.d, cost.d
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
