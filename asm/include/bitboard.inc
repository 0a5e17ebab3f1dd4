; The standard Connect Four board as a 64-bit word: a byte a column, a bit a cell.
;
;        7 15 23 31 39 47 55      two spare rows, always empty, keep a line from
;        6 14 22 30 38 46 54      running off the top of one column into the next
;      +----------------------+
;      | 5 13 21 29 37 45 53  |
;      | 4 12 20 28 36 44 52  |   A shift moves every stone one step at once.
;      | 3 11 19 27 35 43 51  |   Adding BOTTOM_ROW to the filled cells carries
;      | 2 10 18 26 34 42 50  |   into the lowest empty cell of each column.
;      | 1  9 17 25 33 41 49  |   Swapping the bytes mirrors the board.
;      | 0  8 16 24 32 40 48  |
;      +----------------------+

%ifndef BITBOARD_INCLUDED
%define BITBOARD_INCLUDED

STEP_UP         equ 1
STEP_FALLING    equ 7
STEP_RIGHT      equ 8
STEP_RISING     equ 9

FIRST_COLUMN    equ 0b111111
BOTTOM_ROW      equ 0x01_01_01_01_01_01_01
ALL_CELLS       equ BOTTOM_ROW * FIRST_COLUMN
ODD_ROWS        equ BOTTOM_ROW * 0b010101       ; rows 1, 3 and 5, counted from the bottom
EVEN_ROWS       equ BOTTOM_ROW * 0b101010

; starts = the lowest cell of each four in `stones` along one step.
%macro FOUR_STARTS 4.nolist                     ; starts, stones, step, scratch
    mov     %1, %2
    shr     %1, %3
    and     %1, %2                              ; pairs
    mov     %4, %1
    shr     %4, 2 * %3
    and     %1, %4                              ; pairs of pairs
%endmacro

; score = the score for winning with stone number `stones + plies`; 0 if that is past the last.
; `plies` is a constant, and the sum at most 45.
%macro WIN_SCORE 3.nolist                       ; score, stones, plies
    mov     %1, CELLS + 2 - (%3)
    sub     %1, %2
    %if (%3) > 3
        adc     %1, 0                           ; -1 would round the wrong way
    %endif
    shr     %1, 1
%endmacro

%endif
