; Where the search asks the guide, and what it makes of the advice. Asking takes as long as some 60 nodes,
; so it is done at the root, and from there on only while the guide expects a position to be *dear*.

%ifndef BOARD_MAY_BE_GUIDED

%macro SET_UP_GUIDE 0
%endmacro
%macro HEED_GUIDE 0
%endmacro

%else

%xdefine consult_guide c4_consult_guide_ %+ CPU
extern consult_guide

; A root nearer the deadline is not worth asking about.
GUIDED_PLIES    equ 24
; The guide counts the nodes of a search that is ordered without a fault, so this stands for thousands.
DEAR_COST       equ 8 << GUIDE_UNIT_BITS
; How much more its merit counts than the local network's.
GUIDE_WEIGHT    equ 2

; Takes rbx = the root, and makes it dear if the guide has learnt its board and target. Changes rax.
%macro SET_UP_GUIDE 0
    mov     dword [rsp + Frame.child], 0
    mov     dword [rsp + Frame.dear], 0
    cmp     qword [worker + Worker.guide], 0
    je      %%done
    cmp     dword [rbx + Grid.height], GUIDE_HEIGHT
    jne     %%done
    cmp     dword [rbx + Grid.width], GUIDE_LEAST_WIDTH
    jb      %%done
    cmp     plies_left, GUIDED_PLIES
    jb      %%done
    lea     eax, [target - GUIDE_LOWEST_TARGET]
    cmp     eax, GUIDE_TARGETS
    setb    byte [rsp + Frame.dear]
%%done:
%endmacro

; If this position is dear, takes the guide's merits off the costs in Frame.ranks. Notes which children are
; dear. Changes every vector but `zero`, and all the scratch registers.
%macro HEED_GUIDE 0
    mov     dword [rsp + Frame.dear], 0
    mov     eax, [rsp + PARENT + Frame.dear]
    mov     ecx, [rsp + PARENT + Frame.child]
    bt      eax, ecx
    jnc     %%done
    mov     rdx, [rsp + Frame.moves]
    CLEAR_LOWEST_BIT rdx, rax
    setz    byte [rsp + Frame.dear]             ; a forced move is as dear as its position
    jz      %%done

    xor     esi, esi
    ON_WORDS mov, mov, rax, rsi, rsp + Frame.mine
    mov     [rsp + Frame.position + Grid.mine], rax
    mov     [rsp + Frame.position + Grid.mine + 8], rsi
    ON_WORDS mov, mov, rax, rsi, rsp + Frame.theirs
    mov     [rsp + Frame.position + Grid.theirs], rax
    mov     [rsp + Frame.position + Grid.theirs + 8], rsi
    mov     eax, [geometry + Geometry.width]
    mov     [rsp + Frame.position + Grid.width], eax
    LOAD_CELLS eax
    sub     eax, empties
    mov     [rsp + Frame.position + Grid.stones], eax
    mov     rdi, [worker + Worker.guide]
    lea     rsi, [rsp + Frame.position]
    mov     edx, target
    lea     rcx, [rsp + Frame.advice]
    call    consult_guide
    vpxor   zero, zero, zero

    mov     r8, [rsp + Frame.moves]
    xor     ecx, ecx
    xor     r9d, r9d
%%next_child:
    FIRST_CELL rax, r8
    imul    eax, CellPlan_size
    mov     eax, [geometry + Geometry.plans + rax + CellPlan.column]
    lea     rsi, [rsp + Frame.advice + rax * Advice_size]
    movsx   eax, word [rsi + Advice.merit]
    movsx   edx, word [rsi + Advice.cost_if_yes]
    movsx   edi, word [rsi + Advice.odds]
    test    edi, edi
    jns     %%judged
    add     eax, edi                            ; a move that is likely to fail is worse still
    movsx   edx, word [rsi + Advice.cost_if_no]
%%judged:
    imul    eax, GUIDE_WEIGHT
    sub     [rsp + Frame.ranks + rcx * 4], eax
    cmp     edx, DEAR_COST
    jl      %%noted
    bts     r9d, ecx
%%noted:
    add     ecx, WORDS
    CLEAR_LOWEST_BIT r8, rax
    jnz     %%next_child
    mov     [rsp + Frame.dear], r9d
%%done:
%endmacro

%endif
