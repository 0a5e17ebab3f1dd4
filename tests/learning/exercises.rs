//! `make exercise` and `make show`.

use crate::answers::{HAS_FOUR_ATT, HAS_FOUR_NASM};
use crate::{assert_has, failing, make, make_with, passing};
use std::fs;

fn skeleton(name: &str, syntax: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(if syntax == "att" { "new.s" } else { "new.asm" });
    let arguments = [format!("NAME={name}"), format!("SYNTAX={syntax}"), format!("FILE={}", path.display())];
    let (written, said) = make(&["exercise", &arguments[0], &arguments[1], &arguments[2]], "");
    assert!(written, "{said}");
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_list_needs_no_build_and_shows_what_is_done_and_what_is_next() {
    let folder = tempfile::tempdir().unwrap();
    let progress = format!("PROGRESS={}/done", folder.path().display());
    let list = || make(&["exercise", "CARGO=false", "NASM=false", &progress], "").1;
    assert_eq!(list().lines().filter(|line| line.starts_with("  ")).count(), 28);
    assert_has(&list(), "  next  show_instructions");
    let answers =
        format!("{HAS_FOUR_NASM}my_switch_turns: xor dword [rdi + 20], 1\ninc dword [rdi + 24]\nret\n");
    assert_has(&passing(&answers, &[&progress]), "Next: make exercise NAME=empty_board");
    ["  done  switch_turns", "  next  empty_board", "  done  has_four "]
        .iter()
        .for_each(|line| assert_has(&list(), line));
}

#[test]
fn skeletons_can_be_joined_and_assemble_in_each_syntax_and_name_no_solution() {
    for syntax in ["nasm", "att", "macros"] {
        let joined =
            ["has_four", "game", "standard_winner,negamax"].map(|name| skeleton(name, syntax)).concat();
        assert!(!joined.contains(".asm") && !joined.contains("solutions"), "{joined}");
        let report = failing(&joined, &[]);
        assert!(!report.to_lowercase().contains("warning"), "{report}");
        ["but the answer is", "Not started: switch_player,", "Right so far: 0 of 17."]
            .iter()
            .for_each(|part| assert_has(&report, part));
    }
}

#[test]
fn no_skeleton_passes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("idle.asm"), skeleton("game solver", "nasm")).unwrap();
    let (_, table) = make(&["grade", &format!("DIR={}", folder.path().display())], "");
    assert_eq!(table.matches(" wrong ").count(), 28, "{table}");
}

#[test]
fn a_skeleton_never_overwrites_work() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "my work").unwrap();
    let argument = format!("FILE={}", file.path().display());
    assert_has(&make(&["exercise", "NAME=has_four", &argument], "").1, "exists already");
    assert_has(&make(&["exercise", "NAME=four", &argument], "").1, "no exercise called four");
    assert_eq!(fs::read_to_string(&file).unwrap(), "my work");
}

#[test]
fn show_puts_the_source_beside_its_instructions() {
    let shown = |arguments: &[&str]| {
        let (_, printed) = make(&[&["show"], arguments].concat(), "");
        Vec::from_iter(printed.split(' ').filter(|word| !word.is_empty())).join(" ")
    };
    assert_has(&shown(&["NAME=has_four"]), "LOOK_ALONG STEP_RIGHT | mov rdx,rdi\n | shr rdx,0x8\n");
    let att = shown(&["NAME=random_move", "SYNTAX=att"]);
    assert_has(&att, "ENTER_FRAME | push %rbp\n | mov %rsp,%rbp\n | push %rbx\n");
    assert_has(&att, "| call c4_random_below\n");
    assert_has(&shown(&["NAME=my_switch_player"]), "mov eax, 'X' + 'O' | mov eax,0xa7\n");
    assert_has(&shown(&["NAME=has_fuor"]), "Did you mean has_four?");
    assert_has(&make_with(HAS_FOUR_ATT, &["show", "NAME=has_four", "SYNTAX=intel"], "").1, "| mov eax,0x1\n");
}
