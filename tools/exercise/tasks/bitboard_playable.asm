; Returns a bitboard of the cell where a stone would land, in each column that has room.
;   uint64_t my_bitboard_playable(uint64_t mine, uint64_t theirs)
;
; No loop is needed: think what adding 1 does to 0b000111. BOTTOM_ROW and ALL_CELLS are too wide for
; any instruction but mov.
; The game's own answer is bitboard_playable in asm/games/connect4/bitboard.asm.
PROC my_bitboard_playable
    TEMP mine, rdi
    TEMP theirs, rsi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
