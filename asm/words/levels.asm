; Levels as people write them: `hard`, `1200`, `auto`, and `auto 1200` once the rating is known.

%include "include/prelude.inc"

; What follows a word at the start of a text, in either case; null if the text starts otherwise.
;   const char *after_word(const char *text, const char *end, const char *word)
; The word is terminated, and all lower-case letters.
PRIVATE after_word
    TEMP cursor, rax
    TEMP limit, rsi
    TEMP letter, rdx
    mov     cursor, rdi
.next_letter:
    cmp     byte [letter], 0
    je      .done
    cmp     cursor, limit
    je      .differs
    mov     cl, [cursor]
    or      cl, 'a' - 'A'
    cmp     cl, [letter]
    jne     .differs
    inc     cursor
    inc     letter
    jmp     .next_letter
.differs:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; The level that a whole text names, or NO_LEVEL.
;   int32_t read_level(const char *text, size_t length)
PROC read_level
    KEEP text, rbx
    KEEP limit, r12
    KEEP level, r13
    ENTER_FRAME
    mov     text, rdi
    lea     limit, [rdi + rsi]
    xor     level.d, level.d
.next_name:
    INVOKE  level_name, level.d
    INVOKE  after_word, text, limit, rax
    cmp     rax, limit
    je      .found
    inc     level.d
    cmp     level.d, LEVEL_COUNT
    jb      .next_name

    xor     level.d, level.d
    INVOKE  after_word, text, limit, "auto"
    test    rax, rax
    jz      .rating
    mov     level.d, LEVEL_AUTO
    cmp     rax, limit
    je      .found
    cmp     byte [rax], ' '
    jne     .none
    lea     text, [rax + 1]
.rating:
    INVOKE  read_number, text, limit
    cmp     rdx, limit
    jne     .none
    cmp     eax, MIN_RATING
    jl      .none
    cmp     eax, MAX_RATING
    jg      .none
    or      level.d, eax
.found:
    mov     eax, level.d
    RETURN
.none:
    mov     eax, NO_LEVEL
    RETURN
ENDPROC

; A level, as read_level takes it.
;   void write_level(Text *text, uint32_t level)
; The level is one that read_level could give.
PROC write_level
    KEEP text, rbx
    KEEP level, r12
    ENTER_FRAME
    mov     text, rdi
    mov     level.d, esi
    cmp     level.d, LEVEL_COUNT
    jb      .named
    cmp     level.d, LEVEL_AUTO
    jb      .rating
    ja      .auto_at_rating
    INVOKE  text_add, text, "auto"
    RETURN
.auto_at_rating:
    INVOKE  text_add, text, "auto "
    sub     level.d, LEVEL_AUTO
.rating:
    INVOKE  text_add, text, "%d", level.d
    RETURN
.named:
    INVOKE  level_name, level.d
    INVOKE  text_add, text, "%s", rax
    RETURN
ENDPROC
