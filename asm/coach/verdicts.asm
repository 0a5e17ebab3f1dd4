; What each move leads to: the ground for hints, analysis, reviews and puzzles.

%include "include/prelude.inc"

; Fills in a verdict's kind and amount from the solver's score in its value.
;   void explain_score(Verdict *verdict, const Board *board)
PRIVATE explain_score
    TEMP verdict, rdi
    TEMP stones, rcx
    mov     stones.d, [rsi + Board.plies]
    mov     edx, VERDICT_WINS
    mov     eax, [verdict + Verdict.value]
    test    eax, eax
    jg      .count_moves
    mov     edx, VERDICT_DRAWS
    jz      .done
    mov     edx, VERDICT_LOSES
    neg     eax
    inc     stones.d
.count_moves:
    shr     stones.d, 1                         ; the winner's stones so far
    neg     eax
    add     eax, MAX_SCORE + 1                  ; and at the end
    sub     eax, stones.d
.done:
    mov     [verdict + Verdict.kind], edx
    mov     [verdict + Verdict.amount], eax
    RETURN
ENDPROC

; The same from a value of the general search. With `exhaustive`, what is not won is drawn.
;   void explain_value(Verdict *verdict, const Board *board, uint32_t exhaustive)
PRIVATE explain_value
    TEMP verdict, rdi
    TEMP kind, rcx
    mov     eax, [verdict + Verdict.value]
    mov     kind.d, VERDICT_WINS
    cmp     eax, DECIDED_VALUE
    jge     .count_moves
    mov     kind.d, VERDICT_LOSES
    neg     eax
    cmp     eax, DECIDED_VALUE
    jge     .count_moves
    neg     eax
    mov     kind.d, VERDICT_DRAWS
    test    edx, edx
    jnz     .done
    mov     kind.d, VERDICT_ESTIMATE
    jmp     .done
.count_moves:
    neg     eax
    add     eax, WIN_VALUE + 1
    sub     eax, [rsi + Board.plies]
    shr     eax, 1
.done:
    mov     [verdict + Verdict.kind], kind.d
    mov     [verdict + Verdict.amount], eax
    RETURN
ENDPROC

;   uint32_t judge_by_solver(const Board *board, Verdict *verdicts, const Scorer *scorer)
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
    movzx   esi, word [moves + index * 2]
    mov     [verdict + Verdict.choice], esi
    INVOKE  column_score, &[board + Board.state], esi, -MAX_SCORE, MAX_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [verdict + Verdict.value], eax
    INVOKE  explain_score, verdict, board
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

; Drops the lowest-valued moves from a list until MAX_VERDICTS are left, keeping their order.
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
    dec     count.d
    mov     worst_at.d, count.d
    mov     index.d, count.d
.find_worst:
    mov     r8d, [values + index * 4]
    cmp     r8d, [values + worst_at * 4]
    cmovl   worst_at.d, index.d
    dec     index.d
    jns     .find_worst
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

;   uint32_t judge_by_search(const Board *board, uint32_t level, Verdict *verdicts, const Scorer *scorer)
PRIVATE judge_by_search
    KEEP board, rbx
    KEEP verdict, r12
    KEEP index, r13
    KEEP count, r14
    LOCAL thinking, Search_size
    LOCAL moves, 2 * MAX_CELLS
    LOCAL values, 4 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     verdict, rdx
    mov     edx, esi
    INVOKE  limit_search, &[thinking], board, edx, [rcx + Scorer.cancelled]
    INVOKE  legal_moves, board, &[moves]
    cmp     eax, MAX_VERDICTS
    jbe     .listed
    GAME    candidates, board, &[moves]
.listed:
    mov     count.d, eax
    INVOKE  search_every_move, &[thinking], board, &[moves], count.d, &[values]
    xor     eax, eax
    mov     rcx, [thinking + Search.cancelled]
    cmp     byte [rcx], 0
    jne     .done
    INVOKE  keep_the_best, &[moves], &[values], count.d
    mov     count.d, eax
    xor     index.d, index.d
.next_move:
    movzx   eax, word [moves + index * 2]
    mov     [verdict + Verdict.choice], eax
    mov     eax, [values + index * 4]
    mov     [verdict + Verdict.value], eax
    mov     edx, [thinking + Search.hit_horizon]
    or      edx, [thinking + Search.stopped]
    xor     edx, 1
    INVOKE  explain_value, verdict, board, edx
    add     verdict, Verdict_size
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     eax, count.d
.done:
    RETURN
ENDPROC

; Gives verdicts on every legal move, or on the best few where there are many, and returns how
; many; 0 if cancelled. They are exact on a solved board, and elsewhere what `level` can see.
;   uint32_t judge_moves(const Board *board, uint32_t level, Verdict verdicts[MAX_VERDICTS],
;                        const Scorer *scorer)
; The game is not over, and the level is one that searches.
PROC judge_moves
    KEEP verdicts, rbx
    TEMP verdict, rsi
    TEMP past_last, rdi
    TEMP highest, rdx
    ENTER_FRAME
    mov     verdicts, rdx
    cmp     dword [rdi + Board.solved_by], SOLVED_BY_SOLVER
    je      .by_solver
    mov     eax, LEVEL_EXPERT                   ; which sees to the end of a board that small
    cmp     dword [rdi + Board.solved_by], SOLVED_BY_SEARCH
    cmove   esi, eax
    INVOKE  judge_by_search
    jmp     .judged
.by_solver:
    INVOKE  judge_by_solver, rdi, verdicts, rcx
.judged:
    test    eax, eax
    jz      .done

    imul    past_last.d, eax, Verdict_size
    add     past_last, verdicts
    mov     verdict, verdicts
    mov     highest.d, [verdict + Verdict.value]
.find_highest:
    cmp     highest.d, [verdict + Verdict.value]
    cmovl   highest.d, [verdict + Verdict.value]
    add     verdict, Verdict_size
    cmp     verdict, past_last
    jb      .find_highest
.mark_best:
    sub     verdict, Verdict_size
    xor     ecx, ecx
    cmp     highest.d, [verdict + Verdict.value]
    sete    cl
    mov     [verdict + Verdict.best], ecx
    cmp     verdict, verdicts
    ja      .mark_best
.done:
    RETURN
ENDPROC

; A verdict in words.
;   void describe_verdict(const Verdict *verdict, Note *note)
PROC describe_verdict
    TEMP note, rsi
    TEMP amount, rdx
    %assign SLIGHT_EDGE 15
    mov     eax, [rdi + Verdict.kind]
    mov     amount.d, [rdi + Verdict.amount]
    NOTE    note, "wins in %d", amount.d, 0
    cmp     eax, VERDICT_WINS
    je      .done
    NOTE    note, "loses in %d"
    cmp     eax, VERDICT_LOSES
    je      .done
    NOTE    note, "draws"
    cmp     eax, VERDICT_DRAWS
    je      .done
    NOTE    note, "looks good (+%d)"
    cmp     amount.d, SLIGHT_EDGE
    jg      .done
    NOTE    note, "looks poor (%d)"
    cmp     amount.d, -SLIGHT_EDGE
    jl      .done
    NOTE    note, "looks even (%d)"
.done:
    RETURN
ENDPROC
