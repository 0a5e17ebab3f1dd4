; The course of a training. The prompt and the full-screen game both read Training.step, and call the
; procedure that it asks for.
;
;   STEP_FIND    training_find                                    ->  STEP_TRY, STEP_SHOW or STEP_EMPTY
;   STEP_SHOW    training_advance                                 ->  STEP_FIND
;   STEP_TRY     training_try, training_hint, training_give_up    ->  STEP_TRY, STEP_REPLY or STEP_DONE
;   STEP_REPLY   training_reply                                   ->  STEP_TRY or STEP_DONE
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

; Makes the taught move or else a perfect one the answer, unless there is an answer already. Returns 0
; if cancelled.
;   uint32_t find_answer(Training *training, const Scorer *scorer)
PROC find_answer
    KEEP training, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     eax, [training + Training.answer_known]
    test    eax, eax
    jnz     .done
    INVOKE  taught_columns, training
    bsf     eax, eax
    jz      .none_is_taught
    and     eax, 7
    jmp     .chosen
.none_is_taught:
    LOAD_BOARD rdi
    INVOKE  choose_move, rdi, LEVEL_PERFECT, 0, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
.chosen:
    INVOKE  set_answer, training, eax, scorer
.done:
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Leaves an attempt for the host. It is on the first move since Training.start, or else on this column.
;   void note_attempt(Training *training, uint32_t result, uint32_t column)
PRIVATE note_attempt
    TEMP training, rdi
    TEMP column, rdx
    TEMP session, rax
    TEMP start, rcx
    mov     session, [training + Training.session]
    mov     start.d, [training + Training.start]
    cmp     start.d, [session + Session.length]
    jae     .column_known
    movzx   column.d, word [session + Session.moves + start * 2]
.column_known:
    mov     [training + Training.attempt + Attempt.result], esi
    mov     [training + Training.attempt + Attempt.column], column.d
    mov     [training + Training.attempt + Attempt.length], start.d
    mov     eax, [training + Training.puzzle_rating]
    mov     [training + Training.attempt + Attempt.rating], eax
    RETURN
ENDPROC

; The same for right moves that have been played.
;   void note_success(Training *training)
PRIVATE note_success
    TEMP training, rdi
    ENTER_FRAME
    mov     esi, ATTEMPT_SOLVED
    WHEN    [training + Training.assisted], 0, .result_known
    mov     esi, ATTEMPT_HELPED
.result_known:
    INVOKE  note_attempt, training, esi, 0
    RETURN
ENDPROC

; Ends the task with this news.
%macro END_TASK 1.nolist
    mov     dword [training + Training.news], %1
    mov     dword [training + Training.hint], 0
    mov     dword [training + Training.step], STEP_DONE
%endmacro

; 1 if the move just played ends a task that is played out: the game is over, or the task's point is
; on the board. Otherwise 0.
;   uint32_t is_point_made(const Training *training)
PRIVATE is_point_made
    KEEP training, rbx
    KEEP board, r12
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     training, rdi
    LOAD_BOARD board
    cmp     dword [board + Board.outcome], PLAYING
    jne     .yes
    mov     ecx, [training + Training.moves_needed]
    dec     ecx                                 ; unsigned, 0 is now more than any game has
    xor     eax, eax
    cmp     [training + Training.moves_made], ecx
    jbe     .done
    WHEN    [training + Training.point + Place.column], 0, .yes
    INVOKE  rack_from_board, &[rack], board
    INVOKE  spot_of, &[training + Training.point]
    mov     edx, [board + Board.turn]
    xor     edx, 1
    INVOKE  is_threat, &[rack], eax, edx
.done:
    RETURN
.yes:
    mov     eax, 1
    RETURN
ENDPROC

; Plays a right move. That ends a mistake, and any other task goes on until its point is made.
; Returns 0 if cancelled.
;   uint32_t accept_try(Training *training, uint32_t move, const Scorer *scorer)
PRIVATE accept_try
    KEEP training, rbx
    KEEP move, r12
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .one_move
    WHEN    [training + Training.mode], TRAIN_PUNISH, .one_move
    inc     dword [training + Training.moves_made]
    INVOKE  play_taught, training, move.d
    INVOKE  is_point_made, training
    test    eax, eax
    jz      .goes_on
    INVOKE  note_success, training
    END_TASK NEWS_WON
    jmp     .taken

.goes_on:
    mov     dword [training + Training.hint], 0
    mov     dword [training + Training.step], STEP_REPLY
    WHEN    [training + Training.mode], TRAIN_PERFECT, .each_move_counts
    cmp     dword [training + Training.mode], TRAIN_PUZZLES
    jne     .taken
    cmp     dword [training + Training.moves_made], 1
    jne     .taken
    mov     dword [training + Training.news], NEWS_PLAY_ON
    jmp     .taken
.each_move_counts:
    INVOKE  note_success, training
    jmp     .taken

.one_move:
    INVOKE  set_answer, training, move.d, rdx
    test    eax, eax
    jz      .done
    INVOKE  session_play, [training + Training.session], move.d
    INVOKE  note_success, training
    END_TASK NEWS_RIGHT
.taken:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Judges a wrong move. That ends a task whose result is stored, with its answer. Elsewhere the player
; tries again. Returns 0 if cancelled.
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
    WHEN    [training + Training.mode], TRAIN_LESSONS, .refute
    INVOKE  judge_try, board, move.d, &[training + Training.wrong_try], scorer
    test    eax, eax
    jz      .done
    WHEN    [training + Training.mode], TRAIN_PERFECT, .slip
    INVOKE  find_answer, training, scorer
    test    eax, eax
    jz      .done
    INVOKE  note_attempt, training, ATTEMPT_FAILED, move.d
    END_TASK NEWS_WRONG
    mov     eax, 1
.done:
    RETURN

.slip:
    INVOKE  note_attempt, training, ATTEMPT_FAILED, move.d
    mov     dword [training + Training.news], NEWS_SLIPPED
    jmp     .try_again
.refute:
    INVOKE  annotate_move, board, move.d, 0, &[training + WRONG_TRY], scorer
    test    eax, eax
    jz      .done
    INVOKE  line_from_move, board, move.d, REFUTATION_PLIES, &[training + REFUTATION], scorer
    test    eax, eax
    jz      .done
    mov     dword [training + Training.news], NEWS_REFUTED
.try_again:
    mov     dword [training + Training.assisted], 1
    mov     eax, 1
    RETURN
ENDPROC

; Takes the player's move, which is right if it keeps the goal. If another is being taught, the player
; is told so first, and outside a lesson may then insist.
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

    INVOKE  keeps_to_teaching, training, move.d
    test    eax, eax
    jnz     .right
    lea     eax, [move + 1]
    xchg    eax, [training + Training.strayed]
    WHEN    [training + Training.mode], TRAIN_LESSONS, .strayed
    cmp     eax, [training + Training.strayed]
    jne     .strayed
.right:
    INVOKE  accept_try, training, move.d, scorer
    RETURN
.strayed:
    INVOKE  reveal_move, training, scorer       ; a taught move takes no search
    mov     dword [training + Training.news], NEWS_STRAYED
    RETURN
.wrong:
    INVOKE  reject_try, training, move.d, scorer
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Ends the task by giving its answer. In a lesson, the player still has to play that.
;   uint32_t training_give_up(Training *training, const Scorer *scorer)
; The step is STEP_TRY.
PROC training_give_up
    KEEP training, rbx
    ENTER_FRAME
    mov     training, rdi
    mov     dword [training + Training.news], NEWS_NONE
    WHEN    [training + Training.mode], TRAIN_LESSONS, .reveal
    INVOKE  find_answer, training, rsi
    test    eax, eax
    jz      .done
    INVOKE  note_attempt, training, ATTEMPT_FAILED, dword [training + ANSWER_VERDICT + Verdict.choice]
    END_TASK NEWS_GAVE_UP
    mov     eax, 1
.done:
    RETURN
.reveal:
    INVOKE  reveal_move, training, rsi
    RETURN
ENDPROC

; Plays the defence's move.
;   uint32_t training_reply(Training *training, const Scorer *scorer)
; The step is STEP_REPLY.
PROC training_reply
    KEEP training, rbx
    KEEP session, r12
    TEMP scorer, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     session, [training + Training.session]
    WHEN    [training + Training.mode], TRAIN_PERFECT, .probe
    INVOKE  session_choose, session, scorer
    jmp     .chosen
.probe:
    INVOKE  probing_defence, &[session + Session.board], &[training + Training.repertoire], &[training + Training.random], scorer
.chosen:
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  session_play, session, eax
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .board_is_full                      ; the player has kept the result, so this is no loss
    mov     dword [training + Training.answer_known], 0
    mov     dword [training + Training.strayed], 0
    mov     dword [training + Training.news], NEWS_REPLIED
    mov     dword [training + Training.step], STEP_TRY
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    jne     .replied
    mov     eax, [session + Session.length]
    mov     [training + Training.start], eax
    mov     dword [training + Training.assisted], 0
    jmp     .replied
.board_is_full:
    INVOKE  note_success, training
    END_TASK NEWS_WON
.replied:
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Leaves the present task, finished or not, for the next. After a lesson's last, the lesson is over.
;   void training_advance(Training *training)
PROC training_advance
    TEMP training, rdi
    TEMP lesson, rsi
    WHEN    [training + Training.step], STEP_FIND, .left
    mov     lesson, [training + Training.lesson]
    test    lesson, lesson
    jz      .left
    inc     dword [training + Training.stage]
    mov     eax, [lesson + Lesson.exercises]
    cmp     [training + Training.stage], eax
    jbe     .left
    mov     qword [training + Training.lesson], 0
    mov     dword [training + Training.stage], 0
.left:
    mov     dword [training + Training.news], NEWS_NONE
    mov     dword [training + Training.hint], 0
    mov     dword [training + Training.step], STEP_FIND
    RETURN
ENDPROC
