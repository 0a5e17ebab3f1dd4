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

; Goes back or forward to the position after `length` moves, or after the last one recorded.
;   void session_seek(Session *session, uint32_t length)
PROC session_seek
    KEEP session, rbx
    KEEP goal, r12
    ENTER_FRAME
    mov     session, rdi
    mov     goal.d, esi
    cmp     goal.d, [session + Session.recorded]
    cmova   goal.d, [session + Session.recorded]
    cmp     goal.d, [session + Session.length]
    jae     .replay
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
; Changes only rax.
PROC session_mover
    imul    eax, [rdi + Session.board + Board.turn], Seat_size
    lea     rax, [rdi + Session.seats + rax]
    RETURN
ENDPROC

; How many of the two seats people have.
;   uint32_t session_people(const Session *session)
; Changes only rax.
PROC session_people
    mov     eax, 2
    sub     eax, [rdi + Session.seats + Seat.is_computer]
    sub     eax, [rdi + Session.seats + Seat_size + Seat.is_computer]
    RETURN
ENDPROC

; The plies from one turn of the person in play to the next: 2 on their own turn, otherwise 1.
;   uint32_t turn_distance(Session *session)
; Changes only rax.
PRIVATE turn_distance
    ENTER_FRAME
    INVOKE  session_mover
    mov     eax, [rax + Seat.is_computer]
    neg     eax
    add     eax, 2
    RETURN
ENDPROC

; Goes back to the previous turn of the person in play. Returns 0 if there was none.
;   uint32_t session_undo(Session *session)
PROC session_undo
    TEMP session, rdi
    TEMP goal, rsi
    ENTER_FRAME
    mov     goal.d, [session + Session.length]
    INVOKE  session_people
    cmp     eax, 2
    jne     .by_whole_turns
    cmp     goal.d, 1                           ; between two people, a first or last move can go alone
    je      .one_move
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    je      .by_whole_turns
.one_move:
    mov     eax, 1
    jmp     .go_back
.by_whole_turns:
    INVOKE  turn_distance
.go_back:
    sub     goal.d, eax
    mov     eax, 0
    jb      .done
    INVOKE  session_seek
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Goes forward again by one turn. Returns 0 if nothing was taken back.
;   uint32_t session_redo(Session *session)
PROC session_redo
    TEMP session, rdi
    TEMP goal, rsi
    ENTER_FRAME
    xor     eax, eax
    mov     goal.d, [session + Session.length]
    cmp     goal.d, [session + Session.recorded]
    je      .done
    INVOKE  turn_distance
    add     goal.d, eax
    INVOKE  session_seek
    mov     eax, 1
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
    LOCAL random, 8
    ENTER_FRAME
    mov     session, rdi
    mov     scorer, rsi
    INVOKE  session_mover
    mov     esi, [rax + Seat.level]
    mov     rax, [session + Session.seed]
    mov     [random], rax
    INVOKE  random_next, &[random]              ; so that neighbouring seeds share nothing
    mov     edx, [session + Session.board + Board.plies]
    add     rdx, rax
    INVOKE  choose_move, &[session + Session.board], esi, rdx, scorer
    RETURN
ENDPROC
