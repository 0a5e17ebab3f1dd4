; A Connect Four board of any size as the coach looks at it: a byte a cell, column by column, with
; a wall all round so that a walk along a line needs no other check. A *spot* is an index into
; those bytes. For a board three rows high:
;
;       #   #   #   #
;       #  35  67  99 ...       Up is 1, right is 32, and the diagonals are 31 and 33.
;       #  34  66  98 ...       A spot's low five bits are its row, from 1, so an odd spot is
;       #  33  65  97 ...       in an odd row.
;       #   #   #   #
;
; A *threat* is an empty cell that would complete a line for a side, playable yet or not.

%include "coach/rack.inc"

; 1 if a board can be made into a rack, and otherwise 0.
;   uint32_t has_rack(const Board *board)
PROC has_rack
    mov     rcx, [rdi + Board.game]
    xor     eax, eax
    test    dword [rcx + Game.capabilities], HAS_THEMES
    setnz   al
    RETURN
ENDPROC

; Makes a rack of a board.
;   void rack_from_board(Rack *rack, const Board *board)
; The board has one.
PROC rack_from_board
    KEEP rack, rbx
    KEEP board, r12
    KEEP column, r13
    KEEP spot, r14
    KEEP index, r15                             ; of the cell, in the board's reading order
    ENTER_FRAME
    mov     rack, rdi
    mov     board, rsi
    mov     eax, WALL
    mov     ecx, Rack_size
    rep stosb
    mov     eax, [board + Board.width]
    mov     [rack + Rack.width], eax
    mov     eax, [board + Board.height]
    mov     [rack + Rack.height], eax
    imul    eax, [board + Board.width]
    mov     [rack + Rack.empty_cells], eax
    mov     eax, [board + Board.connect]
    mov     [rack + Rack.connect], eax
    mov     eax, [board + Board.turn]
    mov     [rack + Rack.turn], eax

    xor     column.d, column.d
.next_column:
    imul    spot.d, column.d, RACK_STEP
    add     spot.d, RACK_STEP + 1
    mov     [rack + Rack.tops + column * 4], spot.d
    mov     index.d, [board + Board.height]
    dec     index.d
    imul    index.d, [board + Board.width]
    add     index.d, column.d
.next_row:
    GAME    cell, board, index.d
    and     eax, CELL_OWNER
    mov     [rack + Rack.spots + spot], al
    jz      .copied
    inc     dword [rack + Rack.tops + column * 4]
    dec     dword [rack + Rack.empty_cells]
.copied:
    inc     spot.d
    sub     index.d, [board + Board.width]
    jns     .next_row
    inc     column.d
    cmp     column.d, [board + Board.width]
    jb      .next_column
    RETURN
ENDPROC

; Plays in a column, and returns the stone's spot.
;   uint32_t rack_drop(Rack *rack, uint32_t column)
; The column has room.
PROC rack_drop
    TEMP rack, rdi
    TEMP column, rsi
    TEMP spot, rax
    mov     column.d, esi
    mov     spot.d, [rack + Rack.tops + column * 4]
    mov     ecx, [rack + Rack.turn]
    inc     ecx
    mov     [rack + Rack.spots + spot], cl
    inc     dword [rack + Rack.tops + column * 4]
    dec     dword [rack + Rack.empty_cells]
    xor     dword [rack + Rack.turn], 1
    RETURN
ENDPROC

; Takes back the last move, which was in this column.
;   void rack_lift(Rack *rack, uint32_t column)
PROC rack_lift
    TEMP rack, rdi
    TEMP column, rsi
    TEMP spot, rax
    mov     column.d, esi
    dec     dword [rack + Rack.tops + column * 4]
    mov     spot.d, [rack + Rack.tops + column * 4]
    mov     byte [rack + Rack.spots + spot], EMPTY
    inc     dword [rack + Rack.empty_cells]
    xor     dword [rack + Rack.turn], 1
    RETURN
ENDPROC

; The step along a line that a side would have with this spot, whatever is there now; 0 if none.
;   uint32_t line_step(const Rack *rack, uint32_t spot, uint32_t side)
; The spot is a cell.
PROC line_step
    TEMP rack, rdi
    TEMP centre, rsi
    TEMP stone, rdx
    TEMP step, rax
    TEMP steps, r8
    TEMP cursor, r9
    TEMP length, rcx
    mov     esi, esi
    lea     centre, [rack + Rack.spots + rsi]
    inc     stone.d
    lea     steps, [line_steps]
.next_step:
    movzx   step.d, byte [steps]
    inc     steps
    test    step.d, step.d
    jz      .done
    mov     length.d, -1                        ; both walks count the spot itself
    mov     cursor, centre
.forwards:
    inc     length.d
    add     cursor, step
    cmp     [cursor], stone.b
    je      .forwards
    mov     cursor, centre
.backwards:
    inc     length.d
    sub     cursor, step
    cmp     [cursor], stone.b
    je      .backwards
    cmp     length.d, [rack + Rack.connect]
    jb      .next_step
.done:
    RETURN
ENDPROC

; 1 if a spot is a threat of this side's, and otherwise 0.
;   uint32_t is_threat(const Rack *rack, uint32_t spot, uint32_t side)
; The spot is a cell, or in the wall.
PROC is_threat
    TEMP rack, rdi
    TEMP spot, rsi
    TEMP side, rdx
    ENTER_FRAME
    mov     spot.d, esi
    xor     eax, eax
    cmp     byte [rack + Rack.spots + spot], EMPTY
    jne     .done
    INVOKE  line_step, rack, spot.d, side.d
    test    eax, eax
    setnz   al                                  ; a step fits in al
.done:
    RETURN
ENDPROC

; A bit for each column in which a side has a threat `lift` cells above the playable one.
;   uint32_t threatened_columns(const Rack *rack, uint32_t side, uint32_t lift)
; `lift` is 0 or 1.
PROC threatened_columns
    KEEP rack, rbx
    KEEP side, r12
    KEEP lift, r13
    KEEP column, r14
    KEEP found, r15
    ENTER_FRAME
    mov     rack, rdi
    mov     side.d, esi
    mov     lift.d, edx
    xor     found.d, found.d
    mov     column.d, [rack + Rack.width]
.next_column:
    mov     esi, [rack + Rack.tops + column * 4 - 4]
    add     esi, lift.d
    INVOKE  is_threat, rack, esi, side.d
    lea     found.d, [found * 2 + rax]
    dec     column.d
    jnz     .next_column
    mov     eax, found.d
    RETURN
ENDPROC

; A bit for each column that has room.
;   uint32_t open_columns(const Rack *rack)
PROC open_columns
    TEMP rack, rdi
    TEMP column, rcx
    TEMP found, rax
    xor     found.d, found.d
    mov     column.d, [rack + Rack.width]
.next_column:
    add     found.d, found.d
    mov     edx, [rack + Rack.tops + column * 4 - 4]
    cmp     byte [rack + Rack.spots + rdx], EMPTY
    jne     .column_full
    inc     found.d
.column_full:
    dec     column.d
    jnz     .next_column
    RETURN
ENDPROC

; A bit for each move after which the other side cannot win at once.
;   uint32_t safe_columns(const Rack *rack)
PROC safe_columns
    KEEP rack, rbx
    KEEP other, r12
    KEEP safe, r13
    ENTER_FRAME
    mov     rack, rdi
    mov     other.d, [rack + Rack.turn]
    xor     other.d, 1
    INVOKE  open_columns, rack
    mov     safe.d, eax
    INVOKE  threatened_columns, rack, other.d, 1
    not     eax
    and     safe.d, eax                         ; not beneath a threat
    INVOKE  threatened_columns, rack, other.d, 0
    test    eax, eax
    jz      .add_own_wins
    and     safe.d, eax                         ; a playable threat must be blocked
    lea     ecx, [rax - 1]
    test    eax, ecx                            ; clears the lowest bit
    jz      .add_own_wins
    xor     safe.d, safe.d                      ; and two cannot be
.add_own_wins:
    INVOKE  threatened_columns, rack, dword [rack + Rack.turn], 0
    or      eax, safe.d
    RETURN
ENDPROC

; The side whose turn it is when a spot can be played, if all the other columns fill first. On 7x6
; that is X for the odd rows and O for the even ones, and on 6x5 the other way round.
;   uint32_t favoured_side(const Rack *rack, uint32_t spot)
; The spot is an empty cell.
PROC favoured_side
    TEMP rack, rdi
    TEMP row, rsi
    and     row.d, ROW_MASK
    mov     eax, [rack + Rack.empty_cells]
    sub     eax, [rack + Rack.height]
    lea     eax, [rax + row - 1]                ; the stones played before it
    add     eax, [rack + Rack.turn]
    and     eax, 1
    RETURN
ENDPROC

; The spot of a place.
;   uint32_t spot_of(const Place *place)
PROC spot_of
    mov     eax, [rdi + Place.column]
    shl     eax, COLUMN_SHIFT
    or      eax, [rdi + Place.row]
    RETURN
ENDPROC

; Adds a spot to a list of places.
;   void add_place(Places *list, uint32_t spot)
; The list has room.
PROC add_place
    TEMP list, rdi
    TEMP spot, rsi
    TEMP index, rcx
    mov     index.d, [list + Places.count]
    inc     dword [list + Places.count]
    mov     eax, spot.d
    shr     eax, COLUMN_SHIFT
    mov     [list + Places.places + index * Place_size + Place.column], eax
    and     spot.d, ROW_MASK
    mov     [list + Places.places + index * Place_size + Place.row], spot.d
    RETURN
ENDPROC

section .rodata
line_steps: db 1, RACK_STEP - 1, RACK_STEP, RACK_STEP + 1, 0
