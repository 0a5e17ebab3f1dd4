; The macros that open and close a procedure.
;
;   PROC name                   exported; PRIVATE name is seen by its own file only
;       KEEP  board, rbx        a callee-saved register: survives calls, restored on return
;       TEMP  count, rcx        a caller-saved register: any call may change it
;       LOCAL moves, 64         64 bytes of stack, at [moves]
;       ENTER_FRAME             push rbp, save the KEEPs, make room, align rsp
;       ...
;       RETURN                  undo all that and ret; may appear several times
;   ENDPROC                     forgets the names
;
; A register named `count` is also count.d, count.w and count.b: its low 32, 16 and 8 bits.
; A procedure that keeps nothing and calls nothing needs no ENTER_FRAME.
;
; The linker sees `c4_name`, so that no other library's symbol can clash with it. The plain name is
; a label within the file, and for gdb.

%macro REGISTER_PARTS 4.nolist
    %define part_d_%1 %2
    %define part_w_%1 %3
    %define part_b_%1 %4
%endmacro

REGISTER_PARTS rax, eax, ax, al
REGISTER_PARTS rbx, ebx, bx, bl
REGISTER_PARTS rcx, ecx, cx, cl
REGISTER_PARTS rdx, edx, dx, dl
REGISTER_PARTS rsi, esi, si, sil
REGISTER_PARTS rdi, edi, di, dil
REGISTER_PARTS rbp, ebp, bp, bpl
%assign register_number 8
%rep 8
    REGISTER_PARTS r%[register_number], r%[register_number]d, r%[register_number]w, r%[register_number]b
    %assign register_number register_number + 1
%endrep

; Notes a name for ENDPROC to forget. It is stored in two pieces, because the preprocessor would
; replace the whole name by its meaning before %undef saw it.
%macro REMEMBER 1.nolist
    %defstr %%name %1
    %substr %%head %%name 1
    %substr %%tail %%name 2, -1
    %deftok %$head_%[%$names] %%head
    %deftok %$tail_%[%$names] %%tail
    %assign %$names %$names + 1
%endmacro

%macro FORGET 2.nolist
    %undef %1%2
    %undef %1%2.d
    %undef %1%2.w
    %undef %1%2.b
%endmacro

; Misuse stops the assembly at once, before it can cause messages about the macros' insides.
%macro NEED_PROCEDURE 1.nolist                  ; the macro that is being used
    %ifnctx procedure
        %fatal %1 must stand between PROC and ENDPROC
    %endif
%endmacro

%macro NEED_NO_FRAME 1.nolist
    NEED_PROCEDURE %1
    %if %$framed
        %fatal %1 must stand above ENTER_FRAME
    %endif
%endmacro

%macro NEED_ENDPROC 0.nolist
    %ifctx procedure
        %fatal %$name has no ENDPROC
    %endif
%endmacro

%define is_callee_saved_rbx
%define is_callee_saved_r12
%define is_callee_saved_r13
%define is_callee_saved_r14
%define is_callee_saved_r15

%macro PRIVATE 1.nolist
    NEED_ENDPROC
    %push procedure
    %xdefine %$name %1
    %assign %$names 0
    %assign %$kept 0
    %assign %$local_bytes 0
    %assign %$framed 0
    %ifndef exported_%1
        static c4_%1:function (%1.end - %1)
    %endif
    static %1
    %define defined_%1
    align 16
c4_%1:
%1:
    UNWIND_BEGIN %1.end
%endmacro

%macro PROC 1.nolist
    %define exported_%1
    global c4_%1:function hidden (%1.end - %1)
    PRIVATE %1
%endmacro

%macro TEMP 2.nolist
    NEED_PROCEDURE TEMP
    %ifndef part_d_%2
        %fatal %2 is not a whole register, such as rcx
    %endif
    REMEMBER %1
    %xdefine %1.d part_d_%2
    %xdefine %1.w part_w_%2
    %xdefine %1.b part_b_%2
    %xdefine %1 %2
%endmacro

%macro KEEP 2.nolist
    NEED_NO_FRAME KEEP
    %ifndef is_callee_saved_%2
        %fatal KEEP takes rbx or r12 to r15, not %2: name a scratch register with TEMP
    %elif %$local_bytes
        %fatal KEEP must stand above every LOCAL
    %endif
    %assign %$kept %$kept + 1
    %xdefine %$kept_%[%$kept] %2
    TEMP %1, %2
%endmacro

; Locals lie beneath the saved registers, each 16-byte aligned, so they follow the KEEPs.
%macro LOCAL 2.nolist
    NEED_NO_FRAME LOCAL
    REMEMBER %1
    %assign %$local_bytes %$local_bytes + ((%2) + 15) / 16 * 16
    %assign %%depth (%$kept + 1) / 2 * 16 + %$local_bytes
    %xdefine %1 rbp - %%depth
%endmacro

%macro ENTER_FRAME 0.nolist
    NEED_PROCEDURE ENTER_FRAME
    %assign %$framed 1
    push    rbp
    UNWIND_FRAME rsp, 16
    UNWIND_SAVED rbp, 16
    mov     rbp, rsp
    UNWIND_FRAME rbp, 16
    %assign %%n 1
    %rep %$kept
        push    %$kept_%[%%n]
        UNWIND_SAVED %$kept_%[%%n], 16 + 8 * %%n
        %assign %%n %%n + 1
    %endrep
    %assign %$room %$local_bytes + (%$kept & 1) * 8
    %if %$room
        sub     rsp, %$room
    %endif
    %ifdef CHECK_STACK                  ; debug builds trap a caller that misaligned the stack
        test    spl, 15
        jz      $ + 4
        ud2
    %endif
%endmacro

%macro RETURN 0.nolist
    NEED_PROCEDURE RETURN
    %if %$framed
        %if %$room
            add     rsp, %$room
        %endif
        %assign %%n %$kept
        %rep %$kept
            pop     %$kept_%[%%n]
            %assign %%n %%n - 1
        %endrep
        pop     rbp
        UNWIND  CFA_REMEMBER, CFA_DEFINE, dwarf_rsp, 8, CFA_RESTORED | dwarf_rbp
        ret
        UNWIND  CFA_RECALL
    %else
        ret
    %endif
%endmacro

%macro ENDPROC 0.nolist
    NEED_PROCEDURE ENDPROC
.end:
    UNWIND_END
    %if (%$kept || %$local_bytes) && !%$framed
        %error KEEP and LOCAL need ENTER_FRAME
    %endif
    %assign %%n 0
    %rep %$names
        FORGET %$head_%[%%n], %$tail_%[%%n]
        %assign %%n %%n + 1
    %endrep
    %pop procedure
%endmacro
