; Makes an empty board, whatever the memory held before.
;   void my_empty_board(Board *board, const Game *game, const Shape *shape)
;
; 1. Zero all Board_size bytes.
; 2. Store `game` in Board.game. Copy the doublewords Shape.width, Shape.height and Shape.connect to
;    the Board's fields of the same names, and set the doubleword Board.last_cell to -1.
; 3. Let the game finish the job:  GAME set_up, board
; The game's own answer is empty_board in asm/games/board.asm.
PROC my_empty_board
    TEMP board, rdi
    TEMP game, rsi
    TEMP shape, rdx
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
