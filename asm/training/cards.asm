; When each of the player's own mistakes comes back: spaced repetition, in Leitner's boxes.

%include "include/prelude.inc"

MINUTE  equ 60
DAY     equ 24 * 60 * MINUTE
NEVER   equ 0x7fff_ffff_ffff_ffff

section .rodata
; The wait after a try, by the streak that it left. The last streak before LEARNT_STREAK is the last here.
intervals: dq 2 * MINUTE, DAY, 3 * DAY, 7 * DAY
section .text

; When a card is due: now if it is new, and NEVER once it is learnt.
;   int64_t due_time(const Card *card, int64_t now)
PRIVATE due_time
    TEMP card, rdi
    TEMP streak, rcx
    mov     rax, rsi
    cmp     qword [card + Card.tried_at], 0
    je      .done
    mov     rax, NEVER
    mov     streak.d, [card + Card.streak]
    cmp     streak.d, LEARNT_STREAK
    jae     .done
    lea     rax, [intervals]
    mov     rax, [rax + streak * 8]
    add     rax, [card + Card.tried_at]
.done:
    RETURN
ENDPROC

; The card to set next, counted from 1; or 0 if there is none. Those that are overdue come first,
; then new ones in their order, and then any that were missed just now, but not twice in a row.
;   size_t choose_card(const Training *training)
PROC choose_card
    KEEP training, rbx
    KEEP number, r12
    KEEP card, r13
    KEEP chosen, r14
    KEEP earliest, r15
    ENTER_FRAME
    mov     training, rdi
    mov     card, [training + Training.cards]
    mov     earliest, NEVER
    xor     chosen.d, chosen.d
    xor     number.d, number.d
.next_card:
    inc     number
    cmp     number, [training + Training.card_count]
    ja      .done
    INVOKE  due_time, card, [training + Training.now]
    cmp     rax, [training + Training.now]
    jle     .may_come
    cmp     dword [card + Card.streak], 0
    jne     .considered
    cmp     number, [training + Training.card]
    je      .considered
.may_come:
    cmp     rax, earliest
    jge     .considered
    mov     earliest, rax
    mov     chosen, number
.considered:
    add     card, Card_size
    jmp     .next_card
.done:
    mov     rax, chosen
    RETURN
ENDPROC

; Counts the cards that are due, those that wait and those that are learnt.
;   void count_cards(const Training *training, CardCounts *counts)
PROC count_cards
    KEEP training, rbx
    KEEP counts, r12
    KEEP card, r13
    KEEP remaining, r14
    KEEP never, r15
    ENTER_FRAME
    mov     training, rdi
    mov     counts, rsi
    mov     never, NEVER
    mov     dword [counts + CardCounts.due], 0
    mov     dword [counts + CardCounts.waiting], 0
    mov     dword [counts + CardCounts.learnt], 0
    mov     [counts + CardCounts.next_due], never
    mov     card, [training + Training.cards]
    mov     remaining, [training + Training.card_count]
.next_card:
    dec     remaining
    js      .done
    INVOKE  due_time, card, [training + Training.now]
    add     card, Card_size
    cmp     rax, never
    je      .learnt
    cmp     rax, [training + Training.now]
    jle     .due
    inc     dword [counts + CardCounts.waiting]
    cmp     rax, [counts + CardCounts.next_due]
    jge     .next_card
    mov     [counts + CardCounts.next_due], rax
    jmp     .next_card
.due:
    inc     dword [counts + CardCounts.due]
    jmp     .next_card
.learnt:
    inc     dword [counts + CardCounts.learnt]
    jmp     .next_card
.done:
    RETURN
ENDPROC
