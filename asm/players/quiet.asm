; A random player that keeps a game going, for positions later than real games reach.

%include "include/prelude.inc"

; A column, by lot, after which the game is not over within two plies; or NO_MOVE if there is none.
;   int32_t quiet_move(const Grid *position, uint64_t *random)
; Nobody has a line, and the side to move cannot make one at once.
PROC quiet_move
    KEEP position, rbx
    KEEP random, r12
    KEEP column, r13
    KEEP count, r14
    LOCAL after, Grid_size
    LOCAL moves, 2 * MAX_GRID_SIDE
    ENTER_FRAME
    mov     position, rdi
    mov     random, rsi
    xor     column.d, column.d
    xor     count.d, count.d
.next_column:
    INVOKE  grid_landing, position, column.d
    cmp     eax, NO_MOVE
    je      .tried
    INVOKE  grid_place, &[after], position, eax
    INVOKE  grid_immediate_score, &[after]
    cmp     eax, SCORE_NONE
    jne     .tried
    mov     [moves + count * 2], column.w
    inc     count.d
.tried:
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .next_column

    test    count.d, count.d
    jz      .dead_end
    INVOKE  random_move, random, &[moves], count.d
    RETURN
.dead_end:
    mov     eax, NO_MOVE
    RETURN
ENDPROC
