; The guide, on CPUs with AVX2 and BMI1.

%include "include/prelude.inc"
%include "solver/cpus/avx2.inc"
%include "solver/guide/network.inc"
