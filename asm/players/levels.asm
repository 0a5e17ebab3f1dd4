; The computer's levels, and how each chooses a move.

%include "include/prelude.inc"

section .rodata
LEVEL_NAME_SIZE equ 8
level_names:
    db `random\0\0`, `basic\0\0\0`, `corners\0`, `medium\0\0`, `hard\0\0\0\0`, `expert\0\0`, `perfect\0`
section .text

;   const char *level_name(uint32_t level)
; The level is below LEVEL_COUNT.
PROC level_name
    mov     edi, edi
    lea     rax, [level_names]
    lea     rax, [rax + rdi * LEVEL_NAME_SIZE]
    RETURN
ENDPROC

; 1 if this level can play on this board.
;   uint32_t level_exists(const Board *board, uint32_t level)
PROC level_exists
    TEMP board, rdi
    TEMP level, rsi
    xor     eax, eax
    cmp     level.d, LEVEL_CORNERS
    je      .corners
    cmp     level.d, LEVEL_PERFECT
    je      .perfect
    setb    al
    RETURN
.corners:
    mov     rcx, [board + Board.game]
    cmp     qword [rcx + Game.corners_moves], 0
    setne   al
    RETURN
.perfect:
    cmp     dword [board + Board.solved_by], UNSOLVED
    setne   al
    RETURN
ENDPROC

; Sets the limits of a search to those of `medium`, `hard` or `expert`.
;   void limit_search(Search *search, const Board *board, uint32_t level, const uint8_t *cancelled)
PROC limit_search
    TEMP limits, rdi
    TEMP strength, rax
    mov     [limits + Search.cancelled], rcx
    sub     edx, LEVEL_MEDIUM
    imul    strength.d, edx, Strength_size
    add     strength, [rsi + Board.game]
    mov     ecx, [strength + Game.strengths + Strength.depth]
    mov     [limits + Search.max_depth], ecx
    mov     ecx, [strength + Game.strengths + Strength.nodes]
    mov     [limits + Search.node_limit], rcx
    mov     ecx, [strength + Game.strengths + Strength.noise]
    mov     [limits + Search.noise], ecx
    RETURN
ENDPROC

; The move that a level plays, or NO_MOVE if it was cancelled. The same seed gives the same move.
;   int32_t choose_move(const Board *board, uint32_t level, uint64_t seed, const Scorer *scorer)
; The game is not over, and the level exists.
PROC choose_move
    KEEP board, rbx
    KEEP scorer, r12
    TEMP level, rsi
    LOCAL thinking, Search_size
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rcx
    mov     [thinking + Search.random], rdx
    cmp     level.d, LEVEL_PERFECT
    je      .perfect
    cmp     level.d, LEVEL_MEDIUM
    jae     .search

    mov     rcx, [board + Board.game]           ; the simple levels differ only in their list
    mov     rax, [rcx + Game.basic_moves]
    cmp     level.d, LEVEL_BASIC
    cmovb   rax, [rcx + Game.legal_moves]
    cmova   rax, [rcx + Game.corners_moves]
    lea     rsi, [moves]
    call    rax
    INVOKE  random_move, &[thinking + Search.random], &[moves], eax
    RETURN

.search:
    mov     edx, level.d
    INVOKE  limit_search, &[thinking], board, edx, [scorer + Scorer.cancelled]
    INVOKE  search_best_move, &[thinking], board
    mov     rcx, [scorer + Scorer.cancelled]
    mov     edx, NO_MOVE
    cmp     byte [rcx], 0
    cmovne  eax, edx
    RETURN

.perfect:
    INVOKE  perfect_move, board, &[thinking + Search.random], scorer
    RETURN
ENDPROC
