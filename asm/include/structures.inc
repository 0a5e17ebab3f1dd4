; For the code above the rules, which passes large structures about.

; Jumps if a 32-bit field has this value.
%macro WHEN 3.nolist                            ; [field], value, label
    cmp     dword %1, %2
    je      %3
%endmacro

; Copies a structure. Changes rdi, rsi and rcx.
%macro COPY 3.nolist                            ; structure, [to], [from]
    lea     rdi, %2
    lea     rsi, %3
    mov     ecx, %1_size
    rep movsb
%endmacro

; Zeroes a structure. Changes rdi, rax and rcx.
%macro CLEAR 2.nolist                           ; structure, [where]
    lea     rdi, %2
    xor     eax, eax
    mov     ecx, %1_size
    rep stosb
%endmacro
