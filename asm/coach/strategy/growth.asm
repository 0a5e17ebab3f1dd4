; Grows a small strategy, best first, as AO* does. Each pass walks the strategy as it stands. At each
; waypoint it takes the move whose replies need the fewest positions, by what is known or guessed of
; them, and it looks into the new waypoints at which it arrives. A move that turns out worse than its
; guess is dropped on the next pass. A pass that finds nothing to look into has walked a whole strategy.

%include "coach/strategy/strategy.inc"

; No more effort is spent on a waypoint that stands for more than this: it will hardly have a map.
HOPELESS_SIZE equ 60 * ONE_POSITION

; The waypoint after a move and a reply, which is added if it is new. Null if the reply fills the
; board, or the atlas is full.
;   Waypoint *next_waypoint(Atlas *atlas, const Waypoint *from, uint64_t owner, uint64_t reply)
; `owner` has the move in it.
PRIVATE next_waypoint
    KEEP atlas, rbx
    KEEP from, r12
    KEEP owner, r13
    KEEP defender, r14
    KEEP mapper, r15
    LOCAL route, Route_size
    ENTER_FRAME
    mov     atlas, rdi
    mov     from, rsi
    mov     owner, rdx
    mov     defender, [from + Waypoint.defender]
    or      defender, rcx
    mov     mapper, [atlas + Atlas.mapper]
    PLAYABLE rax, mapper, owner, defender
    jz      .done
    INVOKE  find_waypoint, atlas, owner, defender
    test    rax, rax
    jnz     .done

    COPY    Route, [route], [from + Waypoint.route]
    mov     rsi, [from + Waypoint.owner]
    xor     rsi, owner
    INVOKE  extend_route, mapper, rsi, &[route]
    mov     rsi, [from + Waypoint.defender]
    xor     rsi, defender
    INVOKE  extend_route, mapper, rsi, &[route]
    INVOKE  add_waypoint, atlas, owner, defender, &[route]
    test    rax, rax
    jz      .done
    WHEN    [atlas + Atlas.effort], 0, .done    ; with no search, there is nothing to choose
    mov     from, rax
    INVOKE  guess_waypoint, mapper, from
    mov     rax, from
.done:
    RETURN
ENDPROC

; How many branches came to a waypoint in the pass before this one.
;   uint32_t earlier_visits(const Atlas *atlas, const Waypoint *waypoint)
PRIVATE earlier_visits
    TEMP waypoint, rsi
    TEMP age, rcx
    mov     age.d, [rdi + Atlas.pass]
    sub     age.d, [waypoint + Waypoint.pass]
    mov     eax, [waypoint + Waypoint.earlier_visits]
    jz      .done
    mov     eax, [waypoint + Waypoint.visits]
    cmp     age.d, 1
    je      .done
    xor     eax, eax
.done:
    RETURN
ENDPROC

; The size of what follows a move. Branches that meet in a waypoint share its size between them,
; which draws the strategy towards positions that it has already.
;   uint32_t size_after(Atlas *atlas, const Waypoint *waypoint, uint32_t column)
PRIVATE size_after
    KEEP atlas, rbx
    KEEP waypoint, r12
    KEEP replies, r13
    KEEP total, r14
    KEEP next, r15
    LOCAL owner, 8
    LOCAL newcomers, 4                          ; 1 unless the visits count this branch already
    ENTER_FRAME
    mov     atlas, rdi
    mov     waypoint, rsi
    mov     dword [newcomers], 1
    cmp     edx, [waypoint + Waypoint.play]
    jne     .counted
    WHEN    [waypoint + Waypoint.earlier_visits], 0, .counted
    mov     dword [newcomers], 0
.counted:
    INVOKE  owner_after, atlas, waypoint, edx
    mov     [owner], rax
    INVOKE  sound_replies, [atlas + Atlas.mapper], rax, [waypoint + Waypoint.defender]
    mov     replies, rax
    xor     total.d, total.d
.next_reply:
    test    replies, replies
    jz      .done
    LOWEST  rcx, replies
    xor     replies, rcx
    INVOKE  next_waypoint, atlas, waypoint, [owner], rcx
    mov     next, rax
    test    next, next
    jz      .next_reply
    INVOKE  earlier_visits, atlas, next
    mov     ecx, 1
    add     eax, [newcomers]
    cmovnz  ecx, eax
    mov     eax, [next + Waypoint.size]
    xor     edx, edx
    div     ecx
    add     total.d, eax
    jmp     .next_reply
.done:
    mov     eax, total.d
    RETURN
ENDPROC

; Brings a waypoint's size up to date, and returns the good column that gives it.
;   uint32_t smallest_move(Atlas *atlas, Waypoint *waypoint)
; It branches.
PRIVATE smallest_move
    KEEP atlas, rbx
    KEEP waypoint, r12
    KEEP untried, r13
    KEEP least, r14
    KEEP column, r15
    ENTER_FRAME
    mov     atlas, rdi
    mov     waypoint, rsi
    mov     untried.d, [waypoint + Waypoint.good]
    mov     least.d, LARGEST_SIZE
    mov     column.d, [waypoint + Waypoint.play]
.next_column:
    bsf     edx, untried.d
    INVOKE  size_after, atlas, waypoint, edx
    cmp     eax, least.d
    jae     .compared
    mov     least.d, eax
    bsf     column.d, untried.d
.compared:
    DROP_LOWEST untried, rax
    jnz     .next_column
    WHEN    [waypoint + Waypoint.is_block], 1, .size_known
    add     least.d, ONE_POSITION
.size_known:
    mov     [waypoint + Waypoint.size], least.d
    mov     eax, column.d
    RETURN
ENDPROC

; Looks into a waypoint if it needs that, and the pass has not had its allowance.
;   void attend_to(Atlas *atlas, Waypoint *waypoint)
PRIVATE attend_to
    TEMP atlas, rdi
    TEMP waypoint, rsi
    ENTER_FRAME
    WHEN    [waypoint + Waypoint.state], WAYPOINT_NEW, .needs_it
    cmp     dword [waypoint + Waypoint.state], WAYPOINT_BRANCHES
    jne     .done
    mov     eax, [waypoint + Waypoint.effort]
    cmp     eax, [atlas + Atlas.effort]
    jae     .done
    cmp     dword [waypoint + Waypoint.size], HOPELESS_SIZE
    jae     .done
.needs_it:
    inc     dword [atlas + Atlas.pending]
    mov     eax, [atlas + Atlas.pending]
    cmp     eax, [atlas + Atlas.allowance]
    ja      .done
    INVOKE  look_into, atlas, waypoint
.done:
    RETURN
ENDPROC

; Walks the strategy from a waypoint.
;   void visit(Atlas *atlas, Waypoint *waypoint)
PRIVATE visit
    KEEP atlas, rbx
    KEEP waypoint, r12
    KEEP owner, r13
    KEEP replies, r14
    KEEP was_new, r15
    ENTER_FRAME
    mov     atlas, rdi
    mov     waypoint, rsi
    mov     rax, [atlas + Atlas.mapper]
    WHEN    [rax + Mapper.halted], 1, .done

    ; 1. Count the visit. Only the first of a pass goes any further.
    mov     eax, [atlas + Atlas.pass]
    cmp     eax, [waypoint + Waypoint.pass]
    je      .again
    INVOKE  earlier_visits, atlas, waypoint
    mov     [waypoint + Waypoint.earlier_visits], eax
    mov     eax, [atlas + Atlas.pass]
    mov     [waypoint + Waypoint.pass], eax
    mov     dword [waypoint + Waypoint.visits], 1

    ; 2. Look for a map.
    cmp     dword [waypoint + Waypoint.state], WAYPOINT_NEW
    sete    was_new.b
    INVOKE  attend_to, atlas, waypoint
    WHEN    [waypoint + Waypoint.state], WAYPOINT_NEW, .done
    WHEN    [waypoint + Waypoint.state], WAYPOINT_BRANCHES, .branch
    mov     dword [waypoint + Waypoint.size], ONE_POSITION
    inc     dword [atlas + Atlas.listed]
    RETURN

    ; 3. Without one, choose a move. The replies to a new one wait for the next pass.
.branch:
    mov     eax, 1
    sub     eax, [waypoint + Waypoint.is_block]
    add     [atlas + Atlas.listed], eax
    INVOKE  smallest_move, atlas, waypoint
    mov     [waypoint + Waypoint.play], eax
    test    was_new.b, was_new.b
    jnz     .done
    INVOKE  owner_after, atlas, waypoint, eax
    mov     owner, rax
    INVOKE  sound_replies, [atlas + Atlas.mapper], owner, [waypoint + Waypoint.defender]
    mov     replies, rax
.next_reply:
    test    replies, replies
    jz      .back_up
    LOWEST  rcx, replies
    xor     replies, rcx
    INVOKE  next_waypoint, atlas, waypoint, owner, rcx
    test    rax, rax
    jz      .next_reply
    INVOKE  visit, atlas, rax
    jmp     .next_reply

    ; 4. Pass up what was learnt. The move stays, since it is the one whose replies were walked.
.back_up:
    INVOKE  smallest_move, atlas, waypoint
.done:
    RETURN
.again:
    inc     dword [waypoint + Waypoint.visits]
    RETURN
ENDPROC

; Makes one pass, and returns one of the GROWTH constants. When it is complete, the strategy is the
; waypoints that this pass visited, less the blocks that have no map.
;   uint32_t grow_strategy(Atlas *atlas)
; It has a root, and in each the owner can get its result.
PROC grow_strategy
    KEEP atlas, rbx
    KEEP root, r12
    KEEP remaining, r13
    ENTER_FRAME
    mov     atlas, rdi
    inc     dword [atlas + Atlas.pass]
    mov     dword [atlas + Atlas.pending], 0
    mov     dword [atlas + Atlas.listed], 0
    mov     root, [atlas + Atlas.waypoints]
    mov     remaining.d, [atlas + Atlas.root_count]
.next_root:
    mov     dword [root + Waypoint.is_block], 0     ; a strategy says where it starts
    INVOKE  visit, atlas, root
    add     root, Waypoint_size
    dec     remaining.d
    jnz     .next_root

    mov     rcx, [atlas + Atlas.mapper]
    mov     eax, GROWTH_STOPPED
    WHEN    [rcx + Mapper.halted], 1, .done
    mov     eax, GROWTH_OUT_OF_ROOM
    WHEN    [atlas + Atlas.out_of_room], 1, .done
    mov     eax, GROWTH_COMPLETE
    WHEN    [atlas + Atlas.pending], 0, .done
    mov     eax, GROWTH_GOES_ON
.done:
    RETURN
ENDPROC
