; For writing a game's table; `Game` in src/abi/layout/game.rs documents the entries.
; They must stand in the order given there. One that is left out is null.

%macro GAME_TABLE 1.nolist
    section .data.rel.ro
    global c4_%1:data hidden Game_size
    align 8
    %xdefine this_table c4_%1
c4_%1:
%endmacro

%macro ENTRY 2+.nolist                          ; field, data
    times Game.%1 - ($ - this_table) db 0
    %2
%endmacro

%macro TEXT_ENTRY 2+.nolist                     ; field, string
    [section .rodata]
    %%text: db %2, 0
    __?SECT?__
    ENTRY %1, dq %%text
%endmacro

%macro PROC_ENTRY 2.nolist                      ; field, procedure
    %ifndef defined_%2
        extern c4_%2
    %endif
    ENTRY %1, dq c4_%2
%endmacro

%macro END_GAME_TABLE 0.nolist
    times Game_size - ($ - this_table) db 0
    section .text
%endmacro

; A move with a priority above it, for `best_first`. The move is stored inverted, so that the
; lower move wins a tie.
RANKED_MOVE_BITS equ 10
RANKED_MOVE_MASK equ (1 << RANKED_MOVE_BITS) - 1

%macro RANK_MOVE 2.nolist                       ; priority (32 bits, replaced), move
    shl     %1, RANKED_MOVE_BITS
    or      %1, %2
    xor     %1, RANKED_MOVE_MASK
%endmacro
