; The transposition table: what is known of the positions met so far.
;
; A key is the stones of the side to move plus a marker above each column: 56 bits. Multiplying by
; an odd number scrambles it without loss. The top byte of the product is the low byte of the slot's
; number, and the rest is the tag:
;
;       63                                 16 15        8 7         0
;       |      tag: 48 bits of the product   | BIAS - max | BIAS + min |
;
; So slot and tag hold the whole key, and no entry can be taken for another position's. An entry
; is one aligned word, which no race can tear. The bounds are on the move into the position, and a
; zero byte says nothing.

SCRAMBLE    equ 0x9e37_79b9_7f4a_7c15
BIAS        equ 64
TAG_UNIT    equ 1 << 16

; From this far before the deadline, positions go in the large shared table.
SHARED_PLIES equ 22

; Takes a register. Gives in it what, added to the mover's stones after a move, makes the child's key.
%macro KEY_BASE 1.nolist
    mov     %1, [rsp + Frame.theirs]
    add     %1, %1
    add     %1, [bottom_row]
%endmacro

; Takes rax = a key. Gives rax = its slot in the thread's own table, and rsi = its tag.
%macro LOCATE_NEAR 0
    imul    rax, [scramble]
    mov     rsi, rax
    shl     rsi, 8
    bswap   rax
    and     eax, [worker + Worker.near + Table.last]
    shl     eax, 3
    add     rax, [worker + Worker.near + Table.entries]
%endmacro

; Takes rax = a key, and a register that points to a Table. Gives rdx = the slot and rsi = the tag,
; which the position shares with its mirror image. Changes rax and rdi.
%macro LOCATE 1
    mov     rdi, rax
    bswap   rdi
    shr     rdi, 8
    cmp     rax, rdi
    cmovb   rdi, rax
    imul    rdi, [scramble]
    mov     rsi, rdi
    shl     rsi, 8
    shr     rdi, 56
    mov     rax, rsi
    mul     qword [%1 + Table.last]
    mov     dl, dil
    shl     rdx, 3
    add     rdx, [%1 + Table.entries]
%endmacro

; Takes a register, and points it at the table for the children of this position. Changes rax.
%macro CHOOSE_TABLE 1
    lea     %1, [worker + Worker.near]
    lea     rax, [worker + Worker.far]
    cmp     plies_left, SHARED_PLIES
    cmovge  %1, rax
%endmacro

; Takes a slot and a tag. Gives eax = the two bounds there, or zero if it holds another position.
%macro READ_BOUNDS 2
    mov     rax, [%1]
    xor     rax, %2
    cmp     rax, TAG_UNIT
    cmovae  eax, [nothing_known]
%endmacro

; Takes eax = two bounds. Gives eax = the least that the move scores, and edx = the most.
%macro UNPACK_BOUNDS 0
    movzx   edx, ah
    movzx   eax, al
    sub     eax, BIAS
    neg     edx
    add     edx, BIAS
%endmacro

; Takes ecx = a score, rdx = a slot, rsi = a tag, and `at_least` or `at_most`. Stores that bound
; beside any other of the same position. Gives edi = the new bound alone, packed. Changes rax.
%macro STORE_BOUND 1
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
%endmacro

; Gives, in the frame, the packed bounds from which a move reaches `target`, and from which it
; cannot. Changes eax.
%macro PACK_TARGET 0
    lea     eax, [target + BIAS]
    mov     [rsp + Frame.enough], eax
    imul    eax, eax, -256
    add     eax, (2 * BIAS + 1) << 8            ; a max of target - 1
    mov     [rsp + Frame.too_little], eax
%endmacro

; Takes eax = a child's bounds, edi = its rank, rcx = its number, and a label. Jumps there if the
; move is known to reach `target`. If it is known not to, its bounds stand in for its rank. Stores
; the rank, and keeps the lowest in ebx. Changes eax.
%macro SETTLE_OR_RANK 1
    cmp     al, [rsp + Frame.enough]
    jae     %1
    cmp     eax, [rsp + Frame.too_little]
    cmovb   eax, edi
    mov     [rsp + Frame.ranks + rcx * 4], eax
    cmp     eax, ebx
    cmovl   ebx, eax
%endmacro

section .rodata
align 8
scramble:       dq SCRAMBLE << 8
nothing_known:  dd 0
section .text
