; The search for boards of 65 bits, on any x86-64 CPU.

%define BOARD tight
%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/boards/one_word.inc"
%include "solver/boards/any_size.inc"
%include "solver/boards/tight.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
