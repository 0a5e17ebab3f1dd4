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

; register = the address of the present stage of the training's lesson.
%macro LOAD_STAGE 1.nolist
    mov     part_d_%1, [training + Training.stage]
    imul    %1, Stage_size
    add     %1, [training + Training.lesson]
    add     %1, Lesson.stages
%endmacro

; Jumps if the mode is one that teaches. There a wrong move is tried again, and no hint gives up.
%macro IF_TEACHING 1.nolist
    WHEN    [training + Training.mode], TRAIN_PERFECT, %1
    WHEN    [training + Training.mode], TRAIN_LESSONS, %1
%endmacro
