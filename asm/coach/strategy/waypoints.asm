; The work on one waypoint of a growing strategy: a first guess at its size, and the search for its map.

%include "coach/strategy/strategy.inc"

NEIGHBOURS  equ 8                               ; on either side, whose maps are tried first

; How many positions it may take to answer one, in sixteenths. Beyond the position itself, that
; grows by half with each two empty cells, and doubles with each move that the result is away. On
; 7x6 that is low for small trees, so that rivals are tried, and high for large ones, so that few are.
;   uint32_t guess_size(uint32_t empty_cells, uint32_t plies_to_result)
PROC guess_size
    TEMP empty_cells, rdi
    TEMP plies, rsi
    mov     eax, 280                            ; in units of 2^-28 of a position
.two_more_cells:
    sub     empty_cells.d, 2
    jb      .one_more_move
    lea     rax, [rax * 3]
    shr     rax, 1
    jmp     .two_more_cells
.one_more_move:
    sub     plies.d, 2
    jb      .scale
    add     rax, rax
    jmp     .one_more_move
.scale:
    shr     rax, 24
    add     rax, ONE_POSITION
    mov     ecx, LARGEST_SIZE
    cmp     rax, rcx
    cmova   eax, ecx
    RETURN
ENDPROC

; Gives a new waypoint its guessed size. If the solver is stopped, that halts the mapper.
;   void guess_waypoint(Mapper *mapper, Waypoint *waypoint)
PROC guess_waypoint
    KEEP mapper, rbx
    KEEP waypoint, r12
    KEEP cells, r13
    ENTER_FRAME
    mov     mapper, rdi
    mov     waypoint, rsi
    INVOKE  set_position, mapper, [waypoint + Waypoint.owner], [waypoint + Waypoint.defender]
    xor     eax, eax
    WHEN    [mapper + Mapper.must_win], 0, .score_known
    mov     rax, [mapper + Mapper.scorer]
    INVOKE  [rax + Scorer.score_grid], [rax + Scorer.context], mapper, 1, MAX_GRID_SCORE
    cmp     eax, SCORE_STOPPED
    jne     .score_known
    mov     dword [mapper + Mapper.halted], 1
    xor     eax, eax
.score_known:
    CELLS_OF cells.d, mapper
    INVOKE  plies_to_end, eax, dword [mapper + Grid.stones], cells.d
    sub     cells.d, [mapper + Grid.stones]
    lea     esi, [rax + 1]
    INVOKE  guess_size, cells.d, esi
    mov     [waypoint + Waypoint.size], eax
    RETURN
ENDPROC

; Finds which columns of a new waypoint keep the result, or that one wins at once. Unless the solver
; is stopped, the waypoint is then no longer new.
;   void find_good_columns(Mapper *mapper, Waypoint *waypoint)
PRIVATE find_good_columns
    KEEP mapper, rbx
    KEEP waypoint, r12
    KEEP cells, r13
    KEEP owner, r14
    KEEP defender, r15
    ENTER_FRAME
    mov     mapper, rdi
    mov     waypoint, rsi
    mov     owner, [waypoint + Waypoint.owner]
    mov     defender, [waypoint + Waypoint.defender]
    INVOKE  playable_threats, mapper, owner, defender
    test    rax, rax
    jnz     .wins_at_once
    INVOKE  sound_replies, mapper, defender, owner
    mov     cells, rax
    DROP_LOWEST rax, rcx
    jz      .cells_known                        ; the only move needs no solver
    INVOKE  good_cells, mapper, owner, defender, cells
    mov     cells, rax
.cells_known:
    test    cells, cells
    jz      .halt                               ; the result is not the owner's to have
    WHEN    [mapper + Mapper.halted], 1, .halt
    mov     dword [waypoint + Waypoint.state], WAYPOINT_BRANCHES
.next_cell:
    INVOKE  column_of_cell, mapper, cells
    bts     [waypoint + Waypoint.good], eax
    mov     [waypoint + Waypoint.play], eax
    DROP_LOWEST cells, rax
    jnz     .next_cell
    RETURN
.wins_at_once:
    INVOKE  column_of_cell, mapper, rax
    mov     [waypoint + Waypoint.play], eax
    mov     dword [waypoint + Waypoint.state], WAYPOINT_WINS
    RETURN
.halt:
    mov     dword [mapper + Mapper.halted], 1
    RETURN
ENDPROC

; Tries a column of a waypoint with the maps of those that were added at about the same time, which
; are replies to the same move or to one like it. Returns 1 if one holds, and leaves it in the mapper.
;   uint32_t borrow_map(Atlas *atlas, const Waypoint *waypoint, uint32_t column)
PRIVATE borrow_map
    KEEP mapper, rbx
    KEEP neighbour, r12
    KEEP past_last, r13
    TEMP atlas, rdi
    TEMP waypoint, rsi
    ENTER_FRAME
    mov     mapper, [atlas + Atlas.mapper]
    lea     neighbour, [waypoint - NEIGHBOURS * Waypoint_size]
    cmp     neighbour, [atlas + Atlas.waypoints]
    cmovb   neighbour, [atlas + Atlas.waypoints]
    imul    past_last.d, [atlas + Atlas.count], Waypoint_size
    add     past_last, [atlas + Atlas.waypoints]
    lea     rax, [waypoint + (NEIGHBOURS + 1) * Waypoint_size]
    cmp     past_last, rax
    cmova   past_last, rax
    mov     eax, [atlas + Atlas.effort]
    add     rax, [mapper + Mapper.nodes]
    mov     [mapper + Mapper.node_limit], rax
    mov     rax, [waypoint + Waypoint.defender]
    mov     [mapper + Mapper.defender], rax
    INVOKE  owner_after, atlas, waypoint, edx
    mov     [mapper + Mapper.owner], rax
.next_neighbour:
    cmp     dword [neighbour + Waypoint.state], WAYPOINT_MAPPED
    jne     .tried
    COPY_MAP mapper + Mapper.map, neighbour + Waypoint.map
    INVOKE  map_holds, mapper
    test    eax, eax
    jnz     .done
.tried:
    add     neighbour, Waypoint_size
    cmp     neighbour, past_last
    jb      .next_neighbour
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Finds a waypoint's good columns if it is new, and gives each the atlas's effort to find a map.
;   void look_into(Atlas *atlas, Waypoint *waypoint)
PROC look_into
    KEEP atlas, rbx
    KEEP waypoint, r12
    KEEP mapper, r13
    KEEP column, r14
    KEEP untried, r15
    LOCAL position, Grid_size
    LOCAL order, ColumnOrder_size
    ENTER_FRAME
    mov     atlas, rdi
    mov     waypoint, rsi
    mov     mapper, [atlas + Atlas.mapper]
    INVOKE  set_position, mapper, [waypoint + Waypoint.owner], [waypoint + Waypoint.defender]
    COPY_GRID position, mapper
    cmp     dword [atlas + Atlas.effort], 0
    je      .fresh

    ; A fresh mapper makes what is found the same, whatever was looked into before.
    INVOKE  open_mapper, mapper, &[position], dword [mapper + Mapper.must_win], [mapper + Mapper.scorer]
    mov     eax, [atlas + Atlas.effort]
    mov     [mapper + Mapper.random], rax
.fresh:
    cmp     dword [waypoint + Waypoint.state], WAYPOINT_NEW
    jne     .columns_known
    INVOKE  find_good_columns, mapper, waypoint
.columns_known:
    cmp     dword [waypoint + Waypoint.state], WAYPOINT_BRANCHES
    jne     .done
    WHEN    [atlas + Atlas.effort], 0, .done

    mov     dword [order + ColumnOrder.count], 0
    mov     untried.d, [waypoint + Waypoint.good]
.next_column:
    bsf     column.d, untried.d
    INVOKE  borrow_map, atlas, waypoint, column.d
    test    eax, eax
    jnz     .mapped
    mov     eax, [order + ColumnOrder.count]
    mov     [order + ColumnOrder.columns + rax], column.b
    inc     dword [order + ColumnOrder.count]
    DROP_LOWEST untried, rax
    jnz     .next_column

    INVOKE  find_map, mapper, &[position], &[order], dword [atlas + Atlas.effort], NO_CAP
    mov     column.d, eax
    cmp     eax, NO_MOVE
    jne     .mapped
    WHEN    [mapper + Mapper.halted], 1, .done
    mov     eax, [atlas + Atlas.effort]
    mov     [waypoint + Waypoint.effort], eax
.done:
    RETURN
.mapped:
    mov     [waypoint + Waypoint.play], column.d
    mov     dword [waypoint + Waypoint.state], WAYPOINT_MAPPED
    COPY_MAP waypoint + Waypoint.map, mapper + Mapper.map
    RETURN
ENDPROC

; Takes out of a waypoint's map what it does not need.
;   void tidy_waypoint(Atlas *atlas, Waypoint *waypoint)
; It has a map that holds.
PROC tidy_waypoint
    KEEP waypoint, rbx
    KEEP mapper, r12
    ENTER_FRAME
    mov     waypoint, rsi
    mov     mapper, [rdi + Atlas.mapper]
    INVOKE  take_up_waypoint, rdi, waypoint
    mov     rdx, [mapper + Mapper.owner]
    or      rdx, [mapper + Mapper.defender]
    INVOKE  fit_plain, mapper, &[mapper + Mapper.map], rdx
    INVOKE  tidy_map, mapper
    COPY_MAP waypoint + Waypoint.map, mapper + Mapper.map
    RETURN
ENDPROC
