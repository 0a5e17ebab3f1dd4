; The words for sides, moves and results.

%include "words/words.inc"

; "X" or "O".
;   const char *side_name(uint32_t side)
PROC side_name
    NAME_FOR 0, "X"
    LOAD_TEXT rax, "O"
    RETURN
ENDPROC

; A move as it is named in a sentence: "column 3", or "1,3".
;   void write_move(Text *text, const Board *board, uint32_t move)
; The move exists on this board.
PROC write_move
    KEEP text, rbx
    KEEP board, r12
    TEMP move, r8
    LOCAL notation, MOVE_TEXT_SIZE
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     move.d, edx
    GAME    format_move, board, move.d, &[notation]
    mov     rax, [board + Board.game]
    WRITE   "%s%s", [rax + Game.move_noun], &[notation]
    RETURN
ENDPROC

; "Computer chooses column 3."
;   void write_computer_move(Text *text, const Board *board, uint32_t move)
; The move exists on this board.
PROC write_computer_move
    KEEP text, rbx
    KEEP board, r12
    KEEP move, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     move.d, edx
    WRITE   "Computer chooses "
    INVOKE  write_move, text, board, move.d
    WRITE   "."
    RETURN
ENDPROC

; Why undo did nothing or, if `forwards`, redo.
;   void write_no_step(Text *text, uint32_t forwards)
PROC write_no_step
    TEMP text, rdi
    TEMP forwards, rsi
    ENTER_FRAME
    test    forwards.d, forwards.d
    jnz     .redo
    WRITE   "There is nothing to undo."
    RETURN
.redo:
    WRITE   "There is nothing to redo."
    RETURN
ENDPROC

; How a game ended, as it is said to those who played.
;   void write_result(Text *text, const Session *session)
; The game is over.
PROC write_result
    KEEP text, rbx
    KEEP session, r12
    TEMP winner, rdx
    ENTER_FRAME
    mov     text, rdi
    mov     session, rsi
    WHEN    [session + Session.resigned], 0, .played_out
    mov     eax, O_WON
    sub     eax, [session + Session.board + Board.outcome]      ; the side that lost
    imul    eax, Seat_size
    WRITE   "%s resigns. ", &[session + Session.seats + rax + Seat.name]
.played_out:
    mov     winner.d, [session + Session.board + Board.outcome]
    cmp     winner.d, DRAWN
    je      .draw
    sub     winner.d, X_WON
    imul    winner.d, Seat_size
    lea     winner, [session + Session.seats + winner]
    cmp     dword [winner + Seat.is_computer], 0
    jne     .computer
    WRITE   "Congratulations, %s! You win.", &[winner + Seat.name]
    RETURN
.computer:
    WRITE   "Computer wins."
    RETURN
.draw:
    WRITE   "It's a draw."
    RETURN
ENDPROC
