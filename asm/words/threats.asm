; The words for cells, threats and lines of play.

%include "words/words.inc"

; A list of threats names this many, and counts the rest.
THREATS_NAMED equ 10

; "odd" or "even".
;   const char *parity_name(uint32_t row)
PROC parity_name
    and     edi, 1
    NAME_FOR 1, "odd"
    LOAD_TEXT rax, "even"
    RETURN
ENDPROC

; "column 3, row 5".
;   void write_place(Text *text, const Place *place)
PROC write_place
    TEMP text, rdi
    TEMP place, rax
    ENTER_FRAME
    mov     place, rsi
    WRITE   "column %c, row %d", dword [place + Place.column], dword [place + Place.row]
    RETURN
ENDPROC

; Moves with their sides, each after a blank: " X3 O4 X3".
;   void write_moves(Text *text, const Board *board, const uint16_t *moves, uint32_t count,
;                    uint32_t first_side)
; The moves exist on this board.
PROC write_moves
    KEEP text, rbx
    KEEP board, r12
    KEEP move, r13
    KEEP remaining, r14
    KEEP side, r15
    LOCAL notation, MOVE_TEXT_SIZE
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     move, rdx
    mov     remaining.d, ecx
    mov     side.d, r8d
.next_move:
    dec     remaining.d
    js      .done
    movzx   eax, word [move]
    GAME    format_move, board, eax, &[notation]
    INVOKE  side_name, side.d
    WRITE   " %s%s", rax, &[notation]
    add     move, 2
    xor     side.d, 1
    jmp     .next_move
.done:
    RETURN
ENDPROC

; The same for a line from this board, with " ..." if it goes on.
;   void write_variation(Text *text, const Board *board, const Variation *line)
PROC write_variation
    KEEP text, rbx
    KEEP line, r12
    TEMP board, rsi
    ENTER_FRAME
    mov     text, rdi
    mov     line, rdx
    INVOKE  write_moves, text, board, &[line + Variation.moves], dword [line + Variation.length], dword [board + Board.turn]
    cmp     dword [line + Variation.goes_on], 0
    je      .done
    WRITE   " ..."
.done:
    RETURN
ENDPROC

; "X's threats: column 3, row 5 (odd); column 6, row 2 (even, playable now).", or "X has no threats."
;   void write_threats(Text *text, const Board *board, uint32_t side)
; The side is 0 or 1.
PROC write_threats
    KEEP text, rbx
    KEEP threat, r12
    KEEP count, r13
    KEEP index, r14
    KEEP side, r15
    TEMP board, rax
    LOCAL threats, MAX_THREATS / 2 * Threat_size
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     side.d, edx
    lea     threat, [threats]
    INVOKE  list_threats, board, side.d, threat
    mov     count.d, eax
    INVOKE  side_name, side.d
    test    count.d, count.d
    jz      .none
    WRITE   "%s's threats: ", rax
    xor     index.d, index.d
.next_threat:
    INVOKE  write_place, text, &[threat + Threat.place]
    INVOKE  parity_name, dword [threat + Threat.place + Place.row]
    WRITE   " (%s", rax
    cmp     dword [threat + Threat.playable], 0
    je      .described
    WRITE   ", playable now"
.described:
    add     threat, Threat_size
    inc     index.d
    cmp     index.d, count.d
    je      .all_named
    WRITE   "); "
    cmp     index.d, THREATS_NAMED
    jb      .next_threat
    sub     count.d, index.d
    WRITE   "and %d more.", count.d
    RETURN
.all_named:
    WRITE   ")."
    RETURN
.none:
    WRITE   "%s has no threats.", rax
    RETURN
ENDPROC
