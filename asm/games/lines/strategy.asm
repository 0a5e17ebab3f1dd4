; Evaluation and move ordering for k in a row.
;
; A *window* is k cells in a line. One that holds pieces of one side only is worth something to
; that side, and more the fewer it lacks. The evaluation is the sum over all windows, and each
; move brings it up to date. Where lines must be exact, a window is worth nothing to a side that
; has a piece just beyond either end of it.

%include "include/prelude.inc"
%include "include/game.inc"
%include "games/lines/state.inc"

; Big boards have far too many moves to search them all. No board with columns has more.
MAX_CANDIDATES equ MAX_COLUMNS
MAX_FREE_CANDIDATES equ 10

; Whose line a move would complete, as weigh_move tells it.
OUR_LINE    equ 1
THEIR_LINE  equ 2

section .rodata
; By the pieces that a window lacks. Each piece that it has adds 1 more.
worth:      dw 2000, 110, 24, 4
            times MAX_SIDE + 1 - 4 dw 0
; X's pieces are counted in one byte and O's in the next. By the contents of a spot:
counts_as:  dw 0, 1, 0x100, 0, 0, 1, 0x100, 0
section .text

%include "games/lines/exact.inc"

; What a piece on an empty spot would gain for each side, and whose line it would complete.
;   struct { int32_t gain[2]; uint64_t completes; } lines_weigh(const Board *board, uint32_t spot)
; So rax has X's gain in its low half and O's in its high half, and rdx a bit for each side.
PROC lines_weigh
    KEEP x_gain, rbx
    KEEP o_gain, r12
    KEEP completes, r13
    KEEP length, r14
    KEEP centre, r15
    TEMP board, rdi
    TEMP step, r8
    TEMP tail, r9                               ; the window is from here up to the head
    TEMP head, r10
    TEMP tables, r11
    TEMP counts, rdx
    TEMP unfilled, rsi
    ENTER_FRAME
    mov     rax, [board + Board.game]
    test    dword [rax + Game.style], STYLE_EXACT_LINES
    jz      .any_length
    INVOKE  weigh_for_exact_lines, board, esi
    RETURN

.any_length:
    mov     esi, esi
    lea     centre, [board + Lines.spots + rsi]
    mov     length.d, [board + Board.connect]
    lea     tables, [worth]
    xor     x_gain.d, x_gain.d
    xor     o_gain.d, o_gain.d
    xor     completes.d, completes.d
    mov     step.d, 1

    ; A window of `pieces` for one side: that side would extend it, and the other would spoil it.
    %macro WEIGH_WINDOW 4                       ; pieces, the side's gain, the other's, its bit
        mov     eax, length.d
        sub     eax, %1                         ; lacking
        movzx   esi, word [tables + rax * 2]
        add     %3, esi
        add     %3, %1
        sub     %2, esi
        movzx   esi, word [tables + rax * 2 - 2]
        add     %2, esi
        inc     %2
        cmp     eax, 1
        jne     %%incomplete
        or      completes.d, %4
    %%incomplete:
    %endmacro

.next_direction:
    mov     tail, centre
    mov     ecx, length.d
.go_back:
    sub     tail, step
    dec     ecx
    jz      .at_first_window
    cmp     byte [tail], WALL
    jne     .go_back
.at_first_window:
    mov     head, tail
    add     tail, step
    xor     counts.d, counts.d
    mov     unfilled.d, length.d

.advance_head:
    add     head, step
    movzx   eax, byte [head]
    cmp     eax, WALL
    je      .direction_done
    add     counts.w, [tables + counts_as - worth + rax * 2]
    dec     unfilled.d
    jnz     .advance_head

    test    dh, dh
    jnz     .closed_to_x
    movzx   ecx, dl
    WEIGH_WINDOW ecx, x_gain.d, o_gain.d, X_WON
.closed_to_x:
    test    dl, dl
    jnz     .closed_to_o
    movzx   ecx, dh
    WEIGH_WINDOW ecx, o_gain.d, x_gain.d, O_WON
.closed_to_o:
    cmp     tail, centre
    je      .direction_done
    movzx   eax, byte [tail]
    sub     counts.w, [tables + counts_as - worth + rax * 2]
    add     tail, step
    mov     unfilled.d, 1
    jmp     .advance_head

.direction_done:
    NEXT_STEP step.d, board, .next_direction
    shl     o_gain, 32
    lea     rax, [x_gain + o_gain]
    mov     edx, completes.d
    RETURN
ENDPROC

; lines_weigh for a legal move, with the side to move in X's place.
;   struct { int32_t gain[2]; uint64_t completes; } weigh_move(const Board *board, uint32_t move)
PRIVATE weigh_move
    KEEP board, rbx
    ENTER_FRAME
    mov     board, rdi
    INVOKE  lines_landing, board, esi
    CELL_TO_SPOT board
    INVOKE  lines_weigh, board, eax
    cmp     dword [board + Board.turn], 0
    je      .done
    rol     rax, 32
    imul    edx, 0b101                          ; swap the two bits
    shr     edx, 1
    and     edx, 0b11
.done:
    RETURN
ENDPROC

; 2 if the move wins, 1 if it blocks the opponent's win, and otherwise 0.
;   int32_t lines_urgency(const Board *board, uint32_t move)
; The move is legal.
PROC lines_urgency
    TEMP completes, rdx
    ENTER_FRAME
    INVOKE  weigh_move, rdi, esi
    mov     eax, 2
    test    completes.d, OUR_LINE
    jnz     .done
    mov     eax, 1
    test    completes.d, THEIR_LINE
    jnz     .done
    xor     eax, eax
.done:
    RETURN
ENDPROC

; How much a move is worth without looking ahead: a win, then a block, then what it gains and what
; it would have gained the opponent, three parts to two.
;   int32_t greedy_merit(const Board *board, uint32_t move)
; The move is legal.
PRIVATE greedy_merit
    TEMP completes, rdx
    %assign BLOCK_MERIT 1 << 24
    %assign WIN_MERIT 1 << 25
    ENTER_FRAME
    INVOKE  weigh_move, rdi, esi
    test    completes.d, OUR_LINE
    jnz     .wins
    test    completes.d, THEIR_LINE
    jnz     .blocks
    mov     rcx, rax
    sar     rcx, 32
    imul    eax, 3
    lea     eax, [rax + rcx * 2]
    RETURN
.wins:
    mov     eax, WIN_MERIT
    RETURN
.blocks:
    mov     eax, BLOCK_MERIT
    RETURN
ENDPROC

; Game.basic_moves for a board too large to play by rote: the moves of most greedy_merit.
;   uint32_t lines_greedy_moves(const Board *board, uint16_t *moves)
; The game is not over.
PROC lines_greedy_moves
    ENTER_FRAME
    INVOKE  moves_of_most_merit, rdi, rsi, &[greedy_merit]
    RETURN
ENDPROC

; Game.candidates: the wins, or else the blocks, or else the moves that mean most to both sides.
;   uint32_t lines_candidates(const Board *board, uint16_t *moves)
; The game is not over.
PROC lines_candidates
    KEEP board, rbx
    KEEP moves, r12
    KEEP index, r13
    KEEP wins, r14
    KEEP blocks, r15
    LOCAL count, 4
    LOCAL ranked, 4 * MAX_CELLS
    %assign BLOCK_PRIORITY 1 << 19
    %assign WIN_PRIORITY 1 << 20
    ENTER_FRAME
    mov     board, rdi
    mov     moves, rsi
    GAME    legal_moves, board, moves
    mov     [count], eax
    lea     index.d, [rax - 1]
    xor     wins.d, wins.d
    xor     blocks.d, blocks.d

.next_move:
    movzx   esi, word [moves + index * 2]
    INVOKE  weigh_move, board, esi
    mov     rcx, rax
    sar     rcx, 33                             ; a piece that makes a line too long is a loss
    add     eax, ecx                            ; our gain, and half of what we deny them
    test    edx, edx
    jz      .rank
    test    edx, OUR_LINE
    jnz     .winning
    inc     blocks.d
    add     eax, BLOCK_PRIORITY
    jmp     .rank
.winning:
    inc     wins.d
    add     eax, WIN_PRIORITY
.rank:
    movzx   ecx, word [moves + index * 2]
    RANK_MOVE eax, ecx
    mov     [ranked + index * 4], eax
    dec     index.d
    jns     .next_move

    mov     ecx, wins.d                         ; how many to keep
    test    ecx, ecx
    jnz     .select
    mov     ecx, blocks.d
    test    ecx, ecx
    jnz     .select
    mov     ecx, MAX_CANDIDATES
    cmp     [count], ecx
    jbe     .select
    mov     ecx, MAX_FREE_CANDIDATES
.select:
    INVOKE  best_first, moves, &[ranked], dword [count], ecx
    RETURN
ENDPROC

; Game.evaluate: the sum over all windows, for the side to move.
;   int32_t lines_evaluate(const Board *board)
PROC lines_evaluate
    mov     eax, [rdi + Lines.balance]
    cmp     dword [rdi + Board.turn], 0
    je      .done
    neg     eax
.done:
    RETURN
ENDPROC
