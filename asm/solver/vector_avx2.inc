; The search is written in AVX2. These are the few steps that SSE2 has to do another way.

%define ON_PATH(name) name %+ _avx2
VECTOR equ 32                                   ; bytes in a register

%assign number 0
%rep 16
    %xdefine v%[number] ymm%[number]
    %assign number number + 1
%endrep

; Copies a general register into every 64-bit lane.
%macro BROADCAST 2.nolist                       ; vector number, register
    vmovq   xmm%1, %2
    vpbroadcastq ymm%1, xmm%1
%endmacro

; Turns each 64-bit lane into all ones if it is zero, and into zero if not.
%macro LANES_ZERO 3.nolist                      ; result, value, scratch
    vpcmpeqq %1, %2, zero
%endmacro

; Adds up the 32-bit lanes of v0. Uses v1.
%macro SUM_LANES 1.nolist
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    SUM_FOUR_LANES %1
%endmacro

%macro CLEAR_LOWEST_BIT 2.nolist                ; value, scratch; sets the zero flag
    blsr    %1, %1
%endmacro

%macro COUNT_BITS 2.nolist                      ; 64-bit result, value
    popcnt  %1, %2
%endmacro

%macro LOWEST_BIT 2.nolist                      ; its number, a value that is not zero
    tzcnt   %1, %2
%endmacro
