; Several threads on one position.
;
; Each runs the whole search, and they share the far table. A thread marks the child that it
; enters; another that finds the mark leaves that child until last, by when the answer is
; usually in the table. A position's first move is never deferred, as it mostly settles the
; question alone. (The idea is Weill's ABDADA.) Marks only change the order of moves, so a stale
; or overwritten one does no harm.

DEFER_PENALTY equ 1 << 29

; Jumps to the label if the child in column rcx, ranked r8d, should wait. Otherwise marks it.
%macro DEFER_IF_BUSY 1
    mov     rax, [rsp + Frame.tags + rcx * 8]
    mov     rdx, rax
    shr     rdx, 32
    and     edx, BUSY_MARKS - 1
    mov     al, r13b                            ; another target is another question
    mov     rsi, [worker + Worker.busy]
    cmp     rax, [rsi + rdx * 8]
    jne     %%free
    test    r8d, RANK_DEFERRED
    jnz     %%go_ahead
    mov     eax, [rsp + Frame.waiting]
    cmp     eax, [rsp + Frame.first]
    je      %%go_ahead
    lea     eax, [r8 + RANK_DEFERRED - DEFER_PENALTY]
    mov     [rsp + Frame.ranks + rcx * 4], eax
    jmp     %1
%%free:
    mov     [rsi + rdx * 8], rax
%%go_ahead:
%endmacro

; Notes what this frame is asking, so that a descendant can come back to it.
%macro SAVE_QUESTION 0
    mov     [rsp + Frame.question], stones
    mov     [rsp + Frame.question + 4], target
    mov     [rsp + Frame.question + 8], plies_left
%endmacro

; If another thread has answered a question on our path, abandons everything beneath that one:
; its call returns with the answer. Keeps rdi, rsi and r8.
%macro DROP_ANSWERED_WORK 0
    mov     r9, [worker + Worker.root_frame]
%%next_ancestor:
    mov     rdx, [r9 + Frame.slot]
    READ_BOUNDS rdx, [r9 + Frame.tag]
    UNPACK_BOUNDS
    mov     ecx, [r9 + Frame.question + 4]
    cmp     eax, ecx
    jge     %%answered
    mov     eax, edx
    cmp     eax, ecx
    jl      %%answered
    sub     r9, PARENT
    cmp     r9, rsp
    ja      %%next_ancestor
    jmp     %%all_open
%%answered:
    mov     stones, [r9 + Frame.question]
    mov     target, ecx
    mov     plies_left, [r9 + Frame.question + 8]
    DESCEND
    neg     eax
    lea     rsp, [r9 - 8]                       ; where that frame's call left its return address
    ret
%%all_open:
%endmacro
