; The transposition table: what is known of the positions met so far.
;
; A key is the stones of the side to move plus a marker above each column, or the mirror image
; if that is smaller. It fills the top 56 bits of a word. Multiplying by an odd number scrambles
; it without loss; the top of the product picks the slot, and the rest is the tag:
;
;       63                                 16 15        8 7         0
;       |   tag: bits 55..8 of the product   | BIAS - max | BIAS + min |
;
; Products that share one of 256 or more slots differ by less than 2^56, so with the same tag
; they are the same position. An entry is one aligned word, which no race can tear. The bounds
; are on the move into the position, and a zero byte says nothing.

SCRAMBLE    equ 0x9e37_79b9_7f4a_7c15
BIAS        equ 64
TAG_UNIT    equ 1 << 16

; From this far before the deadline, positions go in the large shared table.
FAR_PLIES   equ 16

; Takes a key in the low 56 bits of rax. Gives rdx = its slot and rsi = its tag.
%macro LOCATE 2                                 ; the table's entries, its length
    mov     rsi, rax
    bswap   rsi
    shl     rax, 8
    cmp     rsi, rax
    cmovb   rax, rsi
    imul    rax, [scramble]
    mov     rsi, rax
    shl     rsi, 8
    mul     %2
    lea     rdx, [%1 + rdx * 8]
%endmacro

; Points a register at the table for the children of this position.
%macro CHOOSE_TABLE 2                           ; result, scratch
    lea     %1, [worker + Worker.near]
    lea     %2, [worker + Worker.far]
    cmp     plies_left, FAR_PLIES
    cmovge  %1, %2
%endmacro

; eax = the two bounds in a slot, or zero if it holds another position.
%macro READ_BOUNDS 2                            ; slot, tag
    mov     rax, [%1]
    xor     rax, %2
    cmp     rax, TAG_UNIT
    cmovae  eax, [nothing_known]
%endmacro

; Unpacks them: eax = the least that the move scores, edx = the most.
%macro UNPACK_BOUNDS 0
    movzx   edx, ah
    movzx   eax, al
    sub     eax, BIAS
    neg     edx
    add     edx, BIAS
%endmacro

; Records that the move being searched scores `at_least` or `at_most` eax. Keeps eax.
%macro RECORD 1
    mov     ecx, eax
    mov     rdx, [rsp + Frame.slot]
    mov     rsi, [rsp + Frame.tag]
    READ_BOUNDS rdx, rsi
    %ifidn %1, at_least
        and     eax, 0xff00
        lea     edi, [rcx + BIAS]
    %else
        and     eax, 0x00ff
        mov     edi, BIAS
        sub     edi, ecx
        shl     edi, 8
    %endif
    or      eax, edi
    or      rax, rsi
    mov     [rdx], rax
    mov     eax, ecx
%endmacro

; Finds each child's slot, and has the CPU start to fetch it.
%macro LOCATE_CHILDREN 0
    CHOOSE_TABLE rax, rdx
    mov     r10, [rax + Table.entries]
    mov     r11, [rax + Table.length]
    mov     r8, [rsp + Frame.theirs]
    add     r8, r8
    add     r8, [bottom_row]                    ; plus the mover's stones, this is a child's key
    mov     r9d, columns
%%locate_child:
    LOWEST_BIT ecx, r9d
    mov     rax, [rsp + Frame.boards + rcx * 8]
    add     rax, r8
    LOCATE  r10, r11
    prefetcht0 [rdx]
    mov     [rsp + Frame.slots + rcx * 8], rdx
    mov     [rsp + Frame.tags + rcx * 8], rsi
    CLEAR_LOWEST_BIT r9d, eax
    jnz     %%locate_child
%endmacro

; Looks up every child before any is searched. Jumps to the label with the score in eax if one
; is known to reach `target`, and drops from `columns` those known not to.
%macro PROBE_CHILDREN 1
    mov     r9d, columns
    mov     edi, -BIAS                          ; the best of the least scores
    mov     r10d, edi                           ; the best of the moves that are dropped
%%probe_child:
    LOWEST_BIT ecx, r9d
    mov     rdx, [rsp + Frame.slots + rcx * 8]
    READ_BOUNDS rdx, [rsp + Frame.tags + rcx * 8]
    UNPACK_BOUNDS
    cmp     eax, edi
    cmovg   edi, eax
    mov     esi, columns
    btr     esi, ecx
    cmp     edx, target
    cmovl   columns, esi
    cmovge  edx, r10d
    cmp     edx, r10d
    cmovg   r10d, edx
    CLEAR_LOWEST_BIT r9d, eax
    jnz     %%probe_child

    mov     eax, edi
    cmp     eax, target
    jge     %1
    mov     [rsp + Frame.best], r10d
%endmacro

section .rodata
align 8
scramble:       dq SCRAMBLE
nothing_known:  dd 0
section .text
