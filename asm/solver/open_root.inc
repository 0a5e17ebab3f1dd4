; Takes rdi = a worker, rsi = a position and edx = a target, from System V, and the local plain_rsp.
; Sets the registers of frame.inc and rbx = the position. Opens a far frame whose only child is that
; position.
%macro OPEN_ROOT 0
    mov     [plain_rsp], rsp
    and     rsp, -ALIGNMENT
    sub     rsp, PARENT
    mov     worker, rdi
    mov     rbx, rsi
    mov     target, edx
    mov     [worker + Worker.root_frame], rsp
    vpxor   zero, zero, zero
    LOAD_CELLS empties
    COUNT_CELLS rax, rbx + ROOT_MINE, rcx
    sub     empties, eax
    COUNT_CELLS rax, rbx + ROOT_THEIRS, rcx
    sub     empties, eax

    BROADCAST 0, [rbx + ROOT_THEIRS]
    BROADCAST 13, [rbx + ROOT_MINE]
    vpxor   replies, replies, replies
    FIND_REPLIES
    ON_WORDS mov, mov, rax, rsi, rbx + ROOT_MINE
    STORE_WORDS rsp + Frame.theirs, rax, rsi
    vmovdqa [rsp + Frame.boards], v0
    vmovdqa [rsp + Frame.replies], replies

    ; We attack if the target is a win, and the opponent if not. Either way the deadline is the
    ; attacker's last stone that scores enough.
    mov     eax, 1
    sub     eax, target
    cmp     target, eax
    cmovg   eax, target
    lea     plies_left, [empties + 2]
    sub     plies_left, eax
    sub     plies_left, eax
    xor     ecx, ecx
    test    target, target
    setg    cl
    xor     ecx, plies_left
    and     ecx, 1                              ; we play the odd plies, and they the even
    sub     plies_left, ecx
%endmacro
