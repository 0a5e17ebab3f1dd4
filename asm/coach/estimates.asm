; What moves seem to be worth where nothing is solved.
;
; An evaluation flatters whoever moved last, so a search's values swing as it goes a ply deeper.
; That does not hinder choosing a move, but it makes both sides look ahead in turn. So an estimate
; is the mean of two searches, one that ends on each side's move.

%include "include/prelude.inc"

; In the games with lines, about one estimate in ten shifts by more when the search goes deeper.
MAX_ESTIMATE_NOISE equ 15

; How far apart two estimates may be and mean nothing. A game whose evaluation is on a finer scale
; shows that by giving `hard` less noise.
;   uint32_t estimate_noise(const Board *board)
PROC estimate_noise
    TEMP board, r8
    LOCAL limits, Search_size
    ENTER_FRAME
    mov     board, rdi
    INVOKE  limit_search, &[limits], board, LEVEL_HARD, 0
    mov     eax, [limits + Search.noise]
    cmp     eax, MAX_ESTIMATE_NOISE
    jbe     .done
    mov     eax, MAX_ESTIMATE_NOISE
.done:
    RETURN
ENDPROC

; Lists every legal move or, where there are many, the candidates and the played move. Returns how
; many it lists.
;   uint32_t list_moves_to_estimate(const Board *board, int32_t played, uint16_t *moves)
; The game is not over, and `played` is legal or NO_MOVE.
PRIVATE list_moves_to_estimate
    KEEP board, rbx
    KEEP played, r12
    KEEP moves, r13
    TEMP count, rax
    TEMP index, rcx
    ENTER_FRAME
    mov     board, rdi
    mov     played.d, esi
    mov     moves, rdx
    INVOKE  legal_moves, board, moves
    cmp     count.d, MAX_VERDICTS
    jbe     .done
    GAME    candidates, board, moves
    cmp     played.d, NO_MOVE
    je      .done
    xor     index.d, index.d
.next_move:
    cmp     [moves + index * 2], played.w
    je      .done
    inc     index.d
    cmp     index.d, count.d
    jb      .next_move
    mov     [moves + index * 2], played.w
    inc     count.d
.done:
    RETURN
ENDPROC

; Replaces each value that is not a win or a loss by its mean with that of a search one ply shorter.
;   void cancel_tempo(const Search *search, const Board *board, const uint16_t *moves,
;                     uint32_t count, int32_t *values)
; The values are what that search gave these moves, at a depth of at least 2.
PRIVATE cancel_tempo
    KEEP values, rbx
    KEEP remaining, r12
    TEMP search, rdi
    TEMP board, r9
    TEMP moves, r10
    LOCAL shorter, Search_size
    LOCAL shorter_values, 4 * MAX_CELLS
    ENTER_FRAME
    mov     board, rsi
    mov     moves, rdx
    mov     remaining.d, ecx
    mov     values, r8
    mov     rax, [search + Search.cancelled]
    mov     [shorter + Search.cancelled], rax
    mov     rax, [search + Search.node_limit]
    mov     [shorter + Search.node_limit], rax
    mov     eax, [search + Search.depth]
    dec     eax
    mov     [shorter + Search.max_depth], eax
    INVOKE  search_every_move, &[shorter], board, moves, remaining.d, &[shorter_values]
    cmp     dword [shorter + Search.stopped], 0
    jne     .done                               ; cancelled

.next_value:
    dec     remaining.d
    INVOKE  plies_to_result, dword [values + remaining * 4], 0
    test    eax, eax
    jnz     .settled
    mov     eax, [values + remaining * 4]
    add     eax, [shorter_values + remaining * 4]
    cdq
    mov     ecx, 2
    idiv    ecx                                 ; rounds towards 0, and so favours neither side
    mov     [values + remaining * 4], eax
.settled:
    test    remaining.d, remaining.d
    jnz     .next_value
.done:
    RETURN
ENDPROC

; Drops the lowest-valued moves from a list, but never the played one, until at most MAX_VERDICTS
; are left, and returns how many are. They keep their order; of equals, the last goes first.
;   uint32_t keep_the_best(uint16_t *moves, int32_t *values, uint32_t count, int32_t played)
PRIVATE keep_the_best
    TEMP moves, rdi
    TEMP values, rsi
    TEMP count, rax
    TEMP worst_at, rdx
    TEMP index, rcx
    TEMP played, r9
    TEMP worst, r10
    mov     count.d, edx
    mov     played.d, ecx
.drop_one:
    cmp     count.d, MAX_VERDICTS
    jbe     .done
    mov     worst.d, WIN_VALUE
    xor     index.d, index.d
.find_worst:
    cmp     [moves + index * 2], played.w
    je      .compared
    cmp     [values + index * 4], worst.d
    jg      .compared
    mov     worst.d, [values + index * 4]
    mov     worst_at.d, index.d
.compared:
    inc     index.d
    cmp     index.d, count.d
    jb      .find_worst
    dec     count.d
.close_gap:
    cmp     worst_at.d, count.d
    jae     .drop_one
    mov     r8d, [values + worst_at * 4 + 4]
    mov     [values + worst_at * 4], r8d
    mov     r8w, [moves + worst_at * 2 + 2]
    mov     [moves + worst_at * 2], r8w
    inc     worst_at.d
    jmp     .close_gap
.done:
    RETURN
ENDPROC

; 1 if a search saw every line to the end of the game, and otherwise 0.
;   uint32_t saw_every_end(const Search *search)
PROC saw_every_end
    TEMP search, rdi
    xor     eax, eax
    cmp     dword [search + Search.hit_horizon], 0
    jne     .done
    cmp     dword [search + Search.stopped], 0
    jne     .done
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Lists the best few moves and the played one, each with its value, and returns how many: at most
; MAX_VERDICTS, or 0 if cancelled.
;   uint32_t estimate_moves(Search *search, const Board *board, int32_t played,
;                           uint16_t moves[MAX_CELLS], int32_t values[MAX_CELLS])
; The search has a level's limits, the game is not over, and `played` is legal or NO_MOVE.
PROC estimate_moves
    KEEP search, rbx
    KEEP board, r12
    KEEP moves, r13
    KEEP values, r14
    KEEP count, r15
    LOCAL played, 4
    ENTER_FRAME
    mov     search, rdi
    mov     board, rsi
    mov     [played], edx
    mov     moves, rcx
    mov     values, r8
    INVOKE  list_moves_to_estimate, board, dword [played], moves
    mov     count.d, eax
    INVOKE  search_every_move, search, board, moves, count.d, values
    cmp     dword [search + Search.depth], 2
    jb      .searched                           ; cancelled, or every move ends the game
    INVOKE  saw_every_end, search
    test    eax, eax
    jnz     .searched
    INVOKE  cancel_tempo, search, board, moves, count.d, values
.searched:
    mov     rax, [search + Search.cancelled]
    cmp     byte [rax], 0
    jne     .cancelled
    INVOKE  keep_the_best, moves, values, count.d, dword [played]
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
