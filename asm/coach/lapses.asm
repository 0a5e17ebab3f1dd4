; The errors that a player can learn from. A *mistake* changes the result. A *miss* need not: it passes
; over a quick win, or leaves out a block in a lost position. A *lapse* is either.

%include "coach/rack.inc"

QUICK_WIN equ 3                                 ; the winner's own moves

; THEME_MISSED_WIN or THEME_MISSED_BLOCK if the played move is a miss, and otherwise THEME_NONE.
;   uint32_t miss_of(const Annotation *annotation)
PROC miss_of
    TEMP annotation, rdi
    WHEN    [annotation + Annotation.mark], MARK_BEST, .none
    WHEN    [annotation + Annotation.best + Verdict.kind], VERDICT_LOSES, .lost
    cmp     dword [annotation + Annotation.best + Verdict.kind], VERDICT_WINS
    jne     .none
    cmp     dword [annotation + Annotation.best + Verdict.amount], QUICK_WIN
    ja      .none
    mov     eax, THEME_MISSED_WIN
    RETURN
.lost:
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_LOSES
    jne     .none
    cmp     dword [annotation + Annotation.played + Verdict.amount], 1
    jne     .none
    WHEN    [annotation + Annotation.fault], THEME_BENEATH_THREAT, .none
    mov     eax, THEME_MISSED_BLOCK
    RETURN
.none:
    mov     eax, THEME_NONE
    RETURN
ENDPROC

; How many plies ahead one had to see that the played move is a lapse: to the end of the win that
; there was or of the loss that follows, whichever is nearer. 0 if it is no lapse.
;   uint32_t foresight_for(const Annotation *annotation)
PROC foresight_for
    KEEP annotation, rbx
    TEMP plies, rcx
    ENTER_FRAME
    mov     annotation, rdi
    WHEN    [annotation + Annotation.mark], MARK_MISTAKE, .lapse
    INVOKE  miss_of, annotation
    cmp     eax, THEME_NONE
    jne     .lapse
    xor     eax, eax
    RETURN
.lapse:
    mov     eax, UNKNOWN_FORESIGHT
    cmp     dword [annotation + Annotation.best + Verdict.kind], VERDICT_WINS
    jne     .by_the_loss
    imul    eax, [annotation + Annotation.best + Verdict.amount], 2
    dec     eax
.by_the_loss:
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_LOSES
    jne     .done
    imul    plies.d, [annotation + Annotation.played + Verdict.amount], 2
    cmp     plies.d, eax
    cmovb   eax, plies.d
.done:
    RETURN
ENDPROC

; 1 if one of the moves that have a verdict would be a mistake, and otherwise 0.
;   uint32_t could_have_erred(const Annotation *annotation)
PROC could_have_erred
    KEEP annotation, rbx
    KEEP verdict, r12
    KEEP remaining, r13
    ENTER_FRAME
    mov     annotation, rdi
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
.next_verdict:
    xor     eax, eax
    sub     remaining.d, 1
    jb      .done
    INVOKE  is_mistake, &[annotation + Annotation.best], verdict
    add     verdict, Verdict_size
    test    eax, eax
    jz      .next_verdict
.done:
    RETURN
ENDPROC

; 1 if a move could be a miss, 0 if not, or SCORE_STOPPED. This is far quicker than a review.
;   int32_t could_be_miss(const Board *board, uint32_t move, const Scorer *scorer)
PRIVATE could_be_miss
    KEEP board, rbx
    KEEP scorer, r12
    KEEP quick, r13
    LOCAL reason, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rdx
    INVOKE  one_move_theme, board, esi, &[reason]
    cmp     eax, THEME_MISSED_BLOCK
    je      .yes
    mov     edi, [board + Board.plies]
    add     edi, 2 * QUICK_WIN - 1
    INVOKE  win_score, edi, CELLS
    mov     quick.d, 1                          ; near a full board, any win is quick
    cmp     eax, quick.d
    cmovg   quick.d, eax
    lea     esi, [quick - 1]
    INVOKE  board_score, board, esi, quick.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, quick.d
    je      .yes
    xor     eax, eax
.done:
    RETURN
.yes:
    mov     eax, 1
    RETURN
ENDPROC

; How hard it is to find a move that is no mistake, as an exam has it.
;   uint32_t difficulty_of(const Board *board, const Annotation *annotation)
PRIVATE difficulty_of
    KEEP annotation, rbx
    TEMP verdict, rsi
    TEMP remaining, rcx
    LOCAL position, Grid_size
    LOCAL scores, 4 * COLUMNS
    LOCAL grading, Grading_size
    ENTER_FRAME
    mov     annotation, rsi
    mov     rsi, rdi
    INVOKE  grid_of_board, &[position], rsi
    lea     rdi, [scores]
    mov     eax, SCORE_NONE
    mov     ecx, COLUMNS
    rep stosd
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
.next_verdict:
    mov     eax, [verdict + Verdict.choice]
    mov     edx, [verdict + Verdict.score]
    mov     [scores + rax * 4], edx
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    INVOKE  grade_column, &[position], &[scores], dword [annotation + Annotation.played + Verdict.choice], &[grading]
    mov     eax, [grading + Grading.difficulty]
    RETURN
ENDPROC

; Finds whether a move is a lapse, and of what kind. Returns 0 if cancelled.
;   uint32_t find_lapse(const Board *board, uint32_t move, uint32_t is_mistake, Lapse *lapse,
;                       const Scorer *scorer)
; The board is the standard one, and the move is legal. `is_mistake` is what its grade says.
PROC find_lapse
    KEEP board, rbx
    KEEP move, r12
    KEEP lapse, r13
    KEEP scorer, r14
    LOCAL annotation, Annotation_size
    LOCAL reason, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     lapse, rcx
    mov     scorer, r8
    CLEAR   Lapse, [lapse]

    ; 1. Is it one?
    test    edx, edx
    jnz     .review
    INVOKE  could_be_miss, board, move.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    test    eax, eax
    jz      .found
.review:
    INVOKE  annotate_move, board, move.d, 0, &[annotation], scorer
    test    eax, eax
    jz      .cancelled
    INVOKE  foresight_for, &[annotation]
    mov     [lapse + Lapse.foresight], eax
    test    eax, eax
    jz      .found

    ; 2. A miss is easy, and is its own theme.
    INVOKE  miss_of, &[annotation]
    mov     [lapse + Lapse.theme], eax
    cmp     eax, THEME_NONE
    jne     .found

    ; 3. A mistake has the theme of what punishes it or, if it only draws, of the win that there was.
    INVOKE  difficulty_of, board, &[annotation]
    mov     [lapse + Lapse.difficulty], eax
    mov     eax, [annotation + Annotation.fault]
    cmp     eax, THEME_NONE
    jne     .theme_known
    cmp     dword [board + Board.plies], OPENING_STONES
    jb      .theme_known
    WHEN    [annotation + Annotation.played + Verdict.kind], VERDICT_DRAWS, .only_draws
    INVOKE  reason_after, board, &[annotation + Annotation.played], FOR_REPLIER, &[reason], scorer
    jmp     .reason_sought
.only_draws:
    INVOKE  reason_for_best, board, &[annotation + Annotation.best], &[reason], scorer
.reason_sought:
    test    eax, eax
    jz      .cancelled
    mov     eax, [reason + Reason.theme]
.theme_known:
    mov     [lapse + Lapse.theme], eax
.found:
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
