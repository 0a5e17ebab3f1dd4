; Many games of Connect Four at once, for a learner: the steps of a vector environment.
;
; Each episode has its own random generator, so any thread may step any part of the list. It keeps a
; View beside its Board, and each move sets one byte of that.

%include "include/prelude.inc"
%include "include/structures.inc"

section .rodata
; What the outcome of a game is worth to X, and to O.
rewards:
    ;  PLAYING, X_WON, O_WON, DRAWN
    dd 0.0,     1.0,   -1.0,  0.0
    dd 0.0,     -1.0,  1.0,   0.0
OUTCOMES equ 4
section .text

; Plays a legal move on the board and in the view, and returns the outcome.
;   uint32_t episode_play(Episode *episode, uint32_t column)
PRIVATE episode_play
    KEEP episode, rbx
    TEMP mover, rcx
    ENTER_FRAME
    mov     episode, rdi
    INVOKE  play_move, &[episode + Episode.board], esi
    mov     mover.d, [episode + Episode.board + Board.turn]
    xor     mover.d, 1
    mov     eax, [episode + Episode.board + Board.last_cell]
    lea     eax, [rax * 2 + mover]
    mov     byte [episode + Episode.view + View.cells + rax], 1
    mov     eax, [episode + Episode.board + Board.outcome]
    RETURN
ENDPROC

; Plays the opponent's move, and returns the outcome; or NO_MOVE if it was cancelled.
;   int32_t opponent_plays(Episode *episode, const Environment *environment, const Scorer *scorer)
; There is an opponent, and the game is not over.
PRIVATE opponent_plays
    KEEP episode, rbx
    KEEP level, r12
    KEEP scorer, r13
    ENTER_FRAME
    mov     episode, rdi
    mov     level.d, [rsi + Environment.opponent]
    mov     scorer, rdx
    INVOKE  random_next, &[episode + Episode.random]
    INVOKE  choose_move, &[episode + Episode.board], level.d, rax, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    INVOKE  episode_play, episode, eax
.cancelled:
    RETURN
ENDPROC

; Gives an episode the position of a start, with the learner to move.
;   void take_start(Episode *episode, const Episode *start)
PRIVATE take_start
    TEMP episode, rdi
    TEMP start, rsi
    TEMP at, rax
    ENTER_FRAME
    mov     at.d, [start + Episode.board + Board.width]
    imul    at.d, [start + Episode.board + Board.height]
    lea     at.d, [at * 2 - 1]
    and     at.d, -16                           ; the last block that has a cell
.next_block:
    movdqa  xmm0, [start + Episode.view + View.cells + at]
    movdqa  [episode + Episode.view + View.cells + at], xmm0
    sub     at.d, 16
    jns     .next_block
    mov     eax, [start + Episode.board + Board.turn]
    mov     [episode + Episode.view + View.observer], eax
    mov     dword [episode + Episode.is_over], 0
    INVOKE  copy_board, &[episode + Episode.board], &[start + Episode.board]
    RETURN
ENDPROC

; Begins a new game, up to the learner's first turn. Returns 0 if it was cancelled.
;   uint32_t restart(Episode *episode, const Environment *environment, const Scorer *scorer)
PRIVATE restart
    KEEP episode, rbx
    KEEP environment, r12
    KEEP scorer, r13
    KEEP start, r14
    ENTER_FRAME
    mov     episode, rdi
    mov     environment, rsi
    mov     scorer, rdx

    ; 1. Draw one of the starts.
    INVOKE  random_below, &[episode + Episode.random], dword [environment + Environment.start_count]
    mov     eax, eax
    imul    start, rax, Episode_size
    add     start, [environment + Environment.starts]
    INVOKE  take_start, episode, start

    ; 2. Settle who moves first from there.
    WHEN    [environment + Environment.opponent], NO_LEVEL, .ready
    WHEN    [environment + Environment.opener], OPENER_LEARNER, .ready
    WHEN    [environment + Environment.opener], OPENER_OPPONENT, .opponent_opens
    INVOKE  random_below, &[episode + Episode.random], 2
    test    eax, eax
    jz      .ready
.opponent_opens:
    xor     dword [episode + Episode.view + View.observer], 1
    INVOKE  opponent_plays, episode, environment, scorer
    cmp     eax, NO_MOVE
    je      .cancelled
    cmp     eax, PLAYING
    je      .ready

    ; 3. That left nothing to play, so the learner gets the move instead.
    INVOKE  take_start, episode, start
.ready:
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; Begins a new game in each episode that is over. Returns 0 if it was cancelled.
;   uint32_t restart_episodes(Episode *episodes, size_t count, const Environment *environment,
;                             const Scorer *scorer)
; There is at least one.
PROC restart_episodes
    KEEP episode, rbx
    KEEP count, r12
    KEEP environment, r13
    KEEP scorer, r14
    ENTER_FRAME
    mov     episode, rdi
    mov     count, rsi
    mov     environment, rdx
    mov     scorer, rcx
.next_episode:
    WHEN    [episode + Episode.is_over], 0, .under_way
    INVOKE  restart, episode, environment, scorer
    test    eax, eax
    jz      .cancelled
.under_way:
    add     episode, Episode_size
    dec     count
    jnz     .next_episode
    mov     eax, 1
.cancelled:
    RETURN
ENDPROC

; Takes one step in each episode: the learner's action and the opponent's reply or, where the game
; was over, a new start. Returns 0 if it was cancelled.
;   uint32_t step_episodes(Episode *episodes, size_t count, const Environment *environment,
;                          const Steps *steps, const Scorer *scorer)
; There is at least one. Any number is safe as an action, and the arrays of results are zeroed.
PROC step_episodes
    KEEP episode, rbx
    KEEP index, r12
    KEEP count, r13
    KEEP environment, r14
    KEEP steps, r15
    TEMP column, rsi
    TEMP outcome, rax
    TEMP learner, rcx
    LOCAL scorer, 8
    ENTER_FRAME
    mov     episode, rdi
    mov     count, rsi
    mov     environment, rdx
    mov     steps, rcx
    mov     [scorer], r8
    xor     index.d, index.d
.next_episode:
    cmp     dword [episode + Episode.is_over], 0
    jne     .new_game

    ; 1. The learner's move. A column is full if its top cell is.
    mov     rax, [steps + Steps.actions]
    mov     column, [rax + index * 8]
    mov     eax, [episode + Episode.board + Board.width]
    cmp     column, rax                         ; unsigned, so a negative one is too large
    jae     .illegal
    cmp     word [episode + Episode.view + View.cells + column * 2], 0
    jne     .illegal
    INVOKE  episode_play, episode, column.d
    cmp     outcome.d, PLAYING
    jne     .game_over

    ; 2. The opponent's reply. Without one, the learner changes sides.
    cmp     dword [environment + Environment.opponent], NO_LEVEL
    jne     .reply
    xor     dword [episode + Episode.view + View.observer], 1
.stepped:
    add     episode, Episode_size
    inc     index
    cmp     index, count
    jb      .next_episode
    mov     eax, 1
    RETURN
.reply:
    INVOKE  opponent_plays, episode, environment, [scorer]
    cmp     outcome.d, PLAYING
    je      .stepped
    cmp     eax, NO_MOVE
    je      .cancelled
    jmp     .game_over

    ; 3. The reward is for the side that acted, which loses by an illegal action.
.illegal:
    mov     rax, [steps + Steps.illegal]
    mov     byte [rax + index], 1
    mov     outcome.d, O_WON
    sub     outcome.d, [episode + Episode.view + View.observer]
.game_over:
    mov     dword [episode + Episode.is_over], 1
    mov     learner.d, [episode + Episode.view + View.observer]
    lea     eax, [learner * OUTCOMES + outcome]
    lea     rdx, [rewards]
    mov     eax, [rdx + rax * 4]
    mov     rdx, [steps + Steps.rewards]
    mov     [rdx + index * 4], eax
    mov     rdx, [steps + Steps.terminated]
    mov     byte [rdx + index], 1
    jmp     .stepped

.new_game:
    INVOKE  restart, episode, environment, [scorer]
    test    eax, eax
    jnz     .stepped
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; For each episode, writes the learner's side as 1 or 2, and a byte for each column that is 1 if it
; has room. Where the game is over every column has a 1, as any action will do.
;   void write_choices(const Episode *episodes, size_t count, uint8_t *sides, uint8_t *masks)
; There is at least one. It may write to MAX_GRID_SIDE bytes past the last mask.
PROC write_choices
    TEMP episode, rdi
    TEMP count, rsi
    TEMP side, rdx
    TEMP mask, rcx
    TEMP width, r8
    mov     width.d, [episode + Episode.board + Board.width]
    pxor    xmm2, xmm2
    mov     eax, 0x0101_0101
    movd    xmm3, eax
    pshufd  xmm3, xmm3, 0                       ; a 1 in every byte
.next_episode:
    movdqa  xmm0, [episode + Episode.view + View.cells]
    movdqa  xmm1, [episode + Episode.view + View.cells + 16]
    pcmpeqw xmm0, xmm2                          ; the first 16 cells begin with the top row
    pcmpeqw xmm1, xmm2
    packsswb xmm0, xmm1                         ; all ones for each that is empty
    movd    xmm1, [episode + Episode.is_over]
    pshufd  xmm1, xmm1, 0
    pcmpgtd xmm1, xmm2                          ; all ones if the game is over
    por     xmm0, xmm1
    pand    xmm0, xmm3
    movdqu  [mask], xmm0                        ; the next mask overwrites what is too much
    add     mask, width
    mov     eax, [episode + Episode.view + View.observer]
    inc     eax
    mov     [side], al
    inc     side
    add     episode, Episode_size
    dec     count
    jnz     .next_episode
    RETURN
ENDPROC
