; What the AVX2 and AVX-512 searches share.

; Intel and AMD promise that a CPU with AVX loads and stores 16 aligned bytes in one piece.
%define ATOMIC_PAIRS 1

; Takes a vector's number and an address. Copies the word there into every 64-bit lane.
%macro BROADCAST_WORD 2.nolist
    vpbroadcastq v%1, %2
%endmacro

; The same from a general register.
%macro BROADCAST_REGISTER 2.nolist
    vmovq   xmm%1, %2
    vpbroadcastq v%1, xmm%1
%endmacro

; Takes a value and a scratch register. Clears the value's lowest set bit, and sets the zero flag
; if none is left. May change the scratch.
%macro CLEAR_LOWEST_BIT 2.nolist
    blsr    %1, %1
%endmacro

; Takes a result and a value. Gives the value's lowest set bit alone.
%macro KEEP_LOWEST_BIT 2.nolist
    blsi    %1, %2
%endmacro

; Takes a 64-bit result and a value. Gives the number of set bits. May change v2 and v3.
%macro COUNT_BITS 2.nolist
    popcnt  %1, %2
%endmacro

; Takes a result, and a value that is not zero. Gives the number of its lowest set bit.
%macro LOWEST_BIT 2.nolist
    tzcnt   %1, %2
%endmacro
