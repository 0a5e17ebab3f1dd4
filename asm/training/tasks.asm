; Sets the next task of a training: a rated puzzle, a mistake of the player's, or a new game.

%include "include/prelude.inc"
%include "include/structures.inc"
%include "training/training.inc"

; Puzzles come from games between players of this rating, who leave plenty to find.
SOURCE_RATING   equ 1200
; The first position to be tried in each has at least this many stones, and at most this many more.
FEWEST_STONES   equ 16
STONES_SPREAD   equ 12
; A puzzle's rating may be this far from the player's, and further for each one that was not.
TOLERANCE       equ 60
LENIENCE        equ 4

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
    INVOKE  explain_move, board, &[training + ANSWER], &[training + Training.answer + Judgement.explanation], scorer
    test    eax, eax
    jz      .done
    mov     eax, [training + ANSWER_REASON + Reason.theme]
    cmp     eax, THEME_NONE
    je      .next_position
    WHEN    [training + Training.theme], THEME_NONE, .found
    cmp     eax, [training + Training.theme]
    jne     .next_position
.found:
    mov     eax, [training + ANSWER_VERDICT + Verdict.kind]
    sub     eax, VERDICT_DRAWS
    mov     [training + Training.goal], eax
    mov     dword [training + Training.answer_known], 1
    mov     eax, 1
.done:
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; The card with this number, counted from 1.
;   const Card *card_at(const Training *training, size_t number)
PROC card_at
    imul    rax, rsi, Card_size
    add     rax, [rdi + Training.cards]
    sub     rax, Card_size
    RETURN
ENDPROC

; Sets up the position of a card, counted from 1. Returns 0 if cancelled.
;   uint32_t set_card(Training *training, size_t number, const Scorer *scorer)
; The session is at the empty board.
PRIVATE set_card
    KEEP training, rbx
    KEEP number, r12
    KEEP scorer, r13
    KEEP card, r14
    KEEP session, r15
    ENTER_FRAME
    mov     training, rdi
    mov     number, rsi
    mov     scorer, rdx
    mov     session, [training + Training.session]
    INVOKE  card_at, training, number
    mov     card, rax
.next_move:
    mov     eax, [session + Session.length]
    cmp     eax, [card + Card.length]
    je      .replayed
    movzx   esi, word [card + Card.moves + rax * 2]
    INVOKE  session_play, session, esi
    jmp     .next_move
.replayed:
    INVOKE  board_score, &[session + Session.board], -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [training + Training.goal], eax
    mov     [training + Training.card], number
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Sets the next task, or finds that there is none. Returns 0 if cancelled.
;   uint32_t training_find(Training *training, const Scorer *scorer)
; The step is STEP_FIND. The session starts from the empty standard board, and each card's moves are
; legal and leave a game that is not over.
PROC training_find
    KEEP training, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     dword [training + Training.answer_known], 0
    INVOKE  session_seek, [training + Training.session], 0
    WHEN    [training + Training.mode], TRAIN_PUZZLES, .puzzle
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .mistake
    mov     dword [training + Training.goal], 1
    jmp     .set
.puzzle:
    INVOKE  find_rated_puzzle, training, scorer
    jmp     .unless_cancelled
.mistake:
    INVOKE  choose_card, training
    test    rax, rax
    jz      .none_is_due
    INVOKE  set_card, training, rax, scorer
.unless_cancelled:
    test    eax, eax
    jz      .done
.set:
    INVOKE  seat_for_puzzle, [training + Training.session]
    mov     eax, [training + Training.rating]
    mov     [training + Training.rating_before], eax
    inc     dword [training + Training.number]
    mov     dword [training + Training.step], STEP_TRY
    mov     eax, 1
.done:
    RETURN
.none_is_due:
    mov     dword [training + Training.step], STEP_EMPTY
    mov     eax, 1
    RETURN
ENDPROC
