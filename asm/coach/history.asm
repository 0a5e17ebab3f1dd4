; From a drawn 7x6 board back to a game that leads to it.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; Takes stones off the tops of the columns, each side in turn, and backs up at a dead end.
; Returns 1 once the board is empty, with the columns written downwards from `moves_end`.
;   uint32_t unplay(uint64_t last_mover, uint64_t other, uint8_t *moves_end, uint32_t *dead_ends,
;                   uint32_t state)
; `state` counts the stones taken from each column, in base 7, and indexes the bits of dead_ends.
PRIVATE unplay
    KEEP last_mover, rbx
    KEEP other, r12
    KEEP column, r13
    KEEP weight, r14                            ; 7 to the power of the column
    KEEP state, r15
    LOCAL moves_end, 8
    LOCAL dead_ends, 8
    LOCAL remaining, 8
    ENTER_FRAME
    mov     last_mover, rdi
    mov     other, rsi
    mov     [moves_end], rdx
    mov     [dead_ends], rcx
    mov     state.d, r8d
    mov     eax, 1
    or      rdi, rsi
    jz      .done
    bts     [rcx], state.d
    jc      .dead_end
    xor     column.d, column.d
    mov     weight.d, 1

.next_column:
    lea     ecx, [column * STEP_RIGHT]
    lea     rax, [last_mover + other]
    shr     rax, cl
    movzx   eax, al
    inc     eax
    shr     eax, 1                              ; the top stone, if there is one
    shl     rax, cl
    and     rax, last_mover
    jz      .not_this_column
    xor     rax, last_mover
    mov     [remaining], rax
    INVOKE  bitboard_fours, rax
    test    rax, rax
    jnz     .not_this_column                    ; the game would have been over before it
    mov     rdx, [moves_end]
    dec     rdx
    mov     [rdx], column.b
    INVOKE  unplay, other, [remaining], rdx, [dead_ends], &[state + weight]
    test    eax, eax
    jnz     .done
.not_this_column:
    imul    weight.d, ROWS + 1
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_column
.dead_end:
    xor     eax, eax
.done:
    RETURN
ENDPROC

; Finds an order in which the stones could have been played. Returns POSSIBLE or IMPOSSIBLE_ORDER.
;   uint32_t find_history(const Board *board, uint8_t columns[CELLS], uint32_t *scratch)
; The board passed check_position. The scratch is HISTORY_SCRATCH_SIZE bytes of zeros.
PROC find_history
    TEMP board, r8
    ENTER_FRAME
    mov     board, rdi
    mov     rcx, rdx
    mov     edx, [board + Board.plies]
    add     rdx, rsi
    INVOKE  unplay, [board + Board.state + Bitboards.theirs], [board + Board.state + Bitboards.mine], rdx, rcx, 0
    dec     eax
    and     eax, IMPOSSIBLE_ORDER
    RETURN
ENDPROC
