; Plays all seven moves at once, one in each 64-bit lane.

%define all_mine    v14
%define all_theirs  v13

; v1 |= the cells that complete a four for the stones in v0, along one step. Uses v2 to v6.
%macro THREATS_ALONG 1
    vpsllq  v2, v0, %1
    vpsrlq  v3, v0, %1
    vpsllq  v4, v0, 2 * %1
    vpsllq  v5, v0, 3 * %1
    vpand   v4, v4, v2                          ; two stones behind,
    vpor    v5, v5, v3                          ; and one more behind or one ahead
    vpand   v4, v4, v5
    vpor    v1, v1, v4
    vpsrlq  v4, v0, 2 * %1
    vpsrlq  v5, v0, 3 * %1
    vpand   v4, v4, v3                          ; and the same the other way
    vpor    v5, v5, v2
    vpand   v4, v4, v5
    vpor    v1, v1, v4
%endmacro

; For the children in one register: v0 = the mover's stones, v1 = the mover's threats, and
; v2 = the opponent's safe replies. The moves are in every lane of v12.
%macro EXPAND_GROUP 1
    vpand   v0, v12, [each_column + %1 * VECTOR]
    vpor    v0, v0, all_mine

    vpsllq  v1, v0, STEP_UP
    vpsllq  v2, v0, 2 * STEP_UP
    vpsllq  v3, v0, 3 * STEP_UP
    vpand   v1, v1, v2
    vpand   v1, v1, v3
    THREATS_ALONG STEP_FALLING
    THREATS_ALONG STEP_RIGHT
    THREATS_ALONG STEP_RISING

    vpor    v3, v0, all_theirs                  ; filled
    vpandn  v4, v3, [all_cells]                 ; empty
    vpand   v1, v1, v4
    vpaddq  v3, v3, [bottom_row]
    vpand   v3, v3, v4                          ; playable

    vpand   v4, v3, v1                          ; threats that must be blocked now
    LANES_ZERO v5, v4, v6
    vpand   v3, v3, v5
    vpor    v3, v3, v4                          ; those if there are any, or else any move
    vpaddq  v5, v4, [every_bit]
    vpand   v5, v5, v4
    LANES_ZERO v5, v5, v6
    vpand   v3, v3, v5                          ; but none if there are two,
    vpsrlq  v2, v1, STEP_UP
    vpandn  v2, v2, v3                          ; and none right beneath a threat
%endmacro

; Takes rdi = mine, rsi = theirs, rdx = the safe moves. Sets `columns` to the columns of those
; moves, and clears the zero flag if one of them leaves the opponent no safe reply.
; With `keep`, fills in the frame's boards, replies and threats. Uses rax and rcx.
%macro EXPAND 1                                 ; keep or discard
    BROADCAST 14, rdi
    BROADCAST 13, rsi
    BROADCAST 12, rdx
    vpcmpeqb xmm0, xmm12, xmm15
    vpmovmskb columns, xmm0
    not     columns
    and     columns, (1 << COLUMNS) - 1

    %assign %%group 0
    %rep GROUPS
        EXPAND_GROUP %%group
        %ifidn %1, keep
            vmovdqa [rsp + Frame.boards + %%group * VECTOR], v0
            vmovdqa [rsp + Frame.threats + %%group * VECTOR], v1
            vmovdqa [rsp + Frame.replies + %%group * VECTOR], v2
        %endif
        LANES_ZERO v2, v2, v3
        COLLECT_LANES v2, %%group
        %assign %%group %%group + 1
    %endrep
    and     eax, columns
%endmacro

; Gathers the top bit of each lane into eax, a bit a column. Uses ecx.
%macro COLLECT_LANES 2.nolist                   ; vector, group
    %if %2 == 0
        vmovmskpd eax, %1
    %else
        vmovmskpd ecx, %1
        shl     ecx, %2 * LANES
        or      eax, ecx
    %endif
%endmacro
