; What can be done with a board, whichever game it belongs to.

%include "include/prelude.inc"

; Makes an empty board, whatever the memory held before.
;   void empty_board(Board *board, const Game *game, const Shape *shape)
; The game has this shape, and no default is left to fill in.
PROC empty_board
    TEMP board, r8
    TEMP game, rsi
    TEMP shape, rdx
    ENTER_FRAME
    mov     board, rdi
    xor     eax, eax
    mov     ecx, Board_size
    rep stosb                                   ; writes al to rcx bytes, from rdi on

    mov     [board + Board.game], game
    mov     eax, [shape + Shape.width]
    mov     [board + Board.width], eax
    mov     eax, [shape + Shape.height]
    mov     [board + Board.height], eax
    mov     eax, [shape + Shape.connect]
    mov     [board + Board.connect], eax
    mov     dword [board + Board.last_cell], -1
    GAME    set_up, board
    RETURN
ENDPROC

; Procedure 5. Makes an empty board and returns 1; or 0, with a note, if the game has no such shape.
;   uint32_t new_board(Board *board, const Game *game, const Shape *shape, Note *why)
PROC new_board
    TEMP board, rdi
    TEMP game, rsi
    TEMP shape, rdx
    TEMP why, r10
    TEMP width, r8
    TEMP height, r9
    TEMP shortest, rax
    TEMP longest, rcx
    LOCAL settled, Shape_size
    ENTER_FRAME
    mov     why, rcx

    ; 1. The sides. Zero asks for the game's default.
    mov     width.d, [shape + Shape.width]
    test    width.d, width.d
    jnz     .width_known
    mov     width.d, [game + Game.width]
.width_known:
    mov     height.d, [shape + Shape.height]
    test    height.d, height.d
    jnz     .height_known
    mov     height.d, [game + Game.height]
.height_known:
    mov     shortest.d, width.d
    mov     longest.d, height.d
    cmp     shortest.d, longest.d
    jbe     .sides_in_order
    xchg    shortest.d, longest.d
.sides_in_order:
    cmp     shortest.d, [game + Game.min_side]
    jb      .no_such_size
    cmp     longest.d, [game + Game.max_side]
    ja      .no_such_size
    test    dword [game + Game.style], STYLE_SQUARE
    jz      .size_is_fine
    cmp     width.d, height.d
    jne     .not_square

    ; 2. The length of a line. The default is cut to fit the board.
.size_is_fine:
    mov     eax, [shape + Shape.connect]
    test    eax, eax
    jnz     .check_line_length
    mov     eax, [game + Game.connect]
    cmp     eax, longest.d
    jbe     .shape_is_fine
    mov     eax, longest.d
    jmp     .shape_is_fine
.check_line_length:
    cmp     dword [game + Game.connect], 0
    je      .has_no_lines
    cmp     eax, MIN_CONNECT
    jb      .no_such_line
    cmp     eax, longest.d
    ja      .no_such_line

    ; 3. The board itself.
.shape_is_fine:
    mov     [settled + Shape.width], width.d
    mov     [settled + Shape.height], height.d
    mov     [settled + Shape.connect], eax
    INVOKE  empty_board, board, game, &[settled]
    mov     eax, 1
    RETURN

.no_such_size:
    mov     eax, [game + Game.min_side]
    mov     ecx, [game + Game.max_side]
    cmp     eax, ecx
    je      .has_one_size
    NOTE    why, "Each side of the board must be from %d to %d.", eax, ecx
    jmp     .refuse
.has_one_size:
    NOTE    why, "This game is always played on %dx%d.", eax, eax
    jmp     .refuse
.not_square:
    NOTE    why, "This game needs a square board, not %dx%d.", width.d, height.d
    jmp     .refuse
.has_no_lines:
    NOTE    why, "This game is not about lines, so it has no number to connect."
    jmp     .refuse
.no_such_line:
    NOTE    why, "On this board the number to connect must be from %d to %d.", MIN_CONNECT, longest.d
.refuse:
    xor     eax, eax
    RETURN
ENDPROC

; Copies a board: only as much as the game uses, since a search does this for every move.
;   void copy_board(Board *to, const Board *from)
; Both are 16-byte aligned.
PROC copy_board
    TEMP bytes, rcx
    mov     bytes, [rsi + Board.state_used]
    add     bytes, Board.state + 15
    and     bytes, -16
.next_block:
    movdqa  xmm0, [rsi + bytes - 16]
    movdqa  [rdi + bytes - 16], xmm0
    sub     bytes, 16
    jnz     .next_block
    RETURN
ENDPROC

; Procedure 7. Lists the legal moves in ascending order, and returns how many there are.
;   uint32_t legal_moves(const Board *board, uint16_t moves[MAX_CELLS])
PROC legal_moves
    ENTER_FRAME
    xor     eax, eax
    cmp     dword [rdi + Board.outcome], PLAYING
    jne     .game_over
    GAME    legal_moves, rdi, rsi
.game_over:
    RETURN
ENDPROC

; Procedure 8. Returns PLAYING, X_WON, O_WON or DRAWN. On 7x6 the work is standard_winner's.
;   uint32_t find_winner(const Board *board)
PROC find_winner
    ENTER_FRAME
    GAME    outcome, rdi
    RETURN
ENDPROC

; Procedure 11. Hands the move to the other side.
;   void switch_turns(Board *board)
PROC switch_turns
    xor     dword [rdi + Board.turn], 1
    inc     dword [rdi + Board.plies]
    RETURN
ENDPROC

; Plays a legal move, with all that it sets off.
;   void play_move(Board *board, uint32_t move)
PROC play_move
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi
    GAME    place, board, esi
    mov     [board + Board.last_cell], eax
    mov     rax, [board + Board.game]
    cmp     qword [rax + Game.wave], 0
    je      .still
.next_wave:
    GAME    wave, board
    test    eax, eax
    jnz     .next_wave
.still:
    INVOKE  switch_turns, board
    INVOKE  find_winner, board
    mov     [board + Board.outcome], eax
    RETURN
ENDPROC

; Null if the move is legal, and otherwise the reason. Any number is safe to ask about.
;   const char *refuse_move(const Board *board, uint32_t move)
PROC refuse_move
    TEMP board, rdi
    TEMP move, rsi
    TEMP move_count, rcx
    ENTER_FRAME
    cmp     dword [board + Board.outcome], PLAYING
    jne     .game_over
    mov     rax, [board + Board.game]
    mov     move_count.d, [board + Board.width]
    test    dword [rax + Game.capabilities], HAS_COLUMN_MOVES
    jnz     .counted
    imul    move_count.d, [board + Board.height]
.counted:
    cmp     move.d, move_count.d
    jae     .off_the_board
    GAME    refusal, board, move.d
    RETURN
.game_over:
    LOAD_TEXT rax, "The game is already over."
    RETURN
.off_the_board:
    LOAD_TEXT rax, "That move is off the board."
    RETURN
ENDPROC

; Turns text into a legal move. Otherwise returns NO_MOVE or HALF_MOVE, with a note.
;   int32_t read_move(const Board *board, const char *text, size_t length, Note *why)
PROC read_move
    KEEP board, rbx
    KEEP why, r12
    KEEP move, r13
    ENTER_FRAME
    mov     board, rdi
    mov     why, rcx
    GAME    parse_move, board, rsi, rdx, why
    test    eax, eax
    js      .done
    mov     move.d, eax
    INVOKE  refuse_move, board, move.d
    test    rax, rax
    jnz     .illegal
    mov     eax, move.d
.done:
    RETURN
.illegal:
    mov     [why + Note.format], rax
    inc     move.d
    mov     [why + Note.figures], move.d        ; for a reason that names a column
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Takes over a board whose turn, plies and cells were set directly, and finds its outcome.
; Returns POSSIBLE, or why no game could lead there.
;   uint32_t check_position(Board *board)
PROC check_position
    KEEP board, rbx
    KEEP index, r12
    KEEP lead, r13                              ; X's pieces less O's
    KEEP pieces, r14
    KEEP game, r15
    ENTER_FRAME
    mov     board, rdi
    mov     game, [board + Board.game]
    test    dword [game + Game.style], STYLE_COUNTS
    jnz     .counts_agree                       ; pieces come and go in such a game
    xor     lead.d, lead.d
    xor     pieces.d, pieces.d
    mov     index.d, [board + Board.width]
    imul    index.d, [board + Board.height]

.next_cell:
    dec     index.d
    js      .all_counted
    GAME    cell, board, index.d
    and     eax, CELL_OWNER
    jz      .empty
    inc     pieces.d
    cmp     eax, 1
    jne     .piece_of_o
    inc     lead.d
    jmp     .next_cell
.piece_of_o:
    dec     lead.d
    jmp     .next_cell
.empty:
    test    dword [game + Game.capabilities], HAS_GRAVITY
    jz      .next_cell
    mov     esi, index.d
    sub     esi, [board + Board.width]          ; the cell above
    js      .next_cell
    GAME    cell, board, esi
    test    eax, CELL_OWNER
    jz      .next_cell
    mov     eax, IMPOSSIBLE_FLOATING
    RETURN

.all_counted:
    mov     [board + Board.plies], pieces.d
    cmp     lead.d, [board + Board.turn]        ; X is one ahead on O's turn, and level on its own
    je      .counts_agree
    mov     eax, IMPOSSIBLE_COUNTS
    RETURN

.counts_agree:
    INVOKE  find_winner, board
    mov     [board + Board.outcome], eax
    cmp     dword [board + Board.connect], 0
    je      .possible
    sub     eax, X_WON                          ; the winning side, if there is one
    cmp     eax, [board + Board.turn]           ; a line is completed by the side that moved last
    jne     .possible
    mov     eax, IMPOSSIBLE_PLAY_AFTER_WIN
    RETURN
.possible:
    mov     eax, POSSIBLE
    RETURN
ENDPROC
