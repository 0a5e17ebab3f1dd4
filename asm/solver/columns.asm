; The scores of a position's moves.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; The score of a legal move for the side that plays it, brought within floor to ceiling; or
; SCORE_STOPPED.
;   int32_t column_score(const Bitboards *position, uint32_t column, int32_t floor,
;                        int32_t ceiling, const Scorer *scorer)
PROC column_score
    KEEP floor, rbx
    KEEP ceiling, r12
    KEEP scorer, r13
    LOCAL after, Bitboards_size
    ENTER_FRAME
    mov     floor.d, edx
    mov     ceiling.d, ecx
    mov     scorer, r8
    movdqu  xmm0, [rdi]
    movdqa  [after], xmm0
    INVOKE  bitboard_drop, &[after], esi
    INVOKE  bitboard_fours, [after + Bitboards.theirs]
    test    rax, rax
    jnz     .wins_at_once
    neg     floor.d
    neg     ceiling.d
    INVOKE  [scorer + Scorer.score], [scorer + Scorer.context], &[after], ceiling.d, floor.d
    cmp     eax, SCORE_STOPPED
    je      .done
    neg     eax
.done:
    RETURN

.wins_at_once:
    mov     rdi, [after + Bitboards.mine]
    or      rdi, [after + Bitboards.theirs]
    INVOKE  count_bits, rdi
    mov     ecx, eax
    WIN_SCORE eax, ecx, 0
    cmp     eax, floor.d
    cmovl   eax, floor.d
    cmp     eax, ceiling.d
    cmovg   eax, ceiling.d
    RETURN
ENDPROC

; Scores every column within -reach to reach, with SCORE_NONE for a full one. Returns the
; position's own score, or SCORE_STOPPED.
;   int32_t column_scores(const Bitboards *position, int32_t reach, int32_t scores[COLUMNS],
;                         const Scorer *scorer)
; Nobody has a four.
PROC column_scores
    KEEP position, rbx
    KEEP reach, r12
    KEEP scores, r13
    KEEP scorer, r14
    KEEP column, r15
    ENTER_FRAME
    mov     position, rdi
    mov     reach.d, esi
    mov     scores, rdx
    mov     scorer, rcx
    xor     column.d, column.d
.next_column:
    mov     eax, SCORE_NONE
    mov     cl, [position + Bitboards.mine + column]
    or      cl, [position + Bitboards.theirs + column]
    cmp     cl, FIRST_COLUMN
    je      .scored
    mov     edx, reach.d
    neg     edx
    INVOKE  column_score, position, column.d, edx, reach.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
.scored:
    mov     [scores + column * 4], eax
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_column

    INVOKE  best_column, scores
    cmp     eax, NO_MOVE
    je      .board_full
    mov     eax, [scores + rax * 4]
.done:
    RETURN
.board_full:
    xor     eax, eax
    RETURN
ENDPROC
