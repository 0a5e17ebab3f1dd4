; Shared by the console's files. Each of their procedures takes the Console first and keeps it
; in rbx, which is where these macros look for it.

%include "include/prelude.inc"

; PROC, or the PRIVATE that is given, with `console` as its first KEEP.
%macro CONSOLE_PROC 1-2 PROC
    %2 %1
    KEEP console, rbx
%endmacro

; ENTER_FRAME, then keeps the first argument as `console`.
%macro ENTER_CONSOLE 0.nolist
    ENTER_FRAME
    mov     console, rdi
%endmacro

; printf to the console's output. The format is always ours: what a person typed goes by %s.
%macro SAY 1-5.nolist
    INVOKE  say, console, %{1:-1}
%endmacro

; Has one of the procedures of asm/words fill the caller's `LOCAL words, Text_size`, and
; prints that by the format's %s. It makes three calls, so no argument may be a TEMP.
%macro SAY_WORDS 3-6.nolist                     ; format, procedure, its arguments after the Text
    INVOKE  text_clear, &[words]
    INVOKE  %2, &[words], %{3:-1}
    SAY     %1, &[words + Text.bytes]
%endmacro

; Prints the Note at this address.
%macro SAY_NOTE 1.nolist
    SAY     [%1 + Note.format], dword [%1 + Note.figures], dword [%1 + Note.figures + 4]
%endmacro

; Jumps to the label once the dialogue has ended, for whatever reason.
%macro IF_ENDED 1.nolist
    cmp     dword [console + Console.ending], RUNNING
    jne     %1
%endmacro

; Calls one of the host's procedures, with the session and perhaps one more argument.
%macro HOST 1-2.nolist
    %if %0 > 1
        INVOKE  [console + Console.host + Host.%1], [console + Console.host + Host.context], [console + Console.session], %2
    %else
        INVOKE  [console + Console.host + Host.%1], [console + Console.host + Host.context], [console + Console.session]
    %endif
%endmacro

; What run_command returns. A command's own procedure returns one of the last three.
NOT_A_COMMAND   equ 0
ASK_AGAIN       equ 1
REFUSED         equ 2                           ; it said why; this counts as a wrong answer
TURN_OVER       equ 3                           ; the position changed, or the player quit

struc Command
    .word:      resq 1                          ; null ends a list
    .run:       resq 1                          ; uint32_t run(Console *, const char *argument)
    .takes_argument: resq 1
endstruc

; One entry of a list, between COMMANDS name and END_COMMANDS.
%macro COMMAND 2-3.nolist 0                     ; word, procedure, 1 if it takes an argument
    [section .rodata]
    %%word: db %1, 0
    __?SECT?__
    %ifndef defined_%2
        extern c4_%2
    %endif
    dq %%word, c4_%2, %3
%endmacro

%macro COMMANDS 1.nolist
    section .data.rel.ro
    align 8
%1:
%endmacro

%macro END_COMMANDS 0.nolist
    dq 0
    section .text
%endmacro
