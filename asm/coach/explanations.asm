; The plan of a position, and why a move is right or wrong: which lines to read, and which of their
; themes to tell.

%include "coach/rack.inc"

; Ranks of reasons; the lowest is told first. One that is not forced adds the moves of its setup.
RANK_TACTIC     equ 0
RANK_SPOILED    equ 1
RANK_FORCED     equ 2
RANK_BEST_LINE  equ 3
RANK_NONE       equ 1000

; How much a reason tells.
;   uint32_t rank_reason(const Reason *reason)
PRIVATE rank_reason
    TEMP reason, rdi
    mov     eax, RANK_NONE
    cmp     dword [reason + Reason.theme], THEME_NONE
    je      .done
    mov     eax, RANK_BEST_LINE
    add     eax, [reason + Reason.setup]
    cmp     dword [reason + Reason.forced], 0
    je      .done
    mov     eax, RANK_FORCED
    cmp     dword [reason + Reason.ending], THEME_FOLLOW_UP
    je      .done
    mov     eax, RANK_TACTIC
.done:
    RETURN
ENDPROC

; Gives a reason the theme of whichever side has more to show in its line.
;   void find_either_theme(Reason *reason, const Board *board)
; The reason is what clearest_line gave for this board.
PRIVATE find_either_theme
    KEEP reason, rbx
    KEEP board, r12
    KEEP rank, r13
    LOCAL other, Reason_size
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    COPY    Reason, [other], [reason]
    INVOKE  find_theme, reason, board, dword [board + Board.turn]
    cmp     dword [reason + Reason.wins], 0
    jne     .done
    mov     edx, [board + Board.turn]
    xor     edx, 1
    INVOKE  find_theme, &[other], board, edx
    cmp     dword [other + Reason.wins], 0
    jne     .take_other
    INVOKE  rank_reason, reason
    mov     rank.d, eax
    INVOKE  rank_reason, &[other]
    cmp     eax, rank.d
    jae     .done
.take_other:
    COPY    Reason, [reason], [other]
.done:
    RETURN
ENDPROC

; The best line from a position, and the reason for its verdict. The line is the one that `perfect`
; would play, unless the clearest line tells more. Returns 0 if cancelled.
;   uint32_t find_plan(const Board *board, Reason *plan, const Scorer *scorer)
; The game is not over.
PROC find_plan
    KEEP board, rbx
    KEEP plan, r12
    KEEP scorer, r13
    KEEP rank, r14
    LOCAL plain, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     plan, rsi
    mov     scorer, rdx
    INVOKE  clearest_line, board, NO_MOVE, plan, scorer
    test    eax, eax
    jz      .done
    COPY    Reason, [plain], [plan]
    INVOKE  find_either_theme, plan, board
    cmp     dword [board + Board.solved_by], UNSOLVED
    je      .found
    INVOKE  best_line, board, &[plain + Reason.line], scorer
    test    eax, eax
    jz      .done
    cmp     dword [plain + Reason.line + Variation.goes_on], 0
    jne     .found
    INVOKE  find_either_theme, &[plain], board
    INVOKE  rank_reason, plan
    mov     rank.d, eax
    INVOKE  rank_reason, &[plain]
    cmp     eax, rank.d
    ja      .found
    COPY    Reason, [plan], [plain]
.found:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Makes a reason of something that is seen at a glance, in one cell.
;   void set_glance(Reason *reason, uint32_t theme, uint32_t side, uint32_t spot)
PRIVATE set_glance
    TEMP reason, r8
    TEMP theme, rsi
    TEMP side, rdx
    TEMP spot, r9
    ENTER_FRAME
    mov     reason, rdi
    mov     spot.d, ecx
    CLEAR   Reason, [reason]
    mov     [reason + Reason.theme], theme.d
    mov     [reason + Reason.side], side.d
    mov     dword [reason + Reason.forced], 1
    INVOKE  add_place, &[reason + Reason.cells], spot.d
    RETURN
ENDPROC

; What a move does that is seen at a glance: THEME_WIN, THEME_MISSED_WIN, THEME_MISSED_BLOCK,
; THEME_BENEATH_THREAT, THEME_BLOCK, THEME_SPOILED_THREAT or THEME_NONE, the first that applies.
; Unless it is the last, makes that the reason.
;   uint32_t glance_at_move(const Board *board, uint32_t column, Reason *reason)
; The move is legal.
PRIVATE glance_at_move
    KEEP column, rbx
    KEEP side, r12
    KEEP spot, r13
    KEEP theme, r14
    KEEP blocks, r15
    LOCAL board, 8
    LOCAL reason, 8
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     [board], rdi
    mov     column.d, esi
    mov     [reason], rdx
    INVOKE  has_rack, [board]
    test    eax, eax
    jz      .nothing
    INVOKE  rack_from_board, &[rack], [board]
    mov     side.d, [rack + Rack.turn]
    mov     spot.d, [rack + Rack.tops + column * 4]

    INVOKE  threatened_columns, &[rack], side.d, 0
    mov     theme.d, THEME_WIN
    bt      eax, column.d
    jc      .found
    mov     theme.d, THEME_MISSED_WIN
    test    eax, eax
    jnz     .in_another_column

    xor     side.d, 1
    INVOKE  threatened_columns, &[rack], side.d, 0
    mov     blocks.d, eax
    test    eax, eax
    jz      .look_above
    mov     theme.d, THEME_MISSED_BLOCK
    bt      eax, column.d
    jnc     .in_another_column
.look_above:
    inc     spot.d
    mov     theme.d, THEME_BENEATH_THREAT
    INVOKE  is_threat, &[rack], spot.d, side.d
    test    eax, eax
    jnz     .found

    xor     side.d, 1
    test    blocks.d, blocks.d
    jnz     .blocked
    mov     theme.d, THEME_SPOILED_THREAT
    INVOKE  is_threat, &[rack], spot.d, side.d
    test    eax, eax
    jnz     .found
.nothing:
    mov     eax, THEME_NONE
    RETURN

.blocked:
    mov     theme.d, THEME_BLOCK
    dec     spot.d
    jmp     .found
.in_another_column:
    bsf     eax, eax
    mov     spot.d, [rack + Rack.tops + rax * 4]
.found:
    INVOKE  set_glance, [reason], theme.d, side.d, spot.d
    mov     eax, theme.d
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
    INVOKE  clearest_line, &[after], NO_MOVE, &[explanation + Explanation.reason], scorer
    test    eax, eax
    jz      .done
    INVOKE  find_theme, &[explanation + Explanation.reason], &[after], dword [after + Board.turn]
    COPY    Variation, [explanation + Explanation.line], [explanation + Explanation.reason + Reason.line]

    ; 2. What there was instead. A review's estimate has hindsight, so its choice must be kept.
    mov     first.d, NO_MOVE
    cmp     dword [annotation + Annotation.best + Verdict.kind], VERDICT_WINS
    je      .find_better_line
    cmp     dword [board + Board.solved_by], UNSOLVED
    jne     .find_better_line
    mov     first.d, [annotation + Annotation.best + Verdict.choice]
.find_better_line:
    INVOKE  clearest_line, board, first.d, &[explanation + Explanation.contrast], scorer
    test    eax, eax
    jz      .done
    INVOKE  find_theme, &[explanation + Explanation.contrast], board, dword [board + Board.turn]
    mov     dword [explanation + Explanation.contrast + Reason.framing], FRAMED_AS_MISSED
    COPY    Variation, [explanation + Explanation.better_line], [explanation + Explanation.contrast + Reason.line]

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

    ; 4. What is seen at a glance comes before either, and needs nothing beside it.
    INVOKE  glance_at_move, board, dword [annotation + Annotation.played + Verdict.choice], &[spare]
    cmp     eax, THEME_SPOILED_THREAT
    je      .spoiled
    cmp     eax, THEME_MISSED_WIN
    jb      .explained                          ; nothing, or nothing wrong
    CLEAR   Reason, [explanation + Explanation.contrast]
    jmp     .tell_glance
.spoiled:
    cmp     rank.d, RANK_SPOILED
    jb      .explained
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_ESTIMATE
    je      .explained                          ; giving up a threat may well be right
    COPY    Reason, [explanation + Explanation.contrast], [explanation + Explanation.reason]
.tell_glance:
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
    INVOKE  clearest_line, &[after], NO_MOVE, &[avoided], scorer
    test    eax, eax
    jz      .done
    INVOKE  find_theme, &[avoided], &[after], dword [after + Board.turn]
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
    LOCAL glance, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    lea     reason, [rdx + Explanation.reason]
    lea     line, [rdx + Explanation.line]
    mov     scorer, rcx
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [annotation + Annotation.played + Verdict.choice]
    INVOKE  clearest_line, &[after], NO_MOVE, reason, scorer
    test    eax, eax
    jz      .done
    INVOKE  find_either_theme, reason, &[after]
    COPY    Variation, [line], [reason + Reason.line]

    INVOKE  glance_at_move, board, dword [annotation + Annotation.played + Verdict.choice], &[glance]
    cmp     eax, THEME_WIN
    je      .tell_glance
    cmp     eax, THEME_MISSED_WIN
    je      .tell_glance
    cmp     dword [reason + Reason.wins], 0
    jne     .explained
    cmp     eax, THEME_BLOCK
    je      .tell_glance
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_DRAWS
    jne     .explained
    INVOKE  explain_by_alternative, board, annotation, reason, scorer
    RETURN
.tell_glance:
    COPY    Reason, [reason], [glance]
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
