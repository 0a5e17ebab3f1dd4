; The search is written in AVX2. These are the few steps that another CPU does another way.

%define CPU avx2
VECTOR equ 32                                   ; bytes in a register

%assign number 0
%rep 16
    %xdefine v%[number] ymm%[number]
    %assign number number + 1
%endrep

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

; Takes a vector's number and an address. Copies the two words there into every 128-bit lane.
%macro BROADCAST_PAIR 2.nolist
    vbroadcasti128 ymm%1, %2
%endmacro

; Takes a result, a value and a scratch vector. Gives all ones in each word where the value is zero,
; and zero elsewhere. May change the scratch.
%macro WORDS_ZERO 3.nolist
    vpcmpeqq %1, %2, zero
%endmacro

; The same for each byte, with no scratch.
%macro BYTES_ZERO 2.nolist
    vpcmpeqb %1, %2, zero
%endmacro

; Takes a 32-bit register and a vector. Gives the top bit of each word.
%macro TOP_BITS 2.nolist
    vmovmskpd %1, %2
%endmacro

; The same for each 32 bits.
%macro TOP_BITS_OF_DWORDS 2.nolist
    vmovmskps %1, %2
%endmacro

; Takes a vector and an address. Copies the 32 bits there into every such lane.
%macro BROADCAST_DWORD 2.nolist
    vpbroadcastd %1, %2
%endmacro

; Takes two vectors of signed 32-bit lanes. Gives them all in the first, in order, clipped to 16 bits.
%macro NARROW_DWORDS 2.nolist
    vpackssdw %1, %1, %2
    vpermq  %1, %1, 0b11_01_10_00
%endmacro

; Takes a register, and gives in it the sum of the 32-bit lanes of v0. Changes v0 and v1.
%macro SUM_LANES 1.nolist
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    SUM_FOUR_LANES %1
%endmacro
