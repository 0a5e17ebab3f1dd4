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
    WHEN    [rsi + Training.news], NEWS_RIGHT, .draw_answer
    WHEN    [rsi + Training.news], NEWS_WRONG, .draw_answer
    WHEN    [rsi + Training.news], NEWS_GAVE_UP, .draw_answer
    RETURN
.draw_answer:
    INVOKE  say_sketch, console, &[rsi + ANSWER_REASON + Reason.sketch]
.said:
    RETURN
ENDPROC

; `help`, in a training.
;   uint32_t training_help_command(Console *console, const char *argument)
CONSOLE_PROC training_help_command, PRIVATE
    ENTER_CONSOLE
    mov     rax, [console + Console.training]
    LOAD_TEXT rdx, "wins fastest"
    WHEN    [rax + Training.mode], TRAIN_FASTEST, .goal_known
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
    WHEN    [training + Training.mode], TRAIN_FASTEST, .welcome_to_fastest
    SAY     `Type a column, or hint, answer, help or quit.\n`
    SAY_WORDS `%s\n`, write_training_status, training
    jmp     .welcomed
.welcome_to_fastest:
    SAY     `Find the fastest win. "Win in 3" counts your own moves. Type help, hint or quit.\n`
.welcomed:
    INVOKE  display_board, console
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    je      .say_task
    INVOKE  show_moves, console
.say_task:
    SAY_WORDS `%s\n`, write_training_task, training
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
    WHEN    [training + Training.news], NEWS_REFUTED, .board_is_in_view
    INVOKE  display_board, console
.board_is_in_view:
    INVOKE  say_news, console
.done:
    RETURN
ENDPROC

; Shows the progress, and asks whether to go on.
;   void end_task(Console *console)
; The step is STEP_DONE.
CONSOLE_PROC end_task, PRIVATE
    KEEP training, r12
    KEEP question, r13
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     training, [console + Console.training]
    LOAD_TEXT question, "Another puzzle? [Y/n]: "
    WHEN    [training + Training.mode], TRAIN_FASTEST, .ask     ; it keeps no record
    cmp     dword [training + Training.mode], TRAIN_PERFECT
    jne     .show_progress
    INVOKE  show_moves, console
    LOAD_TEXT question, "Another game? [Y/n]: "
.show_progress:
    SAY_WORDS `%s\n`, write_training_status, training
.ask:
    INVOKE  ask_yes_no, console, question, 1, 0
    cmp     eax, 1
    je      .go_on
    INVOKE  end_dialogue, console, ENDED_QUIT
    RETURN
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
    INVOKE  display_board, console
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
    db `  quit, q       stop; any result is already stored\n`, 0
