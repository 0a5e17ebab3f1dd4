; Shared by the files that hold the program's words. Every front end takes its sentences from them.
; Each write_ procedure adds to a Text, with no final newline.

%include "include/prelude.inc"
%include "include/structures.inc"

; Adds to the Text that the procedure keeps as `text`: WRITE "format", arguments.
%macro WRITE 1-5.nolist
    INVOKE  text_add, text, %{1:-1}
%endmacro

; In a procedure that names a code, returns the words if edi holds this one.
%macro NAME_FOR 2.nolist                        ; code, words
    cmp     edi, %1
    jne     %%another
    LOAD_TEXT rax, %2
    RETURN
%%another:
%endmacro

; Opens a procedure that takes (Text *text, const Board *board, const Reason *reason), and keeps
; those with the names of the side that gains, `gainer`, and of the other, `defender`.
%macro ENTER_SENTENCE 0-1.nolist Reason.side         ; the field that has the side that gains
    KEEP text, rbx
    KEEP reason, r12
    KEEP gainer, r13
    KEEP defender, r14
    KEEP board, r15
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     reason, rdx
    INVOKE  side_name, dword [reason + %1]
    mov     gainer, rax
    mov     edi, [reason + %1]
    xor     edi, 1
    INVOKE  side_name, edi
    mov     defender, rax
%endmacro
