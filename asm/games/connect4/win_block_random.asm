; The win/block/random player, which is the `basic` level on 7x6.

%include "include/prelude.inc"
%include "games/connect4/standard.inc"

; Lists the columns in which `cells` has a bit, the most central first. Returns how many.
;   uint32_t columns_from_centre(uint64_t cells, uint16_t moves[COLUMNS])
PRIVATE columns_from_centre
    TEMP cells, rdi
    TEMP moves, rsi
    TEMP count, rax
    xor     count.d, count.d
    %macro LIST_IF_PRESENT 1-*                  ; columns
        %rep %0
            mov     rdx, FIRST_COLUMN << %1 * STEP_RIGHT
            test    cells, rdx
            jz      .past_column_%1
            mov     word [moves + count * 2], %1
            inc     count.d
        .past_column_%1:
            %rotate 1
        %endrep
    %endmacro
    LIST_IF_PRESENT 3, 2, 4, 1, 5, 0, 6
    RETURN
ENDPROC

; Lists the columns that win; or else those that block a win; or else all that have room.
; Returns how many. `basic_move` plays one of them at random, and the search tries only these.
;   uint32_t win_block_random(const Board *board, uint16_t moves[COLUMNS])
; The game is not over.
PROC win_block_random
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP moves, r13
    ENTER_FRAME
    mov     mine, [rdi + MINE]
    mov     theirs, [rdi + THEIRS]
    mov     moves, rsi

    ; 1. Win: the cells where a stone of ours would make four.
    INVOKE  bitboard_wins, mine, theirs
    test    rax, rax
    jnz     .chosen

    ; 2. Block: the cells where a stone of theirs would.
    INVOKE  bitboard_wins, theirs, mine
    test    rax, rax
    jnz     .chosen

    ; 3. Random: any cell where a stone can land.
    INVOKE  bitboard_playable, mine, theirs
.chosen:
    INVOKE  columns_from_centre, rax, moves
    RETURN
ENDPROC
