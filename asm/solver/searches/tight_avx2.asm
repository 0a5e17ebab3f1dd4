; The search for boards of 65 bits, on CPUs with AVX2, BMI1 and POPCNT.

%define BOARD tight
%include "include/prelude.inc"
%include "solver/cpus/avx2.inc"
%include "solver/boards/one_word.inc"
%include "solver/boards/any_size.inc"
%include "solver/boards/tight.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
