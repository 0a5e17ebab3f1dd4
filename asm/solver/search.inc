; The exact search, assembled once for each kind of CPU.
;
; It answers one question: is the score at least `target`? A score is a time, so that asks
; whether one side, the attacker, can win by a certain stone: the deadline. The answer is a
; bound: if it is at least `target` the score is that or more, and otherwise that or less.
;
; No move is ever played that lets the opponent win at once. So at every position searched, the
; side to move cannot win at once and has a safe move.
;
; The three private procedures take rdi = mine, rsi = theirs and rdx = the safe moves, with the
; registers of frame.inc. They change rbx, and need rsp 32-byte aligned at the call.

%include "solver/frame.inc"
%include "solver/expand.inc"
%include "solver/proofs.inc"
%include "solver/table.inc"
%include "solver/ordering.inc"
%include "solver/parallel.inc"

; Loads the arguments for the child in column rcx.
%macro LOAD_CHILD 0
    mov     rdi, [rsp + Frame.theirs]
    mov     rsi, [rsp + Frame.boards + rcx * 8]
    mov     rdx, [rsp + Frame.replies + rcx * 8]
%endmacro

; Three plies from the deadline: the attacker needs a move that leaves no safe reply.
PRIVATE ON_PATH(search_last_chance)
    inc     nodes
    EXPAND  discard
    neg     eax                                 ; sets the carry if there is one
    mov     eax, target
    adc     eax, -1
    ret
ENDPROC

; Close to the deadline, where ranking and looking up moves would cost more than it saves.
PRIVATE ON_PATH(search_shallow)
    cmp     plies_left, 3
    je      ON_PATH(search_last_chance)
    sub     rsp, SHALLOW_FRAME
    inc     nodes
    EXPAND  keep
    jnz     .wins_next_move
    mov     [rsp + Frame.theirs], rsi
    mov     dword [rsp + Frame.best], -BIAS

.next_move:
    lea     rax, [most_central]
    movzx   ecx, byte [rax + rbx]
    btr     columns, ecx
    mov     [rsp + Frame.waiting], columns
    LOAD_CHILD
    DESCEND
    call    ON_PATH(search_shallow)
    ASCEND
    neg     eax
    cmp     eax, target
    jge     .done
    cmp     eax, [rsp + Frame.best]
    cmovl   eax, [rsp + Frame.best]
    mov     [rsp + Frame.best], eax
    mov     columns, [rsp + Frame.waiting]
    test    columns, columns
    jnz     .next_move
.done:
    add     rsp, SHALLOW_FRAME
    ret
.wins_next_move:
    WIN_SCORE eax, stones, 3
    jmp     .done
ENDPROC

; Everywhere else: the cheap answers first, then the moves in order of promise.
PRIVATE ON_PATH(search_deep)
    sub     rsp, FULL_FRAME
    cmp     plies_left, FAR_PLIES
    jge     .look_around
.expand:
    inc     nodes
    mov     [rsp + Frame.mine], rdi
    mov     [rsp + Frame.theirs], rsi
    EXPAND  keep
    jnz     .wins_next_move
    LOCATE_CHILDREN
    TRY_PROOFS .done                            ; while the slots are on their way
    PROBE_CHILDREN .done
    test    columns, columns
    jz      .all_failed
    RANK_CHILDREN

.next_move:
    BEST_RANK
    cmp     plies_left, FAR_PLIES
    jge     .ask_other_threads
.take_move:
    mov     dword [rsp + Frame.ranks + rcx * 4], RANK_TAKEN
    mov     rax, [rsp + Frame.slots + rcx * 8]
    mov     [rsp + Frame.slot], rax
    mov     rax, [rsp + Frame.tags + rcx * 8]
    mov     [rsp + Frame.tag], rax
    cmp     plies_left, SHALLOW_PLIES + 1
    je      .shallow_child
    HAND_DOWN_NETWORK
    LOAD_CHILD
    DESCEND
    call    ON_PATH(search_deep)
.child_searched:
    ASCEND
    neg     eax
    cmp     eax, target
    jl      .move_failed
    RECORD  at_least
.done:
    add     rsp, FULL_FRAME
    ret

.shallow_child:
    LOAD_CHILD
    DESCEND
    call    ON_PATH(search_shallow)
    jmp     .child_searched

.move_failed:
    RECORD  at_most
    cmp     eax, [rsp + Frame.best]
    cmovl   eax, [rsp + Frame.best]
    mov     [rsp + Frame.best], eax
    dec     dword [rsp + Frame.waiting]
    jnz     .next_move
.all_failed:
    mov     eax, [rsp + Frame.best]
    jmp     .done

.wins_next_move:
    WIN_SCORE eax, stones, 3
    jmp     .done

.ask_other_threads:
    cmp     qword [worker + Worker.busy], 0
    je      .take_move
    SAVE_QUESTION
    DEFER_IF_BUSY .next_move
    jmp     .take_move

.look_around:                                   ; far from the deadline there is time for this
    mov     rax, [worker + Worker.cancelled]
    mov     rcx, [worker + Worker.finished]
    movzx   eax, byte [rax]
    or      al, [rcx]
    jnz     .stop
    cmp     nodes, [worker + Worker.node_limit]
    jae     .stop
    cmp     qword [worker + Worker.busy], 0
    je      .expand
    mov     r8, rdx
    DROP_ANSWERED_WORK
    mov     rdx, r8
    jmp     .expand
.stop:
    mov     rsp, [worker + Worker.root_frame]
    mov     eax, SCORE_STOPPED
    jmp     ON_PATH(search).finish
ENDPROC

; Answers the question for one position, or returns SCORE_STOPPED.
;   int32_t search(Worker *worker, const Bitboards *position, uint64_t safe_moves, int32_t target)
; The side to move cannot win at once, and has a safe move. The target is more than the score
; for losing to the opponent's second move, and at most that for winning with our own second.
PROC ON_PATH(search)
    push    rbp
    mov     rbp, rsp
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    and     rsp, -32
    sub     rsp, PARENT                         ; a frame in which the root is the only child
    mov     [rsp + FULL_FRAME], rbp
    mov     worker, rdi
    mov     [worker + Worker.root_frame], rsp
    mov     nodes, [worker + Worker.nodes]
    vpxor   zero, zero, zero
    mov     rdi, [rsi + Bitboards.mine]
    mov     r8, [rsi + Bitboards.theirs]
    mov     r10, rdx
    mov     target, ecx
    lea     rax, [rdi + r8]
    COUNT_BITS r14, rax

    ; We attack if the target is a win, and the opponent if not. Either way the deadline is the
    ; attacker's last stone that scores enough.
    mov     eax, 1
    sub     eax, target
    cmp     target, eax
    cmovg   eax, target
    mov     plies_left, CELLS + 2
    sub     plies_left, eax
    sub     plies_left, eax
    sub     plies_left, stones
    xor     ecx, ecx
    test    target, target
    setg    cl
    xor     ecx, plies_left
    and     ecx, 1                              ; we play the odd plies, and they the even
    sub     plies_left, ecx

    cmp     plies_left, SHALLOW_PLIES
    jg      .deep
    mov     rsi, r8
    call    ON_PATH(search_shallow)
    jmp     .finish

.deep:
    START_NETWORK
    ASCEND
    SAVE_QUESTION
    CHOOSE_TABLE rcx, rdx
    mov     r9, [rcx + Table.entries]
    lea     rax, [r8 + rdi * 2]
    add     rax, [bottom_row]
    LOCATE  r9, qword [rcx + Table.length]
    mov     [rsp + Frame.slot], rdx
    mov     [rsp + Frame.tag], rsi
    DESCEND
    mov     rsi, r8
    mov     rdx, r10
    call    ON_PATH(search_deep)
    ASCEND
    neg     eax
    cmp     eax, target
    jl      .we_reach_it
    RECORD  at_least
    jmp     .recorded
.we_reach_it:
    RECORD  at_most
.recorded:
    neg     eax

.finish:
    mov     [worker + Worker.nodes], nodes
    vzeroupper
    mov     rbp, [rsp + FULL_FRAME]
    lea     rsp, [rbp - 5 * 8]
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    pop     rbp
    ret
ENDPROC

section .rodata
; For each set of columns, the one nearest the centre.
most_central:
%assign set 0
%rep 1 << COLUMNS
    db set & 8 ? 3 : set & 4 ? 2 : set & 16 ? 4 : set & 2 ? 1 : set & 32 ? 5 : set & 1 ? 0 : 6
    %assign set set + 1
%endrep
