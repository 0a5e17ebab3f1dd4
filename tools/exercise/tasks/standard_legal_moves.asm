; Lists the columns that have room, from left to right and counted from 0, and returns how many.
;   uint32_t my_standard_legal_moves(const Board *board, uint16_t moves[COLUMNS])
;
; The stones are the quadwords [board + MINE] and [board + THEIRS]. Each column is a byte of them,
; and a full one is FIRST_COLUMN.
; The game's own answer is standard_legal_moves in asm/games/connect4/standard.asm.
PROC my_standard_legal_moves
    TEMP board, rdi
    TEMP moves, rsi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
