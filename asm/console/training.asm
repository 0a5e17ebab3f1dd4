; Training at the prompt. What to do and what to say come from asm/training and asm/words.

%include "console/console.inc"
%include "include/structures.inc"
%include "training/training.inc"

; Prints the news of the last step, in paragraphs, and the picture of any answer in it.
;   void say_news(Console *console)
CONSOLE_PROC say_news, PRIVATE
    LOCAL words, Text_size
    ENTER_CONSOLE
    INVOKE  text_clear, &[words]
    INVOKE  write_training_news, &[words], [console + Console.training]
    cmp     qword [words + Text.length], 0
    je      .said
    INVOKE  say_paragraph, console, &[words]
    mov     rsi, [console + Console.training]
    WHEN    [rsi + Training.aim], AIM_SURVIVE, .said
    WHEN    [rsi + Training.news], NEWS_RIGHT, .draw_answer
    WHEN    [rsi + Training.news], NEWS_WRONG, .draw_answer
    WHEN    [rsi + Training.news], NEWS_GAVE_UP, .draw_answer
    RETURN
.draw_answer:
    INVOKE  say_sketch, console, &[rsi + ANSWER_REASON + Reason.sketch]
.said:
    RETURN
ENDPROC

; Shows the position. A lesson has it with numbered rows, and a map stands beneath the usual board.
;   void show_position(Console *console)
CONSOLE_PROC show_position, PRIVATE
    KEEP training, r12
    LOCAL sketch, Sketch_size
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    WHEN    [training + Training.mode], TRAIN_LESSONS, .draw_sketch
    INVOKE  display_board, console
    cmp     dword [training + Training.step], STEP_TRY
    jne     .done
.draw_sketch:
    INVOKE  sketch_teaching, training, &[sketch]
    test    eax, eax
    jz      .done
    SAY_WORDS `\n%s\n`, write_sketch, &[sketch]
.done:
    RETURN
ENDPROC

; `?`: defines the terms that the lesson, the task or the news has used; or else those that follow it.
;   uint32_t training_terms_command(Console *console, const char *argument)
CONSOLE_PROC training_terms_command, PRIVATE
    KEEP training, r12
    LOCAL said, Text_size
    ENTER_CONSOLE
    cmp     byte [rsi], 0
    jne     .define
    mov     training, [console + Console.training]
    INVOKE  text_clear, &[said]
    INVOKE  write_training_passage, &[said], training
    INVOKE  text_add, &[said], " four"          ; so that there is always one
    lea     rsi, [said + Text.bytes]
.define:
    INVOKE  define_command, console, rsi
    RETURN
ENDPROC

; `help`, in a training.
;   uint32_t training_help_command(Console *console, const char *argument)
CONSOLE_PROC training_help_command, PRIVATE
    ENTER_CONSOLE
    mov     rax, [console + Console.training]
    LOAD_TEXT rdx, "wins fastest"
    WHEN    [rax + Training.aim], AIM_FASTEST, .goal_known
    LOAD_TEXT rdx, "does not lose at once"
    WHEN    [rax + Training.aim], AIM_SURVIVE, .goal_known
    LOAD_TEXT rdx, "keeps the win or, where there is none, the draw"
.goal_known:
    SAY     &[training_help], rdx
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

; `hint`: gives the next hint or, after the last, the answer.
;   uint32_t training_hint_command(Console *console, const char *argument)
CONSOLE_PROC training_hint_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  training_hint, [console + Console.training], [console + Console.scorer]
    INVOKE  say_news, console
    mov     eax, TURN_OVER
    RETURN
ENDPROC

; `answer`: gives up.
;   uint32_t answer_command(Console *console, const char *argument)
CONSOLE_PROC answer_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  training_give_up, [console + Console.training], [console + Console.scorer]
    INVOKE  say_news, console
    mov     eax, TURN_OVER
    RETURN
ENDPROC

COMMANDS training_commands
    COMMAND "help", training_help_command
    COMMAND "hint", training_hint_command
    COMMAND "answer", answer_command
    COMMAND "?", training_terms_command, 1
    COMMAND "define", training_terms_command, 1
END_COMMANDS

COMMANDS commands_between_tasks
    COMMAND "?", training_terms_command, 1
    COMMAND "define", training_terms_command, 1
END_COMMANDS

; Finds the next task and shows it, after a welcome if it is the first.
;   void set_task(Console *console)
; The step is STEP_FIND.
CONSOLE_PROC set_task, PRIVATE
    KEEP training, r12
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    INVOKE  training_find, training, [console + Console.scorer]
    cmp     dword [training + Training.step], STEP_EMPTY
    je      .say_task
    cmp     dword [training + Training.number], 1
    jne     .welcomed
    WHEN    [training + Training.mode], TRAIN_LESSONS, .welcome_to_lessons
    WHEN    [training + Training.mode], TRAIN_FASTEST, .welcome_to_fastest
    SAY     `Type a column, or hint, answer, help or quit.\n`
    SAY_WORDS `%s\n`, write_training_status, training
    jmp     .welcomed
.welcome_to_lessons:
    SAY     `Type a column to play it, ? for what the terms mean, or hint, help or quit.\n`
    jmp     .welcomed
.welcome_to_fastest:
    SAY     `Find the fastest win. "Win in 3" counts your own moves. Type help, hint or quit.\n`
.welcomed:
    INVOKE  show_position, console
    WHEN    [training + Training.mode], TRAIN_LESSONS, .say_task
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    jne     .list_moves
    WHEN    [training + Training.line_length], 0, .say_task
.list_moves:
    INVOKE  show_moves, console
.say_task:
    INVOKE  text_clear, &[words]
    INVOKE  write_training_task, &[words], training
    IF_TEACHING .wrap
    SAY     `%s\n`, &[words + Text.bytes]
    RETURN
.wrap:
    INVOKE  say_paragraph, console, &[words]
    RETURN
ENDPROC

; Asks for a move, and tells what came of it. A command may end the turn instead.
;   void take_try(Console *console)
; The step is STEP_TRY.
CONSOLE_PROC take_try, PRIVATE
    KEEP training, r12
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    INVOKE  ask_move, console, &[training_commands]
    cmp     eax, NO_MOVE
    je      .done
    INVOKE  training_try, training, eax, [console + Console.scorer]
    WHEN    [training + Training.news], NEWS_WRONG, .board_is_in_view
    WHEN    [training + Training.step], STEP_TRY, .board_is_in_view
    INVOKE  show_position, console
.board_is_in_view:
    INVOKE  say_news, console
.done:
    RETURN
ENDPROC

; Shows the progress, and asks whether to go on. A lesson's exercises follow one another unasked.
;   void end_task(Console *console)
; The step is STEP_DONE or STEP_SHOW.
CONSOLE_PROC end_task, PRIVATE
    KEEP training, r12
    KEEP question, r13
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    LOAD_TEXT question, "Try it? [Y/n]: "
    WHEN    [training + Training.step], STEP_SHOW, .ask
    WHEN    [training + Training.mode], TRAIN_LESSONS, .after_exercise
    LOAD_TEXT question, "Another puzzle? [Y/n]: "
    WHEN    [training + Training.mode], TRAIN_FASTEST, .ask     ; it keeps no record
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    jne     .show_progress
    INVOKE  show_moves, console
    LOAD_TEXT question, "Another game? [Y/n]: "
.show_progress:
    SAY_WORDS `%s\n`, write_training_status, training
.ask:
    INVOKE  ask_yes_no, console, question, 1, &[commands_between_tasks]
    cmp     eax, 1
    je      .go_on
.stop:
    INVOKE  end_dialogue, console, ENDED_QUIT
    RETURN
.after_exercise:
    mov     rax, [training + Training.lesson]
    mov     ecx, [rax + Lesson.exercises]
    cmp     ecx, [training + Training.stage]
    jne     .go_on
    LOAD_TEXT question, "Another lesson? [Y/n]: "
    cmp     dword [rax + Lesson.number], LESSON_COUNT
    jne     .show_progress
    SAY_WORDS `%s\n`, write_training_status, training
    jmp     .stop
.go_on:
    INVOKE  training_advance, training
    RETURN
ENDPROC

; Takes one step of a training. Returns RUNNING, so that the host can store any attempt and call
; again, or else why the dialogue ended.
;   uint32_t step_training(Console *console)
; Console.training is set, and its session is the console's.
CONSOLE_PROC step_training
    KEEP training, r12
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    mov     eax, [training + Training.step]
    cmp     eax, STEP_FIND
    je      .find
    cmp     eax, STEP_TRY
    je      .try
    cmp     eax, STEP_REPLY
    je      .reply
    cmp     eax, STEP_EMPTY
    je      .finish
    INVOKE  end_task, console
    jmp     .taken
.find:
    INVOKE  set_task, console
    jmp     .taken
.try:
    INVOKE  take_try, console
    jmp     .taken
.reply:
    INVOKE  pause_before_move, console
    INVOKE  training_reply, training, [console + Console.scorer]
    INVOKE  say_news, console
    INVOKE  show_position, console
.taken:
    IF_ENDED .finish
    mov     eax, RUNNING
    RETURN
.finish:
    INVOKE  finish_dialogue, console
    RETURN
ENDPROC

section .rodata
training_help:
    db `Type the column that %s.\n`
    db `  hint          the theme; again for its cells, then two columns, then the answer\n`
    db `  answer        give up, and see the answer with its reason\n`
    db `  ?, ? TERM     what the terms mean, such as threat or zugzwang\n`
    db `  quit, q       stop; any result is already stored\n`, 0
