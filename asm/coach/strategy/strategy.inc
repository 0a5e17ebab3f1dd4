; Shared by the files that find and check strategies. They work on boards that fit one word: a set
; of cells is a 64-bit number, laid out as asm/include/grid.inc draws it, and a *cell* is a set of one.
; The *owner* is the side whose strategy it is, and the *defender* is the other.

%include "include/prelude.inc"
%include "include/structures.inc"
%include "include/grid.inc"

NO_CAP          equ WORD_BITS                   ; for Mapper.most_special

; cells = where a stone would land, in each column that has room.
%macro PLAYABLE 4.nolist                        ; cells, grid, stones, other stones
    lea     %1, [%3 + %4]
    add     %1, [%2 + Grid.bottom_row]
    and     %1, [%2 + Grid.all_cells]
%endmacro

; cell = the lowest of some cells, which is the leftmost.
%macro LOWEST 2.nolist                          ; cell, cells
    mov     %1, %2
    neg     %1
    and     %1, %2
%endmacro

; Takes the lowest cell out of a set, and sets the zero flag if none is left.
%macro DROP_LOWEST 2.nolist                     ; cells, scratch
    lea     %2, [%1 - 1]
    and     %1, %2
%endmacro

; key = a number that no other position has: one side's stones, and a marker above each column.
%macro POSITION_KEY 4.nolist                    ; key, grid, stones, other stones
    lea     %1, [%4 + %3 * 2]
    add     %1, [%2 + Grid.bottom_row]
%endmacro

; hash = 32 well-mixed bits of a key.
%macro HASH 2.nolist                            ; hash, key
    mov     %1, 0x9e37_79b9_7f4a_7c15
    imul    %1, %2
    shr     %1, 32
%endmacro

; Narrows some cells to the one with the highest digit, the leftmost on a tie. From the top bit of
; the digits down: if any of the cells has that bit, only those that have it stay.
%macro HIGHEST_DIGIT 3-4.nolist MAP_PLANES      ; cells, map, scratch[, planes in use]
    %assign %%plane %4
    %rep %4
        %assign %%plane %%plane - 1
        mov     %3, %1
        and     %3, [%2 + Map.planes + 8 * %%plane]
        cmovnz  %1, %3
    %endrep
    mov     %3, %1
    neg     %3
    and     %1, %3
%endmacro

; Narrows the playable cells to those between which the digits choose: the blocks if there are any,
; and otherwise all that are not beneath a threat, unless all are.
%macro MAP_OPTIONS 3.nolist                     ; playable, the defender's threats, scratch
    mov     %3, %1
    and     %3, %2
    jnz     %%narrow
    mov     %3, %2
    shr     %3, 1
    not     %3
    and     %3, %1
%%narrow:
    cmovnz  %1, %3
%endmacro

; cells = those whose digit differs from their column's plain pattern.
%macro SPECIAL_CELLS 2.nolist                   ; cells, map
    mov     %1, [%2 + Map.planes]
    xor     %1, [%2 + Map.plain]
    or      %1, [%2 + Map.planes + 8]
    or      %1, [%2 + Map.planes + 16]
    or      %1, [%2 + Map.planes + 24]
%endmacro

; Copies a Map, which is too small for COPY to be quick. Changes rax.
%macro COPY_MAP 2.nolist                        ; to, from
    %assign %%at 0
    %rep Map_size / 8
        mov     rax, [%2 + %%at]
        mov     [%1 + %%at], rax
        %assign %%at %%at + 8
    %endrep
%endmacro
