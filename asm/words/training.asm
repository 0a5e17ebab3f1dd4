; What a training says of its task, and of the player's progress.

%include "words/words.inc"
%include "training/training.inc"

MINUTE  equ 60
HOUR    equ 60 * MINUTE
DAY     equ 24 * HOUR

; A wait of so many seconds, rounded up: "2 minutes", "1 hour", "3 days".
;   void write_wait(Text *text, int64_t seconds)
PRIVATE write_wait
    KEEP text, rbx
    KEEP count, r12
    TEMP seconds, rsi
    TEMP unit, rcx
    TEMP name, r8
    ENTER_FRAME
    mov     text, rdi
    mov     unit.d, MINUTE
    LOAD_TEXT name, "minute"
    cmp     seconds, HOUR - MINUTE
    jle     .unit_known
    mov     unit.d, HOUR
    LOAD_TEXT name, "hour"
    cmp     seconds, DAY - HOUR
    jle     .unit_known
    mov     unit.d, DAY
    LOAD_TEXT name, "day"
.unit_known:
    lea     rax, [seconds + unit - 1]
    xor     edx, edx
    div     unit
    mov     count, rax
    WRITE   "%d %s", count.d, name
    cmp     count, 1
    je      .done
    WRITE   "s"
.done:
    RETURN
ENDPROC

; Why there is no mistake to set.
;   void write_none_due(Text *text, const Training *training)
PRIVATE write_none_due
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    cmp     dword [training + Training.cards + CardCounts.waiting], 0
    jne     .some_wait
    cmp     dword [training + Training.cards + CardCounts.learnt], 0
    jne     .all_learnt
    WRITE   "No mistake of yours is known yet. They come from your 7x6 games against the computer."
    RETURN
.all_learnt:
    WRITE   "You have learnt every mistake from your games. Play on, and make some new ones."
    RETURN
.some_wait:
    WRITE   "No more mistakes are due. The next comes back in "
    INVOKE  write_wait, text, [training + Training.cards + CardCounts.wait]
    WRITE   "."
    RETURN
ENDPROC

; What the player is to do, or was; nothing at STEP_FIND.
;   void write_training_task(Text *text, const Training *training)
PROC write_training_task
    KEEP text, rbx
    KEEP training, r12
    KEEP side, r13
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.step], STEP_FIND, .done
    WHEN    [training + Training.step], STEP_EMPTY, .none_is_due
    WHEN    [training + Training.mode], TRAIN_PERFECT, .game
    mov     rax, [training + Training.session]
    INVOKE  side_name, dword [rax + Session.seats + Seat.is_computer]   ; if X is the computer, O
    mov     side, rax
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .mistake
    WHEN    [training + Training.mode], TRAIN_FASTEST, .fastest_win

    WRITE   "Puzzle %d, rated %d: ", dword [training + Training.number], dword [training + Training.puzzle_rating]
    WHEN    [training + Training.goal], 1, .one_move_wins
    WRITE   "%s to move. Only one move saves the game.", side
    RETURN
.one_move_wins:
    WRITE   "%s to move. Only one move wins.", side
    RETURN

.fastest_win:
    mov     rax, [training + Training.session]
    INVOKE  plies_to_end, dword [training + Training.goal], dword [rax + Session.length], CELLS
    lea     r8d, [rax + 1]
    shr     r8d, 1
    WRITE   "Puzzle %d: %s to move and win in %d.", dword [training + Training.number], side, r8d
    RETURN

.mistake:
    mov     ecx, [training + Training.mistake]
    inc     ecx
    WRITE   "Mistake %d: here you played column %d. ", dword [training + Training.number], ecx
    WHEN    [training + Training.goal], 1, .a_move_wins
    WRITE   "%s to move and save the game.", side
    RETURN
.a_move_wins:
    WRITE   "%s to move and win.", side
    RETURN

.game:
    WRITE   "Game %d: you are X, and have a win. Keep it to the end.", dword [training + Training.number]
.done:
    RETURN
.none_is_due:
    INVOKE  write_none_due, text, training
    RETURN
ENDPROC

; How far the player has come: their rating, their cards, or their mastery of the opening.
;   void write_training_status(Text *text, const Training *training)
PROC write_training_status
    KEEP text, rbx
    KEEP training, r12
    LOCAL known, 4 * OPENING_MOVES
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .cards
    WHEN    [training + Training.mode], TRAIN_PERFECT, .mastery
    WHEN    [training + Training.mode], TRAIN_FASTEST, .not_stored
    WRITE   "Your puzzle rating is %d", dword [training + Training.rating]
    cmp     dword [training + Training.step], STEP_DONE
    jne     .full_stop
    mov     eax, [training + Training.rating]
    sub     eax, [training + Training.rating_before]
    js      .fell
    WRITE   " (+%d)", eax
    jmp     .full_stop
.fell:
    WRITE   " (%d)", eax
.full_stop:
    WRITE   "."
    RETURN

.not_stored:
    WRITE   "Not rated: try as often as you like."
    RETURN

.cards:
    WRITE   "Your mistakes: %d due, ", dword [training + Training.cards + CardCounts.due]
    WRITE   "%d to come back, %d learnt.", dword [training + Training.cards + CardCounts.waiting], dword [training + Training.cards + CardCounts.learnt]
    RETURN

.mastery:
    INVOKE  opening_mastery, training, &[known]
    WRITE   "Opening mastered: %d%s. ", eax, "%"
    WRITE   "Move 1: %d of 1; move 2: %d of 7; ", dword [known], dword [known + 4]
    WRITE   "move 3: %d of 49; move 4: %d of 343.", dword [known + 8], dword [known + 12]
    RETURN
ENDPROC
