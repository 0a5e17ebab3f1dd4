; The search for boards of up to 128 bits, on any x86-64 CPU.

%define BOARD wide
%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/boards/two_words.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/search.inc"
