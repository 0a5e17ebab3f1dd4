; The threats on a board, and the wins that come from making one after another.

%include "coach/rack.inc"

; A search for a forcing win gives up after this many positions.
FORCING_BUDGET equ 5000

; Lists a side's threats, column by column from the bottom, and returns how many there are.
;   uint32_t rack_threats(const Rack *rack, uint32_t side, Threat threats[MAX_THREATS / 2])
PROC rack_threats
    KEEP rack, rbx
    KEEP side, r12
    KEEP threat, r13
    KEEP column, r14
    KEEP spot, r15
    LOCAL count, 4
    ENTER_FRAME
    mov     rack, rdi
    mov     side.d, esi
    mov     threat, rdx
    mov     dword [count], 0
    xor     column.d, column.d
.next_column:
    mov     spot.d, [rack + Rack.tops + column * 4]
.next_spot:
    cmp     byte [rack + Rack.spots + spot], WALL
    je      .column_done
    INVOKE  is_threat, rack, spot.d, side.d
    test    eax, eax
    jz      .looked_at
    lea     eax, [column + 1]
    mov     [threat + Threat.place + Place.column], eax
    mov     eax, spot.d
    and     eax, ROW_MASK
    mov     [threat + Threat.place + Place.row], eax
    mov     [threat + Threat.side], side.d
    xor     eax, eax
    cmp     spot.d, [rack + Rack.tops + column * 4]
    sete    al
    mov     [threat + Threat.playable], eax
    INVOKE  favoured_side, rack, spot.d
    cmp     eax, side.d
    sete    al
    mov     [threat + Threat.favoured], eax
    add     threat, Threat_size
    inc     dword [count]
.looked_at:
    inc     spot.d
    jmp     .next_spot
.column_done:
    inc     column.d
    cmp     column.d, [rack + Rack.width]
    jb      .next_column
    mov     eax, [count]
    RETURN
ENDPROC

; The same for a board. There are none in other games than Connect Four, or once the game is over.
;   uint32_t list_threats(const Board *board, uint32_t side, Threat threats[MAX_THREATS / 2])
PROC list_threats
    KEEP board, rbx
    KEEP side, r12
    KEEP threats, r13
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     board, rdi
    mov     side.d, esi
    mov     threats, rdx
    cmp     dword [board + Board.outcome], PLAYING
    jne     .none
    INVOKE  has_rack, board
    test    eax, eax
    jz      .none
    INVOKE  rack_from_board, &[rack], board
    INVOKE  rack_threats, &[rack], side.d, threats
    RETURN
.none:
    xor     eax, eax
    RETURN
ENDPROC

; The search behind forcing_move. Each position takes one from the budget.
;   int32_t search_forcing(Rack *rack, uint32_t moves, int32_t *budget)
PRIVATE search_forcing
    KEEP rack, rbx
    KEEP moves, r12
    KEEP untried, r13
    KEEP column, r14
    KEEP reply, r15
    LOCAL budget, 8
    LOCAL rest, 4                               ; how the search went on after the reply
    ENTER_FRAME
    mov     rack, rdi
    mov     moves.d, esi
    mov     [budget], rdx
    dec     dword [rdx]
    js      .none
    INVOKE  threatened_columns, rack, dword [rack + Rack.turn], 0
    bsf     column.d, eax
    jnz     .found
    dec     moves.d
    jz      .none
    INVOKE  safe_columns, rack
    mov     untried.d, eax

.next_column:
    bsf     column.d, untried.d
    jz      .none
    btr     untried.d, column.d
    INVOKE  rack_drop, rack, column.d
    mov     dword [rest], NO_MOVE
    cmp     dword [rack + Rack.empty_cells], 0
    je      .take_back
    INVOKE  safe_columns, rack
    bsf     reply.d, eax
    jz      .no_defence
    btr     eax, reply.d
    test    eax, eax
    jnz     .take_back                          ; the defender has a choice
    INVOKE  rack_drop, rack, reply.d
    INVOKE  search_forcing, rack, moves.d, [budget]
    mov     [rest], eax
    INVOKE  rack_lift, rack, reply.d
.take_back:
    INVOKE  rack_lift, rack, column.d
    cmp     dword [rest], NO_MOVE
    je      .next_column
    jmp     .found

.no_defence:
    INVOKE  rack_lift, rack, column.d
.found:
    mov     eax, column.d
    RETURN
.none:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; The first column of a win, in at most this many moves, that never leaves the defender more than
; one safe reply; or NO_MOVE if none is found. The rack is left as it was.
;   int32_t forcing_move(Rack *rack, uint32_t moves)
; Nobody has a line, and `moves` is not 0.
PROC forcing_move
    TEMP rack, rdi
    TEMP moves, rsi
    LOCAL budget, 4
    ENTER_FRAME
    mov     dword [budget], FORCING_BUDGET
    INVOKE  search_forcing, rack, moves.d, &[budget]
    RETURN
ENDPROC
