; What happens next. The prompt and the full-screen game both ask here, and do as they are told.
;
;   NEXT_SEAT_PLAYERS  ->  NEXT_PERSON_MOVES or NEXT_COMPUTER_MOVES, in turn  ->  NEXT_GAME_OVER
;
; session_next_game leads from anywhere on that line back to its start.

%include "include/prelude.inc"

; What the session is waiting for: one of the NEXT constants.
;   uint32_t session_next_step(const Session *session)
PROC session_next_step
    TEMP session, rdi
    ENTER_FRAME
    mov     eax, NEXT_SEAT_PLAYERS
    cmp     dword [session + Session.is_unseated], 0
    jne     .done
    mov     eax, NEXT_GAME_OVER
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .done
    INVOKE  session_mover, session
    cmp     dword [rax + Seat.is_computer], 0
    mov     eax, NEXT_PERSON_MOVES
    je      .done
    mov     eax, NEXT_COMPUTER_MOVES
.done:
    RETURN
ENDPROC

; Takes the moves so far as given rather than played, and marks the game if there are any.
;   void session_note_opening(Session *session)
PROC session_note_opening
    TEMP session, rdi
    cmp     dword [session + Session.length], 0
    je      .done
    or      dword [session + Session.aids], AID_POSITION
.done:
    RETURN
ENDPROC

; Enters this game in the tally, and starts another from the opening, with a new seed and the seats
; still to be settled.
;   void session_next_game(Session *session, const char *opening, size_t length)
; The opening is a list of moves, perhaps empty. It is played as far as it is legal.
PROC session_next_game
    KEEP session, rbx
    KEEP opening, r12
    KEEP length, r13
    LOCAL tally, 3 * 4
    LOCAL unused_error, ListError_size
    ENTER_FRAME
    mov     session, rdi
    mov     opening, rsi
    mov     length, rdx

    INVOKE  session_tally, session, &[tally]
    mov     eax, [tally]
    mov     [session + Session.seats + Seat.wins], eax
    mov     eax, [tally + 4]
    mov     [session + Session.seats + Seat_size + Seat.wins], eax
    mov     eax, [tally + 8]
    mov     [session + Session.draws], eax
    INVOKE  random_next, &[session + Session.seed]
    mov     [session + Session.seed], rax
    INVOKE  session_start, session, &[session + Session.start]
    INVOKE  session_play_list, session, opening, length, &[unused_error]
    mov     dword [session + Session.is_unseated], 1
    INVOKE  session_note_opening, session
    RETURN
ENDPROC
