; Ink War: claim cells until the board is full; the largest territory wins. A move is a cell.

%include "include/prelude.inc"
%include "include/game.inc"
%include "include/grid8.inc"

extern c4_append_cells, c4_moves_of_most_merit

SIDE        equ 8
INNER_CELLS equ 0x0000_3c3c_3c3c_0000

PRIVATE inkwar_set_up
    mov     qword [rdi + Board.state_used], 2 * 8
    mov     dword [rdi + Board.listing_cost], 1
    RETURN
ENDPROC

PRIVATE inkwar_legal_moves
    mov     rdx, [rdi + OWNED]
    or      rdx, [rdi + OWNED + 8]
    not     rdx
    mov     rdi, rsi
    xor     esi, esi
    jmp     c4_append_cells
ENDPROC

PRIVATE inkwar_refusal
    ENTER_FRAME
    INVOKE  grid_owner
    test    eax, eax
    jz      .done
    LOAD_TEXT rax, "That cell is already claimed: choose an empty one."
.done:
    RETURN
ENDPROC

PRIVATE inkwar_put
    dec     edx
    and     edx, 1
    xor     ecx, ecx
    bts     rcx, rsi
    or      [rdi + OWNED + rdx * 8], rcx
    mov     eax, esi                            ; for inkwar_place
    RETURN
ENDPROC

PRIVATE inkwar_place
    mov     edx, [rdi + Board.turn]
    inc     edx
    jmp     inkwar_put
ENDPROC

; The largest orthogonally connected group of the cells: its size in rax, and its cells in rdx.
;   struct { uint64_t size, cells; } largest_territory(uint64_t cells)
PRIVATE largest_territory
    TEMP unvisited, rsi
    TEMP territory, rcx
    TEMP best_size, r8
    TEMP best, r9
    ENTER_FRAME
    mov     unvisited, rdi
    xor     best_size.d, best_size.d
    xor     best.d, best.d
.next_territory:
    mov     rdi, unvisited
    neg     rdi
    and     rdi, unvisited                      ; the lowest cell
    jz      .done
    INVOKE  flood
    mov     territory, rax
    xor     unvisited, territory
    INVOKE  count_bits, territory
    cmp     eax, best_size.d
    cmova   best_size.d, eax
    cmova   best, territory
    jmp     .next_territory
.done:
    mov     eax, best_size.d
    mov     rdx, best
    RETURN
ENDPROC

; On a full board, compares the territories from the largest down.
PRIVATE inkwar_outcome
    KEEP x_cells, rbx
    KEEP o_cells, r12
    KEEP x_size, r13
    ENTER_FRAME
    mov     eax, PLAYING
    cmp     dword [rdi + Board.plies], SIDE * SIDE
    jb      .done
    mov     x_cells, [rdi + OWNED]
    mov     o_cells, [rdi + OWNED + 8]
.compare_largest:
    INVOKE  largest_territory, x_cells
    mov     x_size.d, eax
    xor     x_cells, rdx
    INVOKE  largest_territory, o_cells
    xor     o_cells, rdx
    cmp     x_size.d, eax
    mov     eax, X_WON
    ja      .done
    mov     eax, O_WON
    jb      .done
    test    x_size.d, x_size.d
    jnz     .compare_largest
    mov     eax, DRAWN
.done:
    RETURN
ENDPROC

PRIVATE inkwar_cell
    KEEP cell, rbx
    KEEP owner, r12
    ENTER_FRAME
    mov     cell.d, esi
    INVOKE  grid_owner
    test    eax, eax
    jz      .done
    cmp     eax, [rdi + Board.outcome]
    jne     .done
    mov     owner.d, eax
    INVOKE  largest_territory, [rdi + OWNED - 8 + owner * 8]
    bt      rdx, cell
    sbb     eax, eax
    and     eax, CELL_WINNING
    or      eax, owner.d
.done:
    RETURN
ENDPROC

PRIVATE inkwar_report
    KEEP board, rbx
    KEEP note, r12
    KEEP x_size, r13
    ENTER_FRAME
    mov     board, rdi
    mov     note, rsi
    INVOKE  largest_territory, [board + OWNED]
    mov     x_size.d, eax
    INVOKE  largest_territory, [board + OWNED + 8]
    NOTE    note, "Largest territory: X %d, O %d.", x_size.d, eax
    mov     eax, 1
    RETURN
ENDPROC

;   int32_t own_neighbours(const Board *board, uint32_t cell)
PRIVATE own_neighbours
    ENTER_FRAME
    LOAD_SIDES r8, rdx, rdi
    xor     ecx, ecx
    bts     rcx, rsi
    NEIGHBOURS rdi, rcx, rdx
    and     rdi, r8
    INVOKE  count_bits
    RETURN
ENDPROC

PRIVATE inkwar_basic_moves
    lea     rdx, [own_neighbours]
    jmp     c4_moves_of_most_merit
ENDPROC

; The empty cells beside both sides' ink, then those beside either's. Far cells are left out,
; except for the middle of the board.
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
    %macro LIST_CELLS 1-2 -1                    ; those in both sets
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

; Both sides' largest territories spread a step at a time, over empty cells and their own ink.
; Counts the ground that each reaches first, and more for the ink that it gathers.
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
