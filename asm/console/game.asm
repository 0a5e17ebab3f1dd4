; The prompt game, from the welcome to the last "Play again?". Start reading at drive_game.

%include "console/console.inc"

extern c4_move_commands, c4_farewell_commands

; Lets the host save the game, and passes on any warning.
;   void tell_host(Console *console)
CONSOLE_PROC tell_host
    ENTER_CONSOLE
    HOST    changed
    test    rax, rax
    jz      .done
    SAY     `%s\n`, rax
.done:
    RETURN
ENDPROC

; Follows every move, undo and redo. Saving comes first, so a move that was shown is never lost.
; A warning comes last, so the board does not push it out of view.
;   void position_changed(Console *console)
CONSOLE_PROC position_changed
    KEEP warning, r12
    ENTER_CONSOLE
    HOST    changed
    mov     warning, rax
    INVOKE  display_board, console
    test    warning, warning
    jz      .done
    SAY     `%s\n`, warning
.done:
    RETURN
ENDPROC

; Before a new game against `auto`, has its rating brought up to date, and says what that is.
;   void match_player(Console *console)
CONSOLE_PROC match_player, PRIVATE
    ENTER_CONSOLE
    HOST    follow_player
    INVOKE  session_level, [console + Console.session]
    cmp     eax, LEVEL_AUTO
    jl      .done
    INVOKE  level_rating, eax
    SAY     `The computer plays at %d, to match your rating.\n`, eax
.done:
    RETURN
ENDPROC

; Says whose turn it is.
;   void announce_turn(Console *console)
CONSOLE_PROC announce_turn
    KEEP session, r12
    KEEP mover, r13
    TEMP number, rdx
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  session_mover, session
    mov     mover, rax
    INVOKE  side_name, dword [session + Session.board + Board.turn]
    mov     number.d, [session + Session.board + Board.turn]
    inc     number.d
    SAY     `Player %d (%s), %s:\n`, number.d, rax, &[mover + Seat.name]
    RETURN
ENDPROC

; Procedure 9. Asks the person in play for a move, and plays it. A command may end the turn instead.
;   void human_move(Console *console)
; The game is not over.
CONSOLE_PROC human_move
    ENTER_CONSOLE
    cmp     dword [console + Console.hints], 0
    je      .ask
    INVOKE  show_hints, console
.ask:
    INVOKE  announce_turn, console
    INVOKE  ask_move, console, &[c4_move_commands]
    cmp     eax, NO_MOVE
    je      .done
    INVOKE  session_play, [console + Console.session], eax
    INVOKE  position_changed, console
.done:
    RETURN
ENDPROC

; Shows what has been said, and waits as long as the computer should seem to think.
;   void pause_before_move(Console *console)
CONSOLE_PROC pause_before_move
    LOCAL pause_for, 16                         ; a struct timespec: seconds, then nanoseconds
    ENTER_CONSOLE
    INVOKE  flush_output, console
    IF_ENDED .done
    mov     eax, [console + Console.delay_ms]
    test    eax, eax
    jz      .done
    xor     edx, edx
    mov     ecx, 1000
    div     ecx
    imul    edx, 1_000_000
    mov     [pause_for], rax
    mov     [pause_for + 8], rdx
    LIBC    nanosleep, &[pause_for], 0
.done:
    RETURN
ENDPROC

; Procedure 10. Pauses, then chooses the computer's move, announces it and plays it.
;   void computer_move(Console *console)
; The game is not over.
CONSOLE_PROC computer_move
    KEEP session, r12
    KEEP move, r13
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  pause_before_move, console
    IF_ENDED .done
    INVOKE  session_choose, session, [console + Console.scorer]
    mov     move.d, eax
    SAY_WORDS `%s\n`, write_computer_move, &[session + Session.board], move.d
    INVOKE  session_play, session, move.d
    INVOKE  position_changed, console
.done:
    RETURN
ENDPROC

; Plays until the game is over or the dialogue ends, and reports on it.
;   void play_game(Console *console)
; The players are seated, and the board is in view.
CONSOLE_PROC play_game, PRIVATE
    ENTER_CONSOLE
.next_turn:
    INVOKE  session_next_step, [console + Console.session]
    cmp     eax, NEXT_GAME_OVER
    je      .game_over
    IF_ENDED .not_finished
    cmp     eax, NEXT_COMPUTER_MOVES
    je      .computers_turn
    INVOKE  human_move, console
    jmp     .next_turn
.computers_turn:
    INVOKE  computer_move, console
    jmp     .next_turn

.game_over:
    INVOKE  congratulate_winner, console
    INVOKE  show_moves, console
    INVOKE  show_tally, console
    INVOKE  flush_output, console
    HOST    debrief
    test    rax, rax
    jz      .done
    SAY     "%s", rax
.done:
    RETURN
.not_finished:
    SAY     `Game not finished.\n`
    INVOKE  show_moves, console
    RETURN
ENDPROC

; Procedure 13. Runs the whole dialogue, and returns why it ended: one of the ENDED constants.
;   uint32_t drive_game(Console *console)
CONSOLE_PROC drive_game
    KEEP session, r12
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  show_instructions, console
    cmp     dword [console + Console.ask_size], 0
    je      .size_known
    INVOKE  ask_size, console
    mov     dword [console + Console.ask_size], 0
.size_known:
    INVOKE  ask_name, console, 0
    INVOKE  ask_name, console, 1
    cmp     dword [console + Console.resumed], 0
    jne     .next_game
    mov     dword [session + Session.is_unseated], 1

.next_game:
    INVOKE  session_next_step, session
    cmp     eax, NEXT_SEAT_PLAYERS
    jne     .seated
    INVOKE  match_player, console
    INVOKE  decide_first, console
.seated:
    IF_ENDED .finish
    INVOKE  display_board, console
.play_on:
    INVOKE  play_game, console
    INVOKE  ask_yes_no, console, "Play again? [y/N]: ", 0, &[c4_farewell_commands]
    IF_ENDED .finish
    test    eax, eax
    js      .play_on                            ; `undo` or `retry` has reopened the game
    jz      .finish
    INVOKE  session_next_game, session, [console + Console.opening], [console + Console.opening_length]
    jmp     .next_game

.finish:
    INVOKE  finish_dialogue, console
    RETURN
ENDPROC
