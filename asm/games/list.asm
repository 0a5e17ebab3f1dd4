; The games. A new one needs its own file and one line here.

%include "include/prelude.inc"

%macro LIST_GAME 1
    extern c4_%1
    dq c4_%1
%endmacro

section .data.rel.ro
games:
    LIST_GAME connect4_game
    LIST_GAME tictactoe_game
    LIST_GAME atoms_game
    LIST_GAME inkwar_game
    LIST_GAME gomoku_game
GAME_COUNT equ ($ - games) / 8
section .text

; The game with this number, or null if there are not so many.
;   const Game *game_at(uint32_t index)
PROC game_at
    xor     eax, eax
    cmp     edi, GAME_COUNT
    jae     .past_the_end
    mov     edi, edi                            ; the upper half of a 32-bit argument is undefined
    lea     rax, [games]
    mov     rax, [rax + rdi * 8]
.past_the_end:
    RETURN
ENDPROC
