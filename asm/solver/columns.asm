; The scores of a position and of its moves, from whoever lends a Scorer.

%include "include/prelude.inc"
%include "include/grid.inc"

; The score of a legal move for the side that plays it, brought within floor to ceiling; or
; SCORE_STOPPED.
;   int32_t grid_move_score(const Grid *position, uint32_t column, int32_t floor, int32_t ceiling,
;                           const Scorer *scorer)
PROC grid_move_score
    KEEP position, rbx
    KEEP floor, r12
    KEEP ceiling, r13
    KEEP scorer, r14
    LOCAL after, Grid_size
    ENTER_FRAME
    mov     position, rdi
    mov     floor.d, edx
    mov     ceiling.d, ecx
    mov     scorer, r8
    INVOKE  grid_landing, position, esi
    INVOKE  grid_place, &[after], position, eax
    INVOKE  grid_has_line, &[after], &[after + Grid.theirs]
    test    eax, eax
    jnz     .wins_at_once
    neg     floor.d
    neg     ceiling.d
    INVOKE  [scorer + Scorer.score_grid], [scorer + Scorer.context], &[after], ceiling.d, floor.d
    cmp     eax, SCORE_STOPPED
    je      .done
    neg     eax
.done:
    RETURN

.wins_at_once:
    CELLS_OF esi, after
    INVOKE  win_score, dword [after + Grid.stones], esi
    cmp     eax, floor.d
    cmovl   eax, floor.d
    cmp     eax, ceiling.d
    cmovg   eax, ceiling.d
    RETURN
ENDPROC

; Scores every column within -reach to reach, with SCORE_NONE for a full one. Returns the
; position's own score, or SCORE_STOPPED.
;   int32_t column_scores(const Grid *position, int32_t reach, int32_t *scores, const Scorer *scorer)
; Nobody has a line.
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
    INVOKE  grid_landing, position, column.d
    cmp     eax, NO_MOVE
    mov     eax, SCORE_NONE
    je      .scored
    mov     edx, reach.d
    neg     edx
    INVOKE  grid_move_score, position, column.d, edx, reach.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
.scored:
    mov     [scores + column * 4], eax
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .next_column

    INVOKE  best_column, scores, dword [position + Grid.width]
    cmp     eax, NO_MOVE
    je      .board_full
    mov     eax, [scores + rax * 4]
.done:
    RETURN
.board_full:
    xor     eax, eax
    RETURN
ENDPROC

; The score for the side to move, brought within floor to ceiling; or SCORE_STOPPED.
;   int32_t board_score(const Board *board, int32_t floor, int32_t ceiling, const Scorer *scorer)
; The board has a grid, and nobody has won.
PROC board_score
    KEEP floor, rbx
    KEEP ceiling, r12
    KEEP scorer, r13
    TEMP board, rax
    LOCAL position, Grid_size
    ENTER_FRAME
    mov     board, rdi
    mov     floor.d, esi
    mov     ceiling.d, edx
    mov     scorer, rcx
    INVOKE  grid_of_board, &[position], board
    INVOKE  [scorer + Scorer.score_grid], [scorer + Scorer.context], &[position], floor.d, ceiling.d
    RETURN
ENDPROC

; As grid_move_score, for a board that has a grid.
;   int32_t move_score(const Board *board, uint32_t column, int32_t floor, int32_t ceiling,
;                      const Scorer *scorer)
PROC move_score
    KEEP column, rbx
    KEEP floor, r12
    KEEP ceiling, r13
    KEEP scorer, r14
    TEMP board, rax
    LOCAL position, Grid_size
    ENTER_FRAME
    mov     board, rdi
    mov     column.d, esi
    mov     floor.d, edx
    mov     ceiling.d, ecx
    mov     scorer, r8
    INVOKE  grid_of_board, &[position], board
    INVOKE  grid_move_score, &[position], column.d, floor.d, ceiling.d, scorer
    RETURN
ENDPROC
