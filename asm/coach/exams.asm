; Grading single moves in unrelated positions, on any board, from the exact score of each column.

%include "include/prelude.inc"
%include "include/grid.inc"

; The verdicts on the best column and on a chosen one, by their kind alone; returns 1 if the choice
; is a mistake. A column that cannot be played forfeits the game.
;   uint32_t judge_column(const int32_t *scores, uint32_t width, uint32_t column, Verdict *best,
;                         Verdict *played)
; Some column can be played. Any number is safe as the choice.
PROC judge_column
    KEEP scores, rbx
    KEEP width, r12
    KEEP column, r13
    KEEP best, r14
    KEEP played, r15
    ENTER_FRAME
    mov     scores, rdi
    mov     width.d, esi
    mov     column.d, edx
    mov     best, rcx
    mov     played, r8
    INVOKE  best_column, scores, width.d
    mov     eax, eax                            ; a 32-bit result, about to be an index
    INVOKE  kind_of_score, dword [scores + rax * 4]
    mov     [best + Verdict.kind], eax

    mov     eax, VERDICT_LOSES
    cmp     column.d, width.d
    jae     .judged
    cmp     dword [scores + column * 4], SCORE_NONE
    je      .judged
    INVOKE  kind_of_score, dword [scores + column * 4]
.judged:
    mov     [played + Verdict.kind], eax
    INVOKE  is_mistake, best, played
    RETURN
ENDPROC

; How many plies ahead a player must see to be sure of making no mistake: to the end of the fastest
; win or, if that is sooner, to the end of the game after every mistake. 0 if no move is a mistake.
;   uint32_t lookahead_needed(const Grid *position, const int32_t *scores)
; The game is not over.
PROC lookahead_needed
    KEEP position, rbx
    KEEP scores, r12
    KEEP column, r13
    KEEP longest, r14                           ; of the games that follow a mistake
    KEEP fastest, r15                           ; of the wins
    LOCAL best, Verdict_size
    LOCAL played, Verdict_size
    LOCAL plies, 4
    ENTER_FRAME
    mov     position, rdi
    mov     scores, rsi
    xor     longest.d, longest.d
    mov     fastest.d, -1                       ; as an unsigned number, more than any
    xor     column.d, column.d
.next_column:
    cmp     dword [scores + column * 4], SCORE_NONE
    je      .considered
    CELLS_OF edx, position
    INVOKE  plies_to_end, dword [scores + column * 4], dword [position + Grid.stones], edx
    mov     [plies], eax
    INVOKE  judge_column, scores, dword [position + Grid.width], column.d, &[best], &[played]
    test    eax, eax
    jnz     .mistake
    cmp     dword [played + Verdict.kind], VERDICT_WINS
    jne     .considered
    cmp     [plies], fastest.d
    cmovb   fastest.d, [plies]
    jmp     .considered
.mistake:
    cmp     [plies], longest.d
    cmova   longest.d, [plies]
.considered:
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .next_column

    mov     eax, longest.d
    cmp     fastest.d, eax
    cmovb   eax, fastest.d
    RETURN
ENDPROC
