; A board as a network sees it: between a Grid and a View, and from a View to a framework's array.
;
; A View has two bytes for each cell, in reading order: 1 in the first if X has the cell, and 1 in
; the second if O has. So a cell is a 16-bit word, and an SSE2 register holds eight of them.

%include "include/prelude.inc"
%include "include/grid.inc"
%include "include/structures.inc"

STONE_OF_X      equ 0x0001
STONE_OF_O      equ 0x0100
FLOAT_ONE       equ 0x3f80_0000
; The most stones that `grid_of_view` takes off in its search. Few boards need twice their number.
QUICK_TRIES     equ 400

; Shows a position to the side to move.
;   void view_of_grid(View *view, const Grid *grid)
PROC view_of_grid
    TEMP view, r8
    TEMP grid, rsi
    TEMP column, r9
    TEMP cell, rdx                              ; in the view
    TEMP bit, rcx                               ; in the grid
    TEMP own, r10                               ; the word for a stone of the side to move
    TEMP other, r11
    mov     view, rdi
    CLEAR   View, [view]
    mov     own.d, STONE_OF_X
    mov     other.d, STONE_OF_O
    test    dword [grid + Grid.stones], 1
    jz      .sides_known
    xchg    own.d, other.d
    mov     dword [view + View.observer], 1
.sides_known:
    xor     column.d, column.d
.next_column:
    mov     bit.d, [grid + Grid.height]
    lea     cell.d, [bit - 1]
    imul    cell.d, [grid + Grid.width]
    add     cell.d, column.d                    ; the bottom one
    inc     bit.d
    imul    bit.d, column.d
.next_stone:
    mov     edi, bit.d
    shr     edi, 6                              ; which half of each set the bit is in
    mov     rax, [grid + Grid.mine + rdi * 8]
    mov     rdi, [grid + Grid.theirs + rdi * 8]
    or      rdi, rax
    bt      rdi, bit                            ; takes the bit's number modulo 64
    jnc     .column_done                        ; at the latest, in the spare row
    bt      rax, bit
    mov     eax, other.d
    cmovc   eax, own.d
    mov     [view + View.cells + cell * 2], ax
    inc     bit.d
    sub     cell.d, [grid + Grid.width]
    jmp     .next_stone
.column_done:
    inc     column.d
    cmp     column.d, [grid + Grid.width]
    jb      .next_column
    RETURN
ENDPROC

struc Undoing
    .grid       resq 1
    .view       resq 1
    .tries      resd 1                          ; that are left
    .tops       resd MAX_GRID_SIDE              ; each column's top cell; past the last cell if empty
endstruc

; Whether the game was still on before the stone at the top of a column, which is the last mover's.
;   uint32_t was_open_before(Undoing *search, uint32_t column)
PRIVATE was_open_before
    TEMP search, r8
    TEMP grid, rdi
    TEMP column, rsi
    TEMP bit, rcx
    LOCAL stones, Cells_size
    ENTER_FRAME
    mov     search, rdi
    mov     column.d, esi
    mov     grid, [search + Undoing.grid]
    mov     eax, [search + Undoing.tops + column * 4]
    xor     edx, edx
    div     dword [grid + Grid.width]           ; the row, counted from the top
    mov     bit.d, [grid + Grid.height]
    lea     edx, [bit + 1]
    imul    edx, column.d
    sub     bit.d, eax
    lea     bit.d, [bit + rdx - 1]
    movdqa  xmm0, [grid + Grid.theirs]
    movdqa  [stones], xmm0
    btr     [stones], bit
    INVOKE  grid_has_line, grid, &[stones]
    xor     eax, 1
    RETURN
ENDPROC

; Returns 1 if it can take off all the stones that are left, each side's in turn, within its tries.
; It goes round the columns from the one after `column`, which keeps them level and dead ends rare.
;   uint32_t take_off(Undoing *search, uint32_t stones, uint32_t column)
PRIVATE take_off
    KEEP search, rbx
    KEEP stones, r12
    KEEP column, r13
    KEEP untried, r14
    KEEP width, r15
    TEMP side, rcx
    ENTER_FRAME
    mov     search, rdi
    mov     stones.d, esi
    mov     column.d, edx
    mov     eax, 1
    test    stones.d, stones.d
    jz      .done
    dec     dword [search + Undoing.tries]
    js      .dead_end
    mov     rax, [search + Undoing.grid]
    mov     width.d, [rax + Grid.width]
    mov     untried.d, width.d

.next_column:
    inc     column.d
    xor     eax, eax
    cmp     column.d, width.d
    cmovae  column.d, eax
    lea     side.d, [stones - 1]
    and     side.d, 1                           ; that played the last of them
    add     side, [search + Undoing.view]
    mov     eax, [search + Undoing.tops + column * 4]
    cmp     byte [side + View.cells + rax * 2], 0
    je      .tried
    mov     rax, [search + Undoing.grid]
    cmp     stones.d, [rax + Grid.stones]
    jne     .take_stone
    INVOKE  was_open_before, search, column.d
    test    eax, eax
    jz      .tried
.take_stone:
    add     [search + Undoing.tops + column * 4], width.d
    lea     esi, [stones - 1]
    INVOKE  take_off, search, esi, column.d
    test    eax, eax
    jnz     .done
    sub     [search + Undoing.tops + column * 4], width.d
.tried:
    dec     untried.d
    jnz     .next_column
.dead_end:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Puts a view's stones in an empty grid, and returns 1 if it soon finds a game that leads there.
; Otherwise the grid is spoilt, and `check_position` and `find_history` can say what is wrong, if anything.
;   uint32_t grid_of_view(Grid *grid, const View *view)
; Each cell is 0, STONE_OF_X or STONE_OF_O, and those past the board are 0.
PROC grid_of_view
    KEEP grid, rbx
    TEMP view, rsi
    TEMP column, r8
    TEMP cell, rdx
    TEMP bit, rcx
    TEMP stone, r9
    LOCAL search, Undoing_size
    ENTER_FRAME
    mov     grid, rdi
    mov     [search + Undoing.grid], grid
    mov     [search + Undoing.view], view
    mov     dword [search + Undoing.tries], QUICK_TRIES

    ; 1. Climb each column, with X's stones going to `mine` and O's to `theirs`.
    xor     column.d, column.d
.next_column:
    CELLS_OF cell.d, grid
    add     cell.d, column.d                    ; just beneath the board
    mov     bit.d, [grid + Grid.height]
    inc     bit.d
    imul    bit.d, column.d
.next_stone:
    mov     [search + Undoing.tops + column * 4], cell.d
    sub     cell.d, [grid + Grid.width]
    js      .column_done
    movzx   stone.d, word [view + View.cells + cell * 2]
    test    stone.d, stone.d
    jz      .above_the_stones
    shr     stone.d, 8                          ; its side
    imul    stone.d, Grid.theirs - Grid.mine
    mov     eax, bit.d
    shr     eax, 6
    lea     stone, [stone + rax * 8]            ; where the bit's half of that side's set is
    xor     eax, eax
    bts     rax, bit
    or      [grid + Grid.mine + stone], rax
    inc     dword [grid + Grid.stones]
    inc     bit.d
    jmp     .next_stone
.above_the_stones:
    cmp     word [view + View.cells + cell * 2], 0
    jne     .doubtful                           ; it floats
    sub     cell.d, [grid + Grid.width]
    jns     .above_the_stones
.column_done:
    inc     column.d
    cmp     column.d, [grid + Grid.width]
    jb      .next_column

    ; 2. `mine` are the stones of the side to move, which can have no line.
    test    dword [grid + Grid.stones], 1
    jz      .turn_is_right
    movdqa  xmm0, [grid + Grid.mine]
    movdqa  xmm1, [grid + Grid.theirs]
    movdqa  [grid + Grid.mine], xmm1
    movdqa  [grid + Grid.theirs], xmm0
.turn_is_right:
    INVOKE  grid_has_line, grid, &[grid + Grid.mine]
    test    eax, eax
    jnz     .doubtful

    ; 3. Play the game backwards, which also shows that the sides have taken turns.
    INVOKE  take_off, &[search], dword [grid + Grid.stones], 0
    RETURN
.doubtful:
    xor     eax, eax
    RETURN
ENDPROC

; Writes views as ENCODING_OBSERVER has them: the two bytes of each cell change places for O.
;   void write_for_observer(uint8_t *out, const View *view, size_t stride, size_t count, size_t cells)
PRIVATE write_for_observer
    TEMP out, rdi
    TEMP view, rsi
    TEMP stride, rdx
    TEMP count, rcx
    TEMP last, r8                               ; where a board's last 16 bytes begin
    TEMP at, rax
    %macro TURN_EIGHT_CELLS 1                   ; by xmm2 bits, which is 0 or 8
        movdqu  xmm0, [view + View.cells + %1]
        movdqa  xmm1, xmm0
        psllw   xmm0, xmm2
        psrlw   xmm1, xmm2
        por     xmm0, xmm1
        movdqu  [out + %1], xmm0
    %endmacro
    lea     last, [r8 * 2 - 16]
.next_view:
    movd    xmm2, [view + View.observer]
    pslld   xmm2, 3
    xor     at.d, at.d
.next_block:
    TURN_EIGHT_CELLS at
    add     at, 16
    cmp     at, last
    jb      .next_block
    TURN_EIGHT_CELLS last                       ; may overlap the block before it
    lea     out, [out + last + 16]
    add     view, stride
    dec     count
    jnz     .next_view
    RETURN
ENDPROC

; Writes views as ENCODING_MARKS has them: a byte for each cell.
;   void write_marks(uint8_t *out, const View *view, size_t stride, size_t count, size_t cells)
PRIVATE write_marks
    TEMP out, rdi
    TEMP view, rsi
    TEMP stride, rdx
    TEMP count, rcx
    TEMP last, r8                               ; where a board's last eight cells begin
    TEMP at, rax
    %macro MARK_EIGHT_CELLS 1
        movdqu  xmm0, [view + View.cells + %1 * 2]
        pminsw  xmm0, xmm1                      ; STONE_OF_X is 1 already, and STONE_OF_O becomes 2
        packuswb xmm0, xmm0
        movq    [out + %1], xmm0
    %endmacro
    sub     last, 8
    mov     eax, 0x0002_0002
    movd    xmm1, eax
    pshufd  xmm1, xmm1, 0
.next_view:
    xor     at.d, at.d
.next_block:
    MARK_EIGHT_CELLS at
    add     at, 8
    cmp     at, last
    jb      .next_block
    MARK_EIGHT_CELLS last
    lea     out, [out + last + 8]
    add     view, stride
    dec     count
    jnz     .next_view
    RETURN
ENDPROC

; Writes views as ENCODING_PLAYERS has them: three planes of floats, with rows from the bottom.
;   void write_players(float *out, const View *view, size_t stride, size_t count, size_t cells,
;                      size_t width)
PRIVATE write_players
    KEEP row, rbx                               ; its first cell
    KEEP column, r12
    TEMP out, rdi
    TEMP view, rsi
    TEMP stride, rdx
    TEMP count, rcx
    TEMP cells, r8
    TEMP width, r9
    TEMP has_x, rax
    TEMP has_o, r10
    ENTER_FRAME
.next_view:
    mov     row, cells
    sub     row, width
.next_row:
    xor     column.d, column.d
.next_cell:
    lea     r11, [row + column]
    movzx   has_x.d, byte [view + View.cells + r11 * 2]
    movzx   has_o.d, byte [view + View.cells + r11 * 2 + 1]
    imul    has_x.d, FLOAT_ONE
    imul    has_o.d, FLOAT_ONE
    mov     [out], has_x.d
    mov     [out + cells * 4], has_o.d
    or      eax, has_o.d
    xor     eax, FLOAT_ONE
    mov     [out + cells * 8], eax
    add     out, 4
    inc     column
    cmp     column, width
    jb      .next_cell
    sub     row, width
    jns     .next_row
    lea     out, [out + cells * 8]              ; past the other two planes
    add     view, stride
    dec     count
    jnz     .next_view
    RETURN
ENDPROC

; Writes the array of some views, which lie `stride` bytes apart.
;   void write_observations(void *out, const View *first, size_t stride, size_t count, const Grid *board,
;                           uint32_t encoding)
; There is at least one. Of the board, only the shape matters.
PROC write_observations
    TEMP cells, r8
    TEMP encoding, r10
    TEMP board, r11
    ENTER_FRAME
    mov     board, r8
    mov     encoding.d, r9d
    CELLS_OF cells.d, board
    cmp     encoding.d, ENCODING_MARKS
    je      .marks
    cmp     encoding.d, ENCODING_PLAYERS
    je      .players
    INVOKE  write_for_observer, rdi, rsi, rdx, rcx, cells
    RETURN
.marks:
    INVOKE  write_marks, rdi, rsi, rdx, rcx, cells
    RETURN
.players:
    INVOKE  write_players, rdi, rsi, rdx, rcx, cells, dword [board + Grid.width]
    RETURN
ENDPROC
