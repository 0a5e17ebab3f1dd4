; Players' names, which are UTF-8 and must be safe to print.

%include "include/prelude.inc"

; Decodes one character. Returns it in rax, or -1 for a byte that is not valid UTF-8 there, and
; in rdx the start of the next.
;   struct { int64_t character; const char *next; } decode_utf8(const char *text, const char *end)
; There is at least one byte.
PROC decode_utf8
    TEMP text, rdi
    TEMP limit, rsi
    TEMP next, rdx
    TEMP tail_bytes, rcx
    TEMP smallest, r8                           ; below this, the encoding is too long
    movzx   eax, byte [text]
    lea     next, [text + 1]
    cmp     eax, 0x80
    jb      .done
    mov     tail_bytes.d, 1
    mov     smallest.d, 0x80
    sub     eax, 0b1100_0000
    jb      .invalid
    cmp     eax, 0b10_0000
    jb      .next_byte
    inc     tail_bytes.d
    mov     smallest.d, 0x800
    sub     eax, 0b10_0000
    cmp     eax, 0b1_0000
    jb      .next_byte
    inc     tail_bytes.d
    mov     smallest.d, 0x1_0000
    sub     eax, 0b1_0000
.next_byte:
    cmp     next, limit
    jae     .invalid
    movzx   r9d, byte [next]
    xor     r9d, 0b1000_0000
    cmp     r9d, 0b11_1111
    ja      .invalid
    shl     eax, 6
    or      eax, r9d
    inc     next
    dec     tail_bytes.d
    jnz     .next_byte

    cmp     eax, smallest.d
    jb      .invalid
    cmp     eax, 0x10_ffff
    ja      .invalid
    cmp     eax, 0xd800                         ; from here to 0xdfff are UTF-16's surrogates
    jb      .done
    cmp     eax, 0xdfff
    ja      .done
.invalid:
    mov     rax, -1
    lea     next, [text + 1]
.done:
    RETURN
ENDPROC

section .rodata
; Characters that steer a terminal or the direction of text: the first and last of each range.
unprintable:
    dd 0x0000, 0x001f,  0x007f, 0x009f,  0x061c, 0x061c,  0x200e, 0x200f
    dd 0x2028, 0x202e,  0x2066, 0x2069,  0xfeff, 0xfeff,  -1, -1
nameless: db "Player", 0, 0
section .text

; Copies the first NAME_CHARACTERS printable characters, without blanks at either end; "Player"
; if there are none. Returns NAME_CUT and NAME_FILTERED, as they apply.
;   uint32_t clean_name(char name[NAME_SIZE], const char *text, size_t length)
PROC clean_name
    KEEP name, rbx
    KEEP written, r12
    KEEP characters, r13
    KEEP changes, r14
    KEEP text, r15
    TEMP next, rdx
    LOCAL limit, 8
    ENTER_FRAME
    mov     name, rdi
    mov     text, rsi
    add     rdx, text
    mov     [limit], rdx
    xor     written.d, written.d
    xor     characters.d, characters.d
    xor     changes.d, changes.d

.next_character:
    cmp     text, [limit]
    jae     .trim
    INVOKE  decode_utf8, text, [limit]
    lea     r8, [unprintable]
    xor     ecx, ecx
.next_range:
    cmp     eax, [r8 + rcx]
    jb      .printable
    cmp     eax, [r8 + rcx + 4]
    jbe     .filter
    add     ecx, 8
    jmp     .next_range                         ; the last range holds the highest number, -1
.filter:
    or      changes.d, NAME_FILTERED
.skip:
    mov     text, next
    jmp     .next_character

.printable:
    cmp     eax, ' '
    jne     .visible
    test    written.d, written.d
    jz      .skip
    cmp     characters.d, NAME_CHARACTERS
    je      .skip
.visible:
    cmp     characters.d, NAME_CHARACTERS
    je      .cut
    inc     characters.d
.copy_byte:
    mov     al, [text]
    mov     [name + written], al
    inc     written.d
    inc     text
    cmp     text, next
    jb      .copy_byte
    jmp     .next_character

.cut:
    or      changes.d, NAME_CUT
.trim:
    test    written.d, written.d
    jz      .nothing_left
.drop_blank:
    mov     byte [name + written], 0
    dec     written.d
    cmp     byte [name + written], ' '
    je      .drop_blank
    mov     eax, changes.d
    RETURN
.nothing_left:
    mov     rax, [nameless]
    mov     [name], rax
    mov     eax, changes.d
    RETURN
ENDPROC
