; A theme as sentences. Most have three parts: the moves that set it up, what then stands on the
; board, and how that wins. Each says "forced" or "best line".
;
;   After X3 O4 X5,  X gets a threat in column 2, row 3.  In the best line, X later stacks ...

%include "words/words.inc"

FIRST_CELL  equ Reason.cells + Places.places
SECOND_CELL equ FIRST_CELL + Place_size

; Adds one of the reason's cells, and then some words.
%macro WRITE_CELL 2-5.nolist                    ; offset, format, arguments
    INVOKE  write_place, text, &[reason + %1]
    WRITE   %{2:-1}
%endmacro

; Adds so many moves of the reason's line.
%macro WRITE_LINE 1.nolist
    INVOKE  write_moves, text, board, &[reason + Reason.line + Variation.moves], %1, dword [reason + Reason.first_side]
%endmacro

; The whole sentence for a one-move theme.
;   void write_one_move_theme(Text *text, const Board *board, const Reason *reason)
PRIVATE write_one_move_theme
    ENTER_SENTENCE
    WHEN    [reason + Reason.theme], THEME_BLOCK, .block
    WHEN    [reason + Reason.theme], THEME_MISSED_WIN, .missed_win
    WHEN    [reason + Reason.theme], THEME_MISSED_BLOCK, .missed_block
    WHEN    [reason + Reason.theme], THEME_BENEATH_THREAT, .beneath
    WHEN    [reason + Reason.theme], THEME_SPOILED_THREAT, .spoiled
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
    WRITE   "Left alone, it would have kept %s out of the cell beneath.", defender
    RETURN
ENDPROC

; The moves that set a theme up, and the side that it belongs to: "After X3 O4 X5, X".
;   void write_setup(Text *text, const Board *board, const Reason *reason)
PRIVATE write_setup
    ENTER_SENTENCE
    WHEN    [reason + Reason.framing], FRAMED_AS_MISSED, .missed
    WHEN    [reason + Reason.framing], FRAMED_AS_AVOIDED, .avoided
    WHEN    [reason + Reason.setup], 0, .no_moves
    cmp     dword [reason + Reason.framing], FRAMED_AS_LET_IN
    jne     .after
    WRITE   "%s's stone lets %s play on top of it. ", defender, gainer
.after:
    WRITE   "After"
    WRITE_LINE dword [reason + Reason.setup]
    WRITE   ", "
.no_moves:
    WRITE   "%s", gainer
    RETURN

.avoided:
    WRITE   "With"
    mov     r8d, [reason + Reason.first_side]
    xor     r8d, 1
    INVOKE  write_moves, text, board, &[reason + Reason.avoided], 1, r8d
    mov     ecx, [reason + Reason.setup]
    jmp     .instead
.missed:
    WRITE   "With"
    mov     ecx, [reason + Reason.setup]
    test    ecx, ecx
    jnz     .instead
    inc     ecx                                 ; the better move is named even if it sets nothing up
.instead:
    WRITE_LINE ecx
    WRITE   " instead, %s", gainer
    RETURN
ENDPROC

; " has a double threat ...", or two that are stacked, with why they cannot both be met.
;   void write_two_threats(Text *text, const Board *board, const Reason *reason)
PRIVATE write_two_threats
    ENTER_SENTENCE
    WHEN    [reason + Reason.ending], THEME_STACKED_THREATS, .stacked
    WRITE   " has a double threat: "
    WRITE_CELL FIRST_CELL, " and "
    WRITE_CELL SECOND_CELL, ". %s can block only one.", defender
    WHEN    [reason + Reason.forced], 1, .done
    WRITE   " Those moves are the best line, but %s has other tries.", defender
    RETURN
.stacked:
    mov     ecx, [reason + FIRST_CELL + Place.row]
    mov     r8d, [reason + SECOND_CELL + Place.row]
    cmp     ecx, r8d
    jb      .lower_first
    xchg    ecx, r8d
.lower_first:
    WRITE   " has two threats stacked in column %c, rows %d and %d.", dword [reason + FIRST_CELL + Place.column], ecx, r8d
    WHEN    [reason + Reason.forced], 1, .blocks_now
    WRITE   " In the best line,"
.blocks_now:
    WRITE   " %s has to block the lower, and %s wins on top of it.", defender, gainer
.done:
    RETURN
ENDPROC

; What a follow-up comes to, where it plays for no threat that is on the board yet.
;   void write_follow_up(Text *text, const Board *board, const Reason *reason)
PRIVATE write_follow_up
    ENTER_SENTENCE
    WRITE   " can follow up, answering each move on top of it. "
    INVOKE  parity_name, dword [reason + FIRST_CELL + Place.row]
    WHEN    [reason + Reason.wins], 0, .holds
    WRITE   "%s is in zugzwang: that gives %s every empty cell in the %s rows, ", defender, gainer, rax
    WRITE   "and so %d in a row through ", dword [board + Board.connect]
    WRITE_CELL FIRST_CELL, "."
    jmp     .how_certain
.holds:
    WRITE   "That gives %s every empty cell in the %s rows. ", gainer, rax
    WRITE   "%s cannot make %d in a row without them, so %s cannot lose.", defender, dword [board + Board.connect], gainer
.how_certain:
    WHEN    [reason + Reason.forced], 1, .done
    WRITE   " Those moves are the best line, but %s has other tries.", defender
.done:
    RETURN
ENDPROC

; " gets a threat in column 3, row 5.", with what that row means if it favours its owner.
;   void write_lasting_threat(Text *text, const Board *board, const Reason *reason)
PRIVATE write_lasting_threat
    ENTER_SENTENCE
    WHEN    [reason + Reason.setup], 0, .stands_already
    WHEN    [reason + Reason.ending], THEME_FOLLOW_UP, .has
    WHEN    [reason + Reason.forced], 1, .has
    WRITE   " gets"
    jmp     .name_threat
.stands_already:
    WHEN    [reason + Reason.framing], FRAMED_AS_PLAN, .has
    WHEN    [reason + Reason.framing], FRAMED_AS_PUNISHMENT, .had
    WRITE   " keeps"
    jmp     .name_threat
.had:
    WRITE   " already"
.has:
    WRITE   " has"
.name_threat:
    WRITE   " a threat in "
    WRITE_CELL FIRST_CELL, "."
    WHEN    [reason + Reason.theme], THEME_ODD_THREAT, .favoured
    WHEN    [reason + Reason.theme], THEME_EVEN_THREAT, .favoured
    RETURN
.favoured:
    INVOKE  parity_name, dword [reason + FIRST_CELL + Place.row]
    WRITE   " That is an %s row, so ", rax
    LOAD_TEXT rax, "if"                         ; two threats may end the game before they do
    WHEN    [reason + Reason.ending], THEME_DOUBLE_THREAT, .condition_known
    WHEN    [reason + Reason.ending], THEME_STACKED_THREATS, .condition_known
    LOAD_TEXT rax, "once"
.condition_known:
    WRITE   "%s the other columns fill, %s must play beneath it.", rax, defender
    RETURN
ENDPROC

; How a lasting threat wins.
;   void write_finish(Text *text, const Board *board, const Reason *reason)
PRIVATE write_finish
    ENTER_SENTENCE
    WHEN    [reason + Reason.forced], 1, .introduced
    WRITE   " In the best line,"
.introduced:
    WHEN    [reason + Reason.ending], THEME_FOLLOW_UP, .follows_up
    WHEN    [reason + Reason.ending], THEME_DOUBLE_THREAT, .doubles
    WHEN    [reason + Reason.ending], THEME_STACKED_THREATS, .stacks
    WHEN    [reason + Reason.forced], 1, .has_run_out
    WHEN    [reason + Reason.theme], THEME_ZUGZWANG, .runs_out
    WRITE   " %s wins there by zugzwang.", gainer
    RETURN
.runs_out:                                      ; its row alone would not do it, so there is another
    WRITE   " that threat and one in "
    WRITE_CELL SECOND_CELL, " leave %s without a safe move: zugzwang.", defender
    RETURN
.has_run_out:
    WRITE   " Every move that %s has left is beneath a threat: zugzwang.", defender
    RETURN
.follows_up:
    WRITE   " %s need only answer each move on top of it: ", gainer
    WRITE   "%s never makes %d in a row, and ends in zugzwang.", defender, dword [board + Board.connect]
    RETURN
.doubles:
    WRITE   " %s later makes a double threat of it, with ", gainer
    WRITE_CELL SECOND_CELL, "."
    RETURN
.stacks:
    LOAD_TEXT rcx, "above"
    mov     eax, [reason + SECOND_CELL + Place.row]
    cmp     eax, [reason + FIRST_CELL + Place.row]
    ja      .direction_known
    LOAD_TEXT rcx, "beneath"
.direction_known:
    WRITE   " %s later stacks a second threat directly %s it, and %s cannot stop both.", gainer, rcx, defender
    RETURN
ENDPROC

; A reason's theme, in a sentence or a few.
;   void write_theme(Text *text, const Board *board, const Reason *reason)
; The reason has one, and is one that the coach gave on a board of this game and size.
PROC write_theme
    ENTER_SENTENCE
    WHEN    [reason + Reason.ending], THEME_NONE, .one_move
    INVOKE  write_setup, text, board, reason
    WHEN    [reason + Reason.theme], THEME_FOLLOW_UP, .follow_up
    WHEN    [reason + Reason.ending], THEME_FOLLOW_UP, .one_threat
    WHEN    [reason + Reason.ending], THEME_ZUGZWANG, .one_threat
    WHEN    [reason + Reason.second_comes_later], 1, .one_threat
    INVOKE  write_two_threats, text, board, reason
    jmp     .say_if_forced
.one_threat:
    INVOKE  write_lasting_threat, text, board, reason
    INVOKE  write_finish, text, board, reason
    WHEN    [reason + Reason.defused], 0, .say_if_forced
    WRITE   " In the better line it is %s who plays beneath the threat, and %s blocks it.", gainer, defender
    jmp     .say_if_forced
.follow_up:
    INVOKE  write_follow_up, text, board, reason

.say_if_forced:
    WHEN    [reason + Reason.forced], 0, .done
    WHEN    [reason + Reason.theme], THEME_FORCING_SEQUENCE, .sequence
    WRITE   " This is forced."
.done:
    RETURN
.sequence:
    WRITE   " This is a forcing sequence: each of %s's moves is forced.", defender
    RETURN

.one_move:
    INVOKE  write_one_move_theme, text, board, reason
    RETURN
ENDPROC
