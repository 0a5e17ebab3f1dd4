; Moves as people type them: a column, or a pair of numbers. They count from 1.

%include "include/prelude.inc"

; Every longer number reads as this, so none can overflow into a valid one.
HUGE_NUMBER equ 100_000

; Reads digits. Returns their value in rax, or -1 if there are none, and in rdx what follows.
;   struct { int64_t value; const char *rest; } read_number(const char *text, const char *end)
; text is not past end.
PROC read_number
    TEMP text, rdi
    TEMP limit, rsi
    TEMP rest, rdx
    TEMP digit, rcx
    mov     rest, text
    xor     eax, eax
.next_digit:
    cmp     rest, limit
    jae     .no_more_digits
    movzx   digit.d, byte [rest]
    cmp     digit.d, '0'
    jb      .no_more_digits
    cmp     digit.d, '9'
    ja      .no_more_digits
    inc     rest
    sub     digit.d, '0'
    imul    eax, 10
    add     eax, digit.d
    cmp     eax, HUGE_NUMBER
    jbe     .next_digit
    mov     eax, HUGE_NUMBER
    jmp     .next_digit
.no_more_digits:
    cmp     rest, text
    jne     .done
    mov     rax, -1
.done:
    RETURN
ENDPROC

; The first character that is neither a space nor a tab, or the end.
;   const char *skip_blanks(const char *text, const char *end)
; text is not past end.
PROC skip_blanks
    TEMP text, rdi
    TEMP limit, rsi
    TEMP cursor, rax
    mov     cursor, text
.next_character:
    cmp     cursor, limit
    jae     .done
    cmp     byte [cursor], ' '
    je      .blank
    cmp     byte [cursor], `\t`
    jne     .done
.blank:
    inc     cursor
    jmp     .next_character
.done:
    RETURN
ENDPROC

; Reads "3", "3,4" or "3 4". Returns how many numbers there were, or 0 for anything else.
;   uint32_t read_pair(const char *text, size_t length, uint32_t numbers[2])
; Any text is safe.
PROC read_pair
    KEEP limit, rbx
    KEEP numbers, r12
    KEEP cursor, r13
    ENTER_FRAME
    mov     cursor, rdi
    lea     limit, [rdi + rsi]
    mov     numbers, rdx

    INVOKE  read_number, cursor, limit
    test    eax, eax
    js      .malformed
    mov     [numbers], eax
    mov     cursor, rdx
    cmp     cursor, limit
    je      .one_number

    INVOKE  skip_blanks, cursor, limit
    mov     cursor, rax
    cmp     cursor, limit
    je      .malformed
    cmp     byte [cursor], ','
    jne     .second_number
    INVOKE  skip_blanks, &[cursor + 1], limit
    mov     cursor, rax

.second_number:
    INVOKE  read_number, cursor, limit
    test    eax, eax
    js      .malformed
    cmp     rdx, limit
    jne     .malformed
    mov     [numbers + 4], eax
    mov     eax, 2
    RETURN
.one_number:
    mov     eax, 1
    RETURN
.malformed:
    xor     eax, eax
    RETURN
ENDPROC

; Returns a row or column counted from 0. If there is none with this number, returns NO_MOVE with
; a note: `missing` is its format, and is given the number and the count.
;   int32_t check_range(uint32_t number, uint32_t count, const char *missing, Note *why)
; The number came from read_number.
PROC check_range
    TEMP number, rdi
    TEMP count, rsi
    TEMP missing, rdx
    TEMP why, rcx
    cmp     number.d, HUGE_NUMBER
    jae     .too_large
    test    number.d, number.d
    jz      .out_of_range
    cmp     number.d, count.d
    ja      .out_of_range
    lea     eax, [number - 1]
    RETURN
.out_of_range:
    mov     [why + Note.format], missing
    mov     [why + Note.figures], number.d
    mov     [why + Note.figures + 4], count.d
    mov     eax, NO_MOVE
    RETURN
.too_large:
    NOTE    why, "That number is too large: choose from 1 to %d.", count.d
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Game.parse_move for games in which a move is a column. Returns NO_MOVE, with a note, for any
; text that does not name one.
;   int32_t parse_column(const Board *board, const char *text, size_t length, Note *why)
; The column may be full.
PROC parse_column
    KEEP width, rbx
    KEEP why, r12
    KEEP text, r13
    KEEP limit, r14
    ENTER_FRAME
    mov     width.d, [rdi + Board.width]
    mov     text, rsi
    lea     limit, [rsi + rdx]
    mov     why, rcx
    cmp     text, limit
    je      .empty
    cmp     byte [text], '-'
    je      .perhaps_negative
    INVOKE  read_number, text, limit
    test    eax, eax
    js      .not_a_number
    cmp     rdx, limit
    jne     .not_a_number
    test    eax, eax
    jz      .zero
    INVOKE  check_range, eax, width.d, "There is no column %d: choose from 1 to %d.", why
    RETURN

.perhaps_negative:
    INVOKE  read_number, &[text + 1], limit
    test    eax, eax
    js      .not_a_number
    NOTE    why, "A column cannot be negative: choose from 1 to %d.", width.d
    jmp     .refuse
.zero:
    NOTE    why, "There is no column 0: columns count from 1 to %d.", width.d
    jmp     .refuse
.empty:
    NOTE    why, "The move is empty: type a column number from 1 to %d.", width.d
    jmp     .refuse
.not_a_number:
    NOTE    why, "That is not a column number: choose from 1 to %d.", width.d
.refuse:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Game.parse_move for games in which a move is `row,col`. Returns NO_MOVE, with a note, for any
; text that does not name a cell.
;   int32_t parse_row_and_column(const Board *board, const char *text, size_t length, Note *why)
; The cell may be taken.
PROC parse_row_and_column
    KEEP board, rbx
    KEEP why, r12
    KEEP row, r13
    TEMP missing, rdx
    LOCAL numbers, 8
    ENTER_FRAME
    mov     board, rdi
    mov     why, rcx
    INVOKE  read_pair, rsi, rdx, &[numbers]
    cmp     eax, 2
    jne     .not_a_pair
    LOAD_TEXT missing, "There is no row %d: choose from 1 to %d."
    INVOKE  check_range, dword [numbers], dword [board + Board.height], missing, why
    cmp     eax, NO_MOVE
    je      .done
    mov     row.d, eax
    LOAD_TEXT missing, "There is no column %d: choose from 1 to %d."
    INVOKE  check_range, dword [numbers + 4], dword [board + Board.width], missing, why
    cmp     eax, NO_MOVE
    je      .done
    imul    row.d, [board + Board.width]
    add     eax, row.d
.done:
    RETURN
.not_a_pair:
    NOTE    why, "That is not a row and a column: type two numbers, such as 2,3."
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Writes a number and a terminator. Returns the terminator's address.
;   char *write_number(char *text, uint32_t number)
; The number is below 100.
PRIVATE write_number
    TEMP text, rdi
    TEMP number, rsi
    TEMP tens, rax
    TEMP units, rdx
    mov     eax, number.d
    xor     edx, edx
    mov     ecx, 10
    div     ecx                                 ; the quotient in eax, the remainder in edx
    test    tens.d, tens.d
    jz      .write_units
    add     tens.d, '0'
    mov     [text], tens.b
    inc     text
.write_units:
    add     units.d, '0'
    mov     [text], units.b
    mov     byte [text + 1], 0
    lea     rax, [text + 1]
    RETURN
ENDPROC

; Writes two indices, each plus 1, as "3,4" with a terminator.
;   void write_pair(char *text, uint32_t first, uint32_t second)
; Both are below 99.
PROC write_pair
    KEEP second, rbx
    ENTER_FRAME
    lea     second.d, [rdx + 1]
    inc     esi
    INVOKE  write_number, rdi, esi
    mov     byte [rax], ','
    INVOKE  write_number, &[rax + 1], second.d
    RETURN
ENDPROC

; Game.format_move for a column.
;   void format_column(const Board *board, uint32_t move, char text[MOVE_TEXT_SIZE])
; The move exists on this board.
PROC format_column
    TEMP move, rsi
    TEMP text, rdx
    ENTER_FRAME
    inc     move.d
    INVOKE  write_number, text, move.d
    RETURN
ENDPROC

; The same for those who count columns from 0.
;   void format_column_from_zero(const Board *board, uint32_t move, char text[MOVE_TEXT_SIZE])
; The move exists on this board.
PROC format_column_from_zero
    TEMP move, rsi
    TEMP text, rdx
    ENTER_FRAME
    INVOKE  write_number, text, move.d
    RETURN
ENDPROC

; Game.format_move for `row,col`.
;   void format_row_and_column(const Board *board, uint32_t move, char text[MOVE_TEXT_SIZE])
; The move exists on this board.
PROC format_row_and_column
    TEMP board, rdi
    TEMP move, rsi
    TEMP text, r8
    ENTER_FRAME
    mov     text, rdx
    mov     eax, move.d
    xor     edx, edx
    div     dword [board + Board.width]         ; the row in eax, the column in edx
    INVOKE  write_pair, text, eax, edx
    RETURN
ENDPROC
