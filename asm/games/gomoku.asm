; Gomoku: five in a row on 15x15. The rules are those of games/lines; a move is a cell.
; It has two tables, which differ in whether six in a row win.

%include "include/prelude.inc"
%include "include/game.inc"

%macro GOMOKU_TABLE 6                           ; table, name, title, last rule, style, its exact form
    GAME_TABLE %1
        TEXT_ENTRY name,            %2
        TEXT_ENTRY title,           %3
        TEXT_ENTRY summary,         "Five in a row on a 15x15 board"
        TEXT_ENTRY instructions,    `Take turns to place a stone: type row,col, counted from 1 at the top left.\n`
        TEXT_ENTRY rules,           "Take turns to place a stone on an empty cell. The first to get %d in ", \
                                    "a row, column or diagonal wins. ", %4
        TEXT_ENTRY prompt,          "Enter row,col (1,1 is the top left): "
        TEXT_ENTRY move_noun,       ""
        ENTRY style,                dd STYLE_NUMBERS_TOP_LEFT | STYLE_SQUARE | STYLE_COMPACT | %5
        ENTRY min_side,             dd 5
        ENTRY max_side,             dd MAX_SIDE
        ENTRY width,                dd 15
        ENTRY height,               dd 15
        ENTRY connect,              dd 5
        ;                              depth, nodes, noise
        ENTRY strengths,            dd 4,    150_000, 30, \
                                       6,    600_000, 12, \
                                       12, 2_500_000, 6
        ENTRY exact,                dq %6
        PROC_ENTRY set_up,          lines_set_up
        PROC_ENTRY legal_moves,     lines_empty_cells
        PROC_ENTRY refusal,         lines_refuse_occupied
        PROC_ENTRY place,           lines_place
        PROC_ENTRY outcome,         lines_outcome
        PROC_ENTRY cell,            lines_cell
        PROC_ENTRY put,             lines_put
        PROC_ENTRY parse_move,      parse_row_and_column
        PROC_ENTRY format_move,     format_row_and_column
        PROC_ENTRY basic_moves,     lines_greedy_moves
        PROC_ENTRY candidates,      lines_candidates
        PROC_ENTRY evaluate,        lines_evaluate
    END_GAME_TABLE
%endmacro

GOMOKU_TABLE gomoku_game, "gomoku", "Gomoku", "A longer line wins too.", 0, c4_exact_gomoku_game
GOMOKU_TABLE exact_gomoku_game, "gomoku-exact", "Gomoku (exact)", "A longer line does not.", STYLE_EXACT_LINES, 0
