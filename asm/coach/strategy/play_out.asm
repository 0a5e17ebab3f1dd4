; The proof of a map: it is played against every defence. The owner never has a choice, so the
; games are few, and no solver is needed.

%include "coach/strategy/strategy.inc"

; Makes a mapper ready for one side's maps on one board. Only finding them needs the scorer.
;   void open_mapper(Mapper *mapper, const Grid *grid, uint32_t must_win, const Scorer *scorer)
; The board fits one word, and `must_win` is 0 or 1.
PROC open_mapper
    KEEP mapper, rbx
    TEMP grid, rsi
    TEMP must_win, rdx
    TEMP scorer, r8
    ENTER_FRAME
    mov     mapper, rdi
    mov     scorer, rcx
    CLEAR   Mapper, [mapper]
    COPY_GRID mapper + Mapper.grid, grid
    mov     [mapper + Mapper.must_win], must_win.d
    mov     [mapper + Mapper.scorer], scorer
    mov     qword [mapper + Mapper.node_limit], NO_LIMIT
    lea     rax, [mapper + Mapper.own_seen]
    mov     [mapper + Mapper.seen], rax
    mov     qword [mapper + Mapper.last_seen], SEEN_SLOTS - 1
    INVOKE  even_rows_of, mapper
    mov     [mapper + Mapper.even_rows], rax
    RETURN
ENDPROC

; Counts the fours with which the owner wins, whatever the defender does now. One that ends a longer
; game always counts for more.
;   void tally_wins(Mapper *mapper, uint64_t owner, uint64_t defender)
PRIVATE tally_wins
    KEEP mapper, rbx
    KEEP owner, r12
    KEEP in_reach, r13
    KEEP wins, r14
    KEEP least, r15
    ENTER_FRAME
    mov     mapper, rdi
    mov     owner, rsi
    PLAYABLE in_reach, mapper, owner, rdx
    mov     wins, rdx
    INVOKE  count_bits, &[owner + rdx]
    imul    least.d, eax, 1 << 24
    INVOKE  word_threats, mapper, owner, wins
    mov     wins, in_reach
    and     wins, rax
    cmovnz  in_reach, wins                      ; a threat that is in reach must be blocked
    add     in_reach, in_reach
    and     in_reach, rax
    or      wins, in_reach                      ; and the defender's move may be beneath another
.next_win:
    LOWEST  rsi, wins
    lea     rdx, [owner + rsi]
    INVOKE  tally_fours, mapper, rsi, rdx, [mapper + Mapper.tally], least.d
    DROP_LOWEST wins, rax
    jnz     .next_win
    RETURN
ENDPROC

; 1 if the map holds against every defence from a position. Otherwise 0, and unless the nodes ran
; out, the turns from this one on are a game that beats it.
;   uint32_t play_out(Mapper *mapper, uint64_t owner, uint64_t defender, uint64_t dangers, MapTurn *turn)
; The defender is to move, and `dangers` are its threats. Nobody has a line.
PRIVATE play_out
    KEEP mapper, rbx
    KEEP owner, r12
    KEEP defender, r13
    KEEP replies, r14
    KEEP turn, r15
    TEMP dangers, rcx
    LOCAL memo, 8
    ENTER_FRAME
    mov     mapper, rdi
    mov     owner, rsi
    mov     defender, rdx
    mov     turn, r8

    ; 1. The game may end here: the board is full, or the defender wins at once.
    PLAYABLE rax, mapper, owner, defender
    jz      .board_is_full
    and     dangers, rax
    jnz     .defender_wins

    ; 2. Another order of moves may have led here already.
    POSITION_KEY rdx, mapper, owner, defender
    HASH    rax, rdx
    and     rax, [mapper + Mapper.last_seen]
    imul    rax, rax, Memo_size
    add     rax, [mapper + Mapper.seen]
    mov     [memo], rax
    xor     rdx, [rax + Memo.key]
    mov     rcx, [mapper + Mapper.round]
    xor     rcx, [rax + Memo.value]
    or      rdx, rcx
    jz      .holds
    inc     qword [mapper + Mapper.nodes]
    mov     rax, [mapper + Mapper.nodes]
    cmp     rax, [mapper + Mapper.node_limit]
    ja      .fails

    ; 3. Try each reply that does not lose at once. The one that last beat a map here goes first.
    INVOKE  sound_replies, mapper, owner, defender
    mov     replies, rax
    test    replies, replies
    jz      .owner_wins
.next_reply:
    mov     rcx, replies
    and     rcx, [turn + MapTurn.first_replies]
    cmovz   rcx, replies
    LOWEST  rsi, rcx
    xor     replies, rsi
    mov     [turn + MapTurn.reply], rsi
    or      rsi, defender
    mov     [turn + MapTurn.defender], rsi
    INVOKE  word_threats, mapper, rsi, owner

    ; 4. The map answers it.
    mov     rdx, [turn + MapTurn.defender]
    PLAYABLE rsi, mapper, owner, rdx
    jz      .reply_fills_board
    MAP_OPTIONS rsi, rax, rcx
    mov     [turn + MapTurn.options], rsi
    HIGHEST_DIGIT rsi, mapper + Mapper.map, rcx
    mov     [turn + MapTurn.chosen], rsi
    or      rsi, owner
    INVOKE  play_out, mapper, rsi, rdx, rax, &[turn + MapTurn_size]
    test    eax, eax
    jz      .beaten
.answered:
    test    replies, replies
    jnz     .next_reply

.remember:
    mov     rax, [memo]
    POSITION_KEY rdx, mapper, owner, defender
    mov     [rax + Memo.key], rdx
    mov     rdx, [mapper + Mapper.round]
    mov     [rax + Memo.value], rdx
.holds:
    mov     eax, 1
    RETURN
.owner_wins:
    cmp     qword [mapper + Mapper.tally], 0
    je      .holds
    INVOKE  tally_wins, mapper, owner, defender
    jmp     .remember

.beaten:
    mov     [turn + MapTurn.owner], owner
    INVOKE  column_of_cell, mapper, [turn + MapTurn.reply]
    INVOKE  cells_of_column, mapper, eax
    mov     [turn + MapTurn.first_replies], rax
    xor     eax, eax
    RETURN
.reply_fills_board:
    WHEN    [mapper + Mapper.must_win], 0, .answered
    jmp     .game_over
.board_is_full:
    WHEN    [mapper + Mapper.must_win], 0, .holds
    xor     dangers.d, dangers.d
.defender_wins:
    LOWEST  rax, dangers
    mov     [turn + MapTurn.reply], rax
    or      rax, defender
    mov     [turn + MapTurn.defender], rax
.game_over:
    mov     qword [turn + MapTurn.chosen], 0
.fails:
    xor     eax, eax
    RETURN
ENDPROC

; 1 if the mapper's map holds from its position. Otherwise 0, and unless the nodes ran out, its
; turns are a game that beats the map.
;   uint32_t map_holds(Mapper *mapper)
; Nobody has a line.
PROC map_holds
    KEEP mapper, rbx
    ENTER_FRAME
    mov     mapper, rdi
    inc     qword [mapper + Mapper.round]
    INVOKE  word_threats, mapper, [mapper + Mapper.defender], [mapper + Mapper.owner]
    INVOKE  play_out, mapper, [mapper + Mapper.owner], [mapper + Mapper.defender], rax, &[mapper + Mapper.turns]
    RETURN
ENDPROC

; 1 if a mapper has used up its nodes or has been halted, and otherwise 0.
;   uint32_t is_spent(Mapper *mapper)
; It has a scorer.
PROC is_spent
    TEMP mapper, rdi
    mov     rax, [mapper + Mapper.scorer]
    mov     rax, [rax + Scorer.cancelled]
    cmp     byte [rax], 0
    je      .not_cancelled
    mov     dword [mapper + Mapper.halted], 1
.not_cancelled:
    mov     rcx, [mapper + Mapper.nodes]
    xor     eax, eax
    cmp     rcx, [mapper + Mapper.node_limit]
    seta    al
    or      eax, [mapper + Mapper.halted]
    RETURN
ENDPROC
