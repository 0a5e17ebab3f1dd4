; What makes a rated puzzle, and how hard one is: a 7x6 position in which exactly one move wins, or
; exactly one saves the game.

%include "include/prelude.inc"

FEWEST_CHOICES  equ 3                           ; with two, a guess is right too often
USUAL_CHOICES   equ 4
CHOICE_WORTH    equ 40                          ; for each safe move more or fewer than that
NATURAL_WORTH   equ 100                         ; off if a two-ply search finds the answer, else on

; How many moves do not lose at once; 0 if a win or a block is due, which takes no finding.
;   uint32_t count_choices(const Board *board)
; The board is the standard one, and the game is not over.
PRIVATE count_choices
    KEEP mine, rbx
    KEEP theirs, r12
    ENTER_FRAME
    mov     mine, [rdi + Board.state + Bitboards.mine]
    mov     theirs, [rdi + Board.state + Bitboards.theirs]
    INVOKE  bitboard_wins, mine, theirs
    test    rax, rax
    jnz     .none
    INVOKE  bitboard_wins, theirs, mine
    test    rax, rax
    jnz     .none
    INVOKE  bitboard_safe_moves, mine, theirs
    INVOKE  count_bits, rax
    RETURN
.none:
    xor     eax, eax
    RETURN
ENDPROC

; The one move that keeps a position's win or draw, where there is a choice to make. Otherwise
; NO_MOVE, or SCORE_STOPPED.
;   int32_t only_good_move(const Board *board, const Scorer *scorer)
; The board is the standard one, and the game is not over.
PROC only_good_move
    KEEP board, rbx
    KEEP scorer, r12
    KEEP result, r13
    LOCAL moves, 2 * MAX_CELLS
    ENTER_FRAME
    mov     board, rdi
    mov     scorer, rsi
    INVOKE  count_choices, board
    cmp     eax, FEWEST_CHOICES
    jb      .none
    INVOKE  board_score, board, -1, 1, scorer
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, -1
    je      .none
    mov     result.d, eax

    INVOKE  legal_moves, board, &[moves]
    INVOKE  only_move_scoring, board, &[moves], eax, result.d, scorer
.done:
    RETURN
.none:
    mov     eax, NO_MOVE
    RETURN
ENDPROC

; How many of the winner's moves one must see to be sure of the answer: those of its win or, for a
; draw, those of the slowest loss.
;   uint32_t puzzle_depth(const Annotation *answer)
PRIVATE puzzle_depth
    TEMP answer, rdi
    TEMP verdict, rsi
    TEMP remaining, rcx
    mov     eax, [answer + Annotation.played + Verdict.amount]
    cmp     dword [answer + Annotation.played + Verdict.kind], VERDICT_WINS
    je      .done
    xor     eax, eax
    lea     verdict, [answer + Annotation.verdicts]
    mov     remaining.d, [answer + Annotation.count]
.next_verdict:
    cmp     dword [verdict + Verdict.kind], VERDICT_LOSES
    jne     .considered
    cmp     eax, [verdict + Verdict.amount]
    cmovb   eax, [verdict + Verdict.amount]
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
.done:
    RETURN
ENDPROC

section .rodata
; The rating of an ordinary puzzle, by its depth from 0. Deeper ones count as the last.
depth_ratings: dd 600, 600, 700, 1000, 1250, 1450, 1600, 1750, 1900, 2000, 2100, 2200
DEEPEST equ ($ - depth_ratings) / 4 - 1
section .text

; The rating nearest to this one that a puzzle can have.
;   uint32_t nearest_puzzle_rating(int32_t rating)
PROC nearest_puzzle_rating
    TEMP rating, rdi
    mov     eax, MIN_PUZZLE_RATING
    cmp     rating.d, eax
    cmovl   rating.d, eax
    mov     eax, MAX_PUZZLE_RATING
    cmp     rating.d, eax
    cmovl   eax, rating.d
    RETURN
ENDPROC

; How hard a puzzle is, from MIN_PUZZLE_RATING to MAX_PUZZLE_RATING: by its depth, by the number of
; moves to choose from, and by whether the answer is the move that a two-ply search chooses.
;   uint32_t rate_puzzle(const Board *board, const Annotation *answer)
; The annotation is of the move that only_good_move gave for this board.
PROC rate_puzzle
    KEEP board, rbx
    KEEP answer, r12
    KEEP rating, r13
    LOCAL shallow, Search_size
    LOCAL never_cancelled, 1
    ENTER_FRAME
    mov     board, rdi
    mov     answer, rsi
    INVOKE  puzzle_depth, answer
    mov     ecx, DEEPEST
    cmp     eax, ecx
    cmovb   ecx, eax
    lea     rdx, [depth_ratings]
    mov     rating.d, [rdx + rcx * 4]

    INVOKE  count_choices, board
    sub     eax, USUAL_CHOICES
    imul    eax, CHOICE_WORTH
    lea     rating.d, [rating + rax + NATURAL_WORTH]

    mov     byte [never_cancelled], 0
    INVOKE  limit_search, &[shallow], board, LEVEL_MEDIUM, &[never_cancelled]
    mov     dword [shallow + Search.noise], 0
    INVOKE  search_best_move, &[shallow], board
    cmp     eax, [answer + Annotation.played + Verdict.choice]
    jne     .rated
    sub     rating.d, 2 * NATURAL_WORTH
.rated:
    INVOKE  nearest_puzzle_rating, rating.d
    RETURN
ENDPROC
