//! What `make check` says of crashes, of broken conventions, and of files that do not build.

use crate::answers::{HAS_FOUR_ATT, HAS_FOUR_NASM, INCLUDES, original, solution, spoiled};
use crate::{assert_has, failing, make, passing};

/// The code starts on line 4.
fn report_on(code: &str) -> String {
    failing(&format!("{INCLUDES}PROC my_has_four\n{code}\nRETURN\nENDPROC\n"), &[])
}

#[test]
fn each_broken_rule_is_reported_as_such() {
    for (code, fault) in [
        ("xor r12d, r12d", "changed a callee-saved register and did not restore it: r12."),
        ("call .leaf\n.leaf:", "my answer.asm:4: rsp must be a multiple of 16"),
        ("ENTER_FRAME\npush rax\nINVOKE count_bits, rdi", "my answer.asm:6: rsp must be a multiple of 16"),
        ("extern puts\nlea rax, [puts]\ncall rax", "my answer.asm:6: rsp must be a multiple of 16"),
        ("jmp $", "an endless loop, which was at /"),
        ("mov eax, 231\nxor edi, edi\nsyscall", "ended the whole process"),
    ] {
        assert_has(&report_on(code), fault);
    }
    assert_has(
        &failing(".globl my_has_four\nmy_has_four:\ncall puts\nret", &[]),
        "my answer.s:3: rsp must be",
    );
}

#[test]
fn each_crash_gets_its_line_and_its_cause() {
    for (code, line, cause) in [
        ("mov rax, [rdi]", 4, "    mov rax, [rdi]\nIt used the address 0x1010101000000."),
        ("xor eax, eax\nmov eax, [rax + 8]", 5, "0x8, which is a null pointer"),
        ("mov eax, [rbx]", 4, "the caller's own value"),
        ("mov rax, [rsp - 64]\nmov eax, [rax]", 5, "stack space that was never written"),
        ("mov byte [my_has_four], 0", 4, "read-only"),
        ("movaps xmm0, [rsp]", 4, "is not aligned"),
        ("ENTER_FRAME\nret", 5, "took the saved rbp for the return address. After ENTER_FRAME, write RETURN"),
        ("push rdi", 5, "a push has no pop"),
        ("push 0", 5, "a push has no pop"),
        ("pop rax", 5, "popped more than it pushed"),
        ("sub rsp, 8", 5, "unused stack space"),
        ("ENTER_FRAME\ncall my_has_four", 5, "beyond the end of the stack"),
        ("ENTER_FRAME\nLIBC puts, 7", 5, "Look at that call's arguments"),
        ("xor ecx, ecx\ndiv ecx", 5, "crashed in a division"),
        ("ud2", 4, "illegal instruction"),
    ] {
        let report = report_on(code);
        assert_has(&report, cause);
        // A stack may run out in the push as well as in the call.
        assert!(
            report.contains(&format!("my answer.asm:{line}:\n")) || cause.contains("end of the stack"),
            "{report}"
        );
    }
    let falling = format!("{INCLUDES}PROC my_has_four\nxor eax, eax\nENDPROC\n");
    assert_has(&failing(&falling, &[]), "for want of a RETURN");
    assert_has(
        &failing(&format!("my_count_bits: xor eax, eax\n{HAS_FOUR_NASM}"), &[]),
        "my_count_bits ran past its end",
    );
}

#[test]
fn a_register_does_not_survive_a_call_even_by_luck() {
    // has_four happens to leave r9 alone.
    let kept = spoiled(&original("standard_winner"), "standard_winner", "KEEP board, rbx", "TEMP board, r9");
    let plain_call = "extern c4_has_four\nmov rdi, [board + THEIRS]\ncall c4_has_four ;";
    for source in [spoiled(&kept, "standard_winner", "INVOKE  has_four", plain_call), kept] {
        let report = failing(&source, &[]);
        assert_has(&report, "r9 is 0xdeaddeaddeaddead");
        assert_has(&report, "It uses r9 after the call at");
    }
    // These lead to no crash: a counter across printf, and a value across the file's own helper.
    let counter = solution("game.asm").replace("r12d", "r10d");
    assert_has(&failing(&counter, &["NAME=display_board"]), "It uses r10 after the call at");
    assert_has(&failing(&HAS_FOUR_NASM.replace(".look", "look"), &[]), "It uses rdi after the call at");
}

#[test]
fn junk_in_an_upper_half_is_named() {
    let source = spoiled(
        &original("bitboard_drop"),
        "bitboard_drop",
        "lea     ecx,",
        "cmp byte [position + rsi], 0\nlea ecx,",
    );
    assert_has(&failing(&source, &[]), "It uses all of rsi, but the argument is only esi");
}

#[test]
fn what_the_failing_call_printed_is_shown_and_no_more() {
    let source = "extern printf\nglobal my_count_bits\nmy_count_bits: push rdi\nmov rsi, rdi\nmov rdi, text\nxor eax, eax\ncall printf
        pop rdi\npopcnt rax, rdi\ncmp rdi, 4\njne .done\nud2\n.done: ret\nsection .data\ntext: db 'saw %ld', 27, 0";
    let report = failing(source, &[]);
    assert_has(&report, "On the screen:\n  | saw 4\\u{1b}\n");
    assert_eq!(report.matches("saw").count(), 1);
}

#[test]
fn every_answer_is_checked_and_a_misspelt_name_gets_a_warning() {
    let report = failing(&format!("my_switch_turns: ret\nmy_count_bits: ret\n{HAS_FOUR_NASM}"), &[]);
    ["my_switch_turns left", "my_count_bits returned", "my_has_four is right", "NAME=count_bits"]
        .iter()
        .for_each(|part| assert_has(&report, part));
    for name in ["my_cuont_bits", "count_bits", "My_Count_Bits"] {
        assert_has(&passing(&format!("{HAS_FOUR_NASM}{name}: ret\n"), &[]), "Did you mean my_count_bits?");
    }
}

#[test]
fn a_file_that_does_not_build_gets_a_plain_message() {
    for (code, message) in [
        ("mvo eax, 1", "my answer.asm:4: error"),
        ("KEEP stones, r8\nENTER_FRAME", "my answer.asm:4: fatal: KEEP takes rbx or r12 to r15, not r8"),
        ("ENTER_FRAME\nKEEP stones, rbx", "KEEP must stand above ENTER_FRAME"),
        ("PROC my_count_bits", "my_has_four has no ENDPROC"),
        ("ENTER_FRAME\ncall count_bits", "have the prefix c4_: write INVOKE count_bits"),
        ("ENTER_FRAME\nINVOKE has_five, rdi", "does not link"),
        ("ENTER_FRAME\nINVOKE puts, rdi", "call it by LIBC"),
    ] {
        let report = report_on(code);
        assert!(report.contains(message) && !report.contains("dwarf"), "{report}");
    }
    for (source, message) in [
        (
            &*format!("{INCLUDES}PROC my_has_four\nRETURN"),
            "my answer.asm:4: fatal: my_has_four has no ENDPROC",
        ),
        ("my_has_four: call printf", "extern printf"),
        ("PROC my_has_four\nENDPROC", "prelude.inc"),
        (&HAS_FOUR_ATT.replace(".globl", ".global"), "a name that ends in .s"),
        ("m\0y\0", "save it as UTF-8"),
        ("; my_has_four:\n", "answers no exercise"),
    ] {
        assert_has(&failing(source, &[]), message);
    }
    assert_has(&make(&["check", "FILE=absent.asm"], "").1, "absent.asm does not exist");
}
