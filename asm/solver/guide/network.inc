; The guide: a network that looks at the whole of a board of four rows, and says of each move whether it
; will reach the target, and at what cost. It only orders moves, so no weights can make a score wrong.
; tools/tuner trains it.
;
; Each column has a *state* of GUIDE_UNITS numbers, at first the sum of its features' rows. Its *signal* is
; max(0, state). Each block then lets the columns hear from each other:
;
;       heard = bias + board . (sum and maximum of all signals) + neighbours . (three signals)
;       state = state + back . max(0, heard)
;
; and the last signal gives the column's Advice. All of it is in integers, so every CPU agrees.

%define ON_PATH(name) name %+ _ %+ CPU
%define zero v15

ROW_BYTES       equ 2 * GUIDE_UNITS
MATRIX_BYTES    equ GUIDE_UNITS * ROW_BYTES
PAIR_BYTES      equ 2 * ROW_BYTES               ; of a matrix, for two inputs
SUMS            equ 8                           ; vectors of 32-bit sums that stay in registers

struc Scratch
    .states:    resb ROW_BYTES * MAX_GRID_SIDE
    .signals:   resb ROW_BYTES * (MAX_GRID_SIDE + 2)    ; with zeros beyond either edge
    .pooled:    resb ROW_BYTES * 2
    .from_board: resb ROW_BYTES
    .heard:     resb ROW_BYTES
endstruc

; Takes one of the steps below, and repeats it for the vector `at` each offset in a row.
%macro ALONG_ROW 1+.nolist
    %assign at 0
    %rep ROW_BYTES / VECTOR
        %1
        %assign at at + VECTOR
    %endrep
%endmacro

; Takes the address of a result.
%macro CLEAR 1.nolist
    vmovdqa [%1 + at], zero
%endmacro

; These take the address of a row too, and change v0.
%macro COPY 2.nolist
    vmovdqa v0, [%2 + at]
    vmovdqa [%1 + at], v0
%endmacro

%macro RECTIFY 2.nolist
    vpmaxsw v0, zero, [%2 + at]
    vmovdqa [%1 + at], v0
%endmacro

; The result is two rows: a scaled sum, and a maximum. Changes v1 too.
%macro POOL 2.nolist
    vmovdqa v0, [%2 + at]
    vpmaxsw v1, v0, [%1 + ROW_BYTES + at]
    vmovdqa [%1 + ROW_BYTES + at], v1
    vpsrlw  v0, v0, GUIDE_POOL_BITS
    vpaddsw v0, v0, [%1 + at]
    vmovdqa [%1 + at], v0
%endmacro

; Adds to a row the products of some signals and their matrices. Most units of a signal are zero, so this
; visits only the pairs of them that are not.
;   void add_products(GuideRow *result, const GuideRow *signals, const GuideMatrix *matrices, uint32_t count)
; `zero` is set, and no signal is negative.
PRIVATE add_products
    TEMP result, rdi
    TEMP signals, rsi
    TEMP matrices, rdx
    TEMP count, rcx
    TEMP signal, r8
    TEMP matrix, r9
    TEMP pairs, r10
    TEMP signals_end, r11
    imul    signals_end.d, count.d, ROW_BYTES
    add     signals_end, signals
    %assign output 0                            ; the bytes of the result that earlier passes have made
    %rep 2 * ROW_BYTES / (SUMS * VECTOR)
        %assign sum 0
        %rep SUMS
            vmovdqa v%[sum], zero
            %assign sum sum + 1
        %endrep
        mov     signal, signals
        lea     matrix, [matrices + 2 * output]

    .next_signal_%[output]:
        xor     pairs.d, pairs.d
        %assign at 0
        %rep ROW_BYTES / VECTOR
            vmovdqa v8, [signal + at]
            vpcmpgtd v8, v8, zero
            TOP_BITS_OF_DWORDS eax, v8
            shl     eax, at / 4
            or      pairs.d, eax
            %assign at at + VECTOR
        %endrep
        jz      .signal_done_%[output]
    .next_pair_%[output]:
        LOWEST_BIT eax, pairs.d
        BROADCAST_DWORD v8, [signal + rax * 4]
        shl     eax, __?ilog2e?__(PAIR_BYTES)
        add     rax, matrix
        %assign sum 0
        %rep SUMS
            vpmaddwd v9, v8, [rax + sum * VECTOR]
            vpaddd  v%[sum], v%[sum], v9
            %assign sum sum + 1
        %endrep
        CLEAR_LOWEST_BIT pairs.d, eax
        jnz     .next_pair_%[output]
    .signal_done_%[output]:
        add     matrix, MATRIX_BYTES
        add     signal, ROW_BYTES
        cmp     signal, signals_end
        jb      .next_signal_%[output]

        %assign sum 0
        %rep SUMS / 2
            %assign next sum + 1
            vpsrad  v%[sum], v%[sum], GUIDE_MATRIX_BITS
            vpsrad  v%[next], v%[next], GUIDE_MATRIX_BITS
            NARROW_DWORDS v%[sum], v%[next]
            vpaddsw v%[sum], v%[sum], [result + output]
            vmovdqa [result + output], v%[sum]
            %assign output output + VECTOR
            %assign sum sum + 2
        %endrep
    %endrep
    RETURN
ENDPROC

; Gives each column its first state.
;   void add_up_features(Scratch *scratch, uint32_t width, const GuideInputs *inputs, const GuideFeatures *features)
; `zero` is set.
PRIVATE add_up_features
    TEMP state, rdi
    TEMP width, rsi
    TEMP inputs, rdx
    TEMP feature, rcx
    TEMP list_end, r8
.next_column:
    %assign sum 0
    %rep ROW_BYTES / VECTOR
        vmovdqa v%[sum], zero
        %assign sum sum + 1
    %endrep
    lea     list_end, [feature + 2 * GUIDE_FEATURES]
.next_feature:
    movzx   eax, word [feature]
    shl     eax, __?ilog2e?__(ROW_BYTES)
    add     rax, inputs
    %assign sum 0
    %rep ROW_BYTES / VECTOR
        vpaddsw v%[sum], v%[sum], [rax + sum * VECTOR]
        %assign sum sum + 1
    %endrep
    add     feature, 2
    cmp     feature, list_end
    jb      .next_feature
    %assign sum 0
    %rep ROW_BYTES / VECTOR
        vmovdqa [state + sum * VECTOR], v%[sum]
        %assign sum sum + 1
    %endrep
    add     state, ROW_BYTES
    dec     width.d
    jnz     .next_column
    RETURN
ENDPROC

; Works out every signal from its state, and pools them.
;   void send_signals(Scratch *scratch, uint32_t width)
; `zero` is set.
PRIVATE send_signals
    TEMP scratch, rdi
    TEMP width, rsi
    TEMP column, rdx                            ; the scratch, moved on by a row for each
    ALONG_ROW CLEAR scratch + Scratch.signals
    ALONG_ROW CLEAR scratch + Scratch.pooled
    ALONG_ROW CLEAR scratch + Scratch.pooled + ROW_BYTES
    mov     column, scratch
.next_column:
    ALONG_ROW RECTIFY column + Scratch.signals + ROW_BYTES, column + Scratch.states
    ALONG_ROW POOL scratch + Scratch.pooled, column + Scratch.signals + ROW_BYTES
    add     column, ROW_BYTES
    dec     width.d
    jnz     .next_column
    ALONG_ROW CLEAR column + Scratch.signals + ROW_BYTES
    RETURN
ENDPROC

; Passes every column's state through one block.
;   void run_block(Scratch *scratch, uint32_t width, const GuideBlock *block)
; `zero` is set, and the signals are those of the states.
PRIVATE run_block
    KEEP scratch, rbx
    KEEP width, r12
    KEEP block, r13
    KEEP column, r14
    ENTER_FRAME
    mov     scratch, rdi
    mov     width.d, esi
    mov     block, rdx
    ALONG_ROW COPY scratch + Scratch.from_board, block + GuideBlock.bias
    INVOKE  add_products, &[scratch + Scratch.from_board], &[scratch + Scratch.pooled], &[block + GuideBlock.board], 2
    mov     column, scratch
.next_column:
    ALONG_ROW COPY scratch + Scratch.heard, scratch + Scratch.from_board
    INVOKE  add_products, &[scratch + Scratch.heard], &[column + Scratch.signals], &[block + GuideBlock.neighbours], 3
    ALONG_ROW RECTIFY scratch + Scratch.heard, scratch + Scratch.heard
    INVOKE  add_products, &[column + Scratch.states], &[scratch + Scratch.heard], &[block + GuideBlock.back], 1
    add     column, ROW_BYTES
    dec     width.d
    jnz     .next_column
    RETURN
ENDPROC

; Gives advice on every column, whether or not it has a safe move.
;   void consult_guide(const GuideWeights *weights, const Grid *position, int32_t target, Advice *advice)
; The position and target are as guide_features wants them.
PROC ON_PATH(consult_guide)
    KEEP weights, rbx
    KEEP width, r12
    KEEP advice, r13
    KEEP scratch, r14
    KEEP cursor, r15
    LOCAL features, GuideFeatures_size
    LOCAL room, Scratch_size + VECTOR
    ENTER_FRAME
    mov     weights, rdi
    mov     width.d, [rsi + Grid.width]
    mov     advice, rcx
    INVOKE  guide_features, rsi, edx, &[features]
    lea     scratch, [room + VECTOR]
    and     scratch, -VECTOR
    vpxor   zero, zero, zero
    INVOKE  add_up_features, scratch, width.d, &[weights + GuideWeights.inputs], &[features]
    INVOKE  send_signals, scratch, width.d

    lea     cursor, [weights + GuideWeights.blocks]
.next_block:
    INVOKE  run_block, scratch, width.d, cursor
    INVOKE  send_signals, scratch, width.d
    add     cursor, GuideBlock_size
    lea     rax, [weights + GuideWeights.blocks + GUIDE_BLOCKS * GuideBlock_size]
    cmp     cursor, rax
    jb      .next_block

    lea     cursor, [scratch + Scratch.signals + ROW_BYTES]
.next_column:
    ALONG_ROW COPY scratch + Scratch.heard, weights + GuideWeights.advice_bias
    INVOKE  add_products, &[scratch + Scratch.heard], cursor, &[weights + GuideWeights.advice], 1
    mov     rax, [scratch + Scratch.heard]
    mov     [advice], rax
    add     advice, Advice_size
    add     cursor, ROW_BYTES
    dec     width.d
    jnz     .next_column
    vzeroupper
    RETURN
ENDPROC
