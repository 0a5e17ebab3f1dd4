; The search for CPUs with AVX2, BMI1 and POPCNT: four children to a register.

%include "include/prelude.inc"
%include "solver/vector_avx2.inc"
%include "solver/search.inc"
