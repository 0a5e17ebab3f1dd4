; What is said of a player's rating, and of what to do next.

%include "words/words.inc"

; "Your rating is 1162 (+162)."
;   void write_rating_change(Text *text, int32_t before, int32_t after)
PROC write_rating_change
    TEMP text, rdi
    TEMP after, rdx
    TEMP change, rcx
    ENTER_FRAME
    mov     change.d, after.d
    sub     change.d, esi
    js      .fell
    WRITE   "Your rating is %d (+%d).", after.d, change.d
    RETURN
.fell:
    WRITE   "Your rating is %d (%d).", after.d, change.d
    RETURN
ENDPROC

; That a game has stopped counting, and why.
;   void write_not_counted(Text *text, const char *marks)
PROC write_not_counted
    TEMP text, rdi
    ENTER_FRAME
    mov     rdx, rsi
    WRITE   "This game does not count for your record or rating (%s).", rdx
    RETURN
ENDPROC

; "Lesson 3: Threats", "Drill: rated puzzles" and so on.
;   void write_suggestion(Text *text, const Suggestion *suggestion)
PROC write_suggestion
    KEEP text, rbx
    KEEP figure, r12
    ENTER_FRAME
    mov     text, rdi
    mov     figure.d, [rsi + Suggestion.figure]
    WHEN    [rsi + Suggestion.mode], TRAIN_LESSONS, .lesson
    WHEN    [rsi + Suggestion.mode], TRAIN_MISTAKES, .mistakes
    WHEN    [rsi + Suggestion.mode], TRAIN_PERFECT, .perfect
    WHEN    [rsi + Suggestion.mode], SUGGEST_GAME, .game
    WRITE   "Drill: rated puzzles"
    RETURN
.mistakes:
    WRITE   "Drill: your own mistakes"
    RETURN
.perfect:
    WRITE   "Drill: beat perfect"
    RETURN
.game:
    WRITE   "Game: an opponent at your level, %d", figure.d
    RETURN
.lesson:
    INVOKE  lesson_numbered, figure.d
    test    rax, rax
    jz      .all_done
    WRITE   "Lesson %d: %s", figure.d, [rax + Lesson.title]
    RETURN
.all_done:
    WRITE   "Lessons: go over one again"
    RETURN
ENDPROC

; The arguments that start a suggestion.
;   const char *suggested_command(uint32_t mode)
PRIVATE suggested_command
    NAME_FOR TRAIN_LESSONS, "learn"
    NAME_FOR TRAIN_MISTAKES, "train mistakes"
    NAME_FOR TRAIN_PERFECT, "train perfect"
    NAME_FOR SUGGEST_GAME, "--level auto"
    LOAD_TEXT rax, "train"
    RETURN
ENDPROC

; "Next step. Lesson 3: Threats (connect4 learn)."
;   void write_next_step(Text *text, const Suggestion *suggestion)
PROC write_next_step
    KEEP text, rbx
    KEEP suggestion, r12
    ENTER_FRAME
    mov     text, rdi
    mov     suggestion, rsi
    WRITE   "Next step. "
    INVOKE  write_suggestion, text, suggestion
    INVOKE  suggested_command, dword [suggestion + Suggestion.mode]
    WRITE   " (connect4 %s).", rax
    RETURN
ENDPROC
