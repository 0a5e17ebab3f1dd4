; The network for 7x6, which guesses which move will give a cutoff in the fewest nodes. It only orders
; moves, so no weights can make a score wrong. tools/tuner trains it.
;
; Each row, column and long diagonal is a *tuple*, and each way to fill one has a vector of
; HIDDEN weights. A position's *sum* adds up the vectors of its tuples. A stone changes four
; tuples, so a child's sum is its parent's, less four vectors and plus four others. Then
;
;       merit = output . max(0, sum + bias)
;
; where output and bias depend on the side, the plies left and the replies that the move leaves.

%include "solver/hidden_layer.inc"

STEP_BYTES  equ 2 * TUPLES

; In each far frame, for the child being searched and for all of them.
%macro NETWORK_FIELDS 0
    alignb 8
    .sum:       resq 1                          ; its entry in .sums
    alignb ALIGNMENT
    .tuples:    resw TUPLES
    .sums:      resw CHILDREN * HIDDEN
%endmacro

; This network needs nothing from a move's expansion but its replies; local_network.inc does.
%macro NOTE_THREATS 0
%endmacro
%macro NOTE_OPEN_FOURS 0
%endmacro

; Takes rax = a cell, and r11 = the weights. Gives rsi = the steps for the mover's stone there.
%macro FIND_STEPS 0
    mov     esi, empties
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
    mov     r9d, empties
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
        TIMES_ROW_BYTES eax
        TIMES_ROW_BYTES edx
        FOR_SUM subtract, r11 + Weights.states + rax
        FOR_SUM add, r11 + Weights.states + rdx
        %assign %%tuple %%tuple + 1
    %endrep
    imul    eax, ecx, ROW_BYTES
    FOR_SUM store, rsp + Frame.sums + rax

    COUNT_BITS rax, [rsp + Frame.replies + rcx * 8]
    TIMES_ROW_BYTES eax
    FOR_SUM add, r9 + Context.bias + rax
    MERIT_OF_SUM r9 + Context.output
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
    mov     eax, [rsp + Frame.cell]
    FIND_STEPS
    STEP_TUPLES rsp + PARENT + Frame.tuples
    imul    eax, ecx, ROW_BYTES
    lea     rax, [rsp + Frame.sums + rax]
    mov     [rsp + Frame.sum], rax
%endmacro

; The same for the root, from nothing. Takes rbx = its position. Changes rax, rsi, r8, r9, r11
; and v0 to v7.
%macro SET_UP_NETWORK 0
    mov     r11, [worker + Worker.weights]
    lea     rsi, [r11 + Weights.empty_board]
    %assign %%at 0
    %rep STEP_BYTES / VECTOR
        vmovdqa [rsp + Frame.tuples + %%at], zero
        %assign %%at %%at + VECTOR
    %endrep
    mov     r8, [rbx + Bitboards.theirs]
    mov     r9, [rbx + Bitboards.mine]
    or      r9, r8
%%add_steps:
    STEP_TUPLES rsp + Frame.tuples
    test    r9, r9
    jz      %%all_stones_added
    LOWEST_BIT rax, r9
    btr     r9, rax
    mov     esi, empties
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
        TIMES_ROW_BYTES eax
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
