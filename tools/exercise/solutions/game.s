# Connect Four against the computer, in AT&T syntax. game.asm is the same game in NASM, and explains
# the calling convention. This one reads by fgets, where that one has scanf.
#
#       cc game.s -o game && ./game

.section .note.GNU-stack, "", @progbits

.globl my_show_instructions, my_switch_player, my_new_board, my_display_board, my_legal_moves
.globl my_find_winner, my_ask_yes_no, my_ask_move, my_decide_first, my_human_move
.globl my_computer_move, my_congratulate_winner, my_drive_game, main

.set ROWS, 6
.set COLUMNS, 7
.set CONNECT, 4
.set CELLS, ROWS * COLUMNS
.set LINE_SIZE, 32

.section .rodata
instructions:   .asciz "Drop pieces into the columns. The first with %d in a line wins.\n"
first_question: .asciz "Do you want to go first? "
column_prompt:  .asciz "Your column: "
human_won:      .asciz "You win!"
computer_won:   .asciz "The computer wins."
nobody_won:     .asciz "It is a draw."
as_text:        .asciz "%s"
as_cell:        .asciz "| %c "
row_end:        .asciz "|"
as_number:      .asciz "  %d "
# The four ways that a line can run, each as a step in rows and a step in columns.
directions:     .long 0, 1,   1, 0,   1, 1,   1, -1

.bss
the_board:      .zero CELLS
line:           .zero LINE_SIZE

.text

# Tells the player how to play.
#   void my_show_instructions(void)
my_show_instructions:
    leaq    instructions(%rip), %rdi
    movl    $CONNECT, %esi
    xorl    %eax, %eax
    jmp     printf@PLT                          # printf returns to our caller

# Returns the other side's piece.
#   int my_switch_player(int piece)
my_switch_player:
    movl    %edi, %eax
    xorl    $'X' ^ 'O', %eax
    ret

# Empties the board.
#   void my_new_board(char board[ROWS][COLUMNS])
my_new_board:
    movb    $'.', %al
    movl    $CELLS, %ecx
    rep stosb
    ret

# Prints the board, with the columns' numbers beneath it.
#   void my_display_board(const char board[ROWS][COLUMNS])
# rbx points to the next cell and r12 past the last, and r13d counts the columns.
my_display_board:
    pushq   %rbx
    pushq   %r12
    pushq   %r13
    movq    %rdi, %rbx
    leaq    CELLS(%rdi), %r12
.Lnext_row:
    movl    $COLUMNS, %r13d
.Lnext_cell:
    leaq    as_cell(%rip), %rdi
    movzbl  (%rbx), %esi
    xorl    %eax, %eax
    call    printf@PLT
    incq    %rbx
    decl    %r13d
    jnz     .Lnext_cell
    leaq    row_end(%rip), %rdi
    call    puts@PLT
    cmpq    %r12, %rbx
    jb      .Lnext_row
.Lnext_number:
    incl    %r13d
    leaq    as_number(%rip), %rdi
    movl    %r13d, %esi
    xorl    %eax, %eax
    call    printf@PLT
    cmpl    $COLUMNS, %r13d
    jb      .Lnext_number
    movl    $'\n', %edi
    call    putchar@PLT
    popq    %r13
    popq    %r12
    popq    %rbx
    ret

# Lists the columns that have room, and returns how many.
#   int my_legal_moves(const char board[ROWS][COLUMNS], int moves[COLUMNS])
my_legal_moves:
    xorl    %eax, %eax
    xorl    %ecx, %ecx
.Lnext_column:
    cmpb    $'.', (%rdi,%rcx)
    jne     .Lcolumn_full
    movl    %ecx, (%rsi,%rax,4)
    incl    %eax
.Lcolumn_full:
    incl    %ecx
    cmpl    $COLUMNS, %ecx
    jb      .Lnext_column
    ret

# Returns 'X' or 'O' if that side has a line, or else 'D' if the board is full, or else 0.
#   int my_find_winner(const char board[ROWS][COLUMNS])
# r8d is the first cell and eax its piece, r9d the direction, esi the row, edx the column, and
# r10d the length of the line so far.
my_find_winner:
    leaq    directions(%rip), %r11
    xorl    %r8d, %r8d
.Lfrom_cell:
    xorl    %r9d, %r9d
.Lin_direction:
    movl    %r8d, %eax
    xorl    %edx, %edx
    movl    $COLUMNS, %ecx
    divl    %ecx
    movl    %eax, %esi
    movzbl  (%rdi,%r8), %eax
    cmpb    $'.', %al
    je      .Lno_line
    movl    $1, %r10d
.Lextend:
    addl    (%r11,%r9,8), %esi
    addl    4(%r11,%r9,8), %edx
    cmpl    $ROWS, %esi
    jae     .Lno_line
    cmpl    $COLUMNS, %edx                      # compared without a sign, -1 is too large as well
    jae     .Lno_line
    imull   $COLUMNS, %esi, %ecx
    addl    %edx, %ecx
    cmpb    %al, (%rdi,%rcx)
    jne     .Lno_line
    incl    %r10d
    cmpl    $CONNECT, %r10d
    jb      .Lextend
    ret
.Lno_line:
    incl    %r9d
    cmpl    $4, %r9d
    jb      .Lin_direction
    incl    %r8d
    cmpl    $CELLS, %r8d
    jb      .Lfrom_cell

    # Nobody has won. The game goes on if any cell is empty.
    movb    $'.', %al
    movl    $CELLS, %ecx
    repne scasb
    movl    $'D', %eax
    jne     .Lfull
    xorl    %eax, %eax
.Lfull:
    ret

# Prints the prompt, and reads a line, of which `line` keeps the start. Returns -1 when the input
# has ended, and otherwise 0.
#   int read_line(const char *prompt)
read_line:
    subq    $8, %rsp
    movq    %rdi, %rsi
    leaq    as_text(%rip), %rdi
    xorl    %eax, %eax
    call    printf@PLT
    leaq    line(%rip), %rdi
    movl    $LINE_SIZE, %esi
    movq    stdin@GOTPCREL(%rip), %rdx
    movq    (%rdx), %rdx
    call    fgets@PLT
    movq    %rax, %rdi
    movl    $-1, %eax
    testq   %rdi, %rdi
    jz      .Lline_done
    movl    $'\n', %esi
    call    strchr@PLT
    testq   %rax, %rax
    jnz     .Lline_read
.Lskip_rest:
    call    getchar@PLT
    cmpl    $'\n', %eax
    je      .Lline_read
    cmpl    $-1, %eax
    jne     .Lskip_rest
.Lline_read:
    xorl    %eax, %eax
.Lline_done:
    addq    $8, %rsp
    ret

# Asks until the answer is yes (1) or no (0). Returns -1 when the input has ended.
#   int my_ask_yes_no(const char *question)
my_ask_yes_no:
    pushq   %rbx
    movq    %rdi, %rbx
.Lask_again:
    movq    %rbx, %rdi
    call    read_line
    testl   %eax, %eax
    js      .Lanswered
    movzbl  line(%rip), %ecx
    orl     $'a' - 'A', %ecx                    # makes a capital letter small
    cmpl    $'n', %ecx
    je      .Lanswered
    cmpl    $'y', %ecx
    jne     .Lask_again
    movl    $1, %eax
.Lanswered:
    popq    %rbx
    ret

# Asks for a column with room, and returns it counted from 0; or -1 when the input has ended.
#   int my_ask_move(const char board[ROWS][COLUMNS])
my_ask_move:
    pushq   %rbx
    movq    %rdi, %rbx
.Lask_column:
    leaq    column_prompt(%rip), %rdi
    call    read_line
    testl   %eax, %eax
    js      .Lcolumn_known
    leaq    line(%rip), %rdi
    call    atoi@PLT
    decl    %eax
    cmpl    $COLUMNS, %eax
    jae     .Lask_column
    cmpb    $'.', (%rbx,%rax)
    jne     .Lask_column
.Lcolumn_known:
    popq    %rbx
    ret

# Returns the player's piece, 'X' to go first or 'O' to go second; or 0 when the input has ended.
#   int my_decide_first(void)
my_decide_first:
    subq    $8, %rsp
    leaq    first_question(%rip), %rdi
    call    my_ask_yes_no
    testl   %eax, %eax
    movl    $'O', %eax
    movl    $'X', %ecx
    cmovg   %ecx, %eax
    movl    $0, %ecx
    cmovs   %ecx, %eax
    addq    $8, %rsp
    ret

# Drops a piece into a column that has room. Returns the column, and in rdx the address of the cell.
#   drop_piece(char board[ROWS][COLUMNS], int column, int piece)
drop_piece:
    movl    %esi, %eax
    movl    %edx, %ecx
    leaq    CELLS(%rdi,%rax), %rdx
.Lmove_up:
    subq    $COLUMNS, %rdx
    cmpb    $'.', (%rdx)
    jne     .Lmove_up
    movb    %cl, (%rdx)
    ret

# Makes the player's move, and returns its column; or -1 when the input has ended.
#   int my_human_move(char board[ROWS][COLUMNS], int piece)
my_human_move:
    pushq   %rdi
    pushq   %rsi
    subq    $8, %rsp
    call    my_ask_move
    testl   %eax, %eax
    js      .Lhuman_done
    movq    16(%rsp), %rdi
    movl    %eax, %esi
    movl    8(%rsp), %edx
    call    drop_piece
.Lhuman_done:
    addq    $24, %rsp
    ret

# Makes the computer's move, and returns its column. The game is not over.
#   int my_computer_move(char board[ROWS][COLUMNS], int piece)
# rbx is the board, r12d the piece, r13d the piece on trial, r14d the column, and r15 points to its cell.
my_computer_move:
    pushq   %rbx
    pushq   %r12
    pushq   %r13
    pushq   %r14
    pushq   %r15
    movq    %rdi, %rbx
    movl    %esi, %r12d
    movl    %esi, %r13d

    # 1. Look for a column that wins: first for the computer, and then for the player.
.Ltry_side:
    movl    $COLUMNS - 1, %r14d
.Ltry_column:
    cmpb    $'.', (%rbx,%r14)
    jne     .Lno_win_here
    movq    %rbx, %rdi
    movl    %r14d, %esi
    movl    %r13d, %edx
    call    drop_piece
    movq    %rdx, %r15
    movq    %rbx, %rdi
    call    my_find_winner
    movb    $'.', (%r15)
    cmpl    %r13d, %eax
    je      .Lchosen
.Lno_win_here:
    decl    %r14d
    jns     .Ltry_column
    xorl    $'X' ^ 'O', %r13d
    cmpl    %r12d, %r13d
    jne     .Ltry_side

    # 2. Draw columns until one has room.
.Ldraw_column:
    call    rand@PLT
    xorl    %edx, %edx
    movl    $COLUMNS, %ecx
    divl    %ecx
    movl    %edx, %r14d
    cmpb    $'.', (%rbx,%r14)
    jne     .Ldraw_column

.Lchosen:
    movq    %rbx, %rdi
    movl    %r14d, %esi
    movl    %r12d, %edx
    call    drop_piece
    popq    %r15
    popq    %r14
    popq    %r13
    popq    %r12
    popq    %rbx
    ret

# Announces the result.
#   void my_congratulate_winner(int winner, int human)
my_congratulate_winner:
    movl    %edi, %eax
    leaq    nobody_won(%rip), %rdi
    cmpl    $'D', %eax
    je      .Lannounce
    leaq    human_won(%rip), %rdi
    cmpl    %esi, %eax
    je      .Lannounce
    leaq    computer_won(%rip), %rdi
.Lannounce:
    jmp     puts@PLT

# Plays one game, and returns 'X', 'O' or 'D'; or 0 when the input has ended.
#   int my_drive_game(void)
# ebx is the player's piece, r12d the piece to move, and r13d the result.
my_drive_game:
    pushq   %rbx
    pushq   %r12
    pushq   %r13
    xorl    %r13d, %r13d
    call    my_show_instructions
    call    my_decide_first
    movl    %eax, %ebx
    testl   %ebx, %ebx
    jz      .Lgame_done
    leaq    the_board(%rip), %rdi
    call    my_new_board
    movl    $'X', %r12d
.Lnext_turn:
    leaq    the_board(%rip), %rdi
    call    my_display_board
    leaq    the_board(%rip), %rdi
    call    my_find_winner
    movl    %eax, %r13d
    testl   %r13d, %r13d
    jnz     .Lgame_over
    leaq    the_board(%rip), %rdi
    movl    %r12d, %esi
    cmpl    %ebx, %r12d
    jne     .Lcomputers_turn
    call    my_human_move
    testl   %eax, %eax
    js      .Lgame_done
    jmp     .Lmoved
.Lcomputers_turn:
    call    my_computer_move
.Lmoved:
    movl    %r12d, %edi
    call    my_switch_player
    movl    %eax, %r12d
    jmp     .Lnext_turn
.Lgame_over:
    movl    %r13d, %edi
    movl    %ebx, %esi
    call    my_congratulate_winner
.Lgame_done:
    movl    %r13d, %eax
    popq    %r13
    popq    %r12
    popq    %rbx
    ret

# Seeds the random numbers from the clock, and plays.
#   int main(void)
main:
    subq    $8, %rsp
    xorl    %edi, %edi
    call    time@PLT
    movl    %eax, %edi
    call    srand@PLT
    call    my_drive_game
    xorl    %eax, %eax
    addq    $8, %rsp
    ret
