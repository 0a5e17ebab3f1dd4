; Shared by the files that work on a Rack, which rack.asm draws.

%include "include/prelude.inc"
%include "include/structures.inc"

EMPTY       equ 0                               ; otherwise a spot holds 1 + a side, or WALL
WALL        equ 3
COLUMN_SHIFT equ 5                              ; a spot is its column << 5 | its row, both from 1
ROW_MASK    equ RACK_STEP - 1

; For reason_after.
FOR_REPLIER     equ 0
FOR_EITHER      equ 1

; Ranks of reasons; the lowest is told first. One that is not forced adds the moves of its setup.
RANK_TACTIC     equ 0
RANK_SPOILED    equ 1
RANK_FORCED     equ 2
RANK_BEST_LINE  equ 3
RANK_NONE       equ 1000

%if RACK_STEP != 1 << COLUMN_SHIFT
    %error a spot does not split into a column and a row
%endif
