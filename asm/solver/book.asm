; The opening book, read in place. docs/formats.md describes the format.
;
; It has two parts. Positions of up to BOOK_RANKED_STONES stones need no key, because each has a
; number of its own (book_ranked.asm). A few deeper ones are in a sorted list of keys and scores.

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
    KEEP mine, rbx
    KEEP theirs, r12
    KEEP unmirrored, r13
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     theirs, [rdi + Bitboards.theirs]
    INVOKE  read_in_base_3, mine, theirs
    mov     unmirrored, rax
    bswap   mine
    bswap   theirs
    shr     mine, STEP_RIGHT
    shr     theirs, STEP_RIGHT
    INVOKE  read_in_base_3, mine, theirs
    cmp     unmirrored, rax
    cmovb   rax, unmirrored
    RETURN
ENDPROC

; The position's score from the list, by binary search, or SCORE_NONE.
;   int32_t listed_score(const Book *book, const Bitboards *position)
; There are at most BOOK_MAX_STONES stones.
PRIVATE listed_score
    KEEP first, rbx
    KEEP length, r12
    TEMP half, rdx
    TEMP middle, rcx
    ENTER_FRAME
    mov     first, [rdi + Book.list]
    mov     length, [rdi + Book.list_length]
    INVOKE  book_key, rsi
.halve:
    test    length, length
    jz      .absent
    mov     half, length
    shr     half, 1
    imul    middle, half, BookEntry_size
    add     middle, first
    cmp     eax, [middle + BookEntry.key]
    je      .found
    jb      .in_lower_half
    lea     first, [middle + BookEntry_size]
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

; The position's score, or SCORE_NONE if the book lacks it. A null book has nothing.
;   int32_t book_score(const Book *book, const Bitboards *position)
PROC book_score
    KEEP book, rbx
    KEEP position, r12
    ENTER_FRAME
    mov     book, rdi
    mov     position, rsi
    test    book, book
    jz      .absent
    mov     rdi, [position + Bitboards.mine]
    or      rdi, [position + Bitboards.theirs]
    INVOKE  count_bits, rdi
    cmp     eax, BOOK_MAX_STONES
    ja      .absent
    cmp     eax, BOOK_RANKED_STONES
    ja      .try_the_list
    INVOKE  book_ranked_score, book, position
    cmp     eax, SCORE_NONE
    jne     .done
.try_the_list:
    INVOKE  listed_score, book, position
.done:
    RETURN
.absent:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC
