; One move and one map for a position: which moves to try, for how long, and how to make the map
; easy to remember.

%include "coach/strategy/strategy.inc"

FIRST_EFFORT    equ 1 << 12
EFFORT_GROWTH   equ 2                           ; each round has four times the nodes of the last
FEW_SPECIAL     equ 4                           ; a map with more is worth another search
QUICK_WIN_PLIES equ 5
TIDYING_NODES   equ 1 << 21
; With more empty cells than this a map is rare, and gets a 64th of the effort.
RARELY_MAPPED   equ 33

; Keeps the mapper's map and returns 1 if it holds; otherwise goes back to another and returns 0.
;   uint32_t keep_if_it_holds(Mapper *mapper, const Map *other)
PRIVATE keep_if_it_holds
    KEEP mapper, rbx
    KEEP other, r12
    ENTER_FRAME
    mov     mapper, rdi
    mov     other, rsi
    INVOKE  map_holds, mapper
    test    eax, eax
    jnz     .done
    COPY_MAP mapper + Mapper.map, other
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Makes a column of the mapper's map plain if it still holds then. The even pattern is preferred,
; unless the owner began the game, and its lowest threat in the column is in an odd row.
;   void tidy_column(Mapper *mapper, uint32_t column)
PRIVATE tidy_column
    KEEP mapper, rbx
    KEEP column, r12
    KEEP cells, r13
    KEEP map, r14
    LOCAL before, Map_size
    ENTER_FRAME
    mov     mapper, rdi
    mov     column.d, esi
    lea     map, [mapper + Mapper.map]
    COPY_MAP before, map
    INVOKE  cells_of_column, mapper, column.d
    mov     cells, rax
    mov     rdi, [mapper + Mapper.owner]
    or      rdi, [mapper + Mapper.defender]
    INVOKE  count_bits, rdi
    and     eax, 1                              ; the owner has just moved
    jz      .threats_known
    INVOKE  word_threats, mapper, [mapper + Mapper.owner], [mapper + Mapper.defender]
.threats_known:
    and     rax, cells
    LOWEST  rcx, rax
    mov     rax, [mapper + Mapper.even_rows]
    not     rax
    test    rcx, rax
    cmovnz  rax, [mapper + Mapper.even_rows]
    and     rax, cells                          ; the 1s of the pattern that is not preferred
    test    rax, [map + Map.plain]
    jz      .was_preferred
    INVOKE  flip_column, mapper, map, column.d
    INVOKE  keep_if_it_holds, mapper, &[before]
    test    eax, eax
    jnz     .done
.was_preferred:
    SPECIAL_CELLS rax, map
    test    rax, cells
    jz      .done
    INVOKE  make_plain, map, cells
    INVOKE  keep_if_it_holds, mapper, &[before]
    test    eax, eax
    jnz     .done
    INVOKE  flip_column, mapper, map, column.d
    INVOKE  keep_if_it_holds, mapper, &[before]
.done:
    RETURN
ENDPROC

; Makes a special cell plain or, failing that, lowers it, if the mapper's map still holds then.
; Returns 1 if it did either.
;   uint32_t tidy_cell(Mapper *mapper, uint64_t cell)
PRIVATE tidy_cell
    KEEP mapper, rbx
    KEEP cell, r12
    KEEP map, r13
    LOCAL before, Map_size
    ENTER_FRAME
    mov     mapper, rdi
    mov     cell, rsi
    lea     map, [mapper + Mapper.map]
    COPY_MAP before, map
    INVOKE  make_plain, map, cell
    INVOKE  keep_if_it_holds, mapper, &[before]
    test    eax, eax
    jnz     .done
    INVOKE  map_digit, map, cell
    lea     edx, [rax - 1]
    xor     eax, eax
    test    edx, edx
    jle     .done
    INVOKE  set_digit, map, cell, edx
    INVOKE  keep_if_it_holds, mapper, &[before]
.done:
    RETURN
ENDPROC

; Takes out of the mapper's map what it does not need, and returns how many special cells are left.
;   uint32_t tidy_map(Mapper *mapper)
; The map holds.
PROC tidy_map
    KEEP mapper, rbx
    KEEP column, r12
    KEEP untried, r13
    KEEP has_changed, r14
    ENTER_FRAME
    mov     mapper, rdi
    mov     rax, [mapper + Mapper.nodes]
    add     rax, TIDYING_NODES
    mov     [mapper + Mapper.node_limit], rax
    xor     column.d, column.d
.next_column:
    INVOKE  tidy_column, mapper, column.d
    inc     column.d
    cmp     column.d, [mapper + Grid.width]
    jb      .next_column

.next_sweep:                                    ; one cell's going may free another
    mov     rdx, [mapper + Mapper.owner]
    or      rdx, [mapper + Mapper.defender]
    INVOKE  fit_plain, mapper, &[mapper + Mapper.map], rdx
    xor     has_changed.d, has_changed.d
    SPECIAL_CELLS untried, mapper + Mapper.map
    jz      .done
.next_cell:
    LOWEST  rsi, untried
    INVOKE  tidy_cell, mapper, rsi
    or      has_changed.d, eax
    DROP_LOWEST untried, rax
    jnz     .next_cell
    test    has_changed.d, has_changed.d
    jnz     .next_sweep
.done:
    INVOKE  count_special, &[mapper + Mapper.map]
    RETURN
ENDPROC

; Looks for a map after each of some columns in turn, with ever more nodes, up to `effort` each.
; Returns the first column that gets one, and leaves that in the mapper; or returns NO_MOVE.
;   int32_t find_map(Mapper *mapper, const Grid *position, const ColumnOrder *order, uint64_t effort,
;                    uint32_t most_special)
; The position's `mine` are the owner's stones. Each column keeps the result, and does not win at once.
PROC find_map
    KEEP mapper, rbx
    KEEP position, r12
    KEEP order, r13
    KEEP nodes, r14
    KEEP index, r15
    LOCAL effort, 8
    LOCAL most_special, 4
    ENTER_FRAME
    mov     mapper, rdi
    mov     position, rsi
    mov     order, rdx
    mov     [effort], rcx
    mov     [most_special], r8d
    mov     nodes, rcx
.shorter_first_round:
    cmp     nodes, FIRST_EFFORT << EFFORT_GROWTH
    jb      .next_round
    shr     nodes, EFFORT_GROWTH
    jmp     .shorter_first_round
.next_round:
    xor     index.d, index.d
.next_column:
    cmp     index.d, [order + ColumnOrder.count]
    je      .round_over
    WHEN    [mapper + Mapper.halted], 1, .none
    mov     rsi, [position + Grid.theirs]
    mov     [mapper + Mapper.defender], rsi
    or      rsi, [position + Grid.mine]
    movzx   edx, byte [order + ColumnOrder.columns + index]
    xor     eax, eax
    cmp     edx, NO_COLUMN
    je      .cell_known
    INVOKE  landing_cell, mapper, rsi, edx
.cell_known:
    or      rax, [position + Grid.mine]
    mov     [mapper + Mapper.owner], rax
    INVOKE  search_map, mapper, nodes, dword [most_special]
    test    eax, eax
    jnz     .found
    inc     index.d
    jmp     .next_column
.round_over:
    shl     nodes, EFFORT_GROWTH
    cmp     nodes, [effort]
    jbe     .next_round
.none:
    mov     eax, NO_MOVE
    RETURN
.found:
    movzx   eax, byte [order + ColumnOrder.columns + index]
    RETURN
ENDPROC

; The least score for which a move is worth a map. Where there is a quick win it is the score of that:
; a slower one would be the harder to follow, and on a large board could take minutes to prove.
;   int32_t least_score(const Mapper *mapper, const Grid *position)
; The owner is to move, and nobody has a line.
PRIVATE least_score
    KEEP mapper, rbx
    KEEP position, r12
    KEEP quick, r13
    ENTER_FRAME
    mov     mapper, rdi
    mov     position, rsi
    CELLS_OF esi, position
    mov     edi, [position + Grid.stones]
    add     edi, QUICK_WIN_PLIES
    cmp     edi, esi
    ja      .any_will_do
    INVOKE  win_score, edi, esi
    mov     quick.d, eax
    lea     edx, [quick - 1]
    mov     rax, [mapper + Mapper.scorer]
    INVOKE  [rax + Scorer.score_grid], [rax + Scorer.context], position, edx, quick.d
    cmp     eax, quick.d
    je      .done
.any_will_do:
    mov     eax, [mapper + Mapper.must_win]
.done:
    RETURN
ENDPROC

; Lists the columns that keep the owner's result, or its quick win if it has one, the fastest first.
; Returns how many, or 0 if the solver was stopped.
;   uint32_t order_good_columns(Mapper *mapper, const Grid *position, ColumnOrder *order)
; The owner is to move, and nobody has a line.
PROC order_good_columns
    KEEP mapper, rbx
    KEEP position, r12
    KEEP order, r13
    KEEP column, r14
    KEEP least, r15
    LOCAL scores, 4 * MAX_GRID_SIDE
    ENTER_FRAME
    mov     mapper, rdi
    mov     position, rsi
    mov     order, rdx
    mov     dword [order + ColumnOrder.count], 0

    ; 1. Score each column, though no more exactly than it takes to order the good ones.
    INVOKE  least_score, mapper, position
    mov     least.d, eax
    xor     column.d, column.d
.score_next:
    mov     dword [scores + column * 4], SCORE_NONE
    INVOKE  grid_landing, position, column.d
    cmp     eax, NO_MOVE
    je      .scored
    imul    ecx, [mapper + Mapper.must_win], MAX_GRID_SCORE
    lea     edx, [least - 1]
    INVOKE  grid_move_score, position, column.d, edx, ecx, [mapper + Mapper.scorer]
    cmp     eax, SCORE_STOPPED
    je      .stopped
    cmp     eax, least.d
    jl      .scored
    mov     [scores + column * 4], eax
.scored:
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .score_next

    ; 2. Take them out, best first.
.take_next:
    INVOKE  best_column, &[scores], dword [position + Grid.width]
    mov     ecx, [order + ColumnOrder.count]
    cmp     eax, NO_MOVE
    je      .done
    mov     [order + ColumnOrder.columns + rcx], al
    inc     dword [order + ColumnOrder.count]
    mov     eax, eax
    mov     dword [scores + rax * 4], SCORE_NONE
    jmp     .take_next
.stopped:
    mov     dword [mapper + Mapper.halted], 1
.done:
    mov     eax, [order + ColumnOrder.count]
    RETURN
ENDPROC

; As find_map, but then looks for maps with fewer special cells, and gives the simplest.
;   int32_t find_simple_map(Mapper *mapper, const Grid *position, const ColumnOrder *order,
;                           uint64_t effort, Map *simplest)
PROC find_simple_map
    KEEP mapper, rbx
    KEEP simplest, r12
    KEEP effort, r13
    KEEP column, r14
    KEEP special, r15
    LOCAL position, 8
    LOCAL order, 8
    ENTER_FRAME
    mov     mapper, rdi
    mov     [position], rsi
    mov     [order], rdx
    mov     effort, rcx
    mov     simplest, r8
    INVOKE  find_map, mapper, [position], [order], effort, NO_CAP
    mov     column.d, eax
    cmp     eax, NO_MOVE
    je      .done
    shr     effort, EFFORT_GROWTH
.found_one:
    mov     column.d, eax
    INVOKE  tidy_map, mapper
    mov     special.d, eax
    COPY_MAP simplest, mapper + Mapper.map
    cmp     special.d, FEW_SPECIAL
    jbe     .one_fewer
    INVOKE  find_map, mapper, [position], [order], effort, FEW_SPECIAL
    cmp     eax, NO_MOVE
    jne     .found_one
.one_fewer:                                     ; that is worth only a short search
    shr     effort, EFFORT_GROWTH
    sub     special.d, 1
    jb      .done
    cmp     effort, FIRST_EFFORT
    jb      .done
    INVOKE  find_map, mapper, [position], [order], effort, special.d
    cmp     eax, NO_MOVE
    jne     .found_one
.done:
    mov     eax, column.d
    RETURN
ENDPROC

; Finds a map for a side, after a move if it is to move, where it wins or draws and the search finds
; one. A win at once needs none. Returns 0 if the solver was stopped.
;   uint32_t find_mapped_move(const Board *board, uint32_t side, int32_t only, MappedMove *found,
;                             const Scorer *scorer)
; The game is not over. `only` is the one column to try, which keeps the result, or NO_MOVE for any.
; It needs 1 MB of stack.
PROC find_mapped_move
    KEEP found, rbx
    KEEP scorer, r12
    KEEP only, r13
    KEEP effort, r14
    KEEP has_moved, r15
    LOCAL position, Grid_size
    LOCAL order, ColumnOrder_size
    LOCAL mapper, Mapper_size
    ENTER_FRAME
    mov     r9, rdi
    mov     only.d, edx
    mov     found, rcx
    mov     scorer, r8
    CLEAR   MappedMove, [found]
    mov     [found + MappedMove.side], esi
    mov     has_moved.d, [r9 + Board.turn]
    xor     has_moved.d, esi

    ; 1. What is there to have?
    INVOKE  word_grid_of_board, &[position], r9
    test    eax, eax
    jz      .finished
    INVOKE  grid_can_win, &[position]
    test    eax, eax
    jnz     .finished
    INVOKE  [scorer + Scorer.score_grid], [scorer + Scorer.context], &[position], -1, 1
    cmp     eax, SCORE_STOPPED
    je      .stopped
    test    has_moved.d, has_moved.d
    jz      .result_known
    neg     eax
.result_known:
    test    eax, eax
    js      .finished
    mov     [found + MappedMove.must_win], eax
    INVOKE  open_mapper, &[mapper], &[position], eax, scorer
    COPY_GRID found + MappedMove.after, position

    ; 2. Which moves are to be tried?
    mov     dword [order + ColumnOrder.count], 1
    mov     [order + ColumnOrder.columns], only.b
    test    has_moved.d, has_moved.d
    jnz     .as_it_stands
    cmp     only.d, NO_MOVE
    jne     .ordered
    INVOKE  order_good_columns, &[mapper], &[position], &[order]
    jmp     .ordered
.as_it_stands:
    mov     byte [order + ColumnOrder.columns], NO_COLUMN
    mov     rax, [position + Grid.mine]
    xchg    rax, [position + Grid.theirs]
    mov     [position + Grid.mine], rax

    ; 3. Search.
.ordered:
    mov     effort.d, FULL_EFFORT
    CELLS_OF eax, position
    sub     eax, [position + Grid.stones]
    cmp     eax, RARELY_MAPPED
    jbe     .search
    shr     effort.d, 6
.search:
    INVOKE  find_simple_map, &[mapper], &[position], &[order], effort, &[found + MappedMove.map]
    WHEN    [mapper + Mapper.halted], 1, .stopped
    cmp     eax, NO_MOVE
    je      .finished
    mov     dword [found + MappedMove.found], 1
    mov     dword [found + MappedMove.column], NO_MOVE
    test    has_moved.d, has_moved.d
    jnz     .finished
    mov     [found + MappedMove.column], eax
    INVOKE  grid_landing, &[position], eax
    INVOKE  grid_place, &[found + MappedMove.after], &[position], eax
.finished:
    mov     eax, 1
    RETURN
.stopped:
    xor     eax, eax
    RETURN
ENDPROC
