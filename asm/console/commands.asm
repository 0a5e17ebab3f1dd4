; The words that can be typed in place of an answer. A command's procedure takes whatever follows
; its word, and returns ASK_AGAIN, REFUSED or TURN_OVER.

%include "console/console.inc"

; `quit`: ends the dialogue.
;   uint32_t quit_command(Console *console, const char *argument)
CONSOLE_PROC quit_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  end_dialogue, console, ENDED_QUIT
    mov     eax, TURN_OVER
    RETURN
ENDPROC

COMMANDS ways_to_quit
    COMMAND "quit", quit_command
    COMMAND "q", quit_command
    COMMAND `\e`, quit_command
END_COMMANDS

; Runs the command in a list that the answer names, if any.
;   uint32_t run_from_list(Console *console, const Command *commands)
CONSOLE_PROC run_from_list, PRIVATE
    KEEP command, r12
    KEEP word_length, r13
    KEEP answer_end, r14
    TEMP argument, rax
    ENTER_CONSOLE
    mov     command, rsi
    LIBC    strcspn, [console + Console.answer], ` \t`
    mov     word_length, rax
.next_command:
    mov     rsi, [command + Command.word]
    test    rsi, rsi
    jz      .none
    LIBC    strncasecmp, [console + Console.answer], rsi, word_length
    test    eax, eax
    jnz     .not_this_one
    mov     rax, [command + Command.word]
    cmp     byte [rax + word_length], 0
    jne     .not_this_one

    mov     rax, [console + Console.answer]
    mov     answer_end, [console + Console.answer_length]
    add     answer_end, rax
    INVOKE  skip_blanks, &[rax + word_length], answer_end
    cmp     argument, answer_end
    je      .run
    cmp     qword [command + Command.takes_argument], 0
    jne     .run
    SAY     `That command takes nothing after it: type it alone.\n`
    mov     eax, REFUSED
    RETURN
.run:
    INVOKE  [command + Command.run], console, argument
    RETURN
.not_this_one:
    add     command, Command_size
    jmp     .next_command
.none:
    mov     eax, NOT_A_COMMAND
    RETURN
ENDPROC

; Runs the answer as one of these commands (null for none) or as a way to quit.
;   uint32_t run_command(Console *console, const Command *commands)
CONSOLE_PROC run_command
    TEMP commands, rsi
    ENTER_CONSOLE
    test    commands, commands
    jz      .only_quitting
    INVOKE  run_from_list, console, commands
    cmp     eax, NOT_A_COMMAND
    jne     .done
.only_quitting:
    INVOKE  run_from_list, console, &[ways_to_quit]
.done:
    RETURN
ENDPROC

; Adds to the list of levels, on a board that has ratings.
;   void mention_ratings(Console *console)
CONSOLE_PROC mention_ratings
    ENTER_CONSOLE
    mov     rax, [console + Console.session]
    INVOKE  level_exists, &[rax + Session.board], LEVEL_AUTO
    test    eax, eax
    jz      .done
    SAY     `A level can also be a rating from %d to %d, or auto, which follows yours.\n`, MIN_RATING, MAX_RATING
.done:
    RETURN
ENDPROC

; `help`: gives the rules, the commands and the levels.
;   uint32_t help_command(Console *console, const char *argument)
CONSOLE_PROC help_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  show_rules, console
    SAY     &[command_help]
    INVOKE  list_levels, console
    INVOKE  mention_ratings, console
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

; Ends `undo` or, if `forwards`, `redo`. `moved` is what the session returned.
;   uint32_t after_undo_or_redo(Console *console, uint32_t moved, uint32_t forwards)
CONSOLE_PROC after_undo_or_redo, PRIVATE
    KEEP forwards, r12
    TEMP moved, rsi
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     forwards.d, edx
    test    moved.d, moved.d
    jz      .stayed
    INVOKE  position_changed, console
    mov     eax, TURN_OVER
    RETURN
.stayed:
    SAY_WORDS `%s\n`, write_no_step, forwards.d
    mov     eax, REFUSED
    RETURN
ENDPROC

; `undo`: goes back to the person's previous turn.
;   uint32_t undo_command(Console *console, const char *argument)
CONSOLE_PROC undo_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  session_undo, [console + Console.session]
    INVOKE  after_undo_or_redo, console, eax, 0
    RETURN
ENDPROC

; `redo`: goes forward again by one turn.
;   uint32_t redo_command(Console *console, const char *argument)
CONSOLE_PROC redo_command, PRIVATE
    ENTER_CONSOLE
    INVOKE  session_redo, [console + Console.session]
    INVOKE  after_undo_or_redo, console, eax, 1
    RETURN
ENDPROC

; `hints on` and `hints off`: whether hints come before every move.
;   uint32_t hints_command(Console *console, const char *argument)
CONSOLE_PROC hints_command, PRIVATE
    KEEP setting, r12
    ENTER_CONSOLE
    mov     setting, rsi
    LIBC    strcasecmp, setting, "on"
    test    eax, eax
    jz      .on
    LIBC    strcasecmp, setting, "off"
    test    eax, eax
    jz      .off
    SAY     `Type hints on, or hints off.\n`
    mov     eax, REFUSED
    RETURN
.on:
    mov     dword [console + Console.hints], 1
    SAY     `Hints are on.\n`
    INVOKE  show_hints, console
    mov     eax, ASK_AGAIN
    RETURN
.off:
    mov     dword [console + Console.hints], 0
    SAY     `Hints are off.\n`
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

; `level NAME`: changes the computer's level.
;   uint32_t level_command(Console *console, const char *argument)
CONSOLE_PROC level_command, PRIVATE
    KEEP wanted, r12
    KEEP level, r13
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     wanted, rsi
    INVOKE  session_people, [console + Console.session]
    cmp     eax, 2
    je      .no_computer
    LIBC    strlen, wanted
    INVOKE  read_level, wanted, rax
    INVOKE  session_set_level, [console + Console.session], eax
    test    eax, eax
    jz      .no_such_level
    HOST    follow_player
    INVOKE  session_level, [console + Console.session]
    mov     level.d, eax
    SAY_WORDS `The level is now %s.\n`, write_level, level.d
    INVOKE  tell_host, console
    mov     eax, ASK_AGAIN
    RETURN
.no_such_level:
    SAY     "There is no such level on this board. "
    INVOKE  list_levels, console
    INVOKE  mention_ratings, console
    mov     eax, REFUSED
    RETURN
.no_computer:
    SAY     `No computer is playing, so there is no level to set.\n`
    mov     eax, REFUSED
    RETURN
ENDPROC

; `save FILE`: has the host save the game.
;   uint32_t save_command(Console *console, const char *argument)
CONSOLE_PROC save_command, PRIVATE
    KEEP path, r12
    ENTER_CONSOLE
    mov     path, rsi
    cmp     byte [path], 0
    je      .no_path
    HOST    save, path
    test    rax, rax
    jnz     .not_saved
    SAY     `Game saved. Continue it with: connect4 --resume FILE\n`
    mov     eax, ASK_AGAIN
    RETURN
.no_path:
    SAY     `Name a file, as in: save my-game.txt\n`
    mov     eax, REFUSED
    RETURN
.not_saved:
    SAY     `%s\n`, rax
    mov     eax, REFUSED
    RETURN
ENDPROC

; `review` and `review full`: prints the host's review of the game.
;   uint32_t review_command(Console *console, const char *argument)
CONSOLE_PROC review_command, PRIVATE
    KEEP in_full, r12
    ENTER_CONSOLE
    xor     in_full.d, in_full.d
    cmp     byte [rsi], 0
    je      .review
    inc     in_full.d
    mov     rdi, rsi
    LIBC    strcasecmp, rdi, "full"
    test    eax, eax
    jz      .review
    SAY     `Type review, or review full.\n`
    mov     eax, REFUSED
    RETURN
.review:
    INVOKE  flush_output, console
    HOST    review, in_full.d
    SAY     "%s", rax
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

; `retry`: has the host go back to the move that cost the game.
;   uint32_t retry_command(Console *console, const char *argument)
CONSOLE_PROC retry_command, PRIVATE
    ENTER_CONSOLE
    HOST    retry
    test    rax, rax
    jnz     .there_is_none
    INVOKE  position_changed, console
    mov     eax, TURN_OVER
    RETURN
.there_is_none:
    SAY     `%s\n`, rax
    mov     eax, REFUSED
    RETURN
ENDPROC

; `resign`: gives the game to the other side.
;   uint32_t resign_command(Console *console, const char *argument)
; The game is not over.
CONSOLE_PROC resign_command, PRIVATE
    ENTER_CONSOLE
    mov     rdi, [console + Console.session]
    mov     esi, [rdi + Session.board + Board.turn]
    INVOKE  session_resign, rdi, esi
    INVOKE  tell_host, console
    mov     eax, TURN_OVER
    RETURN
ENDPROC

; `?` and `define`: says what the terms that follow mean, or else what all do.
;   uint32_t define_command(Console *console, const char *argument)
CONSOLE_PROC define_command
    KEEP passage, r12
    LOCAL words, Text_size
    ENTER_CONSOLE
    xor     passage.d, passage.d
    cmp     byte [rsi], 0
    cmovne  passage, rsi
    INVOKE  text_clear, &[words]
    INVOKE  write_definitions, &[words], passage
    test    eax, eax
    jz      .no_such_term
    INVOKE  say_paragraph, console, &[words]
    mov     eax, ASK_AGAIN
    RETURN
.no_such_term:
    SAY     `That term has no definition here. For them all: connect4 learn --terms\n`
    mov     eax, REFUSED
    RETURN
ENDPROC

global c4_move_commands:data hidden
global c4_farewell_commands:data hidden

COMMANDS c4_move_commands
    COMMAND "help", help_command
    COMMAND "hint", hint_command
    COMMAND "why", why_command
    COMMAND "hints", hints_command, 1
    COMMAND "undo", undo_command
    COMMAND "redo", redo_command
    COMMAND "level", level_command, 1
    COMMAND "save", save_command, 1
    COMMAND "resign", resign_command
    COMMAND "?", define_command, 1
    COMMAND "define", define_command, 1
END_COMMANDS

COMMANDS c4_farewell_commands
    COMMAND "review", review_command, 1
    COMMAND "retry", retry_command
    COMMAND "r", retry_command
    COMMAND "?", define_command, 1
    COMMAND "define", define_command, 1
    COMMAND "undo", undo_command
    COMMAND "save", save_command, 1
END_COMMANDS

section .rodata
command_help:
    db `  hint          what each move leads to\n`
    db `  hints on|off  the same before every move\n`
    db `  why           the threats on the board, and the plan behind the verdict\n`
    db `  undo, redo    back to your previous turn, and forward again\n`
    db `  level NAME    change the computer's level\n`
    db `  save FILE     save the game\n`
    db `  resign        give up this game, which counts as a loss\n`
    db `  ?, ? TERM     what the coach's terms mean\n`
    db `  quit, q       stop playing\n`
    db `After a game, review shows where it turned, r lets you try that move again,\n`
    db `and undo reopens it.\n`, 0
