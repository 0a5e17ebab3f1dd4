; A small network that guesses which move will give a cutoff in the fewest nodes. It only orders
; moves, so no weights can make a score wrong. tools/tuner trains it.
;
; Each row, column and long diagonal is a *tuple*, and each way to fill one has a vector of
; HIDDEN weights. A position's *sum* adds up the vectors of its tuples. A stone changes four
; tuples, so a child's sum is its parent's, less four vectors and plus four others. Then
;
;       merit = output . max(0, sum + bias)
;
; where output and bias depend on the side, the plies left and the replies that the move leaves.

SUM_BYTES   equ 2 * HIDDEN
SUM_VECTORS equ SUM_BYTES / VECTOR
STEP_BYTES  equ 2 * TUPLES

; Brings a merit to the scale of the costs in ordering.inc.
MERIT_SHIFT equ 10

; Takes `load`, `store`, `add` or `subtract`, and an address. Does that with each vector of the sum
; in v4 and up.
%macro FOR_SUM 2.nolist
    %assign %%part 0
    %rep SUM_VECTORS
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

; Takes a 32-bit register, and multiplies it by SUM_BYTES.
%macro TIMES_SUM_BYTES 1.nolist
    shl     %1, __?ilog2e?__(SUM_BYTES)
%endmacro

; Takes rax = a cell, and r11 = the weights. Gives rsi = the steps for the mover's stone there.
%macro FIND_STEPS 0
    mov     esi, stones
    and     esi, 1
    imul    esi, CELL_BITS
    add     esi, eax
    imul    esi, STEP_BYTES
    lea     rsi, [r11 + rsi + Weights.steps]
%endmacro

; Gives r11 = the weights, r10 = this position's sum, and r9 = its context.
%macro START_NETWORK 0
    mov     r11, [worker + Worker.weights]
    mov     r10, [rsp + PARENT + Frame.sum]
    mov     r9d, stones
    and     r9d, 1
    lea     r9d, [r9d + plies_left * 2]
    imul    r9d, Context_size
    lea     r9, [r11 + r9 + Weights.contexts]
%endmacro

; Takes rcx = a child, rax = its cell, and what START_NETWORK gave. Stores the child's sum in the
; frame, and gives eax = its merit. Changes rdx, rsi, rdi and v0 to v7.
%macro RUN_NETWORK 0
    FIND_STEPS
    lea     rdi, [r11 + rax * 4 + Weights.crossing]
    FOR_SUM load, r10
    %assign %%tuple 0
    %rep 4
        movzx   eax, byte [rdi + %%tuple]
        movzx   edx, word [rsi + rax * 2]
        movzx   eax, word [rsp + PARENT + Frame.tuples + rax * 2]
        add     edx, eax
        TIMES_SUM_BYTES eax
        TIMES_SUM_BYTES edx
        FOR_SUM subtract, r11 + Weights.states + rax
        FOR_SUM add, r11 + Weights.states + rdx
        %assign %%tuple %%tuple + 1
    %endrep
    imul    eax, ecx, SUM_BYTES
    FOR_SUM store, rsp + Frame.sums + rax

    COUNT_BITS rax, [rsp + Frame.replies + rcx * 8]
    TIMES_SUM_BYTES eax
    FOR_SUM add, r9 + Context.bias + rax
    %assign %%part 0
    %rep SUM_VECTORS
        %assign %%register 4 + %%part
        %assign %%product (%%part > 0)
        vpmaxsw v%[%%product], v%[%%register], zero
        vpmaddwd v%[%%product], v%[%%product], [r9 + Context.output + %%part * VECTOR]
        %if %%part > 0
            vpaddd  v0, v0, v1
        %endif
        %assign %%part %%part + 1
    %endrep
    SUM_LANES eax
    sar     eax, MERIT_SHIFT
%endmacro

; Takes the address of some tuples, and rsi = steps. Gives their sum in Frame.tuples. Changes v0.
%macro STEP_TUPLES 1
    %assign %%at 0
    %rep STEP_BYTES / VECTOR
        vmovdqa v0, [%1 + %%at]
        vpaddw  v0, v0, [rsi + %%at]
        vmovdqa [rsp + Frame.tuples + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

; Takes rcx = a child. Leaves its tuples and sum where its search will look for them. Changes rax,
; rsi, r11 and v0.
%macro HAND_DOWN_NETWORK 0
    mov     r11, [worker + Worker.weights]
    mov     rax, [rsp + Frame.boards + rcx * 8]
    xor     rax, [rsp + Frame.mine]
    LOWEST_BIT rax, rax
    FIND_STEPS
    STEP_TUPLES rsp + PARENT + Frame.tuples
    imul    eax, ecx, SUM_BYTES
    lea     rax, [rsp + Frame.sums + rax]
    mov     [rsp + Frame.sum], rax
%endmacro

; The same for the root, from nothing. Takes rdi = mine and r8 = theirs. Changes rax, rsi, r9, r11
; and v0 to v7.
%macro SET_UP_NETWORK 0
    mov     r11, [worker + Worker.weights]
    lea     rsi, [r11 + Weights.empty_board]
    %assign %%at 0
    %rep STEP_BYTES / VECTOR
        vmovdqa [rsp + Frame.tuples + %%at], zero
        %assign %%at %%at + VECTOR
    %endrep
    lea     r9, [rdi + r8]
%%add_steps:
    STEP_TUPLES rsp + Frame.tuples
    test    r9, r9
    jz      %%all_stones_added
    LOWEST_BIT rax, r9
    btr     r9, rax
    mov     esi, stones
    bt      r8, rax
    adc     esi, 0                              ; their stones are the other side's
    and     esi, 1
    imul    esi, CELL_BITS
    add     esi, eax
    imul    esi, STEP_BYTES
    lea     rsi, [r11 + rsi + Weights.steps]
    jmp     %%add_steps

%%all_stones_added:
    %assign %%tuple 0
    %rep USED_TUPLES
        movzx   eax, word [rsp + Frame.tuples + %%tuple * 2]
        TIMES_SUM_BYTES eax
        %if %%tuple == 0
            FOR_SUM load, r11 + Weights.states + rax
        %else
            FOR_SUM add, r11 + Weights.states + rax
        %endif
        %assign %%tuple %%tuple + 1
    %endrep
    lea     rax, [rsp + Frame.sums]
    FOR_SUM store, rax
    mov     [rsp + Frame.sum], rax
%endmacro
