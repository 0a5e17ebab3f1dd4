; What is said before a game and after it.

%include "console/console.inc"

; Says how to move, and how to win.
;   void show_rules(Console *console)
CONSOLE_PROC show_rules
    KEEP board, r12
    ENTER_CONSOLE
    mov     board, [console + Console.session]
    add     board, Session.board
    mov     rax, [board + Board.game]
    SAY     "%s", [rax + Game.instructions]
    cmp     dword [board + Board.connect], 0
    je      .done
    cmp     dword [console + Console.ask_size], 0
    jne     .length_unknown
    SAY     `The first to get %d in a row, column or diagonal wins.\n`, dword [board + Board.connect]
    mov     rax, [board + Board.game]
    test    dword [rax + Game.style], STYLE_EXACT_LINES
    jz      .done
    SAY     `A longer line does not win.\n`
    RETURN
.length_unknown:
    SAY     `The first to make a line in a row, column or diagonal wins.\n`
.done:
    RETURN
ENDPROC

; Lists the levels that can play on this board.
;   void list_levels(Console *console)
CONSOLE_PROC list_levels
    KEEP level, r12
    KEEP separator, r13
    ENTER_CONSOLE
    LOAD_TEXT separator, "Levels: "
    xor     level.d, level.d
.next_level:
    mov     rax, [console + Console.session]
    INVOKE  level_exists, &[rax + Session.board], level.d
    test    eax, eax
    jz      .listed
    INVOKE  level_name, level.d
    SAY     "%s%s", separator, rax
    LOAD_TEXT separator, ", "
.listed:
    inc     level.d
    cmp     level.d, LEVEL_COUNT
    jb      .next_level
    SAY     `.\n`
    RETURN
ENDPROC

; Procedure 1. Welcomes the player, and gives the rules, the commands and the levels.
;   void show_instructions(Console *console)
CONSOLE_PROC show_instructions
    ENTER_CONSOLE
    mov     rax, [console + Console.session]
    mov     rax, [rax + Session.board + Board.game]
    SAY     `Welcome to x86-64 %s!\n`, [rax + Game.title]
    INVOKE  show_rules, console
    SAY     `You can also type hint, undo, level NAME, save FILE, help or quit.\n`
    INVOKE  list_levels, console
    INVOKE  mention_ratings, console
    mov     rdx, [console + Console.greeting]
    test    rdx, rdx
    jz      .done
    SAY     `%s\n`, rdx
.done:
    RETURN
ENDPROC

; Procedure 12. Announces the result.
;   void congratulate_winner(Console *console)
; The game is over.
CONSOLE_PROC congratulate_winner
    LOCAL words, Text_size
    ENTER_CONSOLE
    SAY_WORDS `%s\n`, write_result, [console + Console.session]
    RETURN
ENDPROC

; Lists the moves played, as --moves and `review` take them.
;   void show_moves(Console *console)
CONSOLE_PROC show_moves
    ENTER_CONSOLE
    %if MOVE_LIST_SIZE > LINE_SIZE
        %error the list is written into Console.line, whose answer has been dealt with
    %endif
    INVOKE  session_write_list, [console + Console.session], &[console + Console.line]
    SAY     `Moves: %s\n`, &[console + Console.line]
    RETURN
ENDPROC

; The running tally. Against the computer, the person comes first whichever side they had.
;   void show_tally(Console *console)
CONSOLE_PROC show_tally
    KEEP session, r12
    KEEP side, r13
    LOCAL tally, 3 * 4
    ENTER_CONSOLE
    mov     session, [console + Console.session]
    INVOKE  session_tally, session, &[tally]
    xor     side.d, side.d                      ; the side that is named first
    cmp     dword [session + Session.seats + Seat.is_computer], 0
    je      .order_known
    cmp     dword [session + Session.seats + Seat_size + Seat.is_computer], 0
    jne     .order_known
    mov     side.d, 1
.order_known:
    imul    eax, side.d, Seat_size
    SAY     "Score: %s %u,", &[session + Session.seats + rax + Seat.name], dword [tally + side * 4]
    xor     side.d, 1
    imul    eax, side.d, Seat_size
    SAY     " %s %u,", &[session + Session.seats + rax + Seat.name], dword [tally + side * 4]
    SAY     ` draws %u\n`, dword [tally + 8]
    RETURN
ENDPROC
