; What makes a puzzle, and what answers one: a 7x6 position with exactly one fastest way to win.

%include "include/prelude.inc"
%include "include/bitboard.inc"

REFUTATION_PLIES equ 8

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

; 1 if the side to move wins with its `win_in`th move, no sooner, and by one column only.
; Otherwise 0, or SCORE_STOPPED. No search looks past that move, so each is quick.
;   int32_t is_puzzle(const Board *board, uint32_t win_in, const Scorer *scorer)
; The board is the standard one, and the game is not over. win_in is from 1 to MAX_PUZZLE_MOVES.
PROC is_puzzle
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
    mov     eax, 1
    RETURN
.no:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Checks a try at a puzzle. Returns TRY_RIGHT if it keeps to the fastest win; TRY_WRONG, with its
; verdict and the best play after it; or TRY_CANCELLED.
;   uint32_t check_try(const Board *board, uint32_t move, Refutation *refutation, const Scorer *scorer)
; The board is the standard one, and the move is legal.
PROC check_try
    KEEP board, rbx
    KEEP move, r12
    KEEP refutation, r13
    KEEP scorer, r14
    LOCAL verdicts, MAX_VERDICTS * Verdict_size
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     refutation, rdx
    mov     scorer, rcx
    INVOKE  find_hints, board, &[verdicts], scorer
    test    eax, eax
    jz      .cancelled
    INVOKE  verdict_on, &[verdicts], eax, move.d    ; every legal column has one
    cmp     dword [rax + Verdict.best], 0
    jne     .right
    INVOKE  copy_verdict, &[refutation + Refutation.verdict], rax
    INVOKE  line_from_move, board, move.d, REFUTATION_PLIES, &[refutation + Refutation.line], scorer
    test    eax, eax
    jz      .cancelled
    mov     eax, TRY_WRONG
    RETURN
.right:
    mov     eax, TRY_RIGHT
    RETURN
.cancelled:
    mov     eax, TRY_CANCELLED
    RETURN
ENDPROC
