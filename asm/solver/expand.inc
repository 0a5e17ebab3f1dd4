; Move generation: plays a registerful of moves at once, one in each lane.

; What EXPAND gives, beside the stones in v0.
%define threats     v1                          ; the mover's
%define replies     v7                          ; the opponent's safe moves; all ones if no child
%define empty       v8
%define playable    v9

; Takes all_mine and all_moves. Gives v0 = the mover's stones after each of the first moves, and
; `replies` = all ones in the lanes that get no move. Changes v2, v6 and `carry`.
%macro PLAY_MOVES 0
    ; Lane n drops the lowest n moves, and takes the next.
    vmovdqa v0, all_moves
    %assign %%dropped 0
    %rep LANES - 1
        DECREMENT_LANES v2, v0, [later_lanes + %%dropped * VECTOR]
        vpand   v0, v0, v2
        %assign %%dropped %%dropped + 1
    %endrep
    LANES_ZERO replies, v0, v6
    DECREMENT_LANES v2, v0, [lowest_bit]
    vpand   v2, v2, v0
    NOTE_UNPLAYED v2
    vpxor   v0, v0, v2
    vpor    v0, v0, all_mine
%endmacro

; Takes v0 = stones, and a direction. Adds to `threats` the cells that complete a four along it.
; Changes v2 to v5 and `carry`.
%macro THREATS_ALONG 1
    FORWARD v2, v0, STEP(%1, 1)
    BACKWARD v3, v0, STEP(%1, 1)
    vpand   v2, v2, v3                          ; a stone on either side,
    FORWARD v4, v0, STEP(%1, 2)
    BACKWARD v5, v0, STEP(%1, 2)
    vpor    v4, v4, v5
    vpand   v4, v4, v2                          ; and one more beyond
    vpor    threats, threats, v4
    vpand   v2, v2, v0                          ; or the middle of three,
    FORWARD v3, v2, STEP(%1, 2)
    BACKWARD v2, v2, STEP(%1, 2)
    vpor    v2, v2, v3                          ; two steps away
    vpor    threats, threats, v2
%endmacro

; Takes v0 = the stones of the side that has just moved, and all_theirs. Gives `threats`, `empty` and
; `playable`, and adds the safe moves to `replies`. Changes v2 to v6 and `carry`.
%macro FIND_REPLIES 0
    FORWARD threats, v0, STEP(UP, 1)
    FORWARD v2, v0, STEP(UP, 2)
    FORWARD v3, v0, STEP(UP, 3)
    vpand   threats, threats, v2
    vpand   threats, threats, v3
    THREATS_ALONG FALLING
    THREATS_ALONG RIGHT
    THREATS_ALONG RISING

    vpor    v3, v0, all_theirs                  ; filled
    vpandn  empty, v3, [all_cells]
    FIND_PLAYABLE v3
    vpand   v4, threats, playable               ; threats that must be blocked now
    vpand   threats, threats, empty

    LANES_ZERO v3, v4, v6
    vpand   v3, v3, playable
    vpor    v3, v3, v4                          ; those if there are any, or else any move
    DECREMENT_LANES v5, v4, [lowest_bit]
    vpand   v5, v5, v4
    LANES_ZERO v5, v5, v6
    BACKWARD v2, threats, STEP(UP, 1)
    vpandn  v2, v2, v3                          ; but none right beneath a threat,
    vpand   v2, v2, v5                          ; and none at all if there are two
    vpor    replies, replies, v2
%endmacro

; With SSE2, r9d keeps the best delay proof and the frame the best follow-up proof. Changes r9 and rax.
%macro SWAP_PROOFS 0
    mov     eax, [rsp + Frame.best]
    mov     [rsp + Frame.best], r9d
    mov     r9d, eax
%endmacro

; Takes a label, and jumps there with the first of those two that reaches `target` in r9d. Changes rax.
%macro IF_EITHER_PROOF_WILL_DO 1
    cmp     r9d, target
    jge     %1
    mov     eax, [rsp + Frame.best]
    cmp     eax, target
    cmovge  r9d, eax
    jge     %1
%endmacro

%assign DETAIL_wins     0
%assign DETAIL_children 1
%assign DETAIL_proofs   2
%assign DETAIL_features 3

; Takes the arguments of a search, a label, how much to find out, and perhaps a second label. Jumps to
; the first if a move leaves the opponent no safe reply, and otherwise:
;   wins        does no more
;   children    fills in the frame's boards and replies
;   proofs      also jumps to the second, with the score in r9d, if a proof reaches `target`
;   features    also notes in the frame what the network needs
; Changes every vector but all_mine and all_theirs, and all the scratch registers but rdx.
%macro EXPAND 2-3
    %if DETAIL_%2 >= DETAIL_proofs
        START_PROOFS
        %if VECTOR == 16
            mov     [rsp + Frame.best], r9d
        %endif
    %endif
    mov     r10, rdx
    xor     r8d, r8d
%%next_register:
    PLAY_MOVES
    FIND_REPLIES
    %if DETAIL_%2 >= DETAIL_children
        vmovdqa [rsp + Frame.boards + r8 * 8], v0
        vmovdqa [rsp + Frame.replies + r8 * 8], replies
    %endif
    LANES_ZERO v2, replies, v3
    TOP_BITS eax, v2
    test    eax, eax
    jnz     %1
    %if DETAIL_%2 >= DETAIL_proofs
        IF_NO_DELAY_WILL_DO %%follow_up
        test    target, target
        jnz     %%with_claims
        DELAY_FOR_GOOD
        jmp     %%delayed
    %%with_claims:
        DELAY
    %%delayed:
        %if VECTOR == 32
            cmp     r9d, target
            jge     %3
        %endif
    %%follow_up:
        %if DETAIL_%2 == DETAIL_features
            NOTE_THREATS
            PROVE
            NOTE_OPEN_FOURS
        %else
            PROVE
        %endif
    %endif

    %if DETAIL_%2 >= DETAIL_proofs && VECTOR == 16
        ; Two of these registers count as one, so that every CPU finds the same bound.
        SWAP_PROOFS
        SCORE_PROOFS
        SWAP_PROOFS
        DROP_EXPANDED %%all_played
        add     r8d, LANES * WORDS
        test    r8d, LANES * WORDS
        jnz     %%next_register
        IF_EITHER_PROOF_WILL_DO %3
        jmp     %%next_register
    %%all_played:
        IF_EITHER_PROOF_WILL_DO %3
    %else
        %if DETAIL_%2 >= DETAIL_proofs
            SCORE_PROOFS
            cmp     r9d, target
            jge     %3
        %endif
        DROP_EXPANDED %%expanded
        add     r8d, LANES * WORDS
        jmp     %%next_register
    %endif
%%expanded:
%endmacro

section .rodata
align VECTOR
later_lanes:                                    ; vector n has a 1 in each lane after the n-th
%assign dropped 0
%rep LANES - 1
    %assign lane 0
    %rep LANES
        dq      lane > dropped
        times WORDS - 1 dq 0
        %assign lane lane + 1
    %endrep
    %assign dropped dropped + 1
%endrep
section .text
