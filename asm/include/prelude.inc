; Every source file starts by including this one.

%ifndef PRELUDE_INCLUDED
%define PRELUDE_INCLUDED

bits 64
default rel                             ; position-independent: data is addressed from rip

; Debuggers skip symbols that start with .L, so a backtrace names procedures, not the labels in them.
%pragma elf lprefix .L

section .note.GNU-stack noalloc noexec nowrite progbits
section .rodata progbits alloc noexec nowrite align=32
section .data.rel.ro progbits alloc noexec write align=16       ; constants that hold pointers
section .text

%include "layout.inc"                   ; written by base/build.rs from src/abi/layout/
%include "include/unwind.inc"
%include "include/procedure.inc"
%include "include/invoke.inc"

%endif
