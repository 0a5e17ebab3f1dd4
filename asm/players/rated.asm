; The rated player, which plays 7x6 at any strength from MIN_RATING to MAX_RATING.
;
; It errs as people do, and never by dropping a stone at random. A beginner overlooks a line of three,
; a diagonal most of all, and carries on with a plan of their own. A club player sees every four but
; not far ahead. A strong one checks more and more of their moves to the end of the game.

%include "include/prelude.inc"
%include "include/bitboard.inc"

CERTAIN     equ 1000                            ; chances are in thousandths
PLY         equ 100                             ; and depths in hundredths of a ply
RATED_NODES equ 100_000

struc Skill
    .rating:    resd 1
    .oversight: resd 1                          ; the chance of overlooking a diagonal three; may pass CERTAIN
    .depth:     resd 1                          ; on average
    .noise:     resd 1                          ; as in Search
    .care:      resd 1                          ; the chance of checking a move with the solver
endstruc

section .rodata
; Set by matches, so that a difference in rating is one in Elo; docs/performance.md has the results.
skills:
    ;  rating,     oversight, depth, noise, care
    dd MIN_RATING, 1800,      100,   800,   0
    dd 600,        860,       100,   390,   0
    dd 800,        330,       100,   204,   0
    dd 1000,       58,        143,   144,   0
    dd 1200,       0,         209,   131,   0
    dd 1300,       0,         308,   106,   0
    dd 1400,       0,         376,   87,    0
    dd 1500,       0,         410,   79,    0
    dd 1600,       0,         513,   57,    0
    dd 1800,       0,         630,   36,    120
    dd 2000,       0,         700,   25,    390
    dd 2200,       0,         700,   22,    760
    dd MAX_RATING, 0,         700,   20,    CERTAIN
section .text

; The skill at a rating: on a straight line between the two rows of the table around it.
;   void skill_at(Skill *skill, uint32_t rating)
; The rating is from MIN_RATING to MAX_RATING.
PRIVATE skill_at
    TEMP skill, rdi
    TEMP rating, rsi
    TEMP below, r8
    TEMP span, r9
    TEMP field, rcx
    lea     below, [skills - Skill_size]
.next_row:
    add     below, Skill_size
    cmp     rating.d, [below + Skill_size + Skill.rating]
    ja      .next_row
    mov     span.d, [below + Skill_size + Skill.rating]
    sub     span.d, [below + Skill.rating]
    sub     rating.d, [below + Skill.rating]

    xor     field.d, field.d
.next_field:
    mov     eax, [below + Skill_size + field]
    sub     eax, [below + field]
    imul    rating.d
    idiv    span.d
    add     eax, [below + field]
    mov     [skill + field], eax
    add     field.d, 4
    cmp     field.d, Skill_size
    jb      .next_field
    RETURN
ENDPROC

; How easily the fours among these stones are overlooked, in tenths: a pile is the plainest to see,
; then a row, then a diagonal.
;   uint32_t obscurity(uint64_t stones)
PRIVATE obscurity
    TEMP stones, rdi
    mov     eax, 5
    FOUR_STARTS rdx, stones, STEP_UP, rcx
    jnz     .done
    mov     eax, 7
    FOUR_STARTS rdx, stones, STEP_RIGHT, rcx
    jnz     .done
    mov     eax, 10
.done:
    RETURN
ENDPROC

; Those of the cells where `stones` could win at once that go unnoticed this time.
;   uint64_t overlooked_wins(uint64_t stones, uint64_t others, uint32_t oversight, uint64_t *random)
PRIVATE overlooked_wins
    KEEP stones, rbx
    KEEP unchecked, r12
    KEEP overlooked, r13
    KEEP cell, r14
    KEEP chance, r15
    LOCAL oversight, 4
    LOCAL random, 8
    ENTER_FRAME
    mov     stones, rdi
    mov     [oversight], edx
    mov     [random], rcx
    INVOKE  bitboard_wins, stones, rsi
    mov     unchecked, rax
    xor     overlooked.d, overlooked.d
.next_cell:
    mov     cell, unchecked
    neg     cell
    and     cell, unchecked                     ; the lowest of them
    jz      .done
    xor     unchecked, cell
    INVOKE  obscurity, &[stones + cell]
    mov     chance.d, [oversight]
    imul    chance.d, eax
    INVOKE  random_below, [random], 10 * CERTAIN
    cmp     eax, chance.d
    jae     .next_cell
    or      overlooked, cell
    jmp     .next_cell
.done:
    mov     rax, overlooked
    RETURN
ENDPROC

; The cells that the player's eye passes over: wins and blocks that are due, if it sees none of them.
; Otherwise 0. People watch their own lines more closely than their opponent's.
;   uint64_t blind_spots(const Bitboards *position, uint32_t oversight, uint64_t *random)
PRIVATE blind_spots
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP oversight, r13
    KEEP random, r14
    KEEP overlooked, r15
    LOCAL wins, 8
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     theirs, [rdi + Bitboards.theirs]
    mov     oversight.d, esi
    mov     random, rdx
    INVOKE  overlooked_wins, theirs, mine, oversight.d, random
    mov     overlooked, rax
    shr     oversight.d, 1
    INVOKE  overlooked_wins, mine, theirs, oversight.d, random
    or      overlooked, rax

    INVOKE  bitboard_wins, mine, theirs
    mov     [wins], rax
    INVOKE  bitboard_wins, theirs, mine
    or      rax, [wins]
    cmp     rax, overlooked
    je      .done
    xor     eax, eax
.done:
    RETURN
ENDPROC

; The best move by a one-ply search, outside the columns of `blind`; NO_MOVE if there is no other.
;   int32_t greedy_move(Search *search, const Board *board, uint64_t blind)
; The game is not over, and `blind` has every cell that wins at once.
PRIVATE greedy_move
    KEEP search, rbx
    KEEP board, r12
    KEEP column, r13
    KEEP best, r14
    KEEP best_value, r15
    LOCAL open, 8
    LOCAL value, 4
    LOCAL after, Board_size
    ENTER_FRAME
    mov     search, rdi
    mov     board, rsi
    mov     [open], rdx
    INVOKE  bitboard_playable, [board + Board.state + Bitboards.mine], [board + Board.state + Bitboards.theirs]
    xor     [open], rax
    mov     best.d, NO_MOVE
    mov     best_value.d, -WIN_VALUE
    xor     column.d, column.d
.next_column:
    cmp     byte [open + column], 0
    je      .considered
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], column.d
    GAME    evaluate, &[after]                  ; for the opponent
    mov     [value], eax
    INVOKE  random_below, &[search + Search.random], dword [search + Search.noise]
    sub     eax, [value]
    cmp     eax, best_value.d
    jle     .considered
    mov     best_value.d, eax
    mov     best.d, column.d
.considered:
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_column
    mov     eax, best.d
    RETURN
ENDPROC

; The move, unless it gives away a win or a draw: then a perfect one. If the scorer is stopped, the
; move stands.
;   uint32_t checked_move(const Board *board, uint32_t move, uint64_t *random, const Scorer *scorer)
; The board is the standard one, and the move is legal.
PRIVATE checked_move
    KEEP board, rbx
    KEEP move, r12
    KEEP random, r13
    KEEP scorer, r14
    KEEP result, r15
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     random, rdx
    mov     scorer, rcx
    INVOKE  move_score, board, move.d, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .stands
    cmp     eax, 1
    je      .stands
    mov     result.d, eax
    INVOKE  board_score, board, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .stands
    cmp     eax, result.d
    je      .stands
    INVOKE  perfect_move, board, random, scorer
    cmp     eax, NO_MOVE
    jne     .done
.stands:
    mov     eax, move.d
.done:
    RETURN
ENDPROC

; A move of this strength. The same seed gives the same move, unless the scorer is stopped; even
; then there is one.
;   uint32_t rated_move(const Board *board, uint32_t rating, uint64_t seed, const Scorer *scorer)
; The board is the standard one, the game is not over, and the rating is from MIN_RATING to MAX_RATING.
PROC rated_move
    KEEP board, rbx
    KEEP scorer, r12
    KEEP random, r13
    KEEP move, r14
    LOCAL skill, Skill_size
    LOCAL search, Search_size
    LOCAL never_cancelled, 1
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rcx
    lea     random, [search + Search.random]
    mov     [random], rdx
    INVOKE  skill_at, &[skill], esi
    mov     eax, [skill + Skill.noise]
    mov     [search + Search.noise], eax

    ; 1. A win or a block may go unnoticed.
    INVOKE  blind_spots, &[board + Board.state], dword [skill + Skill.oversight], random
    test    rax, rax
    jz      .look_ahead
    mov     rdx, rax
    INVOKE  greedy_move, &[search], board, rdx
    cmp     eax, NO_MOVE
    jne     .done

    ; 2. Search. A depth of 2.3 plies is 3 for three moves in ten, and otherwise 2.
.look_ahead:
    INVOKE  random_below, random, PLY
    add     eax, [skill + Skill.depth]
    xor     edx, edx
    mov     ecx, PLY
    div     ecx
    mov     [search + Search.max_depth], eax
    mov     qword [search + Search.node_limit], RATED_NODES
    lea     rax, [never_cancelled]
    mov     byte [rax], 0
    mov     [search + Search.cancelled], rax
    INVOKE  search_best_move, &[search], board
    mov     move.d, eax

    ; 3. The move may be checked.
    INVOKE  random_below, random, CERTAIN
    cmp     eax, [skill + Skill.care]
    jae     .unchecked
    INVOKE  checked_move, board, move.d, random, scorer
.done:
    RETURN
.unchecked:
    mov     eax, move.d
    RETURN
ENDPROC
