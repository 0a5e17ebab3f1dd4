; The perfect player: the fastest win or the slowest loss, by lot among equals. `master` is that
; player for as long as a budget lasts.

%include "include/prelude.inc"

; Solves the position, then tries columns in random order until one keeps that score. A null-window
; search answers that much sooner than scoring the column would. Returns NO_MOVE if cancelled.
;   int32_t solver_move(const Board *board, uint64_t *random, const Scorer *scorer)
; The board has a grid, and the game is not over.
PRIVATE solver_move
    KEEP board, rbx
    KEEP scorer, r12
    KEEP score, r13
    KEEP count, r14
    KEEP column, r15
    LOCAL random, 8
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     [random], rsi
    mov     scorer, rdx
    INVOKE  board_score, board, -MAX_GRID_SCORE, MAX_GRID_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     score.d, eax
    GAME    candidates, board, &[moves]         ; so that even in a lost game it blocks
    mov     count.d, eax
.draw_column:
    INVOKE  random_below, [random], count.d
    mov     eax, eax                            ; a 32-bit result, about to be an index
    movzx   column.d, word [moves + rax * 2]
    dec     count.d
    jz      .found                              ; the last one left must be it
    movzx   ecx, word [moves + count * 2]
    mov     [moves + rax * 2], cx
    lea     edx, [score - 1]
    INVOKE  move_score, board, column.d, edx, score.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    cmp     eax, score.d
    jne     .draw_column
.found:
    mov     eax, column.d
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Values every move with the general search, and draws lots among the best. Returns NO_MOVE if
; cancelled.
;   int32_t exhaustive_move(const Board *board, uint64_t *random, const Scorer *scorer)
; The game is not over, and the board is so small that `expert` sees to its end.
PRIVATE exhaustive_move
    KEEP board, rbx
    KEEP random, r12
    KEEP cancelled, r13
    KEEP count, r14
    TEMP index, rcx
    TEMP equals, rdx                            ; how many moves have the highest value so far
    TEMP highest, r8
    LOCAL limits, Search_size
    LOCAL moves, 2 * MAX_CELLS
    LOCAL values, 4 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     random, rsi
    mov     cancelled, [rdx + Scorer.cancelled]
    INVOKE  limit_search, &[limits], board, LEVEL_EXPERT, cancelled
    INVOKE  legal_moves, board, &[moves]
    mov     count.d, eax
    INVOKE  search_every_move, &[limits], board, &[moves], count.d, &[values]
    cmp     byte [cancelled], 0
    jne     .cancelled

    ; Gather the best moves at the front of the list.
    mov     highest.d, [values]
    xor     equals.d, equals.d
    xor     index.d, index.d
.next_move:
    cmp     [values + index * 4], highest.d
    jl      .passed_over
    je      .gather
    mov     highest.d, [values + index * 4]
    xor     equals.d, equals.d
.gather:
    mov     ax, [moves + index * 2]
    mov     [moves + equals * 2], ax
    inc     equals.d
.passed_over:
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    INVOKE  random_move, random, &[moves], equals.d
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; A perfect move, or NO_MOVE if cancelled.
;   int32_t perfect_move(const Board *board, uint64_t *random, const Scorer *scorer)
; The game is not over, and the board is solved or has a proof budget.
PROC perfect_move
    TEMP board, rdi
    TEMP random, rsi
    TEMP scorer, rdx
    ENTER_FRAME
    cmp     dword [board + Board.solved_by], SOLVED_BY_SEARCH
    je      .by_search
    INVOKE  solver_move, board, random, scorer
    RETURN
.by_search:
    INVOKE  exhaustive_move, board, random, scorer
    RETURN
ENDPROC

; A perfect move, or NO_MOVE if the solver cannot find one within its budget or is cancelled.
;   int32_t proven_move(const Board *board, uint64_t seed, const Scorer *scorer)
; The game is not over.
PROC proven_move
    KEEP board, rbx
    KEEP scorer, r12
    KEEP move, r13
    LOCAL random, 8
    ENTER_FRAME
    mov     board, rdi
    mov     [random], rsi
    mov     scorer, rdx
    mov     move.d, NO_MOVE
    INVOKE  set_proof_budget, board, PROOF_NODES, scorer
    test    eax, eax
    jz      .done
    INVOKE  solver_move, board, &[random], scorer
    mov     move.d, eax
    INVOKE  end_proof_budget, scorer
.done:
    mov     eax, move.d
    RETURN
ENDPROC
