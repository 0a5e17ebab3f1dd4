; What Atoms and Ink War both need of an 8x8 board.

%include "include/prelude.inc"
%include "include/grid8.inc"

; The cells that can be reached from `seeds` by orthogonal steps within `region`.
;   uint64_t flood(uint64_t seeds, uint64_t region)
; The seeds lie in the region.
PROC flood
    TEMP reached, rdi
    TEMP region, rsi
.grow:
    NEIGHBOURS rax, reached, rdx
    and     rax, region
    or      rax, reached
    xchg    rax, reached
    cmp     rax, reached
    jne     .grow
    RETURN
ENDPROC

; 0 for a cell that is nobody's, or else 1 + the side that owns it.
;   uint32_t grid_owner(const Board *board, uint32_t cell)
; The cell is below 64.
PROC grid_owner
    TEMP board, rdi
    TEMP cell, rsi
    mov     eax, 1
    mov     rdx, [board + X_CELLS]
    bt      rdx, cell                           ; only the low six bits of `cell` count
    jc      .done
    mov     eax, 2
    mov     rdx, [board + O_CELLS]
    bt      rdx, cell
    jc      .done
    xor     eax, eax
.done:
    RETURN
ENDPROC
