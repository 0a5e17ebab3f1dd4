; Unwind data, by which gdb and perf find each procedure's caller.
;
; NASM has no .cfi directives, so these macros write the .eh_frame section themselves. It describes
; every instruction by the *canonical frame address* (CFA), which is rsp as it was before the call,
; and by where the saved registers lie relative to that. procedure.inc uses them for ordinary
; frames; only code that moves rsp by itself needs to.

; DWARF's opcodes, and its numbers for the registers.
%assign CFA_ADVANCE     0x04
%assign CFA_REMEMBER    0x0a
%assign CFA_RECALL      0x0b
%assign CFA_DEFINE      0x0c
%assign CFA_SAVED_AT    0x80
%assign CFA_RESTORED    0xc0
%assign dwarf_rbx 3
%assign dwarf_rbp 6
%assign dwarf_rsp 7
%assign dwarf_r12 12
%assign dwarf_r13 13
%assign dwarf_r14 14
%assign dwarf_r15 15
%assign dwarf_rip 16

; A number below 2^14, as two bytes of LEB128.
%define LEB128(number) ((number) & 0x7f) | 0x80, (number) >> 7

; The common information entry: how things stand at a procedure's first instruction.
section .eh_frame progbits alloc noexec nowrite align=8
..@unwind_common:
    dd 20, 0                                    ; the length, and the mark of a common entry
    db 1, "zR", 0                               ; the version; an address encoding follows
    db 1, -8 & 0x7f, dwarf_rip                  ; the units of code and of stack
    db 1, 0x1b                                  ; addresses are 32 bits, relative to themselves
    db CFA_DEFINE, dwarf_rsp, 8
    db CFA_SAVED_AT | dwarf_rip, 1
    db 0, 0
section .text

; Opens the entry for the code from here to a label.
%macro UNWIND_BEGIN 1.nolist
%%start:
    %xdefine unwind_position %%start
    %xdefine unwind_end %%entry_end
    [section .eh_frame]
    dd      %%entry_end - $ - 4
    dd      $ - ..@unwind_common
    dd      %%start - $
    dd      %1 - %%start
    db      0
    __?SECT?__
%endmacro

%macro UNWIND_END 0.nolist
    [section .eh_frame]
    align   4, db 0
unwind_end:
    __?SECT?__
%endmacro

; Adds rules that hold from the next instruction on.
%macro UNWIND 1+.nolist
%%here:
    [section .eh_frame]
    db      CFA_ADVANCE
    dd      %%here - unwind_position
    db      %1
    __?SECT?__
    %xdefine unwind_position %%here
%endmacro

; The CFA is now this register plus an offset.
%macro UNWIND_FRAME 2.nolist
    UNWIND  CFA_DEFINE, dwarf_%1, LEB128(%2)
%endmacro

; This register's value is now saved so many bytes beneath the CFA.
%macro UNWIND_SAVED 2.nolist
    UNWIND  CFA_SAVED_AT | dwarf_%1, LEB128((%2) / 8)
%endmacro
