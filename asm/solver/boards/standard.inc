; The 7x6 board, with a byte a column and every constant known to the assembler.

%include "include/bitboard.inc"

%define BOARD standard
CHILDREN equ 8                                  ; room for the moves of a position
%assign MOST_MOVES COLUMNS

ROOT_MINE   equ Bitboards.mine                  ; how the caller gives a position
ROOT_THEIRS equ Bitboards.theirs

; From this far before the deadline, positions go in Worker.middle, and in Worker.far.
%assign MIDDLE_PLIES    22
%assign FAR_PLIES       22
; From this far the network alone orders the moves. Each thread has a history of its own, and it is
; dear if they prove the same position by different moves.
NO_HISTORY_PLIES equ 30

%define STEP(direction, times) (STEP_ %+ direction * (times))

%include "solver/boards/one_word.inc"

; Takes l or r, a result, a vector and a step. Shifts each word left or right by it.
%macro SHIFT_WORDS 4.nolist
    vps%1lq %2, %3, %4
%endmacro

; Takes a 32-bit register, and gives in it the number of cells.
%macro LOAD_CELLS 1.nolist
    mov     %1, CELLS
%endmacro

; Takes v2 = cells. Gives v2 = the bottom cell of each column that has any, and v3 = a number that
; is odd if those columns are. Changes v4 to v6.
%macro MARK_COLUMNS 0
    BYTES_ZERO v2, v2
    vpandn  v2, v2, [bottom_row]
    vpsadbw v3, v2, zero
%endmacro

; Takes v2 = bottom cells. Gives v4 = their whole columns. Changes v5 and v6.
%macro FILL_COLUMNS 0
    vpsubb  v4, zero, v2
%endmacro

; Takes a vector of cells. Gives v2 = those, less 1 in each column, with no borrow between columns. Changes
; v3 and v6.
%macro DECREMENT_COLUMNS 1
    vpsubb  v2, %1, [bottom_row]
%endmacro

; Takes rax = a child's key, r9 = a move set that starts with its move, and a scratch register. Gives
; rax = the key that it shares with its mirror image.
%macro FOLD_MIRROR 1
    mov     %1, rax
    bswap   %1
    shr     %1, 8
    cmp     %1, rax
    cmovb   rax, %1
%endmacro

; Mirroring is a byte swap, so no frame needs to keep a mirror image; any_size.inc has to.
%macro MIRROR_FIELDS 0
%endmacro
%macro MIRROR_KEY_BASE 0
%endmacro
%macro HAND_DOWN_MIRROR 0
%endmacro
%macro SET_UP_MIRROR 0
%endmacro

; Takes a name and a value, and defines a vector constant.
%macro IN_EVERY_LANE 2.nolist
    %1: times VECTOR / 8 dq %2
%endmacro

section .rodata
align VECTOR
IN_EVERY_LANE bottom_row, BOTTOM_ROW
IN_EVERY_LANE all_cells, ALL_CELLS
IN_EVERY_LANE upper_rows, EVEN_ROWS
IN_EVERY_LANE lower_rows, ODD_ROWS
section .text
