; The scores that need no search.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "include/grid.inc"

; The score of a position that is over within two plies, or else SCORE_NONE.
;   int32_t immediate_score(const Bitboards *position)
; Nobody has a four.
PROC immediate_score
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP stones, r13
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     theirs, [rdi + Bitboards.theirs]
    INVOKE  count_bits, &[mine + theirs]
    mov     stones.d, eax
    cmp     stones.d, CELLS
    je      .board_full
    INVOKE  bitboard_wins, mine, theirs
    test    rax, rax
    jnz     .wins_at_once
    INVOKE  bitboard_safe_moves, mine, theirs
    test    rax, rax
    jz      .cannot_defend
    mov     eax, SCORE_NONE
    RETURN
.board_full:
    xor     eax, eax
    RETURN
.wins_at_once:
    WIN_SCORE eax, stones.d, 1
    RETURN
.cannot_defend:
    WIN_SCORE eax, stones.d, 2
    neg     eax
    RETURN
ENDPROC

; The same on any board.
;   int32_t grid_immediate_score(const Grid *position)
; Nobody has a line.
PROC grid_immediate_score
    KEEP position, rbx
    KEEP stones, r12
    KEEP cells, r13
    LOCAL safe_moves, Cells_size
    ENTER_FRAME
    mov     position, rdi
    mov     stones.d, [position + Grid.stones]
    CELLS_OF cells.d, position
    cmp     stones.d, cells.d
    je      .board_full
    INVOKE  grid_can_win, position
    test    eax, eax
    jnz     .wins_at_once
    INVOKE  grid_safe_moves, position, &[safe_moves]
    test    eax, eax
    jz      .cannot_defend
    mov     eax, SCORE_NONE
    RETURN
.board_full:
    xor     eax, eax
    RETURN
.wins_at_once:
    INVOKE  win_score, &[stones + 1], cells.d
    RETURN
.cannot_defend:
    INVOKE  win_score, &[stones + 2], cells.d
    neg     eax
    RETURN
ENDPROC
