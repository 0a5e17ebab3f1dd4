; From a Connect Four board, of any size, back to a game that leads to it.
;
; A depth-first search takes stones off the tops of the columns, each side in turn, and backs up
; at a dead end. Its state is the number of stones taken from each column, read as the digits of
; one number, and a bit for each state keeps it from being searched twice. There are bits enough
; for every 7x6 board. On a larger one states may share a bit: an order that is found is still
; right, but finding none then proves nothing.

%include "include/prelude.inc"

; The largest prime that the scratch has bits for, so that shared bits are spread evenly.
STATE_BITS equ 823_547
%if STATE_BITS > 8 * HISTORY_SCRATCH_SIZE
    %error the scratch is too small
%endif

; Returned when no order was found, though there may be one.
ORDER_UNKNOWN equ -1

struc Unplay
    .board      resq 1
    .columns    resq 1                          ; the order found, written from its end
    .searched   resq 1                          ; a bit for each state
    .tops       resd MAX_SIDE                   ; each column's top cell; past the last cell if empty
    .weights    resd MAX_SIDE                   ; what a stone taken from each column adds to the state
endstruc

; The side to move once this many moves have been played.
;   uint32_t side_after(uint32_t plies)
; Any number is safe.
PROC side_after
    mov     eax, edi
    and     eax, 1
    RETURN
ENDPROC

; Whether the game would still be going on if one stone had not been played.
;   uint32_t is_open_without(const Board *board, uint32_t cell)
; The cell holds a stone of the last mover's, at the top of its column.
PRIVATE is_open_without
    KEEP board, rbx
    KEEP left_out, r12
    KEEP index, r13
    LOCAL earlier, Board_size
    LOCAL shape, Shape_size
    LOCAL unused_note, Note_size
    ENTER_FRAME
    mov     board, rdi
    mov     left_out.d, esi
    mov     eax, [board + Board.width]
    mov     [shape + Shape.width], eax
    mov     eax, [board + Board.height]
    mov     [shape + Shape.height], eax
    mov     eax, [board + Board.connect]
    mov     [shape + Shape.connect], eax
    INVOKE  new_board, &[earlier], [board + Board.game], &[shape], &[unused_note]
    mov     eax, [board + Board.turn]
    xor     eax, 1
    mov     [earlier + Board.turn], eax

    mov     index.d, [board + Board.width]
    imul    index.d, [board + Board.height]
.next_cell:
    dec     index.d
    js      .all_copied
    cmp     index.d, left_out.d
    je      .next_cell
    GAME    cell, board, index.d
    and     eax, CELL_OWNER
    jz      .next_cell
    GAME    put, &[earlier], index.d, eax
    jmp     .next_cell

.all_copied:
    INVOKE  check_position, &[earlier]
    cmp     dword [earlier + Board.outcome], PLAYING
    jne     .over
    mov     eax, 1
    RETURN
.over:
    xor     eax, eax
    RETURN
ENDPROC

; Whether the last of `stones` stones can have been the one that is now on top of a column.
;   uint32_t can_be_last(const Unplay *search, uint32_t stones, uint32_t column)
; There is at least one stone.
PRIVATE can_be_last
    KEEP board, rbx
    KEEP stones, r12
    KEEP top, r13
    KEEP owner, r14
    ENTER_FRAME
    mov     board, [rdi + Unplay.board]
    mov     stones.d, esi
    mov     edx, edx
    mov     top.d, [rdi + Unplay.tops + rdx * 4]
    mov     eax, [board + Board.width]
    imul    eax, [board + Board.height]
    cmp     top.d, eax
    jae     .no                                 ; the column is empty

    lea     edi, [stones - 1]
    INVOKE  side_after, edi
    lea     owner.d, [rax + 1]
    GAME    cell, board, top.d
    and     eax, CELL_OWNER
    cmp     eax, owner.d
    jne     .no

    ; The move that ended the game must have made every line, or it would have ended sooner.
    cmp     stones.d, [board + Board.plies]
    jne     .yes
    cmp     dword [board + Board.outcome], PLAYING
    je      .yes
    INVOKE  is_open_without, board, top.d
    RETURN
.yes:
    mov     eax, 1
    RETURN
.no:
    xor     eax, eax
    RETURN
ENDPROC

; Returns 1 if the stones that are left can all be taken off, with their columns written down.
;   uint32_t unplay(Unplay *search, uint32_t stones, uint32_t state)
; The state is below STATE_BITS.
PRIVATE unplay
    KEEP search, rbx
    KEEP stones, r12
    KEEP state, r13
    KEEP column, r14
    KEEP width, r15
    TEMP next_state, rdx
    ENTER_FRAME
    mov     search, rdi
    mov     stones.d, esi
    mov     state.d, edx
    test    stones.d, stones.d
    jz      .found
    mov     rax, [search + Unplay.searched]
    bts     [rax], state.d                      ; sets the bit, and copies its old value to the carry
    jc      .dead_end
    mov     rax, [search + Unplay.board]
    mov     width.d, [rax + Board.width]
    xor     column.d, column.d

.try_column:
    INVOKE  can_be_last, search, stones.d, column.d
    test    eax, eax
    jz      .next_column
    mov     rax, [search + Unplay.columns]
    mov     [rax + stones - 1], column.b
    mov     next_state.d, state.d
    add     next_state.d, [search + Unplay.weights + column * 4]
    cmp     next_state.d, STATE_BITS
    jb      .take_stone
    sub     next_state.d, STATE_BITS
.take_stone:
    add     [search + Unplay.tops + column * 4], width.d
    lea     esi, [stones - 1]
    INVOKE  unplay, search, esi, next_state.d
    test    eax, eax
    jnz     .found
    sub     [search + Unplay.tops + column * 4], width.d
.next_column:
    inc     column.d
    cmp     column.d, width.d
    jb      .try_column

.dead_end:
    xor     eax, eax
    RETURN
.found:
    mov     eax, 1
    RETURN
ENDPROC

; Fills in each column's top and weight. Returns the number of states, or STATE_BITS if there
; are at least that many.
;   uint32_t measure_columns(Unplay *search)
; The search has its board, on which no stone floats.
PRIVATE measure_columns
    KEEP search, rbx
    KEEP column, r12
    KEEP top, r13
    KEEP stones, r14                            ; in this column, from `top` down
    KEEP states, r15
    LOCAL weight, 4
    ENTER_FRAME
    mov     search, rdi
    xor     column.d, column.d
    mov     states.d, 1
    mov     dword [weight], 1

.next_column:
    mov     rax, [search + Unplay.board]
    mov     top.d, column.d
    mov     stones.d, [rax + Board.height]
.look_down:
    GAME    cell, [search + Unplay.board], top.d
    test    eax, CELL_OWNER
    jnz     .found_top
    mov     rax, [search + Unplay.board]
    add     top.d, [rax + Board.width]
    dec     stones.d
    jnz     .look_down

.found_top:
    mov     [search + Unplay.tops + column * 4], top.d
    mov     eax, [weight]
    mov     [search + Unplay.weights + column * 4], eax
    inc     stones.d                            ; from none of them to all may be taken
    mul     stones.d
    mov     ecx, STATE_BITS
    div     ecx
    mov     [weight], edx                       ; the remainder
    imul    states.d, stones.d
    cmp     states.d, STATE_BITS
    jbe     .counted
    mov     states.d, STATE_BITS
.counted:
    inc     column.d
    mov     rax, [search + Unplay.board]
    cmp     column.d, [rax + Board.width]
    jb      .next_column
    mov     eax, states.d
    RETURN
ENDPROC

; Finds an order in which the stones could have been played, and writes a column for each.
; Returns POSSIBLE, IMPOSSIBLE_ORDER or, only on a board larger than 7x6, ORDER_UNKNOWN.
;   int32_t find_history(const Board *board, uint8_t *columns, uint32_t *scratch)
; The board is Connect Four's, and was played or passed check_position. The scratch has
; HISTORY_SCRATCH_SIZE bytes, which may hold anything.
PROC find_history
    KEEP board, rbx
    KEEP states, r12
    LOCAL search, Unplay_size
    ENTER_FRAME
    mov     board, rdi
    mov     [search + Unplay.board], board
    mov     [search + Unplay.columns], rsi
    mov     [search + Unplay.searched], rdx
    INVOKE  measure_columns, &[search]
    mov     states.d, eax

    mov     rdi, [search + Unplay.searched]     ; clear only the words that can be reached
    lea     ecx, [states + 31]
    shr     ecx, 5
    xor     eax, eax
    rep stosd

    INVOKE  unplay, &[search], dword [board + Board.plies], 0
    test    eax, eax
    jz      .none_found
    mov     eax, POSSIBLE
    RETURN
.none_found:
    cmp     states.d, STATE_BITS
    je      .bits_were_shared
    mov     eax, IMPOSSIBLE_ORDER
    RETURN
.bits_were_shared:
    mov     eax, ORDER_UNKNOWN
    RETURN
ENDPROC
