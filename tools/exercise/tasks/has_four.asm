; Returns 1 if the stones have four in a row, and otherwise 0.
;   uint32_t my_has_four(uint64_t stones)
;
; Shifting by STEP_UP, STEP_RIGHT, STEP_RISING or STEP_FALLING moves every stone one cell along a
; line. What is left after and-ing the stones with such a copy?
; The game's own answer is has_four in asm/games/connect4/bitboard.asm.
PROC my_has_four
    TEMP stones, rdi
    ENTER_FRAME
    xor     eax, eax                            ; your code goes here
    RETURN
ENDPROC
