; The computer's levels, and how each chooses a move.

%include "include/prelude.inc"

section .rodata
LEVEL_NAME_SIZE equ 8
level_names:
    db `random\0\0`, `basic\0\0\0`, `corners\0`, `medium\0\0`, `hard\0\0\0\0`, `expert\0\0`, `master\0\0`, `perfect\0`
; Where matches place each on the scale of ratings. `corners`, which does not play 7x6, stands with `basic`.
; `master` is `perfect` there.
level_ratings:
    dd 330, 800, 800, 1200, 1700, 2150, 2400, 2400
section .text

; The name by which people choose a level.
;   const char *level_name(uint32_t level)
; The level is below LEVEL_COUNT.
PROC level_name
    mov     edi, edi
    lea     rax, [level_names]
    lea     rax, [rax + rdi * LEVEL_NAME_SIZE]
    RETURN
ENDPROC

; A level's place on the scale of ratings.
;   uint32_t level_rating(uint32_t level)
; The level is a named one, a rating, or `auto`.
PROC level_rating
    TEMP level, rdi
    mov     eax, level.d
    cmp     level.d, LEVEL_COUNT
    jb      .named
    and     eax, LEVEL_AUTO - 1
    jnz     .done
    mov     eax, FIRST_RATING
.done:
    RETURN
.named:
    lea     rdx, [level_ratings]
    mov     eax, [rdx + rax * 4]
    RETURN
ENDPROC

; The level `auto` for a player of this rating, which may lie off the scale.
;   uint32_t auto_level(int32_t rating)
PROC auto_level
    TEMP rating, rdi
    mov     eax, MIN_RATING
    cmp     rating.d, eax
    cmovl   rating.d, eax
    mov     eax, MAX_RATING
    cmp     rating.d, eax
    cmovl   eax, rating.d
    add     eax, LEVEL_AUTO
    RETURN
ENDPROC

; 1 if this level can play on this board, and otherwise 0.
;   uint32_t level_exists(const Board *board, uint32_t level)
PROC level_exists
    TEMP board, rdi
    TEMP level, rsi
    cmp     level.d, LEVEL_CORNERS
    je      .corners
    cmp     level.d, LEVEL_MASTER
    je      .master
    cmp     level.d, LEVEL_PERFECT
    je      .perfect
    cmp     level.d, LEVEL_COUNT
    jb      .exists
    mov     rax, [board + Board.game]
    test    dword [rax + Game.capabilities], HAS_RATINGS
    jz      .missing
    cmp     level.d, LEVEL_AUTO
    je      .exists
    and     level.d, ~LEVEL_AUTO
    cmp     level.d, MIN_RATING
    jb      .missing
    cmp     level.d, MAX_RATING
    jbe     .exists
.missing:
    xor     eax, eax
    RETURN
.corners:
    mov     rax, [board + Board.game]
    cmp     qword [rax + Game.corners_moves], 0
    je      .missing
    jmp     .exists
.master:
    mov     rax, [board + Board.game]
    test    dword [rax + Game.capabilities], HAS_SOLVER
    jz      .missing
    jmp     .exists
.perfect:
    cmp     dword [board + Board.solved_by], UNSOLVED
    je      .missing
.exists:
    mov     eax, 1
    RETURN
ENDPROC

; Sets the limits of a search to those of `medium`, `hard` or `expert`.
;   void limit_search(Search *search, const Board *board, uint32_t level, const uint8_t *cancelled)
PROC limit_search
    TEMP search, rdi
    TEMP strength, rax
    mov     [search + Search.cancelled], rcx
    sub     edx, LEVEL_MEDIUM
    imul    strength.d, edx, Strength_size
    add     strength, [rsi + Board.game]
    mov     ecx, [strength + Game.strengths + Strength.depth]
    mov     [search + Search.max_depth], ecx
    mov     ecx, [strength + Game.strengths + Strength.nodes]
    mov     [search + Search.node_limit], rcx
    mov     ecx, [strength + Game.strengths + Strength.noise]
    mov     [search + Search.noise], ecx
    RETURN
ENDPROC

; The `basic` level: a random one of the moves that the game lists for it. On 7x6 that list comes
; from win_block_random.
;   uint32_t basic_move(const Board *board, uint64_t *random)
; The game is not over.
PRIVATE basic_move
    KEEP random, rbx
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     random, rsi
    GAME    basic_moves, rdi, &[moves]
    INVOKE  random_move, random, &[moves], eax
    RETURN
ENDPROC

; The move that a level plays, or NO_MOVE if it was cancelled. The same seed gives the same move.
;   int32_t choose_move(const Board *board, uint32_t level, uint64_t seed, const Scorer *scorer)
; The game is not over, and the level exists.
PROC choose_move
    KEEP board, rbx
    KEEP level, r12
    KEEP scorer, r13
    LOCAL random, 8
    LOCAL search, Search_size
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     level.d, esi
    mov     [random], rdx
    mov     scorer, rcx
    cmp     level.d, LEVEL_RANDOM
    je      .random
    cmp     level.d, LEVEL_BASIC
    je      .basic
    cmp     level.d, LEVEL_CORNERS
    je      .corners
    cmp     level.d, LEVEL_PERFECT
    je      .perfect
    cmp     level.d, LEVEL_COUNT
    jae     .rated
    cmp     level.d, LEVEL_MASTER
    jne     .search

    ; `master` is `expert` wherever it has no proof.
    INVOKE  proven_move, board, [random], scorer
    cmp     eax, NO_MOVE
    jne     .chosen
    mov     level.d, LEVEL_EXPERT

    ; `medium`, `hard` and `expert` are one search with different limits.
.search:
    mov     rax, [random]
    mov     [search + Search.random], rax
    INVOKE  limit_search, &[search], board, level.d, [scorer + Scorer.cancelled]
    INVOKE  search_best_move, &[search], board
.unless_cancelled:
    mov     rcx, [scorer + Scorer.cancelled]
    cmp     byte [rcx], 0
    jne     .cancelled
.chosen:
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN

.random:
    GAME    legal_moves, board, &[moves]
    INVOKE  random_move, &[random], &[moves], eax
    RETURN
.basic:
    INVOKE  basic_move, board, &[random]
    RETURN
.corners:
    GAME    corners_moves, board, &[moves]
    INVOKE  random_move, &[random], &[moves], eax
    RETURN
.rated:
    INVOKE  level_rating, level.d
    INVOKE  rated_move, board, eax, [random], scorer
    jmp     .unless_cancelled
.perfect:
    INVOKE  perfect_move, board, &[random], scorer
    RETURN
ENDPROC
