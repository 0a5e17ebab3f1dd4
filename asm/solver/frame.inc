; What the search keeps in registers, and on the stack for each position on its path.

%include "include/bitboard.inc"

; These hold from the root to the leaves; each call leaves them as it found them.
%define worker      r15
%define stones      r14d                        ; on the board
%define target      r13d                        ; the question: is the score at least this?
%define plies_left  r12d                        ; until the stone that settles the question
%define nodes       rbp
%define zero        v15

; A position's columns, one bit each, that remain to be searched.
%define columns     ebx

LANES   equ VECTOR / 8                          ; children in a register
GROUPS  equ 8 / LANES                           ; registers for seven children and a spare

; The arrays are indexed by column, and describe the position after a move there.
struc Frame
    .boards:    resq 8                          ; the mover's stones
    .replies:   resq 8                          ; the opponent's safe moves
    .threats:   resq 8                          ; the mover's threats
    .theirs:    resq 1
    .best:      resd 1                          ; the highest bound on a move that failed
    .waiting:   resd 1                          ; the moves not yet searched
    .shallow_end:                               ; near the deadline, that is all
    .mine:      resq 1
    .sum:       resq 1                          ; of the child being searched: its entry in .sums,
    .slot:      resq 1                          ; its place in the table,
    .tag:       resq 1
    .question:  resd 3                          ; and our stones, target and plies_left
    .first:     resd 1                          ; .waiting before any move was searched
    .claimed:   resq 8                          ; what following up would give the mover
    .slots:     resq 8
    .tags:      resq 8
    .ranks:     resd 8
    .tuples:    resw TUPLES                     ; of the child being searched
    .sums:      resw 8 * HIDDEN
endstruc

; With the return address, each frame is a whole number of vectors, so rsp stays aligned.
%define FRAME_BYTES(used) (((used) + 8 + 31) / 32 * 32 - 8)
FULL_FRAME      equ FRAME_BYTES(Frame_size)
SHALLOW_FRAME   equ FRAME_BYTES(Frame.shallow_end)
PARENT          equ FULL_FRAME + 8              ; from a full frame to its caller's

; Turns the question round for the opponent, after a move.
%macro DESCEND 0.nolist
    inc     stones
    dec     plies_left
    neg     target
    inc     target
%endmacro

%macro ASCEND 0.nolist
    dec     stones
    inc     plies_left
    neg     target
    inc     target
%endmacro

%macro IN_EVERY_LANE 2.nolist
    %1: times 4 dq %2
%endmacro

section .rodata
align 32
IN_EVERY_LANE bottom_row, BOTTOM_ROW
IN_EVERY_LANE all_cells, ALL_CELLS
IN_EVERY_LANE odd_rows, ODD_ROWS
IN_EVERY_LANE even_rows, EVEN_ROWS
IN_EVERY_LANE lowest_bit, 1
IN_EVERY_LANE every_bit, -1
each_column:
%assign column_number 0
%rep 8
    dq FIRST_COLUMN << STEP_RIGHT * column_number
    %assign column_number column_number + 1
%endrep
section .text
