; From null-window searches to an exact score, on every board.

%include "include/prelude.inc"
%include "include/grid.inc"

; What is asked, and of which search.
struc Task
    .search:    resq 1                          ; int32_t search(void *searcher, const void *, int32_t target)
    .position:  resq 1                          ; in that search's own form
    .bounds:    resq 1                          ; where to show the Bounds so far
    .target:    resd 1                          ; of the latest search
    .stones:    resd 1
    .cells:     resd 1
    .floor:     resd 1
    .ceiling:   resd 1
    .connect:   resd 1
endstruc

; A win within so many plies is cheap to find or to rule out, on any board. Looking for it first keeps
; a search from wandering among longer wins, which with this many empty cells may take very long.
SHORT_PLIES     equ 9
MANY_EMPTIES    equ 28

; The target that asks whether either side wins by a stone of the game; 0 if both answers are known.
;   int32_t probe_target(int32_t low, int32_t high, uint32_t stone, uint32_t cells)
PRIVATE probe_target
    TEMP low, rdi
    TEMP high, rsi
    TEMP stone, rdx
    TEMP cells, rcx
    lea     eax, [cells + 2]
    sub     eax, stone.d
    shr     eax, 1                              ; the score for winning with it
    cmp     eax, high.d
    jle     .chosen                             ; do we win by then?
    neg     eax
    inc     eax
    cmp     eax, low.d
    jg      .chosen                             ; do we last beyond it?
    xor     eax, eax
.chosen:
    RETURN
ENDPROC

; The target of the next search, for a score known to lie from `low` to `high`.
;   int32_t choose_target(const Task *task, int32_t low, int32_t high)
; A question of who wins goes the same way as one of the exact score, and only stops sooner.
PRIVATE choose_target
    KEEP task, rbx
    KEEP low, r12
    KEEP high, r13
    TEMP stone, rdx
    TEMP cells, rcx
    ENTER_FRAME
    mov     task, rdi
    mov     low.d, esi
    mov     high.d, edx
    test    low.d, low.d
    jg      .within_window
    test    high.d, high.d
    js      .within_window

    ; 1. Short wins, unless the task itself asks about nothing longer.
    mov     stone.d, [task + Task.stones]
    mov     cells.d, [task + Task.cells]
    lea     eax, [stone + MANY_EMPTIES]
    cmp     eax, cells.d
    ja      .quick_wins
    add     stone.d, SHORT_PLIES
    INVOKE  probe_target, low.d, high.d, stone.d, cells.d
    test    eax, eax
    jz      .quick_wins
    js      .chosen
    cmp     eax, [task + Task.floor]
    jg      .chosen

    ; 2. Quick wins: that costs little, and spares proving them loosely. The earlier in the game, the
    ;    more it spares, so "quick" means within three eighths of the cells plus half of the stones.
.quick_wins:
    cmp     dword [task + Task.floor], 0
    jge     .within_window
    cmp     dword [task + Task.ceiling], 0
    jle     .within_window
    mov     cells.d, [task + Task.cells]
    imul    stone.d, [task + Task.stones], 4
    lea     eax, [cells * 3 + 4]
    add     stone.d, eax
    shr     stone.d, 3
    INVOKE  probe_target, low.d, high.d, stone.d, cells.d
    test    eax, eax
    jnz     .chosen

    ; 3. A proof that a win exists is cheaper than a proof that it does not, and often overshoots its
    ;    target. So once the winner is known, the targets creep up on the score from the draw.
.within_window:
    cmp     low.d, [task + Task.floor]
    cmovl   low.d, [task + Task.floor]
    cmp     high.d, [task + Task.ceiling]
    cmovg   high.d, [task + Task.ceiling]
    lea     eax, [low + 1]
    test    low.d, low.d
    jns     .chosen
    mov     eax, high.d
    test    high.d, high.d
    jle     .chosen

    ; 4. Whether X wins: 1 asks if we do, and 0 if we at least draw.
    mov     eax, [task + Task.stones]
    not     eax
    and     eax, 1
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
;   int32_t narrow(void *searcher, Task *task)
; The game is not over within two plies.
PRIVATE narrow
    KEEP searcher, rbx
    KEEP task, r12
    KEEP low, r13
    KEEP high, r14
    ENTER_FRAME
    mov     searcher, rdi
    mov     task, rsi
    mov     edi, [task + Task.stones]
    INVOKE  win_score, &[rdi + 4], dword [task + Task.cells]
    mov     low.d, eax
    neg     low.d
    mov     edi, [task + Task.stones]
    INVOKE  win_score, &[rdi + 3], dword [task + Task.cells]
    mov     high.d, eax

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
    mov     rcx, [task + Task.bounds]
    mov     [rcx], rax                          ; both at once, for any thread that is watching
    cmp     dword [task + Task.connect], 3
    jne     .longer_game
    INVOKE  soonest_target, low.d, high.d
    jmp     .search
.longer_game:
    INVOKE  choose_target, task, low.d, high.d
.search:
    mov     [task + Task.target], eax
    INVOKE  [task + Task.search], searcher, [task + Task.position], eax
    cmp     eax, SCORE_STOPPED
    je      .done
    cmp     eax, [task + Task.target]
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

; Makes a task about a Grid. Changes eax.
%macro SET_GRID 2.nolist                        ; task, grid
    mov     eax, [%2 + Grid.stones]
    mov     [%1 + Task.stones], eax
    CELLS_OF eax, %2
    mov     [%1 + Task.cells], eax
    mov     eax, [%2 + Grid.connect]
    mov     [%1 + Task.connect], eax
    mov     [%1 + Task.position], %2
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
    lea     rax, [worker + Worker.bounds]
    mov     [task + Task.bounds], rax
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

    SET_GRID task, position
    mov     rax, [worker + Worker.search]
    mov     [task + Task.search], rax
    lea     rax, [worker + Worker.bounds]
    mov     [task + Task.bounds], rax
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

; Stands in for a search: the bound that a ledger has, or SCORE_STOPPED if the unit is open.
;   int32_t look_up_bound(const Ledger *ledger, const Grid *position, int32_t target)
PRIVATE look_up_bound
    KEEP target, rbx
    LOCAL fork, Fork_size
    ENTER_FRAME
    mov     target.d, edx
    INVOKE  examine_unit, rdi, rsi, target.d, &[fork]
    mov     ecx, eax
    mov     eax, SCORE_STOPPED
    cmp     ecx, UNIT_YES
    cmove   eax, target.d
    dec     target.d
    cmp     ecx, UNIT_NO
    cmove   eax, target.d
    RETURN
ENDPROC

; As grid_score, from what a ledger holds. If that is not enough, returns SCORE_STOPPED, with the bounds
; so far and the next question.
;   int32_t ledger_score(const Ledger *ledger, const Grid *position, int32_t floor, int32_t ceiling,
;                        Outlook *outlook)
; Nobody has a line, and floor <= ceiling.
PROC ledger_score
    KEEP ledger, rbx
    KEEP position, r12
    KEEP outlook, r13
    LOCAL task, Task_size
    ENTER_FRAME
    mov     ledger, rdi
    mov     position, rsi
    mov     [task + Task.floor], edx
    mov     [task + Task.ceiling], ecx
    mov     outlook, r8
    INVOKE  grid_immediate_score, position
    cmp     eax, SCORE_NONE
    jne     .known

    SET_GRID task, position
    lea     rax, [look_up_bound]
    mov     [task + Task.search], rax
    lea     rax, [outlook + Outlook.bounds]
    mov     [task + Task.bounds], rax
    INVOKE  narrow, ledger, &[task]
    cmp     eax, SCORE_STOPPED
    je      .still_open
.known:
    CLAMP_SCORE task
    RETURN
.still_open:
    mov     ecx, [task + Task.target]
    mov     [outlook + Outlook.target], ecx
    RETURN
ENDPROC
