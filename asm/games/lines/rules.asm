; The rules of k in a row on any board: shared by tic-tac-toe, gomoku and Connect Four off 7x6.

%include "include/prelude.inc"
%include "games/lines/state.inc"

; Game.set_up: builds the walls.
;   void lines_set_up(Board *board)
PROC lines_set_up
    TEMP board, r8
    TEMP stride, r9
    TEMP rows_left, rdx
    mov     board, rdi
    mov     stride.d, [board + Board.width]
    inc     stride.d
    mov     rows_left.d, [board + Board.height]
    lea     rdi, [board + Lines.spots]
    mov     al, WALL
    mov     ecx, stride.d
    rep stosb
.next_row:
    mov     [rdi], al
    add     rdi, stride
    dec     rows_left.d
    jnz     .next_row
    lea     ecx, [stride + 1]
    rep stosb
    sub     rdi, board
    sub     rdi, Board.state
    mov     [board + Board.state_used], rdi

    mov     ecx, [board + Board.connect]        ; weighing a move takes longer for longer lines
    add     ecx, 4
    imul    ecx, [board + Board.width]
    mov     rax, [board + Board.game]
    test    dword [rax + Game.capabilities], HAS_COLUMN_MOVES
    jnz     .moves_counted
    imul    ecx, [board + Board.height]
.moves_counted:
    shr     ecx, 3
    mov     [board + Board.listing_cost], ecx
    RETURN
ENDPROC

; The cell that a move fills; negative for a full column.
;   int32_t lines_landing(const Board *board, uint32_t move)
PROC lines_landing
    TEMP board, rdi
    mov     eax, esi
    mov     rcx, [board + Board.game]
    test    dword [rcx + Game.capabilities], HAS_COLUMN_MOVES
    jz      .done
    movzx   ecx, byte [board + Lines.heights + rax]
    not     ecx                                 ; -1 - the column's pieces
    add     ecx, [board + Board.height]         ; the row
    imul    ecx, [board + Board.width]
    add     eax, ecx
.done:
    RETURN
ENDPROC

; Game.cell: what the cell's spot holds.
;   uint32_t lines_cell(const Board *board, uint32_t cell)
PROC lines_cell
    mov     eax, esi
    CELL_TO_SPOT rdi
    movzx   eax, byte [rdi + Lines.spots + rax]
    RETURN
ENDPROC

; Game.legal_moves where a move is a cell: lists the empty cells, and returns how many.
;   uint32_t lines_empty_cells(const Board *board, uint16_t *moves)
; The board is square.
PROC lines_empty_cells
    TEMP moves, rsi
    TEMP spot, r8
    TEMP cell, rcx
    TEMP cells, r9
    mov     cells.d, [rdi + Board.width]
    lea     spot, [rdi + Lines.spots + cells]
    imul    cells.d, cells.d
    xor     eax, eax
    xor     cell.d, cell.d
.next_spot:
    inc     spot
    cmp     byte [spot], WALL
    je      .next_spot
    cmp     byte [spot], 0
    jne     .occupied
    mov     [moves + rax * 2], cell.w
    inc     eax
.occupied:
    inc     cell.d
    cmp     cell.d, cells.d
    jb      .next_spot
    RETURN
ENDPROC

; Game.refusal where a move is a cell: null if the cell is empty, and otherwise the reason.
;   const char *lines_refuse_occupied(const Board *board, uint32_t cell)
PROC lines_refuse_occupied
    ENTER_FRAME
    INVOKE  lines_cell, rdi, esi
    test    eax, eax
    jnz     .occupied
    xor     eax, eax
    RETURN
.occupied:
    LOAD_TEXT rax, "That cell is occupied: choose an empty one."
    RETURN
ENDPROC

; Marks every winning run that passes through an occupied spot, and notes whose it is.
;   void mark_lines(Board *board, uint32_t spot)
PRIVATE mark_lines
    TEMP board, rdi
    TEMP centre, rsi
    TEMP step, r8
    TEMP owner, r9
    TEMP walker, r10
    TEMP run, rcx
    mov     esi, esi
    lea     centre, [board + Lines.spots + rsi]
    movzx   owner.d, byte [centre]
    and     owner.d, CELL_OWNER
    mov     step.d, 1
.next_direction:
    mov     walker, centre
.find_start:
    sub     walker, step
    movzx   eax, byte [walker]
    and     eax, CELL_OWNER
    cmp     eax, owner.d
    je      .find_start
    mov     run.d, -1
.measure:
    inc     run.d
    add     walker, step
    movzx   eax, byte [walker]
    and     eax, CELL_OWNER
    cmp     eax, owner.d
    je      .measure
    cmp     run.d, [board + Board.connect]
    jb      .direction_done
    je      .wins
    mov     rax, [board + Board.game]
    test    dword [rax + Game.style], STYLE_EXACT_LINES
    jnz     .direction_done
.wins:
    or      [board + Lines.won], owner.d        ; 1 + a side is also that side's bit
.mark:
    sub     walker, step
    or      byte [walker], CELL_WINNING
    dec     run.d
    jnz     .mark
.direction_done:
    NEXT_STEP step.d, board, .next_direction
    RETURN
ENDPROC

; Forgets the winning lines, and finds them again. On a board that is being set up by hand, one
; more piece can make an exact line too long.
;   void mark_lines_afresh(Board *board)
PRIVATE mark_lines_afresh
    KEEP board, rbx
    KEEP spot, r12
    ENTER_FRAME
    mov     board, rdi
    mov     dword [board + Lines.won], 0
    mov     rcx, [board + Board.state_used]
    sub     rcx, Lines.spots - Board.state      ; how many spots there are
    xor     spot.d, spot.d
.clear_spot:
    and     byte [board + Lines.spots + spot], CELL_OWNER
    inc     spot.d
    cmp     spot.d, ecx
    jb      .clear_spot
.next_spot:
    dec     spot.d
    js      .done
    movzx   eax, byte [board + Lines.spots + spot]
    test    eax, eax
    jz      .next_spot
    cmp     eax, WALL
    je      .next_spot
    INVOKE  mark_lines, board, spot.d
    jmp     .next_spot
.done:
    RETURN
ENDPROC

; Game.put: fills an empty cell, and brings the evaluation and the winning lines up to date.
;   void lines_put(Board *board, uint32_t cell, uint32_t contents)
PROC lines_put
    KEEP board, rbx
    KEEP spot, r12
    KEEP owner, r13
    ENTER_FRAME
    mov     board, rdi
    mov     owner.d, edx
    and     owner.d, CELL_OWNER
    mov     eax, esi
    CELL_TO_SPOT board                          ; leaves the column in edx
    mov     spot.d, eax
    and     edx, MAX_COLUMNS - 1                ; wider boards have no use for heights
    inc     byte [board + Lines.heights + rdx]

    INVOKE  lines_weigh, board, spot.d
    mov     [board + Lines.spots + spot], owner.b
    cmp     owner.d, 1
    je      .gain_for_x
    shr     rax, 32
    neg     eax
.gain_for_x:
    add     [board + Lines.balance], eax
    cmp     dword [board + Lines.won], 0
    jne     .already_won
    test    edx, owner.d
    jz      .done
    INVOKE  mark_lines, board, spot.d
.done:
    RETURN
.already_won:
    INVOKE  mark_lines_afresh, board
    RETURN
ENDPROC

; Game.place: puts down a piece for the side to move, and returns its cell.
;   uint32_t lines_place(Board *board, uint32_t move)
; The move is legal.
PROC lines_place
    KEEP board, rbx
    KEEP cell, r12
    TEMP contents, rdx
    ENTER_FRAME
    mov     board, rdi
    INVOKE  lines_landing, board, esi
    mov     cell.d, eax
    mov     contents.d, [board + Board.turn]
    inc     contents.d
    INVOKE  lines_put, board, cell.d, contents.d
    mov     eax, cell.d
    RETURN
ENDPROC

; Game.outcome. lines_put has noted the lines already, with bits that are X_WON and O_WON.
;   uint32_t lines_outcome(const Board *board)
PROC lines_outcome
    TEMP board, rdi
    mov     eax, [board + Lines.won]
    cmp     eax, X_WON | O_WON
    je      .both_have_lines
    test    eax, eax
    jnz     .done
    mov     ecx, [board + Board.width]
    imul    ecx, [board + Board.height]
    cmp     ecx, [board + Board.plies]
    jne     .done
    mov     eax, DRAWN
.done:
    RETURN
.both_have_lines:                               ; only on a board set up by hand
    mov     eax, [board + Board.turn]
    inc     eax
    RETURN
ENDPROC
