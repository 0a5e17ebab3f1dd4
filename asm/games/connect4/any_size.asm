; Connect Four on any board. The rules are those of games/lines; a move is a column.
; 7x6 with four to connect is handed over to standard.asm.

%include "include/prelude.inc"
%include "games/connect4/common.inc"
%include "games/lines/state.inc"

extern c4_connect4_standard_game, c4_lines_set_up, c4_lines_urgency, c4_moves_of_most_merit

PRIVATE connect4_set_up
    TEMP board, rdi
    cmp     dword [board + Board.width], 9
    setbe   [board + Board.terse_moves]
    cmp     dword [board + Board.width], COLUMNS
    jne     c4_lines_set_up
    cmp     dword [board + Board.height], ROWS
    jne     c4_lines_set_up
    cmp     dword [board + Board.connect], 4
    jne     c4_lines_set_up
    lea     rax, [c4_connect4_standard_game]
    mov     [board + Board.game], rax
    jmp     [rax + Game.set_up]
ENDPROC

PRIVATE connect4_legal_moves
    TEMP board, rdi
    TEMP moves, rsi
    TEMP column, rcx
    xor     eax, eax
    xor     column.d, column.d
.next_column:
    mov     [moves + rax * 2], column.w
    movzx   edx, byte [board + Lines.heights + column]
    cmp     edx, [board + Board.height]
    adc     eax, 0                              ; keep it if there is room
    inc     column.d
    cmp     column.d, [board + Board.width]
    jb      .next_column
    RETURN
ENDPROC

PRIVATE connect4_refusal
    ENTER_FRAME
    INVOKE  lines_landing
    test    eax, eax
    mov     eax, 0
    jns     .done
    LOAD_TEXT rax, COLUMN_FULL
.done:
    RETURN
ENDPROC

PRIVATE connect4_basic_moves
    lea     rdx, [c4_lines_urgency]
    jmp     c4_moves_of_most_merit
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
