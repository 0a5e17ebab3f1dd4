; Puzzles at the prompt.

%include "console/console.inc"

; `help`, in a puzzle.
;   uint32_t puzzle_help_command(Console *console, const char *argument)
CONSOLE_PROC puzzle_help_command, PRIVATE
    ENTER_CONSOLE
    SAY     `Type the column that wins fastest; hint shows every column, and quit stops.\n`
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

COMMANDS puzzle_commands
    COMMAND "help", puzzle_help_command
    COMMAND "hint", hint_command
END_COMMANDS

; Asks for a move. Plays it if it is right, and otherwise says what it leads to.
;   void try_puzzle_move(Console *console)
; The next step is NEXT_PERSON_TRIES.
CONSOLE_PROC try_puzzle_move, PRIVATE
    KEEP session, r12
    KEEP move, r13
    LOCAL words, Text_size
    LOCAL refutation, Refutation_size
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  ask_move, console, &[puzzle_commands]
    cmp     eax, NO_MOVE
    je      .done
    mov     move.d, eax
    INVOKE  check_try, &[session + Session.board], move.d, &[refutation], [console + Console.scorer]
    cmp     eax, TRY_WRONG
    je      .wrong
    INVOKE  session_play, session, move.d
    INVOKE  display_board, console
.done:
    RETURN
.wrong:
    SAY_WORDS `%s\nTry again.\n`, write_refutation, &[session + Session.board], &[refutation]
    RETURN
ENDPROC

; Finds the next puzzle, and shows it under this number.
;   void set_puzzle(Console *console, uint32_t number)
; The next step is NEXT_FIND_PUZZLE.
CONSOLE_PROC set_puzzle, PRIVATE
    KEEP number, r12
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     number.d, esi
    INVOKE  session_find_puzzle, [console + Console.session], [console + Console.scorer]
    INVOKE  display_board, console
    INVOKE  show_moves, console
    SAY     "Puzzle %u: ", number.d
    SAY_WORDS `%s\n`, write_puzzle_task, [console + Console.session]
    RETURN
ENDPROC

; Sets puzzles until the player has had enough, and returns why the dialogue ended.
;   uint32_t drive_puzzles(Console *console, uint32_t win_in)
; The session and win_in are as session_start_puzzles needs them.
CONSOLE_PROC drive_puzzles
    KEEP session, r12
    KEEP number, r13
    TEMP win_in, rsi
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    xor     number.d, number.d
    INVOKE  session_start_puzzles, session, win_in.d
    SAY     `Find the fastest win. "Win in 3" counts your own moves. Type help, hint or quit.\n`

.next_step:
    IF_ENDED .finish
    INVOKE  session_next_step, session
    cmp     eax, NEXT_FIND_PUZZLE
    je      .find_puzzle
    cmp     eax, NEXT_PERSON_TRIES
    je      .persons_turn
    cmp     eax, NEXT_COMPUTER_MOVES
    je      .computers_turn

    INVOKE  congratulate_winner, console
    INVOKE  ask_yes_no, console, "Another puzzle? [Y/n]: ", 1, 0
    cmp     eax, 1
    jne     .finish
    INVOKE  session_next_game, session, 0, 0
    jmp     .next_step
.find_puzzle:
    inc     number.d
    INVOKE  set_puzzle, console, number.d
    jmp     .next_step
.persons_turn:
    INVOKE  try_puzzle_move, console
    jmp     .next_step
.computers_turn:
    INVOKE  computer_move, console
    jmp     .next_step

.finish:
    INVOKE  finish_dialogue, console
    RETURN
ENDPROC
