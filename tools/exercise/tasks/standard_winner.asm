; Returns PLAYING, X_WON, O_WON or DRAWN.
;   uint32_t my_standard_winner(const Board *board)
;
; The quadword [board + THEIRS] is the stones of the side that moved last, and [board + MINE] the
; other's. dword [board + Board.turn] is 0 if X is to move, and 1 if O is.
; You may  INVOKE has_four, [board + THEIRS]  but a call changes every TEMP, `board` included.
; The game's own answer is standard_winner in asm/games/connect4/standard.asm.
PROC my_standard_winner
    TEMP board, rdi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
