; The words for verdicts and hints.

%include "words/words.inc"

; An estimate within this much of 0 favours nobody.
SLIGHT_EDGE equ 15

; A kind of verdict, as a noun.
;   const char *result_name(uint32_t kind)
PROC result_name
    NAME_FOR VERDICT_WINS, "win"
    NAME_FOR VERDICT_DRAWS, "draw"
    NAME_FOR VERDICT_LOSES, "loss"
    LOAD_TEXT rax, "unknown"
    RETURN
ENDPROC

; The name by which programs know a mark.
;   const char *mark_name(uint32_t mark)
PROC mark_name
    NAME_FOR MARK_BEST, "best"
    NAME_FOR MARK_SLOWER, "slower"
    LOAD_TEXT rax, "mistake"
    RETURN
ENDPROC

; What a review calls the played move. Only a win can be slower, and a miss is more than that.
;   const char *mark_word(const Annotation *annotation)
PROC mark_word
    KEEP annotation, rbx
    ENTER_FRAME
    mov     annotation, rdi
    cmp     dword [annotation + Annotation.mark], MARK_SLOWER
    jne     .by_name
    INVOKE  miss_of, annotation
    cmp     eax, THEME_NONE
    je      .is_no_miss
    LOAD_TEXT rax, "miss"
    RETURN
.is_no_miss:
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_WINS
    je      .by_name
    LOAD_TEXT rax, "weaker"
    RETURN
.by_name:
    INVOKE  mark_name, dword [annotation + Annotation.mark]
    RETURN
ENDPROC

; "wins in 3", "draws", "looks good (+40)" and so on.
;   void write_verdict(Text *text, const Verdict *verdict)
PROC write_verdict
    TEMP text, rdi
    TEMP kind, rax
    TEMP amount, rdx
    ENTER_FRAME
    mov     kind.d, [rsi + Verdict.kind]
    mov     amount.d, [rsi + Verdict.amount]
    cmp     kind.d, VERDICT_WINS
    je      .wins
    cmp     kind.d, VERDICT_LOSES
    je      .loses
    cmp     kind.d, VERDICT_DRAWS
    je      .draws
    cmp     amount.d, SLIGHT_EDGE
    jg      .good
    cmp     amount.d, -SLIGHT_EDGE
    jl      .poor
    WRITE   "looks even (%d)", amount.d
    RETURN
.good:
    WRITE   "looks good (+%d)", amount.d
    RETURN
.poor:
    WRITE   "looks poor (%d)", amount.d
    RETURN
.wins:
    WRITE   "wins in %d", amount.d
    RETURN
.loses:
    WRITE   "loses in %d", amount.d
    RETURN
.draws:
    WRITE   "draws"
    RETURN
ENDPROC

; What a review says after naming the better moves: "would have held the win", "wins in 2".
;   void write_advice(Text *text, const Annotation *annotation)
PROC write_advice
    KEEP text, rbx
    KEEP best, r12
    TEMP annotation, rsi
    ENTER_FRAME
    mov     text, rdi
    lea     best, [annotation + Annotation.best]
    cmp     dword [best + Verdict.kind], VERDICT_LOSES
    je      .lost
    cmp     dword [best + Verdict.kind], VERDICT_ESTIMATE
    je      .estimated
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    jne     .give_verdict
    cmp     dword [annotation + Annotation.exact], 0
    je      .give_verdict
    INVOKE  result_name, dword [best + Verdict.kind]
    WRITE   "would have held the %s", rax
    RETURN
.lost:
    WRITE   "holds out longer: "
    jmp     .give_verdict
.estimated:
    cmp     dword [best + Verdict.amount], -SLIGHT_EDGE
    jge     .give_verdict
    WRITE   "was the best try in a poor position (%d)", dword [best + Verdict.amount]
    RETURN
.give_verdict:
    INVOKE  write_verdict, text, best
    RETURN
ENDPROC

; A verdict as a label on the board: "win 3", "draw", "+40".
;   void write_label(Text *text, const Verdict *verdict)
PROC write_label
    TEMP text, rdi
    TEMP kind, rax
    TEMP amount, rdx
    ENTER_FRAME
    mov     kind.d, [rsi + Verdict.kind]
    mov     amount.d, [rsi + Verdict.amount]
    cmp     kind.d, VERDICT_WINS
    je      .wins
    cmp     kind.d, VERDICT_LOSES
    je      .loses
    cmp     kind.d, VERDICT_DRAWS
    je      .draws
    test    amount.d, amount.d
    js      .negative
    WRITE   "+%d", amount.d
    RETURN
.negative:
    WRITE   "%d", amount.d
    RETURN
.wins:
    WRITE   "win %d", amount.d
    RETURN
.loses:
    WRITE   "lose %d", amount.d
    RETURN
.draws:
    WRITE   "draw"
    RETURN
ENDPROC

; Says which of a list of hints are estimates, with no full stop. Writes nothing, and returns 0, if
; none is.
;   uint32_t write_caveat(Text *text, const Verdict *verdicts, uint32_t count)
PROC write_caveat
    KEEP text, rbx
    KEEP count, r12
    ENTER_FRAME
    mov     text, rdi
    mov     count.d, edx
    INVOKE  count_estimates, rsi, count.d
    test    eax, eax
    jz      .done
    cmp     eax, count.d
    jb      .some
    WRITE   "This board is not solved, so this is an estimate"
    jmp     .written
.some:
    WRITE   "How a move looks is an estimate; the wins, draws and losses are exact"
.written:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; What stands above a list of hints in a game.
;   void write_hints_heading(Text *text, const Verdict *verdicts, uint32_t count)
PROC write_hints_heading
    KEEP text, rbx
    ENTER_FRAME
    mov     text, rdi
    INVOKE  write_caveat, text, rsi, edx
    test    eax, eax
    jnz     .introduced
    WRITE   "With perfect play, counting the winner's own moves from now"
.introduced:
    WRITE   ":"
    RETURN
ENDPROC

; What stands above the hints for a position on its own: whose move it is, or how the game ended.
;   void write_position_heading(Text *text, const Board *board)
PROC write_position_heading
    KEEP text, rbx
    KEEP board, r12
    KEEP mover, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     eax, [board + Board.outcome]
    cmp     eax, DRAWN
    je      .drawn
    cmp     eax, PLAYING
    jne     .won
    INVOKE  side_name, dword [board + Board.turn]
    mov     mover, rax
    WRITE   "%s to move. A win counts %s's own moves, this one included; ", mover, mover
    mov     eax, [board + Board.turn]
    xor     eax, 1
    INVOKE  side_name, eax
    WRITE   "a loss counts %s's moves.", rax
    RETURN
.won:
    sub     eax, X_WON
    INVOKE  side_name, eax
    WRITE   "The game is over: %s has won.", rax
    RETURN
.drawn:
    WRITE   "The game is over: it is a draw."
    RETURN
ENDPROC

; One line of a list of hints: "  column 4: wins in 21  <- best".
;   void write_hint(Text *text, const Board *board, const Verdict *verdict)
; The verdict is on a move of this board.
PROC write_hint
    KEEP text, rbx
    KEEP board, r12
    KEEP verdict, r13
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     verdict, rdx
    WRITE   "  "
    INVOKE  write_move, text, board, dword [verdict + Verdict.choice]
    WRITE   ": "
    INVOKE  write_verdict, text, verdict
    cmp     dword [verdict + Verdict.best], 0
    je      .done
    WRITE   "  <- best"
.done:
    RETURN
ENDPROC

; A hint that stands alone: "Hint: column 4 wins in 21". It is on this move if that has a verdict,
; and otherwise on the best.
;   void write_single_hint(Text *text, const Board *board, const Verdict *verdicts, uint32_t count,
;                          uint32_t move)
; The verdicts are what find_hints gave for this board.
PROC write_single_hint
    KEEP text, rbx
    KEEP board, r12
    KEEP verdicts, r13
    KEEP verdict, r14
    KEEP count, r15
    TEMP move, r8
    ENTER_FRAME
    mov     text, rdi
    mov     board, rsi
    mov     verdicts, rdx
    mov     count.d, ecx
    INVOKE  verdict_on, verdicts, count.d, move.d
    test    rax, rax
    jnz     .chosen
    INVOKE  best_verdict, verdicts, count.d
.chosen:
    mov     verdict, rax
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    je      .estimated
    WRITE   "Hint: "
    jmp     .introduced
.estimated:
    WRITE   "Estimate: "
.introduced:
    INVOKE  write_move, text, board, dword [verdict + Verdict.choice]
    WRITE   " "
    INVOKE  write_verdict, text, verdict
    RETURN
ENDPROC
