; Keys and entries of one word. A key is in rax. wide_entry.inc does the same for two.

%define tag rsi

; Takes r9 = a move set. Gives the key after its first move. Changes r11.
%macro KEY_AFTER_MOVE 0
    KEEP_LOWEST_BIT rax, r9
    add     rax, [rsp + Frame.mine]
    add     rax, [rsp + Frame.key_base]
%endmacro

; Takes a key. Gives rax = the product, rsi = all of that but its top byte, and the `tag`.
%macro SCRAMBLE_KEY 0
    imul    rax, [scramble]
    mov     rsi, rax
    shl     rsi, 8
%endmacro

; Takes `tag` and an address, in either order, and copies the second to the first.
%macro MOVE_TAG 2.nolist
    mov     %1, %2
%endmacro

; Takes a slot, a tag or its address, and OWN or SHARED. Gives eax = the bound there, or zero if
; it holds another position. May change rsi, v0 and v1.
%macro READ_BOUND 3
    mov     rax, [%1]
    xor     rax, %2
    cmp     rax, 256
    cmovae  eax, [nothing_known]
%endmacro

; Takes edi = a bound, the `tag`, a slot, and OWN or SHARED. Stores the entry. May change `tag`,
; rsi and v1.
%macro WRITE_ENTRY 2
    or      tag, rdi
    mov     [%1], tag
%endmacro
