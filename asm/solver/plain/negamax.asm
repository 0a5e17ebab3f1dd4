; The plain exact search: any board of up to 128 bits, any number to connect, any CPU.
;
; It is negamax with alpha-beta pruning, in its simplest form, a null window: it finds only whether
; the score is at least `target`. solve.asm asks that a few times to pin the score down. The result
; is a bound (fail-soft): if it is at least `target` the score is that or more, and otherwise that
; or less.

%include "include/prelude.inc"
%include "include/grid.inc"

; The best score that a side could still get: by winning with the game's nth stone, unless the
; other side already has a stone in every line.
;   int32_t best_case(const Grid *position, const Cells *obstacles, uint32_t nth)
PRIVATE best_case
    KEEP position, rbx
    KEEP nth, r12
    LOCAL open_cells, Cells_size
    ENTER_FRAME
    mov     position, rdi
    mov     nth.d, edx
    movdqa  xmm0, [rsi]
    pandn   xmm0, [position + Grid.all_cells]
    movdqa  [open_cells], xmm0
    INVOKE  grid_has_line, position, &[open_cells]
    test    eax, eax
    jz      .done
    CELLS_OF esi, position
    INVOKE  win_score, nth.d, esi
.done:
    RETURN
ENDPROC

; A bound that answers for this target with no move searched, or else SCORE_NONE.
;   int32_t bound_by_rule(const Grid *position, int32_t target)
; The side to move cannot win at once, and has a safe move.
PRIVATE bound_by_rule
    KEEP position, rbx
    KEEP target, r12
    TEMP nth, rdx
    ENTER_FRAME
    mov     position, rdi
    mov     target.d, esi
    mov     nth.d, [position + Grid.stones]
    test    target.d, target.d
    jle     .avoiding_a_loss

    add     nth.d, 3                            ; our move after this one
    INVOKE  best_case, position, &[position + Grid.theirs], nth.d
    cmp     eax, target.d
    jge     .unanswered
    RETURN

.avoiding_a_loss:
    add     nth.d, 4                            ; the opponent's second move
    INVOKE  best_case, position, &[position + Grid.mine], nth.d
    neg     eax
    cmp     eax, target.d
    jl      .unanswered
    RETURN
.unanswered:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC

; Counts a node. Returns 1 if the search may go on, and 0 if it was cancelled or is over its limit.
;   uint32_t count_node(Worker *worker)
PRIVATE count_node
    TEMP worker, rdi
    inc     qword [worker + Worker.nodes]
    mov     rax, [worker + Worker.cancelled]
    cmp     byte [rax], 0
    jne     .stop
    mov     rax, [worker + Worker.finished]
    cmp     byte [rax], 0
    jne     .stop
    mov     rax, [worker + Worker.nodes]
    cmp     rax, [worker + Worker.node_limit]
    ja      .stop
    mov     eax, 1
    RETURN
.stop:
    xor     eax, eax
    RETURN
ENDPROC

; One null-window search. Returns the bound, or SCORE_STOPPED.
;   int32_t plain_search(Worker *worker, const Grid *position, int32_t target)
; The side to move cannot win at once, and the board is not full.
PROC plain_search
    KEEP worker, rbx
    KEEP position, r12
    KEEP target, r13
    KEEP best, r14
    KEEP index, r15
    LOCAL safe_cells, Cells_size
    LOCAL moves, 2 * MAX_GRID_SIDE
    LOCAL count, 4
    LOCAL child, Grid_size
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    mov     target.d, edx
    INVOKE  count_node, worker
    test    eax, eax
    jz      .stopped

    ; Step 1. Only safe moves are tried, so no child can be won at once. Without one, we lose.
    INVOKE  grid_safe_moves, position, &[safe_cells]
    test    eax, eax
    jz      .cannot_defend
    mov     [count], eax

    ; Step 2. The rules or the transposition table may have the answer.
    INVOKE  bound_by_rule, position, target.d
    cmp     eax, SCORE_NONE
    jne     .done
    INVOKE  plain_probe, &[worker + Worker.far], position, target.d
    cmp     eax, SCORE_NONE
    jne     .done

    ; Step 3. Search the moves, the most promising first. What the opponent scores, we lose: so we
    ; reach the target unless they reach 1 - target.
    INVOKE  plain_order_moves, position, &[safe_cells], &[moves]
    mov     best.d, -MAX_GRID_SCORE
    xor     index.d, index.d
.next_move:
    movzx   edx, word [moves + index * 2]
    INVOKE  grid_place, &[child], position, edx
    mov     edx, 1
    sub     edx, target.d
    INVOKE  plain_search, worker, &[child], edx
    cmp     eax, SCORE_STOPPED
    je      .stopped
    neg     eax
    cmp     eax, best.d
    cmovg   best.d, eax

    ; Step 4. One move that reaches the target is enough: a cutoff.
    cmp     best.d, target.d
    jge     .searched
    inc     index.d
    cmp     index.d, [count]
    jb      .next_move

    ; Step 5. Remember the bound, for when other moves lead to the same position.
.searched:
    INVOKE  plain_store, &[worker + Worker.far], position, target.d, best.d
    mov     eax, best.d
.done:
    RETURN

.cannot_defend:
    mov     edi, [position + Grid.stones]
    add     edi, 2
    CELLS_OF esi, position
    INVOKE  win_score, edi, esi
    neg     eax
    RETURN
.stopped:
    mov     eax, SCORE_STOPPED
    RETURN
ENDPROC
