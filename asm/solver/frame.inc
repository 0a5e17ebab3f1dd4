; What the search keeps in registers, and on the stack for each position on its path.

; These hold from the root to the leaves; each call leaves them as it found them, and rbp too.
%define worker      r15
%define empties     r14d                        ; the cells that are left
%define target      r13d                        ; the null window: is the score at least this?
%define plies_left  r12d                        ; until the deadline
%define zero        v15

; The arguments of each recursive call, beside those in boards/one_word.inc.
%define all_mine    v14                         ; the stones of the side to move, in every lane
%define all_theirs  v13
%define all_moves   v12                         ; its safe moves
%define last_cells  ebx                         ; the latest move's cell in bl, the one before in bh

%define carry       v11                         ; scratch, for sets of two words

; Children are numbered from the left, skipping the columns that have no safe move.
LANES       equ VECTOR / 8 / WORDS              ; children in a register
ENTRIES     equ CHILDREN * WORDS                ; of each array below
CELL_NUMBERS equ 64 * WORDS
NO_CELL     equ CELL_NUMBERS - 1                ; the last bit is never on the board
ALIGNMENT   equ VECTOR

; Each procedure takes only as much as it needs.
struc Frame
    .boards:    resq ENTRIES                    ; the mover's stones after the move
    .replies:   resq ENTRIES                    ; the opponent's safe moves
    .theirs:    resq WORDS
    .moves:     resq 1
    .child:     resd 1                          ; the one being searched
    .best:      resd 1
    .shallow_end:
    alignb 8 * WORDS
    .mine:      resq WORDS
    .key_base:  resq WORDS                      ; added to .boards, it makes a child's key
    .history:   resq 3                          ; the rows of the history table that apply here
    .failed:    resq 1                          ; the moves that were searched in vain
    .last_cells: resd 1
    .cell:      resd 1                          ; of the move being searched
    .enough:    resd 1                          ; see PACK_TARGET
    .too_little: resd 1
    .cells:     resb ENTRIES * (WORDS - 1)      ; of the moves, where a move set does not say
    alignb ALIGNMENT
    .reserve:   resb VECTOR                     ; for the latest registerful; see DELAY
    .reached:   resb VECTOR                     ; and PROVE
    .lowest:    resb VECTOR
    .held:      resb VECTOR
    .ranks:     resd ENTRIES
    alignb ALIGNMENT
    .near_end:
    .slots:     resq ENTRIES
    .tags:      resq ENTRIES
    .tag:       resq WORDS                      ; of the child being searched,
    .slot:      resq 1                          ; and its place in the transposition table
    MIRROR_FIELDS
    .window:    resd 3                          ; our empties, target and plies_left
    %ifdef BOARD_MAY_BE_GUIDED
    .dear:      resd 1                          ; a bit for each child that is worth asking the guide about
    alignb 16
    .position:  resb Grid_size                  ; what the guide is asked, and what it says
    .advice:    resb Advice_size * MAX_GRID_SIDE
    %endif
    NETWORK_FIELDS
endstruc

; With the return address, each frame is a whole number of vectors, so rsp stays aligned.
%define FRAME_BYTES(used) (((used) + 8 + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT - 8)
SHALLOW_FRAME   equ FRAME_BYTES(Frame.shallow_end)
NEAR_FRAME      equ FRAME_BYTES(Frame.near_end)
FAR_FRAME       equ FRAME_BYTES(Frame_size)
PARENT          equ FAR_FRAME + 8               ; from a far frame to its caller's

; Takes the size of a frame. Makes room for it, and counts a node. Changes rsp.
%macro OPEN_FRAME 1.nolist
    %xdefine frame_bytes %1
    %assign rsp_is_aligned 1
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

; Negamax: turns the window round for the opponent, after a move. Changes empties, target and
; plies_left.
%macro DESCEND 0.nolist
    dec     empties
    dec     plies_left
    neg     target
    inc     target
%endmacro

; Undoes DESCEND.
%macro ASCEND 0.nolist
    inc     empties
    inc     plies_left
    neg     target
    inc     target
%endmacro

; Gives eax = the score for winning with our second move from here.
%macro SECOND_MOVE_SCORE 0.nolist
    lea     eax, [empties - 1]
    shr     eax, 1
%endmacro

; Takes a name and a value, and defines a vector that has it in the first word of every lane.
%macro IN_FIRST_WORDS 2.nolist
%1:
    %rep LANES
        dq      %2
        times WORDS - 1 dq 0
    %endrep
%endmacro

section .rodata
align VECTOR
IN_FIRST_WORDS no_bit, 0
IN_FIRST_WORDS lowest_bit, 1
section .text
