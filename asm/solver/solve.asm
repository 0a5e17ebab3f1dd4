; From null-window searches to an exact score, on every board.

%include "include/prelude.inc"
%include "include/grid.inc"

; What is asked, and of which search.
struc Task
    .search:    resq 1                          ; int32_t search(Worker *, const void *, int32_t target)
    .position:  resq 1                          ; in that search's own form
    .stones:    resd 1
    .cells:     resd 1
    .floor:     resd 1
    .ceiling:   resd 1
    .connect:   resd 1
endstruc

; The target of the next search, for a score known to lie from `low` to `high`.
;   int32_t choose_target(int32_t low, int32_t high, uint32_t stones, uint32_t cells)
; A proof that a win exists is cheaper than a proof that it does not, and often overshoots its
; target. So once the winner is known, the targets creep up on the score from the draw.
PRIVATE choose_target
    TEMP low, rdi
    TEMP high, rsi
    TEMP stones, rdx
    TEMP cells, rcx
    TEMP quick_stone, r8
    lea     eax, [low + 1]
    test    low.d, low.d
    jg      .chosen
    mov     eax, high.d
    test    high.d, high.d
    js      .chosen

    ; Quick wins are looked for first: that costs little, and spares proving them loosely. The
    ; earlier in the game, the more it spares, so "quick" means within three eighths of the cells
    ; plus half of the stones.
    lea     quick_stone.d, [cells * 3 + 4]
    lea     quick_stone.d, [quick_stone + stones * 4]
    shr     quick_stone.d, 3
    lea     eax, [cells + 2]
    sub     eax, quick_stone.d
    shr     eax, 1                              ; the score for winning with it
    cmp     eax, high.d
    jle     .chosen                             ; do we win quickly?
    neg     eax
    inc     eax
    cmp     eax, low.d
    jg      .chosen                             ; do we escape a quick loss?

    xor     eax, eax                            ; 0: do we at least draw?  1: do we win?
    test    high.d, high.d
    jz      .chosen
    inc     eax
    test    low.d, low.d
    jz      .chosen
    and     stones.d, 1
    sub     eax, stones.d                       ; either way, first ask whether X wins
.chosen:
    RETURN
ENDPROC

; The same with three to connect, where nearly every game is short, however large the board. So this
; is iterative deepening: it asks about the soonest win that is left to either side.
;   int32_t soonest_target(int32_t low, int32_t high)
PRIVATE soonest_target
    TEMP low, rdi
    TEMP high, rsi
    lea     eax, [low + 1]
    add     low.d, high.d
    cmovns  eax, high.d
    RETURN
ENDPROC

; Searches until the bounds on a score meet, and returns that; or SCORE_STOPPED. It stops as soon
; as they lie outside the task's floor and ceiling.
;   int32_t narrow(Worker *worker, const Task *task)
; The game is not over within two plies.
PRIVATE narrow
    KEEP worker, rbx
    KEEP task, r12
    KEEP low, r13
    KEEP high, r14
    KEEP asked, r15
    ENTER_FRAME
    mov     worker, rdi
    mov     task, rsi
    mov     edi, [task + Task.stones]
    INVOKE  win_score, &[rdi + 4], dword [task + Task.cells]
    mov     low.d, eax
    neg     low.d
    mov     edi, [task + Task.stones]
    INVOKE  win_score, &[rdi + 3], dword [task + Task.cells]
    mov     high.d, eax
    cmp     dword [task + Task.connect], 3
    je      .next_search                        ; deepening starts from the soonest win, whatever is asked
    cmp     low.d, [task + Task.floor]
    cmovl   low.d, [task + Task.floor]
    cmp     high.d, [task + Task.ceiling]
    cmovg   high.d, [task + Task.ceiling]

.next_search:
    cmp     low.d, high.d
    jge     .known
    cmp     low.d, [task + Task.ceiling]
    jge     .known
    cmp     high.d, [task + Task.floor]
    jle     .known
    mov     rax, high
    shl     rax, 32
    or      rax, low
    mov     [worker + Worker.bounds], rax       ; both at once, for any thread that is watching
    cmp     dword [task + Task.connect], 3
    jne     .longer_game
    INVOKE  soonest_target, low.d, high.d
    jmp     .search
.longer_game:
    INVOKE  choose_target, low.d, high.d, dword [task + Task.stones], dword [task + Task.cells]
.search:
    mov     asked.d, eax
    INVOKE  [task + Task.search], worker, [task + Task.position], asked.d
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, asked.d
    cmovge  low.d, eax
    cmovl   high.d, eax
    jmp     .next_search
.known:
    mov     eax, low.d
.done:
    RETURN
ENDPROC

; Brings the score in eax within a task's floor and ceiling.
%macro CLAMP_SCORE 1.nolist
    cmp     eax, [%1 + Task.floor]
    cmovl   eax, [%1 + Task.floor]
    cmp     eax, [%1 + Task.ceiling]
    cmovg   eax, [%1 + Task.ceiling]
%endmacro

; The score for the side to move on 7x6, brought within `floor` to `ceiling`; or SCORE_STOPPED.
; The narrower the range, the less is searched.
;   int32_t solver_score(Worker *worker, const Bitboards *position, int32_t floor, int32_t ceiling)
; Nobody has a four, floor <= ceiling, and the worker's path is not PATH_PLAIN.
PROC solver_score
    KEEP worker, rbx
    KEEP position, r12
    LOCAL task, Task_size
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    mov     [task + Task.floor], edx
    mov     [task + Task.ceiling], ecx
    INVOKE  immediate_score, position
    cmp     eax, SCORE_NONE
    jne     .known
    INVOKE  book_score, [worker + Worker.book], position
    cmp     eax, SCORE_NONE
    jne     .known

    mov     rdi, [position + Bitboards.mine]
    or      rdi, [position + Bitboards.theirs]
    INVOKE  count_bits, rdi
    mov     [task + Task.stones], eax
    mov     dword [task + Task.cells], CELLS
    mov     dword [task + Task.connect], 4
    mov     [task + Task.position], position
    INVOKE  standard_search, dword [worker + Worker.path]
    mov     [task + Task.search], rax
    INVOKE  narrow, worker, &[task]
    cmp     eax, SCORE_STOPPED
    je      .done
.known:
    CLAMP_SCORE task
.done:
    RETURN
ENDPROC

; The same on any board.
;   int32_t grid_score(Worker *worker, const Grid *position, int32_t floor, int32_t ceiling)
; Nobody has a line, floor <= ceiling, and choose_search has prepared the worker for this board.
PROC grid_score
    KEEP worker, rbx
    KEEP position, r12
    LOCAL task, Task_size
    LOCAL bitboards, Bitboards_size
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    mov     [task + Task.floor], edx
    mov     [task + Task.ceiling], ecx
    cmp     qword [worker + Worker.search], 0
    je      .standard
    INVOKE  grid_immediate_score, position
    cmp     eax, SCORE_NONE
    jne     .known
    INVOKE  grid_book_score, [worker + Worker.grid_book], position
    cmp     eax, SCORE_NONE
    jne     .known

    mov     eax, [position + Grid.stones]
    mov     [task + Task.stones], eax
    CELLS_OF eax, position
    mov     [task + Task.cells], eax
    mov     eax, [position + Grid.connect]
    mov     [task + Task.connect], eax
    mov     [task + Task.position], position
    mov     rax, [worker + Worker.search]
    mov     [task + Task.search], rax
    INVOKE  narrow, worker, &[task]
    cmp     eax, SCORE_STOPPED
    je      .done
.known:
    CLAMP_SCORE task
.done:
    RETURN

.standard:
    INVOKE  bitboards_of_grid, &[bitboards], position
    INVOKE  solver_score, worker, &[bitboards], dword [task + Task.floor], dword [task + Task.ceiling]
    RETURN
ENDPROC
