; What a score means: when the game is won, how long it lasts, and which column is best.

%include "include/prelude.inc"

; The score for winning with the game's nth stone; 0 if that is past the last.
;   int32_t win_score(uint32_t nth, uint32_t cells)
PROC win_score
    TEMP nth, rdi
    TEMP cells, rsi
    lea     eax, [cells + 2]
    sub     eax, nth.d
    jb      .never
    shr     eax, 1
    RETURN
.never:
    xor     eax, eax
    RETURN
ENDPROC

; The plies until the game ends with perfect play, for a position with this score and these stones.
;   uint32_t plies_to_end(int32_t score, uint32_t stones, uint32_t cells)
PROC plies_to_end
    TEMP score, rdi
    TEMP stones, rsi
    TEMP cells, rdx
    mov     eax, cells.d
    sub     eax, stones.d
    test    score.d, score.d
    jz      .done

    ; Two stones in a row share each score, and one of them is the winner's.
    js      .loses
    add     eax, 1
    sub     eax, score.d
    sub     eax, score.d
    or      eax, 1                              ; the side to move plays the odd plies
    RETURN
.loses:
    lea     eax, [rax + score * 2 + 2]
    and     eax, -2
.done:
    RETURN
ENDPROC

; The most central of the columns with the highest score, and of two the left one; or NO_MOVE if all
; are SCORE_NONE.
;   int32_t best_column(const int32_t *scores, uint32_t width)
PROC best_column
    TEMP scores, rdi
    TEMP width, rsi
    TEMP highest, rdx
    TEMP column, rcx
    TEMP other_side, r8
    mov     eax, NO_MOVE
    mov     highest.d, SCORE_NONE
    lea     column.d, [width - 1]
    shr     column.d, 1
.next_pair:
    cmp     [scores + column * 4], highest.d
    cmovg   highest.d, [scores + column * 4]
    cmovg   eax, column.d
    lea     other_side.d, [width - 1]
    sub     other_side.d, column.d
    cmp     [scores + other_side * 4], highest.d
    cmovg   highest.d, [scores + other_side * 4]
    cmovg   eax, other_side.d
    dec     column.d
    jns     .next_pair
    RETURN
ENDPROC

; The columns with the highest score, as bits from the left; 0 if all are SCORE_NONE.
;   uint32_t best_columns(const int32_t *scores, uint32_t width)
PROC best_columns
    KEEP scores, rbx
    KEEP column, r12
    TEMP highest, rdx
    ENTER_FRAME
    mov     scores, rdi
    mov     column.d, esi
    INVOKE  best_column, scores, column.d
    cmp     eax, NO_MOVE
    je      .all_full
    mov     highest.d, [scores + rax * 4]
    xor     eax, eax
.next_column:
    dec     column.d
    cmp     [scores + column * 4], highest.d
    jne     .tried
    bts     eax, column.d
.tried:
    test    column.d, column.d
    jnz     .next_column
    RETURN
.all_full:
    xor     eax, eax
    RETURN
ENDPROC
