; Grading a move by win, draw or loss alone: in an exam, from the exact score of each column; and in
; a game, by asking the solver no more than it must.

%include "include/prelude.inc"
%include "include/grid.inc"
%include "include/structures.inc"

STAGES          equ 3
; The most plies that a player must see ahead.
EASY_PLIES      equ 4
MEDIUM_PLIES    equ 12
; What grading a move may spend on a board that is not solved, and where the next was out of reach.
GRADE_NODES          equ 1_000_000
UNLIKELY_GRADE_NODES equ GRADE_NODES / 16

; Places a move in its stage and its difficulty and, if it is a mistake, says how severe. The worst
; mistake loses the most and, of those, takes the least lookahead to avoid.
;   void weigh_move(Grading *grading, const Grid *position, uint32_t lookahead)
; Both verdicts have their kind and value.
PRIVATE weigh_move
    KEEP grading, rbx
    KEEP lookahead, r12
    TEMP position, rsi
    ENTER_FRAME
    mov     grading, rdi
    mov     lookahead.d, edx
    imul    eax, [position + Grid.stones], STAGES
    CELLS_OF ecx, position
    xor     edx, edx
    div     ecx
    mov     [grading + Grading.stage], eax

    mov     eax, DIFFICULTY_EASY
    cmp     lookahead.d, EASY_PLIES
    jbe     .difficulty_known
    mov     eax, DIFFICULTY_MEDIUM
    cmp     lookahead.d, MEDIUM_PLIES
    jbe     .difficulty_known
    mov     eax, DIFFICULTY_HARD
.difficulty_known:
    mov     [grading + Grading.difficulty], eax

    INVOKE  is_mistake, &[grading + Grading.best], &[grading + Grading.played]
    test    eax, eax
    jz      .severity_known
    mov     eax, [grading + Grading.best + Verdict.value]
    sub     eax, [grading + Grading.played + Verdict.value]
    imul    eax, GRID_BITS                      ; more than any lookahead
    sub     eax, lookahead.d
.severity_known:
    mov     [grading + Grading.severity], eax
    RETURN
ENDPROC

; Gives a verdict the result of a score.
;   void set_result(Verdict *verdict, int32_t score)
PRIVATE set_result
    KEEP verdict, rbx
    ENTER_FRAME
    mov     verdict, rdi
    xor     eax, eax
    test    esi, esi
    setg    al
    sar     esi, 31                             ; -1 for a loss
    or      eax, esi
    mov     [verdict + Verdict.value], eax
    INVOKE  kind_of_score, eax
    mov     [verdict + Verdict.kind], eax
    RETURN
ENDPROC

; How many plies ahead a player must see to be sure of making no mistake: to the end of the fastest
; win or, if that is sooner, to the end of the game after every mistake. 0 if no move is a mistake.
;   uint32_t lookahead_needed(const Grid *position, const int32_t *scores, const Verdict *best)
PRIVATE lookahead_needed
    KEEP position, rbx
    KEEP scores, r12
    KEEP column, r13
    KEEP longest, r14                           ; of the games that follow a mistake
    KEEP fastest, r15                           ; of the wins
    LOCAL best, 8
    LOCAL played, Verdict_size
    LOCAL plies, 4
    ENTER_FRAME
    mov     position, rdi
    mov     scores, rsi
    mov     [best], rdx
    xor     longest.d, longest.d
    mov     fastest.d, -1                       ; as an unsigned number, more than any
    xor     column.d, column.d
.next_column:
    WHEN    [scores + column * 4], SCORE_NONE, .considered
    CELLS_OF edx, position
    INVOKE  plies_to_end, dword [scores + column * 4], dword [position + Grid.stones], edx
    mov     [plies], eax
    INVOKE  set_result, &[played], dword [scores + column * 4]
    INVOKE  is_mistake, [best], &[played]
    test    eax, eax
    jnz     .mistake
    cmp     dword [played + Verdict.kind], VERDICT_WINS
    jne     .considered
    cmp     [plies], fastest.d
    cmovb   fastest.d, [plies]
    jmp     .considered
.mistake:
    cmp     [plies], longest.d
    cmova   longest.d, [plies]
.considered:
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .next_column

    mov     eax, longest.d
    cmp     fastest.d, eax
    cmovb   eax, fastest.d
    RETURN
ENDPROC

; Grades a column from the score of each. One that cannot be played forfeits the game.
;   void grade_column(const Grid *position, const int32_t *scores, uint32_t column, Grading *grading)
; Some column can be played. Any number is safe as the choice.
PROC grade_column
    KEEP position, rbx
    KEEP scores, r12
    KEEP column, r13
    KEEP grading, r14
    ENTER_FRAME
    mov     position, rdi
    mov     scores, rsi
    mov     column.d, edx
    mov     grading, rcx
    mov     dword [grading + Grading.exact], 1
    INVOKE  best_column, scores, dword [position + Grid.width]
    mov     eax, eax                            ; a 32-bit result, about to be an index
    INVOKE  set_result, &[grading + Grading.best], dword [scores + rax * 4]

    mov     esi, -1
    cmp     column.d, [position + Grid.width]
    jae     .score_known
    WHEN    [scores + column * 4], SCORE_NONE, .score_known
    mov     esi, [scores + column * 4]
.score_known:
    INVOKE  set_result, &[grading + Grading.played], esi

    INVOKE  lookahead_needed, position, scores, &[grading + Grading.best]
    xor     ecx, ecx
    test    eax, eax
    setnz   cl
    mov     [grading + Grading.at_stake], ecx
    INVOKE  weigh_move, grading, position, eax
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

; Finds a grading's two results, before a move and after it. Returns 1 if the move is a mistake, 0 if
; it is not, or SCORE_STOPPED. A column that cannot be played forfeits the game.
;   int32_t judge_column(const Grid *position, uint32_t column, const Grading *next, Grading *grading,
;                        const Scorer *scorer)
; The game is not over, and any number is safe as the column. `next` is the grading of the reply, if
; its best verdict is known, and otherwise null.
PROC judge_column
    KEEP position, rbx
    KEEP column, r12
    KEEP grading, r13
    KEEP scorer, r14
    KEEP score, r15                             ; 1, 0 or -1
    TEMP next, rdx
    ENTER_FRAME
    mov     position, rdi
    mov     column.d, esi
    mov     grading, rcx
    mov     scorer, r8

    ; What the move left. The reply's grading has that already, from the other side.
    test    next, next
    jz      .solve_after
    mov     score.d, [next + Grading.best + Verdict.value]
    neg     score.d
    jmp     .after_known
.solve_after:
    mov     score.d, -1
    cmp     column.d, [position + Grid.width]
    jae     .after_known
    INVOKE  grid_landing, position, column.d
    cmp     eax, NO_MOVE
    je      .after_known
    INVOKE  grid_move_score, position, column.d, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .stopped
    mov     score.d, eax
.after_known:
    INVOKE  set_result, &[grading + Grading.played], score.d

    ; What there was before it. A move that left a win was played from one.
    cmp     score.d, 1
    je      .before_known
    INVOKE  [scorer + Scorer.score_grid], [scorer + Scorer.context], position, -1, 1
    cmp     eax, SCORE_STOPPED
    je      .stopped
    mov     score.d, eax
.before_known:
    INVOKE  set_result, &[grading + Grading.best], score.d
    INVOKE  is_mistake, &[grading + Grading.best], &[grading + Grading.played]
.stopped:
    RETURN
ENDPROC

; Grades one move of a game, which is much faster than a review. It does not find out how long a
; game would last, so its lookahead is to the full board. Returns 0 if cancelled.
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
    LOCAL position, Grid_size
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     next, rdx
    mov     grading, rcx
    mov     scorer, r8
    CLEAR   Grading, [grading]
    mov     dword [grading + Grading.best + Verdict.kind], VERDICT_ESTIMATE
    mov     dword [grading + Grading.played + Verdict.kind], VERDICT_ESTIMATE

    mov     nodes.d, GRADE_NODES
    test    next, next
    jz      .budget_known
    cmp     dword [next + Grading.best + Verdict.kind], VERDICT_ESTIMATE
    jne     .budget_known
    xor     next.d, next.d
    mov     nodes.d, UNLIKELY_GRADE_NODES
.budget_known:
    INVOKE  set_proof_budget, board, nodes, scorer
    INVOKE  grid_of_board, &[position], board
    INVOKE  judge_column, &[position], move.d, next, grading, scorer

    ; Keeping the result earns credit only where it could have been thrown away.
    test    eax, eax
    jnz     .judged
    INVOKE  result_is_at_stake, board, dword [grading + Grading.best + Verdict.value], scorer
.judged:
    cmp     eax, SCORE_STOPPED
    je      .weigh
    mov     [grading + Grading.at_stake], eax
    mov     dword [grading + Grading.exact], 1
.weigh:
    INVOKE  end_proof_budget, scorer
    CELLS_OF edx, position
    sub     edx, [position + Grid.stones]
    INVOKE  weigh_move, grading, &[position], edx
    mov     eax, [grading + Grading.exact]
    test    eax, eax
    jnz     .done
    INVOKE  ran_out_of_budget, board, scorer
.done:
    RETURN
ENDPROC
