; What is left of a long solve: which way it is going, how much is done, and which units to try next.
; units.asm has the tree that these walk.

%include "include/prelude.inc"
%include "include/grid.inc"
%include "include/structures.inc"

; Divides evenly by every number up to MAX_GRID_SIDE.
COMMON_MULTIPLE equ 720_720

; Opens a procedure that takes (const Ledger *ledger, const Grid *position, int32_t target, ...), and gives
; eax and `fork` as examine_unit does. It takes names for a register that keeps the fourth argument, and
; for a local that keeps the fifth.
%macro ENTER_UNIT 2.nolist
    KEEP ledger, rbx
    KEEP position, r12
    KEEP target, r13
    KEEP index, r14
    KEEP %1, r15
    LOCAL fork, Fork_size
    LOCAL after, Grid_size
    LOCAL %2, 8
    ENTER_FRAME
    mov     ledger, rdi
    mov     position, rsi
    mov     target.d, edx
    mov     r15, rcx
    mov     [%2], r8
    xor     index.d, index.d
    INVOKE  examine_unit, ledger, position, target.d, &[fork]
%endmacro

; Gives `after` and eax = the unit of the fork's open move number `index`.
%macro OPEN_MOVE 0.nolist
    movzx   edx, byte [fork + Fork.columns + index]
    INVOKE  unit_after, &[after], position, edx, target.d
%endmacro

; Along the line that is being worked on, how many more of the opponent's moves have been refuted than of
; ours. The side that will fall short has all its moves refuted, and the other hardly any.
;   int32_t lead_in_refutations(const Ledger *ledger, const Grid *position, int32_t target)
; Nobody has a line.
PROC lead_in_refutations
    ENTER_UNIT no_fourth, no_fifth
    cmp     eax, UNIT_SPLIT
    mov     eax, 0
    jne     .done
    OPEN_MOVE
    INVOKE  lead_in_refutations, ledger, &[after], eax
    add     eax, [fork + Fork.refuted]
    neg     eax
.done:
    RETURN
ENDPROC

; An estimate of how much of an open unit is done, out of WHOLE_SHARE. If the answer will be yes, only its
; first open move matters. If no, all do, and the nth counts 1/n: later ones reuse the table's work.
;   uint64_t share_done(const Ledger *ledger, const Grid *position, int32_t target, uint32_t expects_yes)
; Nobody has a line.
PROC share_done
    ENTER_UNIT expects_yes, weights
    cmp     eax, UNIT_SPLIT
    jne     .untried
    test    expects_yes.d, expects_yes.d
    jz      .every_move
    OPEN_MOVE
    INVOKE  share_done, ledger, &[after], eax, 0
    RETURN

    TEMP done, r15                              ; in place of expects_yes
.every_move:
    xor     done.d, done.d
    mov     qword [weights], 0
    sub     index.d, [fork + Fork.refuted]      ; those come first, and are done
.next_move:
    mov     rax, WHOLE_SHARE
    test    index.d, index.d
    js      .weigh
    OPEN_MOVE
    INVOKE  share_done, ledger, &[after], eax, 1
.weigh:
    mov     rsi, rax
    inc     index.d
    mov     ecx, [fork + Fork.refuted]
    add     ecx, index.d
    mov     eax, COMMON_MULTIPLE
    xor     edx, edx
    div     ecx
    add     [weights], rax
    imul    rax, rsi
    add     done, rax
    cmp     index.d, [fork + Fork.open]
    jl      .next_move
    mov     rax, done
    xor     edx, edx
    div     qword [weights]
    RETURN
.untried:
    xor     eax, eax
    RETURN
ENDPROC

; Offers the ledger the open units that an open unit is likely to need, most urgent first. It goes down
; through so many `levels` at which every move must be refuted, and there alone lists more than one. A
; unit that is offered with levels left is one that has not been split.
;   void offer_units(const Ledger *ledger, const Grid *position, int32_t target, uint32_t expects_yes,
;                    uint32_t levels)
; Nobody has a line.
PROC offer_units
    ENTER_UNIT expects_yes, levels
    cmp     eax, UNIT_SPLIT
    jne     .offer
    WHEN    [levels], 0, .offer
    test    expects_yes.d, expects_yes.d
    jz      .every_move
    OPEN_MOVE
    INVOKE  offer_units, ledger, &[after], eax, 0, dword [levels]
    RETURN
.every_move:
    dec     dword [levels]
.next_move:
    OPEN_MOVE
    INVOKE  offer_units, ledger, &[after], eax, 1, dword [levels]
    inc     index.d
    cmp     index.d, [fork + Fork.open]
    jb      .next_move
    RETURN
.offer:
    INVOKE  [ledger + Ledger.offer], [ledger + Ledger.context], position, target.d, dword [levels]
    RETURN
ENDPROC

; 1 if a position's unit can still matter to this one: some line of open units leads there.
;   uint32_t depends_on(const Ledger *ledger, const Grid *position, int32_t target, const Grid *wanted)
; Nobody has a line.
PROC depends_on
    ENTER_UNIT wanted, state
    cmp     eax, UNIT_YES
    je      .no
    cmp     eax, UNIT_NO
    je      .no
    mov     [state], eax
    movdqa  xmm0, [position + Grid.mine]
    movdqa  xmm1, [position + Grid.theirs]
    pxor    xmm0, [wanted + Grid.mine]
    pxor    xmm1, [wanted + Grid.theirs]
    por     xmm0, xmm1
    TEST_CELLS xmm0
    jz      .yes
    WHEN    [state], UNIT_UNTRIED, .no
.next_move:
    OPEN_MOVE
    INVOKE  depends_on, ledger, &[after], eax, wanted
    test    eax, eax
    jnz     .yes
    inc     index.d
    cmp     index.d, [fork + Fork.open]
    jb      .next_move
.no:
    xor     eax, eax
    RETURN
.yes:
    mov     eax, 1
    RETURN
ENDPROC
