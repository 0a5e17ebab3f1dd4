; An 8x8 board as a 64-bit word: bit n is cell n, in reading order.

LEFT_EDGE   equ 0x0101_0101_0101_0101
RIGHT_EDGE  equ LEFT_EDGE << 7

; result = the cells moved one step; those that leave the board vanish.
%macro MOVE_CELLS 3.nolist                      ; result, cells, direction
    %ifidn %3, left
        mov     %1, ~LEFT_EDGE
        and     %1, %2
        shr     %1, 1
    %elifidn %3, right
        mov     %1, ~RIGHT_EDGE
        and     %1, %2
        shl     %1, 1
    %elifidn %3, up
        mov     %1, %2
        shr     %1, 8
    %else
        mov     %1, %2
        shl     %1, 8
    %endif
%endmacro

; result = the orthogonal neighbours of the cells.
%macro NEIGHBOURS 3.nolist                      ; result, cells, scratch
    MOVE_CELLS %1, %2, left
    MOVE_CELLS %3, %2, right
    or      %1, %3
    MOVE_CELLS %3, %2, up
    or      %1, %3
    MOVE_CELLS %3, %2, down
    or      %1, %3
%endmacro

; Both games on this grid start their state with the cells of X, then those of O.
OWNED   equ Board.state                         ; indexed by side
X_CELLS equ OWNED
O_CELLS equ OWNED + 8

; Loads the cells of the side to move and of its opponent. Changes rax.
%macro LOAD_SIDES 3.nolist                      ; mine, theirs, board
    mov     eax, [%3 + Board.turn]
    mov     %1, [%3 + OWNED + rax * 8]
    xor     eax, 1
    mov     %2, [%3 + OWNED + rax * 8]
%endmacro
