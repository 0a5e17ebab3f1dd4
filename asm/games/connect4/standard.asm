; Connect Four on 7x6. The state is a pair of bitboards; a move is a column.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "games/connect4/common.inc"

MINE    equ Board.state + Bitboards.mine
THEIRS  equ Board.state + Bitboards.theirs

; Changes the cell in esi, counted in reading order, into its bit number in ecx. Uses eax and edx.
%macro CELL_TO_BIT 0
    mov     eax, esi
    xor     edx, edx
    mov     ecx, COLUMNS
    div     ecx
    lea     ecx, [rdx * STEP_RIGHT + ROWS - 1]
    sub     ecx, eax
%endmacro

PRIVATE standard_set_up
    mov     qword [rdi + Board.state_used], Bitboards_size
    mov     dword [rdi + Board.solved_by], SOLVED_BY_SOLVER
    RETURN
ENDPROC

; Lists the columns in which `cells` has a bit, in the given order. Returns how many.
;   uint32_t list_columns(uint64_t cells, uint16_t *moves, const uint8_t order[7])
PRIVATE list_columns
    TEMP cells, rdi
    TEMP moves, rsi
    TEMP order, rdx
    TEMP index, r8
    xor     eax, eax
    xor     index.d, index.d
.next_column:
    movzx   ecx, byte [order + index]
    mov     [moves + rax * 2], cx
    shl     ecx, 3
    mov     r9, cells
    shr     r9, cl
    cmp     r9b, 1
    sbb     eax, -1                             ; keep it if its byte is not zero
    inc     index.d
    cmp     index.d, COLUMNS
    jb      .next_column
    RETURN
ENDPROC

PRIVATE standard_legal_moves
    KEEP moves, rbx
    ENTER_FRAME
    mov     moves, rsi
    mov     rax, rdi
    INVOKE  bitboard_playable, [rax + MINE], [rax + THEIRS]
    INVOKE  list_columns, rax, moves, &[left_to_right]
    RETURN
ENDPROC

PRIVATE standard_refusal
    mov     esi, esi
    movzx   ecx, byte [rdi + MINE + rsi]
    or      cl, [rdi + THEIRS + rsi]
    xor     eax, eax
    cmp     cl, FIRST_COLUMN
    jne     .done
    LOAD_TEXT rax, COLUMN_FULL
.done:
    RETURN
ENDPROC

PRIVATE standard_place
    KEEP column, rbx
    ENTER_FRAME
    mov     column.d, esi
    INVOKE  bitboard_drop, &[rdi + Board.state], column.d
    bsf     rax, rax
    and     eax, STEP_RIGHT - 1                 ; its height
    imul    eax, -COLUMNS
    lea     eax, [rax + column + CELLS - COLUMNS]
    RETURN
ENDPROC

PRIVATE standard_outcome
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi
    cmp     dword [board + Board.last_cell], 0  ; set up by hand, either side may have a four
    jge     .reached_by_play
    INVOKE  bitboard_fours, [board + MINE]
    test    rax, rax
    jz      .reached_by_play
    mov     eax, [board + Board.turn]
    inc     eax
    RETURN
.reached_by_play:
    INVOKE  bitboard_outcome, &[board + Board.state]
    RETURN
ENDPROC

PRIVATE standard_cell
    KEEP bit, rbx
    KEEP owner, r12
    TEMP stones, r8
    ENTER_FRAME
    CELL_TO_BIT
    mov     bit.d, ecx
    mov     owner.d, [rdi + Board.turn]
    mov     stones, [rdi + MINE]
    bt      stones, bit
    jc      .owned
    xor     owner.d, 1
    mov     stones, [rdi + THEIRS]
    xor     eax, eax
    bt      stones, bit
    jnc     .done
.owned:
    INVOKE  bitboard_fours, stones
    bt      rax, bit
    sbb     eax, eax
    and     eax, CELL_WINNING
    lea     eax, [rax + owner + 1]
.done:
    RETURN
ENDPROC

PRIVATE standard_put
    TEMP whose, r8                              ; 0 for the side to move
    lea     whose.d, [rdx - 1]
    xor     whose.d, [rdi + Board.turn]
    and     whose.d, 1
    CELL_TO_BIT
    mov     eax, 1
    shl     rax, cl
    or      [rdi + MINE + whose * 8], rax
    RETURN
ENDPROC

; The cells that win; or else those that stop the opponent winning; or else all playable ones.
;   uint64_t pressing_cells(const Board *board)
PRIVATE pressing_cells
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi
    INVOKE  bitboard_wins, [board + MINE], [board + THEIRS]
    test    rax, rax
    jnz     .done
    INVOKE  bitboard_wins, [board + THEIRS], [board + MINE]
    test    rax, rax
    jnz     .done
    INVOKE  bitboard_playable, [board + MINE], [board + THEIRS]
.done:
    RETURN
ENDPROC

; Serves for `basic` too, which draws lots among the same moves.
PRIVATE standard_candidates
    KEEP moves, rbx
    ENTER_FRAME
    mov     moves, rsi
    INVOKE  pressing_cells
    INVOKE  list_columns, rax, moves, &[centre_outwards]
    RETURN
ENDPROC

section .rodata
left_to_right:      db 0, 1, 2, 3, 4, 5, 6
centre_outwards:    db 3, 2, 4, 1, 5, 0, 6

GAME_TABLE connect4_standard_game
    CONNECT4_DESCRIPTION
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,   100_000, 135, \
                                   6,   100_000, 45, \
                                   14,  400_000, 3
    PROC_ENTRY set_up,          standard_set_up
    PROC_ENTRY legal_moves,     standard_legal_moves
    PROC_ENTRY refusal,         standard_refusal
    PROC_ENTRY place,           standard_place
    PROC_ENTRY outcome,         standard_outcome
    PROC_ENTRY cell,            standard_cell
    PROC_ENTRY put,             standard_put
    PROC_ENTRY parse_move,      parse_column
    PROC_ENTRY format_move,     format_column
    PROC_ENTRY basic_moves,     standard_candidates
    PROC_ENTRY candidates,      standard_candidates
    PROC_ENTRY evaluate,        standard_evaluate
END_GAME_TABLE
