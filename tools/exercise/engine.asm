; Linked with a learner's game, so that `./mine --ugi` is an engine for `connect4 match`. It speaks as
; much of the protocol as a match needs, and leaves each choice to my_computer_move.
; ROWS and COLUMNS are defined on NASM's command line.

default rel
section .note.GNU-stack noalloc noexec nowrite progbits

extern my_main, my_new_board, my_computer_move
extern atoi, fflush, fgets, printf, puts, srand, stdin, strcmp, strtok

global main

LINE_SIZE       equ 4096

section .rodata
engine_flag:    db "--ugi", 0
blanks:         db ` \t\r\n`, 0
introduction:   db `id name my game\noption name connect type spin default 4 min 3 max 9\nugiok`, 0
ready:          db "readyok", 0
best_move:      db `\nbestmove %d\n`, 0         ; on a line of its own, whatever the learner printed
moves_word:     db "moves", 0

; Each command's word, in 16 bytes, and its procedure.
COMMAND_SIZE    equ 24
%macro COMMAND 2
    %%word: db %1
    times 16 - ($ - %%word) db 0
    dq %2
%endmacro
commands:
    COMMAND "ugi", introduce
    COMMAND "isready", say_ready
    COMMAND "position", read_position
    COMMAND "go", choose
    COMMAND "quit", 0
commands_end:

section .bss
line:           resb LINE_SIZE
board:          resb ROWS * COLUMNS
piece:          resd 1                          ; of the side to move

section .text

; Runs the learner's main, or with --ugi answers commands until `quit`.
;   int main(int argc, char **argv)
; rbx points to a command, and r12 to the line's first word.
main:
    push    rbx
    push    r12
    sub     rsp, 8
    cmp     edi, 2
    jl      .play
    mov     ebx, edi
    mov     r12, rsi
    mov     rdi, [rsi + 8]
    lea     rsi, [engine_flag]
    call    strcmp
    test    eax, eax
    jz      .serve
    mov     edi, ebx
    mov     rsi, r12
.play:
    call    my_main
    jmp     .done

.serve:
    rdtsc                                       ; two engines may start in the same second
    mov     edi, eax
    call    srand
    call    start_game
.next_line:
    xor     edi, edi
    call    fflush
    lea     rdi, [line]
    mov     esi, LINE_SIZE
    mov     rdx, [stdin]
    call    fgets
    test    rax, rax
    jz      .done
    mov     rdi, rax
    lea     rsi, [blanks]
    call    strtok
    test    rax, rax
    jz      .next_line
    mov     r12, rax
    lea     rbx, [commands - COMMAND_SIZE]
.next_command:
    add     rbx, COMMAND_SIZE
    lea     rax, [commands_end]
    cmp     rbx, rax
    je      .next_line
    mov     rdi, rbx
    mov     rsi, r12
    call    strcmp
    test    eax, eax
    jnz     .next_command
    mov     rax, [rbx + 16]
    test    rax, rax
    jz      .done
    call    rax
    jmp     .next_line
.done:
    add     rsp, 8
    pop     r12
    pop     rbx
    ret

introduce:
    lea     rdi, [introduction]
    jmp     puts

say_ready:
    lea     rdi, [ready]
    jmp     puts

start_game:
    mov     dword [piece], 'X'
    lea     rdi, [board]
    jmp     my_new_board

; The line's next word, or null.
;   char *next_word(void)
next_word:
    xor     edi, edi
    lea     rsi, [blanks]
    jmp     strtok

; Plays the columns after the word `moves`. A match always starts from the empty board.
;   void read_position(void)
read_position:
    sub     rsp, 8
    call    start_game
.find_moves:
    call    next_word
    test    rax, rax
    jz      .done
    mov     rdi, rax
    lea     rsi, [moves_word]
    call    strcmp
    test    eax, eax
    jnz     .find_moves
.next_move:
    call    next_word
    test    rax, rax
    jz      .done
    mov     rdi, rax
    call    atoi
    dec     eax
    cmp     eax, COLUMNS
    jae     .done
    add     eax, ROWS * COLUMNS                 ; one row beneath the column's bottom cell
    lea     rdx, [board]
.move_up:
    sub     eax, COLUMNS
    js      .done
    cmp     byte [rdx + rax], '.'
    jne     .move_up
    mov     ecx, [piece]
    mov     [rdx + rax], cl
    xor     dword [piece], 'X' ^ 'O'
    jmp     .next_move
.done:
    add     rsp, 8
    ret

; Answers `go`.
;   void choose(void)
choose:
    sub     rsp, 8
    lea     rdi, [board]
    mov     esi, [piece]
    call    my_computer_move
    lea     rdi, [best_move]
    lea     esi, [rax + 1]
    xor     eax, eax
    call    printf
    add     rsp, 8
    ret
