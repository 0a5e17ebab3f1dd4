; The questions. Each is asked again, with the reason, until it gets a good answer.

%include "console/console.inc"

; Reads answers, and carries out commands, until one is not a command. Returns 0 if the dialogue
; or the turn ended instead.
;   uint32_t read_past_commands(Console *console, const char *prompt, const Command *commands)
CONSOLE_PROC read_past_commands, PRIVATE
    KEEP prompt, r12
    KEEP commands, r13
    ENTER_CONSOLE
    mov     prompt, rsi
    mov     commands, rdx
.ask:
    INVOKE  read_text, console, prompt
    test    eax, eax
    jz      .done
    INVOKE  run_command, console, commands
    cmp     eax, REFUSED
    je      .refused
    cmp     eax, NOT_A_COMMAND
    je      .answered
    mov     dword [console + Console.wrong_answers], 0
    cmp     eax, ASK_AGAIN
    je      .ask
    xor     eax, eax
.done:
    RETURN
.refused:
    INVOKE  count_wrong_answer, console
    jmp     .ask
.answered:
    mov     eax, 1
    RETURN
ENDPROC

; Procedure 2. Returns 1 for yes and 0 for no; `usual` if the answer is empty; -1 if the dialogue
; ended. The commands are also accepted; null allows only quitting.
;   int32_t ask_yes_no(Console *console, const char *question, uint32_t usual,
;                      const Command *commands)
CONSOLE_PROC ask_yes_no
    KEEP question, r12
    KEEP meaning, r13
    KEEP commands, r14
    ENTER_CONSOLE
    mov     question, rsi
    mov     meaning.d, edx                      ; of an empty answer
    mov     commands, rcx
.ask:
    INVOKE  read_past_commands, console, question, commands
    test    eax, eax
    jz      .ended
    cmp     qword [console + Console.answer_length], 0
    je      .answered
    %macro IF_ANSWER 2                          ; word, label
        LIBC    strcasecmp, [console + Console.answer], %1
        test    eax, eax
        jz      %2
    %endmacro
    IF_ANSWER "y", .yes
    IF_ANSWER "yes", .yes
    IF_ANSWER "n", .no
    IF_ANSWER "no", .no
    SAY     `That is neither yes nor no: please answer y or n.\n`
    INVOKE  count_wrong_answer, console
    jmp     .ask
.yes:
    mov     meaning.d, 1
    jmp     .answered
.no:
    mov     meaning.d, 0
.answered:
    mov     dword [console + Console.wrong_answers], 0
    mov     eax, meaning.d
    RETURN
.ended:
    mov     eax, -1
    RETURN
ENDPROC

; Reads the second half of a move, and parses the two halves joined by a comma.
;   int32_t finish_move(Console *console, Note *note)
; Takes the prompt in the note, and leaves there why the move is refused.
CONSOLE_PROC finish_move, PRIVATE
    KEEP note, r12
    KEEP first_half, r13
    %assign JOINED_SIZE 32
    LOCAL joined, JOINED_SIZE
    ENTER_CONSOLE
    mov     note, rsi
    LIBC    atoi, [console + Console.answer]
    mov     first_half.d, eax
    INVOKE  read_past_commands, console, [note + Note.format], 0
    test    eax, eax
    jz      .refused
    xor     eax, eax
    LIBC    snprintf, &[joined], JOINED_SIZE, "%d,%s", first_half.d, [console + Console.answer]
    cmp     eax, JOINED_SIZE
    jae     .too_long
    mov     rdi, [console + Console.session]
    INVOKE  read_move, &[rdi + Session.board], &[joined], eax, note
    RETURN
.too_long:
    NOTE    note, "That is too long to be a number on this board."
.refused:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Procedure 3. Asks for a legal move: in Connect Four, a column with room. Returns NO_MOVE if the
; dialogue ended, or one of the commands changed the position.
;   int32_t ask_move(Console *console, const Command *commands)
CONSOLE_PROC ask_move
    KEEP commands, r12
    KEEP board, r13
    LOCAL why, Note_size
    ENTER_CONSOLE
    mov     commands, rsi
    mov     board, [console + Console.session]
    add     board, Session.board
.ask:
    mov     rax, [board + Board.game]
    INVOKE  read_past_commands, console, [rax + Game.prompt], commands
    test    eax, eax
    jz      .no_move
    INVOKE  read_move, board, [console + Console.answer], [console + Console.answer_length], &[why]
    cmp     eax, HALF_MOVE
    jne     .parsed
    INVOKE  finish_move, console, &[why]
    IF_ENDED .no_move
.parsed:
    test    eax, eax
    js      .refused
    mov     dword [console + Console.wrong_answers], 0
    RETURN
.refused:
    SAY_NOTE why
    mov     rax, [console + Console.answer]
    cmp     byte [rax], 'A'
    jb      .told                               ; it is no word
    SAY     " Type help for the commands."
.told:
    SAY     `\n`
    INVOKE  count_wrong_answer, console
    jmp     .ask
.no_move:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Procedure 4. Seats the players as X and O, asking if no flag has said how.
;   void decide_first(Console *console)
CONSOLE_PROC decide_first
    ENTER_CONSOLE
    mov     esi, [console + Console.first]
    cmp     esi, FIRST_ASK
    jne     .decided
    INVOKE  ask_yes_no, console, "Would you like to go first (X) [Y/n]: ", 1, 0
    test    eax, eax
    js      .done
    jz      .declined
    mov     esi, FIRST_HUMAN
    jmp     .decided
.declined:
    mov     esi, FIRST_COMPUTER
.decided:
    INVOKE  session_seat_first, [console + Console.session], esi
.done:
    RETURN
ENDPROC

; Asks for the name of whoever has this side, unless it is known.
;   void ask_name(Console *console, uint32_t side)
CONSOLE_PROC ask_name
    KEEP side, r12
    KEEP name, r13
    KEEP changes, r14
    ENTER_CONSOLE
    mov     side.d, esi
    imul    name.d, side.d, Seat_size
    add     name, [console + Console.session]
    add     name, Session.seats + Seat.name
    cmp     byte [name], 0
    jne     .done
    IF_ENDED .done
    INVOKE  session_people, [console + Console.session]
    cmp     eax, 2
    jne     .ask
    SAY     "Player %d: ", &[side + 1]
.ask:
    INVOKE  read_answer, console, "What is your name? "
    test    eax, eax
    jz      .done
    INVOKE  clean_name, name, [console + Console.answer], [console + Console.answer_length]
    mov     changes.d, eax
    test    changes.d, NAME_FILTERED
    jz      .nothing_filtered
    SAY     `Control characters and invalid UTF-8 were left out of your name: %s\n`, name
.nothing_filtered:
    test    changes.d, NAME_CUT
    jz      .done
    SAY     `Your name was cut to its first %d characters: %s\n`, NAME_CHARACTERS, name
.done:
    RETURN
ENDPROC

; Asks for the side of a square board, and has the host set the session up on it.
;   void ask_size(Console *console)
CONSOLE_PROC ask_size
    KEEP game, r12
    KEEP answer_end, r13
    %assign PROMPT_SIZE 64
    LOCAL prompt, PROMPT_SIZE
    ENTER_CONSOLE
    mov     game, [console + Console.session]
    mov     game, [game + Session.board + Board.game]
    mov     ecx, [game + Game.min_side]
    mov     r8d, [game + Game.max_side]
    mov     r9d, [game + Game.width]
    xor     eax, eax
    LIBC    snprintf, &[prompt], PROMPT_SIZE, "Board size, from %d to %d [%d]: ", ecx, r8d, r9d
.ask:
    INVOKE  read_past_commands, console, &[prompt], 0
    test    eax, eax
    jz      .done
    mov     eax, [game + Game.width]
    cmp     qword [console + Console.answer_length], 0
    je      .resize
    mov     answer_end, [console + Console.answer]
    add     answer_end, [console + Console.answer_length]
    INVOKE  read_number, [console + Console.answer], answer_end
    cmp     rdx, answer_end
    jne     .not_a_number
    test    eax, eax
    jnz     .resize
    mov     eax, 1                              ; 0 would mean the default, but 1 is refused
.resize:
    HOST    resize, eax
    test    rax, rax
    jnz     .refused
    mov     dword [console + Console.wrong_answers], 0
.done:
    RETURN
.not_a_number:
    LOAD_TEXT rax, "That is not a size: type one whole number."
.refused:
    SAY     `%s\n`, rax
    INVOKE  count_wrong_answer, console
    jmp     .ask
ENDPROC
