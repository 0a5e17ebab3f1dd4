; Which null-window search serves which board, on which CPU.

%include "include/prelude.inc"

; Takes a kind of board, and lists its search for each path.
%macro SEARCHES_FOR 1.nolist
    extern c4_search_%1_baseline, c4_search_%1_avx2
    %1_searches: dq c4_search_%1_baseline, c4_search_%1_avx2
%endmacro

extern c4_plain_search

section .data.rel.ro
SEARCHES_FOR standard
SEARCHES_FOR narrow
SEARCHES_FOR tight
SEARCHES_FOR wide
section .text

; The search of 7x6 on a path, which is not PATH_PLAIN. It takes Bitboards; see root.inc.
;   Search *standard_search(uint32_t path)
PROC standard_search
    mov     edi, edi
    lea     rax, [standard_searches]
    mov     rax, [rax + rdi * 8]
    RETURN
ENDPROC

; Sets Worker.search for a board, by Worker.path. Tables and history that were used on another
; board must be cleared too.
;   void choose_search(Worker *worker, const Grid *position)
PROC choose_search
    KEEP worker, rbx
    KEEP position, r12
    KEEP searches, r13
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

    lea     searches, [narrow_searches]
    mov     edx, 1                              ; words to a set of cells
    mov     eax, [position + Grid.height]
    inc     eax
    imul    eax, [position + Grid.width]
    cmp     eax, 65
    jb      .lay_out
    lea     searches, [tight_searches]
    je      .lay_out
    lea     searches, [wide_searches]
    mov     edx, 2
.lay_out:
    INVOKE  lay_out_board, &[worker + Worker.geometry], position, edx
    mov     ecx, [worker + Worker.path]
    mov     rax, [searches + rcx * 8]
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
