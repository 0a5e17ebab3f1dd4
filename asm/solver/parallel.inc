; Several threads on one position.
;
; Each runs the whole search, and they share the far table. A thread marks the child that it
; enters; another that finds the mark leaves that child until last, by when the answer is
; usually in the table. A position's first move is never deferred, as it mostly gives the cutoff
; alone. (The idea is Weill's ABDADA.) Marks only change the order of moves, so a stale or
; overwritten one does no harm.

; Puts a rank after every other that is still to be searched.
DEFERRED equ 1 << 29

; Takes rcx = a child, ebx = its rank, and a label. Jumps there if the child should wait, and
; otherwise marks it. Changes rax, rdx and rsi.
%macro DEFER_IF_BUSY 1
    mov     rax, [rsp + Frame.tags + rcx * 8]
    mov     rdx, rax
    shr     rdx, 32
    and     edx, BUSY_MARKS - 1
    mov     al, r13b                            ; another target is another search
    mov     rsi, [worker + Worker.busy]
    cmp     rax, [rsi + rdx * 8]
    jne     %%free
    cmp     ebx, RANK_BASE + DEFERRED / 2
    jg      %%go_ahead                          ; it has waited once
    cmp     qword [rsp + Frame.failed], 0
    je      %%go_ahead
    add     dword [rsp + Frame.ranks + rcx * 4], DEFERRED
    inc     qword [worker + Worker.deferred]
    jmp     %1
%%free:
    mov     [rsi + rdx * 8], rax
%%go_ahead:
%endmacro

; Notes this frame's empties, target and plies_left, so that a descendant can come back to it.
%macro SAVE_WINDOW 0
    mov     [rsp + Frame.window], empties
    mov     [rsp + Frame.window + 4], target
    mov     [rsp + Frame.window + 8], plies_left
%endmacro

; If another thread has settled a position on our path, abandons everything beneath that one: its
; call returns with the answer. Otherwise changes rax, rcx, rdx, rsi, r9, v0 and v1.
%macro DROP_SETTLED_WORK 0
    mov     r9, [worker + Worker.root_frame]
%%next_ancestor:
    mov     rdx, [r9 + Frame.slot]
    READ_BOUND rdx, [r9 + Frame.tag], SHARED
    mov     ecx, [r9 + Frame.window + 4]
    test    al, al
    jz      %%still_open
    js      %%at_least
    neg     eax
    add     eax, AT_MOST
    cmp     eax, ecx
    jl      %%settled
    jmp     %%still_open
%%at_least:
    sub     eax, AT_LEAST
    cmp     eax, ecx
    jge     %%settled
%%still_open:
    sub     r9, PARENT
    cmp     r9, rsp
    ja      %%next_ancestor
    jmp     %%all_open
%%settled:
    inc     qword [worker + Worker.dropped]
    mov     empties, [r9 + Frame.window]
    mov     target, ecx
    mov     plies_left, [r9 + Frame.window + 8]
    DESCEND
    neg     eax
    lea     rsp, [r9 - 8]                       ; where that frame's call left its return address
    UNWIND_FRAME rsp, 8
    ret
    UNWIND_FRAME rsp, FAR_FRAME + 8
%%all_open:
%endmacro
