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

; Why there is no task to set.
;   void write_none_due(Text *text, const Training *training)
PRIVATE write_none_due
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.mode], TRAIN_LESSONS, .no_lesson
    WHEN    [training + Training.mode], TRAIN_PERFECT, .no_win
    cmp     dword [training + Training.cards + CardCounts.waiting], 0
    jne     .some_wait
    WHEN    [training + Training.mode], TRAIN_PUNISH, .all_punished
    cmp     dword [training + Training.cards + CardCounts.learnt], 0
    jne     .all_learnt
    WRITE   "No mistake of yours is known yet. They come from your 7x6 games against the computer."
    RETURN
.all_learnt:
    WRITE   "You have learnt every mistake from your games. Play on, and make some new ones."
    RETURN
.all_punished:
    WRITE   "You have learnt to punish every one of X's early mistakes."
    RETURN
.no_lesson:
    WRITE   `That was the last lesson.\n`
    INVOKE  write_next_step, text, &[training + Training.next_step]
    RETURN
.no_win:
    WRITE   "X has no win to keep after this line, so there is nothing to drill."
    RETURN
.some_wait:
    WRITE   "No more mistakes are due. The next comes back in "
    INVOKE  write_wait, text, [training + Training.cards + CardCounts.wait]
    WRITE   "."
    RETURN
ENDPROC

; A lesson's title and its idea, in two paragraphs; or its exercise.
;   void write_stage(Text *text, const Training *training)
PRIVATE write_stage
    TEMP text, rdi
    TEMP training, r10
    TEMP lesson, r11
    ENTER_FRAME
    mov     training, rsi
    mov     lesson, [training + Training.lesson]
    LOAD_STAGE rax
    WHEN    [training + Training.stage], 0, .example
    WRITE   "Exercise %d of %d: %s", dword [training + Training.stage], dword [lesson + Lesson.exercises], [rax + Stage.text]
    RETURN
.example:
    WRITE   `Lesson %d of %d: %s\n%s`, dword [lesson + Lesson.number], LESSON_COUNT, [lesson + Lesson.title], [rax + Stage.text]
    RETURN
ENDPROC

; The moves that the win of the training's goal takes from here.
;   uint32_t moves_to_win(const Training *training)
PRIVATE moves_to_win
    TEMP training, r8
    ENTER_FRAME
    mov     training, rdi
    mov     rax, [training + Training.session]
    INVOKE  plies_to_end, dword [training + Training.goal], dword [rax + Session.length], CELLS
    inc     eax
    shr     eax, 1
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
    WHEN    [training + Training.mode], TRAIN_LESSONS, .lesson
    mov     rax, [training + Training.session]
    INVOKE  side_name, dword [rax + Session.seats + Seat.is_computer]   ; if X is the computer, O
    mov     side, rax
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .mistake
    WHEN    [training + Training.mode], TRAIN_PUNISH, .punish
    WHEN    [training + Training.mode], TRAIN_FASTEST, .fastest_win

    WRITE   "Puzzle %d, rated %d: ", dword [training + Training.number], dword [training + Training.puzzle_rating]
    cmp     dword [training + Training.moves_made], 0
    jne     .play_on
    WHEN    [training + Training.goal], 1, .one_move_wins
    WRITE   "%s to move. Only one move saves the game.", side
    RETURN
.one_move_wins:
    WRITE   "%s to move. Only one move wins.", side
    RETURN
.play_on:
    mov     edi, [training + Training.goal]
    INVOKE  result_name, &[rdi + VERDICT_DRAWS]
    WRITE   "right so far. Play it out, and keep the %s.", rax
    RETURN

.fastest_win:
    INVOKE  moves_to_win, training
    WRITE   "Puzzle %d: %s to move and win in %d.", dword [training + Training.number], side, eax
    RETURN

.mistake:
    mov     ecx, [training + Training.mistake]
    inc     ecx
    WRITE   "Mistake %d: here you played column %d. ", dword [training + Training.number], ecx
    WHEN    [training + Training.aim], AIM_FASTEST, .missed_win
    WHEN    [training + Training.aim], AIM_SURVIVE, .missed_block
.win_or_save:
    WHEN    [training + Training.goal], 1, .a_move_wins
    WRITE   "%s to move and save the game.", side
    RETURN
.a_move_wins:
    WRITE   "%s to move and win.", side
    RETURN
.missed_win:
    INVOKE  moves_to_win, training
    WRITE   "%s to move and win in %d.", side, eax
    RETURN
.missed_block:
    WRITE   "%s to move and not lose at once.", side
    RETURN
.punish:
    mov     ecx, [training + Training.mistake]
    inc     ecx
    WRITE   "Mistake %d: X's column %d gave the win away. ", dword [training + Training.number], ecx
    jmp     .win_or_save

.lesson:
    INVOKE  write_stage, text, training
    RETURN
.game:
    WRITE   "Game %d: you are X, and have a win. Keep it to the end.", dword [training + Training.number]
    WHEN    [training + Training.following], 0, .done
    cmp     dword [training + Training.moves_made], 0
    jne     .done
    WRITE   `\n`
    INVOKE  write_map_news, text, training
.done:
    RETURN
.none_is_due:
    INVOKE  write_none_due, text, training
    RETURN
ENDPROC

; The share of the strategy that the player knows, and then its positions: a paragraph each.
;   void write_mastery(Text *text, const Repertoire *repertoire)
PRIVATE write_mastery
    KEEP text, rbx
    TEMP known, rdx
    TEMP listed, rcx
    TEMP index, rax
    LOCAL mastery, Mastery_size
    ENTER_FRAME
    mov     text, rdi
    mov     rdi, rsi
    INVOKE  measure_mastery, rdi, &[mastery]
    WRITE   "Opening mastered: %d%s. ", dword [mastery + Mastery.percent], "%"
    xor     known.d, known.d
    xor     listed.d, listed.d
    mov     index.d, OPENING_MOVES
.add_up:
    add     known.d, [mastery + Mastery.known + index * 4]
    add     listed.d, [mastery + Mastery.listed + index * 4]
    dec     index.d
    jns     .add_up
    WRITE   `You know %d of the strategy's %d positions.\n`, known.d, listed.d
    WRITE   "Move 1: %d of %d; ", dword [mastery + Mastery.known], dword [mastery + Mastery.listed]
    WRITE   "move 2: %d of %d; ", dword [mastery + Mastery.known + 4], dword [mastery + Mastery.listed + 4]
    WRITE   "move 3: %d of %d; ", dword [mastery + Mastery.known + 8], dword [mastery + Mastery.listed + 8]
    WRITE   "move 4: %d of %d.", dword [mastery + Mastery.known + 12], dword [mastery + Mastery.listed + 12]
    RETURN
ENDPROC

; How far the player has come: their rating, their cards, their lessons, or their mastery.
;   void write_training_status(Text *text, const Training *training)
PROC write_training_status
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .cards
    WHEN    [training + Training.mode], TRAIN_PUNISH, .cards
    WHEN    [training + Training.mode], TRAIN_LESSONS, .lessons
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
    LOAD_TEXT rdx, "Your"
    WHEN    [training + Training.mode], TRAIN_MISTAKES, .whose_known
    LOAD_TEXT rdx, "X's early"
.whose_known:
    WRITE   "%s mistakes: %d due, ", rdx, dword [training + Training.cards + CardCounts.due]
    WRITE   "%d to come back, %d learnt.", dword [training + Training.cards + CardCounts.waiting], dword [training + Training.cards + CardCounts.learnt]
    RETURN

.lessons:
    WRITE   "Lessons done: %d of %d.", dword [training + Training.lessons_done], LESSON_COUNT
    cmp     dword [training + Training.step], STEP_DONE
    jne     .done
    mov     rax, [training + Training.lesson]
    mov     ecx, [rax + Lesson.exercises]
    cmp     ecx, [training + Training.stage]
    jne     .done
    WRITE   `\n`
    INVOKE  write_next_step, text, &[training + Training.next_step]
.done:
    RETURN

.mastery:
    INVOKE  write_mastery, text, &[training + Training.repertoire]
    RETURN
ENDPROC

; All that the player may be reading: the idea of the lesson, the task, and the news.
;   void write_training_passage(Text *text, const Training *training)
PROC write_training_passage
    KEEP text, rbx
    KEEP training, r12
    ENTER_FRAME
    mov     text, rdi
    mov     training, rsi
    mov     rax, [training + Training.lesson]
    test    rax, rax
    jz      .idea_told
    WRITE   `%s\n`, [rax + Lesson.stages + Stage.text]
.idea_told:
    INVOKE  write_training_task, text, training
    WRITE   `\n`
    INVOKE  write_training_news, text, training
    RETURN
ENDPROC
