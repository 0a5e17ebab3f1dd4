; A random player that keeps a game going, for positions later than real games reach.

%include "include/prelude.inc"
%include "include/grid.inc"

; The moves tried for one game. With a short line to make, no game fills a large board.
TRIES           equ 2000
MOST_TAKEN_BACK equ 8                           ; at a dead end; a power of two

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

; Plays quiet moves, and backs out of dead ends, until the game has this many stones or the tries
; run out. Writes the longest game that it found, and returns its length.
;   uint32_t longest_quiet_game(const Grid *empty, uint32_t stones, uint64_t *random,
;                               uint16_t longest[GRID_BITS])
PROC longest_quiet_game
    KEEP position, rbx                          ; the last of `positions`
    KEEP length, r12
    KEEP record, r13
    KEEP random, r14
    KEEP tries_left, r15
    LOCAL stones, 4
    LOCAL longest, 8
    LOCAL moves, 2 * GRID_BITS
    LOCAL positions, GRID_BITS * Grid_size      ; before each move
    ENTER_FRAME
    mov     [stones], esi
    mov     random, rdx
    mov     [longest], rcx
    COPY_GRID positions, rdi
    xor     length.d, length.d
    xor     record.d, record.d
    mov     tries_left.d, TRIES
.next_try:
    imul    eax, length.d, Grid_size
    lea     position, [positions + rax]
    INVOKE  quiet_move, position, random
    cmp     eax, NO_MOVE
    je      .dead_end
    mov     [moves + length * 2], ax
    inc     length.d
    INVOKE  grid_landing, position, eax
    INVOKE  grid_place, &[position + Grid_size], position, eax
    cmp     length.d, record.d
    jbe     .tried
    mov     record.d, length.d
    mov     rdi, [longest]
    lea     rsi, [moves]
    mov     ecx, length.d
    rep movsw
    cmp     record.d, [stones]
    jne     .tried
    jmp     .done

.dead_end:
    INVOKE  random_next, random
    and     eax, MOST_TAKEN_BACK - 1
    inc     eax
    sub     length.d, eax
    jns     .tried
    xor     length.d, length.d
.tried:
    dec     tries_left.d
    jnz     .next_try
.done:
    mov     eax, record.d
    RETURN
ENDPROC
