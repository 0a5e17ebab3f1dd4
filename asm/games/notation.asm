; Moves as people type them: a column, or a pair of numbers. All count from 1.

%include "include/prelude.inc"

; Every longer number reads as this, so none can overflow into a valid one.
HUGE_NUMBER equ 100_000

; Reads digits. Returns their value in rax, or -1 if there are none, and in rdx what follows.
;   struct { int64_t value; const char *rest; } read_number(const char *text, const char *end)
; Changes only rax, rcx and rdx.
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
    sub     digit.d, '0'
    cmp     digit.d, 9
    ja      .no_more_digits
    inc     rest
    imul    eax, 10
    add     eax, digit.d
    mov     ecx, HUGE_NUMBER
    cmp     eax, ecx
    cmova   eax, ecx
    jmp     .next_digit
.no_more_digits:
    cmp     rest, text
    jne     .done
    mov     rax, -1
.done:
    RETURN
ENDPROC

; The first character that is neither a space nor a tab.
;   const char *skip_blanks(const char *text, const char *end)
; Changes only rax.
PROC skip_blanks
    lea     rax, [rdi - 1]
.next:
    inc     rax
    cmp     rax, rsi
    jae     .done
    cmp     byte [rax], ' '
    je      .next
    cmp     byte [rax], `\t`
    je      .next
.done:
    RETURN
ENDPROC

; Reads "3", "3,4" or "3 4". Returns how many numbers there were, or 0 for anything else.
;   uint32_t read_pair(const char *text, size_t length, uint32_t numbers[2])
PROC read_pair
    TEMP limit, rsi
    TEMP numbers, r8
    ENTER_FRAME
    mov     numbers, rdx
    add     limit, rdi
    INVOKE  read_number
    test    eax, eax
    js      .malformed
    mov     [numbers], eax
    mov     eax, 1
    cmp     rdx, limit
    je      .done
    INVOKE  skip_blanks, rdx
    cmp     rax, limit
    je      .malformed
    cmp     byte [rax], ','
    jne     .second_number
    INVOKE  skip_blanks, &[rax + 1]
.second_number:
    INVOKE  read_number, rax
    test    eax, eax
    js      .malformed
    cmp     rdx, limit
    jne     .malformed
    mov     [numbers + 4], eax
    mov     eax, 2
.done:
    RETURN
.malformed:
    xor     eax, eax
    RETURN
ENDPROC

; Returns a row or column counted from 0. If there is none with this number, returns NO_MOVE with
; a note: `missing` is its format, and is given the number and the count.
;   int32_t check_range(uint32_t number, uint32_t count, const char *missing, Note *why)
PROC check_range
    TEMP number, rdi
    TEMP count, rsi
    TEMP why, rcx
    lea     eax, [number - 1]
    cmp     eax, count.d
    jb      .done
    mov     [why + Note.format], rdx
    mov     [why + Note.figures], number.d
    mov     [why + Note.figures + 4], count.d
    mov     eax, NO_MOVE
    cmp     number.d, HUGE_NUMBER
    jb      .done
    NOTE    why, "That number is too large: choose from 1 to %d.", count.d
.done:
    RETURN
ENDPROC

; Game.parse_move for games in which a move is a column.
PROC parse_column
    TEMP width, r8
    TEMP why, r9
    TEMP text, rdi
    TEMP limit, rsi
    ENTER_FRAME
    mov     width.d, [rdi + Board.width]
    mov     why, rcx
    mov     text, rsi
    add     limit, rdx
    cmp     text, limit
    je      .empty
    cmp     byte [text], '-'
    je      .perhaps_negative
    INVOKE  read_number
    test    eax, eax
    js      .not_a_number
    cmp     rdx, limit
    jne     .not_a_number
    test    eax, eax
    jz      .zero
    INVOKE  check_range, eax, width.d, "There is no column %d: choose from 1 to %d.", why
    RETURN

.perhaps_negative:
    INVOKE  read_number, &[text + 1]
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

; Game.parse_move for games in which a move is `row,col`.
PROC parse_row_and_column
    KEEP board, rbx
    KEEP why, r12
    KEEP row, r13
    LOCAL numbers, 8
    ENTER_FRAME
    mov     board, rdi
    mov     why, rcx
    INVOKE  read_pair, rsi, rdx, &[numbers]
    cmp     eax, 2
    jne     .not_a_pair
    LOAD_TEXT rdx, "There is no row %d: choose from 1 to %d."
    INVOKE  check_range, dword [numbers], dword [board + Board.height], rdx, why
    test    eax, eax
    js      .done
    mov     row.d, eax
    LOAD_TEXT rdx, "There is no column %d: choose from 1 to %d."
    INVOKE  check_range, dword [numbers + 4], dword [board + Board.width], rdx, why
    test    eax, eax
    js      .done
    imul    row.d, [board + Board.width]
    add     eax, row.d
.done:
    RETURN
.not_a_pair:
    NOTE    why, "That is not a row and a column: type two numbers, such as 2,3."
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Writes index + 1, which is below 100, and a terminator. Returns the terminator's address.
;   char *write_number(char *text, uint32_t index)
; Changes only rax, rcx and rdi.
PRIVATE write_number
    lea     eax, [rsi + 1]
    mov     cl, 10
    div     cl                                  ; al = tens, ah = units
    add     eax, '00'
    cmp     al, '0'
    je      .units
    stosb
.units:
    movzx   eax, ah
    mov     [rdi], ax
    lea     rax, [rdi + 1]
    RETURN
ENDPROC

; Writes two indices as "3,4".
;   void write_pair(char *text, uint32_t first, uint32_t second)
PROC write_pair
    ENTER_FRAME
    INVOKE  write_number
    mov     byte [rax], ','
    INVOKE  write_number, &[rax + 1], edx
    RETURN
ENDPROC

; Game.format_move for a column.
PROC format_column
    mov     rdi, rdx
    jmp     write_number
ENDPROC

; Game.format_move for `row,col`.
PROC format_row_and_column
    mov     eax, esi
    mov     ecx, [rdi + Board.width]
    mov     rdi, rdx
    xor     edx, edx
    div     ecx
    mov     esi, eax
    jmp     write_pair
ENDPROC
