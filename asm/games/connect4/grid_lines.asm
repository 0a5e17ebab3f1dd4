; Lines and threats on any board of up to 128 bits, for any number to connect. bitboard.asm asks the
; same questions of 7x6, and is the easier one to read first.

%include "include/prelude.inc"
%include "include/grid.inc"

; 1 if some cells hold a whole line, and otherwise 0.
;   uint32_t grid_has_line(const Grid *grid, const Cells *cells)
PROC grid_has_line
    TEMP grid, rdi
    TEMP cells, rsi
    TEMP step, rdx
    TEMP length, rcx
    mov     step.d, 1
.next_direction:
    SHIFT_BY step.d
    movdqa  xmm0, [cells]                       ; the last cell of each run of `length`
    mov     length.d, 1
.lengthen:
    SHIFT_LEFT xmm0
    pand    xmm0, [cells]
    inc     length.d
    cmp     length.d, [grid + Grid.connect]
    jb      .lengthen
    TEST_CELLS xmm0
    jnz     .found
    NEXT_GRID_STEP step.d, grid, .next_direction
    xor     eax, eax
    RETURN
.found:
    mov     eax, 1
    RETURN
ENDPROC

; Finds the empty cells, playable yet or not, where one more stone would give `stones` a line.
;   void grid_threats(const Grid *grid, const Cells *stones, Cells *threats)
; Such a cell has some stones in a row just before it, and the rest of the line just after it.
PROC grid_threats
    TEMP grid, rdi
    TEMP stones, rsi
    TEMP threats, rdx
    TEMP step, r8
    TEMP line_bytes, r9
    TEMP at, rcx
    LOCAL runs_before, MAX_GRID_SIDE * Cells_size   ; entry n: the cells with n stones just before
    ENTER_FRAME
    imul    line_bytes.d, [grid + Grid.connect], Cells_size
    movdqa  xmm2, [stones]
    pxor    xmm3, xmm3                          ; the threats so far
    mov     step.d, 1
.next_direction:
    SHIFT_BY step.d
    pcmpeqb xmm0, xmm0                          ; every cell has a run of none
    xor     at.d, at.d
.longer_run_before:
    movdqa  [runs_before + at], xmm0
    pand    xmm0, xmm2
    SHIFT_LEFT xmm0
    add     at.d, Cells_size
    cmp     at.d, line_bytes.d
    jb      .longer_run_before

    pcmpeqb xmm0, xmm0
.longer_run_after:                              ; meets an ever shorter one before
    movdqa  xmm1, [runs_before + at - Cells_size]
    pand    xmm1, xmm0
    por     xmm3, xmm1
    pand    xmm0, xmm2
    SHIFT_RIGHT xmm0
    sub     at.d, Cells_size
    jnz     .longer_run_after
    NEXT_GRID_STEP step.d, grid, .next_direction

    movdqa  xmm0, [grid + Grid.mine]
    por     xmm0, [grid + Grid.theirs]
    pandn   xmm0, [grid + Grid.all_cells]
    pand    xmm0, xmm3
    movdqa  [threats], xmm0
    RETURN
ENDPROC

; Finds the cell where a stone would land, in each column that has room.
;   void grid_playable(const Grid *grid, Cells *playable)
PRIVATE grid_playable
    TEMP grid, rdi
    TEMP playable, rsi
    movdqa  xmm0, [grid + Grid.mine]
    por     xmm0, [grid + Grid.theirs]
    movdqa  xmm1, xmm0
    SHIFT_BY 1
    SHIFT_LEFT xmm1
    por     xmm1, [grid + Grid.bottom_row]      ; the cells that rest on something
    pandn   xmm0, xmm1
    pand    xmm0, [grid + Grid.all_cells]
    movdqa  [playable], xmm0
    RETURN
ENDPROC

; 1 if the side to move can make a line at once, and otherwise 0.
;   uint32_t grid_can_win(const Grid *grid)
PROC grid_can_win
    KEEP grid, rbx
    LOCAL threats, Cells_size
    LOCAL playable, Cells_size
    ENTER_FRAME
    mov     grid, rdi
    INVOKE  grid_threats, grid, &[grid + Grid.mine], &[threats]
    INVOKE  grid_playable, grid, &[playable]
    movdqa  xmm0, [threats]
    pand    xmm0, [playable]
    TEST_CELLS xmm0
    setnz   al
    movzx   eax, al
    RETURN
ENDPROC

; How many cells a set has.
;   uint32_t count_cells(const Cells *cells)
PROC count_cells
    KEEP cells, rbx
    KEEP count, r12
    ENTER_FRAME
    mov     cells, rdi
    INVOKE  count_bits, [cells]
    mov     count.d, eax
    INVOKE  count_bits, [cells + 8]
    add     eax, count.d
    RETURN
ENDPROC

; Finds the playable cells after which the opponent cannot win at once, and returns how many.
;   uint32_t grid_safe_moves(const Grid *grid, Cells *moves)
; The side to move cannot win at once.
PROC grid_safe_moves
    KEEP grid, rbx
    KEEP moves, r12
    LOCAL threats, Cells_size
    ENTER_FRAME
    mov     grid, rdi
    mov     moves, rsi
    INVOKE  grid_playable, grid, moves
    INVOKE  grid_threats, grid, &[grid + Grid.theirs], &[threats]

    ; A threat that can be played must be blocked, and two cannot both be.
    movdqa  xmm0, [threats]
    pand    xmm0, [moves]
    TEST_CELLS xmm0
    jz      .avoid_undermining
    movdqa  [moves], xmm0
    INVOKE  count_cells, moves
    cmp     eax, 1
    je      .avoid_undermining
    pxor    xmm0, xmm0
    movdqa  [moves], xmm0

    ; A stone right beneath a threat would make it playable.
.avoid_undermining:
    movdqa  xmm0, [threats]
    SHIFT_BY 1
    SHIFT_RIGHT xmm0
    pandn   xmm0, [moves]
    movdqa  [moves], xmm0
    INVOKE  count_cells, moves
    RETURN
ENDPROC

; PLAYING, X_WON, O_WON or DRAWN.
;   uint32_t grid_outcome(const Grid *grid)
; Only the last mover may have a line.
PROC grid_outcome
    KEEP grid, rbx
    ENTER_FRAME
    mov     grid, rdi
    INVOKE  grid_has_line, grid, &[grid + Grid.theirs]
    test    eax, eax
    jnz     .last_mover_won
    CELLS_OF eax, grid
    cmp     eax, [grid + Grid.stones]
    je      .board_full
    mov     eax, PLAYING
    RETURN
.board_full:
    mov     eax, DRAWN
    RETURN
.last_mover_won:
    mov     ecx, [grid + Grid.stones]
    and     ecx, 1
    mov     eax, O_WON
    sub     eax, ecx                            ; X plays the odd stones
    RETURN
ENDPROC
