//! `analyze --json` and `puzzle --json`.

use crate::support::*;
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
