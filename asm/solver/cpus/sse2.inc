; Lets the AVX2 source assemble for SSE2, which every x86-64 CPU has.

%define CPU baseline
%define ATOMIC_PAIRS 0
VECTOR equ 16                                   ; bytes in a register

%assign number 0
%rep 16
    %xdefine v%[number] xmm%[number]
    %assign number number + 1
%endrep

; Takes an SSE2 instruction and AVX's three operands: result, left and right. SSE2 overwrites its
; first operand, so this copies that first. Changes only the result.
%macro IN_PLACE 4+.nolist
    %ifnidn %2, %3
        %ifidn %2, %4
            %error the copy would overwrite the right operand
        %endif
        movdqa  %2, %3
    %endif
    %1      %2, %4
%endmacro

%define vpand       IN_PLACE pand,
%define vpandn      IN_PLACE pandn,
%define vpor        IN_PLACE por,
%define vpxor       IN_PLACE pxor,
%define vpaddw      IN_PLACE paddw,
%define vpaddsw     IN_PLACE paddsw,
%define vpaddd      IN_PLACE paddd,
%define vpaddq      IN_PLACE paddq,
%define vpsubb      IN_PLACE psubb,
%define vpsubw      IN_PLACE psubw,
%define vpsubq      IN_PLACE psubq,
%define vpsllq      IN_PLACE psllq,
%define vpsrlq      IN_PLACE psrlq,
%define vpsllvq     IN_PLACE psllq,             ; our counts are the same in every lane
%define vpsrlvq     IN_PLACE psrlq,
%define vpslldq     IN_PLACE pslldq,
%define vpsrldq     IN_PLACE psrldq,
%define vpunpcklqdq IN_PLACE punpcklqdq,
%define vpsadbw     IN_PLACE psadbw,
%define vpmaxsw     IN_PLACE pmaxsw,
%define vpmaddwd    IN_PLACE pmaddwd,
%define vpsrlw      IN_PLACE psrlw,
%define vpsrad      IN_PLACE psrad,
%define vpcmpgtd    IN_PLACE pcmpgtd,
%define vpcmpeqb    IN_PLACE pcmpeqb,
%define vpackuswb   IN_PLACE packuswb,
%define vshufps     IN_PLACE shufps,
%define vmovdqu     movdqu
%define vpmovmskb   pmovmskb
%define vmovdqa     movdqa
%define vmovd       movd
%define vmovq       movq
%define vpshufd     pshufd
%define vzeroupper

; Each of the rest takes, gives and changes what avx.inc or avx2.inc says.

%define BROADCAST_REGISTER BROADCAST_WORD
%macro BROADCAST_WORD 2.nolist
    movq    xmm%1, %2
    punpcklqdq xmm%1, xmm%1
%endmacro

%macro BROADCAST_PAIR 2.nolist
    movdqu  xmm%1, %2
%endmacro

%macro WORDS_ZERO 3.nolist
    IN_PLACE pcmpeqd, %1, %2, zero
    pshufd  %3, %1, 0b10_11_00_01               ; both halves of a word must be zero
    pand    %1, %3
%endmacro

%macro BYTES_ZERO 2.nolist
    IN_PLACE pcmpeqb, %1, %2, zero
%endmacro

%macro TOP_BITS 2.nolist
    movmskpd %1, %2
%endmacro

%macro TOP_BITS_OF_DWORDS 2.nolist
    movmskps %1, %2
%endmacro

%macro BROADCAST_DWORD 2.nolist
    movd    %1, %2
    pshufd  %1, %1, 0
%endmacro

%macro NARROW_DWORDS 2.nolist
    packssdw %1, %2
%endmacro

%macro SUM_LANES 1.nolist
    SUM_FOUR_LANES %1
%endmacro

%macro CLEAR_LOWEST_BIT 2.nolist
    mov     %2, %1
    dec     %2
    and     %1, %2
%endmacro

%macro KEEP_LOWEST_BIT 2.nolist
    mov     %1, %2
    neg     %1
    and     %1, %2
%endmacro

; Counts within each byte by halves, then adds up the bytes. Uses v2 and v3.
%macro COUNT_BITS 2.nolist
    movq    xmm2, %2
    %assign %%width 1
    %rep 3
        movdqa  xmm3, xmm2
        psrlq   xmm3, %%width
        pand    xmm2, [low_halves_of_%[%%width]]
        pand    xmm3, [low_halves_of_%[%%width]]
        paddb   xmm2, xmm3
        %assign %%width %%width * 2
    %endrep
    psadbw  xmm2, zero
    movq    %1, xmm2
%endmacro

%macro LOWEST_BIT 2.nolist
    bsf     %1, %2
%endmacro

section .rodata
align 16
low_halves_of_1: times 16 db 0b01010101
low_halves_of_2: times 16 db 0b00110011
low_halves_of_4: times 16 db 0b00001111
section .text
