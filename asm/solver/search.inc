; The exact search, assembled once for each kind of CPU: negamax with a null window.
;
; It finds whether the score is at least `target`. A score is a time, so that is whether one side,
; the attacker, can win by a certain stone: the *deadline*. The result is a bound (fail-soft): if
; it is at least `target` the score is that or more, and otherwise that or less.
;
; No move is ever played that lets the opponent win at once. So at every position searched, the
; side to move cannot win at once and has a safe move.
;
; The nearer the deadline, the less a good guess saves, so there are four procedures, from the
; plainest to the most careful. Read search_near first. They are not System V procedures: they take
; their arguments and keep their state as frame.inc says, give the bound in eax, change every other
; register, and need rsp 32-byte aligned at the call.

%include "solver/frame.inc"
%include "solver/expand.inc"
%include "solver/proofs.inc"
%include "solver/table.inc"
%include "solver/ordering.inc"
%include "solver/network.inc"
%include "solver/parallel.inc"

; From this far before the deadline, each position checks whether the search should stop.
CHECKING_PLIES equ 16

; Three plies from the deadline: the attacker needs a move that leaves no safe reply.
;   int32_t search_last_chance(mine, theirs, safe_moves)
PRIVATE ON_PATH(search_last_chance)
    inc     qword [worker + Worker.nodes]
    EXPAND_GROUP 0, wins
    mov     esi, eax
    SECOND_GROUP .expanded
    EXPAND_GROUP GROUP, wins
    or      esi, eax
.expanded:
    neg     esi                                 ; sets the carry if there is one
    mov     eax, target
    adc     eax, -1
    ret
ENDPROC

; Up to SHALLOW_PLIES from the deadline: every move in turn, with no table and no ordering.
;   int32_t search_shallow(mine, theirs, safe_moves)
PRIVATE ON_PATH(search_shallow)
    cmp     plies_left, 3
    je      ON_PATH(search_last_chance)
    OPEN_FRAME SHALLOW_FRAME
    mov     [rsp + Frame.theirs], rsi
    EXPAND_GROUP 0, children
    test    eax, eax
    jnz     .wins_next_move
    SECOND_GROUP .expanded
    EXPAND_GROUP GROUP, children
    test    eax, eax
    jnz     .wins_next_move
.expanded:
    mov     dword [rsp + Frame.best], -BIAS
    xor     ecx, ecx

.next_move:
    mov     [rsp + Frame.moves], rdx
    mov     [rsp + Frame.child], ecx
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
    mov     ecx, [rsp + Frame.child]
    inc     ecx
    mov     rdx, [rsp + Frame.moves]
    CLEAR_LOWEST_BIT rdx, rsi
    jnz     .next_move
.done:
    CLOSE_FRAME
.wins_next_move:
    WIN_SCORE eax, stones, 3
    CLOSE_FRAME
ENDPROC

; Up to NEAR_PLIES from the deadline, where most of the time goes.
;   int32_t search_near(mine, theirs, safe_moves, last_cells)
PRIVATE ON_PATH(search_near)
    OPEN_FRAME NEAR_FRAME
    mov     [rsp + Frame.mine], rdi
    mov     [rsp + Frame.theirs], rsi
    mov     [rsp + Frame.moves], rdx

    ; Step 1. Play every move, and stop if one wins by force or has a proof that is good enough.
    EXPAND_AND_PROVE .wins_next_move, .done

    ; Step 2. Probe the transposition table for every child before any is searched, and rank them.
    START_ORDERING
    PACK_TARGET
    KEY_BASE r8
    add     r8, [rsp + Frame.mine]
    xor     ecx, ecx
.next_child:
    LOWEST_BIT rsi, rdx
    HISTORY_COST
    COUNT_BITS rax, [rsp + Frame.replies + rcx * 8]
    imul    eax, REPLY_COST
    add     edi, eax
    lea     edi, [RANK_BASE + rdi * CHILDREN + rcx]
    KEEP_LOWEST_BIT rax, rdx
    add     rax, r8
    LOCATE_NEAR
    READ_BOUNDS rax, rsi
    SETTLE_OR_RANK .table_cutoff
    inc     ecx
    CLEAR_LOWEST_BIT rdx, rax
    jnz     .next_child

    ; Step 3. Search the most promising move that is left.
.next_move:
    test    ebx, ebx
    jns     .all_failed
    mov     ecx, ebx
    and     ecx, RANK_CHILD
    CHOOSE_CHILD
    DESCEND
    cmp     plies_left, SHALLOW_PLIES
    je      .shallow_child
    call    ON_PATH(search_near)
.child_searched:
    ASCEND
    neg     eax

    ; Step 4. Store its bound. If that reaches the target it is a cutoff; if not, go round again.
    mov     ecx, eax
    mov     edx, [rsp + Frame.child]
    KEY_BASE rax
    add     rax, [rsp + Frame.boards + rdx * 8]
    LOCATE_NEAR
    mov     rdx, rax
    cmp     ecx, target
    jge     .cutoff
    STORE_BOUND at_most
    STRIKE_OFF_CHILD
    LOWEST_RANK
    jmp     .next_move

    ; Step 5. Learn from the cutoff, for the ordering elsewhere.
.cutoff:
    STORE_BOUND at_least
.learn:
    LEARN_FROM_CUTOFF
    mov     eax, ecx
.done:
    CLOSE_FRAME

.shallow_child:
    call    ON_PATH(search_shallow)
    jmp     .child_searched
.wins_next_move:
    WIN_SCORE eax, stones, 3
    CLOSE_FRAME
.table_cutoff:
    LOWEST_BIT rsi, rdx
    mov     [rsp + Frame.cell], esi
    movzx   ecx, al
    sub     ecx, BIAS
    jmp     .learn
.all_failed:
    mov     eax, ebx
    UNPACK_BOUNDS
    mov     eax, edx
    CLOSE_FRAME
ENDPROC

; Farther out: the same steps, with the network, the shared table and the other threads.
;   int32_t search_far(mine, theirs, safe_moves, last_cells)
; The caller's frame is a far one too, and holds this position's tuples and sum.
PRIVATE ON_PATH(search_far)
    OPEN_FRAME FAR_FRAME
    mov     [rsp + Frame.mine], rdi
    mov     [rsp + Frame.theirs], rsi
    mov     [rsp + Frame.moves], rdx
    cmp     plies_left, CHECKING_PLIES
    jge     .check_limits

    ; Step 0. Find each child's slot and have the CPU fetch it, which takes as long as step 1.
.locate_children:
    CHOOSE_TABLE r10
    KEY_BASE r8
    add     r8, [rsp + Frame.mine]
    mov     r9, [rsp + Frame.moves]
    xor     ecx, ecx
.locate_child:
    KEEP_LOWEST_BIT rax, r9
    add     rax, r8
    LOCATE  r10
    prefetcht0 [rdx]
    mov     [rsp + Frame.slots + rcx * 8], rdx
    mov     [rsp + Frame.tags + rcx * 8], rsi
    inc     ecx
    CLEAR_LOWEST_BIT r9, rax
    jnz     .locate_child

    ; Step 1. Play every move, and stop if one wins by force or has a proof that is good enough.
    mov     rdx, [rsp + Frame.moves]
    EXPAND_AND_PROVE .wins_next_move, .done

    ; Step 2. Rank the children by history and by the network, and probe the table for each.
    START_ORDERING
    PACK_TARGET
    xor     ecx, ecx
.recall_child:
    xor     edi, edi
    cmp     plies_left, NO_HISTORY_PLIES
    jge     .recalled
    LOWEST_BIT rsi, rdx
    HISTORY_COST
.recalled:
    mov     [rsp + Frame.ranks + rcx * 4], edi
    inc     ecx
    CLEAR_LOWEST_BIT rdx, rax
    jnz     .recall_child
    START_NETWORK
    mov     r8, [rsp + Frame.moves]
    xor     ecx, ecx
.next_child:
    LOWEST_BIT rax, r8
    RUN_NETWORK
    mov     edi, [rsp + Frame.ranks + rcx * 4]
    sub     edi, eax
    lea     edi, [RANK_BASE + rdi * CHILDREN + rcx]
    mov     rdx, [rsp + Frame.slots + rcx * 8]
    READ_BOUNDS rdx, [rsp + Frame.tags + rcx * 8]
    SETTLE_OR_RANK .table_cutoff
    inc     ecx
    CLEAR_LOWEST_BIT r8, rax
    jnz     .next_child

    ; Step 3. Search the most promising move that is left, unless another thread is in it.
.next_move:
    test    ebx, ebx
    jns     .all_failed
    mov     ecx, ebx
    and     ecx, RANK_CHILD
    cmp     qword [worker + Worker.busy], 0
    jne     .avoid_other_threads
.take_move:
    mov     rax, [rsp + Frame.slots + rcx * 8]
    mov     [rsp + Frame.slot], rax
    mov     rax, [rsp + Frame.tags + rcx * 8]
    mov     [rsp + Frame.tag], rax
    cmp     plies_left, NEAR_PLIES + 1
    je      .near_child
    HAND_DOWN_NETWORK
    CHOOSE_CHILD
    DESCEND
    call    ON_PATH(search_far)
.child_searched:
    ASCEND
    neg     eax

    ; Step 4. Store its bound. If that reaches the target it is a cutoff; if not, go round again.
    mov     ecx, eax
    mov     rdx, [rsp + Frame.slot]
    mov     rsi, [rsp + Frame.tag]
    cmp     ecx, target
    jge     .cutoff
    STORE_BOUND at_most
    STRIKE_OFF_CHILD
.choose_again:
    LOWEST_RANK
    jmp     .next_move

    ; Step 5. Learn from the cutoff, for the ordering elsewhere.
.cutoff:
    STORE_BOUND at_least
.learn:
    LEARN_FROM_CUTOFF
    mov     eax, ecx
.done:
    CLOSE_FRAME

.near_child:
    CHOOSE_CHILD
    DESCEND
    call    ON_PATH(search_near)
    jmp     .child_searched
.wins_next_move:
    WIN_SCORE eax, stones, 3
    CLOSE_FRAME
.table_cutoff:
    LOWEST_BIT rsi, r8
    mov     [rsp + Frame.cell], esi
    movzx   ecx, al
    sub     ecx, BIAS
    jmp     .learn
.all_failed:
    mov     eax, ebx
    UNPACK_BOUNDS
    mov     eax, edx
    CLOSE_FRAME

.avoid_other_threads:
    cmp     plies_left, SHARED_PLIES
    jl      .take_move
    SAVE_WINDOW
    DEFER_IF_BUSY .choose_again
    jmp     .take_move

.check_limits:                                  ; this far from the deadline there is time for it
    mov     rax, [worker + Worker.cancelled]
    mov     rcx, [worker + Worker.finished]
    movzx   eax, byte [rax]
    or      al, [rcx]
    jnz     .stop
    mov     rax, [worker + Worker.nodes]
    cmp     rax, [worker + Worker.node_limit]
    ja      .stop
    cmp     qword [worker + Worker.busy], 0
    je      .locate_children
    cmp     plies_left, SHARED_PLIES
    jl      .locate_children
    DROP_SETTLED_WORK
    jmp     .locate_children
.stop:
    mov     eax, SCORE_STOPPED
    jmp     ON_PATH(search).finish
ENDPROC

; One null-window search, from System V. Returns the bound, or SCORE_STOPPED.
;   int32_t search(Worker *worker, const Bitboards *position, uint64_t safe_moves, int32_t target)
; The side to move cannot win at once, and has a safe move. The target is more than the score
; for losing to the opponent's second move, and at most that for winning with our own second.
PROC ON_PATH(search)
    KEEP for_last_cells, rbx
    KEEP for_plies_left, r12
    KEEP for_target, r13
    KEEP for_stones, r14
    KEEP for_worker, r15
    LOCAL plain_rsp, 8
    ENTER_FRAME
    mov     [plain_rsp], rsp
    and     rsp, -32
    sub     rsp, PARENT                         ; a far frame, in which the root is the only child
    mov     worker, rdi
    mov     [worker + Worker.root_frame], rsp
    vpxor   zero, zero, zero
    BROADCAST 14, [rsi + Bitboards.mine]
    BROADCAST 13, [rsi + Bitboards.theirs]
    BROADCAST_REGISTER 12, rdx
    mov     rdi, [rsi + Bitboards.mine]
    mov     rsi, [rsi + Bitboards.theirs]
    mov     target, ecx
    mov     last_cells, (CELL_BITS - 1) * 0x101 ; no cell at all
    lea     rax, [rdi + rsi]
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

    cmp     plies_left, NEAR_PLIES
    jg      .far
    cmp     plies_left, SHALLOW_PLIES
    jg      .near
    call    ON_PATH(search_shallow)
    jmp     .finish
.near:
    call    ON_PATH(search_near)
    jmp     .finish

    ; The root gets an entry in the table too, by which other threads see that it is settled.
.far:
    mov     [rsp + Frame.mine], rdi
    mov     [rsp + Frame.moves], rdx
    mov     r8, rsi
    SET_UP_NETWORK
    ASCEND
    SAVE_WINDOW
    CHOOSE_TABLE r10
    lea     rax, [r8 + rdi * 2]
    add     rax, [bottom_row]
    LOCATE  r10
    mov     [rsp + Frame.slot], rdx
    mov     [rsp + Frame.tag], rsi
    DESCEND
    mov     rdi, [rsp + Frame.mine]
    mov     rsi, r8
    mov     rdx, [rsp + Frame.moves]
    call    ON_PATH(search_far)
    ASCEND
    mov     ecx, eax
    neg     ecx
    mov     rdx, [rsp + Frame.slot]
    mov     rsi, [rsp + Frame.tag]
    cmp     ecx, target
    jl      .we_reach_it
    STORE_BOUND at_least
    jmp     .stored
.we_reach_it:
    STORE_BOUND at_most
.stored:
    mov     eax, ecx
    neg     eax

.finish:
    vzeroupper
    mov     rsp, [plain_rsp]
    RETURN
ENDPROC
