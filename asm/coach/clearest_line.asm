; The line that the coach shows. Every move in it is a best one, but many are equally good, and
; most of those hide the point. So among equals it takes a forcing win, then a follow-up, then
; the move that makes its threats soonest. A *lean* settles the rest, and so gives a choice of lines.

%include "coach/rack.inc"
%include "include/grid.inc"

; A line stops after this many moves if its verdicts are still estimates.
ESTIMATED_PLIES equ 4

; What makes a move worth showing. A step away from the favourite column costs 2.
APPEAL_OF_BLOCK     equ 1 << 24
APPEAL_OF_FOLLOW_UP equ 1 << 20
APPEAL_OF_THREAT    equ 1 << 5                  ; twice that on a row that favours its owner

; The position at the end of the line so far, and what is known of it.
struc Tip
    .board      resb Board_size
    .scorer     resq 1
    .lean       resd 1
    .by_solver  resd 1                          ; or else by the general search
    .score      resd 1                          ; the solver's; SCORE_NONE until known
    .best       resb Verdict_size               ; the solver's has no choice
    .count      resd 1                          ; of the general search's
    .verdicts   resb MAX_VERDICTS * Verdict_size
endstruc

; Finds the best verdict at the tip. Returns 0 if cancelled.
;   uint32_t judge_tip(Tip *tip)
; The game is not over.
PRIVATE judge_tip
    KEEP tip, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     tip, rdi
    mov     scorer, [tip + Tip.scorer]
    cmp     dword [tip + Tip.by_solver], 0
    jne     .by_solver
    INVOKE  estimate_verdicts, &[tip + Tip.board], LEVEL_HARD, &[tip + Tip.verdicts], scorer
    test    eax, eax
    jz      .cancelled
    mov     [tip + Tip.count], eax
    INVOKE  best_verdict, &[tip + Tip.verdicts], eax
    INVOKE  copy_verdict, &[tip + Tip.best], rax
    jmp     .judged

    ; Perfect play keeps the score, so it is found only once for a whole line.
.by_solver:
    cmp     dword [tip + Tip.score], SCORE_NONE
    jne     .score_known
    INVOKE  board_score, &[tip + Tip.board], -MAX_GRID_SCORE, MAX_GRID_SCORE, scorer
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    mov     [tip + Tip.score], eax
.score_known:
    INVOKE  kind_of_score, dword [tip + Tip.score]
    mov     [tip + Tip.best + Verdict.kind], eax
    CELLS_OF edx, tip + Tip.board, Board
    INVOKE  plies_to_end, dword [tip + Tip.score], dword [tip + Tip.board + Board.plies], edx
    inc     eax
    shr     eax, 1
    mov     [tip + Tip.best + Verdict.amount], eax
.judged:
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; 1 if no move at the tip is better than this one, 0 if one is, or SCORE_STOPPED.
;   int32_t is_best_at_tip(const Tip *tip, uint32_t column)
; The tip is judged, and the column has room.
PRIVATE is_best_at_tip
    KEEP tip, rbx
    TEMP column, rsi
    TEMP score, rcx
    ENTER_FRAME
    mov     tip, rdi
    cmp     dword [tip + Tip.by_solver], 0
    jne     .by_solver
    mov     edx, column.d
    INVOKE  verdict_on, &[tip + Tip.verdicts], dword [tip + Tip.count], edx
    test    rax, rax
    jz      .no
    mov     ecx, [rax + Verdict.kind]
    cmp     ecx, [tip + Tip.best + Verdict.kind]
    jne     .no
    mov     eax, [rax + Verdict.value]
    cmp     eax, [tip + Tip.best + Verdict.value]
    jne     .no
    jmp     .yes
.by_solver:
    mov     score.d, [tip + Tip.score]
    lea     edx, [score - 1]
    INVOKE  move_score, &[tip + Tip.board], column.d, edx, score.d, [tip + Tip.scorer]
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, [tip + Tip.score]
    jne     .no
.yes:
    mov     eax, 1
.done:
    RETURN
.no:
    xor     eax, eax
    RETURN
ENDPROC

; Twice the column that the line leans to, since the centre may lie between two.
;   uint32_t favourite_column(const Tip *tip)
PRIVATE favourite_column
    TEMP tip, rdi
    TEMP lean, rsi
    TEMP width, rcx
    mov     lean.d, [tip + Tip.lean]
    mov     width.d, [tip + Tip.board + Board.width]
    xor     eax, eax
    cmp     lean.d, LEAN_LEFT
    je      .done
    lea     eax, [width * 2 - 2]
    cmp     lean.d, LEAN_RIGHT
    je      .done
    cmp     lean.d, LEAN_TO_CENTRE
    je      .centre
    mov     eax, [tip + Tip.board + Board.last_cell]
    test    eax, eax
    js      .centre                             ; no move is known
    xor     edx, edx
    div     width.d
    lea     eax, [rdx * 2]
    RETURN
.centre:
    lea     eax, [width - 1]
.done:
    RETURN
ENDPROC

; How well a move shows the point of a position; always above 0. The rack is left as it was.
;   uint32_t move_appeal(Rack *rack, uint32_t column, uint32_t twice_favourite)
; The column has room, and the move does not win at once.
PRIVATE move_appeal
    KEEP rack, rbx
    KEEP column, r12
    KEEP mover, r13
    KEEP appeal, r14
    TEMP threat, rsi
    LOCAL cells, Places_size
    LOCAL threats, MAX_THREATS / 2 * Threat_size
    ENTER_FRAME
    mov     rack, rdi
    mov     column.d, esi
    mov     mover.d, [rack + Rack.turn]
    lea     eax, [column * 2]
    sub     eax, edx
    mov     appeal.d, eax
    neg     appeal.d
    cmovg   appeal.d, eax                       ; minus the distance between them
    add     appeal.d, 2 * RACK_SIDE

    mov     edx, mover.d
    xor     edx, 1
    INVOKE  is_threat, rack, dword [rack + Rack.tops + column * 4], edx
    imul    eax, APPEAL_OF_BLOCK
    add     appeal.d, eax

    INVOKE  rack_drop, rack, column.d
    INVOKE  try_follow_up, rack, &[cells]
    imul    eax, APPEAL_OF_FOLLOW_UP
    add     appeal.d, eax
    INVOKE  rack_threats, rack, mover.d, &[threats]
    lea     threat, [threats]
.next_threat:
    dec     eax
    js      .counted
    cmp     dword [threat + Threat.playable], 0
    jne     .passed_over                        ; it will be blocked at once
    mov     ecx, [threat + Threat.favoured]
    inc     ecx
    imul    ecx, APPEAL_OF_THREAT
    add     appeal.d, ecx
.passed_over:
    add     threat, Threat_size
    jmp     .next_threat
.counted:
    INVOKE  rack_lift, rack, column.d
    mov     eax, appeal.d
    RETURN
ENDPROC

; The best move at the tip that has the most appeal, or NO_MOVE if cancelled.
;   int32_t clearest_move(const Tip *tip)
; The tip is judged.
PRIVATE clearest_move
    KEEP tip, rbx
    KEEP untried, r12
    KEEP column, r13
    KEEP waiting, r14
    TEMP highest, rdx
    LOCAL rack, Rack_size
    LOCAL appeals, 4 * RACK_SIDE
    ENTER_FRAME
    mov     tip, rdi
    mov     column.d, [tip + Tip.best + Verdict.choice]
    INVOKE  has_rack, &[tip + Tip.board]
    test    eax, eax
    jz      .chosen
    INVOKE  rack_from_board, &[rack], &[tip + Tip.board]

    ; 1. A forcing win, if it is as fast as any.
    cmp     dword [tip + Tip.best + Verdict.kind], VERDICT_WINS
    jne     .weigh_moves
    INVOKE  forcing_move, &[rack], dword [tip + Tip.best + Verdict.amount]
    mov     column.d, eax
    cmp     column.d, NO_MOVE
    jne     .chosen

    ; 2. Otherwise try the moves in order of appeal, until one is a best one.
.weigh_moves:
    INVOKE  open_columns, &[rack]
    mov     untried.d, eax
    mov     waiting.d, eax
.weigh_next:
    bsf     column.d, waiting.d
    btr     waiting.d, column.d
    INVOKE  favourite_column, tip
    INVOKE  move_appeal, &[rack], column.d, eax
    mov     [appeals + column * 4], eax
    test    waiting.d, waiting.d
    jnz     .weigh_next

.try_next:
    mov     waiting.d, untried.d
    xor     highest.d, highest.d
.compare_next:
    bsf     eax, waiting.d
    btr     waiting.d, eax
    cmp     [appeals + rax * 4], highest.d
    jbe     .compared
    mov     highest.d, [appeals + rax * 4]
    mov     column.d, eax
.compared:
    test    waiting.d, waiting.d
    jnz     .compare_next
    btr     untried.d, column.d
    test    untried.d, untried.d
    jz      .chosen                             ; the last one left must be it
    INVOKE  is_best_at_tip, tip, column.d
    cmp     eax, SCORE_STOPPED
    je      .cancelled
    test    eax, eax
    jz      .try_next
.chosen:
    mov     eax, column.d
    RETURN
.cancelled:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; Starts a reason with nothing but its line: the inquiry's first move, and then best play. That
; goes to the end of the game where verdicts are exact, and a few moves where they are not.
; Returns 0 if it was stopped.
;   uint32_t clearest_line(const Inquiry *inquiry, uint32_t lean, Reason *reason)
; The solver needs a solved board, or a proof budget.
PROC clearest_line
    KEEP reason, rbx
    KEEP move, r12
    KEEP length, r13
    KEEP board, r14
    TEMP inquiry, rdi
    LOCAL tip, Tip_size
    ENTER_FRAME
    mov     board, [inquiry + Inquiry.board]
    mov     move.d, [inquiry + Inquiry.first]
    mov     [tip + Tip.lean], esi
    mov     reason, rdx
    mov     rax, [inquiry + Inquiry.scorer]
    mov     [tip + Tip.scorer], rax
    mov     eax, [inquiry + Inquiry.by_solver]
    mov     [tip + Tip.by_solver], eax
    mov     eax, [inquiry + Inquiry.score]
    mov     [tip + Tip.score], eax
    INVOKE  copy_board, &[tip + Tip.board], board
    CLEAR   Reason, [reason]
    mov     eax, [board + Board.turn]
    mov     [reason + Reason.first_side], eax
    mov     dword [reason + Reason.exact], 1
    xor     length.d, length.d
    cmp     move.d, NO_MOVE
    jne     .play

.next_move:
    cmp     dword [tip + Tip.board + Board.outcome], PLAYING
    jne     .finished
    cmp     length.d, MAX_VARIATION
    je      .cut_short
    INVOKE  judge_tip, &[tip]
    test    eax, eax
    jz      .cancelled
    cmp     dword [tip + Tip.best + Verdict.kind], VERDICT_ESTIMATE
    jne     .choose
    mov     dword [reason + Reason.exact], 0
    cmp     length.d, ESTIMATED_PLIES
    jae     .cut_short
.choose:
    INVOKE  clearest_move, &[tip]
    cmp     eax, NO_MOVE
    je      .cancelled
    mov     move.d, eax
    cmp     dword [tip + Tip.score], SCORE_NONE
    je      .play
    neg     dword [tip + Tip.score]
.play:
    mov     [reason + Reason.line + Variation.moves + length * 2], move.w
    inc     length.d
    INVOKE  play_move, &[tip + Tip.board], move.d
    jmp     .next_move

.cut_short:
    mov     dword [reason + Reason.exact], 0
    mov     dword [reason + Reason.line + Variation.goes_on], 1
.finished:
    mov     [reason + Reason.line + Variation.length], length.d
    mov     eax, 1
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC
