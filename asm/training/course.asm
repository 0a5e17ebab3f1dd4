; The course of a training. The prompt and the full-screen game both read Training.step, and call the
; procedure that it asks for.
;
;   STEP_FIND    training_find                                    ->  STEP_TRY, or STEP_EMPTY
;   STEP_TRY     training_try, training_hint, training_give_up    ->  STEP_TRY, STEP_REPLY or STEP_DONE
;   STEP_REPLY   training_reply                                   ->  STEP_TRY
;   STEP_DONE    training_advance                                 ->  STEP_FIND
;
; Each that takes a scorer returns 0 if it was cancelled, and then leaves the step as it was. After
; each, Training.news is what there is to tell, and Training.attempt what there is to store.

%include "include/prelude.inc"
%include "include/structures.inc"
%include "training/training.inc"

REFUTATION_PLIES equ 8

; Has the coach judge and explain a legal move. Returns 0 if cancelled.
;   uint32_t judge_try(const Board *board, uint32_t move, Judgement *judgement, const Scorer *scorer)
PRIVATE judge_try
    KEEP board, rbx
    KEEP judgement, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     board, rdi
    mov     judgement, rdx
    mov     scorer, rcx
    INVOKE  annotate_move, board, esi, 0, &[judgement + Judgement.annotation], scorer
    test    eax, eax
    jz      .done
    INVOKE  explain_move, board, &[judgement + Judgement.annotation], &[judgement + Judgement.explanation], scorer
.done:
    RETURN
ENDPROC

; Makes this legal move the answer, unless it is already. Returns 0 if cancelled.
;   uint32_t set_answer(Training *training, uint32_t move, const Scorer *scorer)
PRIVATE set_answer
    KEEP training, rbx
    TEMP move, rsi
    TEMP scorer, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rdx
    mov     eax, 1
    WHEN    [training + Training.answer_known], 0, .judge
    cmp     move.d, [training + ANSWER_VERDICT + Verdict.choice]
    je      .done
.judge:
    LOAD_BOARD rdi
    INVOKE  judge_try, rdi, move.d, &[training + Training.answer], scorer
    mov     [training + Training.answer_known], eax
.done:
    RETURN
ENDPROC

; Makes a perfect move the answer, unless there is an answer already. Returns 0 if cancelled.
;   uint32_t find_answer(Training *training, const Scorer *scorer)
PRIVATE find_answer
    KEEP training, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     eax, [training + Training.answer_known]
    test    eax, eax
    jnz     .done
    LOAD_BOARD rdi
    INVOKE  choose_move, rdi, LEVEL_PERFECT, 0, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  set_answer, training, eax, scorer
.done:
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Ends the turn with this result and this news, and leaves the attempt for the host.
;   void end_turn(Training *training, uint32_t result, uint32_t column, uint32_t news)
PRIVATE end_turn
    TEMP training, rdi
    mov     [training + Training.attempt + Attempt.result], esi
    mov     [training + Training.attempt + Attempt.column], edx
    mov     [training + Training.news], ecx
    mov     rax, [training + Training.session]
    mov     eax, [rax + Session.length]
    mov     [training + Training.attempt + Attempt.length], eax
    mov     eax, [training + Training.puzzle_rating]
    mov     [training + Training.attempt + Attempt.rating], eax
    mov     dword [training + Training.hint], 0
    mov     dword [training + Training.step], STEP_DONE
    RETURN
ENDPROC

; Plays a right move. That ends a task of one move; one that is played out goes on to the win.
; Returns 0 if cancelled.
;   uint32_t accept_try(Training *training, uint32_t move, const Scorer *scorer)
PRIVATE accept_try
    KEEP training, rbx
    KEEP move, r12
    KEEP news, r13
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    mov     news.d, NEWS_WON
    WHEN    [training + Training.mode], TRAIN_PERFECT, .play
    WHEN    [training + Training.mode], TRAIN_FASTEST, .play
    mov     news.d, NEWS_RIGHT
    INVOKE  set_answer, training, move.d, rdx
    test    eax, eax
    jz      .done
.play:
    mov     esi, ATTEMPT_SOLVED
    WHEN    [training + Training.hint], 0, .result_known
    mov     esi, ATTEMPT_HELPED
.result_known:
    INVOKE  end_turn, training, esi, move.d, news.d
    INVOKE  session_play, [training + Training.session], move.d
    cmp     news.d, NEWS_RIGHT
    je      .taken
    LOAD_BOARD rax
    cmp     dword [rax + Board.outcome], PLAYING
    jne     .taken
    mov     dword [training + Training.news], NEWS_NONE
    mov     dword [training + Training.step], STEP_REPLY
.taken:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Judges a wrong move. That ends the task with its answer, except that a fastest win may be tried
; again. Returns 0 if cancelled.
;   uint32_t reject_try(Training *training, uint32_t move, const Scorer *scorer)
PRIVATE reject_try
    KEEP training, rbx
    KEEP move, r12
    KEEP scorer, r13
    KEEP board, r14
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    mov     scorer, rdx
    LOAD_BOARD board
    WHEN    [training + Training.mode], TRAIN_FASTEST, .refute
    INVOKE  judge_try, board, move.d, &[training + Training.wrong_try], scorer
    test    eax, eax
    jz      .done
    INVOKE  find_answer, training, scorer
    test    eax, eax
    jz      .done
    INVOKE  end_turn, training, ATTEMPT_FAILED, move.d, NEWS_WRONG
    mov     eax, 1
.done:
    RETURN
.refute:
    INVOKE  annotate_move, board, move.d, 0, &[training + WRONG_TRY], scorer
    test    eax, eax
    jz      .done
    INVOKE  line_from_move, board, move.d, REFUTATION_PLIES, &[training + REFUTATION], scorer
    test    eax, eax
    jz      .done
    mov     dword [training + Training.news], NEWS_REFUTED
    RETURN
ENDPROC

; Takes the player's move, which is right if it keeps the goal.
;   uint32_t training_try(Training *training, uint32_t move, const Scorer *scorer)
; The step is STEP_TRY, and the move is legal.
PROC training_try
    KEEP training, rbx
    KEEP move, r12
    KEEP scorer, r13
    TEMP goal, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    mov     scorer, rdx
    mov     dword [training + Training.news], NEWS_NONE
    LOAD_BOARD rdi
    mov     goal.d, [training + Training.goal]
    lea     edx, [goal - 1]
    INVOKE  move_score, rdi, move.d, edx, goal.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    cmp     eax, [training + Training.goal]
    jl      .wrong
    INVOKE  accept_try, training, move.d, scorer
    RETURN
.wrong:
    INVOKE  reject_try, training, move.d, scorer
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Ends the task by giving its answer.
;   uint32_t training_give_up(Training *training, const Scorer *scorer)
; The step is STEP_TRY.
PROC training_give_up
    KEEP training, rbx
    ENTER_FRAME
    mov     training, rdi
    mov     dword [training + Training.news], NEWS_NONE
    INVOKE  find_answer, training, rsi
    test    eax, eax
    jz      .done
    INVOKE  end_turn, training, ATTEMPT_FAILED, dword [training + ANSWER_VERDICT + Verdict.choice], NEWS_GAVE_UP
    mov     eax, 1
.done:
    RETURN
ENDPROC

; A bit for the answer's column, and one for the best of the wrong ones if any is wrong.
;   uint32_t answer_and_decoy(const Training *training)
; The answer is known.
PROC answer_and_decoy
    TEMP training, rdi
    TEMP verdict, rsi
    TEMP remaining, rdx
    TEMP decoy, r8
    TEMP highest, r9
    lea     verdict, [training + ANSWER + Annotation.verdicts]
    mov     remaining.d, [training + ANSWER + Annotation.count]
    mov     decoy.d, [training + ANSWER_VERDICT + Verdict.choice]
    mov     highest.d, SCORE_NONE
.next_verdict:
    mov     eax, [verdict + Verdict.value]
    cmp     eax, [training + Training.goal]
    jge     .considered
    cmp     [verdict + Verdict.value], highest.d
    jle     .considered
    mov     highest.d, [verdict + Verdict.value]
    mov     decoy.d, [verdict + Verdict.choice]
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    xor     eax, eax
    mov     ecx, [training + ANSWER_VERDICT + Verdict.choice]
    bts     eax, ecx
    bts     eax, decoy.d
    RETURN
ENDPROC

; Gives the next hint that there is: the theme, then its cells, then two columns to choose between.
; After those it gives the answer.
;   uint32_t training_hint(Training *training, const Scorer *scorer)
; The step is STEP_TRY.
PROC training_hint
    KEEP training, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     dword [training + Training.news], NEWS_NONE
    WHEN    [training + Training.hint], HINT_COLUMNS, .no_hint_is_left
    INVOKE  find_answer, training, scorer
    test    eax, eax
    jz      .done
    mov     dword [training + Training.news], NEWS_HINT
    inc     dword [training + Training.hint]
    WHEN    [training + ANSWER_REASON + Reason.cells + Places.count], 0, .no_theme
    WHEN    [training + ANSWER_REASON + Reason.wins], 1, .done
    mov     ecx, [training + ANSWER_REASON + Reason.side]
    cmp     ecx, [training + ANSWER + Annotation.side]
    je      .done                               ; how the other side holds the draw is no hint
.no_theme:
    mov     dword [training + Training.hint], HINT_COLUMNS
.done:
    RETURN
.no_hint_is_left:
    INVOKE  training_give_up, training, scorer
    RETURN
ENDPROC

; Plays the defence's move.
;   uint32_t training_reply(Training *training, const Scorer *scorer)
; The step is STEP_REPLY.
PROC training_reply
    KEEP training, rbx
    TEMP scorer, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    WHEN    [training + Training.mode], TRAIN_PERFECT, .probe
    INVOKE  session_choose, [training + Training.session], scorer
    jmp     .chosen
.probe:
    LOAD_BOARD rdi
    INVOKE  probing_defence, rdi, &[training + Training.lessons], &[training + Training.random], scorer
.chosen:
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  session_play, [training + Training.session], eax    ; the player still wins, so play goes on
    mov     dword [training + Training.answer_known], 0
    mov     dword [training + Training.news], NEWS_REPLIED
    mov     dword [training + Training.step], STEP_TRY
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Leaves the present task, finished or not, for the next.
;   void training_advance(Training *training)
PROC training_advance
    TEMP training, rdi
    mov     dword [training + Training.news], NEWS_NONE
    mov     dword [training + Training.hint], 0
    mov     dword [training + Training.step], STEP_FIND
    RETURN
ENDPROC

; The known positions before each of X's moves in the opening: of 1, of 7, of 49 and of 343.
; Returns the mean of those shares, as a percentage rounded down.
;   uint32_t opening_mastery(const Training *training, uint32_t known[OPENING_MOVES])
PROC opening_mastery
    KEEP known, rbx
    TEMP training, rdi
    TEMP whole, r8
    TEMP index, rcx
    LOCAL empty, Bitboards_size
    ENTER_FRAME
    mov     known, rsi
    pxor    xmm0, xmm0
    movdqa  [empty], xmm0
    %if OPENING_MOVES != 4
        %error the counts are cleared as one vector
    %endif
    movdqu  [known], xmm0
    INVOKE  count_known, &[training + Training.lessons], &[empty], known, OPENING_MOVES

    mov     eax, [known]
    mov     whole.d, OPENING_MOVES
    mov     index.d, 1
.next_move:
    imul    eax, COLUMNS
    imul    whole.d, COLUMNS
    add     eax, [known + index * 4]
    inc     index.d
    cmp     index.d, OPENING_MOVES
    jb      .next_move
    imul    eax, 100
    xor     edx, edx
    div     whole.d
    RETURN
ENDPROC
