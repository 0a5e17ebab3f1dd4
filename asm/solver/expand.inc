; Move generation: plays a group of moves at once, one in each 64-bit lane.

; What EXPAND gives, beside the stones in v0.
%define threats     v1                          ; the mover's
%define replies     v7                          ; the opponent's safe moves; all ones if no child
%define empty       v8
%define playable    v9

; Takes v0 = stones, and a step. Adds to `threats` the cells that complete a four along it.
; Changes v2 to v5.
%macro THREATS_ALONG 1
    vpsllq  v2, v0, %1
    vpsrlq  v3, v0, %1
    vpand   v2, v2, v3                          ; a stone on either side,
    vpsllq  v4, v0, 2 * %1
    vpsrlq  v5, v0, 2 * %1
    vpor    v4, v4, v5
    vpand   v4, v4, v2                          ; and one more beyond
    vpand   v2, v2, v0                          ; or the middle of three,
    vpsllq  v3, v2, 2 * %1
    vpsrlq  v2, v2, 2 * %1
    vpor    v2, v2, v3                          ; two steps away
    vpor    threats, threats, v4
    vpor    threats, threats, v2
%endmacro

; Takes all_mine, all_theirs, all_moves, and the first child of the group that goes in this
; register. Gives v0 = the mover's stones, `threats`, `replies`, `empty` and `playable`, each after
; the move. Changes v2 to v6.
%macro EXPAND 1
    ; Lane n drops the lowest n moves, and takes the next.
    vmovdqa v0, all_moves
    %assign %%dropped 0
    %rep GROUP - 1
        vpaddq  v2, v0, [later_lanes + %%dropped * 32 + %1 * 8]
        vpand   v0, v0, v2
        %assign %%dropped %%dropped + 1
    %endrep
    vpsubq  v2, zero, v0
    vpand   v0, v0, v2
    LANES_ZERO replies, v0, v6
    vpor    v0, v0, all_mine

    vpsllq  threats, v0, STEP_UP
    vpsllq  v2, v0, 2 * STEP_UP
    vpsllq  v3, v0, 3 * STEP_UP
    vpand   threats, threats, v2
    vpand   threats, threats, v3
    THREATS_ALONG STEP_FALLING
    THREATS_ALONG STEP_RIGHT
    THREATS_ALONG STEP_RISING

    vpor    v3, v0, all_theirs                  ; filled
    vpandn  empty, v3, [all_cells]
    vpaddq  playable, v3, [bottom_row]
    vpand   playable, playable, empty
    vpand   v4, threats, playable               ; threats that must be blocked now
    vpand   threats, threats, empty

    LANES_ZERO v3, v4, v6
    vpand   v3, v3, playable
    vpor    v3, v3, v4                          ; those if there are any, or else any move
    vpaddq  v5, v4, [every_bit]
    vpand   v5, v5, v4
    LANES_ZERO v5, v5, v6
    vpsrlq  v2, threats, STEP_UP
    vpandn  v2, v2, v3                          ; but none right beneath a threat,
    vpand   v2, v2, v5                          ; and none at all if there are two
    vpor    replies, replies, v2
%endmacro

; Takes a result register, a vector, and its first child in the group. Gives a bit for each lane
; whose top bit is set, adding to those of the earlier children. Changes ecx.
%macro COLLECT_LANES 3.nolist
    %if %3 == 0
        vmovmskpd %1, %2
    %else
        vmovmskpd ecx, %2
        shl     ecx, %3
        or      %1, ecx
    %endif
%endmacro

; Takes what EXPAND does, the group's first child, and how much to find out:
;   wins        gives eax = a bit for each move that leaves the opponent no safe reply
;   children    also fills in the frame's boards and replies
;   proofs      also gives r9d = a bit for each move that has a follow-up proof
; Changes ecx and v0 to v10.
%macro EXPAND_GROUP 2
    %assign %%lane 0
    %rep GROUP / LANES
        EXPAND  %%lane
        %ifnidn %2, wins
            vmovdqa [rsp + Frame.boards + (%1 + %%lane) * 8], v0
            vmovdqa [rsp + Frame.replies + (%1 + %%lane) * 8], replies
        %endif
        LANES_ZERO v2, replies, v3
        COLLECT_LANES eax, v2, %%lane
        %ifidn %2, proofs
            PROVE   %%lane
            COLLECT_LANES r9d, v4, %%lane
        %endif
        %assign %%lane %%lane + LANES
    %endrep
%endmacro

; Takes rdx = the moves. Jumps to the label if they all fit in the first group; otherwise gives
; the rest in all_moves. Changes rax and rcx.
%macro SECOND_GROUP 1
    mov     rax, rdx
    %rep GROUP
        CLEAR_LOWEST_BIT rax, rcx
    %endrep
    jz      %1
    BROADCAST_REGISTER 12, rax
%endmacro

section .rodata
align 32
later_lanes:
    dq 0, -1, -1, -1
    dq 0,  0, -1, -1
    dq 0,  0,  0, -1
section .text
