; A sketch as text, with its rows and columns numbered.
;
;   6 |[1] [1] [1] [O]  1   1   1       Brackets mark a four, and a star a special cell.
;   5 | 0   2*  X   O   0   0   0
;     +--------------------------
;       1   2   3   4   5   6   7

%include "words/words.inc"

; Adds a number, right-aligned in two places.
%macro WRITE_PADDED 1.nolist                    ; a register that survives a call
    cmp     %1, 10
    jae     %%is_wide
    WRITE   " "
%%is_wide:
    WRITE   "%d", %1
%endmacro

; Takes the blanks off the end of a text.
;   void trim_blanks(Text *text)
; It has something else before them.
PRIVATE trim_blanks
    TEMP text, rdi
    TEMP length, rax
    mov     length, [text + Text.length]
.next_byte:
    dec     length
    cmp     byte [text + Text.bytes + length], ' '
    je      .next_byte
    mov     byte [text + Text.bytes + length + 1], 0
    inc     length
    mov     [text + Text.length], length
    RETURN
ENDPROC

; One spot, in four places.
;   void write_spot(Text *text, const Sketch *sketch, uint32_t spot)
PRIVATE write_spot
    KEEP text, rbx
    KEEP marks, r12
    KEEP stone, r13
    KEEP past_last, r14
    ENTER_FRAME
    mov     text, rdi
    mov     edx, edx
    movzx   marks.d, byte [rsi + Sketch.marks + rdx]
    movzx   stone.d, byte [rsi + Sketch.rack + Rack.spots + rdx]
    mov     past_last, [text + Text.length]
    add     past_last, 4
    LOAD_TEXT rdx, " "
    test    marks.d, MARKED_IN_FOUR
    jz      .opened
    LOAD_TEXT rdx, "["
.opened:
    WRITE   "%s", rdx
    test    marks.d, MARKED_WITH_NUMBER
    jnz     .number
    LOAD_TEXT rax, "."
    test    stone.d, stone.d
    jz      .name_known
    INVOKE  side_name, &[stone - 1]
.name_known:
    WRITE   "%s", rax
    jmp     .close
.number:
    mov     edx, marks.d
    and     edx, MARKED_NUMBER
    WRITE   "%d", edx
.close:
    test    marks.d, MARKED_IN_FOUR
    jz      .closed
    WRITE   "]"
.closed:
    test    marks.d, MARKED_SPECIAL
    jz      .pad
    WRITE   "*"
.pad:
    mov     eax, TEXT_SIZE - 1
    cmp     rax, past_last
    cmova   rax, past_last
    cmp     [text + Text.length], rax
    jae     .done
    WRITE   " "
    jmp     .pad
.done:
    RETURN
ENDPROC

; The board of a sketch, in several lines.
;   void write_sketch(Text *text, const Sketch *sketch)
PROC write_sketch
    KEEP text, rbx
    KEEP sketch, r12
    KEEP row, r13
    KEEP column, r14
    KEEP number, r15
    ENTER_FRAME
    mov     text, rdi
    mov     sketch, rsi
    mov     row.d, [sketch + Sketch.rack + Rack.height]
.next_row:
    WRITE_PADDED row.d
    WRITE   " |"
    xor     column.d, column.d
.next_spot:
    inc     column.d
    imul    edx, column.d, RACK_STEP
    add     edx, row.d
    INVOKE  write_spot, text, sketch, edx
    cmp     column.d, [sketch + Sketch.rack + Rack.width]
    jb      .next_spot
    INVOKE  trim_blanks, text
    WRITE   `\n`
    dec     row.d
    jnz     .next_row

    WRITE   "   +---"
.next_rule:
    WRITE   "----"
    dec     column.d
    cmp     column.d, 1
    ja      .next_rule
    WRITE   `\n  `
.next_number:
    WRITE   "  "
    mov     number.d, column.d
    sub     number.d, [text + Text.zero_based]
    WRITE_PADDED number.d
    inc     column.d
    cmp     column.d, [sketch + Sketch.rack + Rack.width]
    jbe     .next_number
    RETURN
ENDPROC

; How to follow a map.
;   void write_map_rule(Text *text)
PROC write_map_rule
    KEEP text, rbx
    ENTER_FRAME
    mov     text, rdi
    WRITE   "To follow a map: win if you can, and block if you must. If not, play the highest digit in "
    WRITE   "reach, the leftmost on a tie, and not beneath a threat of the other side's."
    RETURN
ENDPROC

; How to read a sketch of a map or of a sequence.
;   void write_sketch_key(Text *text, const Sketch *sketch)
PROC write_sketch_key
    KEEP text, rbx
    ENTER_FRAME
    mov     text, rdi
    WHEN    [rsi + Sketch.kind], SKETCH_MAP, .map
    WRITE   "The numbers are the moves in order, and [ ] marks a line that then threatens."
    RETURN
.map:
    INVOKE  write_map_rule, text
    WRITE   " A * marks a special cell, and [ ] the line that beats the longest defence."
    RETURN
ENDPROC
