; Lists the columns that win at once; or, if there are none, those where the opponent would win at
; once; or else all that have room. Returns how many. The game plays one of them at random.
;   uint32_t my_win_block_random(const Board *board, uint16_t moves[COLUMNS])
; The game is not over. Columns count from 0, and any order will do.
;
; The stones are the quadwords [board + MINE] and [board + THEIRS]. You may INVOKE bitboard_playable,
; has_four or bitboard_wins, but a call changes every TEMP.
; The game's own answer is in asm/games/connect4/win_block_random.asm.
PROC my_win_block_random
    TEMP board, rdi
    TEMP moves, rsi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
