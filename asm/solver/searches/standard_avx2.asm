; The search for the 7x6 board, on CPUs with AVX2, BMI1 and POPCNT.

%include "include/prelude.inc"
%include "solver/cpus/avx2.inc"
%include "solver/boards/standard.inc"
%include "solver/network.inc"
%include "solver/search.inc"
