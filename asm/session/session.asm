; One game in progress. A game is its starting board and its list of moves: taking a move back
; is replaying a shorter list.

%include "include/prelude.inc"

; Begins a game on this board. The seats, the seed and the tally stay as they are.
;   void session_start(Session *session, const Board *board)
PROC session_start
    KEEP session, rbx
    ENTER_FRAME
    mov     session, rdi
    INVOKE  copy_board, &[session + Session.start], rsi
    INVOKE  copy_board, &[session + Session.board], &[session + Session.start]
    mov     dword [session + Session.length], 0
    mov     dword [session + Session.recorded], 0
    mov     dword [session + Session.aids], 0
    mov     dword [session + Session.resigned], 0
    RETURN
ENDPROC

; Plays a legal move. Moves that were taken back can no longer be redone.
;   void session_play(Session *session, uint32_t move)
; The list cannot overflow, because every game is over by MAX_PLIES.
PROC session_play
    TEMP session, rdi
    ENTER_FRAME
    mov     eax, [session + Session.length]
    mov     [session + Session.moves + rax * 2], si
    inc     eax
    mov     [session + Session.length], eax
    mov     [session + Session.recorded], eax
    INVOKE  play_move, &[session + Session.board], esi
    RETURN
ENDPROC

; Ends the game as a loss for a side.
;   void session_resign(Session *session, uint32_t side)
; The game is not over.
PROC session_resign
    TEMP session, rdi
    TEMP side, rsi
    mov     dword [session + Session.resigned], 1
    mov     eax, O_WON
    sub     eax, side.d
    mov     [session + Session.board + Board.outcome], eax
    mov     eax, [session + Session.length]
    mov     [session + Session.recorded], eax
    RETURN
ENDPROC

; Goes back or forward to the position after `length` moves, or after the last one recorded. That
; takes back a resignation.
;   void session_seek(Session *session, uint32_t length)
PROC session_seek
    KEEP session, rbx
    KEEP goal, r12
    ENTER_FRAME
    mov     session, rdi
    mov     goal.d, esi
    cmp     goal.d, [session + Session.recorded]
    jbe     .goal_known
    mov     goal.d, [session + Session.recorded]
.goal_known:
    btr     dword [session + Session.resigned], 0
    jc      .from_the_start
    cmp     goal.d, [session + Session.length]
    jae     .replay
.from_the_start:
    INVOKE  copy_board, &[session + Session.board], &[session + Session.start]
    mov     dword [session + Session.length], 0
.replay:
    mov     eax, [session + Session.length]
    cmp     eax, goal.d
    je      .done
    inc     dword [session + Session.length]
    movzx   esi, word [session + Session.moves + rax * 2]
    INVOKE  play_move, &[session + Session.board], esi
    jmp     .replay
.done:
    RETURN
ENDPROC

; The seat of the side to move.
;   Seat *session_mover(Session *session)
PROC session_mover
    TEMP session, rdi
    imul    eax, [session + Session.board + Board.turn], Seat_size
    lea     rax, [session + Session.seats + rax]
    RETURN
ENDPROC

; How many of the two seats people have.
;   uint32_t session_people(const Session *session)
PROC session_people
    TEMP session, rdi
    mov     eax, 2
    sub     eax, [session + Session.seats + Seat.is_computer]
    sub     eax, [session + Session.seats + Seat_size + Seat.is_computer]
    RETURN
ENDPROC

; The plies from one turn of the person in play to the next: 2 on their own turn, otherwise 1.
;   uint32_t turn_distance(Session *session)
PRIVATE turn_distance
    TEMP session, rdi
    ENTER_FRAME
    INVOKE  session_mover, session
    cmp     dword [rax + Seat.is_computer], 0
    jne     .computers_turn
    mov     eax, 2
    RETURN
.computers_turn:
    mov     eax, 1
    RETURN
ENDPROC

; Goes back to the previous turn of the person in play, or to before a resignation. Returns 0 if there
; was none.
;   uint32_t session_undo(Session *session)
PROC session_undo
    KEEP session, rbx
    TEMP plies, rax
    TEMP goal, rsi
    ENTER_FRAME
    mov     session, rdi
    xor     plies.d, plies.d
    cmp     dword [session + Session.resigned], 0
    jne     .go_back
    INVOKE  session_people, session
    cmp     eax, 2
    jne     .by_whole_turns
    cmp     dword [session + Session.length], 1 ; between two people, a first or last move can go alone
    je      .one_move
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    je      .by_whole_turns
.one_move:
    mov     plies.d, 1
    jmp     .go_back
.by_whole_turns:
    INVOKE  turn_distance, session
.go_back:
    mov     goal.d, [session + Session.length]
    cmp     goal.d, plies.d
    jb      .no_earlier_turn
    sub     goal.d, plies.d
    INVOKE  session_seek, session, goal.d
    or      dword [session + Session.aids], AID_UNDO
    mov     eax, 1
    RETURN
.no_earlier_turn:
    xor     eax, eax
    RETURN
ENDPROC

; Goes forward again by one turn. Returns 0 if nothing was taken back.
;   uint32_t session_redo(Session *session)
PROC session_redo
    KEEP session, rbx
    ENTER_FRAME
    mov     session, rdi
    mov     eax, [session + Session.length]
    cmp     eax, [session + Session.recorded]
    je      .nothing_taken_back
    INVOKE  turn_distance, session
    add     eax, [session + Session.length]
    INVOKE  session_seek, session, eax
    mov     eax, 1
    RETURN
.nothing_taken_back:
    xor     eax, eax
    RETURN
ENDPROC

; Like session_seek, but goes on past the computer's reply to a person. Playing that reply anew
; would drop the moves that can be redone. Going back marks the game, as undo does.
;   void session_seek_turn(Session *session, uint32_t length)
PROC session_seek_turn
    KEEP session, rbx
    KEEP played, r12
    ENTER_FRAME
    mov     session, rdi
    mov     played.d, [session + Session.length]
    INVOKE  session_seek, session, esi
    INVOKE  session_people, session
    cmp     eax, 1
    jne     .arrived
    INVOKE  session_mover, session
    cmp     dword [rax + Seat.is_computer], 0
    je      .arrived
    INVOKE  session_redo, session
.arrived:
    cmp     [session + Session.length], played.d
    jae     .done
    or      dword [session + Session.aids], AID_UNDO
.done:
    RETURN
ENDPROC

; The move that the computer in the mover's seat plays, or NO_MOVE if cancelled. It depends only
; on the seed and the position, so a game that is undone or resumed goes on as it would have.
;   int32_t session_choose(const Session *session, const Scorer *scorer)
; The game is not over.
PROC session_choose
    KEEP session, rbx
    KEEP scorer, r12
    KEEP level, r13
    TEMP seed, rdx
    LOCAL random, 8
    ENTER_FRAME
    mov     session, rdi
    mov     scorer, rsi
    INVOKE  session_mover, session
    mov     level.d, [rax + Seat.level]
    mov     rax, [session + Session.seed]
    mov     [random], rax
    INVOKE  random_next, &[random]              ; so that neighbouring seeds share nothing
    mov     seed.d, [session + Session.board + Board.plies]
    add     seed, rax
    INVOKE  choose_move, &[session + Session.board], level.d, seed, scorer
    RETURN
ENDPROC
