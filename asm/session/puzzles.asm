; A series of puzzles, found by playing at random.

%include "include/prelude.inc"

MIN_PUZZLE_STONES equ 10
; When no length is asked for, it is drawn from this many, starting at the shortest.
USUAL_SHORTEST  equ 2
USUAL_LENGTHS   equ 3

; Turns the session into a series of puzzles, the first of which is still to be found.
;   void session_start_puzzles(Session *session, uint32_t win_in)
; The session starts from the empty standard board. win_in is at most MAX_PUZZLE_MOVES, or 0 for any.
PROC session_start_puzzles
    TEMP session, rdi
    TEMP win_in, rsi
    mov     dword [session + Session.puzzles], 1
    mov     [session + Session.puzzle_length], win_in.d
    mov     dword [session + Session.prepare], NEXT_FIND_PUZZLE
    RETURN
ENDPROC

; Gives the side to move to the person, and the defence to `perfect`.
;   void seat_for_puzzle(Session *session)
PROC seat_for_puzzle
    KEEP session, rbx
    ENTER_FRAME
    mov     session, rdi
    INVOKE  session_set_level, session, LEVEL_PERFECT
    mov     dword [session + Session.seats + Seat.is_computer], 1
    mov     dword [session + Session.seats + Seat_size + Seat.is_computer], 1
    INVOKE  session_mover, session
    mov     dword [rax + Seat.is_computer], 0
    RETURN
ENDPROC

; Replaces the session's game by the next puzzle from its seed. Returns 0 if cancelled.
;   uint32_t session_find_puzzle(Session *session, const Scorer *scorer)
; The session is a series of puzzles.
PROC session_find_puzzle
    KEEP session, rbx
    KEEP win_in, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     session, rdi
    mov     scorer, rsi
    mov     win_in.d, [session + Session.puzzle_length]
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
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    test    eax, eax
    jz      .play_on

    mov     eax, [session + Session.length]
    lea     eax, [rax + win_in * 2 - 1]
    mov     [session + Session.puzzle_end], eax
    mov     dword [session + Session.prepare], 0
    INVOKE  seat_for_puzzle, session
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
