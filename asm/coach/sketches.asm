; The picture of a reason: a sequence as numbered stones, or a map's digits, with the whole of each
; four that it speaks of.

%include "coach/rack.inc"

; Marks the line that a side would have with a spot, if any.
;   void mark_line(Sketch *sketch, const Rack *rack, uint32_t spot, uint32_t side)
PRIVATE mark_line
    KEEP sketch, rbx
    KEEP rack, r12
    KEEP spot, r13
    KEEP stone, r14
    TEMP step, rax
    TEMP cursor, rcx
    ENTER_FRAME
    mov     sketch, rdi
    mov     rack, rsi
    mov     spot.d, edx
    lea     stone.d, [rcx + 1]
    INVOKE  line_step, rack, spot.d, ecx
    test    step.d, step.d
    jz      .done
.one_way:
    mov     cursor.d, spot.d
.next_spot:
    or      byte [sketch + Sketch.marks + cursor], MARKED_IN_FOUR
    add     cursor.d, step.d
    cmp     [rack + Rack.spots + cursor], stone.b
    je      .next_spot
    neg     step.d
    js      .one_way
.done:
    RETURN
ENDPROC

; Numbers the moves of a theme's setup, and marks the fours of its cells.
;   void sketch_theme(Sketch *sketch, const Reason *reason)
; The sketch has the position where the reason starts.
PRIVATE sketch_theme
    KEEP sketch, rbx
    KEEP reason, r12
    KEEP index, r13
    KEEP side, r14
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     sketch, rdi
    mov     reason, rsi
    mov     dword [sketch + Sketch.kind], SKETCH_FOURS
    COPY    Rack, [rack], [sketch + Sketch.rack]
    xor     index.d, index.d
.next_move:
    cmp     index.d, [reason + Reason.setup]
    je      .set_up
    mov     dword [sketch + Sketch.kind], SKETCH_SEQUENCE
    movzx   esi, word [reason + Reason.line + Variation.moves + index * 2]
    INVOKE  rack_drop, &[rack], esi
    inc     index.d
    lea     ecx, [index + MARKED_WITH_NUMBER]
    mov     [sketch + Sketch.marks + rax], cl
    jmp     .next_move

.set_up:
    mov     side.d, [reason + Reason.side]
    WHEN    [reason + Reason.theme], THEME_FOLLOW_UP, .follow_up
    cmp     dword [reason + Reason.theme], THEME_BLOCK
    jne     .mark_fours
    xor     side.d, 1                           ; the four is the one that it stops
    jmp     .mark_fours
.follow_up:                                     ; its cells are what one four lacks, if it wins
    WHEN    [reason + Reason.wins], 0, .done
    mov     index.d, [reason + Reason.cells + Places.count]
.fill_next:
    INVOKE  spot_of, &[reason + Reason.cells + Places.places + index * Place_size - Place_size]
    lea     ecx, [side + 1]
    mov     [rack + Rack.spots + rax], cl
    dec     index.d
    jnz     .fill_next

.mark_fours:
    mov     index.d, [reason + Reason.cells + Places.count]
.mark_next:
    INVOKE  spot_of, &[reason + Reason.cells + Places.places + index * Place_size - Place_size]
    INVOKE  mark_line, sketch, &[rack], eax, side.d
    dec     index.d
    jnz     .mark_next
.done:
    RETURN
ENDPROC

; Plays a map's move, writes in its digits, and marks its special cells and its first four.
;   void sketch_map(Sketch *sketch, const Reason *reason)
; The sketch has the position where the map was found.
PRIVATE sketch_map
    KEEP sketch, rbx
    KEEP reason, r12
    KEEP cells, r13
    KEEP cell, r14
    KEEP spot, r15
    LOCAL place, Place_size
    ENTER_FRAME
    mov     sketch, rdi
    mov     reason, rsi
    mov     dword [sketch + Sketch.kind], SKETCH_MAP
    WHEN    [reason + Reason.strategy + MappedMove.column], NO_MOVE, .has_moved
    INVOKE  rack_drop, &[sketch + Sketch.rack], dword [reason + Reason.strategy + MappedMove.column]
.has_moved:
    mov     cells, [reason + Reason.strategy + MappedMove.after + Grid.all_cells]
.next_cell:
    bsf     rax, cells
    btr     cells, rax
    xor     cell.d, cell.d
    bts     cell, rax
    INVOKE  place_of_cell, &[reason + Reason.strategy + MappedMove.after], cell
    mov     [place], rax
    INVOKE  spot_of, &[place]
    mov     spot.d, eax
    cmp     byte [sketch + Sketch.rack + Rack.spots + spot], EMPTY
    jne     .digit_written
    INVOKE  map_digit, &[reason + Reason.strategy + MappedMove.map], cell
    xor     ecx, ecx
    test    cell, [reason + Reason.strategy + MappedMove.map + Map.plain]
    setnz   cl
    cmp     eax, ecx
    je      .is_plain
    or      eax, MARKED_SPECIAL
.is_plain:
    or      eax, MARKED_WITH_NUMBER
    mov     [sketch + Sketch.marks + spot], al
.digit_written:
    test    cell, [reason + Reason.guide + MapGuide.fours]
    jz      .marked
    or      byte [sketch + Sketch.marks + spot], MARKED_IN_FOUR
.marked:
    test    cells, cells
    jnz     .next_cell
    RETURN
ENDPROC

; Gives a reason the sketch of its basis, which is a map or a forced theme.
;   void sketch_reason(Reason *reason, const Board *board)
; The reason starts on this board.
PROC sketch_reason
    KEEP reason, rbx
    KEEP sketch, r12
    TEMP board, rsi
    ENTER_FRAME
    mov     reason, rdi
    lea     sketch, [reason + Reason.sketch]
    CLEAR   Sketch, [sketch]
    INVOKE  rack_from_board, &[sketch + Sketch.rack], board
    WHEN    [reason + Reason.basis], BASIS_MAP, .map
    INVOKE  sketch_theme, sketch, reason
    RETURN
.map:
    INVOKE  sketch_map, sketch, reason
    RETURN
ENDPROC
