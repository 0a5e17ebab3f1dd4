; Lines of perfect play.

%include "include/prelude.inc"

; A move and the perfect play that follows it, to the end of the game or for `limit` plies in all.
; Returns 0 if cancelled.
;   uint32_t line_from_move(const Board *board, uint32_t move, uint32_t limit, Variation *line,
;                           const Scorer *scorer)
; The board is solved, so every game on it fits a Variation. The move is legal, and the limit is not 0.
PROC line_from_move
    KEEP move, rbx
    KEEP limit, r12
    KEEP line, r13
    KEEP scorer, r14
    KEEP length, r15
    TEMP board, r9
    LOCAL trial, Board_size
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     limit.d, edx
    mov     line, rcx
    mov     scorer, r8
    INVOKE  copy_board, &[trial], board
    mov     dword [line + Variation.goes_on], 0
    xor     length.d, length.d
.next_move:
    mov     [line + Variation.moves + length * 2], move.w
    inc     length.d
    INVOKE  play_move, &[trial], move.d
    cmp     dword [trial + Board.outcome], PLAYING
    jne     .finished
    cmp     length.d, limit.d
    je      .cut_short
    INVOKE  choose_move, &[trial], LEVEL_PERFECT, 0, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    mov     move.d, eax
    jmp     .next_move

.cut_short:
    mov     dword [line + Variation.goes_on], 1
.finished:
    mov     [line + Variation.length], length.d
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Perfect play from here to the end of the game. Returns 0 if cancelled.
;   uint32_t best_line(const Board *board, Variation *line, const Scorer *scorer)
; The board is solved, and the game is not over.
PROC best_line
    KEEP board, rbx
    KEEP line, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     board, rdi
    mov     line, rsi
    mov     scorer, rdx
    INVOKE  choose_move, board, LEVEL_PERFECT, 0, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  line_from_move, board, eax, MAX_VARIATION, line, scorer
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
