; Tic-tac-toe on N x N. The rules are those of games/lines; a move is a cell.

%include "include/prelude.inc"
%include "include/game.inc"
%include "games/lines/state.inc"

extern c4_lines_set_up, c4_moves_of_most_merit

CLASSIC_SIDE equ 3

PRIVATE tictactoe_set_up
    cmp     dword [rdi + Board.width], CLASSIC_SIDE
    jne     .unsolved
    mov     dword [rdi + Board.solved_by], SOLVED_BY_SEARCH
.unsolved:
    jmp     c4_lines_set_up
ENDPROC

PRIVATE tictactoe_legal_moves
    TEMP moves, rsi
    TEMP spot, r8
    TEMP cell, rcx
    TEMP cells, r9
    mov     cells.d, [rdi + Board.width]
    lea     spot, [rdi + Lines.spots + cells]
    imul    cells.d, cells.d
    xor     eax, eax
    xor     cell.d, cell.d
.next_spot:
    inc     spot
    cmp     byte [spot], WALL
    je      .next_spot
    mov     [moves + rax * 2], cell.w
    cmp     byte [spot], 1
    adc     eax, 0                              ; keep it if the cell is empty
    inc     cell.d
    cmp     cell.d, cells.d
    jb      .next_spot
    RETURN
ENDPROC

PRIVATE tictactoe_refusal
    ENTER_FRAME
    INVOKE  lines_cell
    test    eax, eax
    jz      .done
    LOAD_TEXT rax, "That cell is occupied: choose an empty one."
.done:
    RETURN
ENDPROC

; `row,col`, or on 3x3 a key of the numeric keypad.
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
    INVOKE  parse_row_and_column
    RETURN
ENDPROC

; Kinds of cell, as indices into a level's priorities.
INNER   equ 0
EDGE    equ 1
CORNER  equ 2
CENTRE  equ 3                                   ; one cell, or four on a board of even size

; Wins and blocks come first, then cells by priority, and reading order settles every tie.
;   int32_t merit_by_priority(const Board *board, uint32_t cell, const uint8_t priorities[4])
PRIVATE merit_by_priority
    KEEP cell, rbx
    KEEP priority, r12
    TEMP last, r8
    TEMP priorities, r9
    TEMP kind, r10
    TEMP central, r11
    ENTER_FRAME
    mov     cell.d, esi
    mov     priorities, rdx
    mov     eax, cell.d
    xor     edx, edx
    mov     last.d, [rdi + Board.width]
    div     last.d
    dec     last.d
    xor     kind.d, kind.d
    xor     central.d, central.d
    %macro CLASSIFY 1                           ; a row or a column
        add     %1, %1
        sub     %1, last.d
        imul    %1, %1                          ; twice its distance from the middle, squared
        cmp     %1, 2
        adc     central.d, 0
        mov     ecx, last.d
        imul    ecx, ecx
        cmp     %1, ecx
        sbb     kind.d, -1                      ; on an edge: one more
    %endmacro
    CLASSIFY eax
    CLASSIFY edx
    mov     eax, CENTRE
    cmp     central.d, 2
    cmove   kind.d, eax
    movzx   priority.d, byte [priorities + kind]

    INVOKE  lines_urgency, rdi, cell.d
    test    eax, eax
    lea     eax, [rax + CENTRE]
    cmovz   eax, priority.d
    RANK_MOVE eax, cell.d
    RETURN
ENDPROC

PRIVATE basic_merit
    lea     rdx, [basic_priorities]
    jmp     merit_by_priority
ENDPROC

PRIVATE corners_merit
    lea     rdx, [corners_priorities]
    jmp     merit_by_priority
ENDPROC

PRIVATE tictactoe_basic_moves
    lea     rdx, [basic_merit]
    jmp     c4_moves_of_most_merit
ENDPROC

PRIVATE tictactoe_corners_moves
    lea     rdx, [corners_merit]
    jmp     c4_moves_of_most_merit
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
    TEXT_ENTRY prompt,          "Enter row,col (1,1 is the top left): "
    TEXT_ENTRY move_noun,       ""
    ENTRY style,                dd STYLE_NUMBERS_TOP_LEFT | STYLE_ASKS_SIZE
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
    PROC_ENTRY legal_moves,     tictactoe_legal_moves
    PROC_ENTRY refusal,         tictactoe_refusal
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
