; Works out a board's Geometry: the masks, steps and tables that boards/any_size.inc and
; local_network.inc read. It runs once for each board, so nothing here is hurried.

%include "include/prelude.inc"
%include "include/grid.inc"

; Weights are addressed in eighths of a row, which is the most that an index can be scaled by.
EIGHTH  equ 2 * HIDDEN / 8
ROW     equ 8

; Copies a set into every lane of a mask.
;   void fill_lanes(uint64_t mask[VECTOR_WORDS], const Cells *cells, uint32_t words)
PRIVATE fill_lanes
    movdqa  xmm0, [rsi]
    cmp     edx, 2
    je      .fill
    punpcklqdq xmm0, xmm0
.fill:
    %assign at 0
    %rep VECTOR_WORDS / 2
        movdqa  [rdi + at], xmm0
        %assign at at + 16
    %endrep
    RETURN
ENDPROC

; Sets a step of so many bits.
;   void fill_step(Shift *step, uint32_t bits)
PRIVATE fill_step
    TEMP step, rdi
    TEMP distance, rsi
    TEMP rest, rdx
    mov     distance.d, distance.d
    mov     rest.d, 64
    sub     rest.d, distance.d
    xor     eax, eax
.next_word:
    mov     [step + Shift.bits + rax * 8], distance
    mov     [step + Shift.rest + rax * 8], rest
    inc     eax
    cmp     eax, VECTOR_WORDS
    jb      .next_word
    RETURN
ENDPROC

; A half line: where it starts, and which way its far end lies.
struc HalfLine
    .column:    resd 1
    .row:       resd 1
    .right:     resd 1                          ; -1 or 1
    .up:        resd 1                          ; -1, 0 or 1
endstruc

; 1 if the cell so many steps along a half line is on the board, and otherwise 0.
;   uint32_t reaches(const Grid *grid, const HalfLine *half, int32_t steps)
PRIVATE reaches
    TEMP grid, rdi
    TEMP half, rsi
    TEMP column, rcx
    TEMP row, rdx
    mov     column.d, edx
    imul    column.d, [half + HalfLine.right]
    add     column.d, [half + HalfLine.column]
    imul    row.d, [half + HalfLine.up]
    add     row.d, [half + HalfLine.row]
    xor     eax, eax
    cmp     column.d, [grid + Grid.width]       ; without a sign, so that -1 is off the board too
    jae     .done
    cmp     row.d, [grid + Grid.height]
    jae     .done
    inc     eax
.done:
    RETURN
ENDPROC

; Where a half line's rows begin, by which of its two fours fit on the board.
;   uint32_t half_line_rows(const Grid *grid, const HalfLine *half, uint32_t side, uint32_t weights)
; `weights` says where its HalfLineWeights are.
PRIVATE half_line_rows
    KEEP grid, rbx
    KEEP half, r12
    KEEP class, r13
    KEEP weights, r14
    KEEP has_outer, r15
    ENTER_FRAME
    mov     grid, rdi
    mov     half, rsi
    mov     weights.d, ecx
    mov     class.d, [grid + Grid.height]
    sub     class.d, [half + HalfLine.row]
    jz      .nothing                            ; it starts above the top
    and     class.d, 1
    lea     class.d, [class * 2 + rdx]
    INVOKE  reaches, grid, half, 2
    test    eax, eax
    jz      .nothing
    INVOKE  reaches, grid, half, 3
    mov     has_outer.d, eax
    INVOKE  reaches, grid, half, -1
    test    has_outer.d, has_outer.d
    jz      .lacks_outer
    test    eax, eax
    jz      .outer_alone
    imul    eax, class.d, HALF_PATTERNS * ROW
    lea     eax, [rax + weights + HalfLineWeights.whole / EIGHTH]
    RETURN
.outer_alone:
    imul    eax, class.d, HALF_PATTERNS / 4 * ROW
    lea     eax, [rax + weights + HalfLineWeights.outer_four / EIGHTH]
    RETURN
.lacks_outer:
    test    eax, eax
    jz      .nothing
    lea     eax, [class * ROW + weights + HalfLineWeights.inner_four / EIGHTH]
    RETURN
.nothing:
    mov     eax, LocalWeights.nothing / EIGHTH
    RETURN
ENDPROC

; Lowers a 32-bit register to at most a value. Changes r11.
%macro AT_MOST 2.nolist
    mov     r11d, %2
    cmp     %1, r11d
    cmova   %1, r11d
%endmacro

; Where the rows for the stones beneath a cell begin.
;   uint32_t beneath_rows(const Grid *grid, uint32_t column, uint32_t row, uint32_t side)
PRIVATE beneath_rows
    TEMP grid, rdi
    TEMP column, rsi
    TEMP row, rdx
    TEMP side, rcx
    TEMP room, r8
    TEMP edge, r9
    mov     room.d, [grid + Grid.height]
    sub     room.d, row.d
    dec     room.d
.shorten:
    cmp     room.d, ROOM_CLASSES
    jb      .short_enough
    sub     room.d, 2                           ; its parity is what matters
    jmp     .shorten
.short_enough:
    mov     edge.d, [grid + Grid.width]
    sub     edge.d, column.d
    dec     edge.d
    AT_MOST edge.d, column.d
    AT_MOST edge.d, EDGE_CLASSES - 1
    AT_MOST row.d, 3
    imul    eax, side.d, ROOM_CLASSES
    add     eax, room.d
    imul    eax, EDGE_CLASSES
    add     eax, edge.d
    lea     eax, [rax * 4 + row]
    imul    eax, 8 * ROW
    add     eax, LocalWeights.beneath / EIGHTH
    RETURN
ENDPROC

; The bits of its column's word that a stone flips: its cell stops being playable, and the one above
; begins. Rows beyond the 13th drop out of the word, and so out of the network's sight.
;   uint32_t column_change(const Grid *grid, uint32_t row, uint32_t side)
PRIVATE column_change
    TEMP grid, rdi
    TEMP row, rsi
    TEMP side, rdx
    TEMP cell, r8
    TEMP above, r9
    xor     cell.d, cell.d
    lea     eax, [row + 3]
    bts     cell.d, eax
    xor     above.d, above.d
    inc     row.d
    cmp     row.d, [grid + Grid.height]
    je      .cut_to_size
    lea     above.d, [cell * 2]
.cut_to_size:
    movzx   eax, cell.w
    movzx   above.d, above.w
    test    side.d, side.d
    jnz     .other_half_known
    shl     eax, 16
.other_half_known:
    imul    above.d, 0x1_0001
    or      eax, above.d
    RETURN
ENDPROC

section .rodata
; For each half line of a cell: right, up, and which HalfLineWeights it has.
half_lines: db -1, 0, 0,   1, 0, 0,   -1, -1, 1,   1, 1, 2,   -1, 1, 2,   1, -1, 1
half_lines_end:
section .text

; Fills in the plan for one side's move to one cell.
;   void plan_cell(CellPlan *plan, const Grid *grid, uint32_t column, uint32_t row, uint32_t side)
PRIVATE plan_cell
    KEEP next_rows, rbx
    KEEP grid, r12
    KEEP side, r13
    KEEP direction, r14
    KEEP weights, r15
    LOCAL half, HalfLine_size
    ENTER_FRAME
    mov     next_rows, rdi
    mov     grid, rsi
    mov     side.d, r8d
    mov     [rdi + CellPlan.column], edx
    mov     [rdi + CellPlan.row], ecx
    mov     [half + HalfLine.column], edx
    mov     [half + HalfLine.row], ecx
    INVOKE  beneath_rows, grid, dword [half + HalfLine.column], dword [half + HalfLine.row], side.d
    mov     [next_rows + CellPlan.beneath], eax
    INVOKE  column_change, grid, dword [half + HalfLine.row], side.d
    mov     [next_rows + CellPlan.change], eax

    add     next_rows, CellPlan.halves
    mov     weights.d, LocalWeights.halves / EIGHTH
.next_cell:
    lea     direction, [half_lines]
.next_half:
    movsx   eax, byte [direction]
    mov     [half + HalfLine.right], eax
    movsx   eax, byte [direction + 1]
    mov     [half + HalfLine.up], eax
    movzx   ecx, byte [direction + 2]
    imul    ecx, HalfLineWeights_size / EIGHTH
    add     ecx, weights.d
    INVOKE  half_line_rows, grid, &[half], side.d, ecx
    mov     [next_rows], eax
    add     next_rows, 4
    add     direction, 3
    lea     rax, [half_lines_end]
    cmp     direction, rax
    jb      .next_half
    inc     dword [half + HalfLine.row]
    add     weights.d, 3 * HalfLineWeights_size / EIGHTH
    cmp     weights.d, LocalWeights.beneath / EIGHTH
    jb      .next_cell
    RETURN
ENDPROC

; Fills in what the geometry holds for one cell.
;   void lay_out_cell(Geometry *geometry, const Grid *grid, uint32_t column, uint32_t row)
PRIVATE lay_out_cell
    KEEP geometry, rbx
    KEEP grid, r12
    KEEP column, r13
    KEEP row, r14
    KEEP plan, r15
    TEMP stride, r8
    TEMP cell, rcx
    TEMP mirrored, rdx
    TEMP entry, rsi
    ENTER_FRAME
    mov     geometry, rdi
    mov     grid, rsi
    mov     column.d, edx
    mov     row.d, ecx
    mov     stride.d, [grid + Grid.height]
    inc     stride.d
    mov     cell.d, column.d
    imul    cell.d, stride.d
    add     cell.d, row.d
    mov     mirrored.d, [grid + Grid.width]
    sub     mirrored.d, column.d
    dec     mirrored.d
    imul    mirrored.d, stride.d
    add     mirrored.d, row.d

    imul    entry.d, cell.d, Cells_size
    add     entry, geometry
    pxor    xmm0, xmm0
    movdqa  [entry + Geometry.single_cells], xmm0
    bts     [entry + Geometry.single_cells], cell
    movdqa  [entry + Geometry.mirror_cells], xmm0
    bts     [entry + Geometry.mirror_cells], mirrored

    imul    plan.d, cell.d, CellPlan_size
    lea     plan, [geometry + Geometry.plans + plan]
    INVOKE  plan_cell, plan, grid, column.d, row.d, 0
    INVOKE  plan_cell, &[plan + GRID_BITS * CellPlan_size], grid, column.d, row.d, 1
    RETURN
ENDPROC

; Fills in the masks of a board's geometry.
;   void lay_out_masks(Geometry *geometry, const Grid *grid, uint32_t words)
PRIVATE lay_out_masks
    KEEP geometry, rbx
    KEEP grid, r12
    KEEP words, r13
    LOCAL spare_row, Cells_size
    LOCAL upper_rows, Cells_size
    LOCAL lower_rows, Cells_size
    ENTER_FRAME
    mov     geometry, rdi
    mov     grid, rsi
    mov     words.d, edx

    ; Climb from the bottom row to the spare one. Each row joins the lower rows so far, and as it is
    ; now the top one, those become the upper rows.
    SHIFT_BY 1
    movdqa  xmm0, [grid + Grid.bottom_row]
    pxor    xmm1, xmm1                          ; upper
    pxor    xmm2, xmm2                          ; lower
    mov     ecx, [grid + Grid.height]
.next_row:
    movdqa  xmm3, xmm2
    movdqa  xmm2, xmm1
    movdqa  xmm1, xmm3
    por     xmm1, xmm0
    SHIFT_LEFT xmm0
    dec     ecx
    jnz     .next_row
    movdqa  [spare_row], xmm0
    movdqa  [upper_rows], xmm1
    movdqa  [lower_rows], xmm2

    INVOKE  fill_lanes, &[geometry + Geometry.bottom_row], &[grid + Grid.bottom_row], words.d
    INVOKE  fill_lanes, &[geometry + Geometry.all_cells], &[grid + Grid.all_cells], words.d
    INVOKE  fill_lanes, &[geometry + Geometry.spare_row], &[spare_row], words.d
    INVOKE  fill_lanes, &[geometry + Geometry.upper_rows], &[upper_rows], words.d
    INVOKE  fill_lanes, &[geometry + Geometry.lower_rows], &[lower_rows], words.d
    RETURN
ENDPROC

; Fills in the geometry for the board of a position, with one word a lane or two.
;   void lay_out_board(Geometry *geometry, const Grid *grid, uint32_t words)
; The board fits in that many.
PROC lay_out_board
    KEEP geometry, rbx
    KEEP grid, r12
    KEEP column, r13
    KEEP row, r14
    ENTER_FRAME
    mov     geometry, rdi
    mov     grid, rsi
    mov     eax, [grid + Grid.width]
    mov     [geometry + Geometry.width], eax
    CELLS_OF eax, grid
    mov     [geometry + Geometry.cells], eax
    INVOKE  lay_out_masks, geometry, grid, edx

    %assign entry 0
    %rep 6
        mov     esi, [grid + Grid.height]
        add     esi, entry / 2
        imul    esi, entry % 2 + 1
        INVOKE  fill_step, &[geometry + Geometry.steps + entry * Shift_size], esi
        %assign entry entry + 1
    %endrep

    xor     column.d, column.d
.next_column:
    xor     row.d, row.d
.next_row:
    INVOKE  lay_out_cell, geometry, grid, column.d, row.d
    inc     row.d
    cmp     row.d, [grid + Grid.height]
    jb      .next_row
    inc     column.d
    cmp     column.d, [grid + Grid.width]
    jb      .next_column
    RETURN
ENDPROC
