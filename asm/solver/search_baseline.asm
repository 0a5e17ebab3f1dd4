; The same search for any x86-64 CPU: two children to an SSE2 register.

%include "include/prelude.inc"
%include "solver/vector_sse2.inc"
%include "solver/search.inc"
