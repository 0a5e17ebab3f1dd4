; Sets the next task of a training: a rated puzzle, a fastest win, a mistake, a stage of a lesson, or
; a new game.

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
; A puzzle that is not played to the end of the game takes at least this many right moves.
PUZZLE_MOVES    equ 3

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

; Says how far a rated puzzle is played out: a draw for a few moves, an odd or even threat until the
; player has that, and any other win to the end.
;   void set_point(Training *training)
; The puzzle has its goal and its answer.
PRIVATE set_point
    TEMP training, rdi
    mov     eax, [training + ANSWER_REASON + Reason.theme]
    mov     [training + Training.puzzle_theme], eax
    WHEN    [training + Training.goal], 0, .a_few_moves
    WHEN    [training + Training.puzzle_theme], THEME_ODD_THREAT, .threat
    WHEN    [training + Training.puzzle_theme], THEME_EVEN_THREAT, .threat
    RETURN
.threat:
    mov     rax, [training + ANSWER_REASON + Reason.cells + Places.places]
    mov     [training + Training.point], rax    ; a Place is eight bytes
.a_few_moves:
    mov     dword [training + Training.moves_needed], PUZZLE_MOVES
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
    INVOKE  set_point, training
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

; The goal that the training's aim has in its position, or SCORE_STOPPED.
;   int32_t goal_of_aim(const Training *training, const Scorer *scorer)
; The game is not over.
PRIVATE goal_of_aim
    TEMP training, r8
    TEMP scorer, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    LOAD_BOARD rdi
    WHEN    [training + Training.aim], AIM_FASTEST, .exact_score
    WHEN    [training + Training.aim], AIM_SURVIVE, .above_a_loss_at_once
    INVOKE  board_score, rdi, -1, 1, scorer
    RETURN
.exact_score:
    INVOKE  board_score, rdi, -MAX_SCORE, MAX_SCORE, scorer
    RETURN
.above_a_loss_at_once:
    mov     edi, [rdi + Board.plies]
    add     edi, 2
    INVOKE  win_score, edi, CELLS
    neg     eax
    inc     eax
    RETURN
ENDPROC

; Where the player's own error was only a miss, aims at what was missed. Returns 0 if cancelled.
;   uint32_t aim_at_miss(Training *training, const Scorer *scorer)
PRIVATE aim_at_miss
    KEEP training, rbx
    TEMP scorer, r8
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    LOAD_BOARD rdi
    INVOKE  annotate_move, rdi, dword [training + Training.mistake], 0, &[training + WRONG_TRY], scorer
    test    eax, eax
    jz      .done
    WHEN    [training + WRONG_TRY + Annotation.mark], MARK_MISTAKE, .done
    mov     dword [training + Training.aim], AIM_SURVIVE
    WHEN    [training + WRONG_TRY + Annotation.best + Verdict.kind], VERDICT_LOSES, .done
    mov     dword [training + Training.aim], AIM_FASTEST
.done:
    RETURN
ENDPROC

; Starts a game from the training's line, with the defence's reply if that is due. Returns 1 if X wins
; from there, 0 if not or if the game is over, or SCORE_STOPPED.
;   int32_t start_from_line(Training *training, const Scorer *scorer)
PRIVATE start_from_line
    KEEP training, rbx
    KEEP scorer, r12
    KEEP session, r13
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     session, [training + Training.session]
    INVOKE  session_seek, session, 0
.next_move:
    mov     eax, [session + Session.length]
    cmp     eax, [training + Training.line_length]
    je      .played
    movzx   esi, byte [training + Training.line + rax]
    test    eax, 1
    jnz     .defence
    INVOKE  play_taught, training, esi
    jmp     .next_move
.defence:
    INVOKE  session_play, session, esi
    jmp     .next_move

.played:
    WHEN    [session + Session.length], 0, .wins
    cmp     dword [session + Session.board + Board.outcome], PLAYING
    jne     .no_win
    INVOKE  board_score, &[session + Session.board], -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    test    dword [session + Session.length], 1
    jnz     .reply_is_due
    cmp     eax, 1
    je      .done
.no_win:
    xor     eax, eax
.done:
    RETURN
.reply_is_due:
    cmp     eax, -1
    jne     .no_win
    INVOKE  probing_defence, &[session + Session.board], &[training + Training.repertoire], &[training + Training.random], scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  session_play, session, eax
.wins:
    mov     eax, 1
    RETURN
.cancelled:
    mov     eax, SCORE_STOPPED
    RETURN
ENDPROC

; Takes up a map that is written out, for the training's position.
;   void read_map(Training *training, const char *cells)
PRIVATE read_map
    KEEP training, rbx
    KEEP cursor, r12
    KEEP row, r13
    KEEP column, r14
    LOCAL position, Grid_size
    ENTER_FRAME
    mov     training, rdi
    mov     cursor, rsi
    CLEAR   Map, [training + Training.map]
    mov     row.d, ROWS - 1
.next_row:
    xor     column.d, column.d
.next_cell:
    movzx   edx, byte [cursor]
    inc     cursor
    sub     edx, '0'
    cmp     edx, 9
    ja      .read                               ; a stone
    imul    ecx, column.d, ROWS + 1
    add     ecx, row.d
    xor     esi, esi
    bts     rsi, rcx
    INVOKE  set_digit, &[training + Training.map], rsi, edx
.read:
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_cell
    dec     row.d
    jns     .next_row

    LOAD_BOARD rsi
    INVOKE  grid_of_board, &[position], rsi
    mov     rdx, [position + Grid.mine]
    or      rdx, [position + Grid.theirs]
    INVOKE  fit_plain, &[position], &[training + Training.map], rdx
    mov     dword [training + Training.following], FOLLOWS_MAP
    RETURN
ENDPROC

; Sets up the present stage of the lesson.
;   void set_stage(Training *training)
PRIVATE set_stage
    KEEP training, rbx
    KEEP stage, r12
    KEEP cursor, r13
    ENTER_FRAME
    mov     training, rdi
    LOAD_STAGE r12
    mov     eax, [stage + Stage.aim]
    mov     [training + Training.aim], eax
    mov     eax, [stage + Stage.moves_needed]
    mov     [training + Training.moves_needed], eax
    INVOKE  session_seek, [training + Training.session], 0
    mov     cursor, [stage + Stage.moves]
.next_move:
    movzx   esi, byte [cursor]
    sub     esi, '1'
    jb      .played
    INVOKE  session_play, [training + Training.session], esi
    inc     cursor
    jmp     .next_move
.played:
    mov     rsi, [stage + Stage.map]
    cmp     byte [rsi], 0
    je      .done
    INVOKE  read_map, training, rsi
.done:
    RETURN
ENDPROC

; Forgets all that belongs to one task.
;   void clear_task(Training *training)
PRIVATE clear_task
    TEMP training, rdi
    xor     eax, eax
    mov     dword [training + Training.aim], AIM_KEEP
    mov     [training + Training.answer_known], eax
    mov     [training + Training.moves_made], eax
    mov     [training + Training.moves_needed], eax
    mov     [training + Training.point], rax
    mov     [training + Training.assisted], eax
    mov     [training + Training.following], eax
    mov     [training + Training.strayed], eax
    RETURN
ENDPROC

; Sets the next task, or finds that there is none. Returns 0 if cancelled.
;   uint32_t training_find(Training *training, const Scorer *scorer)
; The step is STEP_FIND, and the session starts from the empty standard board. Where a mistake is to
; be set, its game is not over. The moves of the line are legal.
PROC training_find
    KEEP training, rbx
    KEEP scorer, r12
    KEEP session, r13
    KEEP step, r14
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     session, [training + Training.session]
    mov     step.d, STEP_TRY
    INVOKE  clear_task, training
    WHEN    [training + Training.mode], TRAIN_PUZZLES, .rated_puzzle
    WHEN    [training + Training.mode], TRAIN_FASTEST, .fastest_win
    WHEN    [training + Training.mode], TRAIN_PERFECT, .game
    WHEN    [training + Training.mode], TRAIN_LESSONS, .lesson

    WHEN    [training + Training.mistake], NO_MOVE, .there_is_none
    WHEN    [training + Training.mode], TRAIN_PUNISH, .aim_known
    INVOKE  aim_at_miss, training, scorer
    test    eax, eax
    jz      .cancelled
    jmp     .aim_known
.game:
    INVOKE  start_from_line, training, scorer
    test    eax, eax
    jz      .there_is_none
    jmp     .goal_known
.rated_puzzle:
    INVOKE  find_rated_puzzle, training, scorer
    test    eax, eax
    jz      .cancelled
    jmp     .set
.fastest_win:
    mov     dword [training + Training.aim], AIM_FASTEST
    INVOKE  find_fastest_win, session, dword [training + Training.win_in], scorer
    jmp     .goal_known
.lesson:
    cmp     qword [training + Training.lesson], 0
    je      .there_is_none
    INVOKE  set_stage, training
    cmp     dword [training + Training.stage], 0
    jne     .aim_known
    mov     step.d, STEP_SHOW
    jmp     .set

.aim_known:
    INVOKE  goal_of_aim, training, scorer
.goal_known:
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [training + Training.goal], eax
.set:
    INVOKE  seat_for_task, session
    mov     eax, [training + Training.rating]
    mov     [training + Training.rating_before], eax
    mov     eax, [session + Session.length]
    mov     [training + Training.start], eax
    inc     dword [training + Training.number]
    mov     [training + Training.step], step.d
    mov     eax, 1
    RETURN
.there_is_none:
    mov     dword [training + Training.step], STEP_EMPTY
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
