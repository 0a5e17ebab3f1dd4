; The search for the 7x6 board, on CPUs with AVX-512 F, BW, DQ and VL.

%include "include/prelude.inc"
%include "solver/cpus/avx512.inc"
%include "solver/boards/standard.inc"
%include "solver/network.inc"
%include "solver/search.inc"
