; What each move leads to: the ground for hints, analysis, reviews and puzzles.

%include "include/prelude.inc"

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
PRIVATE set_result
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
    cmp     dword [limits + Search.hit_horizon], 0
    jne     .done
    cmp     dword [limits + Search.stopped], 0
    jne     .done
    mov     dword [verdict + Verdict.kind], VERDICT_DRAWS
.done:
    RETURN
ENDPROC

; Gives every legal move the solver's verdict, and returns how many there are; 0 if cancelled.
;   uint32_t judge_by_solver(const Board *board, Verdict *verdicts, const Scorer *scorer)
; The board is the standard one, and the game is not over.
PRIVATE judge_by_solver
    KEEP board, rbx
    KEEP verdict, r12
    KEEP scorer, r13
    KEEP index, r14
    KEEP count, r15
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     verdict, rsi
    mov     scorer, rdx
    INVOKE  legal_moves, board, &[moves]
    mov     count.d, eax
    xor     index.d, index.d
.next_move:
    movzx   eax, word [moves + index * 2]
    mov     [verdict + Verdict.choice], eax
    INVOKE  column_score, &[board + Board.state], eax, -MAX_SCORE, MAX_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [verdict + Verdict.value], eax
    INVOKE  plies_to_end, eax, dword [board + Board.plies]
    INVOKE  set_result, verdict, eax
    add     verdict, Verdict_size
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     eax, count.d
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Drops the lowest-valued moves from a list until at most MAX_VERDICTS are left, and returns how
; many are. They keep their order; of equals, the last goes first.
;   uint32_t keep_the_best(uint16_t *moves, int32_t *values, uint32_t count)
PRIVATE keep_the_best
    TEMP moves, rdi
    TEMP values, rsi
    TEMP count, rax
    TEMP worst_at, rdx
    TEMP index, rcx
    mov     count.d, edx
.drop_one:
    cmp     count.d, MAX_VERDICTS
    jbe     .done
    xor     worst_at.d, worst_at.d
    xor     index.d, index.d
.find_worst:
    mov     r8d, [values + index * 4]
    cmp     r8d, [values + worst_at * 4]
    jg      .compared
    mov     worst_at.d, index.d
.compared:
    inc     index.d
    cmp     index.d, count.d
    jb      .find_worst
    dec     count.d
.close_gap:
    cmp     worst_at.d, count.d
    jae     .drop_one
    mov     r8d, [values + worst_at * 4 + 4]
    mov     [values + worst_at * 4], r8d
    mov     r8w, [moves + worst_at * 2 + 2]
    mov     [moves + worst_at * 2], r8w
    inc     worst_at.d
    jmp     .close_gap
.done:
    RETURN
ENDPROC

; Gives the best few moves the general search's verdict, and returns how many; 0 if cancelled.
;   uint32_t judge_by_search(const Board *board, uint32_t level, Verdict *verdicts, const Scorer *scorer)
; The game is not over, and the level is one that searches.
PRIVATE judge_by_search
    KEEP board, rbx
    KEEP verdict, r12
    KEEP index, r13
    KEEP count, r14
    KEEP cancelled, r15
    TEMP level, r8
    LOCAL limits, Search_size
    LOCAL moves, 2 * MAX_CELLS
    LOCAL values, 4 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     level.d, esi
    mov     verdict, rdx
    mov     cancelled, [rcx + Scorer.cancelled]
    INVOKE  limit_search, &[limits], board, level.d, cancelled
    INVOKE  legal_moves, board, &[moves]
    cmp     eax, MAX_VERDICTS
    jbe     .listed
    GAME    candidates, board, &[moves]
.listed:
    mov     count.d, eax
    INVOKE  search_every_move, &[limits], board, &[moves], count.d, &[values]
    cmp     byte [cancelled], 0
    jne     .cancelled
    INVOKE  keep_the_best, &[moves], &[values], count.d
    mov     count.d, eax
    xor     index.d, index.d
.next_move:
    movzx   eax, word [moves + index * 2]
    mov     [verdict + Verdict.choice], eax
    mov     eax, [values + index * 4]
    mov     [verdict + Verdict.value], eax
    INVOKE  explain_value, verdict, board, &[limits]
    add     verdict, Verdict_size
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     eax, count.d
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Marks as best the verdicts that have the highest value, and no others.
;   void mark_the_best(Verdict *verdicts, uint32_t count)
; There is at least one.
PRIVATE mark_the_best
    TEMP verdicts, rdi
    TEMP past_last, rsi
    TEMP verdict, rcx
    TEMP highest, rdx
    imul    past_last.d, esi, Verdict_size
    add     past_last, verdicts
    mov     verdict, verdicts
    mov     highest.d, [verdict + Verdict.value]
.find_highest:
    cmp     [verdict + Verdict.value], highest.d
    jle     .compared
    mov     highest.d, [verdict + Verdict.value]
.compared:
    add     verdict, Verdict_size
    cmp     verdict, past_last
    jb      .find_highest

    mov     verdict, verdicts
.mark_next:
    mov     dword [verdict + Verdict.best], 0
    cmp     [verdict + Verdict.value], highest.d
    jne     .marked
    mov     dword [verdict + Verdict.best], 1
.marked:
    add     verdict, Verdict_size
    cmp     verdict, past_last
    jb      .mark_next
    RETURN
ENDPROC

; Gives verdicts on every legal move, or on the best few where there are many, and returns how
; many; 0 if cancelled. They are exact on a solved board, and elsewhere what `level` can see.
;   uint32_t judge_moves(const Board *board, uint32_t level, Verdict verdicts[MAX_VERDICTS],
;                        const Scorer *scorer)
; The game is not over, and the level is one that searches.
PROC judge_moves
    KEEP verdicts, rbx
    KEEP count, r12
    TEMP board, rdi
    TEMP level, rsi
    TEMP scorer, rcx
    ENTER_FRAME
    mov     verdicts, rdx
    cmp     dword [board + Board.solved_by], SOLVED_BY_SOLVER
    je      .by_solver
    cmp     dword [board + Board.solved_by], SOLVED_BY_SEARCH
    jne     .by_search
    mov     level.d, LEVEL_EXPERT               ; which sees to the end of a board that small
.by_search:
    INVOKE  judge_by_search, board, level.d, verdicts, scorer
    jmp     .judged
.by_solver:
    INVOKE  judge_by_solver, board, verdicts, scorer
.judged:
    mov     count.d, eax
    test    count.d, count.d
    jz      .done
    INVOKE  mark_the_best, verdicts, count.d
.done:
    mov     eax, count.d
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
    INVOKE  judge_moves, board, LEVEL_EXPERT, verdicts, scorer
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

; The first of the verdicts that are marked best.
;   const Verdict *best_verdict(const Verdict *verdicts)
; They are from judge_moves, so one is.
PROC best_verdict
    TEMP verdict, rax
    mov     verdict, rdi
.next_verdict:
    cmp     dword [verdict + Verdict.best], 0
    jne     .found
    add     verdict, Verdict_size
    jmp     .next_verdict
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
