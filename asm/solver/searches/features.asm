; Shows the tuner what local_network.inc sees, by running the search's own macros. Two words will hold
; any board, so this uses them for all.

%include "include/prelude.inc"
%include "solver/cpus/sse2.inc"
%include "solver/boards/two_words.inc"
%include "solver/boards/any_size.inc"
%include "solver/local_network.inc"
%include "solver/frame.inc"
%include "solver/expand.inc"
%include "solver/proofs.inc"
%include "solver/delays.inc"
%include "solver/open_root.inc"

; Takes what FOR_SUM does, and appends the row's number at rbx.
%macro RECORD_ROW 2
    push    rdi
    lea     rdi, [%2]
    sub     rdi, r11
    shr     edi, __?ilog2e?__(ROW_BYTES)
    mov     [rbx], di
    add     rbx, 2
    pop     rdi
%endmacro

; Describes each safe move from the left, and returns how many there are; or 0 if one leaves no safe reply,
; or has a proof.
;   uint32_t move_features(Worker *worker, const Grid *position, int32_t target, MoveFeatures *moves)
; As for a search, and the deadline is more than NEAR_PLIES away. The worker's geometry has two words
; a lane.
PROC move_features
    KEEP next_move, rbx
    KEEP for_plies_left, r12
    KEEP for_target, r13
    KEEP for_empties, r14
    KEEP for_worker, r15
    LOCAL plain_rsp, 8
    LOCAL moves, 8
    ENTER_FRAME
    mov     [moves], rcx
    OPEN_ROOT
    SET_UP_NETWORK
    xor     ecx, ecx
    LOAD_CHILD
    sub     rsp, PARENT
    %assign rsp_is_aligned 1
    SAVE_POSITION
    EXPAND  .needs_no_order, features, .needs_no_order
    mov     r8, rdx
    mov     next_move, [moves]
    START_NETWORK
    xor     ecx, ecx
.next_child:
    FIRST_CELL rax, r8
    FOR_EACH_FEATURE RECORD_ROW
    RECORD_ROW add, r9 + LocalContext.output
    mov     eax, [rsi + CellPlan.column]
    mov     [next_move], ax
    add     next_move, 2
    add     ecx, WORDS
    CLEAR_LOWEST_BIT r8, rax
    jnz     .next_child
    mov     eax, ecx
    shr     eax, 1
    jmp     .finish
.needs_no_order:
    xor     eax, eax
.finish:
    mov     rsp, [plain_rsp]
    RETURN
ENDPROC
