; The steps of a vector environment on 7x6, with no opponent or against `basic`.
;
; episodes.asm does the same on any board, and is the one to read first. The games here are the very
; same, but an episode is 32 bytes in place of a kilobyte, and no branch depends on a position until
; its game ends: among a thousand unrelated games, such a branch cannot be predicted.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "include/structures.inc"

REWARD_WIN      equ 0x3f80_0000                 ; 1.0
REWARD_LOSS     equ 0xbf80_0000                 ; -1.0

section .rodata
align 16
low_bits:       times 16 db 1
bottom_row:     dq BOTTOM_ROW
all_cells:      dq ALL_CELLS
column_cells:
    %assign column_number 0
    %rep COLUMNS
        dq FIRST_COLUMN << column_number * STEP_RIGHT
        %assign column_number column_number + 1
    %endrep

; Eight bytes for each set of columns: how many it has, and then those, the most central first.
%macro LIST_COLUMNS 2-*                         ; set, every column
    %assign %%set %1
    %assign %%count 0
    %assign %%list 0
    %rep %0 - 1
        %rotate 1
        %if %%set >> %1 & 1
            %assign %%count %%count + 1
            %assign %%list %%list | %1 << 8 * %%count
        %endif
    %endrep
    dq %%list | %%count
%endmacro
column_lists:
    %assign column_set 0
    %rep 1 << COLUMNS
        LIST_COLUMNS column_set, 3, 2, 4, 1, 5, 0, 6
        %assign column_set column_set + 1
    %endrep
section .text

; Plays the opponent's move as win_block_random and basic_move would. Returns 1 if that wins.
;   uint32_t basic_plays(StandardEpisode *episode)
; The game is not over.
PRIVATE basic_plays
    KEEP episode, rbx
    KEEP playable, r12
    KEEP wins, r13
    KEEP list, r14
    TEMP choices, rax
    LOCAL seed, 8
    ENTER_FRAME
    mov     episode, rdi
    mov     playable, [episode + StandardEpisode.learner]
    or      playable, [episode + StandardEpisode.opponent]
    add     playable, [bottom_row]
    and     playable, [all_cells]

    ; 1. The cells that would make a four: for the learner in the low half of xmm1, and for the
    ; opponent in the high half. Each has two stones on one side, and a third beyond or opposite.
    %macro SHIFTED 3                            ; result, shift, distance
        movdqa  %1, xmm0
        %2      %1, %3
    %endmacro
    %macro ADD_THREATS 1                        ; step
        SHIFTED xmm2, psllq, %1
        SHIFTED xmm3, psrlq, %1
        SHIFTED xmm4, psllq, 3 * %1
        SHIFTED xmm5, psrlq, 3 * %1
        por     xmm4, xmm3
        por     xmm5, xmm2
        pand    xmm4, xmm2
        pand    xmm5, xmm3
        psllq   xmm2, %1
        psrlq   xmm3, %1
        pand    xmm4, xmm2
        pand    xmm5, xmm3
        por     xmm1, xmm4
        por     xmm1, xmm5
    %endmacro
    movq    xmm0, [episode + StandardEpisode.learner]
    movhps  xmm0, [episode + StandardEpisode.opponent]
    SHIFTED xmm1, psllq, STEP_UP
    SHIFTED xmm2, psllq, 2 * STEP_UP
    SHIFTED xmm3, psllq, 3 * STEP_UP
    pand    xmm1, xmm2
    pand    xmm1, xmm3
    ADD_THREATS STEP_FALLING
    ADD_THREATS STEP_RIGHT
    ADD_THREATS STEP_RISING

    ; 2. Its wins, or else its blocks, or else all its moves; and the list of their columns.
    movq    choices, xmm1
    punpckhqdq xmm1, xmm1
    movq    wins, xmm1
    and     choices, playable
    cmovz   choices, playable
    and     wins, playable
    cmovnz  choices, wins
    movq    xmm0, choices
    pxor    xmm1, xmm1
    pcmpgtb xmm0, xmm1                          ; a column is a byte
    pmovmskb eax, xmm0
    lea     list, [column_lists]
    lea     list, [list + rax * 8]

    ; 3. One of them, by lot.
    INVOKE  random_next, &[episode + StandardEpisode.random]
    mov     [seed], rax
    movzx   esi, byte [list]
    INVOKE  random_below, &[seed], esi
    mov     eax, eax
    movzx   eax, byte [list + 1 + rax]
    lea     rdx, [column_cells]
    and     playable, [rdx + rax * 8]
    or      [episode + StandardEpisode.opponent], playable
    xor     eax, eax
    test    wins, wins
    setnz   al
    RETURN
ENDPROC

; Begins a new game, up to the learner's first turn.
;   void restart(StandardEpisode *episode, const Environment *environment)
PRIVATE restart
    KEEP episode, rbx
    KEEP environment, r12
    KEEP start, r13
    ENTER_FRAME
    mov     episode, rdi
    mov     environment, rsi
    %macro TAKE_START 3                         ; the start's fields for the learner and the opponent; 1 if crossed
        mov     rax, [start + StandardEpisode.%1]
        mov     [episode + StandardEpisode.learner], rax
        mov     rax, [start + StandardEpisode.%2]
        mov     [episode + StandardEpisode.opponent], rax
        mov     eax, [start + StandardEpisode.side]
        xor     eax, %3
        mov     [episode + StandardEpisode.side], eax
    %endmacro
    mov     dword [episode + StandardEpisode.is_over], 0
    INVOKE  random_below, &[episode + StandardEpisode.random], dword [environment + Environment.start_count]
    mov     eax, eax
    imul    start, rax, StandardEpisode_size
    add     start, [environment + Environment.starts]

    WHEN    [environment + Environment.opponent], NO_LEVEL, .learner_opens
    WHEN    [environment + Environment.opener], OPENER_LEARNER, .learner_opens
    WHEN    [environment + Environment.opener], OPENER_OPPONENT, .opponent_opens
    INVOKE  random_below, &[episode + StandardEpisode.random], 2
    test    eax, eax
    jz      .learner_opens
.opponent_opens:
    TAKE_START opponent, learner, 1
    INVOKE  basic_plays, episode
    test    eax, eax
    jnz     .learner_opens                      ; that left nothing to play
    mov     rax, [episode + StandardEpisode.learner]
    or      rax, [episode + StandardEpisode.opponent]
    cmp     rax, [all_cells]
    je      .learner_opens
    RETURN
.learner_opens:
    TAKE_START learner, opponent, 0
    RETURN
ENDPROC

; Begins a new game in each episode that is over.
;   void restart_standard_episodes(StandardEpisode *episodes, size_t count, const Environment *environment)
; There is at least one. The opponent is `basic`, if there is one.
PROC restart_standard_episodes
    KEEP episode, rbx
    KEEP count, r12
    KEEP environment, r13
    ENTER_FRAME
    mov     episode, rdi
    mov     count, rsi
    mov     environment, rdx
.next_episode:
    WHEN    [episode + StandardEpisode.is_over], 0, .under_way
    INVOKE  restart, episode, environment
.under_way:
    add     episode, StandardEpisode_size
    dec     count
    jnz     .next_episode
    RETURN
ENDPROC

; Takes one step in each episode, as step_episodes does.
;   void step_standard_episodes(StandardEpisode *episodes, size_t count, const Environment *environment,
;                               const Steps *steps)
; As for that; and the opponent is `basic`, if there is one.
PROC step_standard_episodes
    KEEP episode, rbx
    KEEP index, r12
    KEEP count, r13
    KEEP environment, r14
    KEEP steps, r15
    TEMP learner, rsi
    TEMP opponent, rdi
    TEMP stone, r8
    TEMP fours, r9
    TEMP reward, r10
    ENTER_FRAME
    mov     episode, rdi
    mov     count, rsi
    mov     environment, rdx
    mov     steps, rcx
    xor     index.d, index.d
.next_episode:
    cmp     dword [episode + StandardEpisode.is_over], 0
    jne     .new_game

    ; 1. The learner's move.
    mov     rax, [steps + Steps.actions]
    mov     rax, [rax + index * 8]
    cmp     rax, COLUMNS                        ; unsigned, so a negative one is too large
    jae     .illegal
    mov     learner, [episode + StandardEpisode.learner]
    mov     opponent, [episode + StandardEpisode.opponent]
    lea     stone, [learner + opponent]
    add     stone, [bottom_row]
    lea     rdx, [column_cells]
    and     stone, [rdx + rax * 8]
    jz      .illegal
    or      learner, stone
    mov     [episode + StandardEpisode.learner], learner

    ; 2. Has it won, or filled the board?
    FOUR_STARTS fours, learner, STEP_UP, rdx
    FOUR_STARTS rax, learner, STEP_FALLING, rdx
    or      fours, rax
    FOUR_STARTS rax, learner, STEP_RIGHT, rdx
    or      fours, rax
    FOUR_STARTS rax, learner, STEP_RISING, rdx
    or      fours, rax
    jnz     .won
    lea     rax, [learner + opponent]
    cmp     rax, [all_cells]
    je      .game_over

    ; 3. The opponent's reply. Without one, the learner changes sides.
    cmp     dword [environment + Environment.opponent], NO_LEVEL
    jne     .reply
    mov     [episode + StandardEpisode.learner], opponent
    mov     [episode + StandardEpisode.opponent], learner
    xor     dword [episode + StandardEpisode.side], 1
.stepped:
    add     episode, StandardEpisode_size
    inc     index
    cmp     index, count
    jb      .next_episode
    RETURN
.reply:
    INVOKE  basic_plays, episode
    test    eax, eax
    jnz     .lost
    mov     rax, [episode + StandardEpisode.learner]
    or      rax, [episode + StandardEpisode.opponent]
    cmp     rax, [all_cells]
    jne     .stepped
    jmp     .game_over

.won:
    mov     reward.d, REWARD_WIN
    jmp     .rewarded
.illegal:
    mov     rax, [steps + Steps.illegal]
    mov     byte [rax + index], 1
.lost:
    mov     reward.d, REWARD_LOSS
.rewarded:
    mov     rax, [steps + Steps.rewards]
    mov     [rax + index * 4], reward.d
.game_over:
    mov     dword [episode + StandardEpisode.is_over], 1
    mov     rax, [steps + Steps.terminated]
    mov     byte [rax + index], 1
    jmp     .stepped

.new_game:
    INVOKE  restart, episode, environment
    jmp     .stepped
ENDPROC

; Writes each episode's board as ENCODING_OBSERVER has it.
;   void write_standard_boards(const StandardEpisode *episodes, size_t count, uint8_t *boards)
; There is at least one.
PROC write_standard_boards
    TEMP episode, rdi
    TEMP count, rsi
    TEMP out, rdx
    movdqa  xmm2, [low_bits]
.next_episode:
    ; Each column's two bytes go side by side. Then one bit of every byte is a row of the array.
    movq    xmm0, [episode + StandardEpisode.learner]
    movq    xmm1, [episode + StandardEpisode.opponent]
    punpcklbw xmm0, xmm1
    %assign row ROWS - 1
    %rep ROWS - 1
        movdqa  xmm1, xmm0
        psrlw   xmm1, row
        pand    xmm1, xmm2
        movdqu  [out + (ROWS - 1 - row) * 2 * COLUMNS], xmm1    ; the next row overwrites two bytes
        %assign row row - 1
    %endrep
    pand    xmm0, xmm2                          ; the bottom row, in two halves that stop at its end
    movq    [out + 2 * (CELLS - COLUMNS)], xmm0
    psrldq  xmm0, 2 * COLUMNS - 8
    movq    [out + 2 * CELLS - 8], xmm0
    add     out, 2 * CELLS
    add     episode, StandardEpisode_size
    dec     count
    jnz     .next_episode
    RETURN
ENDPROC

; Writes each episode's side and mask, as write_choices does.
;   void write_standard_choices(const StandardEpisode *episodes, size_t count, uint8_t *sides,
;                               uint8_t *masks)
; There is at least one. It writes a byte past the last mask.
PROC write_standard_choices
    TEMP episode, rdi
    TEMP count, rsi
    TEMP side, rdx
    TEMP mask, rcx
    TEMP ones, r8
    mov     ones, BOTTOM_ROW
.next_episode:
    mov     rax, [episode + StandardEpisode.learner]
    or      rax, [episode + StandardEpisode.opponent]
    not     rax
    shr     rax, ROWS - 1
    and     rax, ones                           ; a byte for each column: whether its top cell is empty
    cmp     dword [episode + StandardEpisode.is_over], 0
    cmovne  rax, ones
    mov     [mask], rax
    add     mask, COLUMNS
    mov     eax, [episode + StandardEpisode.side]
    inc     eax
    mov     [side], al
    inc     side
    add     episode, StandardEpisode_size
    dec     count
    jnz     .next_episode
    RETURN
ENDPROC
