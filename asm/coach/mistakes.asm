; What a mistake is, and the review of a game. That runs from the last move to the first, so that
; each search finds the next position in the transposition table.

%include "include/prelude.inc"

; Where nothing is solved, a move whose estimate is this far below the best is a mistake.
ESTIMATED_MISTAKE equ 80
; The solver's wins and losses of more moves than this lie beyond the sight of an estimate.
MOVES_IN_SIGHT    equ 3

; A verdict's value, to be set against an estimate. A distant result counts only as a clear
; advantage: the move that merely looks as good or as bad may well lead to it too.
;   int32_t comparable_value(const Verdict *verdict)
PRIVATE comparable_value
    TEMP verdict, rdi
    mov     eax, [verdict + Verdict.value]
    cmp     dword [verdict + Verdict.proof], NOT_PROVEN
    je      .done
    cmp     dword [verdict + Verdict.amount], MOVES_IN_SIGHT
    jle     .done
    mov     eax, 2 * ESTIMATED_MISTAKE
    cmp     dword [verdict + Verdict.kind], VERDICT_WINS
    je      .done
    neg     eax
.done:
    RETURN
ENDPROC

; 1 if a move is a mistake: it changes the result or, where that is not known, its value falls
; far short of the best.
;   uint32_t is_mistake(const Verdict *best, const Verdict *played)
PROC is_mistake
    KEEP best, rbx
    KEEP played, r12
    KEEP played_value, r13
    ENTER_FRAME
    mov     best, rdi
    mov     played, rsi
    mov     eax, [best + Verdict.kind]
    cmp     eax, VERDICT_LOSES
    je      .no                                 ; there is nothing left to lose
    cmp     eax, VERDICT_ESTIMATE
    je      .by_value
    cmp     dword [played + Verdict.kind], VERDICT_ESTIMATE
    je      .by_value
    cmp     eax, [played + Verdict.kind]
    je      .no
.yes:
    mov     eax, 1
    RETURN
.by_value:
    INVOKE  comparable_value, played
    mov     played_value.d, eax
    INVOKE  comparable_value, best
    sub     eax, played_value.d
    cmp     eax, ESTIMATED_MISTAKE
    jge     .yes
.no:
    xor     eax, eax
    RETURN
ENDPROC

; The mark that the played move earns: MARK_BEST, MARK_SLOWER or MARK_MISTAKE.
;   uint32_t mark_for(const Verdict *best, const Verdict *played)
PRIVATE mark_for
    TEMP best, rdi
    TEMP played, rsi
    ENTER_FRAME
    cmp     dword [played + Verdict.best], 0
    jne     .best
    INVOKE  is_mistake, best, played
    test    eax, eax
    jnz     .mistake
    mov     eax, MARK_SLOWER
    RETURN
.best:
    mov     eax, MARK_BEST
    RETURN
.mistake:
    mov     eax, MARK_MISTAKE
    RETURN
ENDPROC

; Lists the moves to recommend: after an exact mistake, all that are known to hold the result;
; otherwise those with the highest value.
;   void list_better_moves(Annotation *annotation)
; The verdicts, the best of them and the mark are filled in.
PRIVATE list_better_moves
    KEEP annotation, rbx
    KEEP verdict, r12
    KEEP remaining, r13
    KEEP count, r14
    ENTER_FRAME
    mov     annotation, rdi
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
    xor     count.d, count.d
.next_verdict:
    mov     eax, [verdict + Verdict.value]
    cmp     eax, [annotation + Annotation.best + Verdict.value]
    je      .recommend
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    jne     .considered
    cmp     dword [annotation + Annotation.exact], 0
    je      .considered
    INVOKE  is_mistake, &[annotation + Annotation.best], verdict
    test    eax, eax
    jnz     .considered
.recommend:
    mov     eax, [verdict + Verdict.choice]
    mov     [annotation + Annotation.better + count * 2], ax
    inc     count.d
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
    mov     [annotation + Annotation.better_count], count.d
    RETURN
ENDPROC

; Reviews one move. Returns 0 if cancelled.
;   uint32_t annotate_move(const Board *board, uint32_t move, const Annotation *next,
;                          Annotation *annotation, const Scorer *scorer)
; The move is legal. `next` is the annotation of the reply, or null if there was none.
PROC annotate_move
    KEEP board, rbx
    KEEP move, r12
    KEEP annotation, r13
    KEEP verdicts, r14
    KEEP scorer, r15
    TEMP next, rdx
    TEMP reply, rcx
    ENTER_FRAME
    mov     board, rdi
    mov     move.d, esi
    mov     annotation, rcx
    mov     scorer, r8
    lea     verdicts, [annotation + Annotation.verdicts]
    xor     reply.d, reply.d
    test    next, next
    jz      .judge
    lea     reply, [next + Annotation.best]
.judge:
    INVOKE  judge_moves, board, LEVEL_HARD, move.d, reply, verdicts, scorer
    test    eax, eax
    jz      .cancelled
    mov     [annotation + Annotation.count], eax
    mov     eax, [board + Board.turn]
    mov     [annotation + Annotation.side], eax
    INVOKE  best_verdict, verdicts, dword [annotation + Annotation.count]
    INVOKE  copy_verdict, &[annotation + Annotation.best], rax
    INVOKE  verdict_on, verdicts, dword [annotation + Annotation.count], move.d
    INVOKE  copy_verdict, &[annotation + Annotation.played], rax
    INVOKE  mark_for, &[annotation + Annotation.best], &[annotation + Annotation.played]
    mov     [annotation + Annotation.mark], eax
    mov     dword [annotation + Annotation.exact], 0
    cmp     dword [annotation + Annotation.best + Verdict.proof], PROVEN_BEST
    jne     .exactness_known
    cmp     dword [annotation + Annotation.played + Verdict.proof], NOT_PROVEN
    setne   [annotation + Annotation.exact]
.exactness_known:
    INVOKE  list_better_moves, annotation
    INVOKE  find_fault, board, annotation, scorer
    RETURN
.cancelled:
    xor     eax, eax
    RETURN
ENDPROC

; The index of the move that decided a game: its last mistake, or -1 if there was none. Where
; verdicts are estimates, what looked like a mistake by the winner cannot have decided it.
;   int32_t turning_point(const Annotation *annotations, uint32_t count, const Board *last_board)
PROC turning_point
    TEMP annotations, rdi
    TEMP last_board, rdx
    TEMP index, rax
    TEMP annotation, rcx
    mov     index.d, esi
.earlier_move:
    dec     index.d
    js      .done
    imul    annotation, index, Annotation_size
    add     annotation, annotations
    cmp     dword [annotation + Annotation.mark], MARK_MISTAKE
    jne     .earlier_move
    cmp     dword [last_board + Board.solved_by], UNSOLVED
    jne     .done
    mov     r8d, [annotation + Annotation.side]
    add     r8d, X_WON                          ; the outcome if the side that moved has won
    cmp     r8d, [last_board + Board.outcome]
    je      .earlier_move
.done:
    RETURN
ENDPROC

; The index of the loser's last turn, if by then every move lost at once; otherwise -1.
;   int32_t hopeless_turn(const Annotation *annotations, uint32_t count, const Board *last_board)
PROC hopeless_turn
    TEMP annotations, rdi
    TEMP count, rsi
    TEMP last_board, rdx
    TEMP best, rcx
    cmp     dword [last_board + Board.outcome], PLAYING
    je      .none
    mov     eax, count.d
    sub     eax, 2
    jb      .none
    imul    best, rax, Annotation_size
    lea     best, [annotations + best + Annotation.best]
    cmp     dword [best + Verdict.kind], VERDICT_LOSES
    jne     .none
    cmp     dword [best + Verdict.amount], 1
    jne     .none
    RETURN
.none:
    mov     eax, -1
    RETURN
ENDPROC
