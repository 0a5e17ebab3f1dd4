; The search for boards of up to 128 bits, on CPUs with AVX-512 F, BW, DQ and VL.

%define BOARD wide
%include "include/prelude.inc"
%include "solver/cpus/avx512.inc"
%include "solver/boards/two_words.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
