; Lets the AVX2 source assemble for AVX-512: registers twice as long, and logic on three at once.

%define CPU avx512
VECTOR equ 64                                   ; bytes in a register

%assign number 0
%rep 16
    %xdefine v%[number] zmm%[number]
    %assign number number + 1
%endrep

%include "solver/cpus/avx.inc"

%define vpand       vpandq
%define vpandn      vpandnq
%define vpor        vporq
%define vpxor       vpxorq
%define vmovdqa     vmovdqa64

; vpternlog's last operand is its truth table, which is the wanted formula applied to these.
INPUT_A equ 0b1111_0000
INPUT_B equ 0b1100_1100
INPUT_C equ 0b1010_1010

; Each of the rest takes, gives and changes what avx2.inc or two_inputs.inc says, and k1.

%macro OR_BOTH 3.nolist
    vpternlogq %1, %2, %3, INPUT_A | INPUT_B | INPUT_C
%endmacro

%macro AND_BOTH 3.nolist
    vpternlogq %1, %2, %3, INPUT_A & INPUT_B & INPUT_C
%endmacro

%macro OR_WHERE 3.nolist
    vpternlogq %1, %2, %3, INPUT_A | INPUT_B & INPUT_C
%endmacro

%macro BROADCAST_PAIR 2.nolist
    vbroadcasti32x4 zmm%1, %2
%endmacro

; Comparisons give a mask register, which has to be spread over the lanes again.
%macro WORDS_ZERO 3.nolist
    vptestnmq k1, %2, %2
    vpmovm2q %1, k1
%endmacro

%macro BYTES_ZERO 2.nolist
    vptestnmb k1, %2, %2
    vpmovm2b %1, k1
%endmacro

%macro TOP_BITS 2.nolist
    vpmovq2m k1, %2
    kmovb   %1, k1
%endmacro

%macro SUM_LANES 1.nolist
    vextracti64x4 ymm1, zmm0, 1
    vpaddd  ymm0, ymm0, ymm1
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    SUM_FOUR_LANES %1
%endmacro
