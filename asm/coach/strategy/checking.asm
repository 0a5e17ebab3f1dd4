; Checks a strategy, without the solver. Each waypoint is checked alone: its map holds, or each reply
; to its move leads to another. A game has an end, so if all of them pass, so does the strategy.

%include "coach/strategy/strategy.inc"

; A map that takes more positions than this is given up.
MOST_CHECKED equ 1 << 30

; Checks that every reply is answered by a waypoint, a win at once, or a block after which the same
; is true. Returns one of the CHECK constants. Unless it passes, the line ends as the game that fails.
;   uint32_t check_replies(Atlas *atlas, uint64_t owner, uint64_t defender, Route *line)
; The defender is to move, and nobody has a line. `line` leads to the position.
PROC check_replies
    KEEP grid, rbx
    KEEP owner, r12
    KEEP replied, r13                           ; the defender's stones after the reply
    KEEP replies, r14
    KEEP line, r15
    LOCAL atlas, 8
    LOCAL defender, 8
    LOCAL block, 8
    ENTER_FRAME
    mov     [atlas], rdi
    mov     grid, [rdi + Atlas.mapper]
    mov     owner, rsi
    mov     [defender], rdx
    mov     line, rcx
    PLAYABLE rax, grid, owner, rdx
    jz      .board_is_full
    INVOKE  playable_threats, grid, [defender], owner
    test    rax, rax
    jnz     .defender_wins
    INVOKE  sound_replies, grid, owner, [defender]
    mov     replies, rax
.next_reply:
    test    replies, replies
    jz      .passed
    LOWEST  replied, replies
    xor     replies, replied
    INVOKE  extend_route, grid, replied, line
    or      replied, [defender]
    PLAYABLE rax, grid, owner, replied
    jz      .board_is_full                      ; so there was no other reply
    INVOKE  find_waypoint, [atlas], owner, replied
    test    rax, rax
    jnz     .answered
    INVOKE  playable_threats, grid, replied, owner
    test    rax, rax
    jz      .unlisted
    LOWEST  rsi, rax
    mov     [block], rsi
    INVOKE  extend_route, grid, rsi, line
    mov     rsi, [block]
    or      rsi, owner
    INVOKE  check_replies, [atlas], rsi, replied, line
    cmp     eax, CHECK_PASSED
    jne     .done
.answered:
    mov     rdi, [defender]
    or      rdi, owner
    INVOKE  count_bits, rdi
    mov     [line + Route.length], eax          ; back to this position
    jmp     .next_reply

.board_is_full:
    mov     eax, CHECK_DRAWN
    WHEN    [grid + Mapper.must_win], 1, .done
.passed:
    mov     eax, CHECK_PASSED
.done:
    RETURN
.unlisted:
    mov     eax, CHECK_UNLISTED
    RETURN
.defender_wins:
    INVOKE  extend_route, grid, rax, line
    mov     eax, CHECK_LOST
    RETURN
ENDPROC

; The last turn of the game that has just beaten a mapper's map.
;   const MapTurn *last_turn(const Mapper *mapper)
PROC last_turn
    lea     rax, [rdi + Mapper.turns - MapTurn_size]
.next_turn:
    add     rax, MapTurn_size
    cmp     qword [rax + MapTurn.chosen], 0
    jne     .next_turn
    RETURN
ENDPROC

; Adds to a line the game that has just beaten a mapper's map. Returns CHECK_LOST or CHECK_DRAWN.
;   uint32_t add_beaten_game(Mapper *mapper, Route *line)
PRIVATE add_beaten_game
    KEEP mapper, rbx
    KEEP line, r12
    KEEP turn, r13
    ENTER_FRAME
    mov     mapper, rdi
    mov     line, rsi
    lea     turn, [mapper + Mapper.turns]
.next_turn:
    cmp     qword [turn + MapTurn.reply], 0
    je      .ended
    INVOKE  extend_route, mapper, [turn + MapTurn.reply], line
    cmp     qword [turn + MapTurn.chosen], 0
    je      .ended
    INVOKE  extend_route, mapper, [turn + MapTurn.chosen], line
    add     turn, MapTurn_size
    jmp     .next_turn
.ended:
    mov     rax, [turn + MapTurn.defender]
    mov     [mapper + Grid.theirs], rax
    INVOKE  grid_has_line, mapper, &[mapper + Grid.theirs]
    test    eax, eax
    mov     eax, CHECK_DRAWN
    jz      .done
    mov     eax, CHECK_LOST
.done:
    RETURN
ENDPROC

; Checks one waypoint. Returns one of the CHECK constants, and unless it passes, the game that fails.
;   uint32_t check_waypoint(Atlas *atlas, const Waypoint *waypoint, Route *line)
; Its move is legal.
PROC check_waypoint
    KEEP atlas, rbx
    KEEP waypoint, r12
    KEEP line, r13
    KEEP mapper, r14
    KEEP cell, r15
    ENTER_FRAME
    mov     atlas, rdi
    mov     waypoint, rsi
    mov     line, rdx
    mov     mapper, [atlas + Atlas.mapper]
    COPY    Route, [line], [waypoint + Waypoint.route]
    INVOKE  take_up_waypoint, atlas, waypoint
    mov     cell, [mapper + Mapper.owner]
    xor     cell, [waypoint + Waypoint.owner]
    INVOKE  extend_route, mapper, cell, line
    INVOKE  word_threats, mapper, [waypoint + Waypoint.owner], [waypoint + Waypoint.defender]
    test    rax, cell
    jnz     .passed
    WHEN    [waypoint + Waypoint.state], WAYPOINT_MAPPED, .by_map
    INVOKE  check_replies, atlas, [mapper + Mapper.owner], [mapper + Mapper.defender], line
    RETURN

.by_map:
    mov     rax, [mapper + Mapper.nodes]
    add     rax, MOST_CHECKED
    mov     [mapper + Mapper.node_limit], rax
    INVOKE  map_holds, mapper
    test    eax, eax
    jnz     .passed
    mov     rax, [mapper + Mapper.nodes]
    cmp     rax, [mapper + Mapper.node_limit]
    ja      .too_large
    INVOKE  add_beaten_game, mapper, line
    RETURN
.too_large:
    mov     eax, CHECK_STOPPED
    RETURN
.passed:
    mov     eax, CHECK_PASSED
    RETURN
ENDPROC
