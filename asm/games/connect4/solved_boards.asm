; The boards on which no perfect move is known to take the solver more than about a second.
; docs/solver.md lists them.

%include "include/prelude.inc"

LEAST_WIDTH     equ 4
WIDTHS          equ MAX_GRID_SIDE - LEAST_WIDTH + 1
LAST_CONNECT    equ 6                           ; its row holds for all longer lines

section .rodata
; The greatest height, by the number to connect and then by the width.
solved_heights:
    ;   4   5   6   7   8   9  10  11  12  13  14  15  16
    db 12, 10,  9,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7   ; three
    db 11,  8,  6,  5,  4,  0,  0,  0,  0,  0,  0,  0,  0   ; four
    db  9,  5,  4,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0   ; five
    db  8,  6,  4,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0   ; six or more
section .text

; Sets Board.solved_by if this is such a board.
;   void note_if_solved(Board *board)
; It is Connect Four, and not the standard board.
PROC note_if_solved
    TEMP board, rdi
    TEMP index, rcx
    mov     index.d, [board + Board.connect]
    mov     eax, LAST_CONNECT
    cmp     index.d, eax
    cmova   index.d, eax
    sub     index.d, MIN_CONNECT
    imul    index.d, WIDTHS
    add     index.d, [board + Board.width]
    lea     rax, [solved_heights]
    movzx   eax, byte [rax + index - LEAST_WIDTH]
    cmp     [board + Board.height], eax
    ja      .done
    mov     dword [board + Board.solved_by], SOLVED_BY_SOLVER
.done:
    RETURN
ENDPROC
