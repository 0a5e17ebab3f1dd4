; The opening book of any board: a sorted list of keys and scores. docs/formats.md describes the format.

%include "include/prelude.inc"

; The key of a position and of its mirror image: the smaller of their own. Its high half is in rdx.
;   unsigned __int128 grid_book_key(const Grid *position)
PROC grid_book_key
    KEEP position, rbx
    KEEP low, r12
    KEEP high, r13
    LOCAL mirrored, Grid_size
    ENTER_FRAME
    mov     position, rdi
    INVOKE  grid_key, position
    mov     low, rax
    mov     high, rdx
    INVOKE  grid_mirror, &[mirrored], position
    INVOKE  grid_key, &[mirrored]
    cmp     low, rax
    mov     rcx, high
    sbb     rcx, rdx                            ; a 128-bit comparison
    cmovb   rax, low
    cmovb   rdx, high
    RETURN
ENDPROC

; The position's score, or SCORE_NONE if the book lacks it. A null book has nothing, and nor has
; one for another board.
;   int32_t grid_book_score(const GridBook *book, const Grid *position)
PROC grid_book_score
    KEEP first, rbx
    KEEP length, r12
    TEMP book, rdi
    TEMP position, rsi
    TEMP half, r8
    TEMP middle, r9
    ENTER_FRAME
    test    book, book
    jz      .absent
    mov     eax, [position + Grid.stones]
    cmp     eax, [book + GridBook.stones]
    ja      .absent
    mov     eax, [position + Grid.width]
    cmp     eax, [book + GridBook.shape + Shape.width]
    jne     .absent
    mov     eax, [position + Grid.height]
    cmp     eax, [book + GridBook.shape + Shape.height]
    jne     .absent
    mov     eax, [position + Grid.connect]
    cmp     eax, [book + GridBook.shape + Shape.connect]
    jne     .absent

    mov     first, [book + GridBook.list]
    mov     length, [book + GridBook.list_length]
    INVOKE  grid_book_key, position
.halve:
    test    length, length
    jz      .absent
    mov     half, length
    shr     half, 1
    imul    middle, half, GridBookEntry_size
    add     middle, first
    cmp     rdx, [middle + GridBookEntry.key + 8]
    jne     .compared
    cmp     rax, [middle + GridBookEntry.key]
    je      .found
.compared:
    jb      .in_lower_half
    lea     first, [middle + GridBookEntry_size]
    sub     length, half
    dec     length
    jmp     .halve
.in_lower_half:
    mov     length, half
    jmp     .halve
.found:
    movsx   eax, byte [middle + GridBookEntry.score]
    RETURN
.absent:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC
