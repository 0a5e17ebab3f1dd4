; 13x4 and 5x12 take 65 bits. The last is only a spare one, so one word still holds their cells, and
; that search is about 1.5 times as fast as the one for two words. Three things miss the bit:
;
;   MARK_COLUMNS    never marks the last column, which proofs.inc then pairs from the top
;   PROVE           must tell a safe reply in the word's top bit from a lane that has no move
;   a key           loses its marker when the last column is full, and so reads as a lower column
;
; The other columns being the same, the number of open ones is odd in only one of those two readings.
; So the slot's number gets a ninth bit that is decided by the key and that parity, and between them
; slot and tag name one position again. A mirror image has the same parity.

%define TIGHT

PARITY_SLOT_BIT equ 8
; Any bit of the tag keeps the slots evenly used, if it is too low to have chosen the slot.
PARITY_TAG_BIT  equ 32
%if MIN_TABLE_WORDS % (2 << PARITY_SLOT_BIT)
    %error the slot may lie beyond the table
%endif

; Takes a register with a slot's number, the `tag`, and r8 = the position's filled cells. Sets that bit of
; the number. Changes r8, v2 and v3.
%macro ENTER_OPEN_COLUMNS 1
    add     r8, [bottom_row]
    and     r8, [all_cells]                     ; the playable cells
    COUNT_BITS r8, r8
    bt      tag, PARITY_TAG_BIT
    adc     r8d, 0
    and     r8d, 1
    shl     r8d, PARITY_SLOT_BIT
    btr     %1, PARITY_SLOT_BIT
    or      %1, r8
%endmacro
