; Move ordering: a small network guesses which move will settle the question soonest.
; It only ranks moves, so no weights can make a score wrong. tools/tuner trains it.
;
; Each row, column and long diagonal is a *tuple*, and each way to fill one has a vector of
; HIDDEN weights. A position's *sum* adds up the vectors of its tuples. A stone changes four
; tuples, so a child's sum is its parent's, less four vectors and plus four others. Then
;
;       rank = output . max(0, sum + bias)
;
; where output and bias depend on the side, the plies left and the replies that the move leaves.

SUM_BYTES   equ 2 * HIDDEN
SUM_VECTORS equ SUM_BYTES / VECTOR
STEP_BYTES  equ 2 * TUPLES

; A rank holds its column in the low three bits, so the highest rank names the move.
RANK_COLUMN     equ 7
RANK_DEFERRED   equ 8                           ; see parallel.inc
RANK_SHIFT      equ 4
RANK_TAKEN      equ -0x8000_0000

; Repeats a step for each vector of a sum, which stands in v4 and up.
%macro FOR_SUM 2.nolist                         ; load, store, add or subtract; address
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

%macro SUM_FOUR_LANES 1.nolist
    vpshufd xmm1, xmm0, 0b01_00_11_10
    vpaddd  xmm0, xmm0, xmm1
    vpshufd xmm1, xmm0, 0b10_11_00_01
    vpaddd  xmm0, xmm0, xmm1
    vmovd   %1, xmm0
%endmacro

; rax = the cell that the move in column rcx fills.
; rsi = the steps for the mover's stone there, given r11 = the weights.
%macro FIND_STEPS 0
    mov     rax, [rsp + Frame.boards + rcx * 8]
    xor     rax, [rsp + Frame.mine]
    LOWEST_BIT rax, rax
    mov     esi, stones
    and     esi, 1
    imul    esi, CELL_BITS
    add     esi, eax
    imul    esi, STEP_BYTES
    lea     rsi, [r11 + rsi + Weights.steps]
%endmacro

; Fills in the frame's sums and ranks for `columns`, and counts them in Frame.waiting.
%macro RANK_CHILDREN 0
    vmovdqa v0, [no_ranks]
    %assign %%at 0
    %rep 32 / VECTOR
        vmovdqa [rsp + Frame.ranks + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
    mov     r11, [worker + Worker.weights]
    mov     r10, [rsp + PARENT + Frame.sum]
    mov     r9d, stones
    and     r9d, 1
    lea     r9d, [r9d + plies_left * 2]
    imul    r9d, Context_size
    lea     r9, [r11 + r9 + Weights.contexts]
    COUNT_BITS rax, rbx
    mov     [rsp + Frame.waiting], eax
    mov     [rsp + Frame.first], eax

%%next_child:
    LOWEST_BIT ecx, columns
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
    sar     eax, RANK_SHIFT                     ; leaves room beneath every rank for deferring
    and     eax, ~(RANK_COLUMN | RANK_DEFERRED)
    or      eax, ecx
    mov     [rsp + Frame.ranks + rcx * 4], eax
    CLEAR_LOWEST_BIT columns, eax
    jnz     %%next_child
%endmacro

%macro TIMES_SUM_BYTES 1.nolist
    %if SUM_BYTES == 64
        shl     %1, 6
    %elif SUM_BYTES == 128
        shl     %1, 7
    %else
        imul    %1, SUM_BYTES
    %endif
%endmacro

; r8d = the highest rank, ecx = its column.
%macro BEST_RANK 0
    mov     r8d, [rsp + Frame.ranks]
    %assign %%column 1
    %rep COLUMNS - 1
        mov     eax, [rsp + Frame.ranks + %%column * 4]
        cmp     eax, r8d
        cmovg   r8d, eax
        %assign %%column %%column + 1
    %endrep
    mov     ecx, r8d
    and     ecx, RANK_COLUMN
%endmacro

; Frame.tuples = the tuples at an address, after the steps at rsi.
%macro STEP_TUPLES 1
    %assign %%at 0
    %rep STEP_BYTES / VECTOR
        vmovdqa v0, [%1 + %%at]
        vpaddw  v0, v0, [rsi + %%at]
        vmovdqa [rsp + Frame.tuples + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

; Leaves the tuples and sum of the child in column rcx where it will look for them.
%macro HAND_DOWN_NETWORK 0
    mov     r11, [worker + Worker.weights]
    FIND_STEPS
    STEP_TUPLES rsp + PARENT + Frame.tuples
    imul    eax, ecx, SUM_BYTES
    lea     rax, [rsp + Frame.sums + rax]
    mov     [rsp + Frame.sum], rax
%endmacro

; The same for the root, from nothing. rdi = mine, r8 = theirs; both are kept.
%macro START_NETWORK 0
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

section .rodata
align 32
no_ranks: times 8 dd RANK_TAKEN
section .text
