; The plan of a position: of its equally good lines, the one whose theme tells the most.

%include "coach/rack.inc"

; A reason of this rank is short enough that no other line is tried.
RANK_GOOD_ENOUGH equ RANK_BEST_LINE + 3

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

; Does the work of find_reason, with the solver or without it. Returns 0 if that was stopped.
;   uint32_t compare_lines(const Board *board, int32_t first, uint32_t side, Reason *reason,
;                          const Scorer *scorer, uint32_t by_solver)
PRIVATE compare_lines
    KEEP board, rbx
    KEEP reason, r12
    KEEP scorer, r13
    KEEP lean, r14
    KEEP rank, r15
    LOCAL first, 4
    LOCAL side, 4
    LOCAL by_solver, 4
    LOCAL candidate, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     [first], esi
    mov     [side], edx
    mov     reason, rcx
    mov     scorer, r8
    mov     [by_solver], r9d
    mov     rank.d, RANK_NONE + 1
    mov     lean.d, LEAN_TO_CENTRE
.next_line:
    INVOKE  clearest_line, board, dword [first], lean.d, &[candidate], scorer, dword [by_solver]
    test    eax, eax
    jz      .stopped
    cmp     dword [side], EITHER_SIDE
    je      .either_side
    INVOKE  find_theme, &[candidate], board, dword [side]
    jmp     .read
.either_side:
    INVOKE  find_either_theme, &[candidate], board
.read:
    INVOKE  rank_reason, &[candidate]
    cmp     eax, rank.d
    jae     .compared
    mov     rank.d, eax
    COPY    Reason, [reason], [candidate]
.compared:
    cmp     rank.d, RANK_GOOD_ENOUGH
    jbe     .found
    cmp     dword [candidate + Reason.exact], 0
    je      .found                              ; no line of estimates would tell more
    inc     lean.d
    cmp     lean.d, LEAN_COUNT
    jb      .next_line
.found:
    mov     eax, 1
.done:
    RETURN
.stopped:
    cmp     lean.d, LEAN_TO_CENTRE
    je      .done
    INVOKE  ran_out_of_budget, board, scorer    ; if so, the lines so far will do
    RETURN
ENDPROC

; Finds a best line and what it shows for a side, or for EITHER_SIDE. Returns 0 if cancelled.
;   uint32_t find_reason(const Board *board, int32_t first, uint32_t side, Reason *reason,
;                        const Scorer *scorer)
; The line starts with `first`, which is legal or NO_MOVE.
PROC find_reason
    KEEP board, rbx
    KEEP reason, r12
    KEEP scorer, r13
    KEEP found, r14
    LOCAL first, 4
    LOCAL side, 4
    ENTER_FRAME
    mov     board, rdi
    mov     [first], esi
    mov     [side], edx
    mov     reason, rcx
    mov     scorer, r8
    INVOKE  set_proof_budget, board, PROOF_NODES, scorer
    test    eax, eax
    jz      .by_search
    INVOKE  compare_lines, board, dword [first], dword [side], reason, scorer, 1
    mov     found.d, eax
    INVOKE  end_proof_budget, scorer
    mov     eax, found.d
    test    eax, eax
    jnz     .done
    INVOKE  ran_out_of_budget, board, scorer
    test    eax, eax
    jz      .done
.by_search:
    INVOKE  compare_lines, board, dword [first], dword [side], reason, scorer, 0
.done:
    RETURN
ENDPROC

; The same for the line that bears out a verdict. What the solver could not prove, it does not try again.
;   uint32_t reason_for_verdict(const Board *board, int32_t first, uint32_t side, Reason *reason,
;                               const Scorer *scorer, const Verdict *verdict)
PROC reason_for_verdict
    TEMP verdict, r9
    ENTER_FRAME
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    je      .by_search
    INVOKE  find_reason, rdi, esi, edx, rcx, r8
    RETURN
.by_search:
    INVOKE  compare_lines, rdi, esi, edx, rcx, r8, 0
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
    LOCAL plain, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     plan, rsi
    mov     scorer, rdx
    INVOKE  find_reason, board, NO_MOVE, EITHER_SIDE, plan, scorer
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
    mov     eax, 1
.done:
    RETURN
ENDPROC
