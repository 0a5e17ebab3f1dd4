; Calls, written on one line.
;
;   INVOKE legal_moves, board, &[moves]         mov rdi, board
;                                               lea rsi, [moves]
;                                               call legal_moves
;
; The arguments go, left to right, into rdi, rsi, rdx, rcx, r8 and r9, as System V has it.
; An argument is a register, a constant, a [quadword], a `dword [doubleword]`, an &[address]
; or a "string". The procedure is a name, or a [pointer] to one.

; dest = the address of a terminated copy of the string.
%macro LOAD_TEXT 2+.nolist
    [section .rodata]
    %%text: db %2, 0
    __?SECT?__
    lea     %1, [%%text]
%endmacro

%macro LOAD_ARGUMENT 2.nolist
    %ifstr %2
        LOAD_TEXT %1, %2
    %elifnidn %1, %2
        %defstr %%value %2
        %substr %%first %%value 1
        %substr %%rest %%value 2, -1
        %strlen %%length %%value
        %substr %%last %%value %%length
        %if %%first == '&'
            %deftok %%address %%rest
            lea     %1, %%address
        %elif %%first == 'd' || %%first == 'e' || (%%first == 'r' && %%last == 'd')
            mov     part_d_%1, %2
        %else
            mov     %1, %2
        %endif
    %endif
%endmacro

; Refuses to read a register that an earlier argument has overwritten.
%macro CHECK_ARGUMENT 2.nolist
    %ifnstr %2
        %defstr %%value %2
        %strlen %%length %%value
        %strcat %%padded " ", %%value
        %defstr %%whole %1
        %defstr %%half part_d_%1
        %strlen %%width %%whole
        %assign %%at 1
        %rep %%length
            %substr %%piece %%value %%at, %%width
            %substr %%before %%padded %%at
            %if %%before < 'a' && (%%piece == %%whole || %%piece == %%half)
                %error %1 is overwritten before it is passed
            %endif
            %assign %%at %%at + 1
        %endrep
    %endif
%endmacro

%define argument_1 rdi
%define argument_2 rsi
%define argument_3 rdx
%define argument_4 rcx
%define argument_5 r8
%define argument_6 r9

%macro LOAD_ARGUMENTS 0-6.nolist
    %assign %%n 1
    %assign %%changed 0
    %rep %0
        %assign %%earlier 1
        %rep %%n - 1
            %if %%changed >> %%earlier & 1
                CHECK_ARGUMENT argument_%[%%earlier], %1
            %endif
            %assign %%earlier %%earlier + 1
        %endrep
        LOAD_ARGUMENT argument_%[%%n], %1
        %xdefine %%register argument_%[%%n]
        %ifnidn %%register, %1
            %ifnidn part_d_%[%%register], %1
                %assign %%changed %%changed | 1 << %%n
            %endif
        %endif
        %assign %%n %%n + 1
        %rotate 1
    %endrep
%endmacro

; In debug builds, spoils the registers that a call may change, except the two that hold results.
; Code that counts on one of them then fails every time, whatever the callee happens to do.
%macro AFTER_CALL 0.nolist
    %ifdef POISON_TEMPS
        mov     rcx, 0xdead_dead_dead_dead
        mov     rsi, rcx
        mov     rdi, rcx
        mov     r8, rcx
        mov     r9, rcx
        mov     r10, rcx
        mov     r11, rcx
    %endif
%endmacro

; Private procedures must stand above their first call, or this would import them.
%macro INVOKE 1-7.nolist
    NEED_PROCEDURE INVOKE
    %if !%$framed
        %error a call needs ENTER_FRAME, which aligns the stack
    %endif
    %if %0 > 1
        LOAD_ARGUMENTS %{2:-1}
    %endif
    %ifid %1
        %ifndef defined_%1
            extern c4_%1
        %endif
        call    c4_%1
    %else
        call    %1
    %endif
    AFTER_CALL
%endmacro

; The same for the C library, which the dynamic linker reaches through the PLT.
%macro LIBC 1-7.nolist
    %if %0 > 1
        LOAD_ARGUMENTS %{2:-1}
    %endif
    extern %1
    call    %1 wrt ..plt
    AFTER_CALL
%endmacro

; Calls an entry of the game's table; the first argument is the board.
%macro GAME 2-7.nolist
    LOAD_ARGUMENTS %{2:-1}
    mov     rax, [rdi + Board.game]
    INVOKE  [rax + Game.%1]
%endmacro

; Fills in a Note: NOTE where, "format"[, figure[, figure]]. Changes r11.
%macro NOTE 2-4.nolist
    %if %0 > 2
        mov     dword [%1 + Note.figures], %3
    %endif
    %if %0 > 3
        mov     dword [%1 + Note.figures + 4], %4
    %endif
    LOAD_TEXT r11, %2
    mov     [%1 + Note.format], r11
%endmacro
