; The static evaluation of a 7x6 position, for the general search.
;
; When the board fills up, X tends to get the odd rows and O the even ones. So a line whose empty
; cells are on a side's own rows is worth far more to it than any other.

%include "include/prelude.inc"
%include "include/bitboard.inc"

THREAT_WORTH        equ 14
OWN_ROW_THREAT      equ 40                      ; on top of that
OPEN_LINE_WORTH     equ 2
OWN_ROWS_LINE_WORTH equ 8
CENTRE_WORTH        equ 4
CENTRE_COLUMN       equ FIRST_COLUMN << 3 * STEP_RIGHT

; The number of fours within `cells`, other than upright ones, that hold one of `stones`.
;   uint32_t count_lines(uint64_t cells, uint64_t stones)
PRIVATE count_lines
    KEEP cells, rbx
    KEEP stones, r12
    KEEP total, r13
    ENTER_FRAME
    mov     cells, rdi
    mov     stones, rsi
    xor     total.d, total.d
    %assign step STEP_FALLING
    %rep 3
        FOUR_STARTS rdi, cells, step, rax
        mov     rsi, stones
        not     rsi
        FOUR_STARTS rdx, rsi, step, rax         ; those that hold none
        not     rdx
        and     rdi, rdx
        INVOKE  count_bits, rdi
        add     total.d, eax
        %assign step step + 1
    %endrep
    mov     eax, total.d
    RETURN
ENDPROC

; One side's share of the evaluation. `reach` is the empty cells that lie above none of the other
; side's threats on its own rows.
;   int32_t evaluate_side(uint64_t stones, uint64_t threats, uint64_t reach, uint64_t own_rows)
PRIVATE evaluate_side
    KEEP stones, rbx
    KEEP threats, r12
    KEEP reach, r13
    KEEP own_rows, r14
    KEEP total, r15
    ENTER_FRAME
    mov     stones, rdi
    mov     threats, rsi
    mov     reach, rdx
    mov     own_rows, rcx
    and     threats, reach
    INVOKE  count_bits, threats
    imul    total.d, eax, THREAT_WORTH
    test    threats, own_rows
    jz      .no_threat_on_own_rows
    add     total.d, OWN_ROW_THREAT
.no_threat_on_own_rows:
    INVOKE  count_lines, &[stones + reach], stones
    imul    eax, OPEN_LINE_WORTH
    add     total.d, eax
    and     reach, own_rows
    INVOKE  count_lines, &[stones + reach], stones
    imul    eax, OWN_ROWS_LINE_WORTH
    add     total.d, eax
    mov     rdi, CENTRE_COLUMN
    and     rdi, stones
    INVOKE  count_bits, rdi
    imul    eax, CENTRE_WORTH
    add     eax, total.d
    RETURN
ENDPROC

; rdx = the empty cells beneath the lowest of `threats` on `rows` in each column. Changes rax.
%macro CELLS_BENEATH 3                          ; threats, rows, the empty cells
    mov     rax, %2
    and     rax, %1
    mov     rdx, (BOTTOM_ROW << ROWS) - BOTTOM_ROW
    add     rdx, rax
    not     rax
    and     rdx, rax
    and     rdx, %3
%endmacro

; Game.evaluate: the share of the side to move, less the opponent's.
;   int32_t standard_evaluate(const Board *board)
PROC standard_evaluate
    KEEP x_stones, rbx
    KEEP o_stones, r12
    KEEP x_threats, r13
    KEEP o_threats, r14
    KEEP empty, r15
    LOCAL turn, 4
    LOCAL for_x, 4
    ENTER_FRAME
    mov     eax, [rdi + Board.turn]
    mov     [turn], eax
    mov     x_stones, [rdi + Board.state + rax * 8]
    xor     eax, 1
    mov     o_stones, [rdi + Board.state + rax * 8]
    mov     empty, ALL_CELLS
    xor     empty, x_stones
    xor     empty, o_stones
    INVOKE  bitboard_threats, x_stones, o_stones
    mov     x_threats, rax
    INVOKE  bitboard_threats, o_stones, x_stones
    mov     o_threats, rax

    CELLS_BENEATH o_threats, EVEN_ROWS, empty
    INVOKE  evaluate_side, x_stones, x_threats, rdx, ODD_ROWS
    mov     [for_x], eax
    CELLS_BENEATH x_threats, ODD_ROWS, empty
    INVOKE  evaluate_side, o_stones, o_threats, rdx, EVEN_ROWS
    sub     eax, [for_x]
    cmp     dword [turn], 0
    jne     .done
    neg     eax
.done:
    RETURN
ENDPROC
