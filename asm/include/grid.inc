; A set of cells on any board, as a 128-bit number: column c, row r is bit c * (height + 1) + r.
; On 5x4:
;
;        4  9 14 19 24       A spare row, always empty, keeps a line from running off the top
;      +----------------+    of one column into the next.
;      | 3  8 13 18 23  |
;      | 2  7 12 17 22  |    The steps along a line are 1 upwards, `height` falling,
;      | 1  6 11 16 21  |    `height + 1` to the right and `height + 2` rising.
;      | 0  5 10 15 20  |
;      +----------------+
;
; A set fills one SSE2 register, which every x86-64 CPU has: `pand` gives the cells that are in both
; of two sets, `por` those in either, and `pandn` those in the second alone. In memory it is 16-byte
; aligned, and `bt`, `bts` and `btr` reach any of its bits. Prototypes call it `Cells`.

Cells_size equ 16

; Sets the distance, from 1 to 63, by which the two shifts move a set. Changes eax, xmm14 and xmm15.
%macro SHIFT_BY 1.nolist
    mov     eax, %1
    movd    xmm14, eax
    neg     eax
    add     eax, 64
    movd    xmm15, eax
%endmacro

; SSE2 shifts each half of a register alone, so the bits that cross over are moved separately.
; Both change xmm13.
%macro SHIFT_LEFT 1.nolist
    movdqa  xmm13, %1
    pslldq  xmm13, 8
    psrlq   xmm13, xmm15
    psllq   %1, xmm14
    por     %1, xmm13
%endmacro

%macro SHIFT_RIGHT 1.nolist
    movdqa  xmm13, %1
    psrldq  xmm13, 8
    psllq   xmm13, xmm15
    psrlq   %1, xmm14
    por     %1, xmm13
%endmacro

; Sets the zero flag if a register holds no cell. Changes eax and xmm13.
%macro TEST_CELLS 1.nolist
    pxor    xmm13, xmm13
    pcmpeqb xmm13, %1
    pmovmskb eax, xmm13                         ; a bit for each byte that is zero
    xor     eax, 0xffff
%endmacro

; Runs through the four steps, from 1. Jumps back while there is another. Changes eax.
%macro NEXT_GRID_STEP 3.nolist                  ; step (32 bits), grid, label
    mov     eax, [%2 + Grid.height]
    inc     %1
    cmp     %1, eax
    cmovb   %1, eax
    add     eax, 2
    cmp     %1, eax
    jbe     %3
%endmacro

; The number of cells of a Grid or a Board.
%macro CELLS_OF 2-3.nolist Grid                 ; count (32 bits), pointer[, Board]
    mov     %1, [%2 + %3.width]
    imul    %1, [%2 + %3.height]
%endmacro

; Copies a Grid. Changes xmm0.
%macro COPY_GRID 2.nolist                       ; to, from
    %assign %%at 0
    %rep Grid_size / 16
        movdqa  xmm0, [%2 + %%at]
        movdqa  [%1 + %%at], xmm0
        %assign %%at %%at + 16
    %endrep
%endmacro
