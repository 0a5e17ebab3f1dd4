; Connect Four on any board. The rules are those of games/lines; a move is a column.
; 7x6 with four to connect is handed over to standard.asm.

%include "include/prelude.inc"
%include "games/connect4/common.inc"
%include "games/lines/state.inc"

extern c4_connect4_standard_game, c4_lines_urgency

; Game.set_up. The standard board gets the table of standard.asm in place of this one.
;   void connect4_set_up(Board *board)
PRIVATE connect4_set_up
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi
    cmp     dword [board + Board.width], 9
    setbe   [board + Board.terse_moves]
    cmp     dword [board + Board.width], COLUMNS
    jne     .other_shape
    cmp     dword [board + Board.height], ROWS
    jne     .other_shape
    cmp     dword [board + Board.connect], 4
    jne     .other_shape
    lea     rax, [c4_connect4_standard_game]
    mov     [board + Board.game], rax
    GAME    set_up, board
    RETURN
.other_shape:
    INVOKE  lines_set_up, board
    INVOKE  note_if_solved, board
    RETURN
ENDPROC

; Game.legal_moves: lists the columns that have room, and returns how many.
;   uint32_t connect4_legal_moves(const Board *board, uint16_t *moves)
PRIVATE connect4_legal_moves
    TEMP board, rdi
    TEMP moves, rsi
    TEMP column, rcx
    TEMP count, rax
    xor     count.d, count.d
    xor     column.d, column.d
.next_column:
    movzx   edx, byte [board + Lines.heights + column]
    cmp     edx, [board + Board.height]
    jae     .column_full
    mov     [moves + count * 2], column.w
    inc     count.d
.column_full:
    inc     column.d
    cmp     column.d, [board + Board.width]
    jb      .next_column
    RETURN
ENDPROC

; Game.refusal: null if the column has room, and otherwise the reason.
;   const char *connect4_refusal(const Board *board, uint32_t column)
PRIVATE connect4_refusal
    ENTER_FRAME
    INVOKE  lines_landing, rdi, esi
    test    eax, eax
    js      .column_full
    xor     eax, eax
    RETURN
.column_full:
    LOAD_TEXT rax, COLUMN_FULL
    RETURN
ENDPROC

; Game.basic_moves: the wins, or else the blocks, or else every legal move.
;   uint32_t connect4_basic_moves(const Board *board, uint16_t *moves)
PRIVATE connect4_basic_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[c4_lines_urgency]
    RETURN
ENDPROC

GAME_TABLE connect4_game
    CONNECT4_DESCRIPTION
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,    100_000, 120, \
                                   5,    300_000, 30, \
                                   12, 1_000_000, 6
    PROC_ENTRY set_up,          connect4_set_up
    PROC_ENTRY legal_moves,     connect4_legal_moves
    PROC_ENTRY refusal,         connect4_refusal
    PROC_ENTRY place,           lines_place
    PROC_ENTRY outcome,         lines_outcome
    PROC_ENTRY cell,            lines_cell
    PROC_ENTRY put,             lines_put
    PROC_ENTRY parse_move,      parse_column
    PROC_ENTRY format_move,     format_column
    PROC_ENTRY basic_moves,     connect4_basic_moves
    PROC_ENTRY candidates,      lines_candidates
    PROC_ENTRY evaluate,        lines_evaluate
END_GAME_TABLE
