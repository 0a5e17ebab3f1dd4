; Part of strategy.asm: weighing a move where only a line of exactly k wins. A piece then also
; changes the windows beside it, so the worth is simply summed with and without the piece.
;
; A *strip* is the cells in one direction around a spot, a bit each, far enough to take in every
; window that the spot is in or beside. With k = 5:
;
;       bit     0  1  2  3  4  5  6  7  8  9 10 11 12
;                 [   first     ] ^ [    last     ]       ^ is the spot: bit k + 1
struc Strip                                     ; indexed by CELL_OWNER; a wall is in none of them
    .empty:     resq 1
    .pieces:    resq 2
endstruc

struc Weighing                                  ; what lines_weigh returns
    .gain:      resd 2
    .completes: resq 1
endstruc

; Reads the strip through an empty spot.
;   void read_strip(const Board *board, uint32_t spot, uint32_t step, Strip *strip)
PRIVATE read_strip
    TEMP board, rdi
    TEMP centre, rsi
    TEMP step, rdx
    TEMP strip, rcx
    TEMP walker, r8
    TEMP cell_bit, r9
    TEMP cells_left, r10
    TEMP centre_bit, r11
    mov     esi, esi
    lea     centre, [board + Lines.spots + rsi]
    mov     step.d, edx
    mov     eax, [board + Board.connect]
    inc     eax
    xor     centre_bit.d, centre_bit.d
    bts     centre_bit, rax
    mov     [strip + Strip.empty], centre_bit
    mov     qword [strip + Strip.pieces], 0
    mov     qword [strip + Strip.pieces + 8], 0

    %macro READ_ONE_WAY 2                       ; add or sub, and the shift that goes with it
        mov     walker, centre
        mov     cell_bit, centre_bit
        mov     cells_left.d, [board + Board.connect]
    %%next_cell:
        %1      walker, step
        %2      cell_bit, 1
        movzx   eax, byte [walker]
        and     eax, CELL_OWNER
        cmp     eax, WALL
        je      %%done
        or      [strip + rax * 8], cell_bit
        dec     cells_left.d
        jns     %%next_cell                     ; k + 1 cells in all
    %%done:
    %endmacro
    READ_ONE_WAY add, shl
    READ_ONE_WAY sub, shr
    RETURN
ENDPROC

; The worth of a strip's windows to a side with these pieces, and whether one is an exact line.
;   struct { int64_t worth; uint64_t has_line; } strip_worth(uint64_t pieces, uint64_t empty, uint32_t k)
PRIVATE strip_worth
    KEEP total, rbx
    KEEP has_line, r12
    TEMP pieces, rdi
    TEMP closed, rsi
    TEMP length, rdx
    TEMP window, r8
    TEMP flanks, r9
    TEMP windows_left, r10
    TEMP uncounted, r11
    TEMP count, rcx
    ENTER_FRAME
    xor     total.d, total.d
    xor     has_line.d, has_line.d
    or      closed, pieces
    not     closed
    lea     ecx, [length + 1]
    mov     flanks.d, 1
    shl     flanks, cl
    lea     window, [flanks - 2]                ; bits 1 to k
    inc     flanks                              ; bits 0 and k + 1
    lea     windows_left.d, [length + 2]

    ; The window stays where it is, and the strip slides past it.
.next_window:
    test    closed, window
    jnz     .slide
    test    pieces, flanks
    jnz     .slide
    mov     uncounted, pieces
    and     uncounted, window
    jz      .slide
    xor     count.d, count.d
.count_piece:
    inc     count.d
    lea     rax, [uncounted - 1]
    and     uncounted, rax                      ; clears the lowest bit
    jnz     .count_piece
    add     total.d, count.d
    mov     eax, length.d
    sub     eax, count.d                        ; lacking
    jnz     .add_worth
    mov     has_line.d, 1
.add_worth:
    lea     rcx, [worth]
    movzx   eax, word [rcx + rax * 2]
    add     total.d, eax
.slide:
    shr     closed, 1
    shr     pieces, 1
    jz      .done
    dec     windows_left.d
    jnz     .next_window
.done:
    mov     eax, total.d
    mov     edx, has_line.d
    RETURN
ENDPROC

; Adds to the weighing what the spot means to one side's windows: the side would gain by taking it,
; and the other side by spoiling them.
;   void weigh_strip(const Strip *strip, uint32_t side, uint32_t k, Weighing *weighing)
PRIVATE weigh_strip
    KEEP pieces, rbx
    KEEP side, r12
    KEEP length, r13
    KEEP weighing, r14
    KEEP before, r15
    LOCAL other_empty, 8                        ; the empty cells, less the spot
    LOCAL spot_bit, 8
    ENTER_FRAME
    mov     side.d, esi
    mov     length.d, edx
    mov     weighing, rcx
    mov     pieces, [rdi + Strip.pieces + side * 8]
    lea     ecx, [length + 1]
    mov     eax, 1
    shl     rax, cl
    mov     [spot_bit], rax
    mov     rsi, [rdi + Strip.empty]
    xor     rax, rsi
    mov     [other_empty], rax
    INVOKE  strip_worth, pieces, rsi, length.d
    mov     before.d, eax

    INVOKE  strip_worth, pieces, [other_empty], length.d
    mov     ecx, side.d
    xor     ecx, 1
    add     [weighing + Weighing.gain + rcx * 4], before.d
    sub     [weighing + Weighing.gain + rcx * 4], eax

    or      pieces, [spot_bit]
    INVOKE  strip_worth, pieces, [other_empty], length.d
    sub     eax, before.d
    add     [weighing + Weighing.gain + side * 4], eax
    mov     ecx, side.d
    shl     edx, cl
    or      [weighing + Weighing.completes], rdx
    RETURN
ENDPROC

; lines_weigh where lines must be exact.
;   Weighing weigh_for_exact_lines(const Board *board, uint32_t spot)
PRIVATE weigh_for_exact_lines
    KEEP board, rbx
    KEEP spot, r12
    KEEP step, r13
    LOCAL strip, Strip_size
    LOCAL weighing, Weighing_size
    ENTER_FRAME
    mov     board, rdi
    mov     spot.d, esi
    mov     qword [weighing + Weighing.gain], 0
    mov     qword [weighing + Weighing.completes], 0
    mov     step.d, 1
.next_direction:
    INVOKE  read_strip, board, spot.d, step.d, &[strip]
    INVOKE  weigh_strip, &[strip], 0, dword [board + Board.connect], &[weighing]
    INVOKE  weigh_strip, &[strip], 1, dword [board + Board.connect], &[weighing]
    NEXT_STEP step.d, board, .next_direction
    mov     rax, [weighing + Weighing.gain]
    mov     rdx, [weighing + Weighing.completes]
    RETURN
ENDPROC
