; The way into the search from System V, and out again.

; One null-window search. Returns the bound, or SCORE_STOPPED.
;   int32_t search(Worker *worker, const Position *position, int32_t target)
; The side to move cannot win at once, and has a safe move. The target is more than the score
; for losing to the opponent's second move, and at most that for winning with our own second.
PROC ON_PATH(search)
    KEEP position, rbx
    KEEP for_plies_left, r12
    KEEP for_target, r13
    KEEP for_empties, r14
    KEEP for_worker, r15
    LOCAL plain_rsp, 8
    ENTER_FRAME
    OPEN_ROOT

    cmp     plies_left, NEAR_PLIES
    jg      .far
    xor     ecx, ecx
    LOAD_CHILD
    mov     last_cells, NO_CELL * 0x101
    cmp     plies_left, SHALLOW_PLIES
    jg      .near
    call    ON_PATH(search_shallow)
    jmp     .finish
.near:
    call    ON_PATH(search_near)
    jmp     .finish

    ; The root gets an entry in the table too, by which other threads see that it is settled.
.far:
    SET_UP_MIRROR
    SET_UP_NETWORK
    SET_UP_GUIDE
    ASCEND
    SAVE_WINDOW
    CHOOSE_TABLE r10
    ON_WORDS mov, mov, rax, rsi, bottom_row
    ON_WORDS add, adc, rax, rsi, position + ROOT_THEIRS
    ON_WORDS add, adc, rax, rsi, position + ROOT_MINE
    ON_WORDS add, adc, rax, rsi, position + ROOT_MINE
    %ifdef TIGHT
        mov     r8, [position + ROOT_MINE]
        or      r8, [position + ROOT_THEIRS]
    %endif
    LOCATE  r10
    mov     [rsp + Frame.slot], rdx
    MOVE_TAG [rsp + Frame.tag], tag
    DESCEND
    xor     ecx, ecx
    LOAD_CHILD
    mov     last_cells, NO_CELL * 0x101
    call    ON_PATH(search_far)
    ASCEND
    mov     ecx, eax
    neg     ecx
    mov     rdx, [rsp + Frame.slot]
    MOVE_TAG tag, [rsp + Frame.tag]
    cmp     ecx, target
    jl      .we_reach_it
    PACK_BOUND at_least
    jmp     .store
.we_reach_it:
    PACK_BOUND at_most
.store:
    WRITE_ENTRY rdx, SHARED
    mov     eax, ecx
    neg     eax

.finish:
    vzeroupper
    mov     rsp, [plain_rsp]
    RETURN
ENDPROC
