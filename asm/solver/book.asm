; The opening book: sorted entries of a key and a score. docs/book.md describes the format.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; Reads the columns from left to right, each from the bottom up, as a number in base 3:
; 1 for a stone of the side to move, 2 for the opponent's, and 0 between columns.
;   uint64_t read_in_base_3(uint64_t mine, uint64_t theirs)
PRIVATE read_in_base_3
    TEMP mine, rdi
    TEMP theirs, rsi
    TEMP filled, rdx
    TEMP column_foot, r8
    TEMP cell, rcx
    lea     filled, [mine + theirs]
    xor     eax, eax
    xor     column_foot.d, column_foot.d
.next_column:
    lea     rax, [rax * 3]
    mov     cell.d, column_foot.d
.next_stone:
    bt      filled, cell
    jnc     .column_read
    lea     rax, [rax * 3]
    bt      theirs, cell
    adc     rax, 1
    inc     cell.d
    jmp     .next_stone
.column_read:
    add     column_foot.d, STEP_RIGHT
    cmp     column_foot.d, COLUMNS * STEP_RIGHT
    jb      .next_column
    RETURN
ENDPROC

; The key of a position and of its mirror image: the smaller of their readings.
;   uint32_t book_key(const Bitboards *position)
; There are at most BOOK_MAX_STONES stones, which with six zeros make 20 digits: 3^20 < 2^32.
PROC book_key
    KEEP unmirrored, rbx
    ENTER_FRAME
    mov     rsi, [rdi + Bitboards.theirs]
    mov     rdi, [rdi + Bitboards.mine]
    INVOKE  read_in_base_3                      ; leaves rdi and rsi alone
    mov     unmirrored, rax
    bswap   rdi
    bswap   rsi
    shr     rdi, STEP_RIGHT
    shr     rsi, STEP_RIGHT
    INVOKE  read_in_base_3
    cmp     unmirrored, rax
    cmovb   rax, unmirrored
    RETURN
ENDPROC

; The position's score, by binary search, or SCORE_NONE.
;   int32_t book_score(const BookEntry *book, uint64_t length, const Bitboards *position)
PROC book_score
    KEEP book, rbx
    KEEP length, r12
    KEEP position, r13
    TEMP half, rdx
    TEMP middle, rcx
    ENTER_FRAME
    mov     book, rdi
    mov     length, rsi
    mov     position, rdx
    mov     rdi, [position + Bitboards.mine]
    or      rdi, [position + Bitboards.theirs]
    INVOKE  count_bits
    cmp     eax, BOOK_MAX_STONES
    ja      .absent
    INVOKE  book_key, position
.halve:
    test    length, length
    jz      .absent
    mov     half, length
    shr     half, 1
    imul    middle, half, BookEntry_size
    add     middle, book
    cmp     eax, [middle + BookEntry.key]
    je      .found
    jb      .in_lower_half
    lea     book, [middle + BookEntry_size]
    sub     length, half
    dec     length
    jmp     .halve
.in_lower_half:
    mov     length, half
    jmp     .halve
.found:
    movsx   eax, byte [middle + BookEntry.score]
    RETURN
.absent:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC
