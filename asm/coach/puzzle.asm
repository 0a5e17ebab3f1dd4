; What makes a puzzle of the fastest win: a 7x6 position with exactly one such move.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; The one move of a list that scores at least `score`; NO_MOVE if none or several do, or SCORE_STOPPED.
;   int32_t only_move_scoring(const Board *board, const uint16_t *moves, uint32_t count, int32_t score,
;                             const Scorer *scorer)
; The board is the standard one. The list is not empty, and its moves are legal.
PROC only_move_scoring
    KEEP board, rbx
    KEEP moves, r12
    KEEP untried, r13
    KEEP score, r14
    KEEP found, r15
    LOCAL scorer, 8
    ENTER_FRAME
    mov     board, rdi
    mov     moves, rsi
    mov     untried.d, edx
    mov     score.d, ecx
    mov     [scorer], r8
    mov     found.d, NO_MOVE
.next_move:
    movzx   esi, word [moves + untried * 2 - 2]
    lea     edx, [score - 1]
    INVOKE  move_score, board, esi, edx, score.d, [scorer]
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, score.d
    jne     .tried
    cmp     found.d, NO_MOVE
    jne     .several
    movzx   found.d, word [moves + untried * 2 - 2]
.tried:
    dec     untried.d
    jnz     .next_move
    mov     eax, found.d
.done:
    RETURN
.several:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; The score, if the side to move wins with its `win_in`th move, no sooner, and by one column only.
; Otherwise 0, or SCORE_STOPPED. No search looks past that move, so each is quick.
;   int32_t puzzle_score(const Board *board, uint32_t win_in, const Scorer *scorer)
; The board is the standard one, and the game is not over. win_in is from 1 to MAX_PUZZLE_MOVES.
PROC puzzle_score
    KEEP board, rbx
    KEEP scorer, r12
    KEEP score, r13
    KEEP count, r14
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rdx
    mov     eax, [board + Board.plies]
    lea     eax, [rax + rsi * 2 - 1]            ; the winning stone
    cmp     eax, CELLS
    ja      .no
    WIN_SCORE score.d, eax, 0
    lea     edx, [score - 1]
    lea     ecx, [score + 1]
    INVOKE  board_score, board, edx, ecx, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, score.d
    jne     .no

    GAME    candidates, board, &[moves]
    mov     count.d, eax
    cmp     count.d, 1
    jne     .has_a_choice
    INVOKE  bitboard_wins, [board + Board.state + Bitboards.mine], [board + Board.state + Bitboards.theirs]
    test    rax, rax
    jz      .no                                 ; a forced block is no puzzle
.has_a_choice:
    INVOKE  only_move_scoring, board, &[moves], count.d, score.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, NO_MOVE
    je      .no
    mov     eax, score.d
    RETURN
.no:
    xor     eax, eax
.done:
    RETURN
ENDPROC
