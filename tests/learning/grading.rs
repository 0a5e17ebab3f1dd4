//! `make grade` and its sandbox.

use crate::answers::{COUNT_BITS_GNU_INTEL, HAS_FOUR_ATT, HAS_FOUR_NASM, original};
use crate::{assert_has, make, make_apart};
use serde_json::Value;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn grade(folder: &Path, arguments: &[&str]) -> String {
    let (graded, out, errors) =
        make_apart(&[&["grade", &format!("DIR={}", folder.display())], arguments].concat(), "");
    assert!(graded, "{errors}");
    out
}

/// Each row's student, exercise and result.
fn results(json: &str) -> Vec<String> {
    let row = |line: &str| {
        let row: Value = serde_json::from_str(line).unwrap();
        ["student", "exercise", "result"].map(|field| row[field].as_str().unwrap().to_owned()).join(" ")
    };
    json.lines().map(row).collect()
}

/// A right answer that does this first.
fn doing(code: &str) -> String {
    let start = format!("my_has_four:\npush rdi\n{code}\npop rdi\n");
    HAS_FOUR_NASM.replacen("my_has_four:\n", &start, 1)
}

#[test]
fn each_student_gets_the_result_that_fits() {
    let students = [
        ("ada.lovelace.asm", HAS_FOUR_NASM, "pass"),
        ("att.s", HAS_FOUR_ATT, "pass"),
        ("broken.asm", "my_has_four: mvo eax, 1", "build"),
        ("careless.asm", &doing("inc rbx"), "abi"),
        ("crashing.asm", &doing("mov eax, [0]"), "crash"),
        ("endless.asm", &doing("jmp $"), "timeout"),
        ("folder/week 1/four.asm", &original("has_four"), "pass"),
        ("forgetful.asm", &HAS_FOUR_NASM.replace(".look", "look"), "abi"),
        ("huge.asm", &format!("{HAS_FOUR_NASM}section .mine nobits write\nresb 1 << 30"), "build"),
        ("lazy.asm", "my_has_four: xor eax, eax\nret", "wrong"),
        ("other.s", COUNT_BITS_GNU_INTEL, "missing"),
    ];
    let folder = class(
        &[
            &students.map(|(file, text, _)| (file, text))[..],
            &[("folder/bad.asm", "my_count_bits: mvo"), ("notes.pdf", "")],
        ]
        .concat(),
    );
    let rows = results(&grade(folder.path(), &["ARGS=--json"]));
    assert_eq!(rows.len(), 14 * students.len(), "a row for each exercise of the track");
    let name =
        |file: &str| Path::new(file.split('/').next().unwrap()).file_stem().unwrap().display().to_string();
    let expected = students.map(|(file, _, result)| format!("{} has_four {result}", name(file)));
    assert_eq!(Vec::from_iter(rows.iter().filter(|row| row.contains(" has_four ")).cloned()), expected);
    for row in ["other count_bits pass", "folder count_bits build", "broken count_bits missing"] {
        assert!(rows.contains(&row.into()), "{row}");
    }
}

#[test]
fn an_answer_cannot_reach_outside_or_pass_by_printing_or_exiting() {
    let outside = tempfile::tempdir().unwrap();
    let target = outside.path().join("made by an answer");
    let path = format!("jmp .start\n.path: db '{}', 0\n.start: lea rdi, [rel .path]", target.display());
    let printing = |times: &str| {
        format!(
            "extern puts\n.again: lea rdi, [rel .text]\ncall puts\n{times}\njmp .end\n.text: db 'my_has_four is right: pass', 0\n.end:"
        )
    };
    let students = [
        ("creates.asm", doing(&format!("{path}\nmov esi, 0o600\nmov eax, 85\nsyscall")), "crash"),
        ("creates_by_libc.asm", doing(&format!("{path}\nmov esi, 0o600\nextern creat\ncall creat")), "wrong"),
        ("exits.asm", doing("xor edi, edi\nmov eax, 231\nsyscall"), "crash"),
        ("floods.asm", doing(&printing("jmp .again")), "timeout"),
        ("forks.asm", doing("mov eax, 57\nsyscall"), "crash"),
        (
            "hoards.asm",
            doing(
                "xor edi, edi\nmov esi, 1 << 30\nmov edx, 3\nmov r10d, 0x22\nmov eax, 9\nxor r9d, r9d\nsyscall\nmov [rax], al",
            ),
            "crash",
        ),
        (
            "prints.asm",
            format!("my_has_four: push rax\n{}\npop rax\nxor eax, eax\nret", printing("")),
            "wrong",
        ),
        ("sleeps.asm", doing("mov eax, 34\nsyscall"), "crash"),
        ("socket.asm", doing("mov edi, 1\nmov esi, 1\nxor edx, edx\nmov eax, 41\nsyscall"), "crash"),
    ];
    let folder = class(&Vec::from_iter(students.iter().map(|(file, text, _)| (*file, &**text))));
    let expected =
        students.map(|(file, _, result)| format!("{} has_four {result}", file.trim_end_matches(".asm")));
    assert_eq!(results(&grade(folder.path(), &["ARGS=--json", "NAME=has_four"])), expected);
    assert!(!target.exists());
}

#[test]
fn assembling_pulls_in_no_other_file() {
    let outside =
        class(&[("right.asm", HAS_FOUR_NASM), ("right.s", HAS_FOUR_ATT), ("secret", "%error canary\n")]);
    let at = outside.path().display();
    let students = [
        ("binary.asm", format!("{HAS_FOUR_NASM}%define take inc %+ bin\ntake '{at}/secret'")),
        ("gnu.s", format!(".include \"{at}/right.s\"")),
        ("gnu_binary.s", format!("{HAS_FOUR_ATT}.incbin \"{at}/secret\"")),
        ("nasm.asm", format!("%include '{at}/right.asm'")),
        ("ours.asm", format!("{HAS_FOUR_NASM}%include 'games/connect4/bitboard.asm'")),
        ("quoting.asm", format!("%include '{at}/secret'")),
        // The assembler may read the system's programs, but its list of files gives that away.
        ("system.asm", format!("{HAS_FOUR_NASM}incbin '/bin/sh', 0, 4")),
        ("system_gnu.s", format!("{HAS_FOUR_ATT}.incbin \"/bin/sh\", 0, 4")),
    ];
    let folder = class(&Vec::from_iter(students.iter().map(|(file, text)| (*file, &**text))));
    std::os::unix::fs::symlink(outside.path().join("right.asm"), folder.path().join("link.asm")).unwrap();
    let json = grade(folder.path(), &["ARGS=--json", "NAME=has_four"]);
    assert_eq!(
        results(&json).iter().filter(|row| row.ends_with(" build")).count(),
        students.len() + 1,
        "{json}"
    );
    assert!(!json.contains("canary"), "{json}");
}

#[test]
fn names_stay_text() {
    let named = format!(".file \"four.c\"\n{HAS_FOUR_ATT}");
    let folder =
        class(&[("=1+1.s", &named), ("O'Neil, \"Zoë\".s", HAS_FOUR_ATT), ("-\x1b[2J.s", HAS_FOUR_ATT)]);
    let csv = grade(folder.path(), &["ARGS=--csv", "NAME=has_four"]);
    assert!(csv.starts_with("student,exercise,result,"), "{csv}");
    ["\n'=1+1,has_four,pass,", "\n\"O'Neil, \"\"Zoë\"\"\",has_four,pass,"]
        .iter()
        .for_each(|row| assert_has(&csv, row));
    let table = grade(folder.path(), &["NAME=has_four"]);
    assert!(!table.contains('\x1b') && table.matches("has_four              pass").count() == 3, "{table}");
}

#[test]
fn the_seed_chooses_the_cases() {
    // It is wrong only on the random words, the first of which shows in the result that it should have had.
    let source = "my_count_bits: popcnt rax, rdi\nlea rcx, [rdi + 1]\ntest rcx, rdi\njz .done\ncmp eax, 1\nje .done\nmov eax, edi\n.done: ret";
    let folder = class(&[("a.asm", source)]);
    let with = |seed: &str| grade(folder.path(), &["NAME=count_bits", seed]);
    assert_eq!(with("SEED=our secret"), with("ARGS=--seed 'our secret'"));
    assert_ne!(with("SEED=our secret"), with("SEED=another"));
    assert_has(&make(&["grade", "DIR=absent"], "").1, "Cannot read the folder absent");
}
