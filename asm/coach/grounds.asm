; What a reason may rest on. A theme is read off one line, and the defender can often leave that. So
; the reason is the first of these that there is: a short forced sequence; a map; a long forced
; sequence; or the plain truth that the move has to be remembered.

%include "coach/rack.inc"

SHORT_PLIES     equ 9
; A win as near as a puzzle's is planned only from its fastest move.
PUZZLE_PLIES    equ 2 * MAX_PUZZLE_MOVES

; Looks for a reason's map, as find_mapped_move does, if its line is exact. Where the solver has a
; budget, running out of that finds none. Returns 0 if cancelled.
;   uint32_t seek_map(Reason *reason, const Board *board, uint32_t side, int32_t only, const Scorer *scorer)
PRIVATE seek_map
    KEEP reason, rbx
    KEEP board, r12
    KEEP side, r13
    KEEP only, r14
    KEEP scorer, r15
    LOCAL finished, 4
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    mov     side.d, edx
    mov     only.d, ecx
    mov     scorer, r8
    WHEN    [reason + Reason.exact], 0, .sought
    cmp     dword [board + Board.outcome], PLAYING
    jne     .sought
    INVOKE  set_proof_budget, board, PROOF_NODES, scorer
    test    eax, eax
    jz      .sought
    INVOKE  find_mapped_move, board, side.d, only.d, &[reason + Reason.strategy], scorer
    mov     [finished], eax
    INVOKE  end_proof_budget, scorer
    WHEN    [finished], 1, .sought
    INVOKE  ran_out_of_budget, board, scorer
    RETURN
.sought:
    mov     eax, 1
    RETURN
ENDPROC

; Makes a reason's map what it tells and draws.
;   void rest_on_map(Reason *reason, const Board *board)
; The map was found on this board, and holds.
PROC rest_on_map
    KEEP reason, rbx
    KEEP board, r12
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    mov     dword [reason + Reason.basis], BASIS_MAP
    INVOKE  make_guide, &[reason + Reason.strategy], &[reason + Reason.guide]
    INVOKE  sketch_reason, reason, board
    RETURN
ENDPROC

; Chooses the basis of a reason for a side's result, and sketches it.
;   void choose_basis(Reason *reason, const Board *board, uint32_t side)
; Its line starts on this board, unless it is framed as avoided, and its map has been sought.
PRIVATE choose_basis
    KEEP reason, rbx
    KEEP board, r12
    KEEP side, r13
    TEMP is_own, rax                            ; whether the theme is forced, and about this side's move
    ENTER_FRAME
    mov     reason, rdi
    mov     board, rsi
    mov     side.d, edx
    INVOKE  has_rack, board
    test    eax, eax
    jz      .done
    cmp     dword [board + Board.outcome], PLAYING
    jne     .done
    mov     is_own.d, [reason + Reason.forced]
    WHEN    [reason + Reason.framing], FRAMED_AS_AVOIDED, .not_own
    WHEN    [reason + Reason.exact], 0, .by_length
    cmp     side.d, [reason + Reason.side]
    je      .by_length
.not_own:
    xor     is_own.d, is_own.d
.by_length:
    WHEN    [reason + Reason.strategy + MappedMove.found], 0, .no_map
    test    is_own.d, is_own.d
    jz      .map
    cmp     dword [reason + Reason.setup], SHORT_PLIES
    jbe     .forced
.map:
    INVOKE  rest_on_map, reason, board
    RETURN
.no_map:
    test    is_own.d, is_own.d
    jnz     .forced
    WHEN    [reason + Reason.exact], 0, .done
    mov     dword [reason + Reason.basis], BASIS_MEMORY
    RETURN
.forced:
    mov     dword [reason + Reason.basis], BASIS_FORCED
    INVOKE  sketch_reason, reason, board
.done:
    RETURN
ENDPROC

; Notes in a reason the columns that keep the best result, unless that is a loss or an estimate.
;   void note_holding(Reason *reason, const Annotation *annotation)
PRIVATE note_holding
    TEMP reason, rdi
    TEMP annotation, rsi
    TEMP verdict, r8
    TEMP remaining, rdx
    TEMP kind, rax
    mov     kind.d, [annotation + Annotation.best + Verdict.kind]
    mov     [reason + Reason.held], kind.d
    WHEN    [reason + Reason.held], VERDICT_LOSES, .done
    WHEN    [reason + Reason.held], VERDICT_ESTIMATE, .done
    lea     verdict, [annotation + Annotation.verdicts]
    mov     remaining.d, [annotation + Annotation.count]
.next_verdict:
    cmp     kind.d, [verdict + Verdict.kind]
    jne     .considered
    mov     ecx, [verdict + Verdict.choice]
    and     ecx, RACK_SIDE - 1                  ; in other games a move is no column, and is not named
    bts     [reason + Reason.holding], ecx
.considered:
    add     verdict, Verdict_size
    dec     remaining.d
    jnz     .next_verdict
.done:
    RETURN
ENDPROC

; Where a map punishes a mistake and only one move would have held, notes the cell of that move, and
; a four of the map's that needs it.
;   void note_needed(Reason *punishment, const Board *before, const Annotation *annotation)
PRIVATE note_needed
    KEEP reason, rbx
    KEEP cell, r12
    LOCAL grid, Grid_size
    ENTER_FRAME
    mov     reason, rdi
    cmp     dword [reason + Reason.basis], BASIS_MAP
    jne     .done
    mov     ecx, [reason + Reason.holding]
    lea     eax, [rcx - 1]
    test    eax, ecx
    jnz     .done
    test    ecx, ecx
    jz      .done
    mov     ecx, [rdx + Annotation.count]       ; it is the only one only if every move is proven
.next_verdict:
    WHEN    [rdx + Annotation.verdicts + Verdict.kind], VERDICT_ESTIMATE, .done
    add     rdx, Verdict_size
    dec     ecx
    jnz     .next_verdict

    INVOKE  word_grid_of_board, &[grid], rsi
    mov     rsi, [grid + Grid.mine]
    or      rsi, [grid + Grid.theirs]
    bsf     edx, [reason + Reason.holding]
    INVOKE  landing_cell, &[grid], rsi, edx
    mov     cell, rax
    INVOKE  place_of_cell, &[grid], cell
    mov     [reason + Reason.needed], rax
    mov     ecx, GUIDE_FOURS
.next_four:                                     ; the first is tried last, and so is kept
    mov     rax, [reason + Reason.guide + MapGuide.fours + rcx * 8 - 8]
    test    rax, cell
    jz      .tried
    mov     [reason + Reason.needed_by], rax
.tried:
    dec     ecx
    jnz     .next_four
.done:
    RETURN
ENDPROC

; Grounds both sides of a mistake: the punishment, and the better move. Returns 0 if cancelled.
;   uint32_t ground_mistake(const Board *board, const Annotation *annotation, Explanation *explanation,
;                           const Scorer *scorer)
; The explanation's reason is that of the punishing line, and its contrast that of the better one.
PROC ground_mistake
    KEEP board, rbx
    KEEP annotation, r12
    KEEP explanation, r13
    KEEP scorer, r14
    KEEP reason, r15
    LOCAL after, Board_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     explanation, rdx
    mov     scorer, rcx
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [annotation + Annotation.played + Verdict.choice]
    lea     reason, [explanation + Explanation.reason]
    INVOKE  seek_map, reason, &[after], dword [after + Board.turn], NO_MOVE, scorer
    test    eax, eax
    jz      .done
    COPY    MappedMove, [explanation + Explanation.punishment], [reason + Reason.strategy]
    INVOKE  choose_basis, reason, &[after], dword [after + Board.turn]
    INVOKE  note_holding, reason, annotation
    INVOKE  note_needed, reason, board, annotation

    lea     reason, [explanation + Explanation.contrast]
    INVOKE  seek_map, reason, board, dword [board + Board.turn], NO_MOVE, scorer
    test    eax, eax
    jz      .done
    INVOKE  choose_basis, reason, board, dword [board + Board.turn]
    INVOKE  note_holding, reason, annotation
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Grounds the reason of a move that keeps the result. Returns 0 if cancelled.
;   uint32_t ground_sound_move(const Board *board, const Annotation *annotation, Reason *reason,
;                              const Scorer *scorer)
; The reason is what theme_of_sound_move gave.
PROC ground_sound_move
    KEEP reason, rbx
    KEEP annotation, r12
    KEEP scorer, r13
    KEEP side, r14
    KEEP board, r15
    LOCAL after, Board_size
    ENTER_FRAME
    mov     board, rdi
    mov     annotation, rsi
    mov     reason, rdx
    mov     scorer, rcx
    WHEN    [reason + Reason.basis], BASIS_FORCED, .one_move
    INVOKE  copy_board, &[after], board
    INVOKE  play_move, &[after], dword [annotation + Annotation.played + Verdict.choice]
    mov     side.d, [board + Board.turn]
    cmp     dword [annotation + Annotation.played + Verdict.kind], VERDICT_LOSES
    cmove   side.d, [after + Board.turn]
    INVOKE  seek_map, reason, &[after], side.d, NO_MOVE, scorer
    test    eax, eax
    jz      .done
    INVOKE  choose_basis, reason, &[after], side.d
    INVOKE  note_holding, reason, annotation
    jmp     .grounded
.one_move:
    INVOKE  sketch_reason, reason, board
.grounded:
    mov     eax, 1
.done:
    RETURN
ENDPROC

; Grounds a plan, from the first move of its line if it can. Returns 0 if cancelled.
;   uint32_t ground_plan(const Board *board, Reason *plan, const Scorer *scorer)
; The game is not over, and the plan has its line and its theme.
PROC ground_plan
    KEEP board, rbx
    KEEP plan, r12
    KEEP scorer, r13
    KEEP side, r14
    KEEP first, r15
    LOCAL one_move, Reason_size
    ENTER_FRAME
    mov     board, rdi
    mov     plan, rsi
    mov     scorer, rdx
    movzx   first.d, word [plan + Reason.line + Variation.moves]
    mov     side.d, [board + Board.turn]
    cmp     dword [plan + Reason.wins], 0
    cmovne  side.d, [plan + Reason.side]

    ; 1. A map.
    INVOKE  seek_map, plan, board, side.d, first.d, scorer
    test    eax, eax
    jz      .done
    cmp     side.d, [board + Board.turn]
    jne     .sought
    WHEN    [plan + Reason.strategy + MappedMove.found], 1, .sought
    WHEN    [plan + Reason.wins], 0, .from_any_move
    cmp     dword [plan + Reason.line + Variation.length], PUZZLE_PLIES
    jb      .sought
.from_any_move:
    INVOKE  seek_map, plan, board, side.d, NO_MOVE, scorer
    test    eax, eax
    jz      .done
.sought:
    INVOKE  choose_basis, plan, board, side.d

    ; 2. The move to remember.
    cmp     dword [plan + Reason.basis], BASIS_MEMORY
    jne     .look_for_a_block
    cmp     side.d, [board + Board.turn]
    jne     .look_for_a_block
    bts     [plan + Reason.holding], first.d
    mov     eax, [plan + Reason.wins]
    add     eax, VERDICT_DRAWS
    mov     [plan + Reason.held], eax

    ; 3. A block that comes first, unless the game ends in spite of it.
.look_for_a_block:
    cmp     dword [plan + Reason.line + Variation.length], 2
    jbe     .grounded
    INVOKE  one_move_theme, board, first.d, &[one_move]
    cmp     eax, THEME_BLOCK
    jne     .grounded
    mov     rax, [one_move + Reason.cells + Places.places]
    mov     [plan + Reason.needed], rax         ; a Place is eight bytes
.grounded:
    mov     eax, 1
.done:
    RETURN
ENDPROC
