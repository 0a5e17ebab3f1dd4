; Why a move is right or wrong: which lines to read, and which of their themes to tell.

%include "coach/rack.inc"

; Offsets into an Annotation.
PLAYED          equ Annotation.played
PLAYED_MOVE     equ PLAYED + Verdict.choice

; 1 if a one-move theme shows a win that was missed or let in, and otherwise 0.
;   uint32_t is_one_move_fault(uint32_t theme)
PRIVATE is_one_move_fault
    mov     eax, 1 << THEME_MISSED_WIN | 1 << THEME_MISSED_BLOCK | 1 << THEME_BENEATH_THREAT
    bt      eax, edi
    setc    al
    movzx   eax, al
    RETURN
ENDPROC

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

; Swaps an explanation's two reasons if the second tells more. What punishes a mistake goes first
; unless the other is forced, or neither is more than an example.
;   void put_clearer_first(Explanation *explanation)
PRIVATE put_clearer_first
    KEEP first, rbx
    KEEP second, r12
    KEEP rank, r13
    LOCAL spare, Reason_size
    ENTER_FRAME
    lea     first, [rdi + Explanation.reason]
    lea     second, [rdi + Explanation.contrast]
    WHEN    [second + Reason.basis], BASIS_MAP, .in_order
    WHEN    [second + Reason.basis], BASIS_FORCED, .second_is_forced
    WHEN    [first + Reason.basis], BASIS_MAP, .in_order
.second_is_forced:
    WHEN    [first + Reason.basis], BASIS_MAP, .swap
    INVOKE  rank_reason, first
    mov     rank.d, eax
    INVOKE  rank_reason, second
    cmp     eax, rank.d
    jae     .in_order
.swap:
    COPY    Reason, [spare], [first]
    COPY    Reason, [first], [second]
    COPY    Reason, [second], [spare]
.in_order:
    RETURN
ENDPROC

; 1 if it was the spoiling of a threat that made a move a mistake: of the other moves that do not
; lose at once, more keep the result than not. Otherwise 0.
;   uint32_t is_spoiling_to_blame(const Annotation *annotation)
PRIVATE is_spoiling_to_blame
    TEMP annotation, rdi
    TEMP verdict, rsi
    TEMP remaining, rdx
    TEMP margin, rcx
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
    mov     margin.d, 1                         ; the move itself will count against
.next_verdict:
    mov     eax, [verdict + Verdict.kind]
    cmp     eax, [annotation + Annotation.best + Verdict.kind]
    je      .keeps
    cmp     eax, VERDICT_LOSES
    jne     .fails
    WHEN    [verdict + Verdict.amount], 1, .counted
.fails:
    sub     margin.d, 2
.keeps:
    inc     margin.d
.counted:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    xor     eax, eax
    test    margin.d, margin.d
    setg    al
    RETURN
ENDPROC

; Puts first what is wrong with the move itself, if anything is. A win that was missed or let in
; needs nothing beside it. A spoiled threat that is to blame goes before all but a forced win.
;   void put_one_move_first(Explanation *explanation, const Board *board, const Annotation *annotation)
PRIVATE put_one_move_first
    KEEP explanation, rbx
    KEEP annotation, r12
    KEEP board, r13
    LOCAL one_move, Reason_size
    ENTER_FRAME
    mov     explanation, rdi
    mov     board, rsi
    mov     annotation, rdx
    INVOKE  one_move_theme, board, dword [annotation + PLAYED_MOVE], &[one_move]
    cmp     eax, THEME_SPOILED_THREAT
    je      .spoiled
    INVOKE  is_one_move_fault, eax
    test    eax, eax
    jz      .done
    CLEAR   Reason, [explanation + Explanation.contrast]
    jmp     .put_first
.spoiled:
    WHEN    [annotation + PLAYED + Verdict.kind], VERDICT_ESTIMATE, .done   ; it may well be right
    INVOKE  is_spoiling_to_blame, annotation
    test    eax, eax
    jz      .done
    INVOKE  rank_reason, &[explanation + Explanation.reason]
    cmp     eax, RANK_TACTIC
    je      .done
    WHEN    [explanation + Explanation.reason + Reason.basis], BASIS_MEMORY, .put_first
    COPY    Reason, [explanation + Explanation.contrast], [explanation + Explanation.reason]
.put_first:
    COPY    Reason, [explanation + Explanation.reason], [one_move]
    INVOKE  sketch_reason, &[explanation + Explanation.reason], board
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
    KEEP reason, r15
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     explanation, rdx
    mov     scorer, rcx

    ; 1. What the other side makes of it.
    lea     reason, [explanation + Explanation.reason]
    INVOKE  reason_after, board, &[annotation + PLAYED], FOR_REPLIER, reason, scorer
    test    eax, eax
    jz      .done
    INVOKE  frame_punishment, reason, dword [annotation + PLAYED_MOVE]
    COPY    Variation, [explanation + Explanation.line], [reason + Reason.line]

    ; 2. What there was instead.
    lea     reason, [explanation + Explanation.contrast]
    INVOKE  reason_for_best, board, &[annotation + Annotation.best], reason, scorer
    test    eax, eax
    jz      .done
    mov     dword [reason + Reason.framing], FRAMED_AS_MISSED
    COPY    Variation, [explanation + Explanation.better_line], [reason + Reason.line]
    INVOKE  note_defused, explanation, board

    ; 3. What of that holds against every defence.
    INVOKE  ground_mistake, board, annotation, explanation, scorer
    test    eax, eax
    jz      .done

    ; 4. Which to tell first. That it has to be remembered is said only once.
    INVOKE  put_clearer_first, explanation
    INVOKE  put_one_move_first, explanation, board, annotation
    mov     eax, 1
    cmp     dword [reason + Reason.basis], BASIS_MEMORY
    jne     .done
    mov     dword [reason + Reason.basis], BASIS_EXAMPLE
.done:
    RETURN
ENDPROC

; The move that best shows what a saving move saves from: the one that loses soonest, but not at
; once if there is another. Returns its verdict, or null if none loses.
;   const Verdict *losing_alternative(const Annotation *annotation)
PRIVATE losing_alternative
    TEMP verdict, rsi
    TEMP remaining, rdx
    TEMP soonest, r8
    TEMP delay, rcx
    lea     verdict, [rdi + Annotation.verdicts]
    mov     remaining.d, [rdi + Annotation.count]
    xor     eax, eax
    mov     soonest.d, -1
.next_verdict:
    cmp     dword [verdict + Verdict.kind], VERDICT_LOSES
    jne     .considered
    mov     delay.d, [verdict + Verdict.amount]
    sub     delay.d, 2                          ; unsigned, a loss at once now comes last
    cmp     delay.d, soonest.d
    ja      .considered
    mov     soonest.d, delay.d
    mov     rax, verdict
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
    KEEP alternative, r15
    LOCAL avoided, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     reason, rdx
    mov     scorer, rcx
    cmp     dword [reason + Reason.forced], 0
    jne     .explained
    INVOKE  losing_alternative, rsi
    test    rax, rax
    jz      .explained
    mov     alternative, rax
    INVOKE  reason_after, board, alternative, FOR_REPLIER, &[avoided], scorer
    test    eax, eax
    jz      .done
    mov     eax, [alternative + Verdict.choice]
    mov     [avoided + Reason.avoided], eax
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

; Finds the theme of a move that keeps the result: how it wins or holds, or how it loses all the same.
; Returns 0 if cancelled.
;   uint32_t theme_of_sound_move(const Board *board, const Annotation *annotation,
;                                Explanation *explanation, const Scorer *scorer)
PROC theme_of_sound_move
    KEEP board, rbx
    KEEP annotation, r12
    KEEP reason, r13
    KEEP scorer, r14
    KEEP line, r15
    LOCAL one_move, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    lea     reason, [rdx + Explanation.reason]
    lea     line, [rdx + Explanation.line]
    mov     scorer, rcx
    CLEAR   Explanation, [rdx]
    INVOKE  reason_after, board, &[annotation + PLAYED], FOR_EITHER, reason, scorer
    test    eax, eax
    jz      .done
    COPY    Variation, [line], [reason + Reason.line]

    INVOKE  one_move_theme, board, dword [annotation + PLAYED_MOVE], &[one_move]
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
    cmp     dword [annotation + PLAYED + Verdict.kind], VERDICT_DRAWS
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
    KEEP board, rbx
    KEEP annotation, r12
    KEEP explanation, r13
    KEEP scorer, r14
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     explanation, rdx
    mov     scorer, rcx
    WHEN    [annotation + Annotation.mark], MARK_MISTAKE, .mistake
    INVOKE  theme_of_sound_move, board, annotation, explanation, scorer
    test    eax, eax
    jz      .done
    INVOKE  ground_sound_move, board, annotation, &[explanation + Explanation.reason], scorer
.done:
    RETURN
.mistake:
    CLEAR   Explanation, [explanation]
    INVOKE  explain_mistake, board, annotation, explanation, scorer
    RETURN
ENDPROC

; Sets Annotation.fault: the theme of a move that is not the best, if that is plain within two
; moves. Returns 0 if cancelled.
;   uint32_t find_fault(const Board *board, Annotation *annotation, const Scorer *scorer)
; The annotation has its verdicts and its mark.
PROC find_fault
    KEEP board, rbx
    KEEP annotation, r12
    KEEP scorer, r13
    LOCAL reason, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     scorer, rdx
    mov     dword [annotation + Annotation.fault], THEME_NONE
    WHEN    [annotation + Annotation.mark], MARK_BEST, .known
    INVOKE  one_move_theme, board, dword [annotation + PLAYED_MOVE], &[reason]
    INVOKE  is_one_move_fault, eax
    test    eax, eax
    jnz     .has_fault

    cmp     dword [annotation + PLAYED + Verdict.kind], VERDICT_LOSES
    jne     .known
    cmp     dword [annotation + PLAYED + Verdict.amount], 2
    jne     .known
    INVOKE  has_rack, board
    test    eax, eax
    jz      .known
    INVOKE  reason_after, board, &[annotation + PLAYED], FOR_REPLIER, &[reason], scorer
    test    eax, eax
    jz      .cancelled
    WHEN    [reason + Reason.theme], THEME_DOUBLE_THREAT, .has_fault
    WHEN    [reason + Reason.theme], THEME_STACKED_THREATS, .has_fault
    jmp     .known
.has_fault:
    mov     eax, [reason + Reason.theme]
    mov     [annotation + Annotation.fault], eax
.known:
    mov     eax, 1
.cancelled:
    RETURN
ENDPROC
