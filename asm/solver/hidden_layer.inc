; What both move-ordering networks share: a move's *sum* adds up some rows of HIDDEN weights, and
;
;       merit = output . max(0, sum)

ROW_BYTES   equ 2 * HIDDEN
ROW_VECTORS equ ROW_BYTES / VECTOR

; Brings a merit to the scale of the costs in ordering.inc.
MERIT_SHIFT equ 10

; Takes `load`, `store`, `add` or `subtract`, and an address. Does that with each vector of the sum
; in v4 and up.
%macro FOR_SUM 2.nolist
    %assign %%part 0
    %rep ROW_VECTORS
        %assign %%register 4 + %%part
        %ifidn %1, load
            vmovdqa v%[%%register], [%2 + %%part * VECTOR]
        %elifidn %1, store
            vmovdqa [%2 + %%part * VECTOR], v%[%%register]
        %elifidn %1, add
            vpaddw  v%[%%register], v%[%%register], [%2 + %%part * VECTOR]
        %else
            vpsubw  v%[%%register], v%[%%register], [%2 + %%part * VECTOR]
        %endif
        %assign %%part %%part + 1
    %endrep
%endmacro

; Takes a register, and gives in it the sum of the 32-bit lanes of xmm0. Changes xmm0 and xmm1.
%macro SUM_FOUR_LANES 1.nolist
    vpshufd xmm1, xmm0, 0b01_00_11_10
    vpaddd  xmm0, xmm0, xmm1
    vpshufd xmm1, xmm0, 0b10_11_00_01
    vpaddd  xmm0, xmm0, xmm1
    vmovd   %1, xmm0
%endmacro

; Takes a 32-bit register, and multiplies it by ROW_BYTES.
%macro TIMES_ROW_BYTES 1.nolist
    shl     %1, __?ilog2e?__(ROW_BYTES)
%endmacro

; Takes the sum, and the address of the output row. Gives eax = the merit. Changes v0 and v1.
%macro MERIT_OF_SUM 1
    %assign %%part 0
    %rep ROW_VECTORS
        %assign %%register 4 + %%part
        %assign %%product (%%part > 0)
        vpmaxsw v%[%%product], v%[%%register], zero
        vpmaddwd v%[%%product], v%[%%product], [%1 + %%part * VECTOR]
        %if %%part > 0
            vpaddd  v0, v0, v1
        %endif
        %assign %%part %%part + 1
    %endrep
    SUM_LANES eax
    sar     eax, MERIT_SHIFT
%endmacro
