; What the search keeps in registers, and on the stack for each position on its path.

%include "include/bitboard.inc"

; These hold from the root to the leaves; each call leaves them as it found them, and rbp too.
%define worker      r15
%define stones      r14d                        ; on the board
%define target      r13d                        ; the null window: is the score at least this?
%define plies_left  r12d                        ; until the deadline
%define zero        v15

; The arguments of each recursive call, beside rdi = mine, rsi = theirs and rdx = the safe moves.
%define all_mine    v14                         ; the same three, in every lane
%define all_theirs  v13
%define all_moves   v12
%define last_cells  ebx                         ; the latest move's cell in bl, the one before in bh

; Children are numbered from the left, skipping the columns that have no safe move. They are
; expanded a group at a time, and most positions have only one group.
GROUP       equ 4
CHILDREN    equ 2 * GROUP
LANES       equ VECTOR / 8                      ; children in a register

; The arrays have an entry for each child. Each procedure takes only as much as it needs.
struc Frame
    .boards:    resq CHILDREN                   ; the mover's stones after the move
    .replies:   resq CHILDREN                   ; the opponent's safe moves
    .theirs:    resq 1
    .moves:     resq 1
    .child:     resd 1                          ; the one being searched
    .best:      resd 1
    .shallow_end:
    .mine:      resq 1
    .threats:   resq GROUP                      ; the mover's
    .claimed:   resq GROUP                      ; what following up would give the mover
    .ranks:     resd CHILDREN
    .history:   resq 3                          ; the rows of the history table that apply here
    .failed:    resq 1                          ; the moves that were searched in vain
    .last_cells: resd 1
    .cell:      resd 1                          ; of the move being searched
    .enough:    resd 1                          ; see PACK_TARGET
    .too_little: resd 1
    .near_end:
    .sum:       resq 1                          ; of the child being searched: its entry in .sums,
    .slot:      resq 1                          ; its place in the transposition table,
    .tag:       resq 1
    .window:    resd 3                          ; and our stones, target and plies_left
    alignb 32
    .slots:     resq CHILDREN
    .tags:      resq CHILDREN
    .tuples:    resw TUPLES                     ; of the child being searched
    .sums:      resw CHILDREN * HIDDEN
endstruc

; With the return address, each frame is a whole number of vectors, so rsp stays aligned.
%define FRAME_BYTES(used) (((used) + 8 + 31) / 32 * 32 - 8)
SHALLOW_FRAME   equ FRAME_BYTES(Frame.shallow_end)
NEAR_FRAME      equ FRAME_BYTES(Frame.near_end)
FAR_FRAME       equ FRAME_BYTES(Frame_size)
PARENT          equ FAR_FRAME + 8               ; from a far frame to its caller's

; Takes the size of a frame. Makes room for it, and counts a node. Changes rsp.
%macro OPEN_FRAME 1.nolist
    %xdefine frame_bytes %1
    sub     rsp, frame_bytes
    UNWIND_FRAME rsp, frame_bytes + 8
    inc     qword [worker + Worker.nodes]
%endmacro

; Gives the frame back, and returns. Changes rsp.
%macro CLOSE_FRAME 0.nolist
    add     rsp, frame_bytes
    UNWIND_FRAME rsp, 8
    ret
    UNWIND_FRAME rsp, frame_bytes + 8
%endmacro

; Negamax: turns the window round for the opponent, after a move. Changes stones, target and
; plies_left.
%macro DESCEND 0.nolist
    inc     stones
    dec     plies_left
    neg     target
    inc     target
%endmacro

; Undoes DESCEND.
%macro ASCEND 0.nolist
    dec     stones
    inc     plies_left
    neg     target
    inc     target
%endmacro

; Takes rcx = a child. Gives the arguments for searching it, all but last_cells.
%macro LOAD_CHILD 0.nolist
    BROADCAST 14, [rsp + Frame.theirs]
    BROADCAST 13, [rsp + Frame.boards + rcx * 8]
    BROADCAST 12, [rsp + Frame.replies + rcx * 8]
    mov     rdi, [rsp + Frame.theirs]
    mov     rsi, [rsp + Frame.boards + rcx * 8]
    mov     rdx, [rsp + Frame.replies + rcx * 8]
%endmacro

; Takes a name and a value, and defines a vector constant.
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
section .text
