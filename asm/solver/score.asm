; What a score means: how long the game lasts, and which column is best.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; The plies until the game ends with perfect play, for a position with this score and these stones.
;   uint32_t plies_to_end(int32_t score, uint32_t stones)
PROC plies_to_end
    TEMP score, rdi
    TEMP stones, rsi
    TEMP winner, rdx                            ; 0 for X, 1 for O
    mov     eax, CELLS
    mov     winner.d, stones.d
    test    score.d, score.d
    jz      .last_stone_known
    jg      .winner_known
    neg     score.d
    inc     winner.d
.winner_known:
    and     winner.d, 1
    mov     eax, MAX_SCORE + 1
    sub     eax, score.d                        ; the winner's stones at the end
    lea     eax, [rax * 2 + winner - 1]
.last_stone_known:
    sub     eax, stones.d
    RETURN
ENDPROC

; The most central of the columns with the highest score, or NO_MOVE if all are SCORE_NONE.
;   int32_t best_column(const int32_t scores[COLUMNS])
PROC best_column
    TEMP scores, rdi
    TEMP order, rsi
    TEMP highest, rdx
    TEMP index, rcx
    TEMP column, r8
    lea     order, [centre_outwards]
    mov     eax, NO_MOVE
    mov     highest.d, SCORE_NONE
    xor     index.d, index.d
.next_column:
    movzx   column.d, byte [order + index]
    cmp     [scores + column * 4], highest.d
    jle     .no_better
    mov     highest.d, [scores + column * 4]
    mov     eax, column.d
.no_better:
    inc     index.d
    cmp     index.d, COLUMNS
    jb      .next_column
    RETURN
ENDPROC

section .rodata
centre_outwards: db 3, 2, 4, 1, 5, 0, 6
