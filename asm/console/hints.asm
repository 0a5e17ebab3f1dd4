; Hints at the prompt.

%include "console/console.inc"

; Prints a verdict without ending the line.
;   void say_verdict(Console *console, const Verdict *verdict)
CONSOLE_PROC say_verdict
    KEEP verdict, r12
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     verdict, rsi
    SAY_WORDS "%s", write_verdict, verdict
    RETURN
ENDPROC

; Prints a move as it is named in a sentence, without ending the line.
;   void say_move(Console *console, uint32_t move)
; The move exists on the session's board.
CONSOLE_PROC say_move
    KEEP session, r12
    KEEP move, r13
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    mov     move.d, esi
    SAY_WORDS "%s", write_move, &[session + Session.board], move.d
    RETURN
ENDPROC

; Tells the host that a hint is given, and passes on what that costs.
;   void note_hint(Console *console)
CONSOLE_PROC note_hint
    ENTER_CONSOLE
    HOST    hinted
    test    rax, rax
    jz      .done
    SAY     `%s\n`, rax
.done:
    RETURN
ENDPROC

; Lists what each move leads to, and marks the best.
;   void show_hints(Console *console)
; The game is not over.
CONSOLE_PROC show_hints
    KEEP board, r12
    KEEP verdict, r13
    KEEP count, r14
    LOCAL words, Text_size
    LOCAL verdicts, MAX_VERDICTS * Verdict_size
    ENTER_CONSOLE
    INVOKE  note_hint, console
    mov     board, [console + Console.session]
    add     board, Session.board
    INVOKE  flush_output, console
    INVOKE  find_hints, board, &[verdicts], [console + Console.scorer]
    mov     count.d, eax
    lea     verdict, [verdicts]
    SAY_WORDS `%s\n`, write_hints_heading, verdict, count.d
.next_verdict:
    test    count.d, count.d
    jz      .done
    SAY_WORDS `%s\n`, write_hint, board, verdict
    add     verdict, Verdict_size
    dec     count.d
    jmp     .next_verdict
.done:
    RETURN
ENDPROC

; `hint`: lists the hints once.
;   uint32_t hint_command(Console *console, const char *argument)
; The game is not over.
CONSOLE_PROC hint_command
    ENTER_CONSOLE
    INVOKE  show_hints, console
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC
