; Drawing the board. The game's style says which sides have numbers, and how wide a cell is.
;
;     1   2   3
;  1| X |   |   |
;   -------------
;  2|   |[O]|   |         [O] is the last move, and *X* part of a winning line.
;
; With STYLE_COMPACT there are no bars or dashes, and an empty cell is a dot.

%include "console/console.inc"

section .rodata
; By owner. X is red and O is yellow; the letters tell them apart without colour.
ESCAPE_SIZE equ 8
colours:        db `\0\0\0\0\0\0\0\0`, `\e[1;31m\0`, `\e[1;33m\0`
letters:        db " XO"
seat_letters:   db "PC"                         ; a person's, the computer's
section .text

; eax = the style of the board's game.
%macro LOAD_STYLE 1                             ; board
    mov     rax, [%1 + Board.game]
    mov     eax, [rax + Game.style]
%endmacro

; The characters from one cell to the next.
;   uint32_t cell_width(const Board *board)
PRIVATE cell_width
    LOAD_STYLE rdi
    test    eax, STYLE_COUNTS
    jnz     .with_count
    test    eax, STYLE_COMPACT
    jnz     .compact
    mov     eax, 4
    RETURN
.compact:
    mov     eax, 3
    RETURN
.with_count:
    mov     eax, 5
    RETURN
ENDPROC

; Leaves room for the row numbers, if the board has them.
;   void indent(Console *console, const Board *board)
CONSOLE_PROC indent, PRIVATE
    ENTER_CONSOLE
    LOAD_STYLE rsi
    test    eax, STYLE_NUMBERS_TOP_LEFT
    jz      .done
    SAY     "   "
.done:
    RETURN
ENDPROC

; Prints a line with each column's number.
;   void show_column_numbers(Console *console, const Board *board)
CONSOLE_PROC show_column_numbers, PRIVATE
    KEEP board, r12
    KEEP number, r13
    KEEP field, r14
    ENTER_CONSOLE
    mov     board, rsi
    INVOKE  indent, console, board
    mov     field.d, 3                          ; the first number ends above its cell's letter
    LOAD_STYLE board
    test    eax, STYLE_COMPACT
    jz      .field_known
    mov     field.d, 2
.field_known:
    mov     number.d, 1
.next_number:
    SAY     "%*d", field.d, number.d
    INVOKE  cell_width, board
    mov     field.d, eax
    inc     number.d
    cmp     number.d, [board + Board.width]
    jbe     .next_number
    SAY     `\n`
    RETURN
ENDPROC

; Prints the line of dashes beneath a row.
;   void show_rule(Console *console, const Board *board)
CONSOLE_PROC show_rule, PRIVATE
    KEEP board, r12
    KEEP dashes, r13
    ENTER_CONSOLE
    mov     board, rsi
    INVOKE  indent, console, board
    INVOKE  cell_width, board
    imul    eax, [board + Board.width]
    mov     dashes.d, eax
.next_dash:
    SAY     "-"
    dec     dashes.d
    jnz     .next_dash
    SAY     `-\n`
    RETURN
ENDPROC

; Writes a cell's contents: its count if the game has counts, then its owner's letter. Beside a
; count, one person playing the computer sees P and C in place of X and O.
;   void describe_cell(const Session *session, uint32_t contents, char text[3])
PRIVATE describe_cell
    KEEP session, rbx
    KEEP text, r12
    KEEP owner, r13
    KEEP letter, r14
    TEMP contents, rsi
    ENTER_FRAME
    mov     session, rdi
    mov     text, rdx
    mov     owner.d, contents.d
    and     owner.d, CELL_OWNER
    lea     rax, [letters]
    movzx   letter.d, byte [rax + owner]
    LOAD_STYLE session + Session.board
    test    eax, STYLE_COMPACT
    jz      .letter_known
    test    owner.d, owner.d
    jnz     .letter_known
    mov     letter.d, '.'
.letter_known:
    test    eax, STYLE_COUNTS
    jz      .write_letter
    mov     byte [text], ' '
    inc     text
    test    owner.d, owner.d
    jz      .write_letter
    shr     contents.d, CELL_COUNT_SHIFT
    add     contents.d, '0'
    mov     [text - 1], contents.b

    INVOKE  session_people, session
    cmp     eax, 1
    jne     .write_letter
    lea     eax, [owner - 1]                    ; the side
    imul    eax, Seat_size
    mov     ecx, [session + Session.seats + rax + Seat.is_computer]
    lea     rax, [seat_letters]
    movzx   letter.d, byte [rax + rcx]
.write_letter:
    mov     [text], letter.b
    mov     byte [text + 1], 0
    RETURN
ENDPROC

; Prints a cell and any bar before it, marked and coloured as the console asks.
;   void show_cell(Console *console, const Board *board, uint32_t index)
CONSOLE_PROC show_cell, PRIVATE
    KEEP board, r12
    KEEP index, r13
    KEEP contents, r14
    KEEP brackets, r15                          ; the characters on either side
    LOCAL text, 3
    ENTER_CONSOLE
    mov     board, rsi
    mov     index.d, edx
    GAME    cell, board, index.d
    mov     contents.d, eax
    INVOKE  describe_cell, [console + Console.session], contents.d, &[text]

    mov     brackets.d, '  '
    cmp     dword [console + Console.marks], 0
    je      .print
    cmp     byte [text + 1], 'O'                ; after a count, a capital would read as a zero
    je      .make_small
    cmp     byte [text + 1], 'X'
    jne     .is_legible
.make_small:
    or      byte [text + 1], 'a' - 'A'
.is_legible:
    test    contents.d, CELL_WINNING
    jnz     .starred
    cmp     index.d, [board + Board.last_cell]
    jne     .print
    mov     brackets.d, '[]'
    jmp     .print
.starred:
    mov     brackets.d, '**'
.print:
    LOAD_STYLE board
    test    eax, STYLE_COMPACT
    jnz     .open_bracket
    SAY     "|"
.open_bracket:
    movzx   edx, brackets.b
    SAY     "%c", edx
    shr     brackets.d, 8
    cmp     dword [console + Console.colour], 0
    je      .plain
    mov     edx, contents.d
    and     edx, CELL_OWNER
    jz      .plain
    lea     rax, [colours]
    lea     rdx, [rax + rdx * ESCAPE_SIZE]
    LOAD_TEXT rsi, `%s\e[7m%s\e[0m%c`            ; reversed
    test    contents.d, CELL_WINNING
    jnz     .coloured
    LOAD_TEXT rsi, `%s\e[4m%s\e[0m%c`            ; underlined
    cmp     index.d, [board + Board.last_cell]
    je      .coloured
    LOAD_TEXT rsi, `%s%s\e[0m%c`
.coloured:
    SAY     rsi, rdx, &[text], brackets.d
    RETURN
.plain:
    SAY     "%s%c", &[text], brackets.d
    RETURN
ENDPROC

; Procedure 6. Shows the board, and whatever the game has to say about it.
;   void display_board(Console *console)
CONSOLE_PROC display_board
    KEEP board, r12
    KEEP style, r13
    KEEP row, r14
    KEEP column, r15
    LOCAL remark, Note_size
    ENTER_CONSOLE
    mov     board, [console + Console.session]
    add     board, Session.board
    mov     rax, [board + Board.game]
    mov     style.d, [rax + Game.style]
    SAY     `****%s****\n`, [rax + Game.title]
    test    style.d, STYLE_NUMBERS_TOP_LEFT
    jz      .numbered
    INVOKE  show_column_numbers, console, board
.numbered:
    xor     row.d, row.d

.next_row:
    test    style.d, STYLE_NUMBERS_TOP_LEFT
    jz      .row_numbered
    SAY     "%2d ", &[row + 1]
.row_numbered:
    xor     column.d, column.d
.next_cell:
    mov     edx, row.d
    imul    edx, [board + Board.width]
    add     edx, column.d
    INVOKE  show_cell, console, board, edx
    inc     column.d
    cmp     column.d, [board + Board.width]
    jb      .next_cell
    inc     row.d
    test    style.d, STYLE_COMPACT
    jz      .close_row
    SAY     `\n`
    jmp     .row_drawn
.close_row:
    LOAD_TEXT rsi, `|\n`
    test    style.d, STYLE_NUMBERS_RIGHT
    jz      .end_row
    LOAD_TEXT rsi, `| %d\n`
.end_row:
    SAY     rsi, row.d
    INVOKE  show_rule, console, board
.row_drawn:
    cmp     row.d, [board + Board.height]
    jb      .next_row

    test    style.d, STYLE_NUMBERS_BOTTOM
    jz      .drawn
    INVOKE  show_column_numbers, console, board
.drawn:
    mov     rax, [board + Board.game]
    cmp     qword [rax + Game.report], 0
    je      .done
    GAME    report, board, &[remark]
    test    eax, eax
    jz      .done
    SAY_NOTE remark
    SAY     `\n`
.done:
    RETURN
ENDPROC
