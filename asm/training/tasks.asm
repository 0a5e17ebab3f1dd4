; Sets the next task of a training: a rated puzzle, a fastest win, a mistake of the player's, or a
; new game.

%include "include/prelude.inc"
%include "include/structures.inc"
%include "training/training.inc"

; Rated puzzles come from games between players of this rating, who leave plenty to find.
SOURCE_RATING   equ 1200
; The first position to be tried in each has at least this many stones, and at most this many more.
FEWEST_STONES   equ 16
STONES_SPREAD   equ 12
; A puzzle's rating may be this far from the player's, and further for each one that was not.
TOLERANCE       equ 60
LENIENCE        equ 4

; A fastest win has at least this many stones. When no length is asked for, that is drawn from so
; many, starting at the shortest.
FASTEST_STONES  equ 10
USUAL_SHORTEST  equ 2
USUAL_LENGTHS   equ 3

; Plays on to the next position that could be a puzzle, in a new game if this one ends first.
; Returns 0 if cancelled.
;   uint32_t play_to_next_position(Training *training, const Scorer *scorer)
; The game is not over.
PRIVATE play_to_next_position
    KEEP training, rbx
    KEEP scorer, r12
    KEEP session, r13
    KEEP fewest, r14
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     session, [training + Training.session]
    xor     fewest.d, fewest.d
    cmp     dword [session + Session.length], 0
    jne     .next_move
.new_game:
    INVOKE  session_seek, session, 0
    INVOKE  random_below, &[training + Training.random], STONES_SPREAD + 1
    lea     fewest.d, [rax + FEWEST_STONES]
.next_move:
    INVOKE  random_next, &[training + Training.random]
    INVOKE  choose_move, &[session + Session.board], SOURCE_RATING, rax, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  session_play, session, eax
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .new_game
    cmp     [session + Session.length], fewest.d
    jb      .next_move
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Finds a puzzle near the player's rating, whose answer has a theme: the one that was asked for, if
; any. Returns 0 if cancelled.
;   uint32_t find_rated_puzzle(Training *training, const Scorer *scorer)
PRIVATE find_rated_puzzle
    KEEP training, rbx
    KEEP scorer, r12
    KEEP board, r13
    KEEP target, r14
    KEEP tolerance, r15
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    LOAD_BOARD board
    INVOKE  session_seek, [training + Training.session], 0
    INVOKE  nearest_puzzle_rating, dword [training + Training.rating]
    mov     target.d, eax
    mov     tolerance.d, TOLERANCE - LENIENCE

    ; 1. Is there just one good move?
.next_position:
    INVOKE  play_to_next_position, training, scorer
    test    eax, eax
    jz      .done
    INVOKE  only_good_move, board, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    cmp     eax, NO_MOVE
    je      .next_position

    ; 2. Is it as hard as it should be?
    INVOKE  annotate_move, board, eax, 0, &[training + ANSWER], scorer
    test    eax, eax
    jz      .done
    INVOKE  rate_puzzle, board, &[training + ANSWER]
    mov     [training + Training.puzzle_rating], eax
    add     tolerance.d, LENIENCE
    sub     eax, target.d
    add     eax, tolerance.d
    lea     ecx, [tolerance * 2]
    cmp     eax, ecx
    ja      .next_position                      ; unsigned, so too low is too high

    ; 3. Can the coach say why?
    INVOKE  theme_of_sound_move, board, &[training + ANSWER], &[training + Training.answer + Judgement.explanation], scorer
    test    eax, eax
    jz      .done
    mov     eax, [training + ANSWER_REASON + Reason.theme]
    cmp     eax, THEME_NONE
    je      .next_position
    WHEN    [training + Training.theme], THEME_NONE, .found
    cmp     eax, [training + Training.theme]
    jne     .next_position
.found:
    INVOKE  ground_sound_move, board, &[training + ANSWER], &[training + ANSWER_REASON], scorer
    test    eax, eax
    jz      .done
    xor     eax, eax
    cmp     dword [training + ANSWER_VERDICT + Verdict.kind], VERDICT_WINS
    sete    al
    mov     [training + Training.goal], eax
    mov     dword [training + Training.answer_known], 1
    mov     eax, 1
.done:
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Plays `basic` against itself until a position has one fastest win. Returns the score of that, or
; SCORE_STOPPED.
;   int32_t find_fastest_win(Session *session, uint32_t win_in, const Scorer *scorer)
; win_in is at most MAX_PUZZLE_MOVES, or 0 for any.
PRIVATE find_fastest_win
    KEEP session, rbx
    KEEP win_in, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     session, rdi
    mov     win_in.d, esi
    mov     scorer, rdx
    test    win_in.d, win_in.d
    jnz     .new_game
    INVOKE  random_below, &[session + Session.seed], USUAL_LENGTHS
    lea     win_in.d, [rax + USUAL_SHORTEST]
.new_game:
    INVOKE  session_seek, session, 0
.next_move:
    INVOKE  random_next, &[session + Session.seed]
    INVOKE  choose_move, &[session + Session.board], LEVEL_BASIC, rax, scorer
    INVOKE  session_play, session, eax
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .new_game
    cmp     dword [session + Session.length], FASTEST_STONES
    jb      .next_move
    INVOKE  puzzle_score, &[session + Session.board], win_in.d, scorer
    test    eax, eax
    jz      .next_move
    RETURN
ENDPROC

; Gives the side to move to the person, and the defence to `perfect`.
;   void seat_for_task(Session *session)
PRIVATE seat_for_task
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

; Sets the next task, or finds that there is none. Returns 0 if cancelled.
;   uint32_t training_find(Training *training, const Scorer *scorer)
; The step is STEP_FIND, and the session starts from the empty standard board. Where a mistake is to
; be set, its game is not over.
PROC training_find
    KEEP training, rbx
    KEEP scorer, r12
    KEEP session, r13
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     session, [training + Training.session]
    mov     dword [training + Training.answer_known], 0
    WHEN    [training + Training.mode], TRAIN_PUZZLES, .rated_puzzle
    WHEN    [training + Training.mode], TRAIN_FASTEST, .fastest_win
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .mistake
    INVOKE  session_seek, session, 0
    mov     eax, 1
    jmp     .goal_known
.rated_puzzle:
    INVOKE  find_rated_puzzle, training, scorer
    test    eax, eax
    jz      .cancelled
    jmp     .set
.fastest_win:
    INVOKE  find_fastest_win, session, dword [training + Training.win_in], scorer
    jmp     .goal_known
.mistake:
    WHEN    [training + Training.mistake], NO_MOVE, .none_is_due
    INVOKE  board_score, &[session + Session.board], -1, 1, scorer

.goal_known:
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [training + Training.goal], eax
.set:
    INVOKE  seat_for_task, session
    mov     eax, [training + Training.rating]
    mov     [training + Training.rating_before], eax
    inc     dword [training + Training.number]
    mov     dword [training + Training.step], STEP_TRY
    mov     eax, 1
    RETURN
.none_is_due:
    mov     dword [training + Training.step], STEP_EMPTY
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
