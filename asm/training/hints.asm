; The hints of a training, from the vaguest to the move itself.

%include "include/prelude.inc"
%include "include/structures.inc"
%include "training/training.inc"

; A bit for the answer's column, and one for the best of the wrong ones if any is wrong.
;   uint32_t answer_and_decoy(const Training *training)
; The answer is known.
PROC answer_and_decoy
    TEMP training, rdi
    TEMP verdict, rsi
    TEMP remaining, rdx
    TEMP decoy, r8
    TEMP highest, r9
    lea     verdict, [training + ANSWER + Annotation.verdicts]
    mov     remaining.d, [training + ANSWER + Annotation.count]
    mov     decoy.d, [training + ANSWER_VERDICT + Verdict.choice]
    mov     highest.d, SCORE_NONE
.next_verdict:
    mov     eax, [verdict + Verdict.value]
    cmp     eax, [training + Training.goal]
    jge     .considered
    cmp     [verdict + Verdict.value], highest.d
    jle     .considered
    mov     highest.d, [verdict + Verdict.value]
    mov     decoy.d, [verdict + Verdict.choice]
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    xor     eax, eax
    mov     ecx, [training + ANSWER_VERDICT + Verdict.choice]
    bts     eax, ecx
    bts     eax, decoy.d
    RETURN
ENDPROC

; Names the move to play, as the last hint. Returns 0 if cancelled.
;   uint32_t reveal_move(Training *training, const Scorer *scorer)
; The step is STEP_TRY.
PROC reveal_move
    KEEP training, rbx
    KEEP scorer, r12
    TEMP column, rcx
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    INVOKE  taught_columns, training
    bsf     column.d, eax
    jnz     .column_known
    INVOKE  find_answer, training, scorer
    test    eax, eax
    jz      .done
    mov     column.d, [training + ANSWER_VERDICT + Verdict.choice]
.column_known:
    and     column.d, 7
    mov     [training + Training.hinted_column], column.d
    mov     dword [training + Training.hint], HINT_MOVE
    mov     dword [training + Training.news], NEWS_HINT
    mov     dword [training + Training.assisted], 1
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Gives the next hint that there is: the theme, then its cells, then two columns to choose between.
; After those a mode that teaches names the move, and any other gives up.
;   uint32_t training_hint(Training *training, const Scorer *scorer)
; The step is STEP_TRY.
PROC training_hint
    KEEP training, rbx
    KEEP scorer, r12
    ENTER_FRAME
    mov     training, rdi
    mov     scorer, rsi
    mov     dword [training + Training.news], NEWS_NONE
    cmp     dword [training + Training.following], 0
    jne     .reveal                             ; the map is all the other hints
    cmp     dword [training + Training.hint], HINT_COLUMNS
    jae     .no_hint_is_left
    INVOKE  find_answer, training, scorer
    test    eax, eax
    jz      .done
    mov     dword [training + Training.news], NEWS_HINT
    mov     dword [training + Training.assisted], 1
    inc     dword [training + Training.hint]
    WHEN    [training + ANSWER_REASON + Reason.cells + Places.count], 0, .no_theme
    WHEN    [training + Training.aim], AIM_SURVIVE, .no_theme
    IF_TEACHING .only_if_forced
.has_theme:
    WHEN    [training + ANSWER_REASON + Reason.wins], 1, .done
    mov     ecx, [training + ANSWER_REASON + Reason.side]
    cmp     ecx, [training + ANSWER + Annotation.side]
    je      .done                               ; how the other side holds the draw is no hint
.no_theme:
    mov     dword [training + Training.hint], HINT_COLUMNS
.done:
    RETURN
.only_if_forced:
    WHEN    [training + ANSWER_REASON + Reason.forced], 0, .no_theme
    jmp     .has_theme

.no_hint_is_left:
    IF_TEACHING .reveal
    INVOKE  training_give_up, training, scorer
    RETURN
.reveal:
    INVOKE  reveal_move, training, scorer
    RETURN
ENDPROC
