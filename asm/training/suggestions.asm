; What a player could do next: a lesson, a drill or a game, and which of them first.

%include "include/prelude.inc"
%include "include/structures.inc"

LESSONS_PER_GAME equ 4                          ; after so many lessons, it is time to play
READY_FOR_PERFECT equ 1800                      ; from this rating, the drill is the strategy

; Offsets into the suggestions, before the best is put first.
A_LESSON    equ 0
A_DRILL     equ Suggestion_size
A_GAME      equ 2 * Suggestion_size

; Fills in a lesson, a drill and a game, with the one next step first. After a game that is its
; mistakes; then come the lessons, with a game after every few; and then games and drills in turn.
;   void suggest_steps(const Standing *standing, Suggestion suggestions[SUGGESTIONS])
PROC suggest_steps
    TEMP standing, rdi
    TEMP steps, rsi
    TEMP best, rdx

    ; 1. The lesson. When all are done, its number is 0.
    mov     dword [steps + A_LESSON + Suggestion.mode], TRAIN_LESSONS
    mov     eax, [standing + Standing.next_lesson]
    mov     [steps + A_LESSON + Suggestion.figure], eax

    ; 2. The drill.
    mov     dword [steps + A_DRILL + Suggestion.figure], 0
    mov     ecx, TRAIN_MISTAKES
    cmp     dword [standing + Standing.mistakes_due], 0
    jne     .drill_known
    mov     ecx, TRAIN_PUZZLES
    cmp     dword [standing + Standing.rating], READY_FOR_PERFECT
    jb      .drill_known
    mov     ecx, TRAIN_PERFECT
.drill_known:
    mov     [steps + A_DRILL + Suggestion.mode], ecx

    ; 3. The game.
    mov     dword [steps + A_GAME + Suggestion.mode], SUGGEST_GAME
    mov     eax, [standing + Standing.rating]
    mov     [steps + A_GAME + Suggestion.figure], eax

    ; 4. Which is first.
    mov     best.d, A_DRILL
    WHEN    [standing + Standing.played_last], 0, .consider_lesson
    cmp     dword [standing + Standing.mistakes_due], 0
    jne     .chosen
.consider_lesson:
    WHEN    [standing + Standing.next_lesson], 0, .in_turn
    mov     eax, [standing + Standing.games]
    inc     eax
    imul    eax, LESSONS_PER_GAME
    cmp     [standing + Standing.lessons_done], eax
    jae     .game
    RETURN
.in_turn:
    WHEN    [standing + Standing.played_last], 1, .chosen
.game:
    mov     best.d, A_GAME
.chosen:
    mov     rax, [steps + best]                 ; a Suggestion is eight bytes
    mov     rcx, [steps + A_LESSON]
    mov     [steps + A_LESSON], rax
    mov     [steps + best], rcx
    RETURN
ENDPROC
