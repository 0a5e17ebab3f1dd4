; A board whose size is known only at run time: its masks and steps are in the worker's Geometry.
; Each macro takes, gives and changes what standard.inc says.
;
; A column takes one bit more than its height. That spare bit keeps lines from running into the next
; column, and lets a subtraction work on every column at once.

CHILDREN equ 16
%assign MOST_MOVES CHILDREN

ROOT_MINE   equ Grid.mine
ROOT_THEIRS equ Grid.theirs

%assign MIDDLE_PLIES    16
%assign FAR_PLIES       24
NO_HISTORY_PLIES equ 99
%define BOARD_MAY_BE_GUIDED

%define geometry    worker + Worker.geometry
%define bottom_row  geometry + Geometry.bottom_row
%define spare_row   geometry + Geometry.spare_row
%define all_cells   geometry + Geometry.all_cells
%define upper_rows  geometry + Geometry.upper_rows
%define lower_rows  geometry + Geometry.lower_rows

; A step is a number of cells upwards, or else the negative number of an entry of Geometry.steps.
%define STEP(direction, times)  STEP_ %+ direction(times)
%define STEP_UP(times)          times
%define STEP_FALLING(times)     -(times)
%define STEP_RIGHT(times)       -2 - (times)
%define STEP_RISING(times)      -4 - (times)
%define STEP_HEIGHT             STEP_FALLING(1)
%define STEP_ENTRY(step)        geometry + Geometry.steps + (-1 - (step)) * Shift_size

%macro SHIFT_WORDS 4.nolist
    %if %4 > 0
        vps%1lq %2, %3, %4
    %else
        vps%1lvq %2, %3, [STEP_ENTRY(%4) + Shift.bits]
    %endif
%endmacro

; Takes l or r, a vector and a step. Shifts each word by the rest of its 64 bits.
%macro SHIFT_REST 3.nolist
    %if %3 > 0
        vps%1lq %2, %2, 64 - %3
    %else
        vps%1lvq %2, %2, [STEP_ENTRY(%3) + Shift.rest]
    %endif
%endmacro

%macro LOAD_CELLS 1.nolist
    mov     %1, [geometry + Geometry.cells]
%endmacro

%macro MARK_COLUMNS 0
    vpor    v2, v2, [spare_row]
    SUBTRACT_LANES v3, v2, [bottom_row]         ; only an empty column borrows its spare bit
    vpand   v3, v3, [spare_row]
    BACKWARD v2, v3, STEP_HEIGHT
    %assign %%half 4
    %rep 3                                      ; gathers each byte's parity in its lowest bit
        vpsrlq  v4, v3, %%half
        vpxor   v3, v3, v4
        %assign %%half %%half / 2
    %endrep
    vpsadbw v3, v3, zero
    ADD_UP_WORDS v3
%endmacro

%macro FILL_COLUMNS 0
    FORWARD v5, v2, STEP_HEIGHT
    SUBTRACT_LANES v4, v5, v2
%endmacro

%macro DECREMENT_COLUMNS 1
    vpor    v3, %1, [spare_row]
    SUBTRACT_LANES v2, v3, [bottom_row]
%endmacro

; Each far frame hands its child the mirror image of the child's position.
%macro MIRROR_FIELDS 0
    .mirror_mine:   resq WORDS
    .mirror_theirs: resq WORDS
    .mirror_base:   resq WORDS                  ; of our own children's keys
%endmacro

; The address of the set that has only the mirror image of a cell.
%define MIRROR_CELL(twice_cell) geometry + Geometry.mirror_cells + twice_cell * 8

; Changes rax and rsi.
%macro MIRROR_KEY_BASE 0
    ON_WORDS mov, mov, rax, rsi, rsp + PARENT + Frame.mirror_mine
    ON_WORDS add, adc, rax, rsi, rsp + PARENT + Frame.mirror_theirs
    ON_WORDS add, adc, rax, rsi, rsp + PARENT + Frame.mirror_theirs
    ON_WORDS add, adc, rax, rsi, bottom_row
    STORE_WORDS rsp + Frame.mirror_base, rax, rsi
%endmacro

; Of a two-word key, the second word is in rsi. Changes rdx too.
%macro FOLD_MIRROR 1
    FIRST_CELL r11, r9
    add     r11d, r11d
    ON_WORDS mov, mov, %1, rdx, MIRROR_CELL(r11)
    ON_WORDS add, adc, %1, rdx, rsp + Frame.mirror_base
    cmp     %1, rax
    %if WORDS == 2
        mov     r11, rdx
        sbb     r11, rsi
        cmovb   rsi, rdx
    %endif
    cmovb   rax, %1
%endmacro

; Takes the move in Frame.cell. Changes rax, r10 and r11.
%macro HAND_DOWN_MIRROR 0
    ON_WORDS mov, mov, rax, r10, rsp + PARENT + Frame.mirror_theirs
    STORE_WORDS rsp + Frame.mirror_mine, rax, r10
    mov     r11d, [rsp + Frame.cell]
    add     r11d, r11d
    ON_WORDS mov, mov, rax, r10, rsp + PARENT + Frame.mirror_mine
    ON_WORDS or, or, rax, r10, MIRROR_CELL(r11)
    STORE_WORDS rsp + Frame.mirror_theirs, rax, r10
%endmacro

; Takes the address of a set, a label, and a label for the end. Runs what follows once for each cell,
; in rax, until a jump to the first label. Changes r9 and r10.
%macro FOR_EACH_CELL 3.nolist
    mov     r9, [%1]
    %if WORDS == 2
        mov     r10, [%1 + 8]
    %endif
%2:
    test    r9, r9
    %if WORDS == 2
        jnz     %%first_word
        test    r10, r10
        jz      %3
        LOWEST_BIT rax, r10
        btr     r10, rax
        add     eax, 64
        jmp     %%found
    %else
        jz      %3
    %endif
%%first_word:
    LOWEST_BIT rax, r9
    btr     r9, rax
%%found:
%endmacro

; The same for the root, from rbx = its position. Changes rax, rcx, rdx, r9 and r10.
%macro SET_UP_MIRROR 0
    MIRROR_SET mine
    MIRROR_SET theirs
%endmacro

; Takes `mine` or `theirs`, and does that for one side.
%macro MIRROR_SET 1
    xor     ecx, ecx
    xor     edx, edx
    FOR_EACH_CELL rbx + Grid.%1, %%next_stone, %%mirrored
    add     eax, eax
    ON_WORDS or, or, rcx, rdx, MIRROR_CELL(rax)
    jmp     %%next_stone
%%mirrored:
    STORE_WORDS rsp + Frame.mirror_%1, rcx, rdx
%endmacro
