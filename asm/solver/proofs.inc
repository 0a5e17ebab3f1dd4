; Follow-up proofs: bounds on a score, found without search. docs/search.md shows why they hold.
;
; After moving, we promise to answer each move in the cell just above it. That claims every other
; cell of each column for us. Counted from the top, rows are *upper* and *lower* by turns:
;
;   upper | us      upper | .       In a column with a lower-row threat of ours (T) we claim the
;   lower | them    lower | .       lower rows, and nothing above T is ever played. Elsewhere we
;   upper | us      upper | .       claim the upper rows. A playable cell on a claimed row is
;   lower | them    lower | T       left over: those are answered with each other, so there must
;   upper | us      upper | them    be an even number, and all are counted as the opponent's.
;   lower | them    lower | them
;
; If the opponent has no four even with all those cells, we cannot lose.

NO_PROOF equ -MAX_GRID_SCORE - 1

; Gives r9d = NO_PROOF, and rdi = the address of a vector that has 1 in each lane if our move leaves an odd
; number of empty cells. Changes rax.
%macro START_PROOFS 0
    mov     r9d, NO_PROOF
    lea     rdi, [lowest_bit]
    lea     rax, [no_bit]
    test    empties, 1
    cmovnz  rdi, rax
%endmacro

; Takes a vector of cells, and a direction. Gives v5 and v6, whose common cells are the start of each
; four along it. Changes `carry`.
%macro PAIRS_ALONG 2
    BACKWARD v5, %1, STEP(%2, 1)
    vpand   v5, v5, %1
    BACKWARD v6, v5, STEP(%2, 2)
%endmacro

; Takes v3 = cells, and a direction. Adds to v4 the start of each four along it. Changes v5, v6 and
; `carry`.
%macro FOURS_ALONG 1
    PAIRS_ALONG v3, %1
    vpand   v5, v5, v6
    vpor    v4, v4, v5
%endmacro

; Takes what FIND_REPLIES and START_PROOFS gave. Gives esi = a bit for the last word of each lane
; whose move has a proof, and v4 = the opponent's fours that stand in the way of one. Notes in the
; frame the cells that can be reached, our lowest claimed threat in each column, and all that we will
; hold. Changes v0 to v11.
%macro PROVE 0
    vmovdqa v10, v0
    vpandn  v0, playable, empty                 ; empty, and not playable yet
    vpand   threats, threats, v0

    vpand   v2, threats, [lower_rows]
    MARK_COLUMNS
    vpxor   v3, v3, [rdi]
    vpand   v3, v3, [lowest_bit]                ; 1 if those leave an odd number of cells over
    DECREMENT_LANES v5, v2, v3                  ; then give up a column: negative if there is none
    %ifdef TIGHT
        vpsllq  v3, replies, 1                  ; no two replies lie one on the other
        vpand   replies, replies, v3
    %endif
    vpor    replies, replies, v5                ; the top bit now rules a lane out
    vpand   v2, v2, v5
    FILL_COLUMNS                                ; where we claim the lower rows

    vpxor   v4, v4, [upper_rows]
    vpand   v0, v0, v4                          ; claimed
    vpand   threats, threats, v0                ; our threats among them end their columns
    DECREMENT_COLUMNS threats
    vpandn  v3, threats, v2                     ; the cells beneath those
    vpandn  v2, v2, threats
    vmovdqa [rsp + Frame.lowest], v2
    vpand   v3, v3, empty
    vmovdqa [rsp + Frame.reached], v3
    vpor    v10, v10, v0
    vmovdqa [rsp + Frame.held], v10
    vpandn  v0, v0, v3
    vpor    v3, v0, all_theirs                  ; all that the opponent can ever hold

    PAIRS_ALONG v10, RIGHT
    vpand   v5, v5, v6
    FORWARD v4, v5, STEP(UP, 1)
    PAIRS_ALONG v3, RIGHT
    vpand   v5, v5, v6
    vpandn  v4, v4, v5                          ; their row right above one of ours comes too late
    FOURS_ALONG UP
    FOURS_ALONG FALLING
    FOURS_ALONG RISING
    LANES_ZERO v5, v4, v6
    vpandn  replies, replies, v5
    TOP_BITS esi, replies
    %if WORDS == 2
        and     esi, 0b1010_1010
    %endif
%endmacro

; Takes what PROVE gave. Raises r9d to the score that each proof assures. Changes rax, rcx, rsi, r11
; and v2 to v6.
%macro SCORE_PROOFS 0
    test    esi, esi
    jz      %%done
%%next_proof:
    LOWEST_BIT ecx, esi
    %define %%lane rsp + rcx * 8 - 8 * (WORDS - 1)
    COUNT_CELLS r11, %%lane + Frame.lowest, rax
    test    r11d, r11d
    jz      %%no_threat

    ; The opponent can put off the end until only the cells right beneath our threats are left.
    COUNT_CELLS rax, %%lane + Frame.reached, rcx
    sub     r11d, eax
    lea     eax, [r11d + empties - 1]           ; the cells that are empty when we win, plus 2
    shr     eax, 1
    jmp     %%scored

%%no_threat:                                    ; a four in the claimed cells wins in the end
    BROADCAST 3, [%%lane + Frame.held]
    vpxor   v4, v4, v4
    FOURS_ALONG FALLING
    FOURS_ALONG RIGHT
    FOURS_ALONG RISING
    LANES_ZERO v4, v4, v6
    TOP_BITS eax, v4
    not     eax
    and     eax, 1
%%scored:
    cmp     eax, r9d
    cmovg   r9d, eax
    CLEAR_LOWEST_BIT esi, eax
    jnz     %%next_proof
%%done:
%endmacro
