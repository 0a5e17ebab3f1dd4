; The search for a map. It starts from the plain one and mends one pitfall at a time: of a few small
; changes that avoid it, it takes the one that falls into the fewest others. Only a map that avoids
; them all is played out, and that either proves it or teaches a new pitfall.

%include "coach/strategy/strategy.inc"

TOP_DIGIT       equ 5
CHANGES_TRIED   equ 10                          ; for each step
STEPS_PER_START equ 1000
SPECIALS_PER_PITFALL equ 4                      ; this many special cells are as bad as one pitfall

; Jumps one time in so many.
%macro ONE_TIME_IN 2.nolist                     ; odds, label
    INVOKE  random_below, &[mapper + Mapper.random], %1
    test    eax, eax
    jz      %2
%endmacro

; One of some cells, at random.
;   uint64_t random_cell(Mapper *mapper, uint64_t cells)
; There is at least one.
PRIVATE random_cell
    KEEP mapper, rbx
    KEEP cells, r12
    ENTER_FRAME
    mov     mapper, rdi
    mov     cells, rsi
    INVOKE  count_bits, cells
    INVOKE  random_below, &[mapper + Mapper.random], eax
.skip_one:
    sub     eax, 1
    jb      .found
    DROP_LOWEST cells, rcx
    jmp     .skip_one
.found:
    LOWEST  rax, cells
    RETURN
ENDPROC

; Gives a column its other plain pattern, and no special cell.
;   void flip_column(const Mapper *mapper, Map *map, uint32_t column)
PROC flip_column
    KEEP mapper, rbx
    KEEP map, r12
    ENTER_FRAME
    mov     mapper, rdi
    mov     map, rsi
    INVOKE  cells_of_column, mapper, edx
    mov     rcx, [mapper + Mapper.owner]
    or      rcx, [mapper + Mapper.defender]
    not     rcx
    and     rax, rcx
    xor     [map + Map.plain], rax
    INVOKE  make_plain, map, rax
    RETURN
ENDPROC

; Makes the mapper's map the plain follow-up: 1 in the even rows.
;   void start_plain(Mapper *mapper)
PRIVATE start_plain
    TEMP mapper, rdx
    mov     mapper, rdi
    CLEAR   Map, [mapper + Mapper.map]
    mov     rax, [mapper + Mapper.owner]
    or      rax, [mapper + Mapper.defender]
    not     rax
    and     rax, [mapper + Mapper.even_rows]
    mov     [mapper + Mapper.map + Map.plain], rax
    mov     [mapper + Mapper.map + Map.planes], rax
    RETURN
ENDPROC

; Starts again from a plain map, in which some columns are played for their odd rows.
;   void start_afresh(Mapper *mapper)
PRIVATE start_afresh
    KEEP mapper, rbx
    KEEP column, r12
    ENTER_FRAME
    mov     mapper, rdi
    INVOKE  level_pitfalls, mapper
    INVOKE  start_plain, mapper
    mov     column.d, [mapper + Grid.width]
.next_column:
    sub     column.d, 1
    jb      .done
    ONE_TIME_IN 4, .flip
    jmp     .next_column
.flip:
    INVOKE  flip_column, mapper, &[mapper + Mapper.map], column.d
    jmp     .next_column
.done:
    RETURN
ENDPROC

; Changes a map a little, at random, so that a good cell gains on the one that it chooses now.
;   void favour(Mapper *mapper, Map *map, uint64_t options, uint64_t good)
; The map chooses an option that is not good, and some other is.
PRIVATE favour
    KEEP mapper, rbx
    KEEP map, r12
    KEEP loser, r13
    KEEP winner, r14
    KEEP digit, r15
    ENTER_FRAME
    mov     mapper, rdi
    mov     map, rsi
    mov     loser, rdx
    HIGHEST_DIGIT loser, map, rax
    INVOKE  random_cell, mapper, rcx
    mov     winner, rax
    INVOKE  map_digit, map, loser
    mov     digit.d, eax
    ONE_TIME_IN 10, .flip_a_column
    test    digit.d, digit.d
    jz      .raise
    ONE_TIME_IN 2, .lower

.raise:
    cmp     winner, loser
    jb      .wins_a_tie
    inc     digit.d
.wins_a_tie:
    cmp     digit.d, TOP_DIGIT
    je      .set_winner
    ja      .make_room
    ONE_TIME_IN 4, .with_a_margin
    jmp     .set_winner
.with_a_margin:
    inc     digit.d
    jmp     .set_winner
.make_room:
    mov     digit.d, TOP_DIGIT
    INVOKE  set_digit, map, loser, TOP_DIGIT - 1
.set_winner:
    INVOKE  set_digit, map, winner, digit.d
    RETURN

.lower:
    INVOKE  random_below, &[mapper + Mapper.random], digit.d
    INVOKE  set_digit, map, loser, eax
    RETURN

.flip_a_column:
    INVOKE  random_cell, mapper, &[winner + loser]
    INVOKE  column_of_cell, mapper, rax
    INVOKE  flip_column, mapper, map, eax
    RETURN
ENDPROC

; Puts special cells back to plain, at random, until a map has no more than the mapper allows.
; Returns how many it has then.
;   uint32_t keep_to_cap(Mapper *mapper, Map *map)
PRIVATE keep_to_cap
    KEEP mapper, rbx
    KEEP map, r12
    ENTER_FRAME
    mov     mapper, rdi
    mov     map, rsi
.count:
    INVOKE  count_special, map
    cmp     eax, [mapper + Mapper.most_special]
    jbe     .done
    SPECIAL_CELLS rsi, map
    INVOKE  random_cell, mapper, rsi
    INVOKE  make_plain, map, rax
    jmp     .count
.done:
    RETURN
ENDPROC

; Replaces the mapper's map by the best of a few changes that are aimed at a pitfall.
;   void mend(Mapper *mapper, const Pitfall *pitfall)
; The map falls into it.
PRIVATE mend
    KEEP mapper, rbx
    KEEP pitfall, r12
    KEEP remaining, r13
    KEEP least_cost, r14
    KEEP cost, r15
    LOCAL changed, Map_size
    LOCAL best, Map_size
    ENTER_FRAME
    mov     mapper, rdi
    mov     pitfall, rsi
    mov     least_cost.d, -1
    mov     remaining.d, CHANGES_TRIED
.next_change:
    COPY_MAP changed, mapper + Mapper.map
    ONE_TIME_IN 10, .turn_off_earlier
.choose_well:
    mov     rdx, [pitfall + Pitfall.options]
    mov     rcx, [pitfall + Pitfall.good]
    jmp     .change
.turn_off_earlier:
    INVOKE  random_below, &[mapper + Mapper.random], PITFALL_DEPTH
    imul    eax, eax, MapChoice_size
    mov     rdx, [pitfall + Pitfall.earlier + rax + MapChoice.options]
    mov     rcx, [pitfall + Pitfall.earlier + rax + MapChoice.chosen]
    xor     rcx, rdx
    jz      .choose_well
.change:
    INVOKE  favour, mapper, &[changed], rdx, rcx
    INVOKE  keep_to_cap, mapper, &[changed]
    mov     cost.d, eax
    mov     rdx, least_cost
    sub     rdx, cost
    jbe     .compared
    add     rdx, SPECIALS_PER_PITFALL - 1
    shr     rdx, 2                              ; the weight at which it can no longer be the best
    INVOKE  weigh_pitfalls, mapper, &[changed], rdx
    lea     cost, [cost + rax * SPECIALS_PER_PITFALL]
    cmp     cost, least_cost
    jae     .compared
    mov     least_cost, cost
    COPY_MAP best, changed
.compared:
    dec     remaining.d
    jnz     .next_change
    COPY_MAP mapper + Mapper.map, best
    RETURN
ENDPROC

; Looks for a map that holds from the mapper's position, within some nodes. Returns 1 if the
; mapper's map is one.
;   uint32_t search_map(Mapper *mapper, uint64_t nodes, uint32_t most_special)
; Nobody has a line.
PROC search_map
    KEEP mapper, rbx
    KEEP steps_left, r12
    KEEP pitfall, r13
    ENTER_FRAME
    mov     mapper, rdi
    mov     [mapper + Mapper.most_special], edx
    add     rsi, [mapper + Mapper.nodes]
    mov     [mapper + Mapper.node_limit], rsi
    mov     qword [mapper + Mapper.pitfall_count], 0
    INVOKE  start_plain, mapper
.start:
    mov     steps_left.d, STEPS_PER_START
.step:
    INVOKE  stumble, mapper
    mov     pitfall, rax
    test    pitfall, pitfall
    jnz     .mend
    INVOKE  map_holds, mapper
    test    eax, eax
    jnz     .done
    INVOKE  is_spent, mapper
    test    eax, eax
    jnz     .give_up
    INVOKE  learn_pitfall, mapper
    mov     pitfall, rax
    test    pitfall, pitfall
    jz      .give_up
.mend:
    INVOKE  mend, mapper, pitfall
    INVOKE  is_spent, mapper
    test    eax, eax
    jnz     .give_up
    dec     steps_left.d
    jnz     .step
    INVOKE  start_afresh, mapper
    jmp     .start
.give_up:
    xor     eax, eax
.done:
    RETURN
ENDPROC
