; The last five exercises of the solver's track, in plain NASM. The game's own procedures answer the rest.
;
; After a stone in `cell`, the position (mine, theirs) becomes (theirs, mine | cell). So each search
; keeps `mine` in rbx and `theirs` in r12, and has nothing to undo.

default rel
section .note.GNU-stack noalloc noexec nowrite progbits

extern c4_has_four, c4_count_bits, c4_bitboard_playable, c4_bitboard_wins

global my_count_positions, my_negamax, my_alpha_beta, my_transposition_table, my_has_four_avx2

CELLS           equ 42
FIRST_COLUMN    equ 0x3f
TABLE_SIZE      equ 8191
UNDECIDED       equ -100                        ; beneath every score

section .rodata
align 32
; How far apart the cells of a line are: upwards, falling, to the right and rising.
steps:          dq 1, 7, 8, 9
; Each column's cells, the most central first, and then an end mark.
columns:        dq FIRST_COLUMN << 24, FIRST_COLUMN << 16, FIRST_COLUMN << 32, FIRST_COLUMN << 8
                dq FIRST_COLUMN << 40, FIRST_COLUMN, FIRST_COLUMN << 48, 0

section .text

; The number of ways to play exactly `depth` more moves.
;   uint64_t my_count_positions(uint64_t mine, uint64_t theirs, uint32_t depth)
; r13d is the depth, r14 the cells still to try, and r15 the count.
my_count_positions:
    mov     eax, 1
    test    edx, edx
    jz      .at_depth
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    mov     rbx, rdi
    mov     r12, rsi
    mov     r13d, edx
    xor     r15d, r15d
    mov     rdi, r12
    call    c4_has_four
    test    eax, eax
    jnz     .counted                            ; the last move ended the game
    mov     rdi, rbx
    mov     rsi, r12
    call    c4_bitboard_playable
    mov     r14, rax
.next_cell:
    mov     rsi, r14
    neg     rsi
    and     rsi, r14                            ; x & -x is the lowest bit of x
    jz      .counted
    xor     r14, rsi
    or      rsi, rbx
    mov     rdi, r12
    lea     edx, [r13 - 1]
    call    my_count_positions
    add     r15, rax
    jmp     .next_cell
.counted:
    mov     rax, r15
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
.at_depth:
    ret

; The score if the board is full or a move wins at once, and otherwise UNDECIDED.
;   int32_t score_at_once(uint64_t mine, uint64_t theirs)
; r13d is the number of stones.
score_at_once:
    push    rbx
    push    r12
    push    r13
    mov     rbx, rdi
    mov     r12, rsi
    or      rdi, rsi
    call    c4_count_bits
    mov     r13d, eax
    xor     eax, eax
    cmp     r13d, CELLS
    je      .done
    mov     rdi, rbx
    mov     rsi, r12
    call    c4_bitboard_wins
    test    rax, rax
    mov     eax, UNDECIDED
    jz      .done
    mov     eax, CELLS + 1
    sub     eax, r13d
    shr     eax, 1
.done:
    pop     r13
    pop     r12
    pop     rbx
    ret

; The exact score: the best of the opponent's scores, negated.
;   int32_t my_negamax(uint64_t mine, uint64_t theirs, uint64_t *nodes)
; r13 is `nodes`, r14 the cells still to try, and r15d the best score.
my_negamax:
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    mov     rbx, rdi
    mov     r12, rsi
    mov     r13, rdx
    inc     qword [r13]
    call    score_at_once
    mov     r15d, eax
    cmp     eax, UNDECIDED
    jne     .done
    mov     rdi, rbx
    mov     rsi, r12
    call    c4_bitboard_playable
    mov     r14, rax
.next_cell:
    mov     rsi, r14
    neg     rsi
    and     rsi, r14
    jz      .done
    xor     r14, rsi
    or      rsi, rbx
    mov     rdi, r12
    mov     rdx, r13
    call    my_negamax
    neg     eax
    cmp     eax, r15d
    cmovg   r15d, eax
    jmp     .next_cell
.done:
    mov     eax, r15d
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    ret

; What the next two searches keep on the stack, as offsets from rsp.
PLAYABLE        equ 0
NODES           equ 8
TABLE           equ 16
ENTRY           equ 24
KEY             equ 32
FRAME_SIZE      equ 48

; The score, if it lies between alpha and beta; otherwise a bound.
;   int32_t my_alpha_beta(uint64_t mine, uint64_t theirs, int32_t alpha, int32_t beta, uint64_t *nodes)
; r13d is alpha, r14d is beta, and r15 points to the next column.
my_alpha_beta:
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    sub     rsp, FRAME_SIZE
    mov     rbx, rdi
    mov     r12, rsi
    mov     r13d, edx
    mov     r14d, ecx
    mov     [rsp + NODES], r8
    inc     qword [r8]
    call    score_at_once
    cmp     eax, UNDECIDED
    jne     .done
    mov     rdi, rbx
    mov     rsi, r12
    call    c4_bitboard_playable
    mov     [rsp + PLAYABLE], rax
    lea     r15, [columns]

    ; The opponent's window and score are ours negated.
.next_column:
    mov     rsi, [r15]
    add     r15, 8
    test    rsi, rsi
    jz      .all_tried
    and     rsi, [rsp + PLAYABLE]
    jz      .next_column
    or      rsi, rbx
    mov     rdi, r12
    mov     edx, r14d
    neg     edx
    mov     ecx, r13d
    neg     ecx
    mov     r8, [rsp + NODES]
    call    my_alpha_beta
    neg     eax
    cmp     eax, r14d
    jge     .done                               ; the opponent would never let the game come here
    cmp     eax, r13d
    cmovg   r13d, eax
    jmp     .next_column
.all_tried:
    mov     eax, r13d
.done:
    add     rsp, FRAME_SIZE
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    ret

; The same, with a table of upper bounds. An entry is key << 8, with the bound in its low byte.
;   int32_t my_transposition_table(uint64_t mine, uint64_t theirs, int32_t alpha, int32_t beta,
;                                  uint64_t *nodes, uint64_t table[TABLE_SIZE])
; Only the empty board has key 0, so an entry of zeros matches no position that is searched here.
my_transposition_table:
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    sub     rsp, FRAME_SIZE
    mov     rbx, rdi
    mov     r12, rsi
    mov     r13d, edx
    mov     r14d, ecx
    mov     [rsp + NODES], r8
    mov     [rsp + TABLE], r9
    inc     qword [r8]
    call    score_at_once
    cmp     eax, UNDECIDED
    jne     .done

    ; 1. Find the position's entry.
    mov     rax, rbx
    or      rax, r12
    add     rax, rbx
    mov     [rsp + KEY], rax
    xor     edx, edx
    mov     ecx, TABLE_SIZE
    div     rcx
    mov     rax, [rsp + TABLE]
    lea     rax, [rax + rdx * 8]
    mov     [rsp + ENTRY], rax

    ; 2. If it is this position's, its bound may close the window.
    mov     rcx, [rax]
    movsx   eax, cl
    shr     rcx, 8
    cmp     rcx, [rsp + KEY]
    jne     .search
    cmp     eax, r13d
    jle     .done
    cmp     eax, r14d
    cmovl   r14d, eax

    ; 3. Search, as above.
.search:
    mov     rdi, rbx
    mov     rsi, r12
    call    c4_bitboard_playable
    mov     [rsp + PLAYABLE], rax
    lea     r15, [columns]
.next_column:
    mov     rsi, [r15]
    add     r15, 8
    test    rsi, rsi
    jz      .all_tried
    and     rsi, [rsp + PLAYABLE]
    jz      .next_column
    or      rsi, rbx
    mov     rdi, r12
    mov     edx, r14d
    neg     edx
    mov     ecx, r13d
    neg     ecx
    mov     r8, [rsp + NODES]
    mov     r9, [rsp + TABLE]
    call    my_transposition_table
    neg     eax
    cmp     eax, r14d
    jge     .done
    cmp     eax, r13d
    cmovg   r13d, eax
    jmp     .next_column

    ; 4. No move did better than alpha: remember that.
.all_tried:
    mov     rcx, [rsp + KEY]
    shl     rcx, 8
    mov     cl, r13b
    mov     rax, [rsp + ENTRY]
    mov     [rax], rcx
    mov     eax, r13d
.done:
    add     rsp, FRAME_SIZE
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    ret

; 1 if the stones have four in a row, and otherwise 0. Each of the four lanes looks in one direction.
;   uint32_t my_has_four_avx2(uint64_t stones)
my_has_four_avx2:
    vmovq   xmm0, rdi
    vpbroadcastq ymm0, xmm0
    vmovdqa ymm1, [steps]
    vpsrlvq ymm2, ymm0, ymm1
    vpand   ymm0, ymm0, ymm2                    ; each stone with another one step on
    vpaddq  ymm1, ymm1, ymm1
    vpsrlvq ymm2, ymm0, ymm1
    xor     eax, eax
    vptest  ymm0, ymm2                          ; each pair with another two steps on
    setnz   al
    vzeroupper
    ret
