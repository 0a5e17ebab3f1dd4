//! Kinds of file that people have, each of which was once misread, or refused for a wrong cause.

use super::*;

fn scores(flags: &str, name: &str) -> Vec<i32> {
    let answers = output(&format!("solve {flags} {}", fixture(name)), "");
    assert_eq!(output(&format!("solve {flags}"), contents(name)), answers, "{name} on a pipe");
    answers.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn each_is_solved() {
    for name in ["thousands.csv", "float-moves.csv", "pairs.txt", "r-table.txt"] {
        assert_eq!(scores("", name), [-2, 18], "{name}");
    }
    assert_eq!(scores("", "sized.jsonl"), [-1]);
    assert_eq!(scores("", "numeric-columns-from-bottom.csv"), [18, -2, 2, 1]);
    assert_eq!(scores("", "nested-columns.json"), [2]);
    assert_eq!(scores("", "openspiel-state.json"), [18]);
    assert_eq!(scores("", "cells-with-dots.txt"), [18]);
}

#[test]
fn each_is_refused_whole_with_the_flag_that_settles_it() {
    for (name, advice, flags, right) in [
        ("moves-is-a-count.csv", "--column", "--column position", &[-2, 18][..]),
        ("shuffled-index.csv", "--column", "--column 2", &[-2, 18]),
        ("name-first.csv", "--column", "--column 2", &[-2, 18]),
        ("zero-based.jsonl", "--zero-based", "--zero-based", &[-2, 18, 3]),
        ("xob-rows-from-top.csv", "--cells rows-from-top", "--cells rows-from-top", &[18, -2, 1, -1]),
        ("arrows.txt", "could be more moves", "", &[]),
        ("decimal-comma.csv", "has been rounded", "", &[]),
        ("rounded-float.txt", "has been rounded", "", &[]),
        ("cells-7x7.csv", "49 cells, but 7x6 has 42: give --size", "", &[]),
    ] {
        run(&format!("solve {}", fixture(name)), "").code(1).stdout("").stderr(contains(advice));
        run("solve", contents(name)).code(1).stderr(contains(advice));
        assert!(flags.is_empty() || scores(flags, name) == right, "{name}");
    }
    run(&format!("solve --size 9x9 {}", fixture("prose-log.txt")), "")
        .code(1)
        .stdout("")
        .stderr(contains("line 2: 'Game log' is in no form that we know"));
    run(&format!("review --game-number 1 {}", fixture("zero-based.jsonl")), "")
        .code(2)
        .stderr(contains("--zero-based"));
}

#[test]
fn a_winner_has_the_name_that_the_file_gives() {
    let results = output(&format!("solve --every-line {}", fixture("finished-either-starter.csv")), "");
    assert_eq!(
        Vec::from_iter(results.lines().map(|line| line.split(' ').nth(1).unwrap())),
        ["X", "O", "O", "X"]
    );
}

#[test]
fn each_game_is_reviewed() {
    for (name, moves) in [
        ("wide-games.csv", "4455667"),
        ("tagged-game.txt", "4455667"),
        ("annotated-moves.txt", "4455667"),
        ("openspiel-episode.json", "4455667"),
        ("resigned.txt", "44556"),
    ] {
        assert_eq!(
            json(&format!("review --json --game-number 1 {}", fixture(name)), "")["moves"],
            moves,
            "{name}"
        );
    }
    assert_eq!(json("review --json '1.5 2.5 3.resign'", "")["moves"], "55");
    let games = "[Event \"a\"]\n\n1. d {the middle, of course} 1... d $1\n2. e e?? 1-0\n\n[Event \"b\"]\n1. a b 2. resigns 0-1\n";
    assert_eq!(json("review --json --game-number 1 -", games)["moves"], "4455");
    assert_eq!(json("review --json --game-number 2 -", games)["moves"], "12");
    for (text, cause) in [
        (games, "2 games"),
        ("[Size \"9x7\"]\n1. d d", "--size"),
        ("[FEN \"7/7/7/7/7/3x3 o\"]\n1. d", "FEN tag"),
        ("1. d d 2. e (2. c c) e", "move 4"),
        ("1. d resign 2. e e", "move 2"),
    ] {
        run("review -", text).code(2).stderr(contains(cause));
    }
}

#[test]
fn notes_beside_a_drawing_are_passed_over() {
    for name in ["board-with-notes.txt", "board-then-scores.txt", "board-x-and-y.txt"] {
        assert_has(
            &output("analyze --board -", contents(name)),
            "One way to reach this board: 5544\nX to move",
        );
    }
}
