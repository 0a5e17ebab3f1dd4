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

; How a game or a puzzle ended, as it is said to those who played.
;   void write_result(Text *text, const Session *session)
; The game is over.
PROC write_result
    TEMP text, rdi
    TEMP session, rsi
    TEMP winner, rdx
    ENTER_FRAME
    mov     winner.d, [session + Session.board + Board.outcome]
    cmp     winner.d, DRAWN
    je      .draw
    cmp     dword [session + Session.puzzles], 0
    jne     .solved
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
.solved:
    WRITE   "Solved!"
    RETURN
.draw:
    WRITE   "It's a draw."
    RETURN
ENDPROC

; "X to move and win in 3."
;   void write_puzzle_task(Text *text, const Session *session)
; The next step is NEXT_PERSON_TRIES.
PROC write_puzzle_task
    KEEP text, rbx
    KEEP session, r12
    TEMP moves_left, rcx
    ENTER_FRAME
    mov     text, rdi
    mov     session, rsi
    INVOKE  side_name, dword [session + Session.board + Board.turn]
    mov     moves_left.d, [session + Session.puzzle_end]
    sub     moves_left.d, [session + Session.length]
    inc     moves_left.d
    shr     moves_left.d, 1
    WRITE   "%s to move and win in %d.", rax, moves_left.d
    RETURN
ENDPROC

; The reply to a wrong try at a puzzle, on two lines: what it leads to, and the best play after it.
;   void write_refutation(Text *text, const Board *board, const Refutation *refutation)
; The refutation is what check_try gave for this board.
PROC write_refutation
    KEEP text, rbx
    KEEP board, r12
    KEEP refutation, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     refutation, rdx
    WRITE   "Not that one: "
    INVOKE  write_move, text, board, dword [refutation + Refutation.verdict + Verdict.choice]
    cmp     dword [refutation + Refutation.verdict + Verdict.kind], VERDICT_WINS
    je      .also_wins
    WRITE   " "
    INVOKE  write_verdict, text, &[refutation + Refutation.verdict]
    WRITE   `.\nRefutation:`
    jmp     .give_line
.also_wins:
    WRITE   " is slower, and "
    INVOKE  write_verdict, text, &[refutation + Refutation.verdict]
    WRITE   `.\nBest play after it:`
.give_line:
    INVOKE  write_variation, text, board, &[refutation + Refutation.line]
    RETURN
ENDPROC
