; What carries over from one game to the next: the seats, the tally and the seed.

%include "include/prelude.inc"

;   void session_swap_seats(Session *session)
PROC session_swap_seats
    mov     ecx, Seat_size
.next_byte:
    mov     al, [rdi + Session.seats + rcx - 1]
    mov     dl, [rdi + Session.seats + Seat_size + rcx - 1]
    mov     [rdi + Session.seats + rcx - 1], dl
    mov     [rdi + Session.seats + Seat_size + rcx - 1], al
    dec     ecx
    jnz     .next_byte
    RETURN
ENDPROC

; Decides who is X: FIRST_HUMAN, FIRST_COMPUTER, FIRST_RANDOM or FIRST_AS_SEATED.
;   void session_seat_first(Session *session, uint32_t first)
PROC session_seat_first
    KEEP session, rbx
    TEMP first, rsi
    LOCAL random, 8
    ENTER_FRAME
    mov     session, rdi
    cmp     first.d, FIRST_RANDOM
    je      .toss_a_coin
    ja      .done
    sub     first.d, FIRST_HUMAN                ; whether X should be a computer
    cmp     first.d, [session + Session.seats + Seat.is_computer]
    je      .done
    jmp     .swap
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
    test    eax, eax
    jz      .done
    inc     dword [tally + (rax - X_WON) * 4]
.done:
    RETURN
ENDPROC

; Enters this game in the tally, and starts another with a new seed.
;   void session_next_game(Session *session)
PROC session_next_game
    KEEP session, rbx
    LOCAL tally, 3 * 4
    ENTER_FRAME
    mov     session, rdi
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
    RETURN
ENDPROC

; Sets the level of the computer's seats. Returns 0 if the board has no such level.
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
    mov     [session + Session.seats + Seat.level], level.d
    mov     [session + Session.seats + Seat_size + Seat.level], level.d
.done:
    RETURN
ENDPROC
