; A map in words: its move, its rows, the fours that it wins by, and what each special cell is for.
;
; `analyze` swaps every capital X and O for a game that O began, so no word here starts with either.

%include "words/words.inc"

STRATEGY    equ Reason.strategy
GRID        equ STRATEGY + MappedMove.after
OWNER       equ STRATEGY + MappedMove.side
GUIDE       equ Reason.guide

; register = what a winning line is called on a grid's board.
%macro FOUR_NAME 2.nolist                       ; register, grid
    LOAD_TEXT %1, "four"
    WHEN    [%2 + Grid.connect], 4, %%named
    LOAD_TEXT %1, "line"
%%named:
%endmacro

; "column 3, row 5".
;   void write_cell(Text *text, const Grid *grid, uint64_t cell)
PRIVATE write_cell
    KEEP text, rbx
    LOCAL place, Place_size
    ENTER_FRAME
    mov     text, rdi
    INVOKE  place_of_cell, rsi, rdx
    mov     [place], rax
    INVOKE  write_place, text, &[place]
    RETURN
ENDPROC

; Where a four lies: "in row 6, columns 1 to 4", "in column 3, rows 1 to 4", or "on the diagonal from
; column 1, row 2 to column 4, row 5".
;   void write_four(Text *text, const Grid *grid, uint64_t four)
PRIVATE write_four
    KEEP text, rbx
    KEEP grid, r12
    KEEP four, r13
    LOCAL first, Place_size
    LOCAL last, Place_size
    ENTER_FRAME
    mov     text, rdi
    mov     grid, rsi
    mov     four, rdx
    INVOKE  place_of_cell, grid, four
    mov     [first], rax
    bsr     rax, four
    xor     esi, esi
    bts     rsi, rax
    INVOKE  place_of_cell, grid, rsi
    mov     [last], rax
    cmp     eax, [first + Place.column]
    je      .upright
    mov     eax, [last + Place.row]
    cmp     eax, [first + Place.row]
    je      .level
    WRITE   "on the diagonal from "
    INVOKE  write_place, text, &[first]
    WRITE   " to "
    INVOKE  write_place, text, &[last]
    RETURN
.upright:
    WRITE   "in column %c, rows %d to %d", eax, dword [first + Place.row], dword [last + Place.row]
    RETURN
.level:
    WRITE   "in row %d, columns %c to %c", eax, dword [first + Place.column], dword [last + Place.column]
    RETURN
ENDPROC

; "X had to take column 4, row 6, which every four in row 6 needs. "
;   void write_needed(Text *text, const Board *board, const Reason *reason)
PRIVATE write_needed
    ENTER_SENTENCE OWNER
    WRITE   "%s had to take ", defender
    INVOKE  write_place, text, &[reason + Reason.needed]
    mov     rax, [reason + Reason.needed_by]
    test    rax, rax
    jz      .full_stop

    ; Every line of a row has a cell that is within a line's length of both sides.
    bsf     rcx, rax
    add     ecx, [board + Board.height]
    inc     ecx
    bt      rax, rcx
    jnc     .one_four                           ; it is not level
    mov     eax, [reason + Reason.needed + Place.column]
    cmp     eax, [board + Board.connect]
    ja      .one_four
    add     eax, [board + Board.connect]
    cmp     eax, [board + Board.width]
    jbe     .one_four
    FOUR_NAME rdx, reason + GRID
    WRITE   ", which every %s in row %d needs", rdx, dword [reason + Reason.needed + Place.row]
    jmp     .full_stop
.one_four:
    FOUR_NAME rcx, reason + GRID
    WRITE   ", which %s needs for its %s ", gainer, rcx
    INVOKE  write_four, text, &[reason + GRID], [reason + Reason.needed_by]
.full_stop:
    WRITE   ". "
    RETURN
ENDPROC

; The cell of a map's move.
;   void write_first_move(Text *text, const Reason *reason)
PRIVATE write_first_move
    TEMP text, rdi
    TEMP reason, rsi
    LOCAL place, Place_size
    ENTER_FRAME
    mov     eax, [reason + STRATEGY + MappedMove.column]
    mov     ecx, [reason + Reason.sketch + Sketch.rack + Rack.tops + rax * 4]
    inc     eax
    mov     [place + Place.column], eax
    dec     ecx
    and     ecx, RACK_STEP - 1
    mov     [place + Place.row], ecx
    INVOKE  write_place, text, &[place]
    RETURN
ENDPROC

; "O plays column 2, row 2, and then has a map that wins against every defence."
;   void write_claim(Text *text, const Board *board, const Reason *reason)
PRIVATE write_claim
    ENTER_SENTENCE OWNER
    WHEN    [reason + STRATEGY + MappedMove.column], NO_MOVE, .has_moved
    WHEN    [reason + Reason.framing], FRAMED_AS_MISSED, .missed
    WHEN    [reason + Reason.framing], FRAMED_AS_PLAN, .plan
    WHEN    [reason + Reason.needed + Place.column], 0, .punishment
    INVOKE  write_needed, text, board, reason
.punishment:
    WRITE   "After %s's move, ", defender
.plays:
    WRITE   "%s plays ", gainer
    INVOKE  write_first_move, text, reason
    WRITE   ", and then"
    jmp     .result
.plan:
    WHEN    [reason + Reason.needed + Place.column], 0, .plays
    WRITE   "%s then", gainer                   ; the plan has named the move, as a block
    jmp     .result
.missed:
    WRITE   "With "
    INVOKE  write_first_move, text, reason
    WRITE   " instead, %s", gainer
    jmp     .result
.has_moved:
    WRITE   "%s", gainer
.result:
    LOAD_TEXT rdx, "wins"
    WHEN    [reason + STRATEGY + MappedMove.must_win], 1, .result_known
    LOAD_TEXT rdx, "holds the draw"
.result_known:
    WRITE   " has a map that %s against every defence.", rdx
    RETURN
ENDPROC

; " X takes the odd rows in columns 3 and 5, and the even rows elsewhere."
;   void write_rows(Text *text, const Board *board, const Reason *reason)
PRIVATE write_rows
    ENTER_SENTENCE OWNER
    WHEN    [reason + GUIDE + MapGuide.odd_columns], 0, .all_even
    INVOKE  open_columns, &[reason + Reason.sketch + Sketch.rack]
    cmp     eax, [reason + GUIDE + MapGuide.odd_columns]
    je      .all_odd
    WRITE   " %s takes the odd rows in column", gainer
    mov     eax, [reason + GUIDE + MapGuide.odd_columns]
    lea     ecx, [rax - 1]
    test    eax, ecx
    jz      .noun_known
    WRITE   "s"
.noun_known:
    INVOKE  write_columns, text, dword [reason + GUIDE + MapGuide.odd_columns], "and"
    WRITE   ", and the even rows elsewhere."
    RETURN
.all_even:
    WRITE   " %s takes the even rows.", gainer
    RETURN
.all_odd:
    WRITE   " %s takes the odd rows.", gainer
    RETURN
ENDPROC

; " X has two threats stacked in column 5, rows 2 and 3.", if one of them is in the first four.
;   void write_stack(Text *text, const Board *board, const Reason *reason)
PRIVATE write_stack
    ENTER_SENTENCE OWNER
    mov     rax, [reason + GUIDE + MapGuide.threats]
    mov     rsi, rax
    shr     rsi, 1
    and     rsi, rax                            ; the lower of each pair
    mov     rax, [reason + GUIDE + MapGuide.fours]
    mov     rcx, rax
    shr     rcx, 1
    or      rax, rcx
    and     rsi, rax
    jz      .done
    INVOKE  place_of_cell, &[reason + GRID], rsi
    mov     ecx, eax
    shr     rax, 32
    WRITE   " %s has two threats stacked in column %c, rows %d and %d.", gainer, ecx, eax, &[rax + 1]
.done:
    RETURN
ENDPROC

; " The longest defence loses to the four in row 6, columns 1 to 4. Some lose to the one ..."
;   void write_fours(Text *text, const Board *board, const Reason *reason)
PRIVATE write_fours
    ENTER_SENTENCE OWNER
    WHEN    [reason + GUIDE + MapGuide.four_count], 0, .done
    WRITE   " The longest defence loses to the "
    mov     rax, [reason + GUIDE + MapGuide.fours]
    test    rax, [reason + GUIDE + MapGuide.threats]
    jz      .name_four
    WRITE   "threat in "
    mov     rdx, [reason + GUIDE + MapGuide.fours]
    and     rdx, [reason + GUIDE + MapGuide.threats]
    INVOKE  write_cell, text, &[reason + GRID], rdx
    WRITE   ": a "
.name_four:
    FOUR_NAME rdx, reason + GRID
    WRITE   "%s ", rdx
    INVOKE  write_four, text, &[reason + GRID], [reason + GUIDE + MapGuide.fours]
    WHEN    [reason + GUIDE + MapGuide.four_count], 1, .full_stop
    WRITE   ". Some lose "
    INVOKE  write_four, text, &[reason + GRID], [reason + GUIDE + MapGuide.fours + 8]
    WHEN    [reason + GUIDE + MapGuide.four_count], 2, .full_stop
    WRITE   ", or elsewhere"
.full_stop:
    WRITE   "."
.done:
    RETURN
ENDPROC

; " Take column 3, row 4 (marked 2) to stop X's four in row 4, columns 2 to 5."
;   void write_special(Text *text, const Reason *reason, const SpecialCell *special)
PRIVATE write_special
    KEEP text, rbx
    KEEP grid, r12
    KEEP special, r13
    KEEP defender, r14
    ENTER_FRAME
    mov     text, rdi
    lea     grid, [rsi + GRID]
    mov     special, rdx
    mov     edi, [rsi + OWNER]
    xor     edi, 1
    INVOKE  side_name, edi
    mov     defender, rax
    LOAD_TEXT rdx, "Put off"
    WHEN    [special + SpecialCell.digit], 0, .verb_known
    LOAD_TEXT rdx, "Take"
.verb_known:
    WRITE   " %s ", rdx
    INVOKE  write_cell, text, grid, [special + SpecialCell.cell]
    WRITE   " (marked %d)", dword [special + SpecialCell.digit]
    WHEN    [special + SpecialCell.purpose], PURPOSE_NONE, .full_stop
    WHEN    [special + SpecialCell.purpose], PURPOSE_BUILDS, .builds
    WHEN    [special + SpecialCell.purpose], PURPOSE_BLOCKS, .blocks
    INVOKE  result_name, VERDICT_DRAWS
    WHEN    [special + SpecialCell.purpose], PURPOSE_AVERTS_DRAW, .averts
    INVOKE  result_name, VERDICT_WINS
.averts:
    WRITE   ", or %s can %s.", defender, rax
    RETURN
.builds:
    FOUR_NAME rdx, grid
    WRITE   " for the %s ", rdx
    jmp     .name_four
.blocks:
    FOUR_NAME rcx, grid
    WRITE   " to stop %s's %s ", defender, rcx
.name_four:
    INVOKE  write_four, text, grid, [special + SpecialCell.four]
.full_stop:
    WRITE   "."
    RETURN
ENDPROC

; Each special cell of a reason's map, unless there are too many; nothing if it rests on no map.
;   void write_specials(Text *text, const Reason *reason)
PROC write_specials
    KEEP text, rbx
    KEEP reason, r12
    KEEP index, r13
    ENTER_FRAME
    mov     text, rdi
    mov     reason, rsi
    mov     edx, [reason + GUIDE + MapGuide.special_count]
    cmp     edx, GUIDE_CELLS
    ja      .too_many
    xor     index.d, index.d
.next_special:
    cmp     index.d, [reason + GUIDE + MapGuide.special_count]
    je      .done
    imul    edx, index.d, SpecialCell_size
    INVOKE  write_special, text, reason, &[reason + GUIDE + MapGuide.specials + rdx]
    inc     index.d
    jmp     .next_special
.too_many:
    WRITE   " The map has %d special cells, which are easier to see than to tell.", edx
.done:
    RETURN
ENDPROC

; A reason that rests on a map. Its special cells come last.
;   void write_map(Text *text, const Board *board, const Reason *reason)
PROC write_map
    ENTER_SENTENCE OWNER
    INVOKE  write_claim, text, board, reason
    INVOKE  open_columns, &[reason + Reason.sketch + Sketch.rack]
    test    eax, eax
    jz      .done
    INVOKE  write_stack, text, board, reason
    INVOKE  write_rows, text, board, reason
    INVOKE  write_fours, text, board, reason
    INVOKE  write_specials, text, reason
.done:
    RETURN
ENDPROC
