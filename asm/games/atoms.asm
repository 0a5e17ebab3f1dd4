; Atoms: cells fill up, explode at four and take over their neighbours. A move is a cell.
;
; The counts are kept as three bitboards, one for each binary digit, so that a whole wave of
; explosions is four additions.

%include "include/prelude.inc"
%include "include/game.inc"
%include "include/grid8.inc"

struc Atoms, Board.state
    .owned:     resq 2
    .ones:      resq 1
    .twos:      resq 1
    .fours:     resq 1                          ; the cells about to explode
    .exploded:  resq 1                          ; in the latest move
    .captured:  resq 1
endstruc

SIDE equ 8

; Adds one atom to each of the cells. Changes `cells` and rdx.
%macro ADD_ATOMS 2                              ; board, cells
    mov     rdx, [%1 + Atoms.ones]
    xor     [%1 + Atoms.ones], %2
    and     %2, rdx                             ; the carries
    mov     rdx, [%1 + Atoms.twos]
    xor     [%1 + Atoms.twos], %2
    and     %2, rdx
    or      [%1 + Atoms.fours], %2
%endmacro

; Game.set_up.
;   void atoms_set_up(Board *board)
PRIVATE atoms_set_up
    mov     qword [rdi + Board.state_used], Atoms_size
    mov     dword [rdi + Board.listing_cost], 2
    RETURN
ENDPROC

; Game.legal_moves: lists the cells that are not the opponent's, and returns how many.
;   uint32_t atoms_legal_moves(const Board *board, uint16_t *moves)
PRIVATE atoms_legal_moves
    TEMP moves, rsi
    TEMP open, rdx
    ENTER_FRAME
    LOAD_SIDES rcx, open, rdi
    not     open
    INVOKE  append_cells, moves, 0, open
    RETURN
ENDPROC

; Game.refusal: null unless the cell is the opponent's.
;   const char *atoms_refusal(const Board *board, uint32_t cell)
PRIVATE atoms_refusal
    TEMP cell, rsi
    TEMP theirs, rdx
    LOAD_SIDES rcx, theirs, rdi
    bt      theirs, cell
    jc      .opponents
    xor     eax, eax
    RETURN
.opponents:
    LOAD_TEXT rax, "That cell is your opponent's: choose an empty one or your own."
    RETURN
ENDPROC

; Game.place: adds an atom to the cell, and returns the cell. Explosions are left to atoms_wave.
;   uint32_t atoms_place(Board *board, uint32_t cell)
PRIVATE atoms_place
    TEMP board, rdi
    TEMP atom, rcx
    xor     atom.d, atom.d
    mov     [board + Atoms.exploded], atom
    mov     [board + Atoms.captured], atom
    bts     atom, rsi
    mov     eax, [board + Board.turn]
    or      [board + Atoms.owned + rax * 8], atom
    ADD_ATOMS board, atom
    mov     eax, esi
    RETURN
ENDPROC

; Game.wave: every cell that holds four or more explodes at once. Returns 0 if none did.
;   uint32_t atoms_wave(Board *board)
PRIVATE atoms_wave
    TEMP board, rdi
    TEMP bursting, rsi
    TEMP hit, r8
    TEMP mover, r9
    xor     eax, eax
    mov     bursting, [board + Atoms.fours]
    test    bursting, bursting
    jz      .still
    mov     [board + Atoms.fours], rax
    or      [board + Atoms.exploded], bursting
    xor     hit.d, hit.d
    %macro SCATTER 1
        MOVE_CELLS rcx, bursting, %1
        or      hit, rcx
        ADD_ATOMS board, rcx
    %endmacro
    SCATTER left
    SCATTER right
    SCATTER up
    SCATTER down

    mov     mover.d, [board + Board.turn]
    mov     rcx, [board + Atoms.ones]
    or      rcx, [board + Atoms.twos]
    or      rcx, [board + Atoms.fours]          ; an emptied cell is nobody's
    mov     rdx, [board + Atoms.owned + mover * 8]
    or      rdx, hit
    and     rdx, rcx
    mov     [board + Atoms.owned + mover * 8], rdx
    xor     mover.d, 1
    and     hit, [board + Atoms.owned + mover * 8]
    xor     [board + Atoms.owned + mover * 8], hit
    or      [board + Atoms.captured], hit
    mov     eax, 1
.still:
    RETURN
ENDPROC

; Game.outcome: once both sides have moved, one with no cells has lost.
;   uint32_t atoms_outcome(const Board *board)
PRIVATE atoms_outcome
    TEMP board, rdi
    cmp     dword [board + Board.plies], 2
    jb      .playing
    mov     eax, X_WON
    cmp     qword [board + Atoms.owned + 8], 0
    je      .done
    mov     eax, O_WON
    cmp     qword [board + Atoms.owned], 0
    je      .done
    mov     eax, DRAWN
    cmp     dword [board + Board.plies], MAX_PLIES
    jae     .done
.playing:
    mov     eax, PLAYING
.done:
    RETURN
ENDPROC

; Game.cell: the owner and the count.
;   uint32_t atoms_cell(const Board *board, uint32_t cell)
PRIVATE atoms_cell
    KEEP board, rbx
    KEEP cell, r12
    ENTER_FRAME
    mov     board, rdi
    mov     cell.d, esi
    INVOKE  grid_owner, board, cell.d
    %macro ADD_DIGIT 2                          ; its bitboard, its value
        mov     rdx, [board + %1]
        bt      rdx, cell
        jnc     %%digit_clear
        add     eax, %2 << CELL_COUNT_SHIFT
    %%digit_clear:
    %endmacro
    ADD_DIGIT Atoms.ones, 1
    ADD_DIGIT Atoms.twos, 2
    ADD_DIGIT Atoms.fours, 4
    RETURN
ENDPROC

; Game.put: gives an empty cell an owner and one to three atoms.
;   void atoms_put(Board *board, uint32_t cell, uint32_t contents)
PRIVATE atoms_put
    TEMP board, rdi
    TEMP cell, rsi
    TEMP contents, rdx
    TEMP bit, rcx
    TEMP side, rax
    xor     bit.d, bit.d
    bts     bit, cell
    lea     side.d, [contents - 1]
    and     side.d, 1
    or      [board + Atoms.owned + side * 8], bit
    test    contents.d, 1 << CELL_COUNT_SHIFT
    jz      .ones_set
    or      [board + Atoms.ones], bit
.ones_set:
    test    contents.d, 2 << CELL_COUNT_SHIFT
    jz      .twos_set
    or      [board + Atoms.twos], bit
.twos_set:
    RETURN
ENDPROC

; Game.parse_move for `x,y`: the column comes first. A lone x is half a move.
;   int32_t atoms_parse_move(const Board *board, const char *text, size_t length, Note *why)
PRIVATE atoms_parse_move
    KEEP why, rbx
    KEEP given, r12
    KEEP column, r13
    LOCAL numbers, 8
    ENTER_FRAME
    mov     why, rcx
    INVOKE  read_pair, rsi, rdx, &[numbers]
    mov     given.d, eax
    test    eax, eax
    jz      .malformed
    INVOKE  check_range, dword [numbers], SIDE, "There is no column %d: x goes from 1 to %d.", why
    test    eax, eax
    js      .done
    cmp     given.d, 1
    je      .ask_for_y
    mov     column.d, eax
    INVOKE  check_range, dword [numbers + 4], SIDE, "There is no row %d: y goes from 1 to %d.", why
    test    eax, eax
    js      .done
    lea     eax, [column + rax * SIDE]
.done:
    RETURN
.ask_for_y:
    NOTE    why, "Enter y (row): "
    mov     eax, HALF_MOVE
    RETURN
.malformed:
    NOTE    why, "That is not x,y: type a column and a row from 1 to %d, such as 2,3.", SIDE
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Game.format_move for `x,y`.
;   void atoms_format_move(const Board *board, uint32_t cell, char text[MOVE_TEXT_SIZE])
PRIVATE atoms_format_move
    TEMP text, rdx
    TEMP column, rsi
    TEMP row, rcx
    ENTER_FRAME
    mov     row.d, esi
    shr     row.d, 3
    and     column.d, SIDE - 1
    INVOKE  write_pair, text, column.d, row.d
    RETURN
ENDPROC

; Game.report: what the last move set off. Returns 0 if nothing exploded.
;   uint32_t atoms_report(const Board *board, Note *note)
PRIVATE atoms_report
    KEEP board, rbx
    KEEP note, r12
    KEEP exploded, r13
    ENTER_FRAME
    mov     board, rdi
    mov     note, rsi
    INVOKE  count_bits, [board + Atoms.exploded]
    mov     exploded.d, eax
    test    eax, eax
    jz      .done
    INVOKE  count_bits, [board + Atoms.captured]
    cmp     exploded.d, 1
    je      .one_cell
    NOTE    note, "%d cells exploded, %d captured.", exploded.d, eax
    jmp     .noted
.one_cell:
    NOTE    note, "%d cell exploded, %d captured.", exploded.d, eax
.noted:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; How many cells a move captures. A winning move captures them all, so none has more merit.
;   int32_t captures(const Board *board, uint32_t move)
PRIVATE captures
    KEEP move, rbx
    LOCAL trial, Board_size
    ENTER_FRAME
    mov     move.d, esi
    mov     rsi, rdi
    INVOKE  copy_board, &[trial], rsi
    INVOKE  play_move, &[trial], move.d
    INVOKE  count_bits, [trial + Atoms.captured]
    RETURN
ENDPROC

; Game.basic_moves: the moves that capture most.
;   uint32_t atoms_basic_moves(const Board *board, uint16_t *moves)
PRIVATE atoms_basic_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[captures]
    RETURN
ENDPROC

; Game.candidates: our fullest cells first, then empty ones beside ours, then every other move.
;   uint32_t atoms_candidates(const Board *board, uint16_t *moves)
PRIVATE atoms_candidates
    KEEP board, rbx
    KEEP moves, r12
    KEEP mine, r13
    KEEP unlisted, r14
    ENTER_FRAME
    mov     board, rdi
    mov     moves, rsi
    LOAD_SIDES mine, unlisted, board
    not     unlisted
    xor     eax, eax
    %macro LIST_CELLS 0                         ; appends those in rdx; eax counts the list
        and     rdx, unlisted
        xor     unlisted, rdx
        INVOKE  append_cells, moves, eax, rdx
    %endmacro
    mov     rdx, [board + Atoms.twos]
    and     rdx, [board + Atoms.ones]
    LIST_CELLS
    mov     rdx, [board + Atoms.twos]
    LIST_CELLS
    mov     rdx, mine
    LIST_CELLS
    NEIGHBOURS rdx, mine, rcx
    LIST_CELLS
    mov     rdx, unlisted
    LIST_CELLS
    RETURN
ENDPROC

; What a set of cells is worth: one for each cell and one for each atom.
;   uint32_t material(const Board *board, uint64_t cells)
PRIVATE material
    KEEP ones, rbx
    KEEP twos, r12
    KEEP total, r13
    TEMP cells, rsi
    ENTER_FRAME
    mov     ones, [rdi + Atoms.ones]
    and     ones, cells
    mov     twos, [rdi + Atoms.twos]
    and     twos, cells
    INVOKE  count_bits, cells
    mov     total.d, eax
    INVOKE  count_bits, ones
    add     total.d, eax
    INVOKE  count_bits, twos
    lea     eax, [total + rax * 2]
    RETURN
ENDPROC

; Game.evaluate: material, with the opponent's cells that our chains of threes reach counted as
; half lost.
;   int32_t atoms_evaluate(const Board *board)
PRIVATE atoms_evaluate
    KEEP board, rbx
    KEEP mine, r12
    KEEP theirs, r13
    KEEP balance, r14
    ENTER_FRAME
    mov     board, rdi
    LOAD_SIDES mine, theirs, board
    INVOKE  material, board, mine
    mov     balance.d, eax
    INVOKE  material, board, theirs
    sub     balance.d, eax
    mov     rsi, [board + Atoms.ones]
    and     rsi, [board + Atoms.twos]
    and     mine, rsi
    INVOKE  flood, mine, rsi
    NEIGHBOURS rsi, rax, rdx
    and     rsi, theirs
    INVOKE  material, board, rsi
    add     eax, balance.d
    shl     eax, 2
    RETURN
ENDPROC

GAME_TABLE atoms_game
    TEXT_ENTRY name,            "atoms"
    TEXT_ENTRY title,           "Atoms"
    TEXT_ENTRY summary,         "Pile up atoms until they explode and capture their neighbours"
    TEXT_ENTRY instructions,    `Take turns to add an atom to an empty cell or one of your own: type x,y,\n`, \
                                `the column first. At four atoms a cell explodes, and its neighbours gain\n`, \
                                `an atom each and become yours. Whoever is left with no atoms loses.\n`
    TEXT_ENTRY rules,           "Take turns to add an atom to an empty cell or one of your own. At four ", \
                                "atoms a cell explodes, and its neighbours gain an atom each and become ", \
                                "yours. Whoever is left with no atoms loses. A cell marked 3X holds ", \
                                "three of X's."
    TEXT_ENTRY prompt,          "Enter x,y (column, then row): "
    TEXT_ENTRY move_noun,       ""
    ENTRY style,                dd STYLE_COUNTS | STYLE_NUMBERS_TOP_LEFT | STYLE_NUMBERS_BOTTOM | STYLE_NUMBERS_RIGHT
    ENTRY min_side,             dd SIDE
    ENTRY max_side,             dd SIDE
    ENTRY width,                dd SIDE
    ENTRY height,               dd SIDE
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,    20_000, 24, \
                                   3,   100_000, 8, \
                                   6,   600_000, 2
    PROC_ENTRY set_up,          atoms_set_up
    PROC_ENTRY legal_moves,     atoms_legal_moves
    PROC_ENTRY refusal,         atoms_refusal
    PROC_ENTRY place,           atoms_place
    PROC_ENTRY wave,            atoms_wave
    PROC_ENTRY outcome,         atoms_outcome
    PROC_ENTRY cell,            atoms_cell
    PROC_ENTRY put,             atoms_put
    PROC_ENTRY parse_move,      atoms_parse_move
    PROC_ENTRY format_move,     atoms_format_move
    PROC_ENTRY report,          atoms_report
    PROC_ENTRY basic_moves,     atoms_basic_moves
    PROC_ENTRY candidates,      atoms_candidates
    PROC_ENTRY evaluate,        atoms_evaluate
END_GAME_TABLE
