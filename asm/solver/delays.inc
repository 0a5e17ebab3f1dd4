; Delay proofs: how long we can put off a loss, found without search. docs/search.md shows why they hold.
;
; To *claim* an empty cell, we never play beneath it, and take it as soon as the opponent does. We
; claim one cell in every four that the opponent could still make. While any other move is left we keep
; those claims, so the opponent cannot win until only the *reserve* is empty: the cell beneath each
; claim, and all that is above it.
;
;       .  r  .  .
;       .  C  r  .          Two claims (C), and the rest of their reserve (r).
;       .  r  C  .          The fewer cells it has, the later the loss.
;       .  .  r  .          With no claim at all, we cannot lose.

; Farther than this from the deadline, plus twice the loss that we can afford, a delay seldom holds.
DELAY_PLIES     equ 16
; From this target down, our own threats are worth their reserve.
THREATS_TARGET  equ -3

%define open_cells  v10                         ; the opponent's stones, and what we leave them
%define claimable   v5
%define unstopped   v6                          ; a cell of each four that has no claim
%define walk        v2                          ; a cell of each four in hand
%define visited     v3

; Takes a label, and jumps there if we must win, or can afford too small a reserve. Changes eax.
%macro IF_NO_DELAY_WILL_DO 1
    test    target, target
    jg      %1
    lea     eax, [plies_left + target * 2]
    cmp     eax, DELAY_PLIES
    jg      %1
%endmacro

; Takes `threats` and `claimable`. Claims our lowest threat in each column, where that pays: nothing above
; it is then ever played. Notes in the frame the cell beneath each, and gives open_cells = the empty cells
; that can be reached. Changes v2 to v4, and v6.
%macro CLAIM_THREATS 0
    vmovdqa open_cells, empty
    vpxor   v4, v4, v4
    cmp     target, THREATS_TARGET
    jg      %%claimed
    vpand   v4, threats, claimable
    DECREMENT_COLUMNS v4
    vpandn  open_cells, v4, v2
    vpand   open_cells, open_cells, empty
    vpandn  v2, v2, v4
    BACKWARD v4, v2, STEP(UP, 1)
    vpandn  v2, v4, claimable
    vpand   claimable, v2, open_cells
%%claimed:
    vmovdqa [rsp + Frame.lowest], v4
    vmovdqa [rsp + Frame.reached], open_cells
%endmacro

; Takes FORWARD or BACKWARD, and a direction. Gives `walk` = the last cell, that way, of each four in
; open_cells. Changes v4.
%macro OPEN_FOURS 2
    %1      v4, open_cells, STEP(%2, 1)
    vpand   v4, v4, open_cells
    %1      walk, v4, STEP(%2, 2)
    vpand   walk, walk, v4
%endmacro

; Takes `walk`, FORWARD or BACKWARD, a direction and a count. Goes that way through so many cells of
; each four, and claims the first that it can. Leaves in `walk` the fours that got none. Changes v3 and v4.
%macro CLAIM_ALONG 3
    vmovdqa visited, walk
    %rep %3 - 1
        vpandn  v4, claimable, walk
        %1      walk, v4, STEP(%2, 1)
        vpor    visited, visited, walk
    %endrep
    vpandn  v4, claimable, walk
    vpand   visited, visited, claimable
    vpxor   open_cells, open_cells, visited
%endmacro

; Takes what CLAIM_ALONG gave. No cell next to a claim, above or beneath, can be claimed too.
%macro SPACE_CLAIMS 0
    FORWARD walk, visited, STEP(UP, 1)
    BACKWARD v4, visited, STEP(UP, 1)
    vpor    walk, walk, v4
    vpandn  v4, walk, claimable
    vmovdqa claimable, v4
%endmacro

; Takes what FIND_REPLIES gave. Raises r9d to the best score that a delay assures. Changes rax, rcx,
; rsi, v2 to v6, v10 and `carry`.
%macro DELAY 0
    ; A playable cell cannot be claimed. Nor can one whose cell beneath we may need, to block a column.
    FORWARD v2, all_theirs, STEP(UP, 3)
    FORWARD v3, all_theirs, STEP(UP, 4)
    FORWARD v4, playable, STEP(UP, 2)
    vpand   v2, v2, v3
    vpand   v2, v2, v4
    vpor    v2, v2, playable
    vpandn  claimable, v2, empty
    CLAIM_THREATS
    vpor    open_cells, open_cells, all_theirs
    vpandn  unstopped, playable, replies        ; a lane with no move proves nothing

    ; Fours in a row overlap, so the leftmost of each run goes first, with a claim near its right end.
    OPEN_FOURS FORWARD, RIGHT
    FORWARD v4, walk, STEP(RIGHT, 1)
    vpandn  v4, v4, walk
    vmovdqa walk, v4
    CLAIM_ALONG BACKWARD, RIGHT, 2
    SPACE_CLAIMS
    OPEN_FOURS FORWARD, RIGHT
    CLAIM_ALONG BACKWARD, RIGHT, 4
    vpor    unstopped, unstopped, v4
    SPACE_CLAIMS

    ; On a diagonal, the highest cell costs the least reserve.
    OPEN_FOURS FORWARD, RISING
    CLAIM_ALONG BACKWARD, RISING, 4
    vpor    unstopped, unstopped, v4
    SPACE_CLAIMS
    OPEN_FOURS BACKWARD, FALLING
    CLAIM_ALONG FORWARD, FALLING, 4
    vpor    unstopped, unstopped, v4

    ; Claims that were made at once may still lie one on another.
    vpandn  v2, open_cells, [rsp + Frame.reached]
    BACKWARD v10, v2, STEP(UP, 1)               ; the cell beneath each claim
    vpand   v2, v2, v10
    vpor    v2, v2, unstopped
    vpor    v10, v10, [rsp + Frame.lowest]
    LANES_ZERO v5, v2, v4
    DECREMENT_COLUMNS v10
    vpandn  v10, v10, v2                        ; beneath the reserve
    vpandn  v10, v10, empty
    BYTES_ZERO v4, v5
    vpor    v10, v10, v4                        ; without a proof, every bit counts
    vmovdqa [rsp + Frame.reserve], v10

    COUNT_CELLS rsi, rsp + Frame.reserve, rcx
    %assign %%lane 1
    %rep LANES - 1
        COUNT_CELLS rax, rsp + Frame.reserve + %%lane * 8 * WORDS, rcx
        cmp     eax, esi
        cmovb   esi, eax
        %assign %%lane %%lane + 1
    %endrep
    shr     esi, 1
    neg     esi
    cmp     esi, r9d
    cmovg   r9d, esi
%endmacro

; The same for a target of 0, which allows no claim: the opponent must have no four left in a row or on a
; diagonal. Changes rax and v3 to v6.
%macro DELAY_FOR_GOOD 0
    vpor    v3, empty, all_theirs
    vpandn  v4, playable, replies               ; a lane with no move proves nothing
    FOURS_ALONG FALLING
    FOURS_ALONG RIGHT
    FOURS_ALONG RISING
    LANES_ZERO v4, v4, v6
    TOP_BITS eax, v4
    test    eax, eax
    cmovnz  r9d, target
%endmacro
