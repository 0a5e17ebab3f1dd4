; Connect Four against the computer: thirteen procedures and a main, in plain NASM.
;
;       nasm -f elf64 game.asm && cc -no-pie game.o -o game && ./game
;
; Every procedure follows the System V ABI, as C does:
;   - Arguments come in rdi, rsi, rdx and rcx, and the result goes in rax.
;   - A call may change any register but rbx, rbp and r12 to r15. So whatever must outlive a call
;     is kept in those, and a procedure that uses one pushes it first and pops it last.
;   - rsp is a multiple of 16 at each call. The call itself pushes 8 bytes, so a procedure that
;     calls another first moves rsp by an odd number of quadwords.
;   - For printf and scanf, al is the number of floating-point arguments.

default rel
section .note.GNU-stack noalloc noexec nowrite progbits

extern printf, puts, putchar, scanf, getchar, rand, srand, time

global my_show_instructions, my_switch_player, my_new_board, my_display_board, my_legal_moves
global my_find_winner, my_ask_yes_no, my_ask_move, my_decide_first, my_human_move
global my_computer_move, my_congratulate_winner, my_drive_game, main

; The board is char board[ROWS][COLUMNS]: the cell in row r and column c is byte r * COLUMNS + c.
; Row 0 is the top, so a column has room if its cell in row 0 is empty.
ROWS            equ 6
COLUMNS         equ 7
CONNECT         equ 4
CELLS           equ ROWS * COLUMNS
EMPTY           equ '.'
DRAW            equ 'D'
EOF             equ -1

section .rodata
instructions:   db `Connect Four. Take turns with the computer to drop a piece into a column.\n`
                db `The first to have %d in a row, a column or a diagonal wins.\n`, 0
first_question: db "Do you want to go first? (y/n) ", 0
column_prompt:  db "Your column (1-%d): ", 0
no_such_column: db "That is not a column with room.", 0
choice_report:  db `The computer plays column %d.\n`, 0
human_won:      db "You win. Well played!", 0
computer_won:   db "The computer wins.", 0
nobody_won:     db "It is a draw.", 0
as_text:        db "%s", 0
as_cell:        db " %c", 0
as_number:      db " %d", 0

; The four ways that a line can run, each as a step in rows and a step in columns.
directions:     dd 0, 1,   1, 0,   1, 1,   1, -1
directions_end:

section .bss
the_board:      resb CELLS

section .text

; Tells the player how to play.
;   void my_show_instructions(void)
my_show_instructions:
    sub     rsp, 8                              ; aligns the stack
    lea     rdi, [instructions]
    mov     esi, CONNECT
    xor     eax, eax
    call    printf
    add     rsp, 8
    ret

; Returns the other side's piece.
;   int my_switch_player(int piece)
my_switch_player:
    mov     eax, 'X' + 'O'
    sub     eax, edi
    ret

; Empties the board.
;   void my_new_board(char board[ROWS][COLUMNS])
my_new_board:
    xor     ecx, ecx
.next_cell:
    mov     byte [rdi + rcx], EMPTY
    inc     ecx
    cmp     ecx, CELLS
    jb      .next_cell
    ret

; Prints the board, with the columns' numbers beneath it.
;   void my_display_board(const char board[ROWS][COLUMNS])
; rbx points to the next cell, r12d counts the rows and r13d the columns.
my_display_board:
    push    rbx
    push    r12
    push    r13
    mov     rbx, rdi
    mov     edi, `\n`
    call    putchar
    xor     r12d, r12d
.next_row:
    xor     r13d, r13d
.next_cell:
    lea     rdi, [as_cell]
    movzx   esi, byte [rbx]
    xor     eax, eax
    call    printf
    inc     rbx
    inc     r13d
    cmp     r13d, COLUMNS
    jb      .next_cell
    mov     edi, `\n`
    call    putchar
    inc     r12d
    cmp     r12d, ROWS
    jb      .next_row

    mov     r13d, 1
.next_number:
    lea     rdi, [as_number]
    mov     esi, r13d
    xor     eax, eax
    call    printf
    inc     r13d
    cmp     r13d, COLUMNS
    jbe     .next_number
    mov     edi, `\n`
    call    putchar
    pop     r13
    pop     r12
    pop     rbx
    ret

; Lists the columns that have room, and returns how many.
;   int my_legal_moves(const char board[ROWS][COLUMNS], int moves[COLUMNS])
; eax counts them, and ecx is the column.
my_legal_moves:
    xor     eax, eax
    xor     ecx, ecx
.next_column:
    cmp     byte [rdi + rcx], EMPTY
    jne     .column_full
    mov     [rsi + rax * 4], ecx
    inc     eax
.column_full:
    inc     ecx
    cmp     ecx, COLUMNS
    jb      .next_column
    ret

; Returns the piece of which a line starts in this cell and runs in this direction, or else 0.
;   int line_from(const char board[ROWS][COLUMNS], int row, int column, const int direction[2])
; eax is the piece in the first cell, and r8d the number of cells still to see.
line_from:
    imul    r9d, esi, COLUMNS
    add     r9d, edx
    movzx   eax, byte [rdi + r9]
    cmp     al, EMPTY
    je      .no_line
    mov     r8d, CONNECT - 1
.next_cell:
    add     esi, [rcx]
    add     edx, [rcx + 4]
    cmp     esi, ROWS
    jae     .no_line
    cmp     edx, COLUMNS                        ; compared without a sign, -1 is too large as well
    jae     .no_line
    imul    r9d, esi, COLUMNS
    add     r9d, edx
    cmp     [rdi + r9], al
    jne     .no_line
    dec     r8d
    jnz     .next_cell
    ret
.no_line:
    xor     eax, eax
    ret

; Returns 'X' or 'O' if that side has a line, or else DRAW if the board is full, or else 0.
;   int my_find_winner(const char board[ROWS][COLUMNS])
; rbx is the board, r12d the row, r13d the column, and r14 points to the direction.
my_find_winner:
    push    rbx
    push    r12
    push    r13
    push    r14
    sub     rsp, 8
    mov     rbx, rdi

    ; 1. Try every direction from every cell.
    xor     r12d, r12d
.next_row:
    xor     r13d, r13d
.next_column:
    lea     r14, [directions]
.next_direction:
    mov     rdi, rbx
    mov     esi, r12d
    mov     edx, r13d
    mov     rcx, r14
    call    line_from
    test    eax, eax
    jnz     .done
    add     r14, 8
    lea     rax, [directions_end]
    cmp     r14, rax
    jb      .next_direction
    inc     r13d
    cmp     r13d, COLUMNS
    jb      .next_column
    inc     r12d
    cmp     r12d, ROWS
    jb      .next_row

    ; 2. Nobody has won. The game goes on if any column has room.
    xor     eax, eax
    xor     ecx, ecx
.next_top_cell:
    cmp     byte [rbx + rcx], EMPTY
    je      .done
    inc     ecx
    cmp     ecx, COLUMNS
    jb      .next_top_cell
    mov     eax, DRAW
.done:
    add     rsp, 8
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    ret

; Reads to the end of the line, so that the next question starts on a new one.
;   void skip_line(void)
skip_line:
    sub     rsp, 8
.next_character:
    call    getchar
    cmp     eax, EOF
    je      .done
    cmp     eax, `\n`
    jne     .next_character
.done:
    add     rsp, 8
    ret

; Asks until the answer is yes (1) or no (0). Returns -1 when the input has ended.
;   int my_ask_yes_no(const char *question)
; rbx is the question, and [rsp] the first letter of the answer.
my_ask_yes_no:
    push    rbx
    sub     rsp, 16
    mov     rbx, rdi
.ask:
    lea     rdi, [as_text]                      ; the question may have a % in it
    mov     rsi, rbx
    xor     eax, eax
    call    printf
    lea     rdi, [as_cell]
    mov     rsi, rsp
    xor     eax, eax
    call    scanf
    cmp     eax, EOF
    je      .done
    call    skip_line
    or      byte [rsp], 'a' - 'A'               ; makes a capital letter small
    mov     eax, 1
    cmp     byte [rsp], 'y'
    je      .done
    xor     eax, eax
    cmp     byte [rsp], 'n'
    jne     .ask
.done:
    add     rsp, 16
    pop     rbx
    ret

; Asks for a column with room, and returns it counted from 0; or -1 when the input has ended.
;   int my_ask_move(const char board[ROWS][COLUMNS])
; rbx is the board, and [rsp] the number that was typed.
my_ask_move:
    push    rbx
    sub     rsp, 16
    mov     rbx, rdi
.ask:
    lea     rdi, [column_prompt]
    mov     esi, COLUMNS
    xor     eax, eax
    call    printf
    mov     dword [rsp], 0                      ; stays so if what was typed is no number
    lea     rdi, [as_number]
    mov     rsi, rsp
    xor     eax, eax
    call    scanf
    cmp     eax, EOF
    je      .done
    call    skip_line
    mov     eax, [rsp]
    dec     eax
    cmp     eax, COLUMNS
    jae     .refuse
    cmp     byte [rbx + rax], EMPTY
    je      .done
.refuse:
    lea     rdi, [no_such_column]
    call    puts
    jmp     .ask
.done:
    add     rsp, 16
    pop     rbx
    ret

; Returns the player's piece, 'X' to go first or 'O' to go second; or 0 when the input has ended.
;   int my_decide_first(void)
my_decide_first:
    sub     rsp, 8
    lea     rdi, [first_question]
    call    my_ask_yes_no
    mov     ecx, eax
    mov     eax, 'X'
    cmp     ecx, 1
    je      .done
    mov     eax, 'O'
    cmp     ecx, 0
    je      .done
    xor     eax, eax
.done:
    add     rsp, 8
    ret

; Drops a piece into a column that has room, and returns the address of its cell.
;   char *drop_piece(char board[ROWS][COLUMNS], int column, int piece)
drop_piece:
    mov     esi, esi                            ; clears the upper half, which may hold anything
    lea     rax, [rdi + rsi + CELLS]            ; one row beneath the column's bottom cell
.move_up:
    sub     rax, COLUMNS
    cmp     byte [rax], EMPTY
    jne     .move_up
    mov     [rax], dl
    ret

; Makes the player's move, and returns its column; or -1 when the input has ended.
;   int my_human_move(char board[ROWS][COLUMNS], int piece)
; rbx is the board, r12d the piece and r13d the column.
my_human_move:
    push    rbx
    push    r12
    push    r13
    mov     rbx, rdi
    mov     r12d, esi
    call    my_ask_move
    mov     r13d, eax
    cmp     r13d, -1
    je      .done
    mov     rdi, rbx
    mov     esi, r13d
    mov     edx, r12d
    call    drop_piece
.done:
    mov     eax, r13d
    pop     r13
    pop     r12
    pop     rbx
    ret

; Returns a column in which this piece would win, or else -1.
;   int winning_column(char board[ROWS][COLUMNS], int piece)
; rbx is the board, r12d the piece, r13d the column, and r14 points to the piece on trial.
winning_column:
    push    rbx
    push    r12
    push    r13
    push    r14
    sub     rsp, 8
    mov     rbx, rdi
    mov     r12d, esi
    mov     r13d, COLUMNS - 1
.next_column:
    cmp     byte [rbx + r13], EMPTY
    jne     .no_win_here
    mov     rdi, rbx
    mov     esi, r13d
    mov     edx, r12d
    call    drop_piece
    mov     r14, rax
    mov     rdi, rbx
    call    my_find_winner
    mov     byte [r14], EMPTY                   ; takes the piece out again
    cmp     eax, r12d
    je      .done
.no_win_here:
    dec     r13d
    jns     .next_column
.done:
    mov     eax, r13d
    add     rsp, 8
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    ret

; Makes the computer's move, and returns its column. The game is not over.
;   int my_computer_move(char board[ROWS][COLUMNS], int piece)
; rbx is the board, r12d the piece and r13d the column. The legal moves are listed at [rsp].
MOVES_SIZE      equ (4 * COLUMNS + 15) / 16 * 16
my_computer_move:
    push    rbx
    push    r12
    push    r13
    sub     rsp, MOVES_SIZE
    mov     rbx, rdi
    mov     r12d, esi

    ; 1. Win.
    call    winning_column
    cmp     eax, -1
    jne     .chosen

    ; 2. Block the column in which the player would win.
    mov     edi, r12d
    call    my_switch_player
    mov     rdi, rbx
    mov     esi, eax
    call    winning_column
    cmp     eax, -1
    jne     .chosen

    ; 3. Play moves[rand() % count].
    mov     rdi, rbx
    mov     rsi, rsp
    call    my_legal_moves
    mov     r13d, eax
    call    rand
    xor     edx, edx                            ; div divides edx:eax, and leaves the remainder in edx
    div     r13d
    mov     eax, [rsp + rdx * 4]

.chosen:
    mov     r13d, eax
    mov     rdi, rbx
    mov     esi, r13d
    mov     edx, r12d
    call    drop_piece
    lea     rdi, [choice_report]
    lea     esi, [r13 + 1]
    xor     eax, eax
    call    printf
    mov     eax, r13d
    add     rsp, MOVES_SIZE
    pop     r13
    pop     r12
    pop     rbx
    ret

; Announces the result.
;   void my_congratulate_winner(int winner, int human)
my_congratulate_winner:
    sub     rsp, 8
    lea     rax, [nobody_won]
    cmp     edi, DRAW
    je      .announce
    lea     rax, [human_won]
    cmp     edi, esi
    je      .announce
    lea     rax, [computer_won]
.announce:
    mov     rdi, rax
    call    puts
    add     rsp, 8
    ret

; Plays one game, and returns 'X', 'O' or DRAW; or 0 when the input has ended.
;   int my_drive_game(void)
; ebx is the player's piece, r12d the piece to move, and r13d the result.
my_drive_game:
    push    rbx
    push    r12
    push    r13
    xor     r13d, r13d
    call    my_show_instructions
    call    my_decide_first
    mov     ebx, eax
    test    ebx, ebx
    jz      .done
    lea     rdi, [the_board]
    call    my_new_board
    lea     rdi, [the_board]
    call    my_display_board
    mov     r12d, 'X'

.next_turn:
    lea     rdi, [the_board]
    mov     esi, r12d
    cmp     r12d, ebx
    jne     .computers_turn
    call    my_human_move
    cmp     eax, -1
    je      .done
    jmp     .moved
.computers_turn:
    call    my_computer_move
.moved:
    lea     rdi, [the_board]
    call    my_display_board
    mov     edi, r12d
    call    my_switch_player
    mov     r12d, eax
    lea     rdi, [the_board]
    call    my_find_winner
    mov     r13d, eax
    test    r13d, r13d
    jz      .next_turn

    mov     edi, r13d
    mov     esi, ebx
    call    my_congratulate_winner
.done:
    mov     eax, r13d
    pop     r13
    pop     r12
    pop     rbx
    ret

; Seeds the random numbers from the clock, and plays.
;   int main(void)
main:
    sub     rsp, 8
    xor     edi, edi
    call    time
    mov     edi, eax
    call    srand
    call    my_drive_game
    xor     eax, eax
    add     rsp, 8
    ret
