; Puzzles: 7x6 positions with exactly one fastest way to win, found by playing at random.

%include "include/prelude.inc"
%include "include/bitboard.inc"

MIN_PUZZLE_STONES equ 10
; When no length is asked for, it is drawn from this many, starting at the shortest.
USUAL_SHORTEST  equ 2
USUAL_LENGTHS   equ 3

; 1 if the side to move wins with its `win_in`th move, no sooner, and by one column only.
; Otherwise 0, or SCORE_STOPPED. No question looks past that move, so each is quick.
;   int32_t is_puzzle(const Board *board, uint32_t win_in, const Scorer *scorer)
PRIVATE is_puzzle
    KEEP board, rbx
    KEEP scorer, r12
    KEEP score, r13
    KEEP count, r14
    KEEP winners, r15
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
    INVOKE  [scorer + Scorer.score], [scorer + Scorer.context], &[board + Board.state], edx, ecx
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, score.d
    jne     .no

    GAME    candidates, board, &[moves]
    mov     count.d, eax
    cmp     eax, 1
    jne     .has_a_choice
    INVOKE  bitboard_wins, [board + Board.state + Bitboards.mine], [board + Board.state + Bitboards.theirs]
    test    rax, rax
    jz      .no                                 ; a forced block is no puzzle
.has_a_choice:
    xor     winners.d, winners.d
.next_move:
    movzx   esi, word [moves + count * 2 - 2]
    lea     edx, [score - 1]
    INVOKE  column_score, &[board + Board.state], esi, edx, score.d, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, score.d
    jne     .tried
    inc     winners.d
.tried:
    dec     count.d
    jnz     .next_move
    mov     eax, 1
    cmp     winners.d, eax
    je      .done
.no:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Replaces the session's game by the next puzzle from its seed. Returns the number of moves in
; which it is won, or 0 if cancelled.
;   uint32_t next_puzzle(Session *session, uint32_t win_in, const Scorer *scorer)
; The session is on the standard board. win_in is at most MAX_PUZZLE_MOVES, or 0 for any.
PROC next_puzzle
    KEEP session, rbx
    KEEP win_in, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     session, rdi
    mov     win_in.d, esi
    mov     scorer, rdx
    test    win_in.d, win_in.d
    jnz     .start_again
    INVOKE  random_below, &[session + Session.seed], USUAL_LENGTHS
    lea     win_in.d, [rax + USUAL_SHORTEST]
.start_again:
    INVOKE  session_seek, session, 0
.play_on:
    INVOKE  random_next, &[session + Session.seed]
    INVOKE  choose_move, &[session + Session.board], LEVEL_BASIC, rax, scorer
    INVOKE  session_play, session, eax
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .start_again
    cmp     dword [session + Session.length], MIN_PUZZLE_STONES
    jb      .play_on
    INVOKE  is_puzzle, &[session + Session.board], win_in.d, scorer
    test    eax, eax
    jz      .play_on
    mov     eax, 0
    cmovg   eax, win_in.d
    RETURN
ENDPROC
