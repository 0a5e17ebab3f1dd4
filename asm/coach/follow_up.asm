; The follow-up: answering every move in the same column. It fixes who gets each empty cell, so
; what it leads to can be read off the board with no search.
;
;       o . o       With X to move, O follows up and gets the cells marked o, and X those marked x.
;       x . x       A column with an odd number of empty cells would leave O without an answer,
;       o ! o       unless O wins in it first: here ! is a threat of O's, and nobody ever gets
;       x x x       the cell above it.

%include "coach/rack.inc"

; Shares out the empty cells of a rack in a copy of it, and lists the follower's threats at which
; columns stop. Returns 0 if a column leaves the follower without an answer.
;   uint32_t share_out(Rack *shared, const Rack *rack, Places *stops)
PRIVATE share_out
    KEEP shared, rbx
    KEEP rack, r12
    KEEP column, r13
    KEEP spot, r14
    KEEP follower, r15
    LOCAL stops, 8
    ENTER_FRAME
    mov     shared, rdi
    mov     rack, rsi
    mov     [stops], rdx
    mov     dword [rdx + Places.count], 0
    COPY    Rack, [shared], [rack]
    mov     follower.d, [rack + Rack.turn]
    xor     follower.d, 1
    xor     column.d, column.d
.next_column:
    mov     spot.d, [rack + Rack.tops + column * 4]
.next_pair:
    cmp     byte [rack + Rack.spots + spot], WALL
    je      .column_done
    cmp     byte [rack + Rack.spots + spot + 1], WALL
    je      .no_answer
    mov     eax, [rack + Rack.turn]
    inc     eax
    mov     [shared + Rack.spots + spot], al
    lea     eax, [follower + 1]
    mov     [shared + Rack.spots + spot + 1], al
    add     spot.d, 2
    INVOKE  is_threat, rack, &[spot - 1], follower.d
    test    eax, eax
    jz      .next_pair
    INVOKE  add_place, [stops], &[spot - 1]
.column_done:
    inc     column.d
    cmp     column.d, [rack + Rack.width]
    jb      .next_column
    mov     eax, 1
    RETURN
.no_answer:
    xor     eax, eax
    RETURN
ENDPROC

; The first spot at which a side's stone is part of a line, or 0.
;   uint32_t spot_in_a_line(const Rack *rack, uint32_t side)
PRIVATE spot_in_a_line
    KEEP rack, rbx
    KEEP side, r12
    KEEP spot, r13
    KEEP past_last, r14
    ENTER_FRAME
    mov     rack, rdi
    mov     side.d, esi
    imul    past_last.d, [rack + Rack.width], RACK_STEP
    add     past_last.d, RACK_STEP
    mov     spot.d, RACK_STEP
.next_spot:
    lea     eax, [side + 1]
    cmp     [rack + Rack.spots + spot], al
    jne     .looked_at
    INVOKE  line_step, rack, spot.d, side.d
    test    eax, eax
    jnz     .found
.looked_at:
    inc     spot.d
    cmp     spot.d, past_last.d
    jb      .next_spot
    xor     spot.d, spot.d
.found:
    mov     eax, spot.d
    RETURN
ENDPROC

; Lists the cells that are still empty in a line that the follower gets.
;   void list_line(Places *cells, const Rack *rack, const Rack *shared, uint32_t spot)
; The spot is what spot_in_a_line gave for the follower, so a line starts there.
PRIVATE list_line
    KEEP cells, rbx
    KEEP rack, r12
    KEEP spot, r13
    KEEP step, r14
    KEEP remaining, r15
    TEMP shared, r8
    TEMP follower, r9
    ENTER_FRAME
    mov     cells, rdi
    mov     rack, rsi
    mov     shared, rdx
    mov     spot.d, ecx
    mov     follower.d, [rack + Rack.turn]
    xor     follower.d, 1
    INVOKE  line_step, shared, spot.d, follower.d
    mov     step.d, eax
    mov     remaining.d, [rack + Rack.connect]
.next_spot:
    cmp     byte [rack + Rack.spots + spot], EMPTY
    jne     .taken
    INVOKE  add_place, cells, spot.d
.taken:
    add     spot.d, step.d
    dec     remaining.d
    jnz     .next_spot
    RETURN
ENDPROC

; Lists the follower's first answer in each column that has room.
;   void list_answers(Places *cells, const Rack *rack)
PRIVATE list_answers
    KEEP cells, rbx
    KEEP rack, r12
    KEEP columns, r13
    ENTER_FRAME
    mov     cells, rdi
    mov     rack, rsi
    INVOKE  open_columns, rack
    mov     columns.d, eax
.next_column:
    bsf     eax, columns.d
    jz      .done
    btr     columns.d, eax
    mov     esi, [rack + Rack.tops + rax * 4]
    inc     esi
    INVOKE  add_place, cells, esi
    jmp     .next_column
.done:
    RETURN
ENDPROC

; What the side that has just moved gets by following up: FOLLOW_UP_FAILS, FOLLOW_UP_HOLDS or
; FOLLOW_UP_WINS. The cells are the threats beneath one of which the other side must play; or
; else what is missing of the follower's line; or else its first answers.
;   uint32_t try_follow_up(const Rack *rack, Places *cells)
; Nobody has a line.
PROC try_follow_up
    KEEP rack, rbx
    KEEP cells, r12
    LOCAL shared, Rack_size
    ENTER_FRAME
    mov     rack, rdi
    mov     cells, rsi
    cmp     dword [rack + Rack.empty_cells], 0
    je      .fails
    INVOKE  share_out, &[shared], rack, cells
    test    eax, eax
    jz      .fails
    INVOKE  spot_in_a_line, &[shared], dword [rack + Rack.turn]
    test    eax, eax
    jnz     .fails
    cmp     dword [cells + Places.count], 0
    jne     .wins
    mov     esi, [rack + Rack.turn]
    xor     esi, 1
    INVOKE  spot_in_a_line, &[shared], esi
    test    eax, eax
    jz      .holds
    INVOKE  list_line, cells, rack, &[shared], eax
.wins:
    mov     eax, FOLLOW_UP_WINS
    RETURN
.holds:
    INVOKE  list_answers, cells, rack
    mov     eax, FOLLOW_UP_HOLDS
    RETURN
.fails:
    mov     eax, FOLLOW_UP_FAILS
    RETURN
ENDPROC
