; Why a move is right or wrong: which lines to read, and which of their themes to tell.

%include "coach/rack.inc"

; Frames a reason as the punishment of a move, and notes if a stone on top of that sets it up.
;   void frame_punishment(Reason *reason, uint32_t column)
PRIVATE frame_punishment
    TEMP reason, rdi
    TEMP column, rsi
    mov     dword [reason + Reason.framing], FRAMED_AS_PUNISHMENT
    cmp     dword [reason + Reason.setup], 1
    jne     .done
    cmp     [reason + Reason.line + Variation.moves], column.w
    jne     .done
    mov     dword [reason + Reason.framing], FRAMED_AS_LET_IN
.done:
    RETURN
ENDPROC

; Where a mistake is punished by a threat that was there already, and the better line has no theme,
; notes whether that line gets to block the threat.
;   void note_defused(Explanation *explanation, const Board *board)
; The reason is still that of the punishing line.
PRIVATE note_defused
    KEEP explanation, rbx
    KEEP spot, r12
    KEEP index, r13
    TEMP board, rsi
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     explanation, rdi
    cmp     dword [explanation + Explanation.contrast + Reason.theme], THEME_NONE
    jne     .done
    cmp     dword [explanation + Explanation.reason + Reason.setup], 0
    jne     .done
    cmp     dword [explanation + Explanation.reason + Reason.theme], THEME_NONE
    je      .done
    cmp     dword [explanation + Explanation.reason + Reason.forced], 0
    jne     .done
    INVOKE  rack_from_board, &[rack], board
    INVOKE  spot_of, &[explanation + Explanation.reason + Reason.cells + Places.places]
    mov     spot.d, eax
    xor     index.d, index.d
.next_move:
    cmp     index.d, [explanation + Explanation.better_line + Variation.length]
    je      .done
    movzx   esi, word [explanation + Explanation.better_line + Variation.moves + index * 2]
    INVOKE  rack_drop, &[rack], esi
    inc     index.d
    cmp     eax, spot.d
    jne     .next_move
    and     index.d, 1                          ; the first move, the third and so on are the mover's
    mov     [explanation + Explanation.reason + Reason.defused], index.d
.done:
    RETURN
ENDPROC

; Explains a mistake by what punishes it or by what it missed, whichever tells more. Returns 0 if
; cancelled.
;   uint32_t explain_mistake(const Board *board, const Annotation *annotation,
;                            Explanation *explanation, const Scorer *scorer)
PRIVATE explain_mistake
    KEEP board, rbx
    KEEP annotation, r12
    KEEP explanation, r13
    KEEP scorer, r14
    KEEP rank, r15
    TEMP first, rsi
    LOCAL after, Board_size
    LOCAL spare, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     explanation, rdx
    mov     scorer, rcx

    ; 1. What the other side makes of it.
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [annotation + Annotation.played + Verdict.choice]
    INVOKE  reason_for_verdict, &[after], NO_MOVE, dword [after + Board.turn], &[explanation + Explanation.reason], scorer, &[annotation + Annotation.played]
    test    eax, eax
    jz      .done
    INVOKE  frame_punishment, &[explanation + Explanation.reason], dword [annotation + Annotation.played + Verdict.choice]
    COPY    Variation, [explanation + Explanation.line], [explanation + Explanation.reason + Reason.line]

    ; 2. What there was instead. A review's estimate has hindsight, so its choice must be kept.
    mov     first.d, NO_MOVE
    cmp     dword [annotation + Annotation.best + Verdict.kind], VERDICT_WINS
    je      .find_better_line
    cmp     dword [annotation + Annotation.best + Verdict.proof], PROVEN_BEST
    je      .find_better_line
    mov     first.d, [annotation + Annotation.best + Verdict.choice]
.find_better_line:
    INVOKE  reason_for_verdict, board, first.d, dword [board + Board.turn], &[explanation + Explanation.contrast], scorer, &[annotation + Annotation.best]
    test    eax, eax
    jz      .done
    mov     dword [explanation + Explanation.contrast + Reason.framing], FRAMED_AS_MISSED
    COPY    Variation, [explanation + Explanation.better_line], [explanation + Explanation.contrast + Reason.line]
    INVOKE  note_defused, explanation, board

    ; 3. The one that tells more comes first.
    INVOKE  rank_reason, &[explanation + Explanation.reason]
    mov     rank.d, eax
    INVOKE  rank_reason, &[explanation + Explanation.contrast]
    cmp     eax, rank.d
    jae     .in_order
    mov     rank.d, eax
    COPY    Reason, [spare], [explanation + Explanation.reason]
    COPY    Reason, [explanation + Explanation.reason], [explanation + Explanation.contrast]
    COPY    Reason, [explanation + Explanation.contrast], [spare]
.in_order:

    ; 4. A one-move theme comes before either, and needs nothing beside it.
    INVOKE  one_move_theme, board, dword [annotation + Annotation.played + Verdict.choice], &[spare]
    cmp     eax, THEME_SPOILED_THREAT
    je      .spoiled
    cmp     eax, THEME_MISSED_WIN
    jb      .explained                          ; nothing, or nothing wrong
    CLEAR   Reason, [explanation + Explanation.contrast]
    jmp     .tell_one_move
.spoiled:
    cmp     rank.d, RANK_SPOILED
    jb      .explained
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_ESTIMATE
    je      .explained                          ; giving up a threat may well be right
    COPY    Reason, [explanation + Explanation.contrast], [explanation + Explanation.reason]
.tell_one_move:
    COPY    Reason, [explanation + Explanation.reason], [spare]
.explained:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; The move that best shows what a saving move saves from: the one that loses soonest, but not at
; once if there is another. NO_MOVE if none loses.
;   int32_t losing_alternative(const Annotation *annotation)
PRIVATE losing_alternative
    TEMP verdict, rsi
    TEMP remaining, rdx
    TEMP soonest, r8
    TEMP delay, rcx
    lea     verdict, [rdi + Annotation.verdicts]
    mov     remaining.d, [rdi + Annotation.count]
    mov     eax, NO_MOVE
    mov     soonest.d, -1
.next_verdict:
    cmp     dword [verdict + Verdict.kind], VERDICT_LOSES
    jne     .considered
    mov     delay.d, [verdict + Verdict.amount]
    sub     delay.d, 2                          ; unsigned, a loss at once now comes last
    cmp     delay.d, soonest.d
    ja      .considered
    mov     soonest.d, delay.d
    mov     eax, [verdict + Verdict.choice]
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    RETURN
ENDPROC

; Explains a move that draws by what another would have allowed, if that tells more than the
; reason that it has. Returns 0 if cancelled.
;   uint32_t explain_by_alternative(const Board *board, const Annotation *annotation, Reason *reason,
;                                   const Scorer *scorer)
PRIVATE explain_by_alternative
    KEEP board, rbx
    KEEP reason, r12
    KEEP scorer, r13
    KEEP rank, r14
    KEEP move, r15
    LOCAL after, Board_size
    LOCAL avoided, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     reason, rdx
    mov     scorer, rcx
    cmp     dword [reason + Reason.forced], 0
    jne     .explained
    INVOKE  losing_alternative, rsi
    cmp     eax, NO_MOVE
    je      .explained
    mov     move.d, eax
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], move.d
    INVOKE  find_reason, &[after], NO_MOVE, dword [after + Board.turn], &[avoided], scorer
    test    eax, eax
    jz      .done
    mov     [avoided + Reason.avoided], move.d
    mov     dword [avoided + Reason.framing], FRAMED_AS_AVOIDED
    INVOKE  rank_reason, reason
    mov     rank.d, eax
    INVOKE  rank_reason, &[avoided]
    cmp     eax, rank.d
    jae     .explained
    COPY    Reason, [reason], [avoided]
.explained:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Explains a move that keeps the result: how it wins or holds, or how it loses all the same.
; Returns 0 if cancelled.
;   uint32_t explain_sound_move(const Board *board, const Annotation *annotation,
;                               Explanation *explanation, const Scorer *scorer)
PRIVATE explain_sound_move
    KEEP board, rbx
    KEEP annotation, r12
    KEEP reason, r13
    KEEP scorer, r14
    KEEP line, r15
    LOCAL after, Board_size
    LOCAL one_move, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    lea     reason, [rdx + Explanation.reason]
    lea     line, [rdx + Explanation.line]
    mov     scorer, rcx
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [annotation + Annotation.played + Verdict.choice]
    INVOKE  reason_for_verdict, &[after], NO_MOVE, EITHER_SIDE, reason, scorer, &[annotation + Annotation.played]
    test    eax, eax
    jz      .done
    COPY    Variation, [line], [reason + Reason.line]

    INVOKE  one_move_theme, board, dword [annotation + Annotation.played + Verdict.choice], &[one_move]
    cmp     eax, THEME_WIN
    je      .tell_one_move
    cmp     eax, THEME_MISSED_WIN
    je      .tell_one_move
    cmp     dword [reason + Reason.theme], THEME_NONE
    je      .no_win_to_tell
    cmp     dword [reason + Reason.wins], 0
    jne     .explained
.no_win_to_tell:
    cmp     eax, THEME_BLOCK
    je      .tell_one_move
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_DRAWS
    jne     .explained
    INVOKE  explain_by_alternative, board, annotation, reason, scorer
    RETURN
.tell_one_move:
    COPY    Reason, [reason], [one_move]
.explained:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Says why the move of an annotation is wrong, or why it is right. Returns 0 if cancelled.
;   uint32_t explain_move(const Board *board, const Annotation *annotation, Explanation *explanation,
;                         const Scorer *scorer)
; The annotation is what annotate_move gave for this board.
PROC explain_move
    TEMP board, r8
    TEMP annotation, rsi
    TEMP explanation, rdx
    TEMP scorer, r9
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rcx
    CLEAR   Explanation, [explanation]
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    je      .mistake
    INVOKE  explain_sound_move, board, annotation, explanation, scorer
    RETURN
.mistake:
    INVOKE  explain_mistake, board, annotation, explanation, scorer
    RETURN
ENDPROC
