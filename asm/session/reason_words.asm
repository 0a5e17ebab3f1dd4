; A reason as sentences. Most have three parts: the moves that set it up, what then stands on the
; board and why that is enough, and whether it is forced.
;
;   After X3 O4 X5,  X has two threats ..., and O can block only one.  This is forced.

%include "session/words.inc"

FIRST_CELL  equ Reason.cells + Places.places
SECOND_CELL equ FIRST_CELL + Place_size

; Opens a procedure that takes (Text *text, const Reason *reason), and keeps those with the names
; of the side that gains, `gainer`, and of the other, `defender`.
%macro ENTER_SENTENCE 0.nolist
    KEEP text, rbx
    KEEP reason, r12
    KEEP gainer, r13
    KEEP defender, r14
    ENTER_FRAME
    mov     text, rdi
    mov     reason, rsi
    INVOKE  side_name, dword [reason + Reason.side]
    mov     gainer, rax
    mov     edi, [reason + Reason.side]
    xor     edi, 1
    INVOKE  side_name, edi
    mov     defender, rax
%endmacro

; Adds one of the reason's cells, and then some words.
%macro WRITE_CELL 2-5.nolist                    ; offset, format, arguments
    INVOKE  write_place, text, &[reason + %1]
    WRITE   %{2:-1}
%endmacro

; Jumps to the label if a field of the reason has this value.
%macro WHEN 3.nolist                            ; field, value, label
    cmp     dword [reason + Reason.%1], %2
    je      %3
%endmacro

; The whole sentence for a theme that is seen at a glance.
;   void write_glance(Text *text, const Reason *reason)
PRIVATE write_glance
    ENTER_SENTENCE
    WHEN    theme, THEME_BLOCK, .block
    WHEN    theme, THEME_MISSED_WIN, .missed_win
    WHEN    theme, THEME_MISSED_BLOCK, .missed_block
    WHEN    theme, THEME_BENEATH_THREAT, .beneath
    WHEN    theme, THEME_SPOILED_THREAT, .spoiled
    WRITE   "%s wins at once in ", gainer
    WRITE_CELL FIRST_CELL, "."
    RETURN
.block:
    WRITE   "%s blocks %s's threat in ", gainer, defender
    WRITE_CELL FIRST_CELL, ". This is forced: any other move loses at once."
    RETURN
.missed_win:
    WRITE   "%s could have won at once in ", gainer
    WRITE_CELL FIRST_CELL, "."
    RETURN
.missed_block:
    WRITE   "%s had to block %s's threat in ", defender, gainer
    WRITE_CELL FIRST_CELL, ". Now %s wins there at once.", gainer
    RETURN
.beneath:
    WRITE   "%s played directly beneath %s's threat in ", defender, gainer
    WRITE_CELL FIRST_CELL, ". Now %s wins there at once.", gainer
    RETURN
.spoiled:
    WRITE   "%s played directly beneath its own threat in ", gainer
    WRITE_CELL FIRST_CELL, ". %s is forced to block it, and the threat is gone. ", defender
    WRITE   "Until now it kept %s out of the cell beneath.", defender
    RETURN
ENDPROC

; What is said where no theme is true.
;   void write_no_theme(Text *text, const Reason *reason)
PRIVATE write_no_theme
    ENTER_SENTENCE
    WHEN    exact, 0, .estimate
    WHEN    wins, 0, .draw
    mov     ecx, [reason + Reason.line + Variation.length]
    inc     ecx
    shr     ecx, 1
    WRITE   "There is no short reason: %s wins in %d, by threats that are still far off.", gainer, ecx
    RETURN
.draw:
    WRITE   "There is no short reason: best play from here is a draw, but by no simple rule."
    RETURN
.estimate:
    WRITE   "There is no short reason: nothing is proven here."
    RETURN
ENDPROC

; The moves that set a theme up, and the side that it belongs to: "After X3 O4 X5, X".
;   void write_setup(Text *text, const Board *board, const Reason *reason)
PRIVATE write_setup
    KEEP text, rbx
    KEEP board, r12
    KEEP reason, r13
    KEEP count, r14
    KEEP closing, r15
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     reason, rdx
    mov     count.d, [reason + Reason.setup]
    LOAD_TEXT closing, ", "
    WHEN    framing, FRAMED_AS_MISSED, .missed
    WHEN    framing, FRAMED_AS_AVOIDED, .avoided
    test    count.d, count.d
    jz      .name_side
    WRITE   "After"
    jmp     .give_moves
.avoided:
    WRITE   "This holds the draw. With"
    mov     r8d, [reason + Reason.first_side]
    xor     r8d, 1
    INVOKE  write_moves, text, board, &[reason + Reason.avoided], 1, r8d
    jmp     .instead
.missed:
    WRITE   "With"
    cmp     count.d, 1
    adc     count.d, 0                          ; the better move is named even if it sets nothing up
.instead:
    LOAD_TEXT closing, " instead, "
.give_moves:
    INVOKE  write_moves, text, board, &[reason + Reason.line + Variation.moves], count.d, dword [reason + Reason.first_side]
    WRITE   "%s", closing
.name_side:
    INVOKE  side_name, dword [reason + Reason.side]
    WRITE   "%s", rax
    RETURN
ENDPROC

; " has two threats ...", with why they cannot both be met.
;   void write_two_threats(Text *text, const Reason *reason)
PRIVATE write_two_threats
    ENTER_SENTENCE
    WHEN    ending, THEME_STACKED_THREATS, .stacked
    WRITE   " has a double threat, in "
    WRITE_CELL FIRST_CELL, " and in "
    WRITE_CELL SECOND_CELL, ", and %s can block only one.", defender
    RETURN
.stacked:
    mov     ecx, [reason + FIRST_CELL + Place.row]
    mov     r8d, [reason + SECOND_CELL + Place.row]
    cmp     ecx, r8d
    jb      .lower_first
    xchg    ecx, r8d
.lower_first:
    WRITE   " has two threats stacked in column %d, rows %d and %d.", dword [reason + FIRST_CELL + Place.column], ecx, r8d
    WRITE   " When %s blocks the lower, %s wins on top of it.", defender, gainer
    RETURN
ENDPROC

; What a follow-up comes to, where it plays for no threat that is on the board yet.
;   void write_follow_up(Text *text, const Reason *reason)
PRIVATE write_follow_up
    ENTER_SENTENCE
    INVOKE  parity_name, dword [reason + FIRST_CELL + Place.row]
    WRITE   " can follow up, answering every move in the same column, and so take all that is left of the %s rows.", rax
    WRITE   " %s can make no line with the rest", defender
    WHEN    wins, 0, .holds
    WRITE   ", and %s's cells make one through ", gainer
    WRITE_CELL FIRST_CELL, "."
    RETURN
.holds:
    WRITE   ", so %s cannot lose.", gainer
    RETURN
ENDPROC

; " has a threat ...", with what its row means and how it wins.
;   void write_lasting_threat(Text *text, const Reason *reason)
PRIVATE write_lasting_threat
    ENTER_SENTENCE
    WHEN    setup, 0, .stands_already
    WHEN    ending, THEME_FOLLOW_UP, .stands
    WHEN    forced, 1, .stands
    WRITE   " gets"
    jmp     .name_threat
.stands_already:
    WHEN    framing, FRAMED_AS_PLAN, .stands
    WRITE   " keeps"
    jmp     .name_threat
.stands:
    WRITE   " has"
.name_threat:
    WRITE   " a threat in "
    WRITE_CELL FIRST_CELL, ". "
    WHEN    theme, THEME_ODD_THREAT, .favoured
    WHEN    theme, THEME_EVEN_THREAT, .favoured
    WHEN    ending, THEME_FOLLOW_UP, .follows_up
    WHEN    ending, THEME_ZUGZWANG, .runs_out
    jmp     .second_threat

.favoured:
    INVOKE  parity_name, dword [reason + FIRST_CELL + Place.row]
    WRITE   "That is an %s row, so once the other columns fill, %s must play beneath it", rax, defender
    WHEN    ending, THEME_ZUGZWANG, .zugzwang
    WRITE   ". "
    WHEN    ending, THEME_FOLLOW_UP, .follows_up
.second_threat:
    WHEN    ending, THEME_STACKED_THREATS, .stacks
    WRITE   "Later %s makes a double threat of it, with ", gainer
    WRITE_CELL SECOND_CELL, "."
    RETURN
.stacks:
    WRITE   "Later %s stacks a second threat with it, in row %d, and %s cannot stop both.", gainer, dword [reason + SECOND_CELL + Place.row], defender
    RETURN
.follows_up:
    WRITE   "%s need only answer every move in the same column: %s gets no line, and ends in zugzwang.", gainer, defender
    RETURN
.runs_out:
    WHEN    forced, 1, .has_run_out
    WRITE   "In the end %s runs out of safe moves, and must play beneath it", defender
    jmp     .zugzwang
.has_run_out:
    WRITE   "%s has no safe move, and must play beneath a threat", defender
.zugzwang:
    WRITE   ": zugzwang."
    RETURN
ENDPROC

; A reason, in a sentence or a few.
;   void write_reason(Text *text, const Board *board, const Reason *reason)
; The reason is one that the coach gave on a board of this game and size.
PROC write_reason
    KEEP text, rbx
    KEEP reason, r12
    KEEP board, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     reason, rdx
    INVOKE  has_rack, board
    test    eax, eax
    jz      .another_game
    WHEN    theme, THEME_NONE, .no_theme
    cmp     dword [reason + Reason.theme], THEME_SPOILED_THREAT
    jbe     .glance

    INVOKE  write_setup, text, board, reason
    WHEN    theme, THEME_FOLLOW_UP, .follow_up
    WHEN    ending, THEME_FOLLOW_UP, .one_threat
    WHEN    ending, THEME_ZUGZWANG, .one_threat
    WHEN    second_comes_later, 1, .one_threat
    INVOKE  write_two_threats, text, reason
    jmp     .how_certain
.one_threat:
    INVOKE  write_lasting_threat, text, reason
    jmp     .how_certain
.follow_up:
    INVOKE  write_follow_up, text, reason

.how_certain:
    mov     edi, [reason + Reason.side]
    xor     edi, 1
    INVOKE  side_name, edi
    WHEN    theme, THEME_FORCING_SEQUENCE, .every_reply
    WHEN    forced, 1, .forced
    WRITE   " This is the best line; %s can vary.", rax
    RETURN
.every_reply:
    WRITE   " Each of %s's moves on the way is forced.", rax
    RETURN
.forced:
    WRITE   " This is forced."
    RETURN

.glance:
    INVOKE  write_glance, text, reason
    RETURN
.no_theme:
    INVOKE  write_no_theme, text, reason
    RETURN
.another_game:
    WRITE   "The coach gives reasons only in Connect Four."
    RETURN
ENDPROC

; A position's result and the reason for it: "Plan (X wins): After X3, ...".
;   void write_plan(Text *text, const Board *board, const Reason *plan)
; The plan is what find_plan gave for this board.
PROC write_plan
    KEEP text, rbx
    KEEP board, r12
    KEEP reason, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     reason, rdx
    INVOKE  has_rack, board
    test    eax, eax
    jz      .give_reason
    WHEN    wins, 0, .nobody_wins
    WHEN    exact, 1, .won
    WHEN    forced, 0, .unknown
.won:
    INVOKE  side_name, dword [reason + Reason.side]
    WRITE   "Plan (%s wins): ", rax
    jmp     .give_reason
.nobody_wins:
    WHEN    exact, 0, .unknown
    WRITE   "Plan (a draw): "
    jmp     .give_reason
.unknown:
    WRITE   "Plan: "
.give_reason:
    INVOKE  write_reason, text, board, reason
    RETURN
ENDPROC
