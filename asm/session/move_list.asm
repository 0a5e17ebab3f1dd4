; A game's moves as one piece of text: `4453`, `10,3,12`, or `2,2 1,3`.
;
; next_in_list is the grammar of such a list, for the host's reader too. The host only adds what
; other programs wrap around their moves, such as move numbers and brackets.

%include "include/prelude.inc"

; Whether a character stands between moves: a blank, a semicolon, or, where no move is a pair of
; numbers, a comma.
;   uint32_t separates_moves(const Board *board, uint32_t character)
; Any character is safe.
PRIVATE separates_moves
    TEMP board, rdi
    TEMP character, rsi
    cmp     character.d, ' '
    je      .yes
    cmp     character.d, `\t`
    je      .yes
    cmp     character.d, ';'
    je      .yes
    cmp     character.d, ','
    jne     .no
    mov     rax, [board + Board.game]
    test    dword [rax + Game.capabilities], HAS_COLUMN_MOVES
    jz      .no
.yes:
    mov     eax, 1
    RETURN
.no:
    xor     eax, eax
    RETURN
ENDPROC

; Finds the next move in a list. Returns its start in rax and its length in rdx, which is 0 at
; the end of the list. Where every move is one digit, moves need nothing between them.
;   struct { const char *start; size_t length; } next_in_list(const Board *board, const char *text,
;                                                             const char *end)
; text is not past end.
PROC next_in_list
    KEEP board, rbx
    KEEP start, r12
    KEEP cursor, r13
    KEEP limit, r14
    ENTER_FRAME
    mov     board, rdi
    mov     cursor, rsi
    mov     limit, rdx

.find_start:
    mov     start, cursor
    cmp     cursor, limit
    je      .found_end
    movzx   esi, byte [cursor]
    inc     cursor
    INVOKE  separates_moves, board, esi
    test    eax, eax
    jnz     .find_start
    cmp     dword [board + Board.terse_moves], 0
    jne     .found_end

.find_end:
    cmp     cursor, limit
    je      .found_end
    movzx   esi, byte [cursor]
    INVOKE  separates_moves, board, esi
    test    eax, eax
    jnz     .found_end
    inc     cursor
    jmp     .find_end

.found_end:
    mov     rax, start
    mov     rdx, cursor
    sub     rdx, start
    RETURN
ENDPROC

; Plays the moves in a list. Returns 1, or 0 at the first bad one, with those before it played.
;   uint32_t session_play_list(Session *session, const char *text, size_t length, ListError *error)
; Any text is safe.
PROC session_play_list
    KEEP session, rbx
    KEEP cursor, r12
    KEEP limit, r13
    KEEP error, r14
    KEEP text, r15
    ENTER_FRAME
    mov     session, rdi
    mov     text, rsi
    mov     cursor, rsi
    lea     limit, [rsi + rdx]
    mov     error, rcx

.next_move:
    INVOKE  next_in_list, &[session + Session.board], cursor, limit
    test    rdx, rdx
    jz      .all_played
    mov     cursor, rax
    sub     rax, text
    mov     [error + ListError.offset], rax
    mov     [error + ListError.length], rdx
    INVOKE  read_move, &[session + Session.board], cursor, [error + ListError.length], &[error + ListError.why]
    test    eax, eax
    js      .refused
    INVOKE  session_play, session, eax
    add     cursor, [error + ListError.length]
    jmp     .next_move

.all_played:
    mov     eax, 1
    RETURN
.refused:
    xor     eax, eax
    RETURN
ENDPROC

; Writes the moves on the board as a terminated list, and returns its length.
;   size_t session_write_list(const Session *session, char text[MOVE_LIST_SIZE])
; The session has been started.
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
    test    index.d, index.d
    jz      .write_move
    cmp     dword [session + Session.board + Board.terse_moves], 0
    jne     .write_move
    mov     byte [cursor], ' '
    inc     cursor
.write_move:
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
