; Sets of cells that fit in 64 bits. two_words.inc does the same for 128.
;
; A search gets its position in general registers as well as in vectors: rdi = mine, rsi = theirs
; and rdx = the safe moves. Such a *move set* has a bit for each move: here, its cell.

WORDS equ 1                                     ; in a set of cells

%define BROADCAST BROADCAST_WORD
%define LANES_ZERO WORDS_ZERO

; Takes an instruction for the first word, one for the second, a register for each, and the address
; of a set. Applies them to that set.
%macro ON_WORDS 5.nolist
    %1      %3, [%5]
%endmacro

; Takes an address and a register for each word, and stores that set.
%macro STORE_WORDS 3.nolist
    mov     [%1], %2
%endmacro

; Takes a result, the address of a set, and a scratch register. Gives the number of its cells.
%macro COUNT_CELLS 3.nolist
    COUNT_BITS %1, [%2]
%endmacro

; Takes a result, a vector, and a step. Moves every cell that step along. May change `carry`.
%macro FORWARD 3.nolist
    SHIFT_WORDS l, %1, %2, %3
%endmacro

; The same, the other way.
%macro BACKWARD 3.nolist
    SHIFT_WORDS r, %1, %2, %3
%endmacro

; Takes a result and two other vectors. Subtracts, lane by lane. May change v6 and `carry`.
%macro SUBTRACT_LANES 3.nolist
    vpsubq  %1, %2, %3
%endmacro

; The same where each lane of the last is 0 or 1.
%define DECREMENT_LANES SUBTRACT_LANES

; Takes the filled cells, and `empty`. Gives `playable`. May change `carry`.
%macro FIND_PLAYABLE 1.nolist
    vpaddq  playable, %1, [bottom_row]
    vpand   playable, playable, empty
%endmacro

; Takes a vector. Gives in each lane's first word the sum of its words. May change `carry`.
%macro ADD_UP_WORDS 1.nolist
%endmacro

; Takes a search's arguments, and keeps them in the frame. Changes rax.
%macro SAVE_POSITION 0.nolist
    mov     [rsp + Frame.mine], rdi
    mov     [rsp + Frame.moves], rdx
    SAVE_THEIRS
    lea     rax, [rsi + rsi]
    add     rax, [bottom_row]
    mov     [rsp + Frame.key_base], rax
%endmacro

; The same for their stones alone.
%macro SAVE_THEIRS 0.nolist
    mov     [rsp + Frame.theirs], rsi
%endmacro

; Takes rcx = a child. Gives the arguments for searching it, all but last_cells. Changes rax and rcx.
%macro LOAD_CHILD 0.nolist
    BROADCAST 14, [rsp + Frame.theirs]
    BROADCAST 13, [rsp + Frame.boards + rcx * 8]
    BROADCAST 12, [rsp + Frame.replies + rcx * 8]
    mov     rdi, [rsp + Frame.theirs]
    mov     rsi, [rsp + Frame.boards + rcx * 8]
    mov     rdx, [rsp + Frame.replies + rcx * 8]
%endmacro

; Takes a result and a move set. Gives the cell of its first move.
%macro FIRST_CELL 2.nolist
    LOWEST_BIT %1, %2
%endmacro

; Takes a result and a child. Gives the move set that holds only the move to it.
%macro MOVE_OF_CHILD 2.nolist
    mov     %1, [rsp + Frame.boards + %2 * 8]
    xor     %1, [rsp + Frame.mine]
%endmacro

; Takes the moves to the right of each lane's own, in case DROP_EXPANDED needs them.
%macro NOTE_UNPLAYED 1.nolist
%endmacro

; Takes r10 = the move set that is still to be expanded, and a label. Drops a registerful. Jumps to
; the label if that was the last; otherwise gives the rest in all_moves. Changes rax.
%macro DROP_EXPANDED 1.nolist
    %rep LANES
        CLEAR_LOWEST_BIT r10, rax
    %endrep
    jz      %1
    BROADCAST_REGISTER 12, r10
%endmacro
