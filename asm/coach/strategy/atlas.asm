; The positions that have been considered for a strategy, each once: a *waypoint* serves every order
; of moves to its position, and the mirror image too.

%include "coach/strategy/strategy.inc"

; The slot of the index that has a position, or the empty one where it would go.
;   uint32_t *index_slot(const Atlas *atlas, uint64_t owner, uint64_t defender)
PRIVATE index_slot
    KEEP atlas, rbx
    KEEP grid, r12
    KEEP key, r13
    TEMP mirror_key, r8
    TEMP slot, rsi
    TEMP last_slot, rdi
    TEMP waypoint, rcx
    ENTER_FRAME
    mov     atlas, rdi
    mov     grid, [atlas + Atlas.mapper]
    POSITION_KEY key, grid, rsi, rdx
    INVOKE  mirror_cells, grid, key
    mov     mirror_key, rax
    add     rax, key                            ; the same for both images
    HASH    slot, rax
    mov     last_slot.d, [atlas + Atlas.capacity]
    lea     last_slot.d, [last_slot * 2 - 1]
.next_slot:
    and     slot.d, last_slot.d
    mov     rax, [atlas + Atlas.index]
    lea     rax, [rax + slot * 4]
    mov     waypoint.d, [rax]
    sub     waypoint.d, 1
    jb      .done
    imul    waypoint, waypoint, Waypoint_size
    add     waypoint, [atlas + Atlas.waypoints]
    mov     r9, [waypoint + Waypoint.owner]
    mov     r10, [waypoint + Waypoint.defender]
    POSITION_KEY rdx, grid, r9, r10
    inc     slot.d
    cmp     rdx, key
    je      .done
    cmp     rdx, mirror_key
    jne     .next_slot
.done:
    RETURN
ENDPROC

; The waypoint of a position or of its mirror image, or null.
;   Waypoint *find_waypoint(const Atlas *atlas, uint64_t owner, uint64_t defender)
PROC find_waypoint
    KEEP atlas, rbx
    ENTER_FRAME
    mov     atlas, rdi
    INVOKE  index_slot, atlas, rsi, rdx
    mov     eax, [rax]
    test    eax, eax
    jz      .done
    dec     eax
    imul    rax, rax, Waypoint_size
    add     rax, [atlas + Atlas.waypoints]
.done:
    RETURN
ENDPROC

; Adds a new waypoint, and returns it; or returns null if the atlas is full.
;   Waypoint *add_waypoint(Atlas *atlas, uint64_t owner, uint64_t defender, const Route *route)
; The atlas lacks the position. The route leads to it, and the game is not over.
PROC add_waypoint
    KEEP atlas, rbx
    KEEP owner, r12
    KEEP defender, r13
    KEEP waypoint, r14
    TEMP route, r8
    ENTER_FRAME
    mov     atlas, rdi
    mov     owner, rsi
    mov     defender, rdx
    mov     route, rcx
    mov     waypoint.d, [atlas + Atlas.count]
    cmp     waypoint.d, [atlas + Atlas.capacity]
    je      .full
    imul    waypoint, waypoint, Waypoint_size
    add     waypoint, [atlas + Atlas.waypoints]
    CLEAR   Waypoint, [waypoint]
    COPY    Route, [waypoint + Waypoint.route], [route]
    mov     [waypoint + Waypoint.owner], owner
    mov     [waypoint + Waypoint.defender], defender
    INVOKE  index_slot, atlas, owner, defender
    inc     dword [atlas + Atlas.count]
    mov     ecx, [atlas + Atlas.count]
    mov     [rax], ecx
    INVOKE  playable_threats, [atlas + Atlas.mapper], defender, owner
    test    rax, rax
    setnz   [waypoint + Waypoint.is_block]
    mov     rax, waypoint
    RETURN
.full:
    mov     dword [atlas + Atlas.out_of_room], 1
    xor     eax, eax
    RETURN
ENDPROC

; Adds the column of a cell to a route.
;   void extend_route(const Grid *grid, uint64_t cell, Route *route)
PROC extend_route
    KEEP route, rbx
    ENTER_FRAME
    mov     route, rdx
    INVOKE  column_of_cell, rdi, rsi
    mov     ecx, [route + Route.length]
    mov     [route + Route.columns + rcx], al
    inc     dword [route + Route.length]
    RETURN
ENDPROC

; The owner's stones once it has played in a column of a waypoint.
;   uint64_t owner_after(const Atlas *atlas, const Waypoint *waypoint, uint32_t column)
; The column has room.
PROC owner_after
    KEEP owner, rbx
    ENTER_FRAME
    mov     owner, [rsi + Waypoint.owner]
    mov     rsi, [rsi + Waypoint.defender]
    or      rsi, owner
    INVOKE  landing_cell, [rdi + Atlas.mapper], rsi, edx
    or      rax, owner
    RETURN
ENDPROC

; Gives the mapper a waypoint's map, and the position after its move.
;   void take_up_waypoint(const Atlas *atlas, const Waypoint *waypoint)
PROC take_up_waypoint
    KEEP mapper, rbx
    TEMP atlas, rdi
    TEMP waypoint, rsi
    ENTER_FRAME
    mov     mapper, [atlas + Atlas.mapper]
    COPY_MAP mapper + Mapper.map, waypoint + Waypoint.map
    mov     rax, [waypoint + Waypoint.defender]
    mov     [mapper + Mapper.defender], rax
    INVOKE  owner_after, atlas, waypoint, dword [waypoint + Waypoint.play]
    mov     [mapper + Mapper.owner], rax
    RETURN
ENDPROC
