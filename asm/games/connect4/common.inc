; The first half of Connect Four's table, which is the same on every board.

%include "include/game.inc"

%define COLUMN_FULL "Column %d is full: choose another."

%macro CONNECT4_DESCRIPTION 0-1 0               ; any further capabilities
    TEXT_ENTRY name,            "connect4"
    TEXT_ENTRY title,           "Connect Four"
    TEXT_ENTRY summary,         "Drop pieces to make a line, on 7x6 or any board from 4x4 to 16x16"
    TEXT_ENTRY instructions,    `Take turns to drop a piece: type the number of its column.\n`
    TEXT_ENTRY rules,           "Take turns to drop a piece into a column. The first to get %d in a ", \
                                "row, column or diagonal wins. A full board is a draw."
    TEXT_ENTRY prompt,          "Enter number coordinate: "
    TEXT_ENTRY move_noun,       "column "
    ENTRY capabilities,         dd HAS_GRAVITY | HAS_COLUMN_MOVES | HAS_SOLVER | HAS_THEMES | %1
    ENTRY style,                dd STYLE_NUMBERS_BOTTOM
    ENTRY min_side,             dd 4
    ENTRY max_side,             dd 16
    ENTRY width,                dd COLUMNS
    ENTRY height,               dd ROWS
    ENTRY connect,              dd 4
%endmacro
