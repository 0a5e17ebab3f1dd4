; Questions about a 7x6 position, answered for all cells at once.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; 1 if the stones have four in a row, and otherwise 0.
;   uint32_t has_four(uint64_t stones)
PROC has_four
    TEMP stones, rdi
    TEMP pairs, rdx
    TEMP shifted, rcx
    %macro LOOK_ALONG 1                         ; the step from one cell of a line to the next
        mov     pairs, stones
        shr     pairs, %1
        and     pairs, stones                   ; each stone with another one step on
        mov     shifted, pairs
        shr     shifted, 2 * %1
        test    pairs, shifted                  ; each pair with another two steps on
        jnz     .found
    %endmacro
    LOOK_ALONG STEP_UP
    LOOK_ALONG STEP_RIGHT
    LOOK_ALONG STEP_RISING
    LOOK_ALONG STEP_FALLING
    xor     eax, eax
    RETURN
.found:
    mov     eax, 1
    RETURN
ENDPROC

; Counts set bits, without the POPCNT instruction that the oldest x86-64 CPUs lack.
;   uint32_t count_bits(uint64_t bits)
PROC count_bits
    TEMP bits_left, rdi
    mov     rax, bits_left
    shr     rax, 1
    mov     rdx, 0x5555_5555_5555_5555
    and     rax, rdx
    sub     bits_left, rax                      ; the count of each pair of bits
    mov     rax, bits_left
    shr     rax, 2
    mov     rdx, 0x3333_3333_3333_3333
    and     rax, rdx
    and     bits_left, rdx
    add     bits_left, rax                      ; of each nibble
    mov     rax, bits_left
    shr     rax, 4
    add     rax, bits_left
    mov     rdx, 0x0f0f_0f0f_0f0f_0f0f
    and     rax, rdx                            ; of each byte
    mov     rdx, 0x0101_0101_0101_0101
    imul    rax, rdx                            ; the top byte collects them all
    shr     rax, 56
    RETURN
ENDPROC

; The stones that are part of a four.
;   uint64_t bitboard_fours(uint64_t stones)
PROC bitboard_fours
    TEMP stones, rdi
    TEMP line, rdx
    TEMP shifted, rcx
    %macro ADD_FOURS 1
        FOUR_STARTS line, stones, %1, shifted
        %rep 4
            or      rax, line
            shl     line, %1
        %endrep
    %endmacro
    xor     eax, eax
    ADD_FOURS STEP_UP
    ADD_FOURS STEP_FALLING
    ADD_FOURS STEP_RIGHT
    ADD_FOURS STEP_RISING
    RETURN
ENDPROC

; The empty cells, playable yet or not, where one more stone would give `stones` a four.
;   uint64_t bitboard_threats(uint64_t stones, uint64_t others)
PROC bitboard_threats
    TEMP stones, rdi
    TEMP others, rsi
    TEMP pair, rdx
    TEMP flank, rcx
    TEMP shifted, r8

    ; Cells with two stones on one side, and a third beyond those or just opposite.
    %macro ADD_THREATS 3                        ; step, shift one way, shift the other
        mov     pair, stones
        %2      pair, %1
        mov     shifted, pair
        %2      shifted, %1
        and     pair, shifted
        %2      shifted, %1
        mov     flank, stones
        %3      flank, %1
        or      flank, shifted
        and     pair, flank
        or      rax, pair
    %endmacro

    xor     eax, eax
    ADD_THREATS STEP_UP, shl, shr
    ADD_THREATS STEP_FALLING, shl, shr
    ADD_THREATS STEP_FALLING, shr, shl
    ADD_THREATS STEP_RIGHT, shl, shr
    ADD_THREATS STEP_RIGHT, shr, shl
    ADD_THREATS STEP_RISING, shl, shr
    ADD_THREATS STEP_RISING, shr, shl
    mov     rdx, ALL_CELLS
    xor     rdx, stones
    xor     rdx, others
    and     rax, rdx
    RETURN
ENDPROC

; The cell where a stone would land, in each column that has room.
;   uint64_t bitboard_playable(uint64_t mine, uint64_t theirs)
PROC bitboard_playable
    TEMP mine, rdi
    TEMP theirs, rsi
    mov     rax, mine
    or      rax, theirs
    mov     rdx, BOTTOM_ROW
    add     rax, rdx                            ; carries up each column to its first empty cell
    mov     rdx, ALL_CELLS
    and     rax, rdx                            ; a full column carried into a spare row
    RETURN
ENDPROC

; The playable cells that would win for `mine`.
;   uint64_t bitboard_wins(uint64_t mine, uint64_t theirs)
PROC bitboard_wins
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP threats, r13
    ENTER_FRAME
    mov     mine, rdi
    mov     theirs, rsi
    INVOKE  bitboard_threats, mine, theirs
    mov     threats, rax
    INVOKE  bitboard_playable, mine, theirs
    and     rax, threats
    RETURN
ENDPROC

; The playable cells after which the opponent cannot win at once.
;   uint64_t bitboard_safe_moves(uint64_t mine, uint64_t theirs)
; The side to move cannot win at once.
PROC bitboard_safe_moves
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP moves, r13
    TEMP threats, rax
    TEMP forced, rdx
    ENTER_FRAME
    mov     mine, rdi
    mov     theirs, rsi
    INVOKE  bitboard_playable, mine, theirs
    mov     moves, rax
    INVOKE  bitboard_threats, theirs, mine

    ; A threat that can be played must be blocked, and two cannot both be.
    mov     forced, threats
    and     forced, moves
    jz      .avoid_undermining
    mov     moves, forced
    lea     rcx, [forced - 1]
    test    rcx, forced                         ; without its lowest bit, is any left?
    jnz     .none_is_safe

    ; A stone right beneath a threat would make it playable.
.avoid_undermining:
    shr     threats, STEP_UP
    not     threats
    and     rax, moves
    RETURN
.none_is_safe:
    xor     eax, eax
    RETURN
ENDPROC

; Drops a stone for the side to move, and passes the turn. Returns the stone's cell as a
; bitboard, or 0 with nothing changed if the column is full.
;   uint64_t bitboard_drop(Bitboards *position, uint32_t column)
; The column is 0 to 6.
PROC bitboard_drop
    TEMP position, rdi
    TEMP mine, r8
    TEMP theirs, r9
    mov     mine, [position + Bitboards.mine]
    mov     theirs, [position + Bitboards.theirs]
    mov     rax, BOTTOM_ROW
    add     rax, mine
    add     rax, theirs
    lea     ecx, [rsi * STEP_RIGHT]
    mov     edx, FIRST_COLUMN
    shl     rdx, cl
    and     rax, rdx
    jz      .column_full
    or      mine, rax
    mov     [position + Bitboards.mine], theirs
    mov     [position + Bitboards.theirs], mine
.column_full:
    RETURN
ENDPROC

; PLAYING, X_WON, O_WON or DRAWN, for bitboards with no Board to say whose turn it is.
;   uint32_t bitboard_outcome(const Bitboards *position)
; Only the last mover may have a four.
PROC bitboard_outcome
    KEEP position, rbx
    KEEP stones, r12
    ENTER_FRAME
    mov     position, rdi
    mov     rax, [position + Bitboards.mine]
    or      rax, [position + Bitboards.theirs]
    INVOKE  count_bits, rax
    mov     stones.d, eax
    INVOKE  has_four, [position + Bitboards.theirs]
    test    eax, eax
    jnz     .last_mover_won
    cmp     stones.d, CELLS
    je      .board_full
    mov     eax, PLAYING
    RETURN
.board_full:
    mov     eax, DRAWN
    RETURN
.last_mover_won:
    and     stones.d, 1
    mov     eax, O_WON
    sub     eax, stones.d                       ; X plays the odd stones
    RETURN
ENDPROC
