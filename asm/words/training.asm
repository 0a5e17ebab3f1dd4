; What a training says, in every front end: the task, the news of the last step, and the progress.

%include "words/words.inc"
%include "training/training.inc"

MINUTE  equ 60
HOUR    equ 60 * MINUTE
DAY     equ 24 * HOUR

SHOWN_MOVES equ 16                              ; of a line: what fits in one row

; A wait of so many seconds, rounded up: "2 minutes", "1 hour", "3 days".
;   void write_wait(Text *text, int64_t seconds)
PRIVATE write_wait
    KEEP text, rbx
    KEEP count, r12
    TEMP seconds, rsi
    TEMP unit, rcx
    TEMP name, r8
    ENTER_FRAME
    mov     text, rdi
    mov     unit.d, MINUTE
    LOAD_TEXT name, "minute"
    cmp     seconds, HOUR - MINUTE
    jle     .unit_known
    mov     unit.d, HOUR
    LOAD_TEXT name, "hour"
    cmp     seconds, DAY - HOUR
    jle     .unit_known
    mov     unit.d, DAY
    LOAD_TEXT name, "day"
.unit_known:
    lea     rax, [seconds + unit - 1]
    xor     edx, edx
    div     unit
    mov     count, rax
    WRITE   "%d %s", count.d, name
    cmp     count, 1
    je      .done
    WRITE   "s"
.done:
    RETURN
ENDPROC

; Why there is no mistake to set.
;   void write_none_due(Text *text, const Training *training)
PRIVATE write_none_due
    KEEP text, rbx
    KEEP training, r12
    LOCAL counts, CardCounts_size
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    INVOKE  count_cards, training, &[counts]
    cmp     dword [counts + CardCounts.waiting], 0
    jne     .some_wait
    cmp     dword [counts + CardCounts.learnt], 0
    jne     .all_learnt
    WRITE   "No mistake of yours is known yet. They come from your 7x6 games against the computer."
    RETURN
.all_learnt:
    WRITE   "You have learnt every mistake from your games. Play on, and make some new ones."
    RETURN
.some_wait:
    WRITE   "No more mistakes are due. The next comes back in "
    mov     rsi, [counts + CardCounts.next_due]
    sub     rsi, [training + Training.now]
    INVOKE  write_wait, text, rsi
    WRITE   "."
    RETURN
ENDPROC

; What the player is to do, or was; nothing at STEP_FIND.
;   void write_training_task(Text *text, const Training *training)
PROC write_training_task
    KEEP text, rbx
    KEEP training, r12
    KEEP side, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.step], STEP_FIND, .done
    WHEN    [training + Training.step], STEP_EMPTY, .none_is_due
    WHEN    [training + Training.mode], TRAIN_PERFECT, .game
    mov     rax, [training + Training.session]
    INVOKE  side_name, dword [rax + Session.seats + Seat.is_computer]   ; if X is the computer, O
    mov     side, rax
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .mistake

    WRITE   "Puzzle %d, rated %d: ", dword [training + Training.number], dword [training + Training.puzzle_rating]
    WHEN    [training + Training.goal], 1, .one_move_wins
    WRITE   "%s to move. Only one move saves the game.", side
    RETURN
.one_move_wins:
    WRITE   "%s to move. Only one move wins.", side
    RETURN

.mistake:
    INVOKE  card_at, training, [training + Training.card]
    mov     ecx, [rax + Card.played]
    inc     ecx
    WRITE   "Mistake %d: here you played column %d. ", dword [training + Training.number], ecx
    WHEN    [training + Training.goal], 1, .a_move_wins
    WRITE   "%s to move and save the game.", side
    RETURN
.a_move_wins:
    WRITE   "%s to move and win.", side
    RETURN

.game:
    WRITE   "Game %d: you are X, and have a win. Keep it to the end.", dword [training + Training.number]
.done:
    RETURN
.none_is_due:
    INVOKE  write_none_due, text, training
    RETURN
ENDPROC

; The latest hint.
;   void write_training_hint(Text *text, const Training *training)
PRIVATE write_training_hint
    KEEP text, rbx
    KEEP training, r12
    KEEP index, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.hint], HINT_CELLS, .cells
    WHEN    [training + Training.hint], HINT_COLUMNS, .columns
    INVOKE  side_name, dword [training + ANSWER_REASON + Reason.side]
    WRITE   "Hint: the theme, for %s, is ", rax
    INVOKE  theme_name, dword [training + ANSWER_REASON + Reason.theme]
    WRITE   "%s: ", rax
    INVOKE  theme_summary, dword [training + ANSWER_REASON + Reason.theme]
    WRITE   "%s.", rax
    RETURN

.cells:
    WRITE   "Hint: look at "
    xor     index.d, index.d
.next_cell:
    INVOKE  write_place, text, &[training + ANSWER_REASON + Reason.cells + Places.places + index * Place_size]
    inc     index.d
    cmp     index.d, [training + ANSWER_REASON + Reason.cells + Places.count]
    jae     .full_stop
    WRITE   "; "
    jmp     .next_cell
.full_stop:
    WRITE   "."
    RETURN

.columns:
    INVOKE  answer_and_decoy, training
    bsf     edx, eax
    bsr     ecx, eax
    cmp     edx, ecx
    je      .no_move_is_wrong
    WRITE   "Hint: it is column %d or column %d.", &[rdx + 1], &[rcx + 1]
    RETURN
.no_move_is_wrong:
    WRITE   "Hint: no move gives it away."
    RETURN
ENDPROC

; "column 3 wins in 4."
;   void write_move_and_verdict(Text *text, const Board *board, const Verdict *verdict)
PRIVATE write_move_and_verdict
    KEEP text, rbx
    KEEP verdict, r12
    ENTER_FRAME
    mov     text, rdi
    mov     verdict, rdx
    INVOKE  write_move, text, rsi, dword [verdict + Verdict.choice]
    WRITE   " "
    INVOKE  write_verdict, text, verdict
    WRITE   "."
    RETURN
ENDPROC

; " Also right: 5, 6.", if other columns keep the result that the answer keeps.
;   void write_other_answers(Text *text, const Annotation *answer)
PRIVATE write_other_answers
    KEEP text, rbx
    KEEP answer, r12
    KEEP index, r13
    KEEP lead_in, r14
    KEEP closing, r15
    TEMP verdict, rax
    ENTER_FRAME
    mov     text, rdi
    mov     answer, rsi
    LOAD_TEXT lead_in, " Also right: "
    LOAD_TEXT closing, ""
    xor     index.d, index.d
.next_verdict:
    imul    verdict, index, Verdict_size
    lea     verdict, [answer + Annotation.verdicts + verdict]
    mov     ecx, [verdict + Verdict.kind]
    cmp     ecx, [answer + Annotation.played + Verdict.kind]
    jne     .considered
    mov     ecx, [verdict + Verdict.choice]
    cmp     ecx, [answer + Annotation.played + Verdict.choice]
    je      .considered
    inc     ecx
    WRITE   "%s%d", lead_in, ecx
    LOAD_TEXT lead_in, ", "
    LOAD_TEXT closing, "."
.considered:
    inc     index.d
    cmp     index.d, [answer + Annotation.count]
    jb      .next_verdict
    WRITE   "%s", closing
    RETURN
ENDPROC

; How the best play after a judged move begins, unless that move ends the game.
;   void write_sequel(Text *text, const Board *board, const Judgement *judgement)
PRIVATE write_sequel
    KEEP text, rbx
    KEEP board, r12
    KEEP judgement, r13
    TEMP line, rdx
    TEMP replier, r8
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     judgement, rdx
    cmp     dword [judgement + Judgement.explanation + Explanation.line + Variation.length], 0
    je      .done
    WRITE   "Best play after it:"
    mov     replier.d, [judgement + Judgement.annotation + Annotation.side]
    xor     replier.d, 1
    lea     line, [judgement + Judgement.explanation + Explanation.line]
    mov     ecx, SHOWN_MOVES
    cmp     ecx, [line + Variation.length]
    cmova   ecx, [line + Variation.length]
    INVOKE  write_moves, text, board, &[line + Variation.moves], ecx, replier.d
    cmp     dword [judgement + Judgement.explanation + Explanation.line + Variation.length], SHOWN_MOVES
    jbe     .done
    WRITE   " ..."
.done:
    RETURN
ENDPROC

; What punishes the wrong try: its theme if it has one, or else its line. What it missed is left to
; the answer.
;   void write_punishment(Text *text, const Board *board, const Judgement *wrong_try)
PRIVATE write_punishment
    KEEP text, rbx
    KEEP board, r12
    KEEP wrong_try, r13
    TEMP reason, rdx
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     wrong_try, rdx
    lea     reason, [wrong_try + Judgement.explanation + Explanation.reason]
    cmp     dword [reason + Reason.framing], FRAMED_AS_MISSED
    jne     .reason_chosen
    lea     reason, [wrong_try + Judgement.explanation + Explanation.contrast]
.reason_chosen:
    cmp     dword [reason + Reason.theme], THEME_NONE
    je      .no_theme
    INVOKE  write_reason, text, board, reason
    RETURN
.no_theme:
    INVOKE  write_sequel, text, board, wrong_try
    RETURN
ENDPROC

; One of the NEWS_PARTS sentences on what has just happened, from 0. Any of them may be empty.
;   void write_training_news(Text *text, const Training *training, uint32_t part)
PROC write_training_news
    KEEP text, rbx
    KEEP training, r12
    KEEP board, r13
    TEMP part, rdx
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    LOAD_BOARD board
    WHEN    [training + Training.news], NEWS_WRONG, .after_wrong_try
    WHEN    [training + Training.news], NEWS_RIGHT, .on_the_answer
    WHEN    [training + Training.news], NEWS_GAVE_UP, .on_the_answer
    test    part.d, part.d
    jnz     .done
    WHEN    [training + Training.news], NEWS_HINT, .hint
    WHEN    [training + Training.news], NEWS_REPLIED, .replied
    WHEN    [training + Training.news], NEWS_WON, .won
.done:
    RETURN
.hint:
    INVOKE  write_training_hint, text, training
    RETURN
.replied:
    mov     rax, [training + Training.session]
    mov     ecx, [rax + Session.length]
    movzx   edx, word [rax + Session.moves + rcx * 2 - 2]
    INVOKE  write_computer_move, text, board, edx
    RETURN
.won:
    WRITE   "You win, and never let go of it. Well played!"
    RETURN

    ; Parts 0 and 1 are on a wrong try.
.after_wrong_try:
    cmp     part.d, 1
    ja      .on_the_answer
    je      .punishment
    WHEN    [training + Training.mode], TRAIN_PERFECT, .win_given_away
    WRITE   "Not that one: "
    jmp     .wrong_verdict
.win_given_away:
    WRITE   "That gives the win away: "
.wrong_verdict:
    INVOKE  write_move_and_verdict, text, board, &[training + Training.wrong_try + Judgement.annotation + Annotation.played]
    RETURN
.punishment:
    INVOKE  write_punishment, text, board, &[training + Training.wrong_try]
    RETURN

    ; Parts 2, 3 and 4 are on the answer.
.on_the_answer:
    cmp     part.d, 2
    jb      .done
    cmp     part.d, 3
    je      .reason
    ja      .line
    WHEN    [training + Training.news], NEWS_RIGHT, .right
    WRITE   "The answer: "
    jmp     .right_verdict
.right:
    WRITE   "Right: "
.right_verdict:
    INVOKE  write_move_and_verdict, text, board, &[training + ANSWER_VERDICT]
    INVOKE  write_other_answers, text, &[training + ANSWER]
    RETURN
.reason:
    cmp     dword [training + ANSWER_REASON + Reason.theme], THEME_NONE
    je      .no_theme
    INVOKE  write_reason, text, board, &[training + ANSWER_REASON]
    RETURN
.no_theme:
    WRITE   "There is no short reason for it."
    RETURN
.line:
    INVOKE  write_sequel, text, board, &[training + Training.answer]
    RETURN
ENDPROC

; How far the player has come: their rating, their cards, or their mastery of the opening.
;   void write_training_status(Text *text, const Training *training)
PROC write_training_status
    KEEP text, rbx
    KEEP training, r12
    LOCAL counts, CardCounts_size
    LOCAL known, 4 * OPENING_MOVES
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .cards
    WHEN    [training + Training.mode], TRAIN_PERFECT, .mastery
    WRITE   "Your puzzle rating is %d", dword [training + Training.rating]
    cmp     dword [training + Training.step], STEP_DONE
    jne     .full_stop
    mov     eax, [training + Training.rating]
    sub     eax, [training + Training.rating_before]
    js      .fell
    WRITE   " (+%d)", eax
    jmp     .full_stop
.fell:
    WRITE   " (%d)", eax
.full_stop:
    WRITE   "."
    RETURN

.cards:
    INVOKE  count_cards, training, &[counts]
    WRITE   "Your mistakes: %d due, ", dword [counts + CardCounts.due]
    WRITE   "%d to come back, %d learnt.", dword [counts + CardCounts.waiting], dword [counts + CardCounts.learnt]
    RETURN

.mastery:
    INVOKE  opening_mastery, training, &[known]
    WRITE   "Opening mastered: %d%s. ", eax, "%"
    WRITE   "Move 1: %d of 1; move 2: %d of 7; ", dword [known], dword [known + 4]
    WRITE   "move 3: %d of 49; move 4: %d of 343.", dword [known + 8], dword [known + 12]
    RETURN
ENDPROC
