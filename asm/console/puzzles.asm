; Puzzles at the prompt.

%include "console/console.inc"

; How much of a refutation is shown.
SHOWN_PLIES equ 8

CONSOLE_PROC help_command, PRIVATE
    ENTER_CONSOLE
    SAY     `Type the column that wins fastest; hint shows every column, and quit stops.\n`
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC

COMMANDS puzzle_commands
    COMMAND "help", help_command
    COMMAND "hint", hint_command
END_COMMANDS

; Says what a wrong try leads to, and shows the best play after it. The position stays as it was.
;   void refute(Console *console, const Verdict *verdict)
CONSOLE_PROC refute, PRIVATE
    KEEP verdict, r12
    KEEP plies, r13
    KEEP move, r14
    LOCAL trial, Board_size
    ENTER_CONSOLE
    mov     verdict, rsi
    SAY     "Not that one: "
    INVOKE  say_move, console, dword [verdict + Verdict.choice]
    cmp     dword [verdict + Verdict.kind], VERDICT_WINS
    LOAD_TEXT rsi, " "
    jne     .explain
    LOAD_TEXT rsi, " is slower, and "
.explain:
    SAY     rsi
    INVOKE  say_verdict, console, verdict
    SAY     `.\nRefutation:`
    mov     rsi, [console + Console.session]
    INVOKE  copy_board, &[trial], &[rsi + Session.board]
    mov     move.d, [verdict + Verdict.choice]
    mov     plies.d, SHOWN_PLIES
.next_move:
    mov     edx, 'X'
    mov     eax, 'O'
    cmp     dword [trial + Board.turn], 0
    cmovne  edx, eax
    SAY     " %c%d", edx, &[move + 1]
    INVOKE  play_move, &[trial], move.d
    cmp     dword [trial + Board.outcome], PLAYING
    jne     .shown
    dec     plies.d
    jz      .goes_on
    INVOKE  choose_move, &[trial], LEVEL_PERFECT, 0, [console + Console.scorer]
    mov     move.d, eax
    jmp     .next_move
.goes_on:
    SAY     " ..."
.shown:
    SAY     `\nTry again.\n`
    RETURN
ENDPROC

; Asks until a move keeps to the fastest win, and plays it.
;   void solve_one_step(Console *console)
CONSOLE_PROC solve_one_step, PRIVATE
    KEEP session, r12
    TEMP verdict, rsi
    LOCAL verdicts, MAX_VERDICTS * Verdict_size
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  flush_output, console
    INVOKE  judge_moves, &[session + Session.board], LEVEL_EXPERT, &[verdicts], [console + Console.scorer]
.ask:
    INVOKE  ask_move, console, &[puzzle_commands]
    test    eax, eax
    js      .done
    lea     verdict, [verdicts - Verdict_size]
.find_verdict:                                  ; every legal column has one
    add     verdict, Verdict_size
    cmp     eax, [verdict + Verdict.choice]
    jne     .find_verdict
    cmp     dword [verdict + Verdict.best], 0
    jne     .right
    INVOKE  refute, console, verdict
    jmp     .ask
.right:
    INVOKE  session_play, session, eax
    INVOKE  display_board, console
.done:
    RETURN
ENDPROC

; Sets puzzles until the player has had enough, and returns why the dialogue ended.
;   uint32_t drive_puzzles(Console *console, uint32_t win_in)
; See next_puzzle for win_in. The computer's level is `perfect`.
CONSOLE_PROC drive_puzzles
    KEEP session, r12
    KEEP win_in, r13
    KEEP number, r14
    KEEP moves_needed, r15
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    mov     win_in.d, esi
    xor     number.d, number.d
    SAY     `Find the fastest win. "Win in 3" counts your own moves. Type help, hint or quit.\n`

.next_puzzle:
    inc     number.d
    INVOKE  next_puzzle, session, win_in.d, [console + Console.scorer]
    mov     moves_needed.d, eax
    INVOKE  display_board, console
    INVOKE  show_moves, console
    LOAD_TEXT rcx, "X"
    cmp     dword [session + Session.board + Board.turn], 0
    je      .set_task
    LOAD_TEXT rcx, "O"
.set_task:
    SAY     `Puzzle %u: %s to move and win in %u.\n`, number.d, rcx, moves_needed.d
.next_step:
    INVOKE  solve_one_step, console
    IF_ENDED .finish
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .solved
    INVOKE  computer_move, console
    jmp     .next_step
.solved:
    SAY     `Solved!\n`
    INVOKE  ask_yes_no, console, "Another puzzle? [Y/n]: ", 1, 0
    cmp     eax, 1
    je      .next_puzzle

.finish:
    INVOKE  finish_dialogue, console
    RETURN
ENDPROC
