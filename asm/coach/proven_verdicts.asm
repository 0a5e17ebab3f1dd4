; The solver's verdicts on the moves of a position: all of them on a solved board, and elsewhere
; those that it finishes within a budget.

%include "include/prelude.inc"
%include "include/grid.inc"

; Makes a verdict of the solver's score for its move.
;   void set_score(Verdict *verdict, const Board *board, int32_t score)
PROC set_score
    KEEP verdict, rbx
    KEEP board, r12
    KEEP score, r13
    TEMP value, rcx
    ENTER_FRAME
    mov     verdict, rdi
    mov     board, rsi
    mov     score.d, edx
    mov     dword [verdict + Verdict.proof], PROVEN
    mov     [verdict + Verdict.score], score.d
    mov     [verdict + Verdict.value], score.d
    CELLS_OF edx, board, Board
    INVOKE  plies_to_end, score.d, dword [board + Board.plies], edx

    ; Where it may stand beside estimates, a win or a loss has the value that their search gives it.
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .value_known
    test    score.d, score.d
    jz      .value_known
    mov     value.d, WIN_VALUE
    sub     value.d, [board + Board.plies]
    sub     value.d, eax
    mov     [verdict + Verdict.value], value.d
    test    score.d, score.d
    jg      .value_known
    neg     dword [verdict + Verdict.value]
.value_known:
    INVOKE  set_result, verdict, eax
    RETURN
ENDPROC

; How many of the verdicts are not proven.
;   uint32_t count_estimates(const Verdict *verdicts, uint32_t count)
PROC count_estimates
    TEMP verdict, rdi
    TEMP remaining, rsi
    xor     eax, eax
.next_verdict:
    sub     remaining.d, 1
    jb      .done
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    jne     .counted
    inc     eax
.counted:
    add     verdict, Verdict_size
    jmp     .next_verdict
.done:
    RETURN
ENDPROC

; Tries each verdict that is not yet proven, with an equal share of these nodes.
;   void prove_open_moves(const Board *board, Verdict *verdicts, uint32_t count, uint64_t nodes,
;                         const Scorer *scorer)
; The board has a grid.
PRIVATE prove_open_moves
    KEEP board, rbx
    KEEP verdict, r12
    KEEP remaining, r13
    KEEP share, r14
    KEEP scorer, r15
    ENTER_FRAME
    mov     board, rdi
    mov     verdict, rsi
    mov     remaining.d, edx
    mov     share, rcx
    mov     scorer, r8
    INVOKE  count_estimates, verdict, remaining.d
    mov     ecx, eax
    test    ecx, ecx
    jz      .done
    mov     rax, share
    xor     edx, edx
    div     rcx
    mov     share, rax
.next_move:
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    jne     .tried
    INVOKE  set_proof_budget, board, share, scorer
    INVOKE  move_score, board, dword [verdict + Verdict.choice], -MAX_GRID_SCORE, MAX_GRID_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .stopped
    INVOKE  set_score, verdict, board, eax
.tried:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_move
.done:
    RETURN
.stopped:
    INVOKE  ran_out_of_budget, board, scorer
    test    eax, eax
    jnz     .tried
    RETURN
ENDPROC

; Marks the best verdicts as PROVEN_BEST if no move is open or, where they win, if a null-window
; search shows that none wins sooner.
;   void prove_the_best(const Board *board, Verdict *verdicts, uint32_t count, uint64_t nodes,
;                       const Scorer *scorer)
; The board has a grid, and an open verdict has the value 0.
PRIVATE prove_the_best
    KEEP board, rbx
    KEEP verdict, r12
    KEEP remaining, r13
    KEEP highest, r14
    KEEP scorer, r15
    LOCAL nodes, 8
    ENTER_FRAME
    mov     board, rdi
    mov     verdict, rsi
    mov     remaining.d, edx
    mov     [nodes], rcx
    mov     scorer, r8
    INVOKE  best_verdict, verdict, remaining.d
    mov     highest.d, [rax + Verdict.score]
    INVOKE  count_estimates, verdict, remaining.d
    test    eax, eax
    jz      .mark_next
    test    highest.d, highest.d
    jle     .done
    INVOKE  set_proof_budget, board, [nodes], scorer
    lea     edx, [highest + 1]
    INVOKE  board_score, board, highest.d, edx, scorer
    cmp     eax, highest.d
    jne     .done
.mark_next:
    cmp     [verdict + Verdict.score], highest.d
    jne     .marked
    mov     dword [verdict + Verdict.proof], PROVEN_BEST
.marked:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .mark_next
.done:
    RETURN
ENDPROC

; Lists a verdict for each legal move, and proves as many as these nodes allow. Returns how many it
; lists, or 0 if the solver cannot hold the board.
;   uint32_t prove_moves(const Board *board, uint64_t nodes, int32_t played, const Verdict *reply,
;                        Verdict *verdicts, const Scorer *scorer)
; The verdicts are zeroed, and the other arguments are as judge_moves needs them.
PROC prove_moves
    KEEP board, rbx
    KEEP verdicts, r12
    KEEP scorer, r13
    KEEP count, r14
    KEEP share, r15
    TEMP reply, rcx
    LOCAL played, 4
    LOCAL known_reply, 8
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     share, rsi
    mov     [played], edx
    mov     [known_reply], rcx
    mov     verdicts, r8
    mov     scorer, r9
    INVOKE  set_proof_budget, board, share, scorer
    test    eax, eax
    jz      .done

    ; 1. List the moves.
    INVOKE  legal_moves, board, &[moves]
    mov     count.d, eax
    mov     eax, count.d                        ; a 32-bit result, about to be an index
.list_next:
    dec     eax
    movzx   ecx, word [moves + rax * 2]
    imul    edx, eax, Verdict_size
    mov     [verdicts + rdx + Verdict.choice], ecx
    test    eax, eax
    jnz     .list_next

    ; 2. The played move needs no search if the best reply to it is known.
    mov     reply, [known_reply]
    test    reply, reply
    jz      .search
    cmp     dword [reply + Verdict.proof], PROVEN_BEST
    jne     .search
    INVOKE  verdict_on, verdicts, count.d, dword [played]
    mov     reply, [known_reply]
    mov     edx, [reply + Verdict.score]
    neg     edx
    INVOKE  set_score, rax, board, edx

    ; 3. Search in two rounds, so that the hard moves have the second half to themselves. They take
    ; it up with the table as the first round left it.
.search:
    shr     share, 1
    INVOKE  prove_open_moves, board, verdicts, count.d, share, scorer
    INVOKE  prove_open_moves, board, verdicts, count.d, share, scorer
    INVOKE  prove_the_best, board, verdicts, count.d, share, scorer
    INVOKE  end_proof_budget, scorer
    mov     eax, count.d
.done:
    RETURN
ENDPROC
