; Ink War: claim cells until the board is full; the largest territory wins. A move is a cell.

%include "include/prelude.inc"
%include "include/game.inc"
%include "include/grid8.inc"

SIDE        equ 8
INNER_CELLS equ 0x0000_3c3c_3c3c_0000

; Game.set_up. The state is two bitboards: X's cells and O's.
;   void inkwar_set_up(Board *board)
PRIVATE inkwar_set_up
    mov     qword [rdi + Board.state_used], 2 * 8
    mov     dword [rdi + Board.listing_cost], 1
    RETURN
ENDPROC

; Game.legal_moves: lists the empty cells, and returns how many.
;   uint32_t inkwar_legal_moves(const Board *board, uint16_t *moves)
PRIVATE inkwar_legal_moves
    TEMP board, rdi
    TEMP moves, rsi
    TEMP empty, rdx
    ENTER_FRAME
    mov     empty, [board + X_CELLS]
    or      empty, [board + O_CELLS]
    not     empty
    INVOKE  append_cells, moves, 0, empty
    RETURN
ENDPROC

; Game.refusal: null if the cell is empty, and otherwise the reason.
;   const char *inkwar_refusal(const Board *board, uint32_t cell)
PRIVATE inkwar_refusal
    ENTER_FRAME
    INVOKE  grid_owner, rdi, esi
    test    eax, eax
    jnz     .claimed
    xor     eax, eax
    RETURN
.claimed:
    LOAD_TEXT rax, "That cell is already claimed: choose an empty one."
    RETURN
ENDPROC

; Game.put: gives an empty cell to a side.
;   void inkwar_put(Board *board, uint32_t cell, uint32_t contents)
PRIVATE inkwar_put
    TEMP board, rdi
    TEMP cell, rsi
    TEMP side, rdx
    dec     side.d                              ; the contents are 1 + the side
    and     side.d, 1
    xor     eax, eax
    bts     rax, cell
    or      [board + OWNED + side * 8], rax
    RETURN
ENDPROC

; Game.place: claims the cell for the side to move, and returns it.
;   uint32_t inkwar_place(Board *board, uint32_t cell)
PRIVATE inkwar_place
    TEMP board, rdi
    TEMP cell, rsi
    TEMP side, rdx
    mov     side.d, [board + Board.turn]
    xor     eax, eax
    bts     rax, cell
    or      [board + OWNED + side * 8], rax
    mov     eax, cell.d
    RETURN
ENDPROC

; The largest orthogonally connected group of the cells: its size in rax, and its cells in rdx.
;   struct { uint64_t size, cells; } largest_territory(uint64_t cells)
PRIVATE largest_territory
    KEEP unvisited, rbx
    KEEP territory, r12
    KEEP best, r13
    KEEP best_size, r14
    TEMP seed, rdi
    ENTER_FRAME
    mov     unvisited, rdi
    xor     best.d, best.d
    xor     best_size.d, best_size.d
.next_territory:
    mov     seed, unvisited
    neg     seed
    and     seed, unvisited                     ; x & -x is the lowest bit of x
    jz      .all_visited
    INVOKE  flood, seed, unvisited
    mov     territory, rax
    xor     unvisited, territory
    INVOKE  count_bits, territory
    cmp     eax, best_size.d
    cmova   best_size.d, eax
    cmova   best, territory
    jmp     .next_territory
.all_visited:
    mov     eax, best_size.d
    mov     rdx, best
    RETURN
ENDPROC

; Game.outcome: on a full board, compares the territories from the largest down.
;   uint32_t inkwar_outcome(const Board *board)
PRIVATE inkwar_outcome
    KEEP x_cells, rbx
    KEEP o_cells, r12
    KEEP x_size, r13
    ENTER_FRAME
    cmp     dword [rdi + Board.plies], SIDE * SIDE
    jae     .board_full
    mov     eax, PLAYING
    RETURN

.board_full:
    mov     x_cells, [rdi + X_CELLS]
    mov     o_cells, [rdi + O_CELLS]
.compare_largest:
    INVOKE  largest_territory, x_cells
    mov     x_size.d, eax
    xor     x_cells, rdx
    INVOKE  largest_territory, o_cells
    xor     o_cells, rdx
    cmp     x_size.d, eax
    ja      .x_won
    jb      .o_won
    test    x_size.d, x_size.d
    jnz     .compare_largest
    mov     eax, DRAWN
    RETURN
.x_won:
    mov     eax, X_WON
    RETURN
.o_won:
    mov     eax, O_WON
    RETURN
ENDPROC

; Game.cell: the owner, with CELL_WINNING if the cell is in the winner's largest territory.
;   uint32_t inkwar_cell(const Board *board, uint32_t cell)
PRIVATE inkwar_cell
    KEEP board, rbx
    KEEP cell, r12
    KEEP contents, r13
    TEMP side, rcx
    ENTER_FRAME
    mov     board, rdi
    mov     cell.d, esi
    INVOKE  grid_owner, board, cell.d
    mov     contents.d, eax
    test    contents.d, contents.d
    jz      .done
    cmp     contents.d, [board + Board.outcome] ; both are 1 + a side
    jne     .done
    lea     side.d, [contents - 1]
    INVOKE  largest_territory, [board + OWNED + side * 8]
    bt      rdx, cell
    jnc     .done
    or      contents.d, CELL_WINNING
.done:
    mov     eax, contents.d
    RETURN
ENDPROC

; Game.report: the size of each side's largest territory.
;   uint32_t inkwar_report(const Board *board, Note *note)
PRIVATE inkwar_report
    KEEP board, rbx
    KEEP note, r12
    KEEP x_size, r13
    ENTER_FRAME
    mov     board, rdi
    mov     note, rsi
    INVOKE  largest_territory, [board + X_CELLS]
    mov     x_size.d, eax
    INVOKE  largest_territory, [board + O_CELLS]
    NOTE    note, "Largest territory: X %d, O %d.", x_size.d, eax
    mov     eax, 1
    RETURN
ENDPROC

; How many of a cell's neighbours belong to the side to move.
;   int32_t own_neighbours(const Board *board, uint32_t cell)
PRIVATE own_neighbours
    TEMP mine, r8
    TEMP bit, rcx
    TEMP beside, r9
    ENTER_FRAME
    LOAD_SIDES mine, rdx, rdi
    xor     bit.d, bit.d
    bts     bit, rsi
    NEIGHBOURS beside, bit, rdx
    and     beside, mine
    INVOKE  count_bits, beside
    RETURN
ENDPROC

; Game.basic_moves: the empty cells that touch most of our own.
;   uint32_t inkwar_basic_moves(const Board *board, uint16_t *moves)
PRIVATE inkwar_basic_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[own_neighbours]
    RETURN
ENDPROC

; Game.candidates: the empty cells beside both sides' ink, then those beside either's. Far cells
; are left out, except for the middle of the board.
;   uint32_t inkwar_candidates(const Board *board, uint16_t *moves)
PRIVATE inkwar_candidates
    KEEP moves, rbx
    KEEP near_mine, r12
    KEEP near_theirs, r13
    KEEP unlisted, r14
    ENTER_FRAME
    mov     moves, rsi
    LOAD_SIDES r8, r9, rdi
    NEIGHBOURS near_mine, r8, rdx
    NEIGHBOURS near_theirs, r9, rdx
    lea     unlisted, [r8 + r9]
    not     unlisted
    xor     eax, eax
    %macro LIST_CELLS 1-2 -1                    ; appends those in both sets; eax counts the list
        mov     rdx, %1
        and     rdx, %2
        and     rdx, unlisted
        xor     unlisted, rdx
        INVOKE  append_cells, moves, eax, rdx
    %endmacro
    LIST_CELLS near_mine, near_theirs
    LIST_CELLS near_mine
    LIST_CELLS near_theirs
    LIST_CELLS INNER_CELLS
    RETURN
ENDPROC

; Game.evaluate. Both sides' largest territories spread a step at a time, over empty cells and
; their own ink. Counts the ground that each reaches first, and more for the ink that it gathers.
;   int32_t inkwar_evaluate(const Board *board)
PRIVATE inkwar_evaluate
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP my_reach, r13
    KEEP their_reach, r14
    KEEP balance, r15
    TEMP unreached, r8
    TEMP my_step, r9
    TEMP their_step, r10
    %assign TERRITORY_WORTH 3
    %assign GROUND_WORTH 4
    %assign INK_WORTH 6
    ENTER_FRAME
    LOAD_SIDES mine, theirs, rdi
    INVOKE  largest_territory, mine
    mov     my_reach, rdx
    mov     balance.d, eax
    INVOKE  largest_territory, theirs
    mov     their_reach, rdx
    sub     balance.d, eax
    imul    balance.d, TERRITORY_WORTH
    lea     unreached, [my_reach + their_reach]
    not     unreached
    not     mine                                ; from here on, where the other side may go
    not     theirs

.spread:
    NEIGHBOURS my_step, my_reach, rdx
    NEIGHBOURS their_step, their_reach, rdx
    and     my_step, theirs
    and     their_step, mine
    and     my_step, unreached
    and     their_step, unreached
    or      my_reach, my_step
    or      their_reach, their_step
    or      my_step, their_step
    xor     unreached, my_step
    test    my_step, my_step
    jnz     .spread

    %macro WEIGH 3                              ; add or sub, cells, worth
        INVOKE  count_bits, %2
        imul    eax, %3
        %1      balance.d, eax
    %endmacro
    WEIGH   add, my_reach, GROUND_WORTH
    WEIGH   sub, their_reach, GROUND_WORTH
    not     mine
    not     theirs
    and     mine, my_reach
    and     theirs, their_reach
    WEIGH   add, mine, INK_WORTH
    WEIGH   sub, theirs, INK_WORTH
    mov     eax, balance.d
    RETURN
ENDPROC

GAME_TABLE inkwar_game
    TEXT_ENTRY name,            "inkwar"
    TEXT_ENTRY title,           "Ink War"
    TEXT_ENTRY summary,         "Claim cells and join them into the largest territory"
    TEXT_ENTRY instructions,    `Take turns to claim an empty cell: type row,col, counted from 1 at the top\n`, \
                                `left. When the board is full, the largest territory of cells joined side\n`, \
                                `to side wins. A tie goes to the second largest, and so on.\n`
    TEXT_ENTRY rules,           "Take turns to claim an empty cell. When the board is full, the largest ", \
                                "territory of cells joined side to side wins. A tie goes to the second ", \
                                "largest, and so on."
    TEXT_ENTRY prompt,          "Enter row,col (1,1 is the top left): "
    TEXT_ENTRY move_noun,       ""
    ENTRY style,                dd STYLE_PAINTS | STYLE_NUMBERS_TOP_LEFT
    ENTRY min_side,             dd SIDE
    ENTRY max_side,             dd SIDE
    ENTRY width,                dd SIDE
    ENTRY height,               dd SIDE
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,    20_000, 30, \
                                   3,   100_000, 10, \
                                   16,  600_000, 2
    PROC_ENTRY set_up,          inkwar_set_up
    PROC_ENTRY legal_moves,     inkwar_legal_moves
    PROC_ENTRY refusal,         inkwar_refusal
    PROC_ENTRY place,           inkwar_place
    PROC_ENTRY outcome,         inkwar_outcome
    PROC_ENTRY cell,            inkwar_cell
    PROC_ENTRY put,             inkwar_put
    PROC_ENTRY parse_move,      parse_row_and_column
    PROC_ENTRY format_move,     format_row_and_column
    PROC_ENTRY report,          inkwar_report
    PROC_ENTRY basic_moves,     inkwar_basic_moves
    PROC_ENTRY candidates,      inkwar_candidates
    PROC_ENTRY evaluate,        inkwar_evaluate
END_GAME_TABLE
