; The guide, on any x86-64 CPU.

%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/guide/network.inc"
