; The search for the 7x6 board, on any x86-64 CPU.

%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/boards/standard.inc"
%include "solver/network.inc"
%include "solver/search.inc"
