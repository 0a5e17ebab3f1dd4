; What there is to say of a map: the fours that it wins by, and what each of its special cells is for.

%include "coach/strategy/strategy.inc"

TALLY_SIZE equ WORD_BITS * DIRECTIONS * 4

; Takes the four with the highest count out of a tally, and returns its cells; 0 if there is none.
;   uint64_t take_highest(const Grid *grid, uint32_t *tally)
PRIVATE take_highest
    TEMP grid, rdi
    TEMP tally, r8
    TEMP index, rcx
    TEMP best, rsi
    TEMP highest, rax
    ENTER_FRAME
    mov     tally, rsi
    xor     highest.d, highest.d
    xor     index.d, index.d
.next_four:
    cmp     [tally + index * 4], highest.d
    cmova   highest.d, [tally + index * 4]
    cmova   best.d, index.d
    inc     index.d
    cmp     index.d, WORD_BITS * DIRECTIONS
    jb      .next_four
    test    highest.d, highest.d
    jz      .done
    mov     dword [tally + best * 4], 0
    mov     edx, best.d
    and     edx, DIRECTIONS - 1
    shr     best.d, 2
    INVOKE  four_from, grid, best.d, edx
.done:
    RETURN
ENDPROC

; Empties a tally.
;   void clear_tally(uint32_t *tally)
PRIVATE clear_tally
    xor     eax, eax
    mov     ecx, TALLY_SIZE
    rep stosb
    RETURN
ENDPROC

; A four that has one of some cells and lies within others; 0 if there is none.
;   uint64_t four_through(const Grid *grid, uint64_t through, uint64_t within)
PRIVATE four_through
    KEEP grid, rbx
    KEEP through, r12
    KEEP within, r13
    LOCAL tally, TALLY_SIZE
    ENTER_FRAME
    mov     grid, rdi
    mov     through, rsi
    mov     within, rdx
    INVOKE  clear_tally, &[tally]
    INVOKE  tally_fours, grid, through, within, &[tally], 0
    INVOKE  take_highest, grid, &[tally]
    RETURN
ENDPROC

; Lists the fours with which the mapper's map wins.
;   void list_fours(Mapper *mapper, MapGuide *guide)
PRIVATE list_fours
    KEEP mapper, rbx
    KEEP guide, r12
    LOCAL tally, TALLY_SIZE
    ENTER_FRAME
    mov     mapper, rdi
    mov     guide, rsi
    INVOKE  clear_tally, &[tally]
    lea     rax, [tally]
    mov     [mapper + Mapper.tally], rax
    INVOKE  map_holds, mapper
    mov     qword [mapper + Mapper.tally], 0
.next_four:
    INVOKE  take_highest, mapper, &[tally]
    test    rax, rax
    jz      .done
    mov     ecx, [guide + MapGuide.four_count]
    inc     dword [guide + MapGuide.four_count]
    cmp     ecx, GUIDE_FOURS
    jae     .next_four
    mov     [guide + MapGuide.fours + rcx * 8], rax
    jmp     .next_four
.done:
    RETURN
ENDPROC

; Finds what a special cell is for, by playing the mapper's map with that cell plain.
;   void find_purpose(Mapper *mapper, const MapGuide *guide, SpecialCell *special)
; The guide has its fours, and `special` its cell and its digit.
PRIVATE find_purpose
    KEEP mapper, rbx
    KEEP guide, r12
    KEEP special, r13
    KEEP cell, r14
    KEEP taken, r15                             ; the defender's stones, in the game that it then has
    ENTER_FRAME
    mov     mapper, rdi
    mov     guide, rsi
    mov     special, rdx
    mov     cell, [special + SpecialCell.cell]
    mov     dword [special + SpecialCell.purpose], PURPOSE_NONE
    INVOKE  make_plain, &[mapper + Mapper.map], cell
    INVOKE  map_holds, mapper
    test    eax, eax
    jnz     .known
    INVOKE  last_turn, mapper
    mov     taken, [rax + MapTurn.defender]
    mov     dword [special + SpecialCell.purpose], PURPOSE_AVERTS_DRAW
    INVOKE  four_through, mapper, taken, taken
    test    rax, rax
    jz      .look_for_a_four
    mov     dword [special + SpecialCell.purpose], PURPOSE_AVERTS_LOSS

.look_for_a_four:                               ; only a cell that is wanted can be wanted for one
    WHEN    [special + SpecialCell.digit], 0, .known
    test    cell, taken
    jz      .known
    INVOKE  four_through, mapper, cell, taken
    mov     edx, PURPOSE_BLOCKS
    test    rax, rax
    jnz     .has_a_four
    mov     edx, PURPOSE_BUILDS
    xor     ecx, ecx
.next_own_four:
    mov     rax, [guide + MapGuide.fours + rcx * 8]
    test    rax, cell
    jnz     .has_a_four
    inc     ecx
    cmp     ecx, GUIDE_FOURS
    jb      .next_own_four
    jmp     .known
.has_a_four:
    mov     [special + SpecialCell.purpose], edx
    mov     [special + SpecialCell.four], rax
.known:
    INVOKE  set_digit, &[mapper + Mapper.map], cell, dword [special + SpecialCell.digit]
    RETURN
ENDPROC

; Finds what there is to say of a map.
;   void make_guide(const MappedMove *move, MapGuide *guide)
; The map holds. It needs 1 MB of stack.
PROC make_guide
    KEEP move, rbx
    KEEP guide, r12
    KEEP untold, r13
    KEEP special, r14
    LOCAL mapper, Mapper_size
    ENTER_FRAME
    mov     move, rdi
    mov     guide, rsi
    CLEAR   MapGuide, [guide]
    INVOKE  open_mapper, &[mapper], &[move + MappedMove.after], dword [move + MappedMove.must_win], 0
    COPY_MAP mapper + Mapper.map, move + MappedMove.map
    mov     rax, [move + MappedMove.after + Grid.theirs]
    mov     [mapper + Mapper.owner], rax
    mov     rdx, [move + MappedMove.after + Grid.mine]
    mov     [mapper + Mapper.defender], rdx
    or      rdx, rax
    INVOKE  fit_plain, &[mapper], &[mapper + Mapper.map], rdx
    mov     [guide + MapGuide.odd_columns], eax
    WHEN    [move + MappedMove.must_win], 0, .special_cells
    INVOKE  list_fours, &[mapper], guide
    INVOKE  word_threats, &[mapper], [mapper + Mapper.owner], [mapper + Mapper.defender]
    mov     [guide + MapGuide.threats], rax

.special_cells:
    SPECIAL_CELLS untold, mapper + Mapper.map
.next_cell:
    test    untold, untold
    jz      .done
    LOWEST  rsi, untold
    xor     untold, rsi
    mov     eax, [guide + MapGuide.special_count]
    inc     dword [guide + MapGuide.special_count]
    cmp     eax, GUIDE_CELLS
    jae     .next_cell
    imul    eax, eax, SpecialCell_size
    lea     special, [guide + MapGuide.specials + rax]
    mov     [special + SpecialCell.cell], rsi
    INVOKE  map_digit, &[mapper + Mapper.map], rsi
    mov     [special + SpecialCell.digit], eax
    INVOKE  find_purpose, &[mapper], guide, special
    jmp     .next_cell
.done:
    RETURN
ENDPROC
