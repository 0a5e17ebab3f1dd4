; What the search learns from a map that fails. The solver finds the first move of the losing game
; that threw the result away. That choice, with the few before it, is kept as a *pitfall*: any other
; map can be tried against it in a few instructions, where playing the map out takes thousands.

%include "coach/strategy/strategy.inc"

; A question to the solver is charged as this many nodes, doubled for each four empty cells. Its real
; count is not used, so what is found does not depend on the solver's table or its threads.
QUESTION_NODES  equ 2
PLANES_IN_USE   equ 3                           ; the search has no use for 8 and 9

; Puts a position in a mapper's grid, with the owner to move.
;   void set_position(Mapper *mapper, uint64_t owner, uint64_t defender)
PROC set_position
    KEEP mapper, rbx
    ENTER_FRAME
    mov     mapper, rdi
    mov     [mapper + Grid.mine], rsi
    mov     [mapper + Grid.theirs], rdx
    INVOKE  count_bits, &[rsi + rdx]
    mov     [mapper + Grid.stones], eax
    RETURN
ENDPROC

; 1 if the owner's move to a cell keeps the result, and otherwise 0. If the solver is stopped, that
; halts the mapper.
;   uint32_t keeps_result(Mapper *mapper, uint64_t owner, uint64_t defender, uint64_t cell)
; The cell is playable, and nobody has a line.
PROC keeps_result
    KEEP mapper, rbx
    KEEP key, r12
    KEEP memo, r13
    KEEP cell, r14
    TEMP owner, rsi
    TEMP defender, rdx
    ENTER_FRAME
    mov     mapper, rdi
    mov     cell, rcx
    lea     rax, [owner + cell]
    POSITION_KEY key, mapper, rax, defender
    HASH    memo, key
    and     memo.d, ANSWER_SLOTS - 1
    imul    memo.d, memo.d, Memo_size
    lea     memo, [mapper + Mapper.answers + memo]
    cmp     [memo + Memo.key], key
    je      .known

    INVOKE  set_position, mapper, owner, defender
    CELLS_OF ecx, mapper
    sub     ecx, [mapper + Grid.stones]
    shr     ecx, 2
    mov     eax, QUESTION_NODES
    shl     eax, cl
    add     [mapper + Mapper.nodes], rax
    INVOKE  column_of_cell, mapper, cell
    mov     ecx, [mapper + Mapper.must_win]     ; also the least score that will do
    lea     edx, [rcx - 1]
    INVOKE  grid_move_score, mapper, eax, edx, ecx, [mapper + Mapper.scorer]
    cmp     eax, SCORE_STOPPED
    je      .stopped
    xor     ecx, ecx
    cmp     eax, [mapper + Mapper.must_win]
    setge   cl
    mov     [memo + Memo.key], key
    mov     [memo + Memo.value], rcx
.known:
    mov     eax, [memo + Memo.value]
    RETURN
.stopped:
    mov     dword [mapper + Mapper.halted], 1
    xor     eax, eax
    RETURN
ENDPROC

; Those of the owner's moves that keep the result.
;   uint64_t good_cells(Mapper *mapper, uint64_t owner, uint64_t defender, uint64_t cells)
; There is at least one cell, and each is playable.
PROC good_cells
    KEEP mapper, rbx
    KEEP owner, r12
    KEEP defender, r13
    KEEP untried, r14
    KEEP good, r15
    ENTER_FRAME
    mov     mapper, rdi
    mov     owner, rsi
    mov     defender, rdx
    mov     untried, rcx
    mov     good, rcx
.next_cell:
    LOWEST  rcx, untried
    INVOKE  keeps_result, mapper, owner, defender, rcx
    test    eax, eax
    jnz     .judged
    LOWEST  rcx, untried
    xor     good, rcx
.judged:
    DROP_LOWEST untried, rax
    jnz     .next_cell
    mov     rax, good
    RETURN
ENDPROC

; Keeps the pitfall of the game that has just beaten the map, and returns it. Returns null if the
; result was gone before the map began, or the solver was stopped.
;   Pitfall *learn_pitfall(Mapper *mapper)
PROC learn_pitfall
    KEEP mapper, rbx
    KEEP turn, r12
    TEMP pitfall, rdx
    LOCAL found, Pitfall_size
    ENTER_FRAME
    mov     mapper, rdi
    CLEAR   Pitfall, [found]
    lea     turn, [mapper + Mapper.turns - MapTurn_size]
.next_turn:
    add     turn, MapTurn_size
    mov     rcx, [turn + MapTurn.chosen]
    test    rcx, rcx
    jz      .nothing_to_learn
    cmp     rcx, [turn + MapTurn.options]
    je      .next_turn                          ; there was no choice
    INVOKE  keeps_result, mapper, [turn + MapTurn.owner], [turn + MapTurn.defender], rcx
    test    eax, eax
    jz      .at_fault

%assign age PITFALL_DEPTH - 1                   ; a sound choice: it pushes the earlier ones back
%rep PITFALL_DEPTH - 1
    movdqu  xmm0, [found + Pitfall.earlier + (age - 1) * MapChoice_size]
    movdqu  [found + Pitfall.earlier + age * MapChoice_size], xmm0
    %assign age age - 1
%endrep
    mov     rax, [turn + MapTurn.options]
    mov     [found + Pitfall.earlier + MapChoice.options], rax
    mov     rax, [turn + MapTurn.chosen]
    mov     [found + Pitfall.earlier + MapChoice.chosen], rax
    jmp     .next_turn

.at_fault:
    mov     rcx, [turn + MapTurn.options]
    mov     [found + Pitfall.options], rcx
    INVOKE  good_cells, mapper, [turn + MapTurn.owner], [turn + MapTurn.defender], rcx
    test    rax, rax
    jz      .nothing_to_learn
    mov     [found + Pitfall.good], rax
    mov     qword [found + Pitfall.weight], 1
    mov     pitfall, [mapper + Mapper.pitfall_count]
    inc     qword [mapper + Mapper.pitfall_count]
    and     pitfall.d, MAX_PITFALLS - 1
    imul    pitfall.d, pitfall.d, Pitfall_size
    lea     pitfall, [mapper + Mapper.pitfalls + pitfall]
    COPY    Pitfall, [pitfall], [found]
    mov     rax, pitfall
    RETURN
.nothing_to_learn:
    xor     eax, eax
    RETURN
ENDPROC

; Points at the first pitfall and past the last. Changes rax.
%macro ALL_PITFALLS 3.nolist                    ; first, past the last, mapper
    mov     eax, MAX_PITFALLS
    cmp     rax, [%3 + Mapper.pitfall_count]
    cmova   rax, [%3 + Mapper.pitfall_count]
    lea     %1, [%3 + Mapper.pitfalls]
    imul    %2, rax, Pitfall_size
    add     %2, %1
%endmacro

; Jumps if a map avoids a pitfall. Changes r10 and r11.
%macro IF_AVOIDED 3.nolist                      ; pitfall, map, label
    mov     r10, [%1 + Pitfall.options]
    HIGHEST_DIGIT r10, %2, r11, PLANES_IN_USE
    test    r10, [%1 + Pitfall.good]
    jnz     %3
    %assign %%choice Pitfall.earlier
    %rep PITFALL_DEPTH
        mov     r10, [%1 + %%choice + MapChoice.options]
        HIGHEST_DIGIT r10, %2, r11, PLANES_IN_USE
        cmp     r10, [%1 + %%choice + MapChoice.chosen]
        jne     %3
        %assign %%choice %%choice + MapChoice_size
    %endrep
%endmacro

; The weight of the pitfalls that a map falls into; or, once that reaches `enough`, the weight so far.
;   uint64_t weigh_pitfalls(Mapper *mapper, const Map *map, uint64_t enough)
PROC weigh_pitfalls
    TEMP mapper, rdi
    TEMP map, rsi
    TEMP enough, rdx
    TEMP pitfall, rcx
    TEMP past_last, r8
    TEMP tried, r9
    ALL_PITFALLS pitfall, past_last, mapper
    xor     eax, eax
    xor     tried.d, tried.d
.next_pitfall:
    cmp     pitfall, past_last
    je      .done
    inc     tried.d
    IF_AVOIDED pitfall, map, .weighed
    add     rax, [pitfall + Pitfall.weight]
    cmp     rax, enough
    jae     .done
.weighed:
    add     pitfall, Pitfall_size
    jmp     .next_pitfall
.done:
    shr     tried.d, 3                          ; eight of them take about as long as a node
    inc     tried.d
    add     [mapper + Mapper.nodes], tried
    RETURN
ENDPROC

; Adds to the weight of each pitfall that the mapper's map falls into, so that a stubborn one comes
; to outweigh the rest. Returns one of them at random, or null if there is none.
;   Pitfall *stumble(Mapper *mapper)
PROC stumble
    KEEP mapper, rbx
    KEEP pitfall, r12
    KEEP past_last, r13
    KEEP count, r14
    KEEP drawn, r15
    ENTER_FRAME
    mov     mapper, rdi
    ALL_PITFALLS pitfall, past_last, mapper
    xor     count.d, count.d
    xor     drawn.d, drawn.d
.next_pitfall:
    cmp     pitfall, past_last
    je      .done
    IF_AVOIDED pitfall, mapper + Mapper.map, .passed
    inc     qword [pitfall + Pitfall.weight]
    inc     count.d
    INVOKE  random_below, &[mapper + Mapper.random], count.d
    test    eax, eax                            ; the nth replaces the draw one time in n
    cmovz   drawn, pitfall
.passed:
    add     pitfall, Pitfall_size
    jmp     .next_pitfall
.done:
    mov     rax, drawn
    RETURN
ENDPROC

; Gives every pitfall the same weight again.
;   void level_pitfalls(Mapper *mapper)
PROC level_pitfalls
    TEMP mapper, rdi
    TEMP pitfall, rcx
    TEMP past_last, rdx
    ALL_PITFALLS pitfall, past_last, mapper
.next_pitfall:
    cmp     pitfall, past_last
    je      .done
    mov     qword [pitfall + Pitfall.weight], 1
    add     pitfall, Pitfall_size
    jmp     .next_pitfall
.done:
    RETURN
ENDPROC
