; The search for boards of up to 64 bits, on any x86-64 CPU.

%define BOARD narrow
%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/boards/one_word.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
