; A position on any board of up to 128 bits: making one, playing in it, and naming it.

%include "include/prelude.inc"
%include "include/grid.inc"

; Makes an empty grid and returns 1; or returns 0 if the board needs more than GRID_BITS bits.
;   uint32_t empty_grid(Grid *grid, const Shape *shape)
; Connect Four has this shape, and no default is left to fill in.
PROC empty_grid
    TEMP grid, rdi
    TEMP shape, rsi
    TEMP width, rdx
    TEMP height, rcx
    TEMP cell, r8
    TEMP row, r9
    mov     width.d, [shape + Shape.width]
    mov     height.d, [shape + Shape.height]
    lea     eax, [height + 1]
    imul    eax, width.d
    cmp     eax, GRID_BITS
    ja      .too_large

    mov     [grid + Grid.width], width.d
    mov     [grid + Grid.height], height.d
    mov     eax, [shape + Shape.connect]
    mov     [grid + Grid.connect], eax
    mov     dword [grid + Grid.stones], 0
    pxor    xmm0, xmm0
    movdqa  [grid + Grid.mine], xmm0
    movdqa  [grid + Grid.theirs], xmm0
    movdqa  [grid + Grid.bottom_row], xmm0
    movdqa  [grid + Grid.all_cells], xmm0
    xor     cell.d, cell.d
.next_column:
    bts     [grid + Grid.bottom_row], cell
    xor     row.d, row.d
.next_row:
    bts     [grid + Grid.all_cells], cell
    inc     cell.d
    inc     row.d
    cmp     row.d, height.d
    jb      .next_row
    inc     cell.d                              ; past the spare row
    dec     width.d
    jnz     .next_column
    mov     eax, 1
    RETURN
.too_large:
    xor     eax, eax
    RETURN
ENDPROC

; Who has a cell: 0 for nobody, and otherwise 1 + the side.
;   uint32_t grid_stone(const Grid *grid, uint32_t column, uint32_t row)
; The cell is on the board. Row 0 is the bottom one.
PROC grid_stone
    TEMP grid, rdi
    TEMP column, rsi
    TEMP row, rdx
    TEMP cell, rcx
    mov     cell.d, [grid + Grid.height]
    inc     cell.d
    imul    cell.d, column.d
    add     cell.d, row.d
    mov     eax, [grid + Grid.stones]
    and     eax, 1                              ; the side to move
    bt      [grid + Grid.mine], cell
    jc      .side_known
    xor     eax, 1
    bt      [grid + Grid.theirs], cell
    jc      .side_known
    xor     eax, eax
    RETURN
.side_known:
    inc     eax
    RETURN
ENDPROC

; The bit of the cell where a stone would land in a column, or NO_MOVE if that is full.
;   int32_t grid_landing(const Grid *grid, uint32_t column)
; The column exists.
PROC grid_landing
    TEMP grid, rdi
    TEMP column, rsi
    TEMP cell, rax
    TEMP spare_cell, rdx
    TEMP filled, r8
    TEMP filled_high, r9
    mov     spare_cell.d, [grid + Grid.height]
    lea     cell.d, [spare_cell + 1]
    imul    cell.d, column.d
    add     spare_cell.d, cell.d
    mov     filled, [grid + Grid.mine]
    or      filled, [grid + Grid.theirs]
    mov     filled_high, [grid + Grid.mine + 8]
    or      filled_high, [grid + Grid.theirs + 8]
.next_row:
    cmp     cell.d, 64
    cmovae  filled, filled_high
    bt      filled, cell                        ; takes the bit's number modulo 64
    jnc     .done
    inc     cell.d
    cmp     cell.d, spare_cell.d
    jb      .next_row
    mov     eax, NO_MOVE
.done:
    RETURN
ENDPROC

; Makes `after` the position once the side to move has put a stone in a cell.
;   void grid_place(Grid *after, const Grid *before, uint32_t cell)
; The cell is playable. The two grids may be the same one.
PROC grid_place
    TEMP after, rdi
    TEMP before, rsi
    TEMP cell, rdx
    movdqa  xmm1, [before + Grid.mine]
    movdqa  xmm2, [before + Grid.theirs]
    COPY_GRID after, before
    movdqa  [after + Grid.mine], xmm2           ; the turn passes
    movdqa  [after + Grid.theirs], xmm1
    mov     cell.d, cell.d
    bts     [after + Grid.theirs], cell
    inc     dword [after + Grid.stones]
    RETURN
ENDPROC

; Reverses the order of the columns.
;   void grid_mirror(Grid *mirrored, const Grid *grid)
; The two grids are different ones.
PROC grid_mirror
    TEMP mirrored, rdi
    TEMP grid, rsi
    TEMP from, rdx
    TEMP to, rcx
    TEMP stride, r8
    TEMP rows_left, r9
    COPY_GRID mirrored, grid
    pxor    xmm0, xmm0
    movdqa  [mirrored + Grid.mine], xmm0
    movdqa  [mirrored + Grid.theirs], xmm0
    mov     stride.d, [grid + Grid.height]
    inc     stride.d
    mov     to.d, [grid + Grid.width]
    dec     to.d
    imul    to.d, stride.d
    xor     from.d, from.d
.next_column:
    mov     rows_left.d, stride.d
.next_cell:
    bt      [grid + Grid.mine], from
    jnc     .not_mine
    bts     [mirrored + Grid.mine], to
.not_mine:
    bt      [grid + Grid.theirs], from
    jnc     .copied
    bts     [mirrored + Grid.theirs], to
.copied:
    inc     from.d
    inc     to.d
    dec     rows_left.d
    jnz     .next_cell
    sub     to.d, stride.d
    sub     to.d, stride.d
    jns     .next_column
    RETURN
ENDPROC

; A number that no other position on this board has: the stones of the side to move, and a marker
; just above each column's top stone. Its high half is returned in rdx.
;   unsigned __int128 grid_key(const Grid *grid)
PROC grid_key
    TEMP grid, rdi
    mov     rax, [grid + Grid.bottom_row]
    mov     rdx, [grid + Grid.bottom_row + 8]
    add     rax, [grid + Grid.theirs]
    adc     rdx, [grid + Grid.theirs + 8]
    add     rax, [grid + Grid.mine]             ; has carried up each column into its marker
    adc     rdx, [grid + Grid.mine + 8]
    or      rax, [grid + Grid.mine]
    or      rdx, [grid + Grid.mine + 8]
    RETURN
ENDPROC
