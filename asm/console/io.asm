; Reading and writing through libc. The first failure is kept in Console.ending, and from there
; every procedure finds its way back to drive_game.

%include "console/console.inc"

EOF_MARK equ -1

; Ends the dialogue, and notes errno. The first reason stands, except that failing to write
; the farewell is still a failure.
;   void end_dialogue(Console *console, uint32_t ending)
CONSOLE_PROC end_dialogue
    ENTER_CONSOLE
    cmp     dword [console + Console.ending], ENDED_QUIT
    ja      .done
    mov     [console + Console.ending], esi
    LIBC    __errno_location
    mov     eax, [rax]
    mov     [console + Console.errno], eax
.done:
    RETURN
ENDPROC

; printf to the console's output.
;   void say(Console *console, const char *format, ...)
; At most four arguments follow the format, none of them floating-point.
CONSOLE_PROC say
    ENTER_CONSOLE
    xor     eax, eax                            ; a variadic call: no vector registers are used
    LIBC    fprintf, [console + Console.output], rsi, rdx, rcx, r8, r9
    test    eax, eax
    jns     .done
    INVOKE  end_dialogue, console, ENDED_WRITE_ERROR
.done:
    RETURN
ENDPROC

; Sends what has been said on its way.
;   void flush_output(Console *console)
CONSOLE_PROC flush_output
    ENTER_CONSOLE
    LIBC    fflush, [console + Console.output]
    test    eax, eax
    jz      .done
    INVOKE  end_dialogue, console, ENDED_WRITE_ERROR
.done:
    RETURN
ENDPROC

; Writes out the last words, and returns why the dialogue ended.
;   uint32_t finish_dialogue(Console *console)
CONSOLE_PROC finish_dialogue
    ENTER_CONSOLE
    INVOKE  end_dialogue, console, ENDED_QUIT
    INVOKE  flush_output, console
    mov     eax, [console + Console.ending]
    RETURN
ENDPROC

; Reads one line into Console.line, without its newline. Returns its length, or -1 after ending
; the dialogue.
;   int64_t read_line(Console *console)
CONSOLE_PROC read_line, PRIVATE
    KEEP length, r12
    ENTER_CONSOLE
    xor     length.d, length.d
.next_byte:
    LIBC    fgetc, [console + Console.input]
    cmp     eax, `\n`
    je      .whole_line
    cmp     eax, EOF_MARK
    je      .no_more_input
    cmp     length.d, MAX_LINE
    jb      .store
    ja      .too_long
    cmp     eax, `\r`                           ; half of a CRLF is not part of the line
    jne     .too_long
.store:
    mov     [console + Console.line + length], al
    inc     length.d
    jmp     .next_byte

.no_more_input:
    LIBC    ferror, [console + Console.input]
    test    eax, eax
    jnz     .read_error
    test    length.d, length.d
    jz      .end_of_input
.whole_line:
    mov     rax, length
    RETURN

.too_long:
    INVOKE  end_dialogue, console, ENDED_LONG_LINE
    jmp     .ended
.read_error:
    INVOKE  end_dialogue, console, ENDED_READ_ERROR
    jmp     .ended
.end_of_input:
    INVOKE  end_dialogue, console, ENDED_QUIT
.ended:
    mov     rax, -1
    RETURN
ENDPROC

; Jumps unless the byte is a space, or a tab, carriage return or the like.
%macro UNLESS_BLANK 2                           ; [byte], label
    cmp     byte %1, ' '
    je      %%blank
    cmp     byte %1, `\t`
    jb      %2
    cmp     byte %1, `\r`
    ja      %2
%%blank:
%endmacro

; Shows a prompt and reads the answer, less blanks and any byte-order mark, into Console.answer.
; Returns 0 if the dialogue has ended instead.
;   uint32_t read_answer(Console *console, const char *prompt)
CONSOLE_PROC read_answer
    KEEP first, r12
    KEEP past_last, r13
    ENTER_CONSOLE
    IF_ENDED .ended
    mov     rdx, rsi
    SAY     "%s", rdx
    INVOKE  flush_output, console
    IF_ENDED .ended
    INVOKE  read_line, console
    lea     first, [console + Console.line]
    lea     past_last, [first + rax]
    test    rax, rax
    js      .end_the_line
    cmp     dword [console + Console.echoes], 0
    jne     .line_ended
.end_the_line:
    SAY     `\n`
.line_ended:
    IF_ENDED .ended

    mov     byte [past_last], 0
    mov     eax, [first]
    and     eax, 0xff_ffff
    cmp     eax, `\ufeff`
    jne     .trim_end
    add     first, 3
.trim_end:
    cmp     past_last, first
    je      .trimmed
    UNLESS_BLANK [past_last - 1], .trim_start
    dec     past_last
    jmp     .trim_end
.trim_start:
    UNLESS_BLANK [first], .trimmed
    inc     first
    jmp     .trim_start
.trimmed:
    mov     byte [past_last], 0
    mov     [console + Console.answer], first
    sub     past_last, first
    mov     [console + Console.answer_length], past_last
    mov     eax, 1
    RETURN
.ended:
    xor     eax, eax
    RETURN
ENDPROC

; Counts a wrong answer, and ends the dialogue after too many in a row.
;   void count_wrong_answer(Console *console)
CONSOLE_PROC count_wrong_answer
    ENTER_CONSOLE
    inc     dword [console + Console.wrong_answers]
    cmp     dword [console + Console.wrong_answers], MAX_WRONG_ANSWERS
    jb      .done
    INVOKE  end_dialogue, console, ENDED_WRONG_ANSWERS
.done:
    RETURN
ENDPROC

; Like read_answer, but asks again until the answer is text: UTF-8 with no NUL in it.
;   uint32_t read_text(Console *console, const char *prompt)
CONSOLE_PROC read_text
    KEEP prompt, r12
    KEEP cursor, r13
    KEEP limit, r14
    ENTER_CONSOLE
    mov     prompt, rsi
.ask:
    INVOKE  read_answer, console, prompt
    test    eax, eax
    jz      .done
    mov     cursor, [console + Console.answer]
    mov     limit, [console + Console.answer_length]
    add     limit, cursor
.next_character:
    cmp     cursor, limit
    je      .is_text
    INVOKE  decode_utf8, cursor, limit
    mov     cursor, rdx
    test    eax, eax
    jg      .next_character
    js      .not_utf8
    SAY     `That holds a NUL byte, so it is not plain text.\n`
    jmp     .refused
.not_utf8:
    SAY     `That is not valid UTF-8 text.\n`
.refused:
    INVOKE  count_wrong_answer, console
    jmp     .ask
.is_text:
    mov     eax, 1
.done:
    RETURN
ENDPROC
