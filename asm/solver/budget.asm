; Lets the solver try a board on which it may never finish.

%include "include/prelude.inc"

; A node of the plain search takes about as long as 2 to this power of the vector search's.
PLAIN_NODE_SHIFT equ 2

; Limits the scores from now on to about the time of this many nodes, and returns 1; or returns 0 if
; the solver cannot hold the board. A solved board needs no limit, and gets none.
;   uint32_t set_proof_budget(const Board *board, uint64_t nodes, const Scorer *scorer)
PROC set_proof_budget
    KEEP board, rbx
    KEEP nodes, r12
    KEEP scorer, r13
    LOCAL position, Grid_size
    ENTER_FRAME
    mov     board, rdi
    mov     nodes, rsi
    mov     scorer, rdx
    INVOKE  grid_of_board, &[position], board
    test    eax, eax
    jz      .done
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .ready
    cmp     dword [board + Board.connect], 4
    je      .nodes_known
    shr     nodes, PLAIN_NODE_SHIFT
.nodes_known:
    INVOKE  [scorer + Scorer.ration], [scorer + Scorer.context], nodes
.ready:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Lifts that limit.
;   void end_proof_budget(const Scorer *scorer)
PROC end_proof_budget
    TEMP scorer, rax
    ENTER_FRAME
    mov     scorer, rdi
    INVOKE  [scorer + Scorer.ration], [scorer + Scorer.context], NO_LIMIT
    RETURN
ENDPROC

; For a search that was stopped: 1 if only its budget ran out, and 0 if it was cancelled.
;   uint32_t ran_out_of_budget(const Board *board, const Scorer *scorer)
PROC ran_out_of_budget
    TEMP board, rdi
    TEMP scorer, rsi
    xor     eax, eax
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .done
    mov     rcx, [scorer + Scorer.cancelled]
    cmp     byte [rcx], 0
    sete    al
.done:
    RETURN
ENDPROC
