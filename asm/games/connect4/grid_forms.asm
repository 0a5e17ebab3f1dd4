; Between a Grid and the other forms of a position: a Board, and the Bitboards of 7x6.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "include/grid.inc"

GRID_STRIDE     equ ROWS + 1                    ; a column of 7x6 has 7 bits in a Grid, not 8
GRID_BOTTOM_ROW equ ((1 << COLUMNS * GRID_STRIDE) - 1) / ((1 << GRID_STRIDE) - 1)

section .rodata
align 16
standard_grid:
    dq 0, 0, 0, 0
    dd COLUMNS, ROWS, 4, 0
    dq GRID_BOTTOM_ROW, 0, GRID_BOTTOM_ROW * FIRST_COLUMN, 0
section .text

; Gives in rax the columns of `from`, which start every `old` bits, starting every `new` bits.
%macro RESPACE 3.nolist                         ; from, old, new; changes rcx
    xor     eax, eax
    %assign %%column 0
    %rep COLUMNS
        mov     rcx, %1
        shr     rcx, %%column * %2
        and     ecx, FIRST_COLUMN
        shl     rcx, %%column * %3
        or      rax, rcx
        %assign %%column %%column + 1
    %endrep
%endmacro

; Makes the grid of a 7x6 position.
;   void grid_of_bitboards(Grid *grid, const Bitboards *position)
PROC grid_of_bitboards
    KEEP grid, rbx
    TEMP mine, rdx
    TEMP theirs, r8
    ENTER_FRAME
    mov     grid, rdi
    mov     mine, [rsi + Bitboards.mine]
    mov     theirs, [rsi + Bitboards.theirs]
    COPY_GRID grid, standard_grid
    RESPACE mine, STEP_RIGHT, GRID_STRIDE
    mov     [grid + Grid.mine], rax
    RESPACE theirs, STEP_RIGHT, GRID_STRIDE
    mov     [grid + Grid.theirs], rax
    INVOKE  count_bits, &[mine + theirs]
    mov     [grid + Grid.stones], eax
    RETURN
ENDPROC

; Makes a grid's bitboards and returns 1; or returns 0 if it is not 7x6 with four to connect.
;   uint32_t bitboards_of_grid(Bitboards *position, const Grid *grid)
PROC bitboards_of_grid
    TEMP position, rdi
    TEMP grid, rsi
    TEMP stones, rdx
    cmp     dword [grid + Grid.width], COLUMNS
    jne     .other_board
    cmp     dword [grid + Grid.height], ROWS
    jne     .other_board
    cmp     dword [grid + Grid.connect], 4
    jne     .other_board
    mov     stones, [grid + Grid.mine]
    RESPACE stones, GRID_STRIDE, STEP_RIGHT
    mov     [position + Bitboards.mine], rax
    mov     stones, [grid + Grid.theirs]
    RESPACE stones, GRID_STRIDE, STEP_RIGHT
    mov     [position + Bitboards.theirs], rax
    mov     eax, 1
    RETURN
.other_board:
    xor     eax, eax
    RETURN
ENDPROC

; Puts a board's stones in an empty grid of the same shape.
;   void copy_stones(Grid *grid, const Board *board)
PRIVATE copy_stones
    KEEP grid, rbx
    KEEP board, r12
    KEEP column, r13
    KEEP index, r14                             ; in the board, which counts in reading order
    KEEP bit, r15                               ; in the grid
    ENTER_FRAME
    mov     grid, rdi
    mov     board, rsi
    xor     column.d, column.d
.next_column:
    mov     bit.d, [board + Board.height]
    lea     index.d, [bit - 1]
    imul    index.d, [board + Board.width]
    add     index.d, column.d
    inc     bit.d
    imul    bit.d, column.d
.next_stone:
    GAME    cell, board, index.d
    and     eax, CELL_OWNER
    jz      .column_copied
    dec     eax
    cmp     eax, [board + Board.turn]
    lea     rax, [grid + Grid.mine]
    je      .owner_known
    lea     rax, [grid + Grid.theirs]
.owner_known:
    bts     [rax], bit
    inc     dword [grid + Grid.stones]
    inc     bit.d
    sub     index.d, [board + Board.width]
    jns     .next_stone
.column_copied:
    inc     column.d
    cmp     column.d, [board + Board.width]
    jb      .next_column
    RETURN
ENDPROC

; Makes a board's grid and returns 1; or returns 0 if it is another game's, or too large.
;   uint32_t grid_of_board(Grid *grid, const Board *board)
PROC grid_of_board
    KEEP grid, rbx
    KEEP board, r12
    LOCAL shape, Shape_size
    ENTER_FRAME
    mov     grid, rdi
    mov     board, rsi
    mov     rax, [board + Board.game]
    test    dword [rax + Game.capabilities], HAS_BITBOARDS
    jnz     .has_bitboards
    test    dword [rax + Game.capabilities], HAS_SOLVER
    jz      .no_grid
    mov     eax, [board + Board.width]
    mov     [shape + Shape.width], eax
    mov     eax, [board + Board.height]
    mov     [shape + Shape.height], eax
    mov     eax, [board + Board.connect]
    mov     [shape + Shape.connect], eax
    INVOKE  empty_grid, grid, &[shape]
    test    eax, eax
    jz      .no_grid
    INVOKE  copy_stones, grid, board
    mov     eax, 1
    RETURN
.has_bitboards:
    INVOKE  grid_of_bitboards, grid, &[board + Board.state]
    mov     eax, 1
    RETURN
.no_grid:
    xor     eax, eax
    RETURN
ENDPROC

; Puts a grid's stones on a board.
;   void board_of_grid(Board *board, const Grid *grid)
; The board is an empty one of Connect Four, of the same shape.
PROC board_of_grid
    KEEP board, rbx
    KEEP grid, r12
    KEEP column, r13
    KEEP row, r14
    KEEP index, r15                             ; in the board, which counts in reading order
    ENTER_FRAME
    mov     board, rdi
    mov     grid, rsi
    mov     eax, [grid + Grid.stones]
    mov     [board + Board.plies], eax
    and     eax, 1
    mov     [board + Board.turn], eax
    INVOKE  bitboards_of_grid, &[board + Board.state], grid
    test    eax, eax
    jnz     .filled                             ; the state of a 7x6 board is its bitboards

    xor     index.d, index.d
    mov     row.d, [grid + Grid.height]
.next_row:
    dec     row.d
    js      .filled
    xor     column.d, column.d
.next_cell:
    INVOKE  grid_stone, grid, column.d, row.d
    test    eax, eax
    jz      .cell_done
    GAME    put, board, index.d, eax
.cell_done:
    inc     index.d
    inc     column.d
    cmp     column.d, [grid + Grid.width]
    jb      .next_cell
    jmp     .next_row
.filled:
    INVOKE  find_winner, board
    mov     [board + Board.outcome], eax
    RETURN
ENDPROC
