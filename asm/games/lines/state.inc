; The position in a k-in-a-row game. The cells are bytes, with a wall all round so that a walk
; along a line needs no other check. A *spot* is an index into them. For 3x3:
;
;        0 #   1 #   2 #   3 #
;        4 #   5 .   6 .   7 .          One column of wall serves both sides.
;        8 #   9 .  10 .  11 .          The steps are 1, width, width + 1 and width + 2.
;       12 #  13 .  14 .  15 .
;       16 #  17 #  18 #  19 #  20 #

WALL        equ 3                               ; otherwise 0, or 1 + a side, plus CELL_WINNING
MAX_COLUMNS equ 16                              ; where pieces drop

struc Lines, Board.state
    .balance:   resd 1                          ; the worth of X's open lines, less that of O's
    .won:       resd 1                          ; a bit for each side that has a line
    .heights:   resb MAX_COLUMNS
    .spots:     resb (MAX_SIDE + 2) * (MAX_SIDE + 1) + 1
endstruc

%if Lines_size > STATE_SIZE
    %error the state does not fit in a Board
%endif

; Turns the cell in eax into its spot, and leaves its column in edx. Changes ecx.
%macro CELL_TO_SPOT 1.nolist                    ; board
    mov     ecx, eax
    xor     edx, edx
    div     dword [%1 + Board.width]
    add     eax, [%1 + Board.width]
    lea     eax, [rax + rcx + 2]
%endmacro

; Runs through the four steps: 1, then width to width + 2. Jumps back while there is another.
%macro NEXT_STEP 3.nolist                       ; step (32 bits), board, label; changes eax
    mov     eax, [%2 + Board.width]
    inc     %1
    cmp     %1, eax
    cmovb   %1, eax
    add     eax, 2
    cmp     %1, eax
    jbe     %3
%endmacro
