; A long solve as a tree of *units*. A unit asks whether a position scores at least some target. The
; host tries one on a budget of nodes, and keeps the answer in a Ledger; one that outlasts the budget is
; *split*, and each move from it makes a unit of its own. Nothing here searches: it only combines the
; ledger's answers, whichever process found them.

%include "include/prelude.inc"
%include "include/grid.inc"

; Makes the unit that follows a move, and returns its target: the opponent's, by negamax.
;   int32_t unit_after(Grid *after, const Grid *position, uint32_t column, int32_t target)
; The move is legal.
PROC unit_after
    KEEP after, rbx
    KEEP position, r12
    KEEP target, r13
    ENTER_FRAME
    mov     after, rdi
    mov     position, rsi
    mov     target.d, ecx
    INVOKE  grid_landing, position, edx
    INVOKE  grid_place, after, position, eax
    mov     eax, 1
    sub     eax, target.d
    RETURN
ENDPROC

; A bit for each column that has a move after which the opponent cannot win at once.
;   uint32_t safe_columns_of(const Grid *position)
; The side to move cannot win at once.
PRIVATE safe_columns_of
    KEEP position, rbx
    KEEP column, r12
    KEEP columns, r13
    LOCAL safe, Cells_size
    ENTER_FRAME
    mov     position, rdi
    INVOKE  grid_safe_moves, position, &[safe]
    xor     columns.d, columns.d
    xor     column.d, column.d
.next_column:
    INVOKE  grid_landing, position, column.d
    cmp     eax, NO_MOVE
    je      .considered
    bt      [safe], eax
    jnc     .considered
    bts     columns.d, column.d
.considered:
    inc     column.d
    cmp     column.d, [position + Grid.width]
    jb      .next_column
    mov     eax, columns.d
    RETURN
ENDPROC

; Lists the safe columns as a search that has just run out of nodes ranked them, and returns how many
; there are. Where it did not rank them, the centre comes first.
;   uint32_t order_of_stopped_search(const Worker *worker, const Grid *position, uint8_t *order)
; The side to move cannot win at once.
PROC order_of_stopped_search
    KEEP worker, rbx
    KEEP position, r12
    KEEP order, r13
    TEMP columns, r8
    TEMP count, r9
    TEMP column, rcx
    TEMP place, rdx
    TEMP key, rax                               ; the rank, above the distance from the centre
    LOCAL keys, 8 * MAX_GRID_SIDE
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    mov     order, rdx
    INVOKE  safe_columns_of, position
    mov     columns.d, eax
    xor     count.d, count.d
.next_column:
    bsf     column.d, columns.d
    jz      .sorted
    btr     columns.d, column.d
    lea     esi, [column * 2 + 1]
    sub     esi, [position + Grid.width]
    imul    esi, esi
    movsxd  key, dword [worker + Worker.root_ranks + count * 4]
    shl     key, 8
    add     key, rsi

    ; An insertion sort.
    mov     place.d, count.d
.make_room:
    test    place.d, place.d
    jz      .insert
    mov     rsi, [keys + place * 8 - 8]
    cmp     rsi, key
    jle     .insert
    mov     [keys + place * 8], rsi
    movzx   esi, byte [order + place - 1]
    mov     [order + place], sil
    dec     place.d
    jmp     .make_room
.insert:
    mov     [keys + place * 8], key
    mov     [order + place], column.b
    inc     count.d
    jmp     .next_column
.sorted:
    mov     eax, count.d
    RETURN
ENDPROC

; Turns the order that the ledger gave into a list of every move that needs a unit, and returns how
; many there are. So no order, however wrong, can make an answer wrong. In a position that is its own
; mirror image, a move stands for its mirror image too.
;   uint32_t list_moves(const Grid *position, const uint8_t *order, uint8_t *moves)
; The side to move cannot win at once.
PRIVATE list_moves
    KEEP position, rbx
    KEEP order, r12
    KEEP moves, r13
    KEEP unlisted, r14
    TEMP count, rax
    TEMP index, rdx
    TEMP column, rcx
    TEMP asymmetry, r8
    LOCAL mirrored, Grid_size
    ENTER_FRAME
    mov     position, rdi
    mov     order, rsi
    mov     moves, rdx
    INVOKE  safe_columns_of, position
    mov     unlisted.d, eax
    INVOKE  grid_mirror, &[mirrored], position
    movdqa  xmm0, [mirrored + Grid.mine]
    movdqa  xmm1, [mirrored + Grid.theirs]
    pxor    xmm0, [position + Grid.mine]
    pxor    xmm1, [position + Grid.theirs]
    por     xmm0, xmm1
    TEST_CELLS xmm0
    mov     asymmetry.d, eax

    xor     count.d, count.d
    xor     index.d, index.d
.next_move:
    bsf     column.d, unlisted.d                ; past the end of the order, from the left
    jz      .listed
    cmp     index.d, MAX_GRID_SIDE
    je      .chosen
    movzx   column.d, byte [order + index]
    inc     index.d
.chosen:
    btr     unlisted.d, column.d
    jnc     .next_move
    mov     [moves + count], column.b
    inc     count.d
    test    asymmetry.d, asymmetry.d
    jnz     .next_move
    not     column.d
    add     column.d, [position + Grid.width]
    btr     unlisted.d, column.d
    jmp     .next_move
.listed:
    RETURN
ENDPROC

; What is known of a unit: UNIT_YES, UNIT_NO or UNIT_UNTRIED; or UNIT_SPLIT, with its moves. An answer
; that follows from those of its moves is entered in the ledger.
;   uint32_t examine_unit(const Ledger *ledger, const Grid *position, int32_t target, Fork *fork)
; Nobody has a line.
PROC examine_unit
    KEEP ledger, rbx
    KEEP position, r12
    KEEP target, r13
    KEEP fork, r14
    KEEP index, r15
    LOCAL count, 4
    LOCAL order, MAX_GRID_SIDE
    LOCAL moves, MAX_GRID_SIDE
    LOCAL after, Grid_size
    LOCAL unused_fork, Fork_size
    ENTER_FRAME
    mov     ledger, rdi
    mov     position, rsi
    mov     target.d, edx
    mov     fork, rcx

    ; 1. The rules, and then the ledger.
    INVOKE  grid_immediate_score, position
    cmp     eax, SCORE_NONE
    jne     .by_rule
    INVOKE  [ledger + Ledger.recall], [ledger + Ledger.context], position, target.d, &[order]
    cmp     eax, UNIT_SPLIT
    jne     .done

    ; 2. One move that holds the opponent below their target is enough.
    INVOKE  list_moves, position, &[order], &[moves]
    mov     [count], eax
    mov     dword [fork + Fork.refuted], 0
    mov     dword [fork + Fork.open], 0
    xor     index.d, index.d
.next_move:
    movzx   edx, byte [moves + index]
    INVOKE  unit_after, &[after], position, edx, target.d
    INVOKE  examine_unit, ledger, &[after], eax, &[unused_fork]
    cmp     eax, UNIT_NO
    je      .reached
    cmp     eax, UNIT_YES
    je      .refuted
    mov     eax, [fork + Fork.open]
    mov     cl, [moves + index]
    mov     [fork + Fork.columns + rax], cl
    inc     dword [fork + Fork.open]
    jmp     .examined
.refuted:
    inc     dword [fork + Fork.refuted]
.examined:
    inc     index.d
    cmp     index.d, [count]
    jb      .next_move

    ; 3. Without one, the answer is no once every move is refuted.
    mov     eax, UNIT_SPLIT
    cmp     dword [fork + Fork.open], 0
    jne     .done
    INVOKE  [ledger + Ledger.conclude], [ledger + Ledger.context], position, target.d, UNIT_NO
    mov     eax, UNIT_NO
    RETURN
.reached:
    INVOKE  [ledger + Ledger.conclude], [ledger + Ledger.context], position, target.d, UNIT_YES
    mov     eax, UNIT_YES
    RETURN
.by_rule:
    cmp     eax, target.d
    mov     eax, UNIT_YES
    jge     .done
    mov     eax, UNIT_NO
.done:
    RETURN
ENDPROC
