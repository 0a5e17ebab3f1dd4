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
