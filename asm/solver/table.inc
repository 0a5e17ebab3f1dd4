; The transposition table: what is known of the positions met so far.
;
; A key is the stones of the side to move plus a marker above each column. Multiplying by an odd
; number scrambles it without loss. The top byte of the product is the low byte of the slot's number,
; and the rest is the tag:
;
;       63                                          8 7         0
;       |         tag: 56 bits of the product        |   bound   |
;
; So slot and tag hold the whole key, and no entry can be taken for another position's. An entry is
; one aligned word, which no race can tear. For keys of two words, see wide_entry.inc.
;
; The bound is on the move into the position: AT_LEAST + score, or AT_MOST - score, or 0 for none.

AT_LEAST    equ 192
AT_MOST     equ 64

; Whether another thread may be using a table.
OWN         equ 0
SHARED      equ 1

; From this far before the deadline, every position is in a table that the threads share.
SHARED_PLIES equ 22

%if WORDS == 1
    %include "solver/narrow_entry.inc"
%else
    %include "solver/wide_entry.inc"
%endif

; Takes rcx = a child. Gives rax = its slot in the thread's own table, and its `tag`. Changes rsi, and may
; change r8, v2 and v3.
%macro LOCATE_NEAR 0
    ON_WORDS mov, mov, rax, rsi, rsp + Frame.boards + rcx * 8
    ON_WORDS add, adc, rax, rsi, rsp + Frame.key_base
    SCRAMBLE_KEY
    bswap   rax
    %if WORDS == 2
        add     eax, eax
    %endif
    and     eax, [worker + Worker.near + Table.last]
    %ifdef TIGHT
        mov     r8, [rsp + Frame.boards + rcx * 8]
        or      r8, [rsp + Frame.theirs]
        ENTER_OPEN_COLUMNS rax
    %endif
    shl     eax, 3
    add     rax, [worker + Worker.near + Table.entries]
%endmacro

; Takes a key, and a register that points to a Table. Gives rdx = the slot, and the `tag`. Changes
; rax, rsi and rdi. On a tight board, it also takes and changes what ENTER_OPEN_COLUMNS does.
%macro LOCATE 1
    SCRAMBLE_KEY
    mov     rdi, rax
    shr     rdi, 56
    mov     rax, rsi
    mul     qword [%1 + Table.last]
    %if WORDS == 2
        shr     rdx, 1
    %endif
    mov     dl, dil
    %ifdef TIGHT
        ENTER_OPEN_COLUMNS rdx
    %endif
    shl     rdx, 2 + WORDS
    add     rdx, [%1 + Table.entries]
%endmacro

; Takes a register, and points it at the table for the children of this position. Changes rax.
%macro CHOOSE_TABLE 1
    lea     %1, [worker + Worker.near]
    %if MIDDLE_PLIES < FAR_PLIES
        lea     rax, [worker + Worker.middle]
        cmp     plies_left, MIDDLE_PLIES
        cmovae  %1, rax
    %endif
    lea     rax, [worker + Worker.far]
    cmp     plies_left, FAR_PLIES
    cmovae  %1, rax
%endmacro

; Takes ecx = a score, and `at_least` or `at_most`. Gives edi = that bound, as an entry holds it.
%macro PACK_BOUND 1
    %ifidn %1, at_least
        lea     edi, [rcx + AT_LEAST]
    %else
        mov     edi, AT_MOST
        sub     edi, ecx
    %endif
%endmacro

; Gives, in the frame, the bounds from which a move reaches `target`, and from which it cannot.
; Changes eax.
%macro PACK_TARGET 0
    lea     eax, [target + AT_LEAST]
    mov     [rsp + Frame.enough], eax
    mov     eax, AT_MOST + 1
    sub     eax, target
    mov     [rsp + Frame.too_little], eax
%endmacro

; Takes al = a child's bound, edi = its rank, rcx = its number, and a label. Jumps there if the move
; is known to reach `target`. If it is known not to, its bound stands in for its rank. Stores the
; rank, and keeps the lowest in ebx. Changes eax.
%macro SETTLE_OR_RANK 1
    cmp     al, [rsp + Frame.enough]
    jae     %1
    cmp     al, [rsp + Frame.too_little]        ; with a sign, every AT_LEAST is less
    cmovl   eax, edi
    mov     [rsp + Frame.ranks + rcx * 4], eax
    cmp     eax, ebx
    cmovl   ebx, eax
%endmacro

section .rodata
align 8
scramble:       dq 0x9e37_79b9_7f4a_7c15
nothing_known:  dd 0
section .text
