; Shared by the files that train, after the prelude. Their procedures keep the Training as `training`.

; Offsets into a Training.
ANSWER          equ Training.answer + Judgement.annotation
ANSWER_VERDICT  equ ANSWER + Annotation.played
ANSWER_REASON   equ Training.answer + Judgement.explanation + Explanation.reason
WRONG_TRY       equ Training.wrong_try + Judgement.annotation
WRONG_VERDICT   equ WRONG_TRY + Annotation.played
; After a refuted try, its line, which starts with it.
REFUTATION      equ Training.wrong_try + Judgement.explanation + Explanation.line

; register = the address of the training's board.
%macro LOAD_BOARD 1.nolist
    mov     %1, [training + Training.session]
    add     %1, Session.board
%endmacro
