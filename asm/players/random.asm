; The random generator: SplitMix64. Its whole state is one word, and any seed is a good one.

%include "include/prelude.inc"

SYS_GETRANDOM equ 318

; Advances the state, and returns 64 random bits.
;   uint64_t random_next(uint64_t *state)
PROC random_next
    %macro FOLD 1
        mov     rdx, rax
        shr     rdx, %1
        xor     rax, rdx
    %endmacro
    mov     rax, 0x9e37_79b9_7f4a_7c15
    add     rax, [rdi]
    mov     [rdi], rax
    FOLD    30
    mov     rdx, 0xbf58_476d_1ce4_e5b9
    imul    rax, rdx
    FOLD    27
    mov     rdx, 0x94d0_49bb_1331_11eb
    imul    rax, rdx
    FOLD    31
    RETURN
ENDPROC

; A number from 0 to limit - 1, each as likely as the next to within 2^-32.
;   uint32_t random_below(uint64_t *state, uint32_t limit)
PROC random_below
    KEEP limit, rbx
    ENTER_FRAME
    mov     limit.d, esi
    INVOKE  random_next, rdi
    mul     limit                               ; the high half scales 0..2^64 down to 0..limit
    mov     eax, edx
    RETURN
ENDPROC

; One of a list of moves, at random.
;   uint32_t random_move(uint64_t *state, const uint16_t *moves, uint32_t count)
; The list is not empty.
PROC random_move
    KEEP moves, rbx
    ENTER_FRAME
    mov     moves, rsi
    INVOKE  random_below, rdi, edx
    movzx   eax, word [moves + rax * 2]
    RETURN
ENDPROC

; A seed from the kernel, or from the clock where the kernel has none to give.
;   uint64_t random_seed(void)
PROC random_seed
    LOCAL seed, 8
    ENTER_FRAME
    rdtsc
    mov     [seed], eax
    mov     [seed + 4], edx
    mov     eax, SYS_GETRANDOM
    lea     rdi, [seed]
    mov     esi, 8
    xor     edx, edx
    syscall
    mov     rax, [seed]
    RETURN
ENDPROC
