; A game's moves as one piece of text: `4453`, or `2,2 1,3`.

%include "include/prelude.inc"

; Plays the moves in a list. Blanks separate them; where each is one digit, commas do too, and
; none are needed. Returns 0 at the first bad one, with those before it played.
;   uint32_t session_play_list(Session *session, const char *text, size_t length, ListError *error)
PROC session_play_list
    KEEP session, rbx
    KEEP cursor, r12
    KEEP limit, r13
    KEEP error, r14
    KEEP text, r15
    TEMP move_end, rdx
    ENTER_FRAME
    mov     session, rdi
    mov     text, rsi
    mov     cursor, rsi
    lea     limit, [rsi + rdx]
    mov     error, rcx

.next_move:
    INVOKE  skip_blanks, cursor, limit
    mov     cursor, rax
    cmp     cursor, limit
    jae     .all_played
    lea     move_end, [cursor + 1]
    cmp     dword [session + Session.board + Board.terse_moves], 0
    je      .find_end
    cmp     byte [cursor], ','
    jne     .found_end
    inc     cursor
    jmp     .next_move
.find_end:
    cmp     move_end, limit
    je      .found_end
    cmp     byte [move_end], ' '
    je      .found_end
    cmp     byte [move_end], `\t`
    je      .found_end
    inc     move_end
    jmp     .find_end

.found_end:
    mov     rax, cursor
    sub     rax, text
    mov     [error + ListError.offset], rax
    sub     move_end, cursor
    mov     [error + ListError.length], move_end
    INVOKE  read_move, &[session + Session.board], cursor, rdx, &[error + ListError.why]
    test    eax, eax
    js      .refused
    INVOKE  session_play, session, eax
    add     cursor, [error + ListError.length]
    jmp     .next_move

.all_played:
    mov     eax, 1
    RETURN
.refused:
    cmp     eax, HALF_MOVE
    mov     eax, 0
    jne     .done
    NOTE    error + ListError.why, "That is half a move: it needs two numbers, such as 2,3."
.done:
    RETURN
ENDPROC

; Writes the moves on the board as a terminated list, and returns its length.
;   size_t session_write_list(const Session *session, char text[MOVE_LIST_SIZE])
PROC session_write_list
    KEEP session, rbx
    KEEP text, r12
    KEEP cursor, r13
    KEEP index, r14
    ENTER_FRAME
    mov     session, rdi
    mov     text, rsi
    mov     cursor, rsi
    mov     byte [cursor], 0
    xor     index.d, index.d
.next_move:
    cmp     index.d, [session + Session.length]
    jae     .done
    mov     eax, [session + Session.board + Board.terse_moves]
    cmp     index.d, 1
    adc     eax, 0                              ; nothing before the first move either
    jnz     .separated
    mov     byte [cursor], ' '
    inc     cursor
.separated:
    movzx   esi, word [session + Session.moves + index * 2]
    GAME    format_move, &[session + Session.board], esi, cursor
.find_end:
    inc     cursor
    cmp     byte [cursor], 0
    jne     .find_end
    inc     index.d
    jmp     .next_move
.done:
    mov     rax, cursor
    sub     rax, text
    RETURN
ENDPROC
