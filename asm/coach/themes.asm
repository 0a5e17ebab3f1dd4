; Reads a theme off a line of best play. docs/coach.md defines each one.
;
; A game is won in only three ways. With its last move the loser faces two playable threats, or
; one with another on top of it, or none but must play beneath one. That is the line's *ending*,
; and the theme is how far back its cause can be seen.

%include "coach/rack.inc"

; A theme that is not forced must stand on the board within this many moves of the line. One that
; comes later says little about the position in view.
NEAR_PLIES      equ 11
; An ending that comes this soon is the theme, whatever threats there were before it.
TACTIC_PLIES    equ 5
; No longer sequence is spelled out.
FORCED_PLIES    equ 31

; Makes the rack as it is after some of a reason's line.
;   void rack_after(Rack *rack, const Rack *start, const Reason *reason, uint32_t plies)
PRIVATE rack_after
    KEEP rack, rbx
    KEEP move, r12
    KEEP remaining, r13
    ENTER_FRAME
    mov     rack, rdi
    lea     move, [rdx + Reason.line + Variation.moves]
    mov     remaining.d, ecx
    COPY    Rack, [rack], [rsi]
.next_move:
    dec     remaining.d
    js      .done
    movzx   esi, word [move]
    INVOKE  rack_drop, rack, esi
    add     move, 2
    jmp     .next_move
.done:
    RETURN
ENDPROC

; How many moves of the line are played before the defender first has a choice: two safe moves,
; a win of its own, or a safe move that it does not play.
;   uint32_t forced_plies(const Rack *start, const Reason *reason)
PRIVATE forced_plies
    KEEP reason, rbx
    KEEP plies, r12
    KEEP column, r13
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     reason, rsi
    mov     rax, rdi
    COPY    Rack, [rack], [rax]
    xor     plies.d, plies.d
.next_move:
    cmp     plies.d, [reason + Reason.line + Variation.length]
    je      .done
    cmp     plies.d, FORCED_PLIES
    je      .done
    movzx   column.d, word [reason + Reason.line + Variation.moves + plies * 2]
    mov     eax, [rack + Rack.turn]
    cmp     eax, [reason + Reason.side]
    je      .play
    INVOKE  threatened_columns, &[rack], eax, 0
    test    eax, eax
    jnz     .done
    INVOKE  safe_columns, &[rack]
    btr     eax, column.d
    test    eax, eax
    jnz     .done
.play:
    INVOKE  rack_drop, &[rack], column.d
    inc     plies.d
    jmp     .next_move
.done:
    mov     eax, plies.d
    RETURN
ENDPROC

; How many moves of the line it takes for a place to be a threat of the reason's side.
;   uint32_t plies_to_threat(const Rack *start, const Reason *reason, const Place *place)
; It becomes one.
PRIVATE plies_to_threat
    KEEP reason, rbx
    KEEP plies, r12
    KEEP spot, r13
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     reason, rsi
    mov     rax, rdi
    COPY    Rack, [rack], [rax]
    INVOKE  spot_of, rdx
    mov     spot.d, eax
    xor     plies.d, plies.d
.next_move:
    INVOKE  is_threat, &[rack], spot.d, dword [reason + Reason.side]
    test    eax, eax
    jnz     .done
    movzx   esi, word [reason + Reason.line + Variation.moves + plies * 2]
    INVOKE  rack_drop, &[rack], esi
    inc     plies.d
    jmp     .next_move
.done:
    mov     eax, plies.d
    RETURN
ENDPROC

; THEME_ODD_THREAT or THEME_EVEN_THREAT if a threat's row favours the reason's side, and
; otherwise THEME_NONE.
;   uint32_t parity_theme(const Rack *start, const Reason *reason, const Place *threat)
PRIVATE parity_theme
    KEEP start, rbx
    KEEP reason, r12
    KEEP threat, r13
    ENTER_FRAME
    mov     start, rdi
    mov     reason, rsi
    mov     threat, rdx
    INVOKE  spot_of, threat
    INVOKE  favoured_side, start, eax
    cmp     eax, [reason + Reason.side]
    jne     .neither
    mov     eax, THEME_ODD_THREAT
    test    dword [threat + Place.row], 1
    jnz     .done
    mov     eax, THEME_EVEN_THREAT
.done:
    RETURN
.neither:
    mov     eax, THEME_NONE
    RETURN
ENDPROC

; Swaps one of a reason's cells with the first, which is the one that its sentence is about.
;   void put_first(Reason *reason, Place *cell)
PRIVATE put_first
    mov     rax, [rdi + Reason.cells + Places.places]   ; a Place is eight bytes
    mov     rcx, [rsi]
    mov     [rsi], rax
    mov     [rdi + Reason.cells + Places.places], rcx
    RETURN
ENDPROC

; Names the theme of a follow-up that works: the threat that it plays for, if there is one.
;   void name_follow_up(Reason *reason, const Rack *rack)
; The cells are what try_follow_up gave for the rack.
PRIVATE name_follow_up
    KEEP reason, rbx
    KEEP rack, r12
    KEEP cell, r13
    KEEP remaining, r14
    ENTER_FRAME
    mov     reason, rdi
    mov     rack, rsi
    lea     cell, [reason + Reason.cells + Places.places]
    mov     remaining.d, [reason + Reason.cells + Places.count]
    mov     dword [reason + Reason.ending], THEME_FOLLOW_UP
    mov     dword [reason + Reason.theme], THEME_FOLLOW_UP
    INVOKE  spot_of, cell
    INVOKE  is_threat, rack, eax, dword [reason + Reason.side]
    test    eax, eax
    jz      .done
    mov     dword [reason + Reason.theme], THEME_ZUGZWANG
.next_threat:
    INVOKE  parity_theme, rack, reason, cell
    cmp     eax, THEME_NONE
    jne     .favoured
    add     cell, Place_size
    dec     remaining.d
    jnz     .next_threat
    RETURN
.favoured:
    mov     [reason + Reason.theme], eax
    INVOKE  put_first, reason, cell
.done:
    RETURN
ENDPROC

; Looks in the first `limit` moves of the line for a position from which the reason's side can
; follow up: to win, if it wins in the line. If there is one, gives the reason its theme, cells and
; setup, and returns 1.
;   uint32_t find_follow_up(Reason *reason, const Rack *start, uint32_t limit)
PRIVATE find_follow_up
    KEEP reason, rbx
    KEEP start, r12
    KEEP limit, r13
    KEEP plies, r14
    LOCAL rack, Rack_size
    LOCAL cells, Places_size
    ENTER_FRAME
    mov     reason, rdi
    mov     start, rsi
    mov     limit.d, edx
    mov     plies.d, [start + Rack.turn]
    xor     plies.d, [reason + Reason.side]
    xor     plies.d, 1                          ; the first time that the defender is to move
.next_position:
    cmp     plies.d, limit.d
    ja      .none
    cmp     plies.d, [reason + Reason.line + Variation.length]
    jae     .none
    INVOKE  rack_after, &[rack], start, reason, plies.d
    INVOKE  try_follow_up, &[rack], &[cells]
    cmp     eax, FOLLOW_UP_WINS
    je      .wins
    cmp     eax, FOLLOW_UP_HOLDS
    jne     .try_later
    cmp     dword [reason + Reason.wins], 0
    je      .found
.try_later:
    add     plies.d, 2
    jmp     .next_position
.wins:
    mov     dword [reason + Reason.wins], 1
.found:
    mov     [reason + Reason.setup], plies.d
    mov     dword [reason + Reason.second_comes_later], 0
    COPY    Places, [reason + Reason.cells], [cells]
    INVOKE  name_follow_up, reason, &[rack]
    mov     eax, 1
    RETURN
.none:
    xor     eax, eax
    RETURN
ENDPROC

; Gives a reason the ending of its line, with the cells of that, and as its setup the moves before
; the loser's last. Returns 0 if the loser still had a safe move then.
;   uint32_t read_ending(Reason *reason, const Rack *start)
; The reason's side wins in the line, which has at least two moves.
PRIVATE read_ending
    KEEP reason, rbx
    KEEP columns, r12
    KEEP lift, r13                              ; of the threats, above the playable cells
    KEEP column, r14
    TEMP start, rsi
    TEMP plies, rcx
    LOCAL rack, Rack_size
    ENTER_FRAME
    mov     reason, rdi
    mov     plies.d, [reason + Reason.line + Variation.length]
    movzx   column.d, word [reason + Reason.line + Variation.moves + plies * 2 - 2]
    sub     plies.d, 2
    mov     [reason + Reason.setup], plies.d
    INVOKE  rack_after, &[rack], start, reason, plies.d
    INVOKE  safe_columns, &[rack]
    test    eax, eax
    jnz     .not_lost
    INVOKE  threatened_columns, &[rack], dword [reason + Reason.side], 0
    mov     columns.d, eax
    test    eax, eax
    jz      .zugzwang
    lea     ecx, [rax - 1]
    test    eax, ecx
    jnz     .double_threat

    mov     dword [reason + Reason.ending], THEME_STACKED_THREATS
    bsf     column.d, columns.d
    INVOKE  add_place, &[reason + Reason.cells], dword [rack + Rack.tops + column * 4]
    mov     lift.d, 1
    jmp     .add_threat

.double_threat:
    mov     dword [reason + Reason.ending], THEME_DOUBLE_THREAT
    xor     lift.d, lift.d
    jmp     .next_threat

.zugzwang:                                      ; the threat that wins comes first
    mov     dword [reason + Reason.ending], THEME_ZUGZWANG
    INVOKE  open_columns, &[rack]
    mov     columns.d, eax
    mov     lift.d, 1
    jmp     .add_threat

.next_threat:
    bsf     column.d, columns.d
.add_threat:
    btr     columns.d, column.d
    mov     esi, [rack + Rack.tops + column * 4]
    add     esi, lift.d
    INVOKE  add_place, &[reason + Reason.cells], esi
    test    columns.d, columns.d
    jnz     .next_threat
    mov     eax, 1
    RETURN
.not_lost:
    xor     eax, eax
    RETURN
ENDPROC

; Traces an ending back to the threat that it grew from, and sets the theme and the setup.
;   void trace_ending(Reason *reason, const Rack *start)
; The reason is as read_ending left it.
PRIVATE trace_ending
    KEEP reason, rbx
    KEEP start, r12
    KEEP cell, r13
    KEEP earlier, r14                           ; the moves that it takes to make one of the threats
    KEEP later, r15                             ; and to make both
    ENTER_FRAME
    mov     reason, rdi
    mov     start, rsi
    lea     cell, [reason + Reason.cells + Places.places]
    mov     eax, [reason + Reason.ending]
    mov     [reason + Reason.theme], eax
    INVOKE  plies_to_threat, start, reason, cell
    mov     earlier.d, eax
    cmp     dword [reason + Reason.ending], THEME_ZUGZWANG
    je      .from_one_threat
    cmp     dword [reason + Reason.setup], TACTIC_PLIES
    jbe     .done

    INVOKE  plies_to_threat, start, reason, &[cell + Place_size]
    mov     later.d, eax
    cmp     earlier.d, later.d
    jbe     .in_order
    xchg    earlier.d, later.d
    INVOKE  put_first, reason, &[cell + Place_size]
.in_order:
    cmp     earlier.d, later.d
    je      .from_both
    cmp     later.d, TACTIC_PLIES
    jbe     .from_both
    mov     dword [reason + Reason.second_comes_later], 1
.from_one_threat:
    mov     [reason + Reason.setup], earlier.d
    INVOKE  parity_theme, start, reason, cell
    cmp     eax, THEME_NONE
    je      .done
    mov     [reason + Reason.theme], eax
    RETURN
.from_both:
    cmp     dword [reason + Reason.ending], THEME_STACKED_THREATS
    jne     .done                               ; two threats are double only once both are playable
    mov     [reason + Reason.setup], later.d
.done:
    RETURN
ENDPROC

; Finds why a side wins or holds in a reason's line, and fills in the rest of the reason.
;   void find_theme(Reason *reason, const Board *board, uint32_t side)
; The reason is what clearest_line gave for this board.
PROC find_theme
    KEEP reason, rbx
    KEEP board, r12
    KEEP forced, r13                            ; so many moves of the line leave no choice
    KEEP length, r14
    KEEP spot, r15
    LOCAL start, Rack_size
    LOCAL last, Rack_size
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    mov     [reason + Reason.side], edx
    mov     length.d, [reason + Reason.line + Variation.length]
    test    length.d, length.d
    jz      .done
    INVOKE  has_rack, board
    test    eax, eax
    jz      .done
    INVOKE  rack_from_board, &[start], board
    INVOKE  forced_plies, &[start], reason
    mov     forced.d, eax

    ; 1. Does the side win with the last move?
    INVOKE  rack_after, &[last], &[start], reason, &[length - 1]
    mov     edx, [last + Rack.turn]
    cmp     edx, [reason + Reason.side]
    jne     .no_ending
    movzx   eax, word [reason + Reason.line + Variation.moves + length * 2 - 2]
    mov     spot.d, [last + Rack.tops + rax * 4]
    INVOKE  is_threat, &[last], spot.d, edx
    mov     [reason + Reason.wins], eax
    test    eax, eax
    jz      .no_ending
    cmp     length.d, 1
    je      .wins_at_once
    INVOKE  read_ending, reason, &[start]
    test    eax, eax
    jz      .no_ending

    ; 2. What is forced comes first: the whole line, or else a follow-up.
    cmp     [reason + Reason.setup], forced.d
    jbe     .forced_to_the_end
    INVOKE  find_follow_up, reason, &[start], forced.d
    test    eax, eax
    jnz     .forced

    ; 3. Then what happens soon in the best line.
    cmp     dword [reason + Reason.exact], 0
    je      .no_theme
    INVOKE  trace_ending, reason, &[start]
    cmp     dword [reason + Reason.setup], NEAR_PLIES
    ja      .follow_up_soon
    RETURN
.no_ending:
    INVOKE  find_follow_up, reason, &[start], forced.d
    test    eax, eax
    jnz     .forced
    cmp     dword [reason + Reason.exact], 0
    je      .no_theme
.follow_up_soon:
    INVOKE  find_follow_up, reason, &[start], NEAR_PLIES
    test    eax, eax
    jnz     .done
.no_theme:
    mov     dword [reason + Reason.theme], THEME_NONE
    mov     dword [reason + Reason.cells + Places.count], 0
    RETURN

.wins_at_once:
    mov     dword [reason + Reason.theme], THEME_WIN
    INVOKE  add_place, &[reason + Reason.cells], spot.d
    jmp     .forced
.forced_to_the_end:
    mov     eax, [reason + Reason.ending]
    mov     [reason + Reason.theme], eax
    cmp     eax, THEME_ZUGZWANG
    je      .forced
    cmp     dword [reason + Reason.setup], 1
    jbe     .forced
    mov     dword [reason + Reason.theme], THEME_FORCING_SEQUENCE
.forced:
    mov     dword [reason + Reason.forced], 1
.done:
    RETURN
ENDPROC
