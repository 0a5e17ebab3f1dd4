; A level playing under someone else's limits: a clock, a depth or a number of nodes.
; The host keeps the time. It asks allot_time when to stop, and sets a flag when that moment comes.

%include "include/prelude.inc"
%include "include/grid.inc"

MARGIN_MS       equ 20                          ; held back for the reply to reach the other side
RESERVE_MS      equ 100                         ; of the clock, never spent on thinking
OVERHEAD_MS     equ 2                           ; what a move may cost with no thinking at all
MOVES_AHEAD     equ 20                          ; the clock is shared among at least this many
FALLBACK_DEPTH  equ 2                           ; enough to win or block in one

section .rodata
never_cancelled: db 0
section .text

; A time in milliseconds, less the margin or less half, whichever leaves more.
;   uint64_t less_margin(uint64_t time)
PRIVATE less_margin
    TEMP time, rdi
    TEMP margin, rcx
    mov     margin, time
    shr     margin, 1
    cmp     margin, MARGIN_MS
    jbe     .subtract
    mov     margin, MARGIN_MS
.subtract:
    mov     rax, time
    sub     rax, margin
    RETURN
ENDPROC

; The most moves that the side to move may yet have to make, this one included.
;   uint32_t most_moves_left(const Board *board)
; The game is not over.
PRIVATE most_moves_left
    TEMP board, rdi
    TEMP plies, rax
    TEMP game, rcx
    mov     plies.d, MAX_PLIES
    mov     game, [board + Board.game]
    test    dword [game + Game.style], STYLE_COUNTS
    jnz     .longest_known                      ; where pieces stack, the board never fills
    mov     plies.d, [board + Board.width]
    imul    plies.d, [board + Board.height]
.longest_known:
    sub     plies.d, [board + Board.plies]
    inc     plies.d
    shr     plies.d, 1
    RETURN
ENDPROC

; What of the clock may go on thinking. The rest is a reserve, with which the longest game can
; still be finished: the overhead of each move, where the unspent half of the increment does not
; pay for it.
;   uint64_t spare_time(uint64_t clock, uint64_t increment, uint32_t moves_left)
PRIVATE spare_time
    TEMP clock, rdi
    TEMP increment, rsi
    TEMP moves_left, rdx
    TEMP reserve, rcx
    xor     reserve.d, reserve.d
    shr     increment, 1
    cmp     increment, OVERHEAD_MS
    jae     .overhead_known
    mov     reserve.d, OVERHEAD_MS
    sub     reserve.d, increment.d
    imul    reserve.d, moves_left.d
.overhead_known:
    add     reserve, RESERVE_MS
    cmp     clock, reserve
    jbe     .none
    mov     rax, clock
    sub     rax, reserve
    RETURN
.none:
    xor     eax, eax
    RETURN
ENDPROC

; What one move may take: its share of the spare time and half the increment, but never more than
; half of the clock.
;   uint64_t share_of_clock(uint64_t clock, uint64_t increment, uint32_t moves_left)
PRIVATE share_of_clock
    KEEP clock, rbx
    KEEP increment, r12
    KEEP moves_ahead, r13
    KEEP share, r14
    TEMP moves_left, rdx
    ENTER_FRAME
    mov     clock, rdi
    mov     increment, rsi

    ; Few games run their full length, so plan for an eighth of it.
    mov     moves_ahead.d, moves_left.d
    shr     moves_ahead.d, 3
    cmp     moves_ahead.d, MOVES_AHEAD
    jae     .divide
    mov     moves_ahead.d, MOVES_AHEAD
.divide:
    INVOKE  spare_time, clock, increment, moves_left.d
    xor     edx, edx
    div     moves_ahead
    shr     increment, 1
    lea     share, [rax + increment]

    INVOKE  less_margin, clock
    shr     rax, 1
    cmp     rax, share
    jbe     .done
    mov     rax, share
.done:
    RETURN
ENDPROC

; Decides how long a move may take. The solver gets three quarters of that, so that the general
; search has the rest if no proof is found.
;   void allot_time(const Board *board, const Budget *budget, Allowance *allowance)
; The game is not over.
PROC allot_time
    KEEP budget, rbx
    KEEP allowance, r12
    KEEP total, r13
    TEMP board, rdi
    ENTER_FRAME
    mov     budget, rsi
    mov     allowance, rdx
    mov     total, NO_LIMIT
    cmp     dword [budget + Budget.infinite], 0
    jne     .total_known
    cmp     qword [budget + Budget.clock_ms], NO_LIMIT
    je      .clock_shared
    INVOKE  most_moves_left, board
    INVOKE  share_of_clock, [budget + Budget.clock_ms], [budget + Budget.increment_ms], eax
    mov     total, rax
.clock_shared:
    cmp     qword [budget + Budget.move_ms], NO_LIMIT
    je      .total_known
    INVOKE  less_margin, [budget + Budget.move_ms]
    cmp     rax, total
    jae     .total_known
    mov     total, rax

.total_known:
    mov     [allowance + Allowance.search_ms], total
    cmp     total, NO_LIMIT
    je      .proof_known
    mov     rax, total
    shr     rax, 2
    sub     total, rax
.proof_known:
    mov     [allowance + Allowance.proof_ms], total
    RETURN
ENDPROC

; 1 if the budget says anything at all about when to stop.
;   uint32_t sets_a_limit(const Budget *budget)
PRIVATE sets_a_limit
    TEMP budget, rdi
    cmp     dword [budget + Budget.infinite], 0
    jne     .yes
    cmp     qword [budget + Budget.clock_ms], NO_LIMIT
    jne     .yes
    cmp     qword [budget + Budget.move_ms], NO_LIMIT
    jne     .yes
    cmp     qword [budget + Budget.depth], NO_LIMIT
    jne     .yes
    cmp     qword [budget + Budget.nodes], NO_LIMIT
    jne     .yes
    xor     eax, eax
    RETURN
.yes:
    mov     eax, 1
    RETURN
ENDPROC

; Prepares a search. `medium` and `hard` keep their own limits as well as the budget's. `expert`
; and those above it use all that they are given.
;   void limit_by_budget(Search *search, const Board *board, const Request *request)
; The request's level is `medium` or stronger.
PRIVATE limit_by_budget
    KEEP limits, rbx
    KEEP request, r12
    KEEP level, r13
    TEMP board, rsi
    ENTER_FRAME
    mov     limits, rdi
    mov     request, rdx
    mov     level.d, [request + Request.level]
    cmp     level.d, LEVEL_EXPERT
    jbe     .level_known
    mov     level.d, LEVEL_EXPERT
.level_known:
    INVOKE  limit_search, limits, board, level.d, [request + Request.out_of_time]
    mov     rax, [request + Request.seed]
    mov     [limits + Search.random], rax

    cmp     level.d, LEVEL_EXPERT
    jne     .cut_depth
    INVOKE  sets_a_limit, &[request + Request.budget]
    test    eax, eax
    jz      .cut_depth
    mov     dword [limits + Search.max_depth], MAX_DEPTH
    mov     qword [limits + Search.node_limit], NO_LIMIT

.cut_depth:
    mov     rax, [request + Request.budget + Budget.depth]
    mov     ecx, [limits + Search.max_depth]
    cmp     rax, rcx
    jae     .cut_nodes
    test    rax, rax
    jnz     .set_depth
    mov     eax, 1
.set_depth:
    mov     [limits + Search.max_depth], eax
.cut_nodes:
    mov     rax, [request + Request.budget + Budget.nodes]
    cmp     rax, [limits + Search.node_limit]
    jae     .done
    mov     [limits + Search.node_limit], rax
.done:
    RETURN
ENDPROC

; Runs a prepared search, and makes its move the decision unless that came from a deeper one.
;   void decide_by_search(Search *search, const Board *board, Decision *decision)
; The game is not over, and Decision.depth is set.
PRIVATE decide_by_search
    KEEP limits, rbx
    KEEP board, r12
    KEEP decision, r13
    ENTER_FRAME
    mov     limits, rdi
    mov     board, rsi
    mov     decision, rdx
    INVOKE  search_best_move, limits, board
    mov     ecx, [limits + Search.depth]
    cmp     ecx, [decision + Decision.depth]
    jb      .done
    mov     dword [decision + Decision.basis], BY_SEARCH
    mov     [decision + Decision.choice], eax
    mov     [decision + Decision.depth], ecx
    mov     rax, [limits + Search.nodes]
    mov     [decision + Decision.nodes], rax
    mov     eax, [limits + Search.value]
    mov     [decision + Decision.value], eax
    INVOKE  plies_to_result, eax, dword [board + Board.plies]
    mov     [decision + Decision.plies_to_result], eax
.done:
    RETURN
ENDPROC

; Makes a perfect move the decision. Returns 0, and changes nothing, if the scorer was stopped.
;   uint32_t decide_by_proof(const Board *board, uint64_t seed, Decision *decision, const Scorer *scorer)
; The board has a grid, and is solved or has a proof budget. The game is not over.
PRIVATE decide_by_proof
    KEEP board, rbx
    KEEP decision, r12
    KEEP scorer, r13
    KEEP score, r14
    LOCAL random, 8
    ENTER_FRAME
    mov     board, rdi
    mov     [random], rsi
    mov     decision, rdx
    mov     scorer, rcx
    INVOKE  board_score, board, -MAX_GRID_SCORE, MAX_GRID_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .stopped
    mov     score.d, eax
    INVOKE  perfect_move, board, &[random], scorer
    cmp     eax, NO_MOVE
    je      .stopped

    mov     dword [decision + Decision.basis], BY_PROOF
    mov     [decision + Decision.choice], eax
    mov     [decision + Decision.value], score.d
    mov     qword [decision + Decision.nodes], 0
    CELLS_OF edx, board, Board
    INVOKE  plies_to_end, score.d, dword [board + Board.plies], edx
    mov     [decision + Decision.depth], eax
    test    score.d, score.d
    jnz     .result_dated
    xor     eax, eax                            ; a draw is neither won nor lost
.result_dated:
    mov     [decision + Decision.plies_to_result], eax
    mov     eax, 1
    RETURN
.stopped:
    xor     eax, eax
    RETURN
ENDPROC

; Chooses a move within a budget. However soon it is stopped, there is a legal move.
;   void decide_move(const Board *board, const Request *request, Decision *decision, const Scorer *scorer)
; The game is not over, and the level exists. The scorer stops at Allowance.proof_ms, or once it
; has searched the budget's nodes.
PROC decide_move
    KEEP board, rbx
    KEEP request, r12
    KEEP decision, r13
    KEEP scorer, r14
    KEEP proven, r15
    LOCAL limits, Search_size
    ENTER_FRAME
    mov     board, rdi
    mov     request, rsi
    mov     decision, rdx
    mov     scorer, rcx
    cmp     dword [request + Request.level], LEVEL_MEDIUM
    jb      .by_rule
    cmp     dword [request + Request.level], LEVEL_COUNT
    jae     .by_rating

    ; 1. A shallow search that nothing interrupts, so that even with no time it wins or blocks.
    INVOKE  limit_by_budget, &[limits], board, request
    lea     rax, [never_cancelled]
    mov     [limits + Search.cancelled], rax
    cmp     dword [limits + Search.max_depth], FALLBACK_DEPTH
    jbe     .fallback_limited
    mov     dword [limits + Search.max_depth], FALLBACK_DEPTH
.fallback_limited:
    mov     dword [decision + Decision.depth], 0
    INVOKE  decide_by_search, &[limits], board, decision

    ; 2. `master` and `perfect` try for a proof, unless given a depth, which the solver cannot keep to.
    cmp     dword [request + Request.level], LEVEL_MASTER
    jb      .search
    cmp     qword [request + Request.budget + Budget.depth], NO_LIMIT
    jne     .search
    INVOKE  set_proof_budget, board, PROOF_NODES, scorer
    test    eax, eax
    jz      .search
    INVOKE  decide_by_proof, board, [request + Request.seed], decision, scorer
    mov     proven.d, eax
    INVOKE  end_proof_budget, scorer
    test    proven.d, proven.d
    jnz     .done

    ; 3. The general search has whatever time is left.
.search:
    INVOKE  limit_by_budget, &[limits], board, request
    INVOKE  decide_by_search, &[limits], board, decision
.done:
    RETURN

    ; A rated player's search is too short to need a clock.
.by_rating:
    INVOKE  level_rating, dword [request + Request.level]
    INVOKE  rated_move, board, eax, [request + Request.seed], scorer
    jmp     .chosen
.by_rule:
    INVOKE  choose_move, board, dword [request + Request.level], [request + Request.seed], scorer
.chosen:
    mov     dword [decision + Decision.basis], BY_RULE
    mov     [decision + Decision.choice], eax
    mov     dword [decision + Decision.depth], 1
    mov     qword [decision + Decision.nodes], 1
    mov     dword [decision + Decision.value], 0
    mov     dword [decision + Decision.plies_to_result], 0
    RETURN
ENDPROC
