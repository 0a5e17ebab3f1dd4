; The part of the book that has scores and no keys.
;
; A position is its *profile*, the heights of the columns, and its *colouring*, which of the stones
; are the mover's. Both are written as a set of bits, reading the columns from the left:
;
;       . . . O . . .       profile     1 1 0 1 0 0 1 0 1 1 1       0 a stone, 1 the end of a column
;       . . O X X . .       colouring   0 1 0 1                     1 a stone of the side to move
;
; Sets of the same size can be numbered without gaps. A directory gives each profile its first
; *slot*, and the colouring counts on from there. The slots' scores are Huffman-coded, in blocks.

%include "include/prelude.inc"
%include "include/bitboard.inc"

; A set's place among all sets of as many bits, in ascending order: if its k-th lowest bit is
; number n, it comes after the C(n, k) ways to choose k bits beneath that one.
;   uint32_t rank_of_set(uint32_t set)
; It has at most COLUMNS bits, all below BOOK_RANKED_STONES + COLUMNS.
PRIVATE rank_of_set
    TEMP set, rdi
    TEMP row, rsi
    TEMP bit, rcx
    lea     row, [binomials]
    xor     eax, eax
.next_bit:
    bsf     bit.d, set.d
    jz      .done
    btr     set.d, bit.d
    add     eax, [row + bit * 4]
    add     row, BINOMIAL_ROW
    jmp     .next_bit
.done:
    RETURN
ENDPROC

; The numbers of a position's profile and colouring, which it shares with its mirror image.
;   struct { uint64_t profile, colouring; } book_rank(const Bitboards *position)
; There are at most BOOK_RANKED_STONES stones.
PROC book_rank
    KEEP profile, rbx
    KEEP colouring, r12
    TEMP mine, rsi
    TEMP filled, rdi
    TEMP mirrored_mine, r8
    TEMP mirrored_filled, r9
    TEMP stones, rcx                            ; in the columns so far
    TEMP column, rdx
    ENTER_FRAME
    mov     mine, [rdi + Bitboards.mine]
    mov     filled, [rdi + Bitboards.theirs]
    or      filled, mine

    ; Of the two images, take the one whose filled cells, and then stones, are the smaller number.
    mov     mirrored_mine, mine
    mov     mirrored_filled, filled
    bswap   mirrored_mine
    bswap   mirrored_filled
    shr     mirrored_mine, STEP_RIGHT
    shr     mirrored_filled, STEP_RIGHT
    cmp     filled, mirrored_filled
    jb      .oriented
    ja      .mirror
    cmp     mine, mirrored_mine
    jbe     .oriented
.mirror:
    mov     mine, mirrored_mine
    mov     filled, mirrored_filled
.oriented:

    xor     profile.d, profile.d
    xor     colouring.d, colouring.d
    xor     stones.d, stones.d
    xor     column.d, column.d
.next_column:
    movzx   eax, mine.b
    shl     eax, cl
    or      colouring.d, eax
    movzx   eax, filled.b
    inc     eax
    bsf     eax, eax                            ; the column's height
    add     stones.d, eax
    lea     eax, [stones + column]
    bts     profile.d, eax
    shr     mine, STEP_RIGHT
    shr     filled, STEP_RIGHT
    inc     column.d
    cmp     column.d, COLUMNS
    jb      .next_column

    INVOKE  rank_of_set, colouring.d
    mov     colouring.d, eax
    INVOKE  rank_of_set, profile.d
    mov     edx, colouring.d
    RETURN
ENDPROC

; Decodes a block as far as one slot, and returns its symbol: 0 for nothing, or else the score plus
; BOOK_SYMBOL_BIAS. Whatever the file holds, nothing is read outside it.
;   uint32_t decode_slot(const Book *book, uint32_t slot)
PRIVATE decode_slot
    TEMP book, rdi
    TEMP skipped, rsi                           ; the symbols before ours in the block
    TEMP position, rdx                          ; in bits
    TEMP codes, r8
    TEMP data, r9
    TEMP entry, r10
    TEMP symbol, rax
    mov     eax, esi
    shr     eax, __?ilog2e?__(BOOK_BLOCK_SLOTS)
    and     skipped.d, BOOK_BLOCK_SLOTS - 1
    cmp     rax, [book + Book.block_count]
    jae     .damaged
    mov     rcx, [book + Book.blocks]
    mov     position.d, [rcx + rax * 4]
    mov     codes, [book + Book.codes]
    mov     data, [book + Book.data]
    lea     rcx, [position + BOOK_BLOCK_REACH]
    cmp     rcx, [book + Book.data_length]
    ja      .damaged
    shl     position, 3
    xor     symbol.d, symbol.d

    ; The symbol before chooses the code, and the next few bits an entry of its table.
.next_symbol:
    mov     rcx, position
    shr     rcx, 3
    mov     entry.d, [data + rcx]
    mov     ecx, position.d
    and     ecx, 7
    shr     entry.d, cl
    and     entry.d, (1 << BOOK_CODE_BITS) - 1
    shl     symbol.d, BOOK_CODE_BITS
    add     entry.d, symbol.d
    movzx   symbol.d, byte [codes + entry * 2 + BookCode.symbol]
    movzx   ecx, byte [codes + entry * 2 + BookCode.length]
    cmp     symbol.d, BOOK_SYMBOLS
    jae     .damaged
    cmp     ecx, BOOK_CODE_BITS
    ja      .damaged
    add     position, rcx
    dec     skipped.d
    jns     .next_symbol
    RETURN
.damaged:
    xor     eax, eax
    RETURN
ENDPROC

; The position's score, or SCORE_NONE if it has no slot or the slot is empty.
;   int32_t book_ranked_score(const Book *book, const Bitboards *position)
; There are at most BOOK_RANKED_STONES stones.
PROC book_ranked_score
    KEEP book, rbx
    TEMP profile, rax
    TEMP slot, rdx
    TEMP directory, rcx
    ENTER_FRAME
    mov     book, rdi
    INVOKE  book_rank, rsi
    cmp     profile, [book + Book.profile_count]
    jae     .absent
    mov     directory, [book + Book.directory]
    add     slot.d, [directory + profile * 4]
    cmp     slot.d, [directory + profile * 4 + 4]
    jae     .absent
    INVOKE  decode_slot, book, slot.d
    test    eax, eax
    jz      .absent
    sub     eax, BOOK_SYMBOL_BIAS
    RETURN
.absent:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC

section .rodata
; C(n, k): a row for each k from 1, and in it each n from 0.
BINOMIAL_ROW equ 4 * (BOOK_RANKED_STONES + COLUMNS)
align 4
binomials:
%assign k 1
%rep COLUMNS
    %assign n 0
    %rep BOOK_RANKED_STONES + COLUMNS
        %assign ways 1
        %assign chosen 0
        %rep k
            %assign ways ways * (n - chosen) // (chosen + 1)
            %assign chosen chosen + 1
        %endrep
        dd ways
        %assign n n + 1
    %endrep
    %assign k k + 1
%endrep
