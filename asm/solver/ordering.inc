; Move ordering. It only decides what is searched first, so nothing here can make a score wrong.
;
; Each child gets a *cost*, a guess at how poor a first try it is, and the lowest goes first:
;
;   history     what became of the same move elsewhere: in general, as the answer to the
;               opponent's last move (the countermove), and after our own last one
;   replies     near the deadline, how many safe replies the move leaves
;   network     far from it, the judgement of network.inc
;
; Repeating what worked also steers the search into positions that the table already has.
;
; A *rank* is a negative number with the cost above the child's number. Once a child has failed,
; its bound takes the rank's place. Those are positive, and lowest for the highest score.
; So the lowest entry of Frame.ranks is the next move or, when none is left, the result.

RANK_BASE   equ -(1 << 30)
RANK_CHILD  equ ENTRIES - 1
NO_CHILD    equ 0xffff

; What a history entry tends to if its move always fails, and the negative if it always succeeds.
GENERAL_COST        equ 400
COUNTERMOVE_COST    equ 380
FOLLOW_UP_COST      equ 260
; For each safe reply that a move leaves.
REPLY_COST          equ 200

HISTORY_ROW equ 2 * CELL_NUMBERS

; For one side, what became of a move to each cell. It starts as zeros.
struc History
    .general:       resb HISTORY_ROW
    .countermoves:  resb HISTORY_ROW * CELL_NUMBERS     ; by the cell of the opponent's last move
    .follow_ups:    resb HISTORY_ROW * CELL_NUMBERS     ; by the cell of the side's own
endstruc
%if 2 * History_size > HISTORY_BYTES
    %error the host lends too little memory for the history
%endif

; Takes last_cells. Gives r9, r10 and r11 = the rows of the history table for this position, and
; starts the frame's ordering afresh. Gives ebx = NO_CHILD. Changes rax and v0.
%macro START_ORDERING 0
    mov     r9d, empties
    and     r9d, 1
    imul    r9d, History_size
    add     r9, [worker + Worker.history]
    movzx   eax, bl
    imul    eax, HISTORY_ROW
    lea     r10, [r9 + History.countermoves + rax]
    movzx   eax, bh
    imul    eax, HISTORY_ROW
    lea     r11, [r9 + History.follow_ups + rax]
    mov     [rsp + Frame.history], r9
    mov     [rsp + Frame.history + 8], r10
    mov     [rsp + Frame.history + 16], r11
    mov     [rsp + Frame.last_cells], last_cells
    mov     qword [rsp + Frame.failed], 0
    vmovdqa v0, [no_children]
    %assign %%at 0
    %rep (4 * ENTRIES + VECTOR - 1) / VECTOR
        vmovdqa [rsp + Frame.ranks + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
    mov     ebx, NO_CHILD
%endmacro

; Takes rsi = a move's cell, and the rows in r9 to r11. Gives edi = its cost by history.
%macro HISTORY_COST 0
    movzx   edi, word [r9 + History.general + rsi * 2]
    add     di, [r10 + rsi * 2]
    add     di, [r11 + rsi * 2]
    movsx   edi, di
%endmacro

; Takes a row, and rsi = a cell. Takes a quarter off that entry. Changes eax.
%macro AGE_ENTRY 1.nolist
    movsx   eax, word [%1 + rsi * 2]
    sar     eax, 2
    sub     [%1 + rsi * 2], ax
%endmacro

; Takes `add` for a failure or `sub` for a success, rsi = its cell, and the rows in r9 to r11.
; Enters it in each row.
%macro ENTER_IN_HISTORY 1.nolist
    %1      word [r9 + History.general + rsi * 2], GENERAL_COST / 4
    %1      word [r10 + rsi * 2], COUNTERMOVE_COST / 4
    %1      word [r11 + rsi * 2], FOLLOW_UP_COST / 4
%endmacro

; After a cutoff: ages the history of every move that was on offer, rewards the one that made the
; cutoff, and blames those searched before it. A forced move teaches nothing. Changes rax, rdx, rsi
; and r9 to r11.
%macro LEARN_FROM_CUTOFF 0
    mov     rdx, [rsp + Frame.moves]
    lea     rax, [rdx - 1]
    test    rax, rdx
    jz      %%done
    mov     r9, [rsp + Frame.history]
    mov     r10, [rsp + Frame.history + 8]
    mov     r11, [rsp + Frame.history + 16]
%%next_move:
    FIRST_CELL rsi, rdx
    AGE_ENTRY r9 + History.general
    AGE_ENTRY r10
    AGE_ENTRY r11
    CLEAR_LOWEST_BIT rdx, rax
    jnz     %%next_move

    mov     esi, [rsp + Frame.cell]
    ENTER_IN_HISTORY sub
    mov     rdx, [rsp + Frame.failed]
    test    rdx, rdx
    jz      %%done
%%next_failure:
    FIRST_CELL rsi, rdx
    ENTER_IN_HISTORY add
    CLEAR_LOWEST_BIT rdx, rax
    jnz     %%next_failure
%%done:
%endmacro

; Takes rcx = the child to search. Notes it and its cell in the frame, and gives last_cells for its
; search. Changes rax.
%macro CHOOSE_CHILD 0
    mov     [rsp + Frame.child], ecx
    MOVE_OF_CHILD rax, rcx
    FIRST_CELL rax, rax
    mov     [rsp + Frame.cell], eax
    mov     last_cells, [rsp + Frame.last_cells]
    shl     last_cells, 8
    or      last_cells, eax
%endmacro

; Takes edi = the bound of the child that has just failed, and strikes it off. Changes rax
; and rcx.
%macro STRIKE_OFF_CHILD 0
    mov     ecx, [rsp + Frame.child]
    mov     [rsp + Frame.ranks + rcx * 4], edi
    MOVE_OF_CHILD rax, rcx
    or      [rsp + Frame.failed], rax
%endmacro

; Gives ebx = the lowest rank. Changes eax.
%macro LOWEST_RANK 0
    mov     ebx, [rsp + Frame.ranks]
    %assign %%child 1
    %rep MOST_MOVES - 1
        mov     eax, [rsp + Frame.ranks + %%child * 4 * WORDS]
        %if %%child >= 8
            cmp     eax, NO_CHILD
            je      %%found
        %endif
        cmp     eax, ebx
        cmovl   ebx, eax
        %assign %%child %%child + 1
    %endrep
%%found:
%endmacro

; Takes edi = a child's cost, and rcx = its number. Gives edi = its rank.
%macro RANK_OF_COST 0
    %if ENTRIES > 8
        imul    edi, ENTRIES / 8
    %endif
    lea     edi, [RANK_BASE + rdi * 8 + rcx]
%endmacro

section .rodata
align VECTOR
no_children: times VECTOR / 4 dd NO_CHILD
section .text
