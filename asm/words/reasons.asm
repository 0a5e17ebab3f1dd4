; A reason in words, by its basis: a forced theme, a map, or the plain truth that there is neither.

%include "words/words.inc"

; " 3", or " 3, 4 or 6" with the conjunction "or".
;   void write_columns(Text *text, uint32_t columns, const char *conjunction)
; The columns are bits from the left, and there is one at least.
PROC write_columns
    KEEP text, rbx
    KEEP columns, r12
    KEEP conjunction, r13
    ENTER_FRAME
    mov     text, rdi
    mov     columns.d, esi
    mov     conjunction, rdx
    WRITE   " "
.next_column:
    bsf     edx, columns.d
    btr     columns.d, edx
    WRITE   "%c", &[rdx + 1]
    test    columns.d, columns.d
    jz      .done
    lea     eax, [columns - 1]
    test    eax, columns.d
    jz      .one_is_left
    WRITE   ", "
    jmp     .next_column
.one_is_left:
    WRITE   " %s ", conjunction
    jmp     .next_column
.done:
    RETURN
ENDPROC

; What is said where the result is proven, but by nothing that a person could follow.
;   void write_memory(Text *text, const Board *board, const Reason *reason)
PRIVATE write_memory
    ENTER_SENTENCE
    WRITE   "There is no short reason, and no single map was found"
    cmp     dword [reason + Reason.framing], FRAMED_AS_PUNISHMENT
    jb      .advice
    WRITE   " to punish the move"
.advice:
    WRITE   ", so this has to be remembered"
    WHEN    [reason + Reason.holding], 0, .full_stop
    WRITE   ": column"
    INVOKE  write_columns, text, dword [reason + Reason.holding], "or"
    WHEN    [reason + Reason.framing], FRAMED_AS_PLAN, .holds
    WHEN    [reason + Reason.framing], FRAMED_AS_AVOIDED, .holds
    WRITE   " would have held"
    jmp     .result
.holds:
    WRITE   " holds"
.result:
    INVOKE  result_name, dword [reason + Reason.held]
    WRITE   " the %s", rax
.full_stop:
    WRITE   "."
    RETURN
ENDPROC

; A theme that the defender can avoid, told as what it is.
;   void write_example(Text *text, const Board *board, const Reason *reason)
; The reason has a theme.
PROC write_example
    ENTER_SENTENCE
    WRITE   "An example, not a proof: "
    INVOKE  write_theme, text, board, reason
    RETURN
ENDPROC

; A reason, in a sentence or a few.
;   void write_reason(Text *text, const Board *board, const Reason *reason)
; The reason is one that the coach gave on a board of this game and size.
PROC write_reason
    ENTER_SENTENCE
    INVOKE  has_rack, board
    test    eax, eax
    jz      .another_game
    WHEN    [reason + Reason.basis], BASIS_FORCED, .forced
    WHEN    [reason + Reason.basis], BASIS_MAP, .map
    WHEN    [reason + Reason.basis], BASIS_MEMORY, .memory
    WHEN    [reason + Reason.theme], THEME_NONE, .nothing
    INVOKE  write_example, text, board, reason
    RETURN
.forced:
    INVOKE  write_theme, text, board, reason
    RETURN
.map:
    INVOKE  write_map, text, board, reason
    RETURN
.memory:
    INVOKE  write_memory, text, board, reason
    RETURN
.nothing:
    WHEN    [reason + Reason.exact], 1, .game_over
    WRITE   "There is no short reason: nothing is proven here."
    RETURN
.game_over:
    WRITE   "That fills the board."
    RETURN
.another_game:
    WRITE   "The coach gives reasons only in Connect Four."
    RETURN
ENDPROC

; A position's result and the reason for it: "Plan (X wins): After X3, ...".
;   void write_plan(Text *text, const Board *board, const Reason *plan)
; The plan is what find_plan gave for this board.
PROC write_plan
    ENTER_SENTENCE
    INVOKE  has_rack, board
    test    eax, eax
    jz      .give_reason
    WHEN    [reason + Reason.wins], 0, .nobody_wins
    WHEN    [reason + Reason.exact], 1, .won
    WHEN    [reason + Reason.forced], 0, .unknown
.won:
    WRITE   "Plan (%s wins): ", gainer
    jmp     .give_reason
.nobody_wins:
    WHEN    [reason + Reason.exact], 0, .unknown
    WRITE   "Plan (a draw): "
    jmp     .give_reason
.unknown:
    WRITE   "Plan: "
.give_reason:
    WHEN    [reason + Reason.needed + Place.column], 0, .no_block
    INVOKE  side_name, dword [board + Board.turn]
    WRITE   "%s must block in ", rax
    INVOKE  write_place, text, &[reason + Reason.needed]
    WRITE   ". "
.no_block:
    INVOKE  write_reason, text, board, reason
    RETURN
ENDPROC
