; Tic-tac-toe on N x N. The rules are those of games/lines; a move is a cell.

%include "include/prelude.inc"
%include "include/game.inc"
%include "games/lines/state.inc"

CLASSIC_SIDE equ 3

; Game.set_up. Only 3x3 is small enough to search to the end.
;   void tictactoe_set_up(Board *board)
PRIVATE tictactoe_set_up
    TEMP board, rdi
    ENTER_FRAME
    cmp     dword [board + Board.width], CLASSIC_SIDE
    jne     .unsolved
    mov     dword [board + Board.solved_by], SOLVED_BY_SEARCH
.unsolved:
    INVOKE  lines_set_up, board
    RETURN
ENDPROC

; Game.parse_move for `row,col`, or on 3x3 a key of the numeric keypad.
;   int32_t tictactoe_parse_move(const Board *board, const char *text, size_t length, Note *why)
PRIVATE tictactoe_parse_move
    TEMP key, rax
    ENTER_FRAME
    cmp     dword [rdi + Board.width], CLASSIC_SIDE
    jne     .not_a_key
    cmp     rdx, 1
    jne     .not_a_key
    movzx   key.d, byte [rsi]
    sub     key.d, '1'
    cmp     key.d, 9
    jae     .not_a_key
    lea     rdx, [keypad]
    movzx   eax, byte [rdx + key]
    RETURN
.not_a_key:
    INVOKE  parse_row_and_column, rdi, rsi, rdx, rcx
    RETURN
ENDPROC

; Kinds of cell, as indices into a level's priorities.
INNER   equ 0
EDGE    equ 1
CORNER  equ 2
CENTRE  equ 3                                   ; one cell, or four on a board of even size

; INNER, EDGE, CORNER or CENTRE.
;   uint32_t kind_of_cell(uint32_t side, uint32_t cell)
PRIVATE kind_of_cell
    TEMP last, rdi                              ; the last row or column
    TEMP edges, r8                              ; of the cell's row and column, how many are outermost
    TEMP middles, r9                            ; and how many are in the middle
    mov     eax, esi
    xor     edx, edx
    div     edi                                 ; eax = the row, edx = the column
    dec     last.d
    xor     edges.d, edges.d
    xor     middles.d, middles.d
    %macro CLASSIFY 1                           ; a row or a column; changes ecx
        mov     ecx, last.d
        sub     ecx, %1                         ; counted from the far side
        cmp     %1, ecx
        jbe     %%nearer_side_known
        xchg    %1, ecx
    %%nearer_side_known:
        test    %1, %1
        jnz     %%inside
        inc     edges.d
    %%inside:
        sub     ecx, %1
        cmp     ecx, 1
        ja      %%off_centre
        inc     middles.d
    %%off_centre:
    %endmacro
    CLASSIFY eax
    CLASSIFY edx
    cmp     middles.d, 2
    je      .centre
    mov     eax, edges.d                        ; INNER, EDGE or CORNER
    RETURN
.centre:
    mov     eax, CENTRE
    RETURN
ENDPROC

; Wins and blocks come first, then cells by priority, and reading order settles every tie.
;   int32_t merit_by_priority(const Board *board, uint32_t cell, const uint8_t priorities[4])
PRIVATE merit_by_priority
    KEEP board, rbx
    KEEP cell, r12
    KEEP priorities, r13
    %assign TOP_PRIORITY 3
    ENTER_FRAME
    mov     board, rdi
    mov     cell.d, esi
    mov     priorities, rdx
    INVOKE  lines_urgency, board, cell.d
    test    eax, eax
    jz      .quiet_move
    add     eax, TOP_PRIORITY
    jmp     .rank
.quiet_move:
    INVOKE  kind_of_cell, dword [board + Board.width], cell.d
    movzx   eax, byte [priorities + rax]
.rank:
    RANK_MOVE eax, cell.d
    RETURN
ENDPROC

; How much `basic` likes a move: it prefers the centre to a corner.
;   int32_t basic_merit(const Board *board, uint32_t cell)
PRIVATE basic_merit
    ENTER_FRAME
    INVOKE  merit_by_priority, rdi, esi, &[basic_priorities]
    RETURN
ENDPROC

; How much `corners` likes a move: it prefers a corner to the centre.
;   int32_t corners_merit(const Board *board, uint32_t cell)
PRIVATE corners_merit
    ENTER_FRAME
    INVOKE  merit_by_priority, rdi, esi, &[corners_priorities]
    RETURN
ENDPROC

; Game.basic_moves: the one move that `basic` likes best.
;   uint32_t tictactoe_basic_moves(const Board *board, uint16_t *moves)
PRIVATE tictactoe_basic_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[basic_merit]
    RETURN
ENDPROC

; Game.corners_moves: the one move that `corners` likes best.
;   uint32_t tictactoe_corners_moves(const Board *board, uint16_t *moves)
PRIVATE tictactoe_corners_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[corners_merit]
    RETURN
ENDPROC

section .rodata
keypad:         db 6, 7, 8,  3, 4, 5,  0, 1, 2
;                  inner, edge, corner, centre
basic_priorities:   db 0,     1,    2,      3
corners_priorities: db 0,     1,    3,      2

GAME_TABLE tictactoe_game
    TEXT_ENTRY name,            "tictactoe"
    TEXT_ENTRY title,           "Tic-tac-toe"
    TEXT_ENTRY summary,         "Make a line on a square board, from 3x3 to 25x25"
    TEXT_ENTRY instructions,    `Take turns to mark a cell: type row,col, counted from 1 at the top left.\n`, \
                                `On 3x3 one digit will do, as on a numeric keypad: 7 8 9 is the top row.\n`
    TEXT_ENTRY rules,           "Take turns to mark an empty cell. The first to get %d in a row, ", \
                                "column or diagonal wins. A full board is a draw."
    TEXT_ENTRY prompt,          "Enter row,col (1,1 is the top left): "
    TEXT_ENTRY move_noun,       ""
    ENTRY style,                dd STYLE_NUMBERS_TOP_LEFT | STYLE_ASKS_SIZE | STYLE_SQUARE
    ENTRY min_side,             dd CLASSIC_SIDE
    ENTRY max_side,             dd MAX_SIDE
    ENTRY width,                dd CLASSIC_SIDE
    ENTRY height,               dd CLASSIC_SIDE
    ENTRY connect,              dd MAX_SIDE
    ;                              depth, nodes, noise
    ENTRY strengths,            dd 2,    100_000, 60, \
                                   4,    400_000, 20, \
                                   12, 1_500_000, 6
    PROC_ENTRY set_up,          tictactoe_set_up
    PROC_ENTRY legal_moves,     lines_empty_cells
    PROC_ENTRY refusal,         lines_refuse_occupied
    PROC_ENTRY place,           lines_place
    PROC_ENTRY outcome,         lines_outcome
    PROC_ENTRY cell,            lines_cell
    PROC_ENTRY put,             lines_put
    PROC_ENTRY parse_move,      tictactoe_parse_move
    PROC_ENTRY format_move,     format_row_and_column
    PROC_ENTRY basic_moves,     tictactoe_basic_moves
    PROC_ENTRY corners_moves,   tictactoe_corners_moves
    PROC_ENTRY candidates,      lines_candidates
    PROC_ENTRY evaluate,        lines_evaluate
END_GAME_TABLE
