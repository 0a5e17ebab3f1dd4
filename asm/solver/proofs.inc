; Follow-up proofs: bounds on a score, found without search. docs/solver.md shows why they hold.
;
; After moving, we promise to answer each move in the cell just above it. That claims every
; other cell of each column for us:
;
;       6 | us      6 | .           In a column with an odd-row threat of ours (T) we claim the
;       5 | them    5 | .           odd rows, and nothing above T is ever played. Elsewhere we
;       4 | us      4 | .           claim the even rows. A playable cell on a claimed row is
;       3 | them    3 | T           left over: those are answered with each other, so there must
;       2 | us      2 | them        be an even number, and all are counted as the opponent's.
;       1 | them    1 | them
;
; If the opponent has no four even with all those cells, we cannot lose.

; v4 |= the start of each four in v3 along one step.
%macro FOURS_ALONG 1
    vpsrlq  v5, v3, %1
    vpand   v5, v5, v3
    vpsrlq  v6, v5, 2 * %1
    vpand   v5, v5, v6
    vpor    v4, v4, v5
%endmacro

; Sets the top bit of each lane of v4 whose move has a proof, and stores the cells claimed.
; v11 holds the number of stones after the move in every lane.
%macro PROVE_GROUP 1
    vpor    v0, all_theirs, [rsp + Frame.boards + %1 * VECTOR]
    vpandn  v3, v0, [all_cells]                 ; empty
    vpaddq  v0, v0, [bottom_row]
    vpandn  v0, v0, v3                          ; empty, and not playable yet
    vpand   v1, v0, [rsp + Frame.threats + %1 * VECTOR]

    vpand   v2, v1, [odd_rows]
    vpcmpeqb v2, v2, zero
    vpandn  v2, v2, [bottom_row]                ; a 1 in each column with an odd-row threat
    vpsadbw v7, v2, zero                        ; how many
    vpxor   v4, v7, v11
    vpand   v4, v4, [lowest_bit]                ; 1 if that leaves an odd number of cells over
    vpsubq  v7, v7, v4                          ; then give up a column: negative if there is none
    vpsubq  v5, v2, v4
    vpand   v2, v2, v5
    vpsubb  v4, zero, v2                        ; the columns where we claim the odd rows

    vpxor   v4, v4, [even_rows]
    vpand   v0, v0, v4                          ; claimed
    vmovdqa [rsp + Frame.claimed + %1 * VECTOR], v0
    vpand   v1, v1, v0                          ; our threats among them end their columns
    vpsubb  v2, v1, [bottom_row]
    vpandn  v1, v1, v2                          ; the cells beneath those
    vpxor   v3, v3, v0
    vpand   v3, v3, v1
    vpor    v3, v3, all_theirs                  ; all that the opponent can ever hold

    vpxor   v4, v4, v4
    FOURS_ALONG STEP_UP
    FOURS_ALONG STEP_FALLING
    FOURS_ALONG STEP_RIGHT
    FOURS_ALONG STEP_RISING
    LANES_ZERO v5, v4, v6
    vpandn  v4, v7, v5
%endmacro

; eax = the least that the proven move in column rcx scores. Uses rdx, rdi, rsi and r8.
%macro PROVEN_SCORE 0
    mov     rdi, [rsp + Frame.claimed + rcx * 8]
    mov     rdx, [rsp + Frame.threats + rcx * 8]
    and     rdx, rdi
    jz      %%no_threat

    ; The opponent can put off the end until only the cells right beneath our threats are left.
    mov     rax, rdx
    sub     rax, [bottom_row]
    mov     rsi, BOTTOM_ROW << ROWS
    add     rax, rsi                            ; lends each column a bit to borrow from
    not     rdx
    and     rax, rdx
    and     rax, [all_cells]                    ; the cells that can be reached
    COUNT_BITS rdx, rax
    add     rax, [bottom_row]
    and     rax, [all_cells]                    ; the lowest threat of each column
    COUNT_BITS rsi, rax
    sub     edx, esi
    WIN_SCORE eax, edx, 2
    jmp     %%done

%%no_threat:                                    ; a four in the claimed cells wins in the end
    or      rdi, [rsp + Frame.boards + rcx * 8]
    FOUR_STARTS rdx, rdi, STEP_FALLING, r8
    FOUR_STARTS rsi, rdi, STEP_RIGHT, r8
    or      rdx, rsi
    FOUR_STARTS rsi, rdi, STEP_RISING, r8
    xor     eax, eax
    or      rdx, rsi
    setnz   al
%%done:
%endmacro

; Jumps to the label with eax = a score of at least `target`, if a move proves one.
%macro TRY_PROOFS 1
    test    stones, 1
    jnz     %%worth_trying
    vmovdqa v0, [rsp + Frame.threats]           ; X has no proof without an odd-row threat
    %assign %%group 1
    %rep GROUPS - 1
        vpor    v0, v0, [rsp + Frame.threats + %%group * VECTOR]
        %assign %%group %%group + 1
    %endrep
    vpand   v0, v0, [odd_rows]
    vpcmpeqb v0, v0, zero
    vpmovmskb eax, v0
    cmp     eax, (1 << VECTOR) - 1
    je      %%none

%%worth_trying:
    lea     eax, [stones + 1]
    BROADCAST 11, rax
    %assign %%group 0
    %rep GROUPS
        PROVE_GROUP %%group
        COLLECT_LANES v4, %%group
        %assign %%group %%group + 1
    %endrep
    and     eax, columns
    jz      %%none

    mov     r9d, eax
    xor     r10d, r10d
%%next_proof:
    LOWEST_BIT ecx, r9d
    PROVEN_SCORE
    cmp     eax, r10d
    cmovg   r10d, eax
    CLEAR_LOWEST_BIT r9d, eax
    jnz     %%next_proof
    mov     eax, r10d
    cmp     eax, target
    jge     %1
%%none:
%endmacro
