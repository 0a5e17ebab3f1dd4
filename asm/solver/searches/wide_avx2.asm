; The search for boards of up to 128 bits, on CPUs with AVX2, BMI1 and POPCNT.

%define BOARD wide
%include "include/prelude.inc"
%include "solver/cpus/avx2.inc"
%include "solver/boards/two_words.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
