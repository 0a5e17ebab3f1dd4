; An exercise: fill in the procedure, then run `make check`.
;
; Arguments come in rdi, rsi, rdx and rcx, and the result goes in rax. The upper half of a 32-bit
; argument may hold anything. To use rbx or r12 to r15, name it with KEEP above ENTER_FRAME.
; docs/assembly.md explains the macros, and asm/include/bitboard.inc draws the bitboard.

%include "include/prelude.inc"
%include "games/connect4/standard.inc"
