; The perfect player: the fastest win or the slowest loss, by lot among equals.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; Solves the position, then tries columns in random order until one keeps that score. Asking
; only that of a column is much cheaper than scoring it.
;   int32_t solver_move(const Board *board, uint64_t *random, const Scorer *scorer)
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
    INVOKE  [scorer + Scorer.score], [scorer + Scorer.context], &[board + Board.state], -MAX_SCORE, MAX_SCORE
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     score.d, eax
    GAME    candidates, board, &[moves]         ; so that even in a lost game it blocks
    mov     count.d, eax
.draw_column:
    INVOKE  random_below, [random], count.d
    movzx   column.d, word [moves + rax * 2]
    dec     count.d
    jz      .found                              ; the last one left must be it
    movzx   ecx, word [moves + count * 2]
    mov     [moves + rax * 2], cx
    lea     edx, [score - 1]
    INVOKE  column_score, &[board + Board.state], column.d, edx, score.d, scorer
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

; A perfect move, or NO_MOVE if cancelled.
;   int32_t perfect_move(const Board *board, uint64_t *random, const Scorer *scorer)
; The game is not over, and the board is solved.
PROC perfect_move
    KEEP random, rbx
    LOCAL verdicts, MAX_VERDICTS * Verdict_size
    LOCAL moves, 2 * MAX_VERDICTS
    TEMP verdict, rsi
    TEMP count, rdx
    ENTER_FRAME
    cmp     dword [rdi + Board.solved_by], SOLVED_BY_SOLVER
    jne     .by_search
    INVOKE  solver_move
    RETURN

.by_search:
    mov     random, rsi
    mov     rcx, rdx
    INVOKE  judge_moves, rdi, LEVEL_EXPERT, &[verdicts], rcx
    test    eax, eax
    jz      .cancelled
    lea     verdict, [verdicts]
    xor     count.d, count.d
.collect_best:
    mov     ecx, [verdict + Verdict.choice]
    mov     [moves + count * 2], cx
    add     count.d, [verdict + Verdict.best]
    add     verdict, Verdict_size
    dec     eax
    jnz     .collect_best
    INVOKE  random_move, random, &[moves], count.d
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN
ENDPROC
