; Assembled ahead of a learner's file.

; Stands in for the instruction, so that a misaligned call is caught whatever it calls.
%imacro call 1+.nolist
    test    spl, 15
    jz      %%aligned
    mov     edi, __?LINE?__
    and     rsp, -16
    call    [rel exercise_on_misaligned]
%%aligned:
    call    %1
%endmacro

; Follows each procedure, to catch one that runs past its end.
%define AFTER_PROCEDURE int3

; If the file has answered this exercise, lets the harness find the procedure.
%macro OFFER 1.nolist
    %ifdef defined_my_%1
        section .data
        global exercise_%1:data 8
        exercise_%1: dq c4_my_%1
    %endif
%endmacro

section .data
global exercise_on_misaligned:data protected 8
exercise_on_misaligned: dq 0                    ; void (*)(uint32_t line), which the harness fills in
section .text
