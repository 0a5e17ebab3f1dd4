//! `make exercise`, `make check` and `make play`.

use crate::{ROOT, assert_has, make};
use std::fs;

/// Each exercise, and the file with the game's own answer.
const EXERCISES: [(&str, &str); 8] = [
    ("switch_turns", "board.asm"),
    ("empty_board", "board.asm"),
    ("bitboard_playable", "connect4/bitboard.asm"),
    ("standard_legal_moves", "connect4/standard.asm"),
    ("bitboard_drop", "connect4/bitboard.asm"),
    ("has_four", "connect4/bitboard.asm"),
    ("standard_winner", "connect4/standard.asm"),
    ("win_block_random", "connect4/win_block_random.asm"),
];
const INCLUDES: &str = "%include \"include/prelude.inc\"\n%include \"games/connect4/standard.inc\"\n";

/// The game's own answer, under the learner's name.
fn right_answer(name: &str) -> String {
    let (_, file) = EXERCISES.iter().find(|(found, _)| *found == name).unwrap();
    let source = fs::read_to_string(format!("{ROOT}/asm/games/{file}")).unwrap();
    let procedure = |opening: &str| {
        source
            .split_once(opening)
            .map(|(_, rest)| format!("{}ENDPROC\n", rest.split_once("ENDPROC").unwrap().0))
    };
    let helper = "PRIVATE columns_from_centre\n";
    let helper = procedure(helper).map_or(String::new(), |body| format!("{helper}{body}"));
    format!("{helper}PROC my_{name}\n{}", procedure(&format!("PROC {name}\n")).unwrap())
}

fn spoiled(name: &str, right: &str, wrong: &str) -> String {
    assert_has(&right_answer(name), right);
    right_answer(name).replacen(right, wrong, 1)
}

fn make_with(source: &str, arguments: &[&str], input: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my answer.asm");
    fs::write(&file, source).unwrap();
    make(&[arguments, &[&format!("FILE={}", file.display())]].concat(), input)
}

fn report_on(procedures: &str) -> String {
    let (passed, report) = make_with(&format!("{INCLUDES}{procedures}"), &["check"], "");
    assert!(!passed && !report.contains("make play"), "{report}");
    report
}

#[test]
fn every_listed_exercise_has_a_skeleton_that_assembles_and_is_wrong() {
    let (folder, (_, list)) = (tempfile::tempdir().unwrap(), make(&["exercise"], ""));
    assert_eq!(list.lines().filter(|line| line.starts_with("  ")).count(), EXERCISES.len(), "{list}");
    for (name, home) in EXERCISES {
        let path = folder.path().join(name);
        let file = format!("FILE={}", path.display());
        assert!(make(&["exercise", &format!("NAME={name}"), &file], "").0);
        assert_has(&fs::read_to_string(path).unwrap(), &format!("asm/games/{home}"));
        let (passed, report) = make(&["check", &file], "");
        assert!(!passed);
        assert_has(&report, "but the answer is");
    }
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
fn right_answers_pass_even_as_windows_saves_them() {
    let all = String::from_iter(EXERCISES.map(|(name, _)| right_answer(name)));
    let (passed, report) =
        make_with(&format!("\u{feff}{INCLUDES}{all}").replace('\n', "\r\n"), &["check"], "");
    assert!(passed, "{report}");
    EXERCISES.iter().for_each(|(name, _)| assert_has(&report, &format!("my_{name} is right on all")));
}

#[test]
fn a_wrong_answer_gets_its_first_failing_board_drawn() {
    let report = report_on(&spoiled("has_four", "LOOK_ALONG STEP_RIGHT", ""));
    assert_has(
        &report,
        "  .  .  .  X  X  X  X\n  0  1  2  3  4  5  6\nmy_has_four returned 0, but the answer is 1.",
    );
}

#[test]
fn rare_mistakes_are_found() {
    for (name, right, wrong, fault) in [
        ("standard_winner", "je      .board_full", "", "returned 0 (PLAYING), but the answer is 3 (DRAWN)"),
        ("bitboard_playable", "and     rax, rdx", "", "returned 0x"),
        ("bitboard_drop", "jz      .column_full", "", "left Bitboards.mine as"),
        ("standard_legal_moves", "je      .column_full", "", "listed [0, 1, 2, 3, 4, 5, 6], but"),
        (
            "standard_legal_moves",
            "RETURN",
            "inc dword [board + Board.plies]\nRETURN",
            "changed a const board",
        ),
        ("empty_board", "ecx, Board_size", "ecx, Board_size - 16", "of Board.state as 85"),
        ("win_block_random", "bitboard_wins, theirs, mine", "bitboard_wins, mine, theirs", "listed [0, 1, 2"),
    ] {
        assert_has(&report_on(&spoiled(name, right, wrong)), fault);
    }
}

#[test]
fn each_broken_rule_is_reported_as_such() {
    for (code, fault) in [
        ("xor r12d, r12d", "changed a callee-saved register and did not restore it: r12."),
        ("call .leaf\n.leaf:", "my answer.asm:4: rsp must be a multiple of 16"),
        ("ENTER_FRAME\npush rax\nINVOKE count_bits, rdi", "my answer.asm:6: rsp must be a multiple of 16"),
        ("mov rax, [rdi]", "crashed with a segmentation fault"),
        ("push rdi", "crashed with a segmentation fault"),
        ("xor ecx, ecx\ndiv ecx", "crashed in a division"),
        ("jmp $", "an endless loop"),
        ("mov eax, 231\nxor edi, edi\nsyscall", "ended the whole process"),
        ("mvo eax, 1", "my answer.asm:4: error"),
        ("ENTER_FRAME\nINVOKE has_five, rdi", "does not link"),
    ] {
        assert_has(&report_on(&format!("PROC my_has_four\n{code}\nRETURN\nENDPROC\n")), fault);
    }
    assert_has(&report_on("PROC my_has_four\nxor eax, eax\nENDPROC\n"), "for want of a RETURN");
    assert_has(&report_on("; PROC my_has_four\n"), "answers no exercise");
    assert_has(&make(&["check", "FILE=absent.asm"], "").1, "absent.asm does not exist");
}

#[test]
fn a_temp_does_not_survive_a_call_even_by_luck() {
    // has_four happens to leave r8 alone.
    assert_has(
        &report_on(&spoiled("standard_winner", "KEEP board, rbx", "TEMP board, r8")),
        "segmentation fault",
    );
}

#[test]
fn a_passing_answer_is_the_one_that_plays() {
    let first_column = |answer: &str| {
        let arguments = ["play", "ARGS=--name Ada --first computer --seed 1"];
        let (played, game) = make_with(&format!("{INCLUDES}{answer}"), &arguments, "q\n");
        let column = game.split_once("Computer chooses column ").map(|(_, rest)| rest.as_bytes()[0] - b'1');
        assert_eq!(played, column.is_some(), "{game}");
        column
    };
    // The same seed draws the same place in the list, so a list that is turned by one shows.
    let listing = |order: &str| spoiled("win_block_random", "3, 2, 4, 1, 5, 0, 6", order);
    let plain = first_column(&listing("0, 1, 2, 3, 4, 5, 6")).unwrap();
    assert_eq!(first_column(&listing("1, 2, 3, 4, 5, 6, 0")), Some((plain + 1) % 7));
    assert_eq!(first_column(&listing("0, 1, 2")), None);
}
