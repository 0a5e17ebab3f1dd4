; What a mistake is, and the two ways to go through a game with that: a review for a person, and
; a quick grade for a match. Both run from the last move to the first, so that each search finds
; the next position in the transposition table.

%include "include/prelude.inc"
%include "include/grid.inc"

; Where nothing is solved, a move whose estimate is this far below the best is a mistake.
ESTIMATED_MISTAKE equ 80
; The solver's wins and losses of more moves than this lie beyond the sight of an estimate.
MOVES_IN_SIGHT    equ 3
; What grading a move may spend on a board that is not solved, and where the next was out of reach.
GRADE_NODES          equ 1_000_000
UNLIKELY_GRADE_NODES equ GRADE_NODES / 16

; A verdict's value, to be set against an estimate. A distant result counts only as a clear
; advantage: the move that merely looks as good or as bad may well lead to it too.
;   int32_t comparable_value(const Verdict *verdict)
PRIVATE comparable_value
    TEMP verdict, rdi
    mov     eax, [verdict + Verdict.value]
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    je      .done
    cmp     dword [verdict + Verdict.amount], MOVES_IN_SIGHT
    jle     .done
    mov     eax, 2 * ESTIMATED_MISTAKE
    cmp     dword [verdict + Verdict.kind], VERDICT_WINS
    je      .done
    neg     eax
.done:
    RETURN
ENDPROC

; 1 if a move is a mistake: it changes the result or, where that is not known, its value falls
; far short of the best.
;   uint32_t is_mistake(const Verdict *best, const Verdict *played)
PROC is_mistake
    KEEP best, rbx
    KEEP played, r12
    KEEP played_value, r13
    ENTER_FRAME
    mov     best, rdi
    mov     played, rsi
    mov     eax, [best + Verdict.kind]
    cmp     eax, VERDICT_LOSES
    je      .no                                 ; there is nothing left to lose
    cmp     eax, VERDICT_ESTIMATE
    je      .by_value
    cmp     dword [played + Verdict.kind], VERDICT_ESTIMATE
    je      .by_value
    cmp     eax, [played + Verdict.kind]
    je      .no
.yes:
    mov     eax, 1
    RETURN
.by_value:
    INVOKE  comparable_value, played
    mov     played_value.d, eax
    INVOKE  comparable_value, best
    sub     eax, played_value.d
    cmp     eax, ESTIMATED_MISTAKE
    jge     .yes
.no:
    xor     eax, eax
    RETURN
ENDPROC

; The mark that the played move earns: MARK_BEST, MARK_SLOWER or MARK_MISTAKE.
;   uint32_t mark_for(const Verdict *best, const Verdict *played)
PRIVATE mark_for
    TEMP best, rdi
    TEMP played, rsi
    ENTER_FRAME
    cmp     dword [played + Verdict.best], 0
    jne     .best
    INVOKE  is_mistake, best, played
    test    eax, eax
    jnz     .mistake
    mov     eax, MARK_SLOWER
    RETURN
.best:
    mov     eax, MARK_BEST
    RETURN
.mistake:
    mov     eax, MARK_MISTAKE
    RETURN
ENDPROC

; Lists the moves to recommend: after an exact mistake, all that are known to hold the result;
; otherwise those with the highest value.
;   void list_better_moves(Annotation *annotation)
; The verdicts, the best of them and the mark are filled in.
PRIVATE list_better_moves
    KEEP annotation, rbx
    KEEP verdict, r12
    KEEP remaining, r13
    KEEP count, r14
    ENTER_FRAME
    mov     annotation, rdi
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
    xor     count.d, count.d
.next_verdict:
    mov     eax, [verdict + Verdict.value]
    cmp     eax, [annotation + Annotation.best + Verdict.value]
    je      .recommend
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    jne     .considered
    cmp     dword [annotation + Annotation.exact], 0
    je      .considered
    INVOKE  is_mistake, &[annotation + Annotation.best], verdict
    test    eax, eax
    jnz     .considered
.recommend:
    mov     eax, [verdict + Verdict.choice]
    mov     [annotation + Annotation.better + count * 2], ax
    inc     count.d
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    mov     [annotation + Annotation.better_count], count.d
    RETURN
ENDPROC

; Reviews one move. Returns 0 if cancelled.
;   uint32_t annotate_move(const Board *board, uint32_t move, const Annotation *next,
;                          Annotation *annotation, const Scorer *scorer)
; The move is legal. `next` is the annotation of the reply, or null if there was none.
PROC annotate_move
    KEEP board, rbx
    KEEP move, r12
    KEEP annotation, r13
    KEEP verdicts, r14
    KEEP scorer, r15
    TEMP next, rdx
    TEMP reply, rcx
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     annotation, rcx
    mov     scorer, r8
    lea     verdicts, [annotation + Annotation.verdicts]
    xor     reply.d, reply.d
    test    next, next
    jz      .judge
    lea     reply, [next + Annotation.best]
.judge:
    INVOKE  judge_moves, board, LEVEL_HARD, move.d, reply, verdicts, scorer
    test    eax, eax
    jz      .cancelled
    mov     [annotation + Annotation.count], eax
    mov     eax, [board + Board.turn]
    mov     [annotation + Annotation.side], eax
    INVOKE  best_verdict, verdicts, dword [annotation + Annotation.count]
    INVOKE  copy_verdict, &[annotation + Annotation.best], rax
    INVOKE  verdict_on, verdicts, dword [annotation + Annotation.count], move.d
    INVOKE  copy_verdict, &[annotation + Annotation.played], rax
    INVOKE  mark_for, &[annotation + Annotation.best], &[annotation + Annotation.played]
    mov     [annotation + Annotation.mark], eax
    mov     dword [annotation + Annotation.exact], 0
    cmp     dword [annotation + Annotation.best + Verdict.proof], PROVEN_BEST
    jne     .exactness_known
    cmp     dword [annotation + Annotation.played + Verdict.proof], NOT_PROVEN
    setne   [annotation + Annotation.exact]
.exactness_known:
    INVOKE  list_better_moves, annotation
    INVOKE  find_fault, board, annotation, scorer
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; The index of the move that decided a game: its last mistake, or -1 if there was none. Where
; verdicts are estimates, what looked like a mistake by the winner cannot have decided it.
;   int32_t turning_point(const Annotation *annotations, uint32_t count, const Board *last_board)
PROC turning_point
    TEMP annotations, rdi
    TEMP last_board, rdx
    TEMP index, rax
    TEMP annotation, rcx
    mov     index.d, esi
.earlier_move:
    dec     index.d
    js      .done
    imul    annotation, index, Annotation_size
    add     annotation, annotations
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    jne     .earlier_move
    cmp     dword [last_board + Board.solved_by], UNSOLVED
    jne     .done
    mov     r8d, [annotation + Annotation.side]
    add     r8d, X_WON                          ; the outcome if the side that moved has won
    cmp     r8d, [last_board + Board.outcome]
    je      .earlier_move
.done:
    RETURN
ENDPROC

; 1 if some move would worsen the result, 0 if none would, or SCORE_STOPPED.
;   int32_t result_is_at_stake(const Board *board, int32_t result, const Scorer *scorer)
; The board has a grid, the game is not over, and the result is its own: 1, 0 or -1.
PRIVATE result_is_at_stake
    KEEP board, rbx
    KEEP result, r12
    KEEP scorer, r13
    KEEP untried, r14
    TEMP column, rsi
    TEMP worse, rdx
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     result.d, esi
    mov     scorer, rdx
    cmp     result.d, -1
    je      .no                                 ; there is nothing left to lose

    INVOKE  legal_moves, board, &[moves]
    mov     untried.d, eax
.next_move:
    dec     untried.d
    movzx   column.d, word [moves + untried * 2]
    lea     worse.d, [result - 1]
    INVOKE  move_score, board, column.d, worse.d, result.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .stopped
    cmp     eax, result.d
    jne     .yes
    test    untried.d, untried.d
    jnz     .next_move
.no:
    xor     eax, eax
    RETURN
.yes:
    mov     eax, 1
.stopped:
    RETURN
ENDPROC

; Fills in a grading, step by step. Returns 0 if the scorer was stopped.
;   uint32_t grade_by_solver(const Board *board, uint32_t move, const Grading *next, Grading *grading,
;                            const Scorer *scorer)
; The arguments are as grade_move needs them, and `next` is null unless its best verdict is known.
PRIVATE grade_by_solver
    KEEP board, rbx
    KEEP grading, r12
    KEEP scorer, r13
    KEEP score, r14                             ; 1, 0 or -1
    TEMP move, rsi
    TEMP next, rdx
    ENTER_FRAME
    mov     board, rdi
    mov     grading, rcx
    mov     scorer, r8

    ; What the move left. The reply's grading has that already, from the other side.
    test    next, next
    jz      .solve_after
    mov     score.d, [next + Grading.best + Verdict.value]
    neg     score.d
    jmp     .after_known
.solve_after:
    INVOKE  move_score, board, move.d, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     score.d, eax
.after_known:
    mov     [grading + Grading.played + Verdict.value], score.d
    INVOKE  kind_of_score, score.d
    mov     [grading + Grading.played + Verdict.kind], eax

    ; What there was before it. A move that left a win was played from one.
    cmp     score.d, 1
    je      .before_known
    INVOKE  board_score, board, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     score.d, eax
.before_known:
    mov     [grading + Grading.best + Verdict.value], score.d
    INVOKE  kind_of_score, score.d
    mov     [grading + Grading.best + Verdict.kind], eax

    ; The worst mistake lost the most and, of those, came last, when it was the easiest to see.
    INVOKE  is_mistake, &[grading + Grading.best], &[grading + Grading.played]
    test    eax, eax
    jz      .result_kept
    sub     score.d, [grading + Grading.played + Verdict.value]
    CELLS_OF eax, board, Board
    imul    eax, score.d
    add     eax, [board + Board.plies]
    mov     [grading + Grading.severity], eax
    mov     dword [grading + Grading.at_stake], 1
    jmp     .graded

    ; Keeping the result earns credit only where it could have been thrown away.
.result_kept:
    INVOKE  result_is_at_stake, board, score.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [grading + Grading.at_stake], eax
.graded:
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Grades one move by win, draw or loss alone, which is much faster than a review. Returns 0 if
; cancelled.
;   uint32_t grade_move(const Board *board, uint32_t move, const Grading *next, Grading *grading,
;                       const Scorer *scorer)
; The board has a grid, and the move is legal. `next` is the grading of the reply, or null.
PROC grade_move
    KEEP board, rbx
    KEEP move, r12
    KEEP next, r13
    KEEP grading, r14
    KEEP scorer, r15
    TEMP nodes, rsi
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     next, rdx
    mov     grading, rcx
    mov     scorer, r8
    mov     dword [grading + Grading.best + Verdict.kind], VERDICT_ESTIMATE
    mov     dword [grading + Grading.played + Verdict.kind], VERDICT_ESTIMATE
    mov     dword [grading + Grading.severity], 0
    mov     dword [grading + Grading.at_stake], 0

    mov     nodes.d, GRADE_NODES
    test    next, next
    jz      .budget_known
    cmp     dword [next + Grading.best + Verdict.kind], VERDICT_ESTIMATE
    jne     .budget_known
    xor     next.d, next.d
    mov     nodes.d, UNLIKELY_GRADE_NODES
.budget_known:
    INVOKE  set_proof_budget, board, nodes, scorer
    INVOKE  grade_by_solver, board, move.d, next, grading, scorer
    mov     [grading + Grading.exact], eax
    INVOKE  end_proof_budget, scorer
    mov     eax, [grading + Grading.exact]
    test    eax, eax
    jnz     .done
    INVOKE  ran_out_of_budget, board, scorer
.done:
    RETURN
ENDPROC
