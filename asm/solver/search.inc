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

%define ON_PATH(name) name %+ _ %+ BOARD %+ _ %+ CPU

%include "solver/frame.inc"
%include "solver/expand.inc"
%include "solver/proofs.inc"
%include "solver/delays.inc"
%include "solver/table.inc"
%include "solver/ordering.inc"
%include "solver/guide/ordering.inc"
%include "solver/parallel.inc"
%include "solver/open_root.inc"

; From this far before the deadline, each position checks whether the search should stop.
CHECKING_PLIES equ 16

; Three plies from the deadline: the attacker needs a move that leaves no safe reply.
;   int32_t search_last_chance(mine, theirs, safe_moves)
PRIVATE ON_PATH(search_last_chance)
    %assign rsp_is_aligned 0
    inc     qword [worker + Worker.nodes]
    EXPAND  .wins_next_move, wins
    lea     eax, [target - 1]
    ret
.wins_next_move:
    mov     eax, target
    ret
ENDPROC

; Up to SHALLOW_PLIES from the deadline: every move in turn, with no table and no ordering.
;   int32_t search_shallow(mine, theirs, safe_moves)
PRIVATE ON_PATH(search_shallow)
    cmp     plies_left, 3
    je      ON_PATH(search_last_chance)
    OPEN_FRAME SHALLOW_FRAME
    SAVE_THEIRS
    EXPAND  .wins_next_move, children
    mov     dword [rsp + Frame.best], -AT_MOST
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
    add     ecx, WORDS
    mov     rdx, [rsp + Frame.moves]
    CLEAR_LOWEST_BIT rdx, rsi
    jnz     .next_move
.done:
    CLOSE_FRAME
.wins_next_move:
    SECOND_MOVE_SCORE
    CLOSE_FRAME
ENDPROC

; Up to NEAR_PLIES from the deadline, where most of the time goes.
;   int32_t search_near(mine, theirs, safe_moves, last_cells)
PRIVATE ON_PATH(search_near)
    OPEN_FRAME NEAR_FRAME
    SAVE_POSITION

    ; Step 1. Play every move, and stop if one wins by force or has a proof that is good enough.
    EXPAND  .wins_next_move, proofs, .proven

    ; Step 2. Probe the transposition table for every child before any is searched, and rank them.
    START_ORDERING
    PACK_TARGET
    xor     ecx, ecx
.next_child:
    FIRST_CELL rsi, rdx
    HISTORY_COST
    COUNT_CELLS rax, rsp + Frame.replies + rcx * 8, rsi
    imul    eax, REPLY_COST
    add     edi, eax
    RANK_OF_COST
    LOCATE_NEAR
    READ_BOUND rax, tag, OWN
    SETTLE_OR_RANK .table_cutoff
    add     ecx, WORDS
    CLEAR_LOWEST_BIT rdx, rax
    jnz     .next_child

    ; Step 3. Search the most promising move that is left.
.next_move:
    test    ebx, ebx
    jns     .all_failed
    mov     ecx, ebx
    and     ecx, RANK_CHILD
    CHOOSE_CHILD
    LOAD_CHILD
    DESCEND
    cmp     plies_left, SHALLOW_PLIES
    je      .shallow_child
    call    ON_PATH(search_near)
.child_searched:
    ASCEND
    neg     eax

    ; Step 4. Store its bound. If that reaches the target it is a cutoff; if not, go round again.
    mov     edx, eax
    mov     ecx, [rsp + Frame.child]
    LOCATE_NEAR
    mov     ecx, edx
    cmp     ecx, target
    jge     .cutoff
    PACK_BOUND at_most
    WRITE_ENTRY rax, OWN
    STRIKE_OFF_CHILD
    LOWEST_RANK
    jmp     .next_move

    ; Step 5. Learn from the cutoff, for the ordering elsewhere.
.cutoff:
    PACK_BOUND at_least
    WRITE_ENTRY rax, OWN
.learn:
    LEARN_FROM_CUTOFF
    mov     eax, ecx
.done:
    CLOSE_FRAME

.shallow_child:
    call    ON_PATH(search_shallow)
    jmp     .child_searched
.wins_next_move:
    SECOND_MOVE_SCORE
    CLOSE_FRAME
.proven:
    mov     eax, r9d
    CLOSE_FRAME
.table_cutoff:
    FIRST_CELL rsi, rdx
    mov     [rsp + Frame.cell], esi
    movzx   ecx, al
    sub     ecx, AT_LEAST
    jmp     .learn
.all_failed:
    mov     eax, AT_MOST
    sub     eax, ebx
    CLOSE_FRAME
ENDPROC

; Farther out: the same steps, with the network, the shared table and the other threads.
;   int32_t search_far(mine, theirs, safe_moves, last_cells)
; The caller's frame is a far one too, and holds this position's tuples and sum.
PRIVATE ON_PATH(search_far)
    OPEN_FRAME FAR_FRAME
    SAVE_POSITION
    cmp     plies_left, CHECKING_PLIES
    jge     .check_limits

    ; Step 0. Find each child's slot and have the CPU fetch it, which takes as long as step 1.
.locate_children:
    CHOOSE_TABLE r10
    MIRROR_KEY_BASE
    mov     r9, [rsp + Frame.moves]
    xor     ecx, ecx
.locate_child:
    KEY_AFTER_MOVE
    FOLD_MIRROR rdi
    %ifdef TIGHT
        KEEP_LOWEST_BIT r8, r9
        or      r8, [rsp + Frame.mine]
        or      r8, [rsp + Frame.theirs]
    %endif
    LOCATE  r10
    prefetcht0 [rdx]
    mov     [rsp + Frame.slots + rcx * 8], rdx
    MOVE_TAG [rsp + Frame.tags + rcx * 8], tag
    add     ecx, WORDS
    CLEAR_LOWEST_BIT r9, rax
    jnz     .locate_child

    ; Step 1. Play every move, and stop if one wins by force or has a proof that is good enough.
    mov     rdx, [rsp + Frame.moves]
    EXPAND  .wins_next_move, features, .proven

    ; Step 2. Rank the children by history and by the networks, and probe the table for each.
    START_ORDERING
    PACK_TARGET
    xor     ecx, ecx
.recall_child:
    xor     edi, edi
    cmp     plies_left, NO_HISTORY_PLIES
    jge     .recalled
    FIRST_CELL rsi, rdx
    HISTORY_COST
.recalled:
    mov     [rsp + Frame.ranks + rcx * 4], edi
    add     ecx, WORDS
    CLEAR_LOWEST_BIT rdx, rax
    jnz     .recall_child
    HEED_GUIDE
    START_NETWORK
    mov     r8, [rsp + Frame.moves]
    xor     ecx, ecx
.next_child:
    FIRST_CELL rax, r8
    RUN_NETWORK
    mov     edi, [rsp + Frame.ranks + rcx * 4]
    sub     edi, eax
    RANK_OF_COST
    mov     rdx, [rsp + Frame.slots + rcx * 8]
    READ_BOUND rdx, [rsp + Frame.tags + rcx * 8], SHARED
    SETTLE_OR_RANK .table_cutoff
    add     ecx, WORDS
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
    MOVE_TAG tag, [rsp + Frame.tags + rcx * 8]
    MOVE_TAG [rsp + Frame.tag], tag
    cmp     plies_left, NEAR_PLIES + 1
    je      .near_child
    CHOOSE_CHILD
    HAND_DOWN_MIRROR
    HAND_DOWN_NETWORK
    LOAD_CHILD
    DESCEND
    call    ON_PATH(search_far)
.child_searched:
    ASCEND
    neg     eax

    ; Step 4. Store its bound. If that reaches the target it is a cutoff; if not, go round again.
    mov     ecx, eax
    mov     rdx, [rsp + Frame.slot]
    MOVE_TAG tag, [rsp + Frame.tag]
    cmp     ecx, target
    jge     .cutoff
    PACK_BOUND at_most
    WRITE_ENTRY rdx, SHARED
    STRIKE_OFF_CHILD
.choose_again:
    LOWEST_RANK
    jmp     .next_move

    ; Step 5. Learn from the cutoff, for the ordering elsewhere.
.cutoff:
    PACK_BOUND at_least
    WRITE_ENTRY rdx, SHARED
.learn:
    LEARN_FROM_CUTOFF
    mov     eax, ecx
.done:
    CLOSE_FRAME

.near_child:
    CHOOSE_CHILD
    LOAD_CHILD
    DESCEND
    call    ON_PATH(search_near)
    jmp     .child_searched
.wins_next_move:
    SECOND_MOVE_SCORE
    CLOSE_FRAME
.proven:
    mov     eax, r9d
    CLOSE_FRAME
.table_cutoff:
    FIRST_CELL rsi, r8
    mov     [rsp + Frame.cell], esi
    movzx   ecx, al
    sub     ecx, AT_LEAST
    jmp     .learn
.all_failed:
    mov     eax, AT_MOST
    sub     eax, ebx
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
.stop:                                          ; a long solve carries on in the root's order of moves
    mov     rcx, [worker + Worker.root_frame]
    %assign child 0
    %rep CHILDREN
        mov     eax, [rcx - PARENT + Frame.ranks + child * 4 * WORDS]
        mov     [worker + Worker.root_ranks + child * 4], eax
        %assign child child + 1
    %endrep
    mov     eax, SCORE_STOPPED
    jmp     ON_PATH(search).finish
ENDPROC

%include "solver/root.inc"
