//! What the arena sends to engines.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

struct Match {
    result: Value,
    warnings: String,
    /// What the engine was sent.
    commands: Vec<String>,
}

/// Plays our own engine, as B, behind a filter in shell that sees each `$line` first.
fn play(filter: &str, engine_flags: &str, match_flags: &str) -> Match {
    let folder = tempfile::tempdir().unwrap();
    let (script, log) = (folder.path().join("bot.sh"), folder.path().join("commands"));
    let text = format!(
        "while read -r line; do echo \"$line\" >>{}; {filter}\necho \"$line\"; done |\n\
         {PROGRAM} engine --level hard --seed 1 {engine_flags}",
        log.display()
    );
    fs::write(&script, text).unwrap();
    let flags = format!("--games 2 --seed 1 --movetime 20000 --no-grade --json {match_flags}");
    let ran = run(&format!("match random 'cmd:sh {}' {flags}", script.display()), "").success();
    Match {
        result: serde_json::from_str(&stdout(&ran)).unwrap(),
        warnings: String::from_utf8_lossy(&ran.get_output().stderr).into(),
        commands: fs::read_to_string(log).unwrap().lines().map(String::from).collect(),
    }
}

impl Match {
    #[track_caller]
    fn assert_the_engine_won(&self) {
        assert!(self.result["losses"] == 2 && self.result["forfeits"] == json!([]), "{}", self.result);
    }

    fn positions(&self) -> Vec<&str> {
        self.commands.iter().filter_map(|line| line.strip_prefix("position ")).collect()
    }
}

#[test]
fn the_standard_board_needs_no_options_and_each_position_is_followed_by_isready() {
    let played = play("", "", "");
    played.assert_the_engine_won();
    assert_eq!(played.commands[..4], ["ugi", "isready", "uginewgame", "isready"]);
    assert!(played.positions().iter().all(|position| position.starts_with("startpos")));
    for three in played.commands.windows(3).filter(|three| three[0].starts_with("position")) {
        assert_eq!(three[1..], ["isready", "go movetime 20000"]);
    }
}

#[test]
fn any_other_board_is_told_by_options_and_by_fen() {
    for (board, options, start) in [
        (
            "--size 9x7",
            &["game value connect4", "size value 9x7", "connect value 4"][..],
            "fen 9/9/9/9/9/9/9 x",
        ),
        ("--connect 5", &["game value connect4", "size value 7x6", "connect value 5"], "fen 7/7/7/7/7/7 x"),
        (
            "--game tictactoe --size 5 --connect 4",
            &["game value tictactoe", "size value 5x5", "connect value 4"],
            "fen 5/5/5/5/5 x",
        ),
        ("--game inkwar", &["game value inkwar", "size value 8x8"], "startpos"),
    ] {
        let played = play("", "", board);
        played.assert_the_engine_won();
        let sent: Vec<&str> =
            played.commands.iter().filter_map(|line| line.strip_prefix("setoption name ")).collect();
        assert_eq!(sent, options);
        assert!(played.positions().iter().all(|position| position.starts_with(start)), "{board}");
        assert_eq!(played.warnings, "");
    }
}

#[test]
fn an_engine_that_reads_only_letters_gets_them() {
    let numbered = "*moves\\ [0-9]*|*\\ x*";
    let skips = format!("case $line in {numbered}) line='position startpos';; esac");
    let dies = format!("case $line in {numbered}) exit;; esac");
    for filter in [skips, dies] {
        for (board, start) in [("", "startpos moves "), ("--size 9x7", "fen 9/9/9/9/9/9/9 r 1 moves ")] {
            let played = play(&filter, "--notation letters", board);
            played.assert_the_engine_won();
            let positions = played.positions();
            // Only the first position has a number, and it is sent again with a letter.
            let column: u8 = positions[0].rsplit(' ').next().unwrap().parse().unwrap();
            let lists: Vec<&str> =
                positions[1..].iter().filter_map(|position| position.strip_prefix(start)).collect();
            assert_eq!(lists[0], char::from(b'a' + column - 1).to_string());
            assert!(
                lists.len() > 4 && !lists.concat().contains(|c: char| c.is_ascii_digit()),
                "{positions:?}"
            );
        }
    }
}

#[test]
fn an_engine_that_reads_no_fen_gets_startpos_with_a_warning() {
    let played = play("case $line in setoption*) continue;; *fen*) exit;; esac", "--size 9x7", "--size 9x7");
    played.assert_the_engine_won();
    assert_eq!(played.warnings.matches("may not know that the board is 9x7").count(), 1);
}

#[test]
fn an_engine_that_cannot_be_told_the_length_of_a_line_draws_a_warning() {
    let played = play("[ \"$line\" = ugi ] && echo ugiok >/proc/$$/fd/1 && continue", "", "--connect 5");
    assert_eq!(played.warnings.matches("may not know that 5 in a row win").count(), 1);
}

#[test]
fn a_failure_that_is_not_about_notation_gets_no_second_chance() {
    let played = play("case $line in *moves*) exit;; esac", "", "");
    assert_eq!(played.result["forfeits"][0]["games"], 2);
    assert_eq!(played.commands.iter().filter(|line| *line == "ugi").count(), 3);
}
