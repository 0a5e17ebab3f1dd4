; The terms that the lessons and the coach use, and what each means.

%include "words/words.inc"

; A term, in small letters. Its definition is the `db` lines that follow.
%macro TERM 1.nolist
    db      0, %1, 0
%endmacro

section .rodata
glossary:
TERM "four"
    db "Four stones of one side in a line: across, upwards or on a diagonal. The first wins the "
    db "game."
TERM "block"
    db "To take the cell in which the other side would make four with its next move."
TERM "threat"
    db "An empty cell that would complete a four for one side, whether or not it can be played yet."
TERM "double threat"
    db "Two threats that can be played at once. Only one can be blocked."
TERM "stacked threat"
    db "One of two threats in a column, one on top of the other. Blocking the lower opens the upper."
TERM "forcing"
    db "Leaving the other side only one move that does not lose at once. A forcing sequence wins by "
    db "such moves alone."
TERM "centre"
    db "Column 4. Every four across or on a diagonal needs one of its cells."
TERM "odd"
    db "In row 1, 3 or 5, counted from the bottom. X gets those rows at the end, and so wants odd "
    db "threats."
TERM "even"
    db "In row 2, 4 or 6, counted from the bottom. O gets those rows at the end, and so wants even "
    db "threats."
TERM "follow up"
    db "To answer each move on top of it. The follow-up takes every second cell of each column."
TERM "safe move"
    db "One after which the other side cannot win at once."
TERM "zugzwang"
    db "Having to move, when every move that is left loses."
TERM "map"
    db "A digit in each empty cell. Win if you can, block if you must, and otherwise play the "
    db "highest digit in reach."
TERM "special cell"
    db "A cell of a map that breaks its column's pattern of 1s and 0s, and so has to be remembered."
TERM "strategy"
    db "An answer to every defence: moves to learn by heart, which end in maps."
TERM "perfect"
    db "Never giving away a win or a draw. A perfect X always wins."
TERM "wins in"
    db "With best play by both, the side that moves makes four with so many of its own moves. Loses "
    db "in counts the other side's."
TERM "mistake"
    db "A move that changes the result with best play: from a win to a draw or a loss, or from a "
    db "draw to a loss."
TERM "miss"
    db "A win in three or fewer that was passed over, or a block that was not made in a lost "
    db "position."
TERM "accuracy"
    db "Of your moves that could have been mistakes, the share that were not."
TERM ""
section .text

; 1 if a word of a passage begins with a term, and otherwise 0. Case does not matter, and a hyphen
; counts as a blank.
;   uint32_t mentions(const char *passage, const char *term)
PRIVATE mentions
    TEMP start, rdi
    TEMP term, rsi
    TEMP index, rcx
.compare:
    xor     index.d, index.d
.next_letter:
    cmp     byte [term + index], 0
    je      .yes
    movzx   eax, byte [start + index]
    test    eax, eax
    jz      .done
    cmp     eax, '-'
    jne     .is_no_hyphen
    mov     eax, ' '
.is_no_hyphen:
    or      eax, 'a' - 'A'
    cmp     al, [term + index]
    jne     .next_word
    inc     index.d
    jmp     .next_letter
.next_word:
    movzx   eax, byte [start]
    test    eax, eax
    jz      .done
    inc     start
    cmp     eax, 'A'
    jae     .next_word
    jmp     .compare
.yes:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; The address after a string's terminator.
;   const char *past_string(const char *string)
PRIVATE past_string
    xor     eax, eax
    mov     rcx, -1
    repne scasb
    mov     rax, rdi
    RETURN
ENDPROC

; Defines each term that a passage mentions or, if that is null, every term: a paragraph each, which
; begins with the term and a colon. Returns how many there are.
;   uint32_t write_definitions(Text *text, const char *passage)
PROC write_definitions
    KEEP text, rbx
    KEEP passage, r12
    KEEP term, r13
    KEEP definition, r14
    KEEP count, r15
    ENTER_FRAME
    mov     text, rdi
    mov     passage, rsi
    lea     term, [glossary + 1]
    xor     count.d, count.d
.next_term:
    INVOKE  past_string, term
    mov     definition, rax
    test    passage, passage
    jz      .define
    INVOKE  mentions, passage, term
    test    eax, eax
    jz      .considered
.define:
    test    count.d, count.d
    jz      .parted
    WRITE   `\n`
.parted:
    WRITE   "%s: %s", term, definition
    inc     count.d
.considered:
    INVOKE  past_string, definition
    mov     term, rax
    cmp     byte [term], 0
    jne     .next_term
    mov     eax, count.d
    RETURN
ENDPROC
