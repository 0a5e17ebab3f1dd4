; The move-ordering network for every board but 7x6. It sees only what is near a move, so one set of
; weights serves all sizes. It only orders moves, and no weights can make a score wrong.
;
; From the cell that is played (*), and from the one above it that the move opens up, it looks along
; six *half lines*: each way along the row and the two diagonals. A half line is three cells on one
; side and the first on the other, and so holds two of the fours through the cell:
;
;       a b c * d                   a b c * and b c * d
;
; Each way to fill a half line has a row of weights. So have the stones beneath the cell, and the
; numbers of replies, threats and open fours that expanding the move has found. Each macro takes, gives
; and changes what network.inc says, or less.
;
; Each far frame hands down the board as a word for each column. Its low half has the stones of the
; side that moves when the empty cells are even in number, and its high half the other's; the playable
; cell is in both. Row r is bit r + MARGIN, so that a shift by r brings the rows around it to one byte.

%include "solver/hidden_layer.inc"

MARGIN          equ 3                           ; also the empty columns on either side
COLUMNS_BYTES   equ 128

%macro NETWORK_FIELDS 0
    alignb ALIGNMENT
    .columns:       resb COLUMNS_BYTES          ; of the child being searched
    .upper_threats: resq ENTRIES
    .lower_threats: resq ENTRIES
    .open_fours:    resq ENTRIES
%endmacro

; Takes `threats`, and r8 = the register's first child. Keeps them for RUN_NETWORK. Changes v2.
%macro NOTE_THREATS 0
    vpand   v2, threats, [upper_rows]
    vmovdqa [rsp + Frame.upper_threats + r8 * 8], v2
    vpand   v2, threats, [lower_rows]
    vmovdqa [rsp + Frame.lower_threats + r8 * 8], v2
%endmacro

; The same for v4 = the fours that stand in the way of a proof.
%macro NOTE_OPEN_FOURS 0
    vmovdqa [rsp + Frame.open_fours + r8 * 8], v4
%endmacro

; Takes a 32-bit register and a number of classes. Makes it no more than the last. Changes edx.
%macro CLASS_OF 2.nolist
    mov     edx, %2 - 1
    cmp     %1, edx
    cmova   %1, edx
%endmacro

; Takes a 64-bit register. Gives in it the plans of the side to move.
%macro FIND_PLANS 1.nolist
    mov     %1, r14
    and     %1, 1
    imul    %1, GRID_BITS * CellPlan_size
    lea     %1, [geometry + Geometry.plans + %1]
%endmacro

; Gives r11 = the weights, r10 = the plans, and r9 = the context. Changes rax and rdx.
%macro START_NETWORK 0
    mov     r11, [worker + Worker.local_weights]
    FIND_PLANS r10
    mov     r9d, empties
    sub     r9d, plies_left
    add     r9d, 2
    shr     r9d, 2                              ; the slack: how long before the end the deadline is
    CLASS_OF r9d, SLACK_CLASSES
    lea     eax, [plies_left - NEAR_PLIES - 1]
    shr     eax, 2
    CLASS_OF eax, DEPTH_CLASSES
    lea     r9d, [r9 * DEPTH_CLASSES + rax]
    bt      plies_left, 0
    adc     r9d, r9d
    bt      empties, 0
    adc     r9d, r9d
    imul    r9d, LocalContext_size
    lea     r9, [r11 + r9 + LocalWeights.contexts]
%endmacro

; Takes the name of a macro, rcx = a child, rax = its cell, and what START_NETWORK gave. Runs the
; macro with `load` and the address of the first of the move's rows, and with `add` and each other.
; Changes rax, rdx, rsi, rdi and v0 to v3.
%macro FOR_EACH_FEATURE 1
    imul    esi, eax, CellPlan_size
    add     rsi, r10
    mov     edi, [rsi + CellPlan.column]
    lea     rdi, [rsp + PARENT + Frame.columns + (rdi + MARGIN) * 4]

    mov     edx, ecx
    mov     ecx, [rsi + CellPlan.row]
    vmovd   xmm3, ecx
    mov     eax, [rdi]
    shr     eax, cl
    mov     ecx, edx
    and     eax, 0b111
    mov     edx, [rsi + CellPlan.beneath]
    lea     eax, [rdx + rax * 8]
    %1      load, r11 + rax * 8

    ; Gather two bytes for each of the columns -3, -2, -1, 1 and 3, 2, 1, -1.
    vmovdqu xmm2, [rdi - 1 * 4]
    vmovdqu xmm0, [rdi - 3 * 4]
    vmovdqu xmm1, [rdi]
    vshufps xmm0, xmm0, xmm2, 0b10_00_01_00
    vshufps xmm1, xmm1, xmm2, 0b00_10_10_11
    vpsrlw  xmm0, xmm0, xmm3
    vpsrlw  xmm1, xmm1, xmm3
    vpand   xmm0, xmm0, [low_bytes]
    vpand   xmm1, xmm1, [low_bytes]
    vpackuswb xmm0, xmm0, xmm1

    %assign %%line 0
    %rep HALF_LINES / 2
        vpand   xmm1, xmm0, [line_cells + %%line * 16]
        vpcmpeqb xmm1, xmm1, [line_cells + %%line * 16]
        vpmovmskb eax, xmm1                     ; a byte for the left half, and one for the right
        movzx   edx, al
        shr     eax, 8
        mov     edi, [rsi + CellPlan.halves + %%line * 8]
        lea     edx, [rdi + rdx * 8]
        %1      add, r11 + rdx * 8
        mov     edi, [rsi + CellPlan.halves + %%line * 8 + 4]
        lea     eax, [rdi + rax * 8]
        %1      add, r11 + rax * 8
        %assign %%line %%line + 1
    %endrep

    COUNT_CELLS rax, rsp + Frame.replies + rcx * 8, rdx
    CLASS_OF eax, REPLY_CLASSES
    TIMES_ROW_BYTES eax
    %1      add, r9 + LocalContext.replies + rax
    COUNT_CELLS rdi, rsp + Frame.upper_threats + rcx * 8, rdx
    CLASS_OF edi, THREAT_CLASSES
    COUNT_CELLS rax, rsp + Frame.lower_threats + rcx * 8, rdx
    CLASS_OF eax, THREAT_CLASSES
    lea     edi, [rdi * THREAT_CLASSES]
    add     eax, edi
    TIMES_ROW_BYTES eax
    %1      add, r9 + LocalContext.threats + rax
    COUNT_CELLS rax, rsp + Frame.open_fours + rcx * 8, rdx
    CLASS_OF eax, OPEN_FOUR_CLASSES
    TIMES_ROW_BYTES eax
    %1      add, r9 + LocalContext.open_fours + rax
%endmacro

%macro RUN_NETWORK 0
    mov     rdx, [rsp + Frame.moves]
    CLEAR_LOWEST_BIT rdx, rsi
    jz      %%done                              ; a forced move can have any merit
    FOR_EACH_FEATURE FOR_SUM
    MERIT_OF_SUM r9 + LocalContext.output
%%done:
%endmacro

; Takes rax = a cell, and a register with its side's plans. Enters a stone there in Frame.columns.
; Changes rax and rsi.
%macro ENTER_STONE 1
    imul    eax, CellPlan_size
    mov     esi, [%1 + rax + CellPlan.change]
    mov     eax, [%1 + rax + CellPlan.column]
    xor     [rsp + Frame.columns + (rax + MARGIN) * 4], esi
%endmacro

%macro HAND_DOWN_NETWORK 0
    %assign %%at 0
    %rep ((MAX_GRID_SIDE + 2 * MARGIN) * 4 + VECTOR - 1) / VECTOR
        vmovdqa v0, [rsp + PARENT + Frame.columns + %%at]
        vmovdqa [rsp + Frame.columns + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
    FIND_PLANS r11
    mov     eax, [rsp + Frame.cell]
    ENTER_STONE r11
%endmacro

; Changes r10 too.
%macro SET_UP_NETWORK 0
    %assign %%at 0
    %rep COLUMNS_BYTES / VECTOR
        vmovdqa [rsp + Frame.columns + %%at], zero
        %assign %%at %%at + VECTOR
    %endrep
    mov     eax, [geometry + Geometry.width]
%%next_column:
    mov     dword [rsp + Frame.columns + (rax - 1 + MARGIN) * 4], 0x1_0001 << MARGIN
    dec     eax
    jnz     %%next_column

    FIND_PLANS r11
    FOR_EACH_CELL rbx + Grid.mine, %%next_of_mine, %%mine_entered
    ENTER_STONE r11
    jmp     %%next_of_mine
%%mine_entered:
    inc     empties
    FIND_PLANS r11
    dec     empties
    FOR_EACH_CELL rbx + Grid.theirs, %%next_of_theirs, %%theirs_entered
    ENTER_STONE r11
    jmp     %%next_of_theirs
%%theirs_entered:
%endmacro

section .rodata
align 16
low_bytes: times 8 dw 0xff

; Takes a row and a slope, and defines the bit of each cell of a half line, twice.
%macro HALF_LINE_CELLS 2.nolist
    times 2 db 1 << (%1 + 3 * %2)
    times 2 db 1 << (%1 + 2 * %2)
    times 2 db 1 << (%1 + %2)
    times 2 db 1 << (%1 - %2)
%endmacro

line_cells:                                     ; the left halves run level, down and up
%assign centre MARGIN
%rep 2
    HALF_LINE_CELLS centre, 0
    HALF_LINE_CELLS centre, 0
    HALF_LINE_CELLS centre, -1
    HALF_LINE_CELLS centre, 1
    HALF_LINE_CELLS centre, 1
    HALF_LINE_CELLS centre, -1
    %assign centre centre + 1
%endrep
section .text
