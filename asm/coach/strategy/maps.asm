; A map's digits. They are kept as planes of bits, so that the highest of several is found with a
; few ANDs. The *plain* pattern of a column is 1 in its even rows or in its odd ones, and 0 in the rest.

%include "coach/strategy/strategy.inc"

; The digit of a cell.
;   uint32_t map_digit(const Map *map, uint64_t cell)
PROC map_digit
    TEMP map, rdi
    TEMP cell, rsi
    TEMP plane, rcx
    xor     eax, eax
    mov     plane.d, MAP_PLANES
.next_plane:
    add     eax, eax
    test    [map + Map.planes + plane * 8 - 8], cell
    jz      .bit_known
    inc     eax
.bit_known:
    dec     plane.d
    jnz     .next_plane
    RETURN
ENDPROC

; Gives some cells a digit.
;   void set_digit(Map *map, uint64_t cells, uint32_t digit)
PROC set_digit
    TEMP map, rdi
    TEMP cells, rsi
    TEMP digit, rdx
    TEMP plane, rcx
    xor     plane.d, plane.d
.next_plane:
    or      [map + Map.planes + plane * 8], cells
    shr     digit.d, 1
    jc      .bit_is_right
    xor     [map + Map.planes + plane * 8], cells
.bit_is_right:
    inc     plane.d
    cmp     plane.d, MAP_PLANES
    jb      .next_plane
    RETURN
ENDPROC

; Puts some cells back to their plain digits.
;   void make_plain(Map *map, uint64_t cells)
PROC make_plain
    KEEP map, rbx
    KEEP cells, r12
    ENTER_FRAME
    mov     map, rdi
    mov     cells, rsi
    INVOKE  set_digit, map, cells, 0
    and     cells, [map + Map.plain]
    or      [map + Map.planes], cells
    RETURN
ENDPROC

; How many special cells a map has.
;   uint32_t count_special(const Map *map)
PROC count_special
    ENTER_FRAME
    SPECIAL_CELLS rax, rdi
    INVOKE  count_bits, rax
    RETURN
ENDPROC

; The cells of the second row, the fourth, and so on.
;   uint64_t even_rows_of(const Grid *grid)
PROC even_rows_of
    KEEP grid, rbx
    ENTER_FRAME
    mov     grid, rdi
    INVOKE  cells_of_column, grid, 0
    and     eax, 0xaaaa
    imul    rax, [grid + Grid.bottom_row]       ; a copy in each column
    RETURN
ENDPROC

; Gives each column the plain pattern that leaves fewer of its cells special, and the even one on
; a tie, and clears the digits of filled cells. Returns the odd columns, as bits from the left.
;   uint32_t fit_plain(const Grid *grid, Map *map, uint64_t filled)
PROC fit_plain
    KEEP grid, rbx
    KEEP map, r12
    KEEP column, r13
    KEEP cells, r14
    KEEP with_even, r15
    LOCAL empty, 8
    LOCAL odd_columns, 4
    ENTER_FRAME
    mov     grid, rdi
    mov     map, rsi
    mov     [empty], rdx
    not     qword [empty]
    INVOKE  set_digit, map, rdx, 0
    INVOKE  even_rows_of, grid
    and     rax, [empty]
    mov     [map + Map.plain], rax
    mov     dword [odd_columns], 0
    xor     column.d, column.d
.next_column:
    INVOKE  cells_of_column, grid, column.d
    and     rax, [empty]
    mov     cells, rax
    INVOKE  count_special, map
    mov     with_even.d, eax
    xor     [map + Map.plain], cells
    bts     [odd_columns], column.d
    INVOKE  count_special, map
    cmp     eax, with_even.d
    jb      .fitted
    xor     [map + Map.plain], cells
    btr     [odd_columns], column.d
.fitted:
    inc     column.d
    cmp     column.d, [grid + Grid.width]
    jb      .next_column
    mov     eax, [odd_columns]
    RETURN
ENDPROC

; The column that a map plays: a win, or else a block, or else the highest digit.
;   uint32_t map_column(const Grid *position, const Map *map)
; The game is not over, and the board fits one word.
PROC map_column
    KEEP position, rbx
    KEEP map, r12
    KEEP owner, r13
    KEEP defender, r14
    KEEP options, r15
    ENTER_FRAME
    mov     position, rdi
    mov     map, rsi
    mov     owner, [position + Grid.mine]
    mov     defender, [position + Grid.theirs]
    PLAYABLE options, position, owner, defender
    INVOKE  word_threats, position, owner, defender
    and     rax, options
    jnz     .chosen
    INVOKE  word_threats, position, defender, owner
    MAP_OPTIONS options, rax, rcx
    HIGHEST_DIGIT options, map, rcx
    mov     rax, options
.chosen:
    INVOKE  column_of_cell, position, rax
    RETURN
ENDPROC
