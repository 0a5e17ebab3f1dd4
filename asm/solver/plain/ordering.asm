; The order in which the plain search tries its moves. The sooner it meets a good one, the more of
; the others it can skip; no order can make a score wrong.

%include "include/prelude.inc"
%include "include/game.inc"
%include "include/grid.inc"

; How promising a move is: by the threats that the mover has after it, then by how central it is.
;   uint32_t move_priority(const Grid *position, uint32_t cell)
; The cell is playable.
PRIVATE move_priority
    KEEP position, rbx
    KEEP cell, r12
    KEEP priority, r13
    LOCAL child, Grid_size
    LOCAL threats, Cells_size
    ENTER_FRAME
    mov     position, rdi
    mov     cell.d, esi
    INVOKE  grid_place, &[child], position, cell.d
    INVOKE  grid_threats, &[child], &[child + Grid.theirs], &[threats]
    INVOKE  count_cells, &[threats]
    imul    priority.d, eax, MAX_GRID_SIDE

    mov     eax, cell.d
    mov     ecx, [position + Grid.height]
    inc     ecx
    xor     edx, edx
    div     ecx                                 ; the columns to its left
    mov     ecx, [position + Grid.width]
    dec     ecx
    sub     ecx, eax                            ; and to its right
    cmp     ecx, eax
    cmovb   eax, ecx
    add     eax, priority.d
    RETURN
ENDPROC

; Takes the lowest cell out of a set, and returns its bit; or NO_MOVE if the set is empty.
;   int32_t take_cell(Cells *cells)
PRIVATE take_cell
    TEMP cells, rdi
    bsf     rax, [cells]
    jnz     .found
    bsf     rax, [cells + 8]
    jz      .empty
    add     eax, 64
.found:
    btr     [cells], rax
    RETURN
.empty:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Lists the bits of some playable cells, the most promising first. Uses up the set.
;   void plain_order_moves(const Grid *position, Cells *cells, uint16_t moves[MAX_GRID_SIDE])
PROC plain_order_moves
    KEEP position, rbx
    KEEP cells, r12
    KEEP moves, r13
    KEEP count, r14
    KEEP cell, r15
    LOCAL ranked, 4 * MAX_GRID_SIDE
    ENTER_FRAME
    mov     position, rdi
    mov     cells, rsi
    mov     moves, rdx
    xor     count.d, count.d
.next_cell:
    INVOKE  take_cell, cells
    cmp     eax, NO_MOVE
    je      .all_ranked
    mov     cell.d, eax
    INVOKE  move_priority, position, cell.d
    RANK_MOVE eax, cell.d
    mov     [ranked + count * 4], eax
    inc     count.d
    jmp     .next_cell
.all_ranked:
    INVOKE  best_first, moves, &[ranked], count.d, count.d
    RETURN
ENDPROC
