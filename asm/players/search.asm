; The general search: negamax with alpha-beta pruning and iterative deepening, over any game's table.
; It is limited by depth and nodes, never by the clock, so a seed always gives the same game.

%include "include/prelude.inc"

INFINITY equ 2 * WIN_VALUE
; This far is always searched, whatever the node limit, so no win or block in one is missed.
SURE_DEPTH equ 2

; Negamax: what a position is worth to the side to move, if that lies between alpha and beta;
; otherwise a bound beyond them. Meaningless once Search.stopped is set.
;   int32_t negamax(Search *search, const Board *board, uint32_t depth, int32_t alpha, int32_t beta)
;
;       best = -INFINITY
;       for each move:
;           best = max(best, -negamax(child, depth - 1, -beta, -alpha))
;           alpha = max(alpha, best)
;           if alpha >= beta: break
;       return best
PRIVATE negamax
    KEEP search, rbx
    KEEP board, r12
    KEEP alpha, r13
    KEEP best, r14
    KEEP next_move, r15
    LOCAL depth, 4
    LOCAL beta, 4
    LOCAL moves_end, 8
    LOCAL child, Board_size
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     search, rdi
    mov     board, rsi
    mov     [depth], edx
    mov     alpha.d, ecx
    mov     [beta], r8d
    inc     qword [search + Search.nodes]

    ; 1. Stop at a leaf: the end of the game, or the horizon.
    cmp     dword [board + Board.outcome], PLAYING
    jne     .game_over
    cmp     dword [depth], 0
    je      .at_horizon

    ; 2. Give up if cancelled, or out of nodes.
    mov     rax, [search + Search.cancelled]
    cmp     byte [rax], 0
    jne     .stop
    mov     eax, [board + Board.listing_cost]
    add     rax, [search + Search.nodes]
    mov     [search + Search.nodes], rax
    cmp     rax, [search + Search.node_limit]
    jb      .within_limits
    cmp     dword [search + Search.depth], SURE_DEPTH
    jae     .stop

    ; 3. Generate the moves. The game does the move ordering.
.within_limits:
    GAME    candidates, board, &[moves]
    lea     next_move, [moves]
    lea     rax, [next_move + rax * 2]
    mov     [moves_end], rax
    mov     best.d, -INFINITY

    ; 4. Make each on a copy, so that there is nothing to undo. The opponent's window and value
    ;    are ours negated.
.try_move:
    INVOKE  copy_board, &[child], board
    movzx   esi, word [next_move]
    INVOKE  play_move, &[child], esi
    mov     edx, [depth]
    dec     edx
    mov     ecx, [beta]
    neg     ecx
    mov     r8d, alpha.d
    neg     r8d
    INVOKE  negamax, search, &[child], edx, ecx, r8d
    cmp     dword [search + Search.stopped], 0
    jne     .done
    neg     eax

    ; 5. Keep the best, and cut off once it is more than the opponent would allow.
    cmp     eax, best.d
    cmovg   best.d, eax
    cmp     best.d, alpha.d
    cmovg   alpha.d, best.d
    cmp     alpha.d, [beta]
    jge     .searched
    add     next_move, 2
    cmp     next_move, [moves_end]
    jb      .try_move
.searched:
    mov     eax, best.d
.done:
    RETURN

.at_horizon:
    mov     dword [search + Search.hit_horizon], 1
    GAME    evaluate, board
    RETURN

    ; Wins are dated by Board.plies, so their values need no adjusting on the way up.
.game_over:
    xor     eax, eax
    mov     ecx, [board + Board.outcome]
    cmp     ecx, DRAWN
    je      .done
    mov     eax, WIN_VALUE
    sub     eax, [board + Board.plies]
    sub     ecx, X_WON                          ; the winner
    cmp     ecx, [board + Board.turn]
    je      .done
    neg     eax
    RETURN

.stop:
    mov     dword [search + Search.stopped], 1
    RETURN
ENDPROC

; What a legal move at the root is worth, if that is over alpha; otherwise a bound. Search.depth
; plies follow it.
;   int32_t move_value(Search *search, const Board *board, uint32_t move, int32_t alpha)
PRIVATE move_value
    KEEP search, rbx
    KEEP move, r12
    KEEP alpha, r13
    LOCAL child, Board_size
    ENTER_FRAME
    mov     search, rdi
    mov     move.d, edx
    mov     alpha.d, ecx
    INVOKE  copy_board, &[child], rsi
    INVOKE  play_move, &[child], move.d
    neg     alpha.d
    INVOKE  negamax, search, &[child], dword [search + Search.depth], -INFINITY, alpha.d
    neg     eax
    RETURN
ENDPROC

; Clears the results of an earlier search.
%macro START_SEARCH 1                           ; search
    mov     qword [%1 + Search.nodes], 0
    mov     dword [%1 + Search.depth], 0
    mov     dword [%1 + Search.value], 0
    mov     dword [%1 + Search.stopped], 0
%endmacro

; Counts a depth as complete, and jumps back if deeper is allowed and could tell more. Changes eax.
%macro DEEPEN 2                                 ; search, label
    inc     dword [%1 + Search.depth]
    cmp     dword [%1 + Search.hit_horizon], 0
    je      %%enough
    mov     eax, [%1 + Search.depth]
    cmp     eax, [%1 + Search.max_depth]
    jb      %2
%%enough:
%endmacro

; Jumps if a value is a win or a loss rather than an evaluation.
%macro IF_DECIDED 2                             ; value (32 bits), label
    cmp     %1, DECIDED_VALUE
    jge     %2
    cmp     %1, -DECIDED_VALUE
    jle     %2
%endmacro

; Moves one entry to the front of a list, and keeps the others in order.
;   void move_to_front(uint16_t *list, uint32_t index)
PRIVATE move_to_front
    TEMP entries, rdi
    TEMP index, rsi
    TEMP chosen, rax
    mov     index.d, esi
    movzx   chosen.d, word [entries + index * 2]
.shift:
    test    index.d, index.d
    jz      .at_front
    movzx   edx, word [entries + index * 2 - 2]
    mov     [entries + index * 2], dx
    dec     index.d
    jmp     .shift
.at_front:
    mov     [entries], chosen.w
    RETURN
ENDPROC

; The best move found within the search's limits. Each move gets a random bonus of up to the
; noise, which varies the play and weakens it, but never hides a win or a loss that is in sight.
;   uint32_t search_best_move(Search *search, const Board *board)
; The game is not over.
PROC search_best_move
    KEEP search, rbx
    KEEP board, r12
    KEEP index, r13
    KEEP best, r14
    KEEP count, r15
    LOCAL moves, 2 * MAX_CELLS
    LOCAL bonuses, 2 * MAX_CELLS
    ENTER_FRAME
    mov     search, rdi
    mov     board, rsi
    START_SEARCH search

    ; 1. List the moves, and draw each one's noise once for all depths.
    GAME    candidates, board, &[moves]
    mov     count.d, eax
    mov     index.d, eax
.draw_bonus:
    mov     esi, [search + Search.noise]
    inc     esi
    INVOKE  random_below, &[search + Search.random], esi
    mov     [bonuses + index * 2 - 2], ax
    dec     index.d
    jnz     .draw_bonus

    ; 2. Search each move one ply deeper than last time. Alpha is what it needs to beat the best.
.next_depth:
    mov     dword [search + Search.hit_horizon], 0
    mov     best.d, -INFINITY
    xor     index.d, index.d
.next_move:
    mov     ecx, best.d
    IF_DECIDED best.d, .window_set
    movzx   eax, word [bonuses + index * 2]
    sub     ecx, eax
.window_set:
    movzx   edx, word [moves + index * 2]
    INVOKE  move_value, search, board, edx, ecx
    cmp     dword [search + Search.stopped], 0
    jne     .done
    mov     edx, eax
    IF_DECIDED eax, .compare
    movzx   ecx, word [bonuses + index * 2]
    add     eax, ecx
.compare:
    cmp     eax, best.d
    jle     .move_searched

    ; 3. Put a new best move first: it is the answer so far, and the next depth starts with it.
    mov     best.d, eax
    mov     [search + Search.value], edx
    INVOKE  move_to_front, &[moves], index.d
    INVOKE  move_to_front, &[bonuses], index.d
.move_searched:
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move

    ; 4. Deepen, unless there is only one move or the result is known.
    cmp     count.d, 1
    je      .settled
    IF_DECIDED best.d, .settled
    DEEPEN  search, .next_depth
    jmp     .done
.settled:
    inc     dword [search + Search.depth]
.done:
    movzx   eax, word [moves]
    RETURN
ENDPROC

; The value of every move in a list, all from the deepest search that the limits let finish.
; If it is cancelled before one does, Search.depth is 0 and the values are not set.
;   void search_every_move(Search *search, const Board *board, const uint16_t *moves,
;                          uint32_t count, int32_t *values)
PROC search_every_move
    KEEP search, rbx
    KEEP board, r12
    KEEP moves, r13
    KEEP count, r14
    KEEP index, r15
    LOCAL values, 8
    LOCAL pending, 4 * MAX_CELLS
    ENTER_FRAME
    mov     search, rdi
    mov     board, rsi
    mov     moves, rdx
    mov     count.d, ecx
    mov     [values], r8
    START_SEARCH search
.next_depth:
    mov     dword [search + Search.hit_horizon], 0
    xor     index.d, index.d
.next_move:
    movzx   edx, word [moves + index * 2]
    INVOKE  move_value, search, board, edx, -INFINITY
    cmp     dword [search + Search.stopped], 0
    jne     .done
    mov     [pending + index * 4], eax
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     rdi, [values]
    lea     rsi, [pending]
    mov     ecx, count.d
    rep movsd
    DEEPEN  search, .next_depth
.done:
    RETURN
ENDPROC
