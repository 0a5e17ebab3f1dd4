; What the guide sees of a position on a board of four rows. Each column gets a list of rows of weights:
;
;   lines       one for each four through the column that a side could still make, by the stones in it
;   columns     one for each column in view, by its stones
;   question    one for the target and the number of empty cells

%include "include/prelude.inc"

STRIDE          equ GUIDE_HEIGHT + 1            ; from a cell to the one on its right
COLUMN_CELLS    equ (1 << GUIDE_HEIGHT) - 1
ROW_BYTES       equ 2 * GUIDE_UNITS

; A column's list, and where its second and third parts begin.
LIST_BYTES      equ 2 * GUIDE_FEATURES
COLUMNS_AT      equ 2 * 4 * GUIDE_LINES
QUESTION_AT     equ COLUMNS_AT + 2 * GUIDE_VIEW

; Takes a 32-bit result, a pointer to a set of cells, and a column. Gives the set's cells in that column and
; the next three, from bit 0. Changes rax and rcx.
%macro FOUR_COLUMNS 3.nolist
    imul    ecx, %3, STRIDE
    mov     eax, ecx
    shr     eax, 3
    and     ecx, 7
    mov     %1, [%2 + rax]
    shr     %1, cl
%endmacro

; Takes a 32-bit result, some cells, a first cell and a step. Gives a bit for each cell of that four: one
; multiplication moves each of them by a different distance, so that they come together.
%macro GATHER_FOUR 4.nolist
    mov     %1, %2
    shr     %1, %3
    and     %1, 1 | 1 << %4 | 1 << 2 * %4 | 1 << 3 * %4
    imul    %1, 1 | 1 << (%4 - 1) | 1 << 2 * (%4 - 1) | 1 << 3 * (%4 - 1)
    shr     %1, 3 * (%4 - 1)
    and     %1, 0b1111
%endmacro

; Takes a line's number, its first cell and its step, and enters it in the lists of its four columns.
; Changes rax and rcx.
%macro ENTER_LINE 3.nolist
    GATHER_FOUR eax, x_cells.d, %2, %3
    GATHER_FOUR ecx, o_cells.d, %2, %3
    jz      %%open
    test    eax, eax
    jnz     %%done
    lea     eax, [rcx + GUIDE_PATTERNS / 2]
%%open:
    lea     eax, [rax * 4 + GuideInputs.lines / ROW_BYTES + %1 * GUIDE_PATTERNS * 4]
    %assign %%place 0
    %rep 4
        mov     [list + %%place * LIST_BYTES + (%1 * 4 + %%place) * 2], ax
        inc     eax
        %assign %%place %%place + 1
    %endrep
%%done:
%endmacro

; Lists each column's features.
;   void guide_features(const Grid *position, int32_t target, GuideFeatures *features)
; The guide has learnt this height and target. Only the stones, their number and the width are read.
PROC guide_features
    KEEP width, rbx
    KEEP question, r12
    KEEP x_stones, r13
    KEEP o_stones, r14
    TEMP list, rdx
    TEMP column, rsi
    TEMP x_cells, r8
    TEMP o_cells, r9
    ENTER_FRAME
    mov     width.d, [rdi + Grid.width]
    lea     x_stones, [rdi + Grid.mine]
    lea     o_stones, [rdi + Grid.theirs]
    imul    eax, width.d, GUIDE_HEIGHT
    sub     eax, [rdi + Grid.stones]            ; the empty cells: odd if O is to move
    mov     ecx, GUIDE_MOST_EMPTIES
    test    al, 1
    jz      .sides_known
    xchg    x_stones, o_stones
    dec     ecx
.sides_known:
    cmp     eax, ecx
    cmova   eax, ecx
    sub     esi, GUIDE_LOWEST_TARGET
    imul    esi, GUIDE_MOST_EMPTIES + 1
    lea     question.d, [rsi + rax + GuideInputs.questions / ROW_BYTES]

    mov     rdi, list
    mov     ecx, GuideFeatures_size
    mov     eax, GuideInputs.nothing
    rep stosb

    xor     column.d, column.d
.next_column:
    mov     [list + QUESTION_AT], question.w
    FOUR_COLUMNS x_cells.d, x_stones, column.d
    FOUR_COLUMNS o_cells.d, o_stones, column.d

    ; This column, in the lists of those that see it.
    mov     eax, x_cells.d
    or      eax, o_cells.d
    and     eax, COLUMN_CELLS
    mov     ecx, o_cells.d
    and     ecx, COLUMN_CELLS
    lea     eax, [rax + 1 + rcx]
    imul    eax, GUIDE_VIEW
    add     eax, GuideInputs.columns / ROW_BYTES
    %assign place 0
    %rep GUIDE_VIEW
        lea     ecx, [column + place - GUIDE_REACH]
        cmp     ecx, width.d
        jae     .unseen_%[place]
        mov     [list + (place - GUIDE_REACH) * LIST_BYTES + COLUMNS_AT + place * 2], ax
    .unseen_%[place]:
        inc     eax
        %assign place place + 1
    %endrep

    ; The fours that start in it.
    lea     eax, [column + 4]
    cmp     eax, width.d
    ja      .entered
    %assign row 0
    %rep GUIDE_HEIGHT
        ENTER_LINE row, row, STRIDE
        %assign row row + 1
    %endrep
    ENTER_LINE GUIDE_HEIGHT, (GUIDE_HEIGHT - 1), (STRIDE - 1)
    ENTER_LINE (GUIDE_HEIGHT + 1), 0, (STRIDE + 1)
.entered:
    add     list, LIST_BYTES
    inc     column.d
    cmp     column.d, width.d
    jb      .next_column
    RETURN
ENDPROC
