; Which null-window search serves which board, on which CPU.

%include "include/prelude.inc"

; A search of 7x6, on the worker's path.
;   int32_t standard_search(Worker *worker, const Root *root, int32_t target)
; The root is as search.inc requires.
PROC standard_search
    TEMP worker, rdi
    TEMP root, rsi
    ENTER_FRAME
    mov     ecx, edx
    cmp     dword [worker + Worker.path], PATH_AVX2
    je      .with_avx2
    INVOKE  search_baseline, worker, root, [root + Root.safe_moves], ecx
    RETURN
.with_avx2:
    INVOKE  search_avx2, worker, root, [root + Root.safe_moves], ecx
    RETURN
ENDPROC

extern c4_plain_search

section .data.rel.ro
; By path: the searches for four in a row on the other boards.
searches_for_four: dq c4_plain_search, c4_plain_search
section .text

; Sets Worker.search for a board, by Worker.path. Tables and history that were used on another
; board must be cleared too.
;   void choose_search(Worker *worker, const Grid *position)
PROC choose_search
    KEEP worker, rbx
    KEEP position, r12
    LOCAL bitboards, Bitboards_size
    ENTER_FRAME
    mov     worker, rdi
    mov     position, rsi
    lea     rax, [c4_plain_search]
    cmp     dword [worker + Worker.path], PATH_PLAIN
    je      .chosen
    cmp     dword [position + Grid.connect], 4
    jne     .chosen
    INVOKE  bitboards_of_grid, &[bitboards], position
    test    eax, eax
    jnz     .standard
    mov     ecx, [worker + Worker.path]
    lea     rax, [searches_for_four]
    mov     rax, [rax + rcx * 8]
    jmp     .chosen
.standard:
    xor     eax, eax
.chosen:
    mov     [worker + Worker.search], rax
    RETURN
ENDPROC

; PATH_AVX2 if this CPU and the system can run that search, or else PATH_BASELINE.
;   uint32_t solver_best_path(void)
PROC solver_best_path
    KEEP extended_features, rbx                 ; cpuid writes it
    ENTER_FRAME
    %assign POPCNT_OSXSAVE_AVX  1 << 23 | 1 << 27 | 1 << 28
    %assign XMM_YMM_SAVED       1 << 1 | 1 << 2
    %assign BMI1_AVX2           1 << 3 | 1 << 5
    xor     eax, eax
    cpuid
    cmp     eax, 7
    jb      .baseline
    mov     eax, 1
    cpuid
    not     ecx
    test    ecx, POPCNT_OSXSAVE_AVX
    jnz     .baseline
    xor     ecx, ecx
    xgetbv
    not     eax
    test    eax, XMM_YMM_SAVED
    jnz     .baseline
    mov     eax, 7
    xor     ecx, ecx
    cpuid
    not     extended_features.d
    test    extended_features.d, BMI1_AVX2
    jnz     .baseline
    mov     eax, PATH_AVX2
    RETURN
.baseline:
    mov     eax, PATH_BASELINE
    RETURN
ENDPROC
