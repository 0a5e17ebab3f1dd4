; The search for boards of up to 64 bits, on CPUs with AVX-512 F, BW, DQ and VL.

%define BOARD narrow
%include "include/prelude.inc"
%include "solver/cpus/avx512.inc"
%include "solver/boards/one_word.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
