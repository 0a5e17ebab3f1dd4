; The plan of a position: of its equally good lines, the one whose theme tells the most.

%include "coach/rack.inc"

; A reason of this rank is short enough that no other line is tried.
RANK_GOOD_ENOUGH equ RANK_BEST_LINE + 3
Verdicts_size equ MAX_VERDICTS * Verdict_size

; What the solver could not prove for a verdict, it does not try again for the reason. Changes eax.
%macro BY_SOLVER_IF_PROVEN 2.nolist             ; inquiry, verdict
    xor     eax, eax
    cmp     dword [%2 + Verdict.proof], NOT_PROVEN
    setne   al
    mov     [%1 + Inquiry.by_solver], eax
%endmacro

; How much a reason tells, as a rank.
;   uint32_t rank_reason(const Reason *reason)
PROC rank_reason
    TEMP reason, rdi
    mov     eax, RANK_NONE
    sub     eax, [reason + Reason.wins]         ; with no theme, a win is still more to speak of
    cmp     dword [reason + Reason.theme], THEME_NONE
    je      .done
    mov     eax, RANK_BEST_LINE
    add     eax, [reason + Reason.setup]
    cmp     dword [reason + Reason.forced], 0
    je      .done
    mov     eax, RANK_FORCED
    cmp     dword [reason + Reason.ending], THEME_FOLLOW_UP
    je      .done
    mov     eax, RANK_TACTIC
.done:
    RETURN
ENDPROC

; Gives a reason the theme of whichever side has more to show in its line.
;   void find_either_theme(Reason *reason, const Board *board)
; The reason is what clearest_line gave for this board.
PRIVATE find_either_theme
    KEEP reason, rbx
    KEEP board, r12
    KEEP rank, r13
    LOCAL other, Reason_size
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    COPY    Reason, [other], [reason]
    INVOKE  find_theme, reason, board, dword [board + Board.turn]
    cmp     dword [reason + Reason.wins], 0
    jne     .done
    mov     edx, [board + Board.turn]
    xor     edx, 1
    INVOKE  find_theme, &[other], board, edx
    cmp     dword [other + Reason.wins], 0
    jne     .take_other
    INVOKE  rank_reason, reason
    mov     rank.d, eax
    INVOKE  rank_reason, &[other]
    cmp     eax, rank.d
    jae     .done
.take_other:
    COPY    Reason, [reason], [other]
.done:
    RETURN
ENDPROC

; Does the work of find_reason. Returns 0 if the solver or the search was stopped.
;   uint32_t compare_lines(const Inquiry *inquiry, Reason *reason)
PRIVATE compare_lines
    KEEP inquiry, rbx
    KEEP reason, r12
    KEEP lean, r13
    KEEP rank, r14
    LOCAL candidate, Reason_size
    ENTER_FRAME
    mov     inquiry, rdi
    mov     reason, rsi
    mov     rank.d, RANK_NONE + 1
    mov     lean.d, LEAN_TO_CENTRE
.next_line:
    INVOKE  clearest_line, inquiry, lean.d, &[candidate]
    test    eax, eax
    jz      .stopped
    WHEN    [inquiry + Inquiry.side], EITHER_SIDE, .either_side
    INVOKE  find_theme, &[candidate], [inquiry + Inquiry.board], dword [inquiry + Inquiry.side]
    jmp     .read
.either_side:
    INVOKE  find_either_theme, &[candidate], [inquiry + Inquiry.board]
.read:
    INVOKE  rank_reason, &[candidate]
    cmp     eax, rank.d
    jae     .compared
    mov     rank.d, eax
    COPY    Reason, [reason], [candidate]
.compared:
    cmp     rank.d, RANK_GOOD_ENOUGH
    jbe     .found
    WHEN    [candidate + Reason.exact], 0, .found   ; no line of estimates would tell more
    inc     lean.d
    cmp     lean.d, LEAN_COUNT
    jb      .next_line
.found:
    mov     eax, 1
.done:
    RETURN
.stopped:                                       ; if only by the budget, the lines so far will do
    cmp     lean.d, LEAN_TO_CENTRE
    je      .done
    INVOKE  ran_out_of_budget, [inquiry + Inquiry.board], [inquiry + Inquiry.scorer]
    RETURN
ENDPROC

; Finds a best line and its theme. Where the solver is asked and cannot finish, the inquiry falls
; back on the general search. Returns 0 if cancelled.
;   uint32_t find_reason(Inquiry *inquiry, Reason *reason)
PROC find_reason
    KEEP inquiry, rbx
    KEEP reason, r12
    KEEP scorer, r13
    KEEP found, r14
    ENTER_FRAME
    mov     inquiry, rdi
    mov     reason, rsi
    mov     scorer, [inquiry + Inquiry.scorer]
    WHEN    [inquiry + Inquiry.by_solver], 0, .by_search
    INVOKE  set_proof_budget, [inquiry + Inquiry.board], PROOF_NODES, scorer
    test    eax, eax
    jz      .by_search
    INVOKE  compare_lines, inquiry, reason
    mov     found.d, eax
    INVOKE  end_proof_budget, scorer
    mov     eax, found.d
    test    eax, eax
    jnz     .done
    INVOKE  ran_out_of_budget, [inquiry + Inquiry.board], scorer
    test    eax, eax
    jz      .done
.by_search:
    mov     dword [inquiry + Inquiry.by_solver], 0
    mov     dword [inquiry + Inquiry.score], SCORE_NONE
    INVOKE  compare_lines, inquiry, reason
.done:
    RETURN
ENDPROC

; The reason that bears out the verdict on a move, from the position after it: FOR_REPLIER, or
; FOR_EITHER side, whichever has more to show. Returns 0 if cancelled.
;   uint32_t reason_after(const Board *board, const Verdict *verdict, uint32_t whose, Reason *reason,
;                         const Scorer *scorer)
PROC reason_after
    KEEP verdict, rbx
    KEEP whose, r12
    KEEP reason, r13
    TEMP board, r9
    LOCAL inquiry, Inquiry_size
    LOCAL after, Board_size
    ENTER_FRAME
    mov     board, rdi
    mov     verdict, rsi
    mov     whose.d, edx
    mov     reason, rcx
    mov     [inquiry + Inquiry.scorer], r8
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [verdict + Verdict.choice]
    lea     rax, [after]
    mov     [inquiry + Inquiry.board], rax
    mov     dword [inquiry + Inquiry.first], NO_MOVE
    mov     eax, EITHER_SIDE
    cmp     whose.d, FOR_REPLIER
    cmove   eax, [after + Board.turn]
    mov     [inquiry + Inquiry.side], eax
    BY_SOLVER_IF_PROVEN inquiry, verdict
    mov     eax, [verdict + Verdict.score]
    neg     eax
    mov     [inquiry + Inquiry.score], eax
    INVOKE  find_reason, &[inquiry], reason
    RETURN
ENDPROC

; The reason that bears out the verdict on the best move, from the position before it. Returns 0 if
; cancelled.
;   uint32_t reason_for_best(const Board *board, const Verdict *best, Reason *reason, const Scorer *scorer)
PROC reason_for_best
    TEMP board, rdi
    TEMP best, rsi
    TEMP reason, rdx
    LOCAL inquiry, Inquiry_size
    ENTER_FRAME
    mov     [inquiry + Inquiry.board], board
    mov     [inquiry + Inquiry.scorer], rcx
    mov     eax, [board + Board.turn]
    mov     [inquiry + Inquiry.side], eax
    BY_SOLVER_IF_PROVEN inquiry, best
    mov     dword [inquiry + Inquiry.first], NO_MOVE
    mov     eax, [best + Verdict.score]
    mov     [inquiry + Inquiry.score], eax
    WHEN    [best + Verdict.proof], PROVEN_BEST, .find
    mov     dword [inquiry + Inquiry.score], SCORE_NONE
    WHEN    [best + Verdict.kind], VERDICT_WINS, .find
    mov     eax, [best + Verdict.choice]        ; a review's estimate has hindsight, so its choice stands
    mov     [inquiry + Inquiry.first], eax
.find:
    INVOKE  find_reason, &[inquiry], reason
    RETURN
ENDPROC

; Has the solver find an inquiry's line if the board is solved, or if the verdicts on its moves prove
; its score. Solving the position afresh can cost far more than they do.
;   void prove_position(Inquiry *inquiry)
PRIVATE prove_position
    KEEP inquiry, rbx
    KEEP board, r12
    LOCAL verdicts, Verdicts_size
    ENTER_FRAME
    mov     inquiry, rdi
    mov     board, [inquiry + Inquiry.board]
    mov     dword [inquiry + Inquiry.score], SCORE_NONE
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .by_solver
    mov     dword [inquiry + Inquiry.by_solver], 0
    CLEAR   Verdicts, [verdicts]
    INVOKE  prove_moves, board, PROOF_NODES, NO_MOVE, 0, &[verdicts], [inquiry + Inquiry.scorer]
    test    eax, eax
    jz      .done
    INVOKE  best_verdict, &[verdicts], eax
    cmp     dword [rax + Verdict.proof], PROVEN_BEST
    jne     .done
    mov     eax, [rax + Verdict.score]
    mov     [inquiry + Inquiry.score], eax
.by_solver:
    mov     dword [inquiry + Inquiry.by_solver], 1
.done:
    RETURN
ENDPROC

; The best line from a position, and the reason for its verdict. The line is the one that `perfect`
; would play, unless another tells more. Returns 0 if cancelled.
;   uint32_t find_plan(const Board *board, Reason *plan, const Scorer *scorer)
; The game is not over.
PROC find_plan
    KEEP board, rbx
    KEEP plan, r12
    KEEP scorer, r13
    KEEP rank, r14
    LOCAL inquiry, Inquiry_size
    LOCAL plain, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     plan, rsi
    mov     scorer, rdx
    mov     [inquiry + Inquiry.board], board
    mov     [inquiry + Inquiry.scorer], scorer
    mov     dword [inquiry + Inquiry.first], NO_MOVE
    mov     dword [inquiry + Inquiry.side], EITHER_SIDE
    INVOKE  prove_position, &[inquiry]
    INVOKE  find_reason, &[inquiry], plan
    test    eax, eax
    jz      .done
    cmp     dword [board + Board.solved_by], UNSOLVED
    je      .found

    CLEAR   Reason, [plain]
    mov     eax, [board + Board.turn]
    mov     [plain + Reason.first_side], eax
    mov     dword [plain + Reason.exact], 1
    INVOKE  best_line, board, &[plain + Reason.line], scorer
    test    eax, eax
    jz      .done
    cmp     dword [plain + Reason.line + Variation.goes_on], 0
    jne     .found
    INVOKE  find_either_theme, &[plain], board
    INVOKE  rank_reason, plan
    mov     rank.d, eax
    INVOKE  rank_reason, &[plain]
    cmp     eax, rank.d
    ja      .found
    COPY    Reason, [plan], [plain]
.found:
    INVOKE  ground_plan, board, plan, scorer
.done:
    RETURN
ENDPROC
