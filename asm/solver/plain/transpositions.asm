; The plain search's transposition table: the latest bound on each position that has a slot.
;
; An entry is two words: the position's 128-bit key, with a bound in place of its lowest byte. That
; byte is not lost, as it helps to choose the slot. So no entry can be taken for another position's.
;
; Threads share the table, and two words cannot be written at once. So a thread first swaps LOCKED
; into the bound's byte, which `xchg` does in one step. If what it gets back is LOCKED, another
; thread is in the entry, and it does without. Putting a bound back unlocks the entry.

%include "include/prelude.inc"

struc Entry
    .bound:     resb 1
    .key:       resb 15
endstruc

; A bound's byte is 0 for none, or else the score plus BIAS, with AT_LEAST set or clear.
BIAS        equ 64
AT_LEAST    equ 0x80
LOCKED      equ 0xff

SCRAMBLE    equ 0x9e37_79b9_7f4a_7c15           ; 2^64 over the golden ratio

; Finds a position's entry, and the two words that it should hold, with 0 for the bound.
;   Entry *locate(const Table *table, const Grid *position, uint64_t words[2])
; The table has at least MIN_TABLE_WORDS words.
PRIVATE locate
    KEEP table, rbx
    KEEP words, r12
    TEMP lowest_byte, r8
    TEMP slots, r9
    ENTER_FRAME
    mov     table, rdi
    mov     words, rdx
    INVOKE  grid_key, rsi
    movzx   lowest_byte.d, al
    xor     al, al
    mov     [words], rax
    mov     [words + 8], rdx

    ; The rest of the key is hashed to a slot, and the lowest byte moves that within its group of 256.
    mov     rcx, SCRAMBLE
    imul    rdx, rcx
    add     rax, rdx
    imul    rax, rcx
    mov     slots, [table + Table.last]
    inc     slots
    shr     slots, 9                            ; two words a slot, and whole groups only
    shl     slots, 8
    mul     slots                               ; scales the hash down: rdx is below `slots`
    xor     rdx, lowest_byte
    imul    rax, rdx, Entry_size
    add     rax, [table + Table.entries]
    RETURN
ENDPROC

; A stored bound that answers for this target, or else SCORE_NONE.
;   int32_t plain_probe(const Table *table, const Grid *position, int32_t target)
PROC plain_probe
    KEEP target, rbx
    TEMP entry, rdi
    TEMP bound, rcx
    TEMP low_word, r8
    TEMP high_word, r9
    LOCAL words, Entry_size
    ENTER_FRAME
    mov     target.d, edx
    INVOKE  locate, rdi, rsi, &[words]
    mov     entry, rax
    mov     bound.d, LOCKED
    xchg    [entry + Entry.bound], bound.b
    cmp     bound.d, LOCKED
    je      .unanswered
    mov     low_word, [entry]
    mov     high_word, [entry + 8]
    mov     [entry + Entry.bound], bound.b

    test    bound.d, bound.d
    jz      .unanswered
    xor     low_word.b, low_word.b
    cmp     low_word, [words]
    jne     .unanswered
    cmp     high_word, [words + 8]
    jne     .unanswered
    test    bound.d, AT_LEAST
    jnz     .at_least
    lea     eax, [bound - BIAS]
    cmp     eax, target.d
    jge     .unanswered
    RETURN
.at_least:
    lea     eax, [bound - AT_LEAST - BIAS]
    cmp     eax, target.d
    jl      .unanswered
    RETURN
.unanswered:
    mov     eax, SCORE_NONE
    RETURN
ENDPROC

; Stores what a search for this target returned, in place of whatever had the slot.
;   void plain_store(const Table *table, const Grid *position, int32_t target, int32_t score)
PROC plain_store
    KEEP bound, rbx
    TEMP target, rdx
    TEMP score, rcx
    TEMP entry, rax
    LOCAL words, Entry_size
    ENTER_FRAME
    lea     bound.d, [score + BIAS]
    cmp     score.d, target.d
    jl      .bound_known
    or      bound.d, AT_LEAST
.bound_known:
    INVOKE  locate, rdi, rsi, &[words]
    mov     cl, LOCKED
    xchg    [entry + Entry.bound], cl
    cmp     cl, LOCKED
    je      .done
    mov     rcx, [words + 8]
    mov     [entry + 8], rcx
    mov     rcx, [words]
    or      rcx, bound
    mov     [entry], rcx                        ; unlocks it: x86 never lets a store pass an earlier one
.done:
    RETURN
ENDPROC
