; Connect Four on 7x6: the legal moves, the drop and the win check. A move is a column.
; The board is a pair of bitboards, which include/bitboard.inc draws.

%include "include/prelude.inc"
%include "games/connect4/standard.inc"
%include "games/connect4/common.inc"

; Game.set_up. Two zeroed bitboards are the empty board already.
;   void standard_set_up(Board *board)
PRIVATE standard_set_up
    mov     qword [rdi + Board.state_used], Bitboards_size
    mov     dword [rdi + Board.solved_by], SOLVED_BY_SOLVER
    RETURN
ENDPROC

; Game.legal_moves: lists the columns that have room, from left to right, and returns how many.
;   uint32_t standard_legal_moves(const Board *board, uint16_t moves[COLUMNS])
PROC standard_legal_moves
    TEMP board, rdi
    TEMP moves, rsi
    TEMP filled, rdx
    TEMP column, rcx
    TEMP count, rax
    mov     filled, [board + MINE]
    or      filled, [board + THEIRS]
    xor     count.d, count.d
    xor     column.d, column.d
.next_column:
    cmp     filled.b, FIRST_COLUMN              ; the low byte is this column
    je      .column_full
    mov     [moves + count * 2], column.w
    inc     count.d
.column_full:
    shr     filled, STEP_RIGHT
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_column
    RETURN
ENDPROC

; Game.refusal: null if the column has room, and otherwise the reason.
;   const char *standard_refusal(const Board *board, uint32_t column)
PRIVATE standard_refusal
    TEMP board, rdi
    TEMP column, rsi
    TEMP filled, rcx
    mov     column.d, esi                       ; clears the upper half, which may hold anything
    movzx   filled.d, byte [board + MINE + column]
    or      filled.b, [board + THEIRS + column]
    cmp     filled.b, FIRST_COLUMN
    je      .column_full
    xor     eax, eax
    RETURN
.column_full:
    LOAD_TEXT rax, COLUMN_FULL
    RETURN
ENDPROC

; Game.place: drops a stone, and returns its cell in reading order.
;   uint32_t standard_place(Board *board, uint32_t column)
; The column has room.
PRIVATE standard_place
    KEEP column, rbx
    TEMP height, rcx
    ENTER_FRAME
    mov     column.d, esi
    INVOKE  bitboard_drop, &[rdi + Board.state], column.d
    bsf     height, rax                         ; the number of the stone's bit
    and     height.d, STEP_RIGHT - 1
    mov     eax, ROWS - 1
    sub     eax, height.d                       ; the row, counted from the top
    imul    eax, COLUMNS
    add     eax, column.d
    RETURN
ENDPROC

; Game.outcome, the win check: PLAYING, X_WON, O_WON or DRAWN.
;   uint32_t standard_winner(const Board *board)
PROC standard_winner
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi

    ; 1. The side to move can have a four only on a board that was set up by hand.
    cmp     dword [board + Board.last_cell], -1
    jne     .reached_by_play
    INVOKE  has_four, [board + MINE]
    test    eax, eax
    jnz     .side_to_move_won

    ; 2. Did the last move make one?
.reached_by_play:
    INVOKE  has_four, [board + THEIRS]
    test    eax, eax
    jnz     .last_mover_won

    ; 3. If not, a full board is a draw.
    mov     rax, [board + MINE]
    or      rax, [board + THEIRS]
    mov     rdx, ALL_CELLS
    cmp     rax, rdx
    je      .board_full
    mov     eax, PLAYING
    RETURN

.board_full:
    mov     eax, DRAWN
    RETURN
.side_to_move_won:
    mov     eax, X_WON
    add     eax, [board + Board.turn]           ; 0 for X, 1 for O
    RETURN
.last_mover_won:
    mov     eax, O_WON
    sub     eax, [board + Board.turn]
    RETURN
ENDPROC

; A cell, counted in reading order, as a bitboard of one bit.
;   uint64_t cell_to_bit(uint32_t cell)
PRIVATE cell_to_bit
    mov     eax, edi
    xor     edx, edx
    mov     ecx, COLUMNS
    div     ecx                                 ; eax = the row from the top, edx = the column
    lea     ecx, [rdx * STEP_RIGHT + ROWS - 1]
    sub     ecx, eax
    mov     eax, 1
    shl     rax, cl
    RETURN
ENDPROC

; Game.cell: 0, or 1 + the side that has the cell, with CELL_WINNING if it is part of a four.
;   uint32_t standard_cell(const Board *board, uint32_t cell)
PRIVATE standard_cell
    KEEP board, rbx
    KEEP bit, r12
    KEEP contents, r13
    TEMP stones, rdi
    ENTER_FRAME
    mov     board, rdi
    INVOKE  cell_to_bit, esi
    mov     bit, rax
    mov     contents.d, [board + Board.turn]
    mov     stones, [board + MINE]
    test    stones, bit
    jnz     .owned
    xor     contents.d, 1
    mov     stones, [board + THEIRS]
    test    stones, bit
    jnz     .owned
    xor     eax, eax
    RETURN
.owned:
    inc     contents.d
    INVOKE  bitboard_fours, stones
    test    rax, bit
    jz      .done
    or      contents.d, CELL_WINNING
.done:
    mov     eax, contents.d
    RETURN
ENDPROC

; Game.put: gives an empty cell to a side.
;   void standard_put(Board *board, uint32_t cell, uint32_t contents)
PRIVATE standard_put
    KEEP board, rbx
    KEEP side, r12
    ENTER_FRAME
    mov     board, rdi
    lea     side.d, [rdx - 1]
    and     side.d, 1
    INVOKE  cell_to_bit, esi
    cmp     side.d, [board + Board.turn]
    jne     .opponents
    or      [board + MINE], rax
    RETURN
.opponents:
    or      [board + THEIRS], rax
    RETURN
ENDPROC

GAME_TABLE connect4_standard_game
    CONNECT4_DESCRIPTION HAS_BITBOARDS | HAS_RATINGS
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,   100_000, 135, \
                                   6,   100_000, 45, \
                                   14,  400_000, 3
    PROC_ENTRY set_up,          standard_set_up
    PROC_ENTRY legal_moves,     standard_legal_moves
    PROC_ENTRY refusal,         standard_refusal
    PROC_ENTRY place,           standard_place
    PROC_ENTRY outcome,         standard_winner
    PROC_ENTRY cell,            standard_cell
    PROC_ENTRY put,             standard_put
    PROC_ENTRY parse_move,      parse_column
    PROC_ENTRY format_move,     format_column
    PROC_ENTRY basic_moves,     win_block_random
    PROC_ENTRY candidates,      win_block_random
    PROC_ENTRY evaluate,        standard_evaluate
END_GAME_TABLE
