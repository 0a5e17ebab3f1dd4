; The lessons. Each shows one idea on a board, and then sets exercises on it. A player's progress is
; stored by the position of a lesson's last exercise, so no two lessons end on the same one.

%include "words/words.inc"

%assign lessons_so_far 0

; Each text is the `db` lines that follow its EXAMPLE or EXERCISE.
%macro LESSON 3.nolist                          ; name, title, number of exercises
    %assign lessons_so_far lessons_so_far + 1
    %assign stages_so_far 0
    %assign stages_promised 1 + %3
    %%name: db %1, 0
    %%title: db %2, 0
    [section .data.rel.ro]
    dq      %%name, %%title
    dd      lessons_so_far, %3
    __?SECT?__
%endmacro

%macro STAGE 5.nolist                           ; moves, marks, map, aim, moves needed
    %assign stages_so_far stages_so_far + 1
    db      0                                   ; ends the text before
    %%moves: db %1, 0
    %%marks: db %2, 0
    %%map: db %3, 0
    [section .data.rel.ro]
    dq      %%text, %%moves, %%marks, %%map
    dd      %4, %5
    __?SECT?__
    %%text:
%endmacro

%macro EXAMPLE 2-3.nolist ""                    ; moves, marks, map
    STAGE   %1, %2, %3, AIM_KEEP, 0
%endmacro

%macro EXERCISE 3-4.nolist ""                   ; moves, aim, moves needed, map
    STAGE   %1, "", %4, %2, %3
%endmacro

%macro END_LESSON 0.nolist
    db      0
    %if stages_so_far != stages_promised || stages_so_far >= MAX_STAGES
        %error the lesson has another number of exercises
    %endif
    [section .data.rel.ro]
    times (MAX_STAGES - stages_so_far) * Stage_size db 0
    __?SECT?__
%endmacro

ONE_MOVE    equ 1
TO_THE_END  equ 0

%strcat EVEN_ROWS_MAP "1111111", "0000000", "1111111", "0000000", "1111111", "0000000"
%strcat PLAIN_MAP     "001XO11", "X10XO0O", "X01OX1X", "OX0XO0O", "XO1XX1O", "OX0XO0O"
%strcat SPECIAL_MAP   "0111O11", "1000X00", "0111OX1", "10XXOO0", "01XOXO1", "00OXOXX"

section .data.rel.ro
align 8
lessons:
section .rodata

LESSON "rules", "Four in a row", 3
    EXAMPLE "4455667", "41516171"
    db "X and O take turns, and X begins. You choose a column, and your stone drops to its lowest empty "
    db "cell. Four of your stones in a line win: across, as X has here, upwards, or on a diagonal. If "
    db "the board fills with no four, it is a draw. Columns count from the left, and rows from the bottom."
    EXERCISE "414142", AIM_FASTEST, TO_THE_END
    db "You are X. Make four, one on top of the other."
    EXERCISE "223355", AIM_FASTEST, TO_THE_END
    db "You are X. Make four across. The last stone may go in the middle."
    EXERCISE "1223343447", AIM_FASTEST, TO_THE_END
    db "You are X. Make four on a diagonal."
END_LESSON

LESSON "blocks", "Blocking", 3
    EXAMPLE "431373", "31323334"
    db "O has three in column 3, and will make four there next. X has to block: take that cell first. "
    db "Ask two questions before every move. Can I win now? If not, could the other side win next?"
    EXERCISE "722335", AIM_SURVIVE, ONE_MOVE
    db "You are X. Find where O would win, and block it."
    EXERCISE "3435433545", AIM_SURVIVE, ONE_MOVE
    db "You are X. Block again, and look in every direction."
    EXERCISE "626262", AIM_FASTEST, TO_THE_END
    db "You are X, and O has three in a line. Which question comes first?"
END_LESSON

LESSON "threats", "Threats", 2
    EXAMPLE "4453254325", "32425262"
    db "A threat is an empty cell that would complete a four. O has one in column 6, row 2. It cannot "
    db "be played yet, because the cell beneath it is empty. If X plays there, O wins on top. So never "
    db "play beneath a threat of the other side's. Keep away from your own too, or it is blocked."
    EXERCISE "533354334", AIM_SURVIVE, ONE_MOVE
    db "You are O. X has two threats. Find them, and play a move that is beneath neither."
    EXERCISE "2544422425", AIM_SURVIVE, ONE_MOVE
    db "You are X. Play a move after which O cannot win at once."
END_LESSON

LESSON "double-threats", "Double threats", 3
    EXAMPLE "44553", "2131415161"
    db "One threat is simply blocked. Here X has two that can be played at once, at both ends of the "
    db "three in row 1. That is a double threat: O blocks one, and X wins with the other."
    EXERCISE "3344", AIM_FASTEST, TO_THE_END
    db "You are X. Make a double threat, and then win."
    EXERCISE "3363662633", AIM_FASTEST, TO_THE_END
    db "You are X. Make a three that is open at both ends, and then win."
    EXERCISE "155455157", AIM_FASTEST, TO_THE_END
    db "You are O. Win in two moves."
END_LESSON

LESSON "defence", "Seeing it coming", 2
    EXAMPLE "445", "31415161"
    db "Once a double threat is on the board, it is too late. X has two in row 1 with room on both "
    db "sides, and a third would win. O has to take a cell beside them now. So ask a third question: "
    db "could the other side make two threats with one move?"
    EXERCISE "443", AIM_KEEP, ONE_MOVE
    db "You are O. Stop the double threat before it is made."
    EXERCISE "3547654244", AIM_KEEP, ONE_MOVE
    db "You are X. Find where O would make two threats, and spoil it."
END_LESSON

LESSON "stacked-threats", "Stacked threats", 2
    EXAMPLE "2453334266577225", "4344"
    db "O has stacked threats: two in column 4, one on top of the other. X has to block the lower, "
    db "and that very stone lets O play the upper. It wins as surely as a double threat."
    EXERCISE "56545543455344", AIM_FASTEST, TO_THE_END
    db "You are X. Make two threats in one column, and win in two moves."
    EXERCISE "23355523", AIM_FASTEST, TO_THE_END
    db "You are X, with a threat in column 4, row 2. Put another on top of it, and win in three moves."
END_LESSON

LESSON "forcing-sequences", "Forcing moves", 2
    EXAMPLE "4546246731", "3242526272"
    db "A threat that can be played at once leaves the other side no choice. X has just made three in "
    db "row 1, and O had to block in column 1. That move prepared row 2, where column 5 now makes a "
    db "double threat. A win in which every reply is forced is a forcing sequence."
    EXERCISE "565455434553", AIM_FASTEST, TO_THE_END
    db "You are X. Force a block, and win in three moves."
    EXERCISE "5225334613346", AIM_FASTEST, TO_THE_END
    db "You are O. Win in three moves."
END_LESSON

LESSON "centre", "The centre", 3
    EXAMPLE "4", "414243444546"
    db "There are 69 ways to make four, and 51 of them need a cell of the centre column: every one "
    db "across, and every diagonal. With perfect play, X wins by starting there. Columns 3 and 5 only "
    db "draw, and the others lose. When you see nothing better, stay near the centre."
    EXERCISE "", AIM_KEEP, ONE_MOVE
    db "You are X. Play the only first move that wins."
    EXERCISE "44", AIM_KEEP, ONE_MOVE
    db "You are X. O fights for the centre. Only one move keeps the win."
    EXERCISE "4444", AIM_KEEP, ONE_MOVE
    db "You are X. Again only one move keeps the win."
END_LESSON

LESSON "odd-threats", "Odd threats", 2
    EXAMPLE "3567333563665235747277617226551", "43"
    db "A threat that cannot be played yet decides the ending. Each column has six cells, an even "
    db "number. So when the others are full, X starts on the last one, and gets its odd rows: 1, 3 and "
    db "5. X therefore wants an odd threat, like this one in row 3. In the end O must play beneath it."
    EXERCISE "72637777227245255321555146343313", AIM_KEEP, TO_THE_END
    db "You are X. Make a threat in an odd row. Then wait, and win."
    EXERCISE "55553216645534112211412422737777", AIM_KEEP, TO_THE_END
    db "You are X. Only one move makes an odd threat that wins."
END_LESSON

LESSON "even-threats", "Even threats", 2
    EXAMPLE "2444331744325417221113577122", "36"
    db "If X gets the odd rows of the last column, O gets the even ones: 2, 4 and 6. So O wants an even "
    db "threat, like this one in row 6. In the end X must play beneath it. A threat in the wrong kind "
    db "of row, X's even or O's odd, seldom wins by itself."
    EXERCISE "355542255445744627746313222663363", AIM_KEEP, TO_THE_END
    db "You are O. Make a threat in an even row. Then wait, and win."
    EXERCISE "3444334335346422227657662266777", AIM_KEEP, TO_THE_END
    db "You are O. Only one move makes an even threat that wins."
END_LESSON

LESSON "follow-up", "The follow-up", 2
    EXAMPLE "55564655516646611211123443222277", "3436467476"
    db "Here every column has an even number of empty cells. So O can answer each move on top of it: "
    db "the follow-up. That gives O all the marked cells, and X only odd rows. Count what each side can "
    db "make of those. X gets no four, and O gets one with column 3, row 4."
    EXERCISE "4545363366563663355544447272111", AIM_FOLLOW_UP, TO_THE_END, EVEN_ROWS_MAP
    db "You are O, and X has just played column 1. Follow up until you win."
    EXERCISE "7645354677744447376662565551211", AIM_FOLLOW_UP, TO_THE_END, EVEN_ROWS_MAP
    db "You are O. Leave an even number of cells in each column, and follow up until you win."
END_LESSON

LESSON "zugzwang", "Zugzwang", 2
    EXAMPLE "474544555722477541251117333331322217", "6162"
    db "X would like to pass, and cannot. The only move left is column 6, beneath O's threat. To lose "
    db "because you have to move is zugzwang. Before it comes, count the safe moves that are left: "
    db "whoever makes the last of them leaves the other side with none."
    EXERCISE "664363664565223333222217545551171114", AIM_KEEP, TO_THE_END
    db "You are X, with a threat in column 7, row 5. Count the safe moves, and make the last one."
    EXERCISE "61611331511666655553532722433427772", AIM_KEEP, TO_THE_END
    db "You are O, with a threat in column 4, row 5. Leave X without a safe move."
END_LESSON

LESSON "maps", "Reading a map", 1
    EXAMPLE "4745445557224775412511171", "", PLAIN_MAP
    db "A map gives you every move, with no looking ahead. Win if you can, and block if you must. If "
    db "not, play the highest digit that you can reach, the leftmost on a tie, but not beneath a threat "
    db "of the other side's. This map is X's, and wins against every defence: its 1s are in the odd "
    db "rows of columns 1 and 2, and in the even rows elsewhere."
    EXERCISE "47454455572247754125111712", AIM_KEEP, TO_THE_END, PLAIN_MAP
    db "You are X. Follow the map until you win."
END_LESSON

LESSON "special-cells", "Special cells", 1
    EXAMPLE "43667555355664453", "11", SPECIAL_MAP
    db "Most of a map is a plain pattern of 1s and 0s. A special cell breaks it, and is all that you "
    db "have to remember: here column 1, row 1 has a 0 in place of a 1. This is how the perfect player "
    db "is beaten. X learns an opening by heart until it reaches a map, and the map does the rest."
    EXERCISE "436675553556644533", AIM_KEEP, TO_THE_END, SPECIAL_MAP
    db "You are X. Follow the map until you win, and mind its special cell."
END_LESSON

%if lessons_so_far != LESSON_COUNT
    %error LESSON_COUNT is out of date
%endif

section .text

; The lesson with a number from 1, or null if there is none.
;   const Lesson *lesson_numbered(uint32_t number)
PROC lesson_numbered
    TEMP number, rdi
    xor     eax, eax
    dec     number.d
    cmp     number.d, LESSON_COUNT
    jae     .done
    imul    number.d, Lesson_size
    lea     rax, [lessons]
    add     rax, number
.done:
    RETURN
ENDPROC

; The number of the lesson that teaches a theme; for THEME_NONE, that on the opening.
;   uint32_t lesson_on(uint32_t theme)
; The theme is below THEME_COUNT.
PROC lesson_on
    mov     edi, edi
    lea     rax, [lessons_by_theme]
    movzx   eax, byte [rax + rdi]
    RETURN
ENDPROC

section .rodata
lessons_by_theme:
    db 8                                        ; none
    db 1, 2, 4, 2                               ; a win, a block, and each missed
    db 3, 3                                     ; beneath a threat, and one that is spoiled
    db 5, 6, 7                                  ; a double threat, stacked threats, a forcing sequence
    db 9, 10, 12, 11                            ; odd, even, zugzwang, the follow-up
%if $ - lessons_by_theme != THEME_COUNT
    %error each theme needs a lesson
%endif
