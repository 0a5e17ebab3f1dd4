//! Round robins, openings, concurrency and the sequential test.

use super::bot;
use crate::support::*;
use predicates::str::contains;
use serde_json::Value;
use std::fs;

fn logged(arguments: &str, input: &str) -> (Value, Vec<Value>) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let result = json(&format!("match {arguments} --no-grade --json --log {}", log.path().display()), input);
    (
        result,
        fs::read_to_string(&log).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
    )
}

#[test]
fn a_round_robin_has_every_pairing_and_ranks_the_entrants() {
    let flags = "basic medium random --games 21 --openings 2 --seed 1";
    let (result, games) = logged(&format!("{flags} --concurrency 3"), "");
    assert_eq!((result.clone(), games.clone()), logged(&format!("{flags} --concurrency 1"), ""));
    let count = |key: &str, side: &Value, other: &Value| {
        let is_between = |game: &&Value| {
            [side, other].iter().all(|&entrant| game["x"] == *entrant || game["o"] == *entrant)
        };
        games.iter().filter(is_between).filter(|game| game[key] == *side).count()
    };
    assert_eq!((games.len(), result["pairings"].as_array().unwrap().len()), (63, 3));
    for pairing in result["pairings"].as_array().unwrap() {
        let (a, b) = (&pairing["a"], &pairing["b"]);
        assert_eq!([count("x", a, b), count("x", b, a)], [11, 10]);
        assert!(pairing["wins"] == count("winner", a, b) && pairing["losses"] == count("winner", b, a));
    }
    let ranked = result["entrants"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(ranked.iter().map(|entrant| &entrant["engine"])),
        ["medium", "basic", "random"]
    );
    insta::assert_snapshot!(output(&format!("match {flags} --no-grade"), ""));
    assert!(json("match basic random random --games 2 --json", "")["grades"]["c"].is_object());
}

#[test]
fn engines_play_side_by_side() {
    // Each copy moves only once there are two.
    let folder = tempfile::tempdir().unwrap();
    let wait = format!("until [ $(wc -l <{}/processes) = 2 ]; do sleep 0.01; done", folder.path().display());
    let engine = bot(folder.path(), &format!("{wait}; echo bestmove 1"));
    let (_, games) = logged(&format!("{engine} basic --games 2 --concurrency 2 --movetime 20000"), "");
    assert!(games.iter().all(|game| game["moves"].as_str().unwrap().len() > 4), "{games:?}");
    super::wait_for_all_to_go(folder.path());
}

#[test]
fn drawn_openings_decide_no_game() {
    let (result, games) = logged("perfect perfect --games 8 --openings 4 --drawn --seed 1", "");
    assert_eq!(result["draws"], 8);
    assert_ne!(games[0]["moves"].as_str().unwrap()[..4], games[2]["moves"].as_str().unwrap()[..4]);
}

#[test]
fn openings_come_from_a_file_in_turn() {
    let starts = |flags: &str, file: &str| {
        let (_, games) = logged(&format!("basic basic --games 6 --openings-file - {flags}"), file);
        Vec::from_iter(games.iter().map(|game| game["moves"].as_str().unwrap()[..3].to_owned()))
    };
    assert_eq!(starts("", "444\n333\n"), ["444", "444", "333", "333", "444", "444"]);
    assert_eq!(starts("--zero-based", "name;moves\r\nmiddle;333\r\n"), ["444"; 6]);
    assert_eq!(output("solve", "444\n334\n"), "444 -1\n334 0\n");
    assert_eq!(starts("--drawn", "444\n334\n"), ["334"; 6]);
    for (file, cause) in
        [("44\n1212121\n", "line 2: the game is already over"), ("", "no openings"), ("49\n", "line 1")]
    {
        run("match basic basic --openings-file -", file).code(1).stderr(contains(cause));
    }
}

#[test]
fn a_test_stops_when_it_decides_and_in_the_same_place_on_any_threads() {
    let (result, games) = logged("medium basic --sprt -5,40 --seed 1 --threads 1", "");
    assert!(
        result["sprt"]["accepted"] == "H1" && result["games"] == games.len() && games.len() < 200,
        "{result}"
    );
    assert_eq!(logged("medium basic --sprt -5,40 --seed 1 --threads 3", "").0, result);
    assert_has(&output("match basic medium --sprt 0,40 --no-grade", ""), "SPRT: H0 accepted");
    assert_has(&output("match basic basic --sprt 0,5 --games 4 --no-grade", ""), "SPRT: undecided");
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for (flags, cause) in [
        ("--sprt 10,0", "a lower and then a higher"),
        ("--sprt 10", "such as 0,10"),
        ("hard --sprt 0,10", "two entrants"),
        ("--openings book.txt", "--openings-file"),
        ("--drawn --game atoms", "need a Connect Four board"),
        ("--drawn --openings 0", "hardly any opening of 0 moves"),
    ] {
        run(&format!("match basic basic {flags}"), "").code(2).stderr(contains(cause));
    }
}
