; Threats, columns and fours on a board that fits one word. These procedures take only the shape of
; their grid, not its stones.

%include "coach/strategy/strategy.inc"

; Makes a board's grid and returns 1; or returns 0 unless it is Connect Four and fits one word.
;   uint32_t word_grid_of_board(Grid *grid, const Board *board)
PROC word_grid_of_board
    TEMP grid, rdi
    TEMP board, rsi
    ENTER_FRAME
    mov     ecx, [board + Board.height]
    inc     ecx
    imul    ecx, [board + Board.width]
    xor     eax, eax
    cmp     ecx, WORD_BITS
    ja      .done
    INVOKE  grid_of_board, grid, board
.done:
    RETURN
ENDPROC

; As word_threats, for any number to connect.
;   uint64_t threats_of_any_length(const Grid *grid, uint64_t stones, uint64_t others)
PRIVATE threats_of_any_length
    TEMP grid, rdi
    TEMP stones, rsi
    TEMP others, rdx
    LOCAL position, Grid_size
    LOCAL threats, Cells_size
    ENTER_FRAME
    COPY_GRID position, grid
    mov     [position + Grid.mine], stones
    mov     [position + Grid.theirs], others
    INVOKE  grid_threats, &[position], &[position + Grid.mine], &[threats]
    mov     rax, [threats]
    RETURN
ENDPROC

; The empty cells, playable yet or not, where one more stone would give `stones` a line.
;   uint64_t word_threats(const Grid *grid, uint64_t stones, uint64_t others)
PROC word_threats
    TEMP grid, rdi
    TEMP stones, rsi
    TEMP others, rdx
    TEMP step, rcx
    TEMP before, r8                             ; the cells with a stone one step before them
    TEMP after, r9
    TEMP pairs, r10
    TEMP farther, r11
    ENTER_FRAME
    cmp     dword [grid + Grid.connect], 4
    jne     .another_length

    lea     rax, [stones * 2]                   ; in a column, the three can only be beneath
    lea     before, [stones * 4]
    and     rax, before
    add     before, before
    and     rax, before

    mov     step.d, [grid + Grid.height]
%rep 3                                          ; falling, right and rising
    mov     before, stones
    shl     before, cl
    mov     after, stones
    shr     after, cl
    mov     pairs, before                       ; two before, and a third on either side
    shl     pairs, cl
    mov     farther, pairs
    shl     farther, cl
    or      farther, after
    and     pairs, before
    and     pairs, farther
    or      rax, pairs
    mov     pairs, after                        ; two after, and a third on either side
    shr     pairs, cl
    mov     farther, pairs
    shr     farther, cl
    or      farther, before
    and     pairs, after
    and     pairs, farther
    or      rax, pairs
    inc     step.d
%endrep
    or      others, stones
    not     others
    and     rax, others
    and     rax, [grid + Grid.all_cells]
    RETURN
.another_length:
    INVOKE  threats_of_any_length, grid, stones, others
    RETURN
ENDPROC

; The cells where `stones` could make a line at once.
;   uint64_t playable_threats(const Grid *grid, uint64_t stones, uint64_t others)
PROC playable_threats
    KEEP playable, rbx
    ENTER_FRAME
    PLAYABLE playable, rdi, rsi, rdx
    INVOKE  word_threats, rdi, rsi, rdx
    and     rax, playable
    RETURN
ENDPROC

; The defender's moves after which the owner cannot win at once.
;   uint64_t sound_replies(const Grid *grid, uint64_t owner, uint64_t defender)
PROC sound_replies
    KEEP replies, rbx
    TEMP threats, rax
    TEMP blocks, rcx
    ENTER_FRAME
    PLAYABLE replies, rdi, rsi, rdx
    INVOKE  word_threats, rdi, rsi, rdx
    mov     blocks, replies
    and     blocks, threats
    jz      .not_beneath_a_threat
    mov     replies, blocks
    DROP_LOWEST blocks, rdx
    jz      .not_beneath_a_threat
    xor     replies.d, replies.d                ; two threats cannot both be blocked
.not_beneath_a_threat:
    shr     threats, 1
    not     threats
    and     rax, replies
    RETURN
ENDPROC

; The column of a cell, from 0.
;   uint32_t column_of_cell(const Grid *grid, uint64_t cell)
PROC column_of_cell
    bsf     rax, rsi
    mov     ecx, [rdi + Grid.height]
    inc     ecx
    xor     edx, edx
    div     ecx
    RETURN
ENDPROC

; The place of the lowest of some cells, which comes back in rax as it lies in memory.
;   Place place_of_cell(const Grid *grid, uint64_t cells)
PROC place_of_cell
    bsf     rax, rsi
    mov     ecx, [rdi + Grid.height]
    inc     ecx
    xor     edx, edx
    div     ecx
    inc     edx
    shl     rdx, 32
    lea     rax, [rax + rdx + 1]
    RETURN
ENDPROC

; All the cells of a column.
;   uint64_t cells_of_column(const Grid *grid, uint32_t column)
PROC cells_of_column
    TEMP column, rsi
    mov     ecx, [rdi + Grid.height]
    mov     eax, 1
    shl     eax, cl
    dec     eax
    inc     ecx
    imul    ecx, column.d
    shl     rax, cl
    RETURN
ENDPROC

; The cell where a stone would land in a column, or 0 if that is full.
;   uint64_t landing_cell(const Grid *grid, uint64_t filled, uint32_t column)
PROC landing_cell
    KEEP above, rbx
    ENTER_FRAME
    mov     above, rsi
    add     above, [rdi + Grid.bottom_row]
    INVOKE  cells_of_column, rdi, edx
    and     rax, above
    RETURN
ENDPROC

; The same cells with the columns in reverse order.
;   uint64_t mirror_cells(const Grid *grid, uint64_t cells)
PROC mirror_cells
    TEMP grid, rdi
    TEMP cells, rsi
    TEMP one_column, rdx
    TEMP remaining, r8
    mov     ecx, [grid + Grid.height]
    inc     ecx
    mov     one_column.d, 1
    shl     one_column.d, cl
    dec     one_column.d
    mov     remaining.d, [grid + Grid.width]
    xor     eax, eax
.next_column:
    shl     rax, cl
    mov     r9, cells
    and     r9, one_column
    or      rax, r9
    shr     cells, cl
    dec     remaining.d
    jnz     .next_column
    RETURN
ENDPROC

; The cells of the line that starts at a bit and runs in a direction, or 0 if it leaves the board.
;   uint64_t four_from(const Grid *grid, uint32_t bit, uint32_t direction)
; The directions are falling, right, rising and up, from 0.
PROC four_from
    TEMP grid, rdi
    TEMP direction, rdx
    TEMP cell, r8
    TEMP remaining, r9
    xor     cell.d, cell.d
    bts     cell, rsi
    mov     ecx, [grid + Grid.height]
    add     ecx, direction.d
    cmp     direction.d, DIRECTIONS - 1
    jne     .step_known
    mov     ecx, 1
.step_known:
    mov     remaining.d, [grid + Grid.connect]
    xor     eax, eax
.next_cell:
    test    cell, [grid + Grid.all_cells]
    jz      .off_the_board
    or      rax, cell
    shl     cell, cl
    dec     remaining.d
    jnz     .next_cell
    RETURN
.off_the_board:
    xor     eax, eax
    RETURN
ENDPROC

; Counts, by direction and first cell, each line that has one of some cells and lies within others.
; A count that is below `least` is first raised to it.
;   void tally_fours(const Grid *grid, uint64_t through, uint64_t within, uint32_t *tally, uint32_t least)
PROC tally_fours
    KEEP grid, rbx
    KEEP through, r12
    KEEP outside, r13
    KEEP starts, r14
    KEEP direction, r15
    LOCAL tally, 8
    LOCAL least, 4
    ENTER_FRAME
    mov     [least], r8d
    mov     grid, rdi
    mov     through, rsi
    mov     outside, rdx
    not     outside
    mov     starts, rdx
    mov     [tally], rcx
    test    starts, starts
    jz      .done
.next_start:
    xor     direction.d, direction.d
.next_direction:
    bsf     rsi, starts
    INVOKE  four_from, grid, esi, direction.d
    test    rax, outside
    jnz     .tried
    test    rax, through
    jz      .tried
    bsf     rax, starts
    lea     eax, [direction + rax * DIRECTIONS]
    mov     rcx, [tally]
    mov     edx, [rcx + rax * 4]
    cmp     edx, [least]
    cmovb   edx, [least]
    inc     edx
    mov     [rcx + rax * 4], edx
.tried:
    inc     direction.d
    cmp     direction.d, DIRECTIONS
    jb      .next_direction
    DROP_LOWEST starts, rax
    jnz     .next_start
.done:
    RETURN
ENDPROC
