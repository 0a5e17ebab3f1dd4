; `why` at the prompt.

%include "console/console.inc"

; Prints a text with its lines wrapped, and empties it.
;   void say_paragraph(Console *console, Text *words)
CONSOLE_PROC say_paragraph
    KEEP words, r12
    ENTER_CONSOLE
    mov     words, rsi
    INVOKE  wrap_words, &[words + Text.bytes], [words + Text.length], PARAGRAPH_WIDTH
    SAY     `%s\n`, &[words + Text.bytes]
    INVOKE  text_clear, words
    RETURN
ENDPROC

; Draws a reason, if it has a map or a sequence to show.
;   void say_sketch(Console *console, const Sketch *sketch)
CONSOLE_PROC say_sketch
    KEEP sketch, r12
    LOCAL words, Text_size
    ENTER_CONSOLE
    mov     sketch, rsi
    cmp     dword [sketch + Sketch.kind], SKETCH_SEQUENCE
    jb      .done
    SAY_WORDS `%s\n`, write_sketch, sketch
    INVOKE  text_clear, &[words]
    INVOKE  write_sketch_key, &[words], sketch
    INVOKE  say_paragraph, console, &[words]
.done:
    RETURN
ENDPROC

; `why`: gives both sides' threats, the plan behind the position's verdict, its picture and its line.
;   uint32_t why_command(Console *console, const char *argument)
; The game is not over.
CONSOLE_PROC why_command
    KEEP board, r12
    LOCAL words, Text_size
    LOCAL plan, Reason_size
    ENTER_CONSOLE
    INVOKE  note_hint, console
    mov     board, [console + Console.session]
    add     board, Session.board
    INVOKE  text_clear, &[words]
    INVOKE  has_rack, board
    test    eax, eax
    jz      .find_plan
    INVOKE  write_threats, &[words], board, 0
    INVOKE  say_paragraph, console, &[words]
    INVOKE  write_threats, &[words], board, 1
    INVOKE  say_paragraph, console, &[words]
.find_plan:
    INVOKE  flush_output, console
    INVOKE  find_plan, board, &[plan], [console + Console.scorer]
    test    eax, eax
    jz      .done
    INVOKE  write_plan, &[words], board, &[plan]
    INVOKE  say_paragraph, console, &[words]
    INVOKE  say_sketch, console, &[plan + Reason.sketch]
    cmp     dword [plan + Reason.exact], 0
    je      .estimated
    INVOKE  text_add, &[words], "Best line:"
    jmp     .give_line
.estimated:
    INVOKE  text_add, &[words], "Estimated line:"
.give_line:
    INVOKE  write_variation, &[words], board, &[plan + Reason.line]
    INVOKE  say_paragraph, console, &[words]
.done:
    mov     eax, ASK_AGAIN
    RETURN
ENDPROC
