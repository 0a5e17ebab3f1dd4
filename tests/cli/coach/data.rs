//! `analyze --json` and `puzzle --json`.

use crate::support::*;
use predicates::str::contains;
use serde_json::{Value, json};

#[test]
fn an_analysis_has_what_its_text_has() {
    let (said, text) = (json("analyze 44553 --json", ""), output("analyze 44553", ""));
    let verdicts = said["verdicts"].as_array().unwrap();
    let scores = Vec::from_iter(verdicts.iter().map(|verdict| verdict["score"].to_string()));
    assert_eq!(output("solve -a", "44553\n"), format!("44553 {}\n", scores.join(" ")));
    for verdict in verdicts {
        assert_has(&text, &format!("column {}: {}", verdict["move"], verdict["verdict"].as_str().unwrap()));
    }
    let line = String::from_iter(said["line"].as_array().unwrap().iter().map(Value::to_string));
    assert_has(&text, &format!("Best line: {line}\n"));
    assert_has(&text.replace('\n', " "), said["plan"]["explanation"].as_str().unwrap());
    assert_eq!(said["threats"][1], json!({ "side": "X", "cell": [6, 1], "playable": true }));
    assert_eq!([&said["side"], &said["plan"]["theme"], &said["moves"]], ["O", "double-threat", "44553"]);
    assert_eq!(json("analyze 33442 --zero-based --json", "")["verdicts"][0]["move"], 0);
}

#[test]
fn a_finished_game_another_game_and_a_board_that_o_began_are_analysed_too() {
    let said = json("analyze 1212121 --json", "");
    assert_eq!([&said["outcome"], &said["verdicts"], &said["plan"]], [&json!("X"), &json!([]), &Value::Null]);
    let said = json("analyze --game tictactoe --json", "");
    assert!(said["verdicts"][0]["result"] == "draw" && said["threats"] == json!([]), "{said}");
    let board = format!("{}. . . O . . .\n", ". . . . . . .\n".repeat(5));
    assert_eq!(json("analyze --board - --json", board)["side"], "X");
}

#[test]
fn puzzles_are_those_that_would_be_set_and_their_answers_are_right() {
    for (printed, asked) in [("--win-in 2", "puzzle --win-in 2"), ("--rating 1000", "train puzzles")] {
        let lines = output(&format!("puzzle {printed} --seed 3 --json --count 3"), "");
        let puzzles = Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        assert_eq!((puzzles.len(), puzzles[0]["rating"].is_null()), (3, asked.starts_with("puzzle")));
        let board = output(&format!("analyze {}", puzzles[0]["moves"].as_str().unwrap()), "");
        let set = stdout(&run(&format!("{asked} --seed 3"), ""));
        assert_has(&set, &Vec::from_iter(board.lines().skip(1).take(12)).join("\n"));
        assert_has(&set, puzzles[0]["task"].as_str().unwrap());
        for puzzle in puzzles {
            let scores = json("solve -a --json", format!("{}\n", puzzle["fen"].as_str().unwrap()));
            assert!(
                scores["best"] == puzzle["answer"] && puzzle["solution"]["mark"] == "best",
                "{scores} {puzzle}"
            );
        }
    }
    for (flags, cause) in [
        ("--count 3", "--json"),
        ("--json --rating 100", "from 500 to 2400"),
        ("--json --rating 900 --win-in 2", "--win-in"),
        ("--json --svg sheet.svg", "cannot be used with"),
    ] {
        run(&format!("puzzle {flags}"), "").code(2).stderr(contains(cause));
    }
}
