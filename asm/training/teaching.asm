; The move that a training teaches, where that is one of several right ones: the repertoire's, or that
; of the map which is being followed.

%include "include/prelude.inc"
%include "include/bitboard.inc"
%include "include/structures.inc"
%include "training/training.inc"

; The columns that are taught here, as find_landmark gives them; 0 if any right move will do.
;   uint32_t taught_columns(const Training *training)
; The player is to move.
PROC taught_columns
    KEEP training, rbx
    KEEP board, r12
    LOCAL position, Grid_size
    LOCAL mirrored, Grid_size
    ENTER_FRAME
    mov     training, rdi
    LOAD_BOARD board
    WHEN    [training + Training.following], 0, .by_the_repertoire
    INVOKE  grid_of_board, &[position], board
    WHEN    [training + Training.following], FOLLOWS_MIRROR_IMAGE, .in_the_mirror
    INVOKE  map_column, &[position], &[training + Training.map]
    mov     ecx, eax
    jmp     .column_known
.in_the_mirror:
    INVOKE  grid_mirror, &[mirrored], &[position]
    INVOKE  map_column, &[mirrored], &[training + Training.map]
    mov     ecx, COLUMNS - 1
    sub     ecx, eax
.column_known:
    xor     eax, eax
    bts     eax, ecx
    RETURN
.by_the_repertoire:
    INVOKE  find_landmark, &[training + Training.repertoire], &[board + Board.state]
    mov     eax, edx
    RETURN
ENDPROC

; 1 if a move is what is taught here, or wins at once, or nothing is taught; otherwise 0.
;   uint32_t keeps_to_teaching(const Training *training, uint32_t move)
; The player is to move.
PROC keeps_to_teaching
    KEEP training, rbx
    KEEP move, r12
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    LOAD_BOARD rax
    INVOKE  bitboard_wins, [rax + Board.state + Bitboards.mine], [rax + Board.state + Bitboards.theirs]
    imul    ecx, move.d, STEP_RIGHT
    shr     rax, cl
    test    al, al
    jnz     .yes
    INVOKE  taught_columns, training
    or      al, ah
    jz      .yes
    bt      eax, move.d
    jc      .yes
    xor     eax, eax
    RETURN
.yes:
    mov     eax, 1
    RETURN
ENDPROC

; Plays the player's move. That takes up the map which it leads to, or leaves one that it strays from.
;   void play_taught(Training *training, uint32_t move)
; The move is legal.
PROC play_taught
    KEEP training, rbx
    KEEP move, r12
    TEMP landmark, rax
    ENTER_FRAME
    mov     training, rdi
    mov     move.d, esi
    INVOKE  keeps_to_teaching, training, move.d
    test    eax, eax
    jnz     .keeps_to_it
    mov     dword [training + Training.following], 0
    jmp     .play
.keeps_to_it:
    cmp     dword [training + Training.following], 0
    jne     .play
    LOAD_BOARD rsi
    INVOKE  find_landmark, &[training + Training.repertoire], &[rsi + Board.state]
    test    landmark, landmark
    jz      .play
    WHEN    [landmark + Landmark.has_map], 0, .play
    COPY    Map, [training + Training.map], [landmark + Landmark.map]
    mov     eax, [training + Training.moves_made]
    mov     [training + Training.mapped_at], eax
    mov     dword [training + Training.following], FOLLOWS_MAP
    bt      edx, move.d
    jc      .play
    mov     dword [training + Training.following], FOLLOWS_MIRROR_IMAGE
.play:
    INVOKE  session_play, [training + Training.session], move.d
    RETURN
ENDPROC

; Draws the map that is being followed, on the present position.
;   void sketch_followed_map(const Training *training, Sketch *sketch)
PRIVATE sketch_followed_map
    KEEP training, rbx
    KEEP sketch, r12
    KEEP board, r13
    KEEP offset, r14
    LOCAL reason, Reason_size
    ENTER_FRAME
    mov     training, rdi
    mov     sketch, rsi
    LOAD_BOARD board
    CLEAR   Reason, [reason]
    mov     dword [reason + Reason.basis], BASIS_MAP
    mov     dword [reason + Reason.strategy + MappedMove.column], NO_MOVE
    INVOKE  grid_of_board, &[reason + Reason.strategy + MappedMove.after], board
    xor     offset.d, offset.d
.next_word:                                     ; a map is nothing but sets of cells
    mov     rax, [training + Training.map + offset]
    WHEN    [training + Training.following], FOLLOWS_MAP, .turned
    INVOKE  mirror_cells, &[reason + Reason.strategy + MappedMove.after], rax
.turned:
    mov     [reason + Reason.strategy + MappedMove.map + offset], rax
    add     offset.d, 8
    cmp     offset.d, Map_size
    jb      .next_word
    INVOKE  sketch_reason, &[reason], board
    COPY    Sketch, [sketch], [reason + Reason.sketch]
    RETURN
ENDPROC

; Draws what is being taught: a map, or a lesson's position with its marks. Returns 0, and leaves the
; sketch as it was, if there is neither.
;   uint32_t sketch_teaching(const Training *training, Sketch *sketch)
PROC sketch_teaching
    KEEP training, rbx
    KEEP sketch, r12
    TEMP marks, rsi
    ENTER_FRAME
    mov     training, rdi
    mov     sketch, rsi
    WHEN    [training + Training.step], STEP_FIND, .nothing
    WHEN    [training + Training.step], STEP_EMPTY, .nothing
    WHEN    [training + Training.following], 0, .no_map
    WHEN    [training + Training.aim], AIM_FOLLOW_UP, .no_map
    INVOKE  sketch_followed_map, training, sketch
    cmp     dword [training + Training.mode], TRAIN_LESSONS
    jne     .drawn
    jmp     .mark
.no_map:
    cmp     dword [training + Training.mode], TRAIN_LESSONS
    jne     .nothing
    CLEAR   Sketch, [sketch]
    mov     dword [sketch + Sketch.kind], SKETCH_FOURS
    LOAD_BOARD rsi
    INVOKE  rack_from_board, &[sketch + Sketch.rack], rsi
.mark:
    LOAD_STAGE rax
    mov     marks, [rax + Stage.marks]
.next_mark:
    movzx   eax, byte [marks]
    sub     eax, '0'
    jb      .drawn
    imul    eax, RACK_STEP
    movzx   ecx, byte [marks + 1]
    lea     eax, [rax + rcx - '0']
    or      byte [sketch + Sketch.marks + rax], MARKED_IN_FOUR
    add     marks, 2
    jmp     .next_mark
.drawn:
    mov     eax, 1
    RETURN
.nothing:
    xor     eax, eax
    RETURN
ENDPROC
