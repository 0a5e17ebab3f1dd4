; The general search: alpha-beta over any game's table, one ply deeper each time round.
; It is limited by depth and nodes, never by the clock, so a seed always gives the same game.

%include "include/prelude.inc"

INFINITY equ 2 * WIN_VALUE
; This far is always searched, whatever the node limit, so no win or block in one is missed.
SURE_DEPTH equ 2

; What a move is worth to the side that plays it, if that lies between alpha and beta; otherwise
; a bound beyond them. `depth` counts this move. Meaningless once Search.stopped is set.
;   int32_t move_value(Search *search, const Board *board, uint32_t move, uint32_t depth,
;                      int32_t alpha, int32_t beta)
; Wins are dated by Board.plies, so their values need no adjusting on the way up.
PRIVATE move_value
    KEEP limits, rbx
    KEEP depth, r12
    KEEP alpha, r13
    KEEP worst, r14                             ; for us, among the replies so far
    KEEP next_reply, r15
    LOCAL move, 4
    LOCAL beta, 4
    LOCAL replies_end, 8
    LOCAL after, Board_size
    LOCAL replies, 2 * MAX_CELLS
    ENTER_FRAME
    mov     limits, rdi
    mov     [move], edx
    mov     depth.d, ecx
    mov     alpha.d, r8d
    mov     [beta], r9d
    inc     qword [limits + Search.nodes]
    INVOKE  copy_board, &[after], rsi
    INVOKE  play_move, &[after], dword [move]
    cmp     dword [after + Board.outcome], PLAYING
    jne     .game_over
    dec     depth.d
    jz      .at_horizon

    mov     rax, [limits + Search.cancelled]
    cmp     byte [rax], 0
    jne     .stop
    mov     eax, [after + Board.listing_cost]
    add     rax, [limits + Search.nodes]
    mov     [limits + Search.nodes], rax
    cmp     rax, [limits + Search.node_limit]
    jb      .within_limits
    cmp     dword [limits + Search.depth], SURE_DEPTH
    jae     .stop
.within_limits:
    GAME    candidates, &[after], &[replies]
    lea     next_reply, [replies]
    lea     rax, [next_reply + rax * 2]
    mov     [replies_end], rax
    mov     worst.d, INFINITY

.try_reply:
    mov     r8d, [beta]                         ; the opponent's window is ours, upside down
    cmp     worst.d, r8d
    cmovl   r8d, worst.d
    neg     r8d
    mov     r9d, alpha.d
    neg     r9d
    movzx   edx, word [next_reply]
    INVOKE  move_value, limits, &[after], edx, depth.d
    cmp     dword [limits + Search.stopped], 0
    jne     .done
    neg     eax
    cmp     eax, worst.d
    cmovl   worst.d, eax
    cmp     eax, alpha.d
    jle     .done                               ; refuted
    add     next_reply, 2
    cmp     next_reply, [replies_end]
    jb      .try_reply
    mov     eax, worst.d
.done:
    RETURN

.at_horizon:
    mov     dword [limits + Search.hit_horizon], 1
    GAME    evaluate, &[after]
    neg     eax
    RETURN

.game_over:
    xor     eax, eax
    mov     ecx, [after + Board.outcome]
    cmp     ecx, DRAWN
    je      .done
    mov     eax, WIN_VALUE
    sub     eax, [after + Board.plies]
    dec     ecx                                 ; the winner
    cmp     ecx, [after + Board.turn]
    jne     .done
    neg     eax
    RETURN

.stop:
    mov     dword [limits + Search.stopped], 1
    RETURN
ENDPROC

%macro START_SEARCH 1
    mov     qword [%1 + Search.nodes], 0
    mov     dword [%1 + Search.depth], 0
    mov     dword [%1 + Search.value], 0
    mov     dword [%1 + Search.stopped], 0
%endmacro

; Counts a depth as complete, and goes round again if deeper is allowed and could tell more.
%macro DEEPEN 2                                 ; search, label
    inc     dword [%1 + Search.depth]
    cmp     dword [%1 + Search.hit_horizon], 0
    je      %%enough
    mov     eax, [%1 + Search.depth]
    cmp     eax, [%1 + Search.max_depth]
    jb      %2
%%enough:
%endmacro

; Clears the carry if a value is a win or a loss rather than an evaluation. Uses ecx.
%macro TEST_DECIDED 1
    lea     ecx, [%1 + DECIDED_VALUE - 1]
    cmp     ecx, 2 * DECIDED_VALUE - 1
%endmacro

; The best move found within the search's limits. Each move gets a random bonus of up to the
; noise, which varies the play and weakens it, but never hides a win or a loss that is in sight.
;   uint32_t search_best_move(Search *search, const Board *board)
; The game is not over.
PROC search_best_move
    KEEP limits, rbx
    KEEP board, r12
    KEEP index, r13
    KEEP best, r14
    KEEP count, r15
    LOCAL moves, 2 * MAX_CELLS
    LOCAL bonuses, 2 * MAX_CELLS
    ENTER_FRAME
    mov     limits, rdi
    mov     board, rsi
    START_SEARCH limits
    GAME    candidates, board, &[moves]
    mov     count.d, eax
    mov     index.d, eax
.draw_bonus:
    mov     esi, [limits + Search.noise]
    inc     esi
    INVOKE  random_below, &[limits + Search.random], esi
    mov     [bonuses + index * 2 - 2], ax
    dec     index.d
    jnz     .draw_bonus

.next_depth:
    mov     dword [limits + Search.hit_horizon], 0
    mov     best.d, -INFINITY
    xor     index.d, index.d
.next_move:
    mov     r8d, best.d
    TEST_DECIDED best
    jae     .window_set
    movzx   eax, word [bonuses + index * 2]
    sub     r8d, eax
.window_set:
    movzx   edx, word [moves + index * 2]
    mov     ecx, [limits + Search.depth]
    inc     ecx
    INVOKE  move_value, limits, board, edx, ecx, r8d, INFINITY
    cmp     dword [limits + Search.stopped], 0
    jne     .done
    mov     edx, eax
    TEST_DECIDED rax
    jae     .compare
    movzx   ecx, word [bonuses + index * 2]
    add     eax, ecx
.compare:
    cmp     eax, best.d
    jle     .move_searched
    mov     best.d, eax
    mov     [limits + Search.value], edx
    %macro MOVE_TO_FRONT 1                      ; the next depth starts with it
        mov     ax, [%1 + index * 2]
        mov     ecx, index.d
        jrcxz   %%in_front
    %%shift:
        mov     dx, [%1 + rcx * 2 - 2]
        mov     [%1 + rcx * 2], dx
        loop    %%shift
    %%in_front:
        mov     [%1], ax
    %endmacro
    MOVE_TO_FRONT moves
    MOVE_TO_FRONT bonuses
.move_searched:
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move

    cmp     count.d, 1
    je      .settled
    TEST_DECIDED best
    jb      .deepen
.settled:
    mov     dword [limits + Search.hit_horizon], 0
.deepen:
    DEEPEN  limits, .next_depth
.done:
    movzx   eax, word [moves]
    RETURN
ENDPROC

; The value of every move in a list, all from the deepest search that the limits let finish.
; If it is cancelled before one does, Search.depth is 0 and the values are not set.
;   void search_every_move(Search *search, const Board *board, const uint16_t *moves,
;                          uint32_t count, int32_t *values)
PROC search_every_move
    KEEP limits, rbx
    KEEP board, r12
    KEEP moves, r13
    KEEP count, r14
    KEEP index, r15
    LOCAL values, 8
    LOCAL pending, 4 * MAX_CELLS
    ENTER_FRAME
    mov     limits, rdi
    mov     board, rsi
    mov     moves, rdx
    mov     count.d, ecx
    mov     [values], r8
    START_SEARCH limits
.next_depth:
    mov     dword [limits + Search.hit_horizon], 0
    xor     index.d, index.d
.next_move:
    movzx   edx, word [moves + index * 2]
    mov     ecx, [limits + Search.depth]
    inc     ecx
    INVOKE  move_value, limits, board, edx, ecx, -INFINITY, INFINITY
    cmp     dword [limits + Search.stopped], 0
    jne     .done
    mov     [pending + index * 4], eax
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     rdi, [values]
    lea     rsi, [pending]
    mov     ecx, count.d
    rep movsd
    DEEPEN  limits, .next_depth
.done:
    RETURN
ENDPROC
