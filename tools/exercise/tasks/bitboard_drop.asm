; Drops a stone for the side to move, and passes the turn: the two bitboards change places. Returns
; the stone's cell as a bitboard, or 0 with nothing changed if the column is full.
;   uint64_t my_bitboard_drop(Bitboards *position, uint32_t column)
; The column is 0 to 6.
;
; The stones are the quadwords [position + Bitboards.mine] and [position + Bitboards.theirs].
; Column n's cells are FIRST_COLUMN << 8 * n.
; The game's own answer is bitboard_drop in asm/games/connect4/bitboard.asm.
PROC my_bitboard_drop
    TEMP position, rdi
    TEMP column, rsi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
