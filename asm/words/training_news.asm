; What a training says after each step: hints, answers, and what came of a try.

%include "words/words.inc"
%include "training/training.inc"

SHOWN_MOVES equ 16                              ; of a line: what fits in one row

; What is being taught: "the map", "the follow-up" or "the strategy".
;   const char *teacher_name(const Training *training)
PRIVATE teacher_name
    TEMP training, rdi
    LOAD_TEXT rax, "the strategy"
    WHEN    [training + Training.following], 0, .done
    LOAD_TEXT rax, "the follow-up"
    WHEN    [training + Training.aim], AIM_FOLLOW_UP, .done
    LOAD_TEXT rax, "the map"
.done:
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
    WHEN    [training + Training.hint], HINT_MOVE, .move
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

.move:
    mov     edx, [training + Training.hinted_column]
    inc     edx
    WRITE   "Hint: play column %d.", edx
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

; " Also right: 5, 6.", if other columns keep the goal.
;   void write_other_answers(Text *text, const Training *training)
PRIVATE write_other_answers
    KEEP text, rbx
    KEEP training, r12
    KEEP index, r13
    KEEP lead_in, r14
    KEEP closing, r15
    TEMP verdict, rax
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    LOAD_TEXT lead_in, " Also right: "
    LOAD_TEXT closing, ""
    xor     index.d, index.d
.next_verdict:
    imul    verdict, index, Verdict_size
    lea     verdict, [training + ANSWER + Annotation.verdicts + verdict]
    mov     ecx, [verdict + Verdict.value]
    cmp     ecx, [training + Training.goal]
    jl      .considered
    mov     ecx, [verdict + Verdict.choice]
    cmp     ecx, [training + ANSWER_VERDICT + Verdict.choice]
    je      .considered
    inc     ecx
    WRITE   "%s%d", lead_in, ecx
    LOAD_TEXT lead_in, ", "
    LOAD_TEXT closing, "."
.considered:
    inc     index.d
    cmp     index.d, [training + ANSWER + Annotation.count]
    jb      .next_verdict
    WRITE   "%s", closing
    RETURN
ENDPROC

; A new paragraph on how the best play after a judged move begins, unless that ends the game.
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
    WRITE   `\nBest play after it:`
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

; A new paragraph on what punishes the wrong try: its reason if it has one, or else its line. What it
; missed is left to the answer.
;   void write_punishment(Text *text, const Board *board, const Judgement *wrong_try)
PRIVATE write_punishment
    KEEP text, rbx
    KEEP board, r12
    KEEP wrong_try, r13
    KEEP reason, r14
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     wrong_try, rdx
    lea     reason, [wrong_try + Judgement.explanation + Explanation.reason]
    cmp     dword [reason + Reason.framing], FRAMED_AS_MISSED
    jne     .reason_chosen
    lea     reason, [wrong_try + Judgement.explanation + Explanation.contrast]
.reason_chosen:
    WHEN    [reason + Reason.basis], BASIS_FORCED, .has_one
    WHEN    [reason + Reason.basis], BASIS_MAP, .has_one
    INVOKE  write_sequel, text, board, wrong_try
    RETURN
.has_one:
    WRITE   `\n`
    INVOKE  write_reason, text, board, reason
    RETURN
ENDPROC

; The answer, its reason, and the best play after it: a paragraph each.
;   void write_answer(Text *text, const Training *training)
PRIVATE write_answer
    KEEP text, rbx
    KEEP training, r12
    KEEP board, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    LOAD_BOARD board
    WHEN    [training + Training.aim], AIM_SURVIVE, .block
    INVOKE  write_move_and_verdict, text, board, &[training + ANSWER_VERDICT]
    INVOKE  write_other_answers, text, training
    WRITE   `\n`
    INVOKE  write_reason, text, board, &[training + ANSWER_REASON]

    ; A rated puzzle was chosen for its theme, so that is shown even if it is not the reason.
    cmp     dword [training + Training.mode], TRAIN_PUZZLES
    jne     .sequel
    WHEN    [training + ANSWER_REASON + Reason.basis], BASIS_FORCED, .sequel
    WHEN    [training + ANSWER_REASON + Reason.wins], 1, .example
    mov     eax, [training + ANSWER_REASON + Reason.side]
    cmp     eax, [training + ANSWER + Annotation.side]
    jne     .sequel
.example:
    WRITE   `\n`
    INVOKE  write_example, text, board, &[training + ANSWER_REASON]
.sequel:
    INVOKE  write_sequel, text, board, &[training + Training.answer]
    RETURN
.block:
    INVOKE  write_move, text, board, dword [training + ANSWER_VERDICT + Verdict.choice]
    WRITE   " blocks. The game is lost against perfect play, but the other side may yet go wrong."
    RETURN
ENDPROC

; What a wrong try at a fastest win or in a lesson leads to, and the best play after it.
;   void write_refutation(Text *text, const Training *training)
PRIVATE write_refutation
    KEEP text, rbx
    KEEP training, r12
    KEEP board, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    LOAD_BOARD board
    WRITE   "Not that one: "
    cmp     dword [training + Training.mode], TRAIN_LESSONS
    jne     .by_its_verdict
    WHEN    [training + WRONG_TRY + Annotation.fault], THEME_MISSED_WIN, .win_at_once
.by_its_verdict:
    WHEN    [training + WRONG_VERDICT + Verdict.kind], VERDICT_WINS, .also_wins
    INVOKE  write_move_and_verdict, text, board, &[training + WRONG_VERDICT]
    cmp     dword [training + Training.mode], TRAIN_LESSONS
    jne     .fault_told
    WHEN    [training + WRONG_TRY + Annotation.fault], THEME_NONE, .fault_told
    INVOKE  fault_name, dword [training + WRONG_TRY + Annotation.fault]
    WRITE   " You %s.", rax
.fault_told:
    WRITE   `\nRefutation:`
    jmp     .give_line
.win_at_once:
    WRITE   "you can make four with this very move."
    jmp     .try_again
.also_wins:
    INVOKE  write_move, text, board, dword [training + WRONG_VERDICT + Verdict.choice]
    WRITE   " is slower, and "
    INVOKE  write_verdict, text, &[training + WRONG_VERDICT]
    WRITE   `.\nBest play after it:`
.give_line:
    INVOKE  write_variation, text, board, &[training + REFUTATION]
.try_again:
    WRITE   `\nTry again.`
    RETURN
ENDPROC

; The defence's latest move.
;   void write_reply(Text *text, const Training *training)
PRIVATE write_reply
    TEMP text, rdi
    TEMP session, rax
    ENTER_FRAME
    mov     session, [rsi + Training.session]
    mov     ecx, [session + Session.length]
    movzx   edx, word [session + Session.moves + rcx * 2 - 2]
    INVOKE  write_computer_move, text, &[session + Session.board], edx
    RETURN
ENDPROC

; That the strategy has reached its map, and how to follow that.
;   void write_map_news(Text *text, const Training *training)
; It follows one.
PROC write_map_news
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WRITE   "This line has reached its map, which wins against every defence. "
    INVOKE  write_map_rule, text
    WHEN    [training + Training.following], FOLLOWS_MAP, .done
    WRITE   " This one is a mirror image, so ties go to the right instead."
.done:
    RETURN
ENDPROC

; That a try wins, but is not what is taught.
;   void write_straying(Text *text, const Training *training)
PRIVATE write_straying
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    INVOKE  teacher_name, training
    mov     r8d, [training + Training.hinted_column]
    inc     r8d
    WRITE   "Column %d wins too, but %s plays column %d.", dword [training + Training.strayed], rax, r8d
    WHEN    [training + Training.mode], TRAIN_LESSONS, .done
    WRITE   " Play that, or column %d again to go on by yourself.", dword [training + Training.strayed]
.done:
    RETURN
ENDPROC

; The end of a task that was played out.
;   void write_success(Text *text, const Training *training)
PRIVATE write_success
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    INVOKE  session_mover, [training + Training.session]
    WHEN    [rax + Seat.is_computer], 1, .last_move_told
    INVOKE  write_reply, text, training
    WRITE   `\n`
.last_move_told:
    WHEN    [training + Training.mode], TRAIN_PERFECT, .game
    WHEN    [training + Training.mode], TRAIN_LESSONS, .exercise
    WRITE   "Solved!"
    WHEN    [training + Training.mode], TRAIN_FASTEST, .done
    WHEN    [training + Training.goal], 0, .draw
    INVOKE  theme_name, dword [training + Training.puzzle_theme]
    WRITE   " The theme was %s: ", rax
    INVOKE  theme_summary, dword [training + Training.puzzle_theme]
    WRITE   "%s.", rax
.done:
    RETURN
.draw:
    WRITE   " You have held the draw."
    RETURN

.game:
    WRITE   "You win. Well played!"
    RETURN
.exercise:
    WRITE   "Right!"
    mov     rax, [training + Training.lesson]
    mov     ecx, [rax + Lesson.exercises]
    cmp     ecx, [training + Training.stage]
    jne     .done
    WRITE   " That completes lesson %d.", dword [rax + Lesson.number]
    RETURN
ENDPROC

; What has just happened, with a newline between paragraphs; nothing if there is no news.
;   void write_training_news(Text *text, const Training *training)
PROC write_training_news
    KEEP text, rbx
    KEEP training, r12
    KEEP board, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    LOAD_BOARD board
    WHEN    [training + Training.news], NEWS_HINT, .hint
    WHEN    [training + Training.news], NEWS_RIGHT, .right
    WHEN    [training + Training.news], NEWS_WRONG, .wrong
    WHEN    [training + Training.news], NEWS_REFUTED, .refuted
    WHEN    [training + Training.news], NEWS_GAVE_UP, .give_answer
    WHEN    [training + Training.news], NEWS_REPLIED, .replied
    WHEN    [training + Training.news], NEWS_WON, .won
    WHEN    [training + Training.news], NEWS_SLIPPED, .slipped
    WHEN    [training + Training.news], NEWS_STRAYED, .strayed
    WHEN    [training + Training.news], NEWS_PLAY_ON, .play_on
    RETURN
.hint:
    INVOKE  write_training_hint, text, training
    RETURN
.right:
    WRITE   "Right: "
    INVOKE  write_answer, text, training
    RETURN
.wrong:
    WRITE   "Not that one: "
    INVOKE  write_move_and_verdict, text, board, &[training + WRONG_VERDICT]
    INVOKE  write_punishment, text, board, &[training + Training.wrong_try]
    WRITE   `\n`
.give_answer:
    WRITE   "The answer: "
    INVOKE  write_answer, text, training
    RETURN
.refuted:
    INVOKE  write_refutation, text, training
    RETURN
.slipped:
    WRITE   "That gives the win away: "
    INVOKE  write_move_and_verdict, text, board, &[training + WRONG_VERDICT]
    WRITE   " Try again."
    lea     rdx, [training + Training.wrong_try]
    WHEN    [rdx + Judgement.explanation + Explanation.reason + Reason.basis], BASIS_FORCED, .punished
    INVOKE  write_sequel, text, board, rdx      ; any other reason would give the answer away
    RETURN
.punished:
    INVOKE  write_punishment, text, board, rdx
    RETURN
.strayed:
    INVOKE  write_straying, text, training
    RETURN
.play_on:
    WRITE   "Right: "
    INVOKE  write_move_and_verdict, text, board, &[training + ANSWER_VERDICT]
    WRITE   " Now play it out."
    RETURN
.replied:
    INVOKE  write_reply, text, training
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    jne     .done
    WHEN    [training + Training.following], 0, .done
    mov     eax, [training + Training.mapped_at]
    cmp     eax, [training + Training.moves_made]
    jne     .done
    WRITE   `\n`
    INVOKE  write_map_news, text, training
.done:
    RETURN
.won:
    INVOKE  write_success, text, training
    RETURN
ENDPROC
