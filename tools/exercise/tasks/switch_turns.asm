; Hands the move to the other side, and counts the ply.
;   void my_switch_turns(Board *board)
;
; dword [board + Board.turn] is 0 for X and 1 for O. dword [board + Board.plies] counts the moves.
; The game's own answer is switch_turns in asm/games/board.asm.
PROC my_switch_turns
    TEMP board, rdi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
