; Helpers for building lists of moves.

%include "include/prelude.inc"
%include "include/game.inc"

; Appends the number of each set bit to a list, and returns the new length.
;   uint32_t append_cells(uint16_t *moves, uint32_t length, uint64_t cells)
PROC append_cells
    TEMP moves, rdi
    TEMP cells, rdx
    mov     eax, esi
.next_cell:
    bsf     rcx, cells
    jz      .done
    btr     cells, rcx
    mov     [moves + rax * 2], cx
    inc     eax
    jmp     .next_cell
.done:
    RETURN
ENDPROC

; Lists the `keep` moves of highest priority, highest first, and returns how many that is.
; Uses up `ranked`, whose entries come from RANK_MOVE.
;   uint32_t best_first(uint16_t *moves, int32_t *ranked, uint32_t count, uint32_t keep)
PROC best_first
    TEMP moves, rdi
    TEMP ranked, rsi
    TEMP count, rdx
    TEMP keep, rcx
    TEMP best_at, r8
    TEMP index, r9
    TEMP best, r10
    cmp     keep.d, count.d
    cmova   keep.d, count.d
    xor     eax, eax
    jmp     .more_wanted
.select:
    dec     count.d
    mov     index.d, count.d
    mov     best_at.d, count.d
    mov     best.d, [ranked + count * 4]
.compare:
    cmp     best.d, [ranked + index * 4]
    cmovl   best_at.d, index.d
    cmovl   best.d, [ranked + index * 4]
    dec     index.d
    jns     .compare
    mov     r11d, [ranked + count * 4]          ; the last entry fills the gap
    mov     [ranked + best_at * 4], r11d
    not     best.d
    and     best.d, RANKED_MOVE_MASK
    mov     [moves + rax * 2], best.w
    inc     eax
.more_wanted:
    cmp     eax, keep.d
    jb      .select
    RETURN
ENDPROC

; Lists the legal moves to which `merit` gives the highest figure, and returns how many.
;   uint32_t moves_of_most_merit(const Board *board, uint16_t *moves,
;                                int32_t merit(const Board *board, uint32_t move))
PROC moves_of_most_merit
    KEEP board, rbx
    KEEP moves, r12
    KEEP index, r13
    KEEP kept, r14
    KEEP best, r15
    LOCAL merit, 8
    LOCAL count, 4
    ENTER_FRAME
    mov     board, rdi
    mov     moves, rsi
    mov     [merit], rdx
    GAME    legal_moves, board, moves
    mov     [count], eax
    xor     index.d, index.d
    xor     kept.d, kept.d
    mov     best.d, -0x8000_0000
.next_move:
    movzx   esi, word [moves + index * 2]
    INVOKE  [merit], board, esi
    cmp     eax, best.d
    jl      .judged
    je      .keep
    mov     best.d, eax
    xor     kept.d, kept.d
.keep:
    movzx   eax, word [moves + index * 2]
    mov     [moves + kept * 2], ax
    inc     kept.d
.judged:
    inc     index.d
    cmp     index.d, [count]
    jb      .next_move
    mov     eax, kept.d
    RETURN
ENDPROC
