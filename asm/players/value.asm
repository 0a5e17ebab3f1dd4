; What a value of the general search means. For the solver's scores, see solver/score.asm.

%include "include/prelude.inc"

; The plies until the game is won or lost, for a position with this value after this many plies.
; 0 if the value is only an evaluation.
;   uint32_t plies_to_result(int32_t value, uint32_t plies)
PROC plies_to_result
    TEMP value, rdi
    TEMP plies, rsi
    test    value.d, value.d
    jns     .size_known
    neg     value.d
.size_known:
    cmp     value.d, DECIDED_VALUE
    jl      .undecided
    mov     eax, WIN_VALUE
    sub     eax, value.d                        ; the ply on which the game ends
    sub     eax, plies.d
    RETURN
.undecided:
    xor     eax, eax
    RETURN
ENDPROC
