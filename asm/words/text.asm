; Builds a sentence in memory, for whichever front end will show it.

%include "include/prelude.inc"

; Empties a text, whose columns then count from 1.
;   void text_clear(Text *text)
PROC text_clear
    TEMP text, rdi
    mov     qword [text + Text.length], 0
    mov     dword [text + Text.zero_based], 0
    mov     byte [text + Text.bytes], 0
    RETURN
ENDPROC

; Adds one byte and a new terminator, unless the text is full.
;   void add_byte(Text *text, uint32_t byte)
PRIVATE add_byte
    TEMP text, rdi
    TEMP length, rax
    mov     length, [text + Text.length]
    cmp     length, TEXT_SIZE - 1
    jae     .full
    mov     [text + Text.bytes + length], sil
    inc     length
    mov     byte [text + Text.bytes + length], 0
    mov     [text + Text.length], length
.full:
    RETURN
ENDPROC

; Adds a terminated string as it is.
;   void add_string(Text *text, const char *string)
PRIVATE add_string
    KEEP text, rbx
    KEEP cursor, r12
    ENTER_FRAME
    mov     text, rdi
    mov     cursor, rsi
.next_byte:
    movzx   eax, byte [cursor]
    test    eax, eax
    jz      .done
    INVOKE  add_byte, text, eax
    inc     cursor
    jmp     .next_byte
.done:
    RETURN
ENDPROC

; Adds a number in decimal. Division gives the digits last first, so they are written backwards.
;   void add_number(Text *text, int32_t number)
PRIVATE add_number
    TEMP text, rdi
    TEMP number, rsi
    TEMP cursor, r8
    LOCAL digits, 16
    ENTER_FRAME
    lea     cursor, [digits + 15]
    mov     byte [cursor], 0
    mov     eax, number.d
    test    eax, eax
    jns     .next_digit
    neg     eax
.next_digit:
    xor     edx, edx
    mov     ecx, 10
    div     ecx
    add     dl, '0'
    dec     cursor
    mov     [cursor], dl
    test    eax, eax
    jnz     .next_digit
    test    number.d, number.d
    jns     .written
    dec     cursor
    mov     byte [cursor], '-'
.written:
    INVOKE  add_string, text, cursor
    RETURN
ENDPROC

; Adds to a text as printf would, and drops what does not fit.
;   void text_add(Text *text, const char *format, ...)
; The format is ours, never a person's. It has at most four conversions, each %s, %d or %c. That
; last takes a column from 1, and writes it as the text counts them.
PROC text_add
    KEEP text, rbx
    KEEP format, r12
    KEEP argument, r13                          ; points at the next one
    LOCAL arguments, 4 * 8
    ENTER_FRAME
    mov     text, rdi
    mov     format, rsi
    mov     [arguments], rdx
    mov     [arguments + 8], rcx
    mov     [arguments + 16], r8
    mov     [arguments + 24], r9
    lea     argument, [arguments]
.next_byte:
    movzx   eax, byte [format]
    inc     format
    test    eax, eax
    jz      .done
    cmp     eax, '%'
    je      .conversion
    INVOKE  add_byte, text, eax
    jmp     .next_byte

.conversion:
    cmp     byte [format], 's'
    je      .string
    mov     eax, [argument]
    cmp     byte [format], 'c'
    jne     .number
    sub     eax, [text + Text.zero_based]
.number:
    INVOKE  add_number, text, eax
    jmp     .converted
.string:
    INVOKE  add_string, text, [argument]
.converted:
    inc     format
    add     argument, 8
    jmp     .next_byte
.done:
    RETURN
ENDPROC

; Breaks paragraphs into lines of at most `width` bytes, by turning blanks into newlines. A longer
; word stays whole.
;   void wrap_words(char *bytes, size_t length, size_t width)
PROC wrap_words
    TEMP cursor, rdi
    TEMP past_last, rsi
    TEMP width, rdx
    TEMP last_blank, rcx                        ; in this line; null if it has none
    TEMP limit, r8                              ; the first byte that does not fit in it
    add     past_last, cursor
    lea     limit, [cursor + width]
    xor     last_blank.d, last_blank.d
.next_byte:
    cmp     cursor, past_last
    jae     .done
    cmp     byte [cursor], `\n`
    cmove   last_blank, cursor
    je      .new_line
    cmp     byte [cursor], ' '
    cmove   last_blank, cursor
    cmp     cursor, limit
    jb      .passed
    test    last_blank, last_blank
    jz      .passed
    mov     byte [last_blank], `\n`
.new_line:
    lea     limit, [last_blank + width + 1]
    xor     last_blank.d, last_blank.d
.passed:
    inc     cursor
    jmp     .next_byte
.done:
    RETURN
ENDPROC
