//! The game's track: right answers, wrong ones, variations, and the learner's own executable.

use crate::answers::{INCLUDES, solution, spoiled};
use crate::{ROOT, assert_has, failing, make, make_with, passing};
use std::fs;

#[test]
fn the_solution_passes_and_becomes_a_program_that_plays_matches() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["game.asm", "game.s"] {
        fs::write(folder.path().join(file), solution(file)).unwrap();
        let (linked, report) = make(&["game", &format!("FILE={}/{file}", folder.path().display())], "");
        assert!(linked && report.matches(" is right").count() == 14, "{report}");

        let program = folder.path().join("game");
        let game = assert_cmd::Command::new(&program)
            .write_stdin(format!("n\n{}", "1\n2\n3\n4\n5\n6\n7\n".repeat(6)))
            .assert()
            .success();
        let last_line = String::from_utf8_lossy(&game.get_output().stdout).lines().last().unwrap().to_owned();
        assert!(["win", "draw"].iter().any(|word| last_line.contains(word)), "{last_line}");

        let mut arena = assert_cmd::Command::new(env!("CARGO_BIN_EXE_connect4"));
        arena.args([
            "match",
            &format!("cmd:{} --ugi", program.display()),
            "random",
            "--games",
            "4",
            "--no-grade",
            "--movetime",
            "10000",
        ]);
        let result = arena.assert().success();
        let printed =
            String::from_utf8_lossy(&[&result.get_output().stdout[..], &result.get_output().stderr].concat())
                .into_owned();
        assert!(printed.contains("4 games") && !printed.contains("forfeit"), "{printed}");
    }
}

#[test]
fn the_macros_can_write_the_game_too() {
    let own = "PROC my_main\nENTER_FRAME\nLIBC time, 0\nLIBC srand, eax\nINVOKE my_drive_game\nLIBC exit, 0\nENDPROC\n";
    let folder = tempfile::tempdir().unwrap();
    let thirteen = solution("game.asm").split_once("; Seeds the random").unwrap().0.replace(", main", "");
    fs::write(folder.path().join("thirteen.asm"), thirteen).unwrap();
    fs::write(folder.path().join("main.asm"), format!("{INCLUDES}{own}")).unwrap();
    let (played, game) = make(&["play", "NAME=main", &format!("FILE={}", folder.path().display())], "y\n4\n");
    assert!(played, "{game}");
    assert_has(&game, "The computer plays column");
}

#[test]
fn the_guides_first_procedure_passes() {
    let guide = fs::read_to_string(format!("{ROOT}/docs/assembly.md")).unwrap();
    let example = guide.split_once("```nasm\n").unwrap().1.split_once("```").unwrap().0;
    assert_has(
        &passing(&format!("default rel\nextern puts\n{example}"), &[]),
        "my_show_instructions is right.",
    );
}

#[test]
fn each_procedure_is_checked_alone() {
    let report = failing(&spoiled(&solution("game.asm"), "find_winner", "jnz     .done", ""), &[]);
    assert_has(&report, "my_find_winner returned 0, but the answer is 88 ('X').");
    assert_has(&report, "my_computer_move is right");
    assert_has(&report, "Right so far: 12 of 14.");

    let alone = "my_decide_first: push rax\nlea rdi, [rel .text]\ncall my_ask_yes_no\npop rcx\nlea rcx, [rel .pieces + 1]\n\
        cdqe\nmovzx eax, byte [rcx + rax]\nret\nsection .rodata\n.text: db 'First?', 0\n.pieces: db 0, 'OX'";
    assert_has(&passing(alone, &[]), "my_decide_first is right");
    assert_has(&make_with(alone, &["game"], "").1, "A game needs the whole track");
}

#[test]
fn system_calls_read_a_line_and_write() {
    let ask = "my_ask_move: mov r8, rdi
        .ask: mov eax, 1\nmov edi, 1\nlea rsi, [rel prompt]\nmov edx, 1\nsyscall
        xor eax, eax\nxor edi, edi\nlea rsi, [rel typed]\nmov edx, 1000\nsyscall
        dec eax\njs .done\ncmp eax, 1\njne .ask
        movzx eax, byte [rsi]\nsub eax, '1'\ncmp eax, 7\njae .ask\ncmp byte [r8 + rax], '.'\njne .ask
        .done: ret\nsection .data\nprompt: db '>'\ntyped: times 1000 db 0";
    assert_has(&passing(ask, &[]), "my_ask_move is right");
}

#[test]
fn each_exercise_finds_its_usual_mistakes() {
    for (name, right, wrong, fault) in [
        (
            "switch_player",
            "mov     eax, 'X' + 'O'\n    sub     eax, edi",
            "mov al, 'X' + 'O'\nsub al, dil",
            "not only al",
        ),
        ("new_board", "jb      .next_cell", "jbe .next_cell", "byte 42 of `board`: past the end"),
        ("display_board", "cmp     r12d, ROWS", "cmp r12d, ROWS - 1", "printed 5 rows"),
        ("display_board", "mov     r13d, 1", "mov r13d, 0", "must print the numbers 1 to 7"),
        ("legal_moves", "[rsi + rax * 4]", "[rsi + rax * 4 + 4]", "moves[7]"),
        ("find_winner", "mov     eax, DRAW", "", "but the answer is 68 ('D')"),
        ("ask_yes_no", "call    skip_line", "", "for the next question to read"),
        ("ask_yes_no", "lea     rdi, [as_text]", "mov rdi, rbx", "did not print the question as it is"),
        ("ask_move", "call    skip_line", "", "an endless loop"),
        ("ask_move", "je      .done", "", "an endless loop"),
        ("ask_move", "je      .done\n.refuse", "jmp .done\n.refuse", "but the answer is"),
        ("decide_first", "xor     eax, eax", "", "the input has ended.\nOn the screen:\n  | Do you"),
        ("human_move", "mov     edx, r12d", "mov edx, 'X'", "yours"),
        ("computer_move", "call    my_switch_player", "mov eax, r12d", "a column that blocks"),
        ("computer_move", "call    rand", "mov eax, 3", "does not play at random"),
        (
            "computer_move",
            "call    rand",
            "inc dword [the_board]\nmov eax, [the_board]",
            "can be told from the one before",
        ),
        ("congratulate_winner", "cmp     edi, esi", "cmp edi, 'X'", "but the answer is \"computer wins\""),
        ("drive_game", "mov     r12d, 'X'", "mov r12d, ebx", "displayed a wrong board after move 1"),
        ("drive_game", "call    my_congratulate_winner", "", "did not announce the result"),
        ("drive_game", "jz      .next_turn", "jz .next_turn\ncmp eax, 'D'\nje .done", "a line with \"draw\""),
        ("main", "call    srand", "", "played the same game"),
    ] {
        assert_has(
            &failing(&spoiled(&solution("game.asm"), name, right, wrong), &[&format!("NAME={name}")]),
            fault,
        );
    }
    let wrapping =
        spoiled(&solution("game.asm"), "line_from", "cmp     edx, COLUMNS", "cmp edx, COLUMNS + 1");
    assert_has(&failing(&wrapping, &["NAME=find_winner"]), "pieces placed at will");
}

#[test]
fn a_variation_has_its_own_right_answer() {
    let variation = ["SIZE=8x7", "CONNECT=5"];
    let fitted = [("ROWS", 6, 7), ("COLUMNS", 7, 8), ("CONNECT", 4, 5)].iter().fold(
        solution("game.asm"),
        |source, (name, old, new)| {
            source.replace(&format!("{name:15} equ {old}"), &format!("{name} equ {new}"))
        },
    );
    assert_eq!(passing(&fitted, &variation).matches(" is right").count(), 14);
    assert_has(
        &failing(&solution("game.asm"), &[variation[0], variation[1], "NAME=find_winner"]),
        "SIZE=8x7 CONNECT=5 NAME=find_winner",
    );
}
