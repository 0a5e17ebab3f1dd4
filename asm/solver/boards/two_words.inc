; Sets of cells that take 128 bits. Each macro takes, gives and changes what one_word.inc says.
;
; A lane is two words, and shifts and subtractions carry from one to the other by hand. A search
; gets its position in vectors only. Children are numbered 0, 2, 4 and so on, by their first word
; in the frame's arrays, and a move set has the bits with those numbers.

WORDS equ 2

%define BROADCAST BROADCAST_PAIR
%define SWAP_WORDS 0b01_00_11_10

%macro LANES_ZERO 3.nolist
    WORDS_ZERO %1, %2, %3
    vpshufd %3, %1, SWAP_WORDS
    vpand   %1, %1, %3
%endmacro

%macro ON_WORDS 5.nolist
    %1      %3, [%5]
    %2      %4, [%5 + 8]
%endmacro

%macro STORE_WORDS 3.nolist
    mov     [%1], %2
    mov     [%1 + 8], %3
%endmacro

%macro COUNT_CELLS 3.nolist
    COUNT_BITS %1, [%2]
    COUNT_BITS %3, [%2 + 8]
    add     %1, %3
%endmacro

%macro FORWARD 3.nolist
    vpslldq carry, %2, 8
    SHIFT_REST r, carry, %3
    SHIFT_WORDS l, %1, %2, %3
    vpor    %1, %1, carry
%endmacro

%macro BACKWARD 3.nolist
    vpsrldq carry, %2, 8
    SHIFT_REST l, carry, %3
    SHIFT_WORDS r, %1, %2, %3
    vpor    %1, %1, carry
%endmacro

%macro SUBTRACT_LANES 3.nolist
    vpsubq  %1, %2, %3
    vpxor   carry, %2, %3                       ; where the top bits differ, the borrow is the right
    vpxor   v6, %1, %3                          ; one's, and elsewhere it is the result's
    vpand   carry, carry, v6
    vpxor   carry, carry, %1
    vpsrlq  carry, carry, 63
    vpslldq carry, carry, 8
    vpsubq  %1, %1, carry
%endmacro

%macro DECREMENT_LANES 3.nolist
    vpsubq  %1, %2, %3
    vpandn  carry, %2, %1
    vpsrlq  carry, carry, 63
    vpslldq carry, carry, 8
    vpsubq  %1, %1, carry
%endmacro

%macro FIND_PLAYABLE 1.nolist
    FORWARD playable, %1, STEP(UP, 1)
    vpor    playable, playable, [bottom_row]
    vpand   playable, playable, empty
%endmacro

%macro ADD_UP_WORDS 1.nolist
    vpsrldq carry, %1, 8
    vpaddq  %1, %1, carry
%endmacro

; Also lists the cell of each move. Changes rcx, rsi and rdi too.
%macro SAVE_POSITION 0.nolist
    vmovdqa [rsp + Frame.mine], xmm14
    mov     [rsp + Frame.moves], rdx
    SAVE_THEIRS
    ON_WORDS mov, mov, rax, rsi, bottom_row
    ON_WORDS add, adc, rax, rsi, rsp + Frame.theirs
    ON_WORDS add, adc, rax, rsi, rsp + Frame.theirs
    STORE_WORDS rsp + Frame.key_base, rax, rsi

    vmovdqa [rsp + Frame.replies], xmm12
    xor     ecx, ecx
    %assign %%word 0
    %rep WORDS
        mov     rsi, [rsp + Frame.replies + %%word * 8]
        test    rsi, rsi
        jz      %%listed_%[%%word]
    %%next_cell_%[%%word]:
        LOWEST_BIT rax, rsi
        add     eax, %%word * 64
        mov     [rsp + Frame.cells + rcx], al
        add     ecx, WORDS
        CLEAR_LOWEST_BIT rsi, rdi
        jnz     %%next_cell_%[%%word]
    %%listed_%[%%word]:
        %assign %%word %%word + 1
    %endrep
%endmacro

%macro SAVE_THEIRS 0.nolist
    vmovdqa [rsp + Frame.theirs], xmm13
%endmacro

%macro LOAD_CHILD 0.nolist
    BROADCAST 14, [rsp + Frame.theirs]
    BROADCAST 13, [rsp + Frame.boards + rcx * 8]
    BROADCAST 12, [rsp + Frame.replies + rcx * 8]
    COUNT_CELLS rax, rsp + Frame.replies + rcx * 8, rdx
    lea     rdx, [first_children]
    mov     edx, [rdx + rax * 4]
%endmacro

%macro FIRST_CELL 2.nolist
    LOWEST_BIT %1, %2
    movzx   %1, byte [rsp + Frame.cells + %1]
%endmacro

%macro MOVE_OF_CHILD 2.nolist
    mov     %1, 0
    bts     %1, %2
%endmacro

; In the red zone: the moves to the right of each lane's own.
%define UNPLAYED rsp - 64 - (rsp_is_aligned ^ 1) * 56

%macro NOTE_UNPLAYED 1.nolist
    vmovdqa [UNPLAYED], %1
%endmacro

%macro DROP_EXPANDED 1.nolist
    shr     r10, LANES * WORDS
    jz      %1
    BROADCAST 12, [UNPLAYED + VECTOR - 16]
%endmacro

section .rodata
align 4
first_children:                                 ; the move set of each size
%assign size 0
%rep 17
    dd (1 << 2 * size) / 3
    %assign size size + 1
%endrep
section .text
