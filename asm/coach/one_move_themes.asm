; The one-move themes: those that the move itself shows, with no line and no search.

%include "coach/rack.inc"

; Makes a reason of a one-move theme, in one cell.
;   void set_one_move_reason(Reason *reason, uint32_t theme, uint32_t side, uint32_t spot)
PRIVATE set_one_move_reason
    TEMP reason, r8
    TEMP theme, rsi
    TEMP side, rdx
    TEMP spot, r9
    ENTER_FRAME
    mov     reason, rdi
    mov     spot.d, ecx
    CLEAR   Reason, [reason]
    mov     [reason + Reason.theme], theme.d
    mov     [reason + Reason.side], side.d
    mov     dword [reason + Reason.forced], 1
    mov     dword [reason + Reason.basis], BASIS_FORCED
    INVOKE  add_place, &[reason + Reason.cells], spot.d
    RETURN
ENDPROC

; The one-move theme of a move: THEME_WIN, THEME_MISSED_WIN, THEME_MISSED_BLOCK,
; THEME_BENEATH_THREAT, THEME_BLOCK, THEME_SPOILED_THREAT or THEME_NONE, the first that applies.
; Unless it is the last, makes that the reason.
;   uint32_t one_move_theme(const Board *board, uint32_t column, Reason *reason)
; The move is legal.
PROC one_move_theme
    KEEP column, rbx
    KEEP side, r12
    KEEP spot, r13
    KEEP theme, r14
    KEEP blocks, r15
    LOCAL board, 8
    LOCAL reason, 8
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     [board], rdi
    mov     column.d, esi
    mov     [reason], rdx
    INVOKE  has_rack, [board]
    test    eax, eax
    jz      .nothing
    INVOKE  rack_from_board, &[rack], [board]
    mov     side.d, [rack + Rack.turn]
    mov     spot.d, [rack + Rack.tops + column * 4]

    INVOKE  threatened_columns, &[rack], side.d, 0
    mov     theme.d, THEME_WIN
    bt      eax, column.d
    jc      .found
    mov     theme.d, THEME_MISSED_WIN
    test    eax, eax
    jnz     .in_another_column

    xor     side.d, 1
    INVOKE  threatened_columns, &[rack], side.d, 0
    mov     blocks.d, eax
    test    eax, eax
    jz      .look_above
    mov     theme.d, THEME_MISSED_BLOCK
    bt      eax, column.d
    jnc     .in_another_column
.look_above:
    inc     spot.d
    mov     theme.d, THEME_BENEATH_THREAT
    INVOKE  is_threat, &[rack], spot.d, side.d
    test    eax, eax
    jnz     .found

    xor     side.d, 1
    test    blocks.d, blocks.d
    jnz     .blocked
    mov     theme.d, THEME_SPOILED_THREAT
    INVOKE  is_threat, &[rack], spot.d, side.d
    test    eax, eax
    jnz     .found
.nothing:
    mov     eax, THEME_NONE
    RETURN

.blocked:
    mov     theme.d, THEME_BLOCK
    dec     spot.d
    jmp     .found
.in_another_column:
    bsf     eax, eax
    mov     spot.d, [rack + Rack.tops + rax * 4]
.found:
    INVOKE  set_one_move_reason, [reason], theme.d, side.d, spot.d
    mov     eax, theme.d
    RETURN
ENDPROC
