; The coach's verdicts, in words.

%include "console/console.inc"

; Prints a verdict without ending the line.
;   void say_verdict(Console *console, const Verdict *verdict)
CONSOLE_PROC say_verdict
    LOCAL words, Note_size
    ENTER_CONSOLE
    INVOKE  describe_verdict, rsi, &[words]
    SAY_NOTE words
    RETURN
ENDPROC

; Prints a move as it is named in a sentence: "column 3", or "1,3".
;   void say_move(Console *console, uint32_t move)
CONSOLE_PROC say_move
    KEEP board, r12
    LOCAL text, MOVE_TEXT_SIZE
    ENTER_CONSOLE
    mov     board, [console + Console.session]
    add     board, Session.board
    GAME    format_move, board, esi, &[text]
    mov     rax, [board + Board.game]
    SAY     "%s%s", [rax + Game.move_noun], &[text]
    RETURN
ENDPROC

; Lists what each move leads to, and marks the best.
;   void show_hints(Console *console)
; The game is not over.
CONSOLE_PROC show_hints
    KEEP board, r12
    KEEP verdict, r13
    KEEP count, r14
    LOCAL verdicts, MAX_VERDICTS * Verdict_size
    ENTER_CONSOLE
    mov     board, [console + Console.session]
    add     board, Session.board
    LOAD_TEXT rsi, `With perfect play, counting the winner's own moves from now:\n`
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .introduce
    LOAD_TEXT rsi, `This board is not solved, so this is an estimate:\n`
.introduce:
    SAY     rsi
    INVOKE  flush_output, console
    lea     verdict, [verdicts]
    INVOKE  judge_moves, board, LEVEL_EXPERT, verdict, [console + Console.scorer]
    mov     count.d, eax
.next_verdict:
    dec     count.d
    js      .done
    SAY     "  "
    INVOKE  say_move, console, dword [verdict + Verdict.choice]
    SAY     ": "
    INVOKE  say_verdict, console, verdict
    cmp     dword [verdict + Verdict.best], 0
    je      .end_line
    SAY     "  <- best"
.end_line:
    SAY     `\n`
    add     verdict, Verdict_size
    jmp     .next_verdict
.done:
    RETURN
ENDPROC

;   uint32_t hint_command(Console *console)
CONSOLE_PROC hint_command
    ENTER_CONSOLE
    INVOKE  show_hints, console
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC
