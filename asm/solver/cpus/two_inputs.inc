; Logic on three vectors, for CPUs that take two at a time.

; Takes a, b and c. Gives a |= b | c.
%macro OR_BOTH 3.nolist
    vpor    %1, %1, %2
    vpor    %1, %1, %3
%endmacro

; Takes a, b and c. Gives a &= b & c.
%macro AND_BOTH 3.nolist
    vpand   %1, %1, %2
    vpand   %1, %1, %3
%endmacro

; Takes a, b and c. Gives a |= b & c. May change b.
%macro OR_WHERE 3.nolist
    vpand   %2, %2, %3
    vpor    %1, %1, %2
%endmacro
