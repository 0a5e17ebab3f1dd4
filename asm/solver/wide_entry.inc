; Keys and entries of two words. A key is in rax and rsi. Each macro takes, gives and changes what
; narrow_entry.inc says.
;
; The second word is stored as it is, and a multiple of it is added to the first, which then goes the
; way of a one-word key. Nothing is lost, so the key is still exact.
;
; With AVX an aligned entry is loaded or stored in one piece. Without it, a thread takes a shared
; entry for itself by exchanging LOCKED for its bound. Nobody waits: an entry that is locked is not
; read, or not written.

%define tag xmm0

LOCKED equ 255

%macro KEY_AFTER_MOVE 0
    FIRST_CELL r11, r9
    add     r11d, r11d
    ON_WORDS mov, mov, rax, rsi, geometry + Geometry.single_cells + r11 * 8
    ON_WORDS or, or, rax, rsi, rsp + Frame.mine
    ON_WORDS add, adc, rax, rsi, rsp + Frame.key_base
%endmacro

%macro SCRAMBLE_KEY 0
    vmovq   xmm1, rsi
    imul    rsi, [second_scramble]
    bswap   rsi
    add     rax, rsi
    imul    rax, [scramble]
    mov     rsi, rax
    shl     rsi, 8
    vmovq   tag, rsi
    vpunpcklqdq tag, tag, xmm1
%endmacro

%macro MOVE_TAG 2.nolist
    vmovdqa %1, %2
%endmacro

%macro READ_BOUND 3
    %if ATOMIC_PAIRS || %3 == OWN
        vmovdqa xmm1, [%1]
        MATCH_ENTRY %2
    %else
        mov     esi, LOCKED
        xchg    [%1], sil
        xor     eax, eax
        cmp     esi, LOCKED
        je      %%done
        movdqa  xmm1, [%1]
        mov     [%1], sil
        xor     esi, LOCKED
        movd    xmm0, esi
        pxor    xmm1, xmm0                      ; the entry as it was before the lock
        MATCH_ENTRY %2
    %%done:
    %endif
%endmacro

; Takes xmm1 = an entry, and a tag or its address. Gives what READ_BOUND does.
%macro MATCH_ENTRY 1
    vpxor   xmm1, xmm1, %1
    vmovq   rax, xmm1
    vpsrldq xmm1, xmm1, 8
    vmovq   rsi, xmm1
    cmp     rax, 256
    cmovae  eax, [nothing_known]
    test    rsi, rsi
    cmovnz  eax, [nothing_known]
%endmacro

%macro WRITE_ENTRY 2
    vmovd   xmm1, edi
    vpor    tag, tag, xmm1
    %if ATOMIC_PAIRS || %2 == OWN
        vmovdqa [%1], tag
    %else
        mov     esi, LOCKED
        xchg    [%1], sil
        cmp     esi, LOCKED
        je      %%done
        movhps  [%1 + 8], tag
        movq    [%1], tag                       ; which also unlocks it
    %%done:
    %endif
%endmacro

section .rodata
align 8
second_scramble: dq 0xd6e8_feb8_6659_fd93
section .text
