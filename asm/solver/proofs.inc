; Follow-up proofs: bounds on a score, found without search. docs/search.md shows why they hold.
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

%define stones_after v11                       ; their number after the move, in every lane

; Takes v3 = cells, and a step. Adds to v4 the start of each four along it. Changes v5 and v6.
%macro FOURS_ALONG 1
    vpsrlq  v5, v3, %1
    vpand   v5, v5, v3
    vpsrlq  v6, v5, 2 * %1
    vpand   v5, v5, v6
    vpor    v4, v4, v5
%endmacro

; Takes what EXPAND gave, and the register's first child in the group. Gives v4, with the top bit
; set in each lane whose move has a proof, and fills in the frame's threats and claimed cells.
; Changes v0 to v10.
%macro PROVE 1
    vmovdqa [rsp + Frame.threats + %1 * 8], threats
    vmovdqa v10, v0
    vpandn  v0, playable, empty                 ; empty, and not playable yet
    vpand   threats, threats, v0

    vpand   v2, threats, [odd_rows]
    vpcmpeqb v2, v2, zero
    vpandn  v2, v2, [bottom_row]                ; a 1 in each column with an odd-row threat
    vpsadbw v3, v2, zero                        ; how many
    vpxor   v4, v3, stones_after
    vpand   v4, v4, [lowest_bit]                ; 1 if that leaves an odd number of cells over
    vpsubq  v3, v3, v4                          ; then give up a column: negative if there is none
    vpor    replies, replies, v3                ; the top bit now rules a lane out
    vpsubq  v5, v2, v4
    vpand   v2, v2, v5
    vpsubb  v4, zero, v2                        ; the columns where we claim the odd rows

    vpxor   v4, v4, [even_rows]
    vpand   v0, v0, v4                          ; claimed
    vmovdqa [rsp + Frame.claimed + %1 * 8], v0
    vpand   threats, threats, v0                ; our threats among them end their columns
    vpsubb  v2, threats, [bottom_row]
    vpandn  v3, threats, v2                     ; the cells beneath those
    vpxor   empty, empty, v0
    vpand   v3, v3, empty
    vpor    v3, v3, all_theirs                  ; all that the opponent can ever hold

    vpxor   v4, v4, v4
    FOURS_ALONG STEP_RIGHT
    vpor    v0, v0, v10                         ; all that we will hold
    vpsrlq  v5, v0, STEP_RIGHT
    vpand   v5, v5, v0
    vpsrlq  v6, v5, 2 * STEP_RIGHT
    vpand   v5, v5, v6
    vpsllq  v5, v5, STEP_UP
    vpand   v5, v5, v4
    vpxor   v4, v4, v5                          ; their row right above one of ours comes too late
    FOURS_ALONG STEP_UP
    FOURS_ALONG STEP_FALLING
    FOURS_ALONG STEP_RISING
    LANES_ZERO v5, v4, v6
    vpandn  v4, replies, v5
%endmacro

; Takes rcx = a lane whose move has a proof, and the group's first child. Gives eax = the least
; that the move scores. Changes rdi, rsi, r8 and r11.
%macro PROVEN_SCORE 1
    mov     rdi, [rsp + Frame.claimed + rcx * 8]
    mov     r11, [rsp + Frame.threats + rcx * 8]
    and     r11, rdi
    jz      %%no_threat

    ; The opponent can put off the end until only the cells right beneath our threats are left.
    mov     rax, (BOTTOM_ROW << ROWS) - BOTTOM_ROW
    add     rax, r11                            ; each column has a bit to borrow from
    not     r11
    and     rax, r11
    and     rax, [all_cells]                    ; the cells that can be reached
    COUNT_BITS r11, rax
    add     rax, [bottom_row]
    and     rax, [all_cells]                    ; the lowest threat of each column
    COUNT_BITS rsi, rax
    sub     r11d, esi
    WIN_SCORE eax, r11d, 2
    jmp     %%done

%%no_threat:                                    ; a four in the claimed cells wins in the end
    or      rdi, [rsp + Frame.boards + (%1 + rcx) * 8]
    FOUR_STARTS r11, rdi, STEP_FALLING, r8
    FOUR_STARTS rsi, rdi, STEP_RIGHT, r8
    or      r11, rsi
    FOUR_STARTS rsi, rdi, STEP_RISING, r8
    xor     eax, eax
    or      r11, rsi
    setnz   al
%%done:
%endmacro

; Takes r9d = the lanes with a proof, the group's first child, and a label. Jumps there with the
; best proven score in eax, if that reaches `target`. Changes rax, rcx, rdi, rsi and r8 to r11.
%macro TRY_PROOFS 2
    test    r9d, r9d
    jz      %%none
    xor     r10d, r10d
%%next_proof:
    LOWEST_BIT ecx, r9d
    PROVEN_SCORE %1
    cmp     eax, r10d
    cmovg   r10d, eax
    CLEAR_LOWEST_BIT r9d, eax
    jnz     %%next_proof
    mov     eax, r10d
    cmp     eax, target
    jge     %2
%%none:
%endmacro

; Takes the arguments of a search, and two labels. Expands every child. Jumps to the first label if
; a move leaves no safe reply, and to the second with the score in eax if a proof reaches `target`.
; Changes all the scratch registers but rdx.
%macro EXPAND_AND_PROVE 2
    lea     eax, [stones + 1]
    BROADCAST_REGISTER 11, rax
    EXPAND_GROUP 0, proofs
    test    eax, eax
    jnz     %1
    TRY_PROOFS 0, %2
    SECOND_GROUP %%expanded
    EXPAND_GROUP GROUP, proofs
    test    eax, eax
    jnz     %1
    TRY_PROOFS GROUP, %2
%%expanded:
%endmacro
