; What carries over from one game to the next: the seats and the tally.

%include "include/prelude.inc"

; Gives each player, with their wins, the other side.
;   void session_swap_seats(Session *session)
PROC session_swap_seats
    TEMP session, rdi
    TEMP offset, rcx
    xor     offset.d, offset.d
.next_byte:
    mov     al, [session + Session.seats + offset]
    mov     dl, [session + Session.seats + Seat_size + offset]
    mov     [session + Session.seats + offset], dl
    mov     [session + Session.seats + Seat_size + offset], al
    inc     offset.d
    cmp     offset.d, Seat_size
    jb      .next_byte
    RETURN
ENDPROC

; Decides who is X: FIRST_HUMAN, FIRST_COMPUTER, FIRST_RANDOM, FIRST_IN_TURN or FIRST_AS_SEATED.
;   void session_seat_first(Session *session, uint32_t first)
PROC session_seat_first
    KEEP session, rbx
    TEMP first, rsi
    LOCAL random, 8
    ENTER_FRAME
    mov     session, rdi
    mov     dword [session + Session.is_unseated], 0
    cmp     first.d, FIRST_HUMAN
    je      .person_first
    cmp     first.d, FIRST_COMPUTER
    je      .computer_first
    cmp     first.d, FIRST_RANDOM
    je      .toss_a_coin
    cmp     first.d, FIRST_IN_TURN
    je      .in_turn
    RETURN
.in_turn:
    INVOKE  session_people, session
    cmp     eax, 2
    je      .swap
    RETURN
.person_first:
    cmp     dword [session + Session.seats + Seat.is_computer], 0
    jne     .swap
    RETURN
.computer_first:
    cmp     dword [session + Session.seats + Seat.is_computer], 0
    je      .swap
    RETURN
.toss_a_coin:
    mov     rax, [session + Session.seed]
    not     rax                                 ; apart from the stream that chooses moves
    mov     [random], rax
    INVOKE  random_next, &[random]
    test    rax, rax
    jns     .done
.swap:
    INVOKE  session_swap_seats, session
.done:
    RETURN
ENDPROC

; The wins of X's seat, those of O's seat, and the draws, counting this game if it is over.
;   void session_tally(const Session *session, uint32_t tally[3])
PROC session_tally
    TEMP session, rdi
    TEMP tally, rsi
    mov     eax, [session + Session.seats + Seat.wins]
    mov     [tally], eax
    mov     eax, [session + Session.seats + Seat_size + Seat.wins]
    mov     [tally + 4], eax
    mov     eax, [session + Session.draws]
    mov     [tally + 8], eax
    mov     eax, [session + Session.board + Board.outcome]
    cmp     eax, PLAYING
    je      .done
    inc     dword [tally + (rax - X_WON) * 4]   ; X_WON, O_WON and DRAWN are in the tally's order
.done:
    RETURN
ENDPROC

; The level of the first computer that is seated, or NO_LEVEL.
;   int32_t session_level(const Session *session)
PROC session_level
    TEMP session, rdi
    mov     eax, [session + Session.seats + Seat.level]
    cmp     dword [session + Session.seats + Seat.is_computer], 0
    jne     .done
    mov     eax, [session + Session.seats + Seat_size + Seat.level]
    cmp     dword [session + Session.seats + Seat_size + Seat.is_computer], 0
    jne     .done
    mov     eax, NO_LEVEL
.done:
    RETURN
ENDPROC

; Sets the level of the computer's seats. Returns 0 if the board has no such level. Once both sides
; have moved, a change marks the game. To ask again for `auto` changes nothing.
;   uint32_t session_set_level(Session *session, uint32_t level)
PROC session_set_level
    KEEP session, rbx
    KEEP level, r12
    ENTER_FRAME
    mov     session, rdi
    mov     level.d, esi
    INVOKE  level_exists, &[session + Session.board], level.d
    test    eax, eax
    jz      .done
    INVOKE  session_level, session
    cmp     level.d, LEVEL_AUTO
    jne     .level_known
    cmp     eax, level.d
    cmovg   level.d, eax
.level_known:
    cmp     dword [session + Session.length], 2
    jb      .set
    cmp     eax, level.d
    je      .set
    or      dword [session + Session.aids], AID_LEVEL
.set:
    mov     eax, 1
    mov     [session + Session.seats + Seat.level], level.d
    mov     [session + Session.seats + Seat_size + Seat.level], level.d
.done:
    RETURN
ENDPROC
