; What each move leads to: the ground for hints, analysis, reviews and puzzles.

%include "include/prelude.inc"

; In a review, a position that led to an estimate is seldom provable, and gets this part of the budget.
UNLIKELY_PROOF_PART equ 16

; The kind of verdict that an exact score is.
;   uint32_t kind_of_score(int32_t score)
PROC kind_of_score
    TEMP score, rdi
    test    score.d, score.d
    jg      .wins
    jl      .loses
    mov     eax, VERDICT_DRAWS
    RETURN
.wins:
    mov     eax, VERDICT_WINS
    RETURN
.loses:
    mov     eax, VERDICT_LOSES
    RETURN
ENDPROC

; Completes a verdict whose value is a win or a loss, this many plies away, or a draw.
;   void set_result(Verdict *verdict, uint32_t plies)
PROC set_result
    KEEP verdict, rbx
    TEMP plies, rsi
    ENTER_FRAME
    mov     verdict, rdi
    inc     plies.d
    shr     plies.d, 1                          ; the winner makes every other move, and the last
    mov     [verdict + Verdict.amount], plies.d
    INVOKE  kind_of_score, dword [verdict + Verdict.value]
    mov     [verdict + Verdict.kind], eax
    cmp     eax, VERDICT_DRAWS
    jne     .done
    mov     dword [verdict + Verdict.amount], 0
.done:
    RETURN
ENDPROC

; Completes a verdict whose value is from the general search. If that saw every line to its end,
; what is not won or lost is drawn.
;   void explain_value(Verdict *verdict, const Board *board, const Search *search)
PRIVATE explain_value
    KEEP verdict, rbx
    KEEP limits, r12
    TEMP board, r8
    ENTER_FRAME
    mov     verdict, rdi
    mov     board, rsi
    mov     limits, rdx
    INVOKE  plies_to_result, dword [verdict + Verdict.value], dword [board + Board.plies]
    test    eax, eax
    jz      .undecided
    INVOKE  set_result, verdict, eax
    RETURN

.undecided:
    mov     eax, [verdict + Verdict.value]
    mov     [verdict + Verdict.amount], eax
    mov     dword [verdict + Verdict.kind], VERDICT_ESTIMATE
    test    eax, eax
    jnz     .done
    INVOKE  saw_every_end, limits
    test    eax, eax
    jz      .done
    mov     dword [verdict + Verdict.kind], VERDICT_DRAWS
.done:
    RETURN
ENDPROC

; The first of the verdicts that have the highest value.
;   const Verdict *best_verdict(const Verdict *verdicts, uint32_t count)
; There is at least one.
PROC best_verdict
    TEMP verdict, rdi
    TEMP remaining, rsi
    TEMP best, rax
    mov     best, verdict
.next_verdict:
    mov     ecx, [verdict + Verdict.value]
    cmp     ecx, [best + Verdict.value]
    jle     .compared
    mov     best, verdict
.compared:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    RETURN
ENDPROC

; Marks as best the verdicts that have the highest value, and the estimates that cannot be told
; from it. On a board that the general search solves, they are all proven.
;   void mark_the_best(Verdict *verdicts, uint32_t count, const Board *board)
; There is at least one.
PRIVATE mark_the_best
    KEEP verdict, rbx
    KEEP remaining, r12
    KEEP board, r13
    KEEP good_enough, r14
    ENTER_FRAME
    mov     verdict, rdi
    mov     remaining.d, esi
    mov     board, rdx
    INVOKE  best_verdict, verdict, remaining.d
    mov     good_enough.d, [rax + Verdict.value]
    cmp     dword [rax + Verdict.kind], VERDICT_ESTIMATE
    jne     .mark_next
    INVOKE  estimate_noise, board
    sub     good_enough.d, eax
.mark_next:
    mov     dword [verdict + Verdict.best], 0
    cmp     [verdict + Verdict.value], good_enough.d
    jl      .marked
    mov     dword [verdict + Verdict.best], 1
.marked:
    cmp     dword [board + Board.solved_by], SOLVED_BY_SEARCH
    jne     .proof_known
    mov     eax, PROVEN
    add     eax, [verdict + Verdict.best]       ; PROVEN_BEST is the next number
    mov     [verdict + Verdict.proof], eax
.proof_known:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .mark_next
    RETURN
ENDPROC

; Gives the best few moves the general search's verdict, and returns how many; 0 if cancelled. A
; verdict that is proven stays.
;   uint32_t judge_by_search(const Board *board, uint32_t level, int32_t played, const Verdict *reply,
;                            Verdict *verdicts, const Scorer *scorer)
; The verdicts are as prove_moves left them, and the other arguments as judge_moves needs them.
PRIVATE judge_by_search
    KEEP board, rbx
    KEEP verdict, r12
    KEEP index, r13
    KEEP count, r14
    KEEP reply, r15
    TEMP level, r10
    TEMP scorer, r9
    LOCAL played, 4
    LOCAL verdicts, 8
    LOCAL limits, Search_size
    LOCAL moves, 2 * MAX_CELLS
    LOCAL values, 4 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     level.d, esi
    mov     [played], edx
    mov     reply, rcx
    mov     verdict, r8
    mov     [verdicts], r8
    cmp     dword [board + Board.solved_by], SOLVED_BY_SEARCH
    jne     .level_known
    mov     level.d, LEVEL_EXPERT               ; which sees to the end of a board that small
.level_known:
    INVOKE  limit_search, &[limits], board, level.d, [scorer + Scorer.cancelled]
    INVOKE  estimate_moves, &[limits], board, dword [played], &[moves], &[values]
    mov     count.d, eax
    test    count.d, count.d
    jz      .done
    xor     index.d, index.d
.next_move:
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    jne     .judged
    movzx   ecx, word [moves + index * 2]
    mov     [verdict + Verdict.choice], ecx
    mov     eax, [values + index * 4]

    ; The played move is worth what the best reply leaves of it. That looks further ahead, and
    ; makes each verdict of a review agree with the next.
    cmp     ecx, [played]
    jne     .value_known
    test    reply, reply
    jz      .value_known
    mov     eax, [reply + Verdict.value]
    neg     eax
.value_known:
    mov     [verdict + Verdict.value], eax
    INVOKE  explain_value, verdict, board, &[limits]
.judged:
    add     verdict, Verdict_size
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    INVOKE  mark_the_best, [verdicts], count.d, board
.done:
    mov     eax, count.d
    RETURN
ENDPROC

; Zeroes a list of verdicts, which leaves none of them proven.
;   void clear_verdicts(Verdict verdicts[MAX_VERDICTS])
PRIVATE clear_verdicts
    xor     eax, eax
    mov     ecx, MAX_VERDICTS * Verdict_size
    rep stosb
    RETURN
ENDPROC

; Gives verdicts on every legal move or, where there are many, on the best few and the played one.
; Returns how many; 0 if cancelled. They are exact on a solved board and wherever the solver finishes
; within its budget, and elsewhere what `level` can see.
;   uint32_t judge_moves(const Board *board, uint32_t level, int32_t played, const Verdict *reply,
;                        Verdict verdicts[MAX_VERDICTS], const Scorer *scorer)
; The game is not over, and the level is one that searches. `played` is legal or NO_MOVE, and
; `reply` is the best verdict in the position after it, or null.
PROC judge_moves
    KEEP board, rbx
    KEEP reply, r12
    KEEP verdicts, r13
    KEEP scorer, r14
    KEEP count, r15
    TEMP nodes, rsi
    LOCAL level, 4
    LOCAL played, 4
    ENTER_FRAME
    mov     board, rdi
    mov     [level], esi
    mov     [played], edx
    mov     reply, rcx
    mov     verdicts, r8
    mov     scorer, r9
    INVOKE  clear_verdicts, verdicts

    ; 1. The solver proves what it can.
    mov     nodes.d, PROOF_NODES
    test    reply, reply
    jz      .prove
    cmp     dword [reply + Verdict.proof], NOT_PROVEN
    jne     .prove
    mov     nodes.d, PROOF_NODES / UNLIKELY_PROOF_PART
.prove:
    INVOKE  prove_moves, board, nodes, dword [played], reply, verdicts, scorer
    mov     count.d, eax
    test    count.d, count.d
    jz      .estimate
    INVOKE  count_estimates, verdicts, count.d
    test    eax, eax
    jz      .proven
    INVOKE  ran_out_of_budget, board, scorer
    test    eax, eax
    jz      .done

    ; 2. The general search judges the rest.
.estimate:
    INVOKE  judge_by_search, board, dword [level], dword [played], reply, verdicts, scorer
    RETURN
.proven:
    INVOKE  mark_the_best, verdicts, count.d, board
    mov     eax, count.d
.done:
    RETURN
ENDPROC

; The same without the solver.
;   uint32_t estimate_verdicts(const Board *board, uint32_t level, Verdict verdicts[MAX_VERDICTS],
;                              const Scorer *scorer)
; The game is not over, and the level is one that searches.
PROC estimate_verdicts
    KEEP board, rbx
    KEEP level, r12
    KEEP verdicts, r13
    KEEP scorer, r14
    ENTER_FRAME
    mov     board, rdi
    mov     level.d, esi
    mov     verdicts, rdx
    mov     scorer, rcx
    INVOKE  clear_verdicts, verdicts
    INVOKE  judge_by_search, board, level.d, NO_MOVE, 0, verdicts, scorer
    RETURN
ENDPROC

; The verdicts that a person who asks for a hint is given. Otherwise as judge_moves.
;   uint32_t find_hints(const Board *board, Verdict verdicts[MAX_VERDICTS], const Scorer *scorer)
; The game is not over.
PROC find_hints
    TEMP board, rdi
    TEMP verdicts, r8
    TEMP scorer, r9
    ENTER_FRAME
    mov     verdicts, rsi
    mov     scorer, rdx
    INVOKE  judge_moves, board, LEVEL_EXPERT, NO_MOVE, 0, verdicts, scorer
    RETURN
ENDPROC

; The verdict on a move, or null if it has none.
;   const Verdict *verdict_on(const Verdict *verdicts, uint32_t count, uint32_t move)
PROC verdict_on
    TEMP verdict, rax
    TEMP count, rsi
    TEMP move, rdx
    mov     verdict, rdi
.next_verdict:
    test    count.d, count.d
    jz      .none
    cmp     [verdict + Verdict.choice], move.d
    je      .found
    add     verdict, Verdict_size
    dec     count.d
    jmp     .next_verdict
.none:
    xor     eax, eax
.found:
    RETURN
ENDPROC

; Copies a verdict.
;   void copy_verdict(Verdict *to, const Verdict *from)
PROC copy_verdict
    mov     ecx, Verdict_size
    rep movsb                                   ; rcx bytes, from [rsi] to [rdi]
    RETURN
ENDPROC
