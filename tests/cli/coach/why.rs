//! Reasons, as reviews, analysis and the prompt give them.

use crate::support::*;
use serde_json::{Value, json};

const LOST_BY_ZUGZWANG: &str = "434447442222326616666173327577755511551133";

fn mistakes(review: &Value) -> impl Iterator<Item = &Value> {
    review["plies"].as_array().unwrap().iter().filter(|ply| ply["mark"] == "mistake")
}

fn joined(line: &Value) -> String {
    line.as_array().unwrap().iter().map(Value::to_string).collect()
}

#[test]
fn a_mistake_has_two_lines_that_end_as_its_verdicts_say() {
    let review = json(&format!("review --json {LOST_BY_ZUGZWANG}"), "");
    assert_eq!(mistakes(&review).count(), 5);
    for mistake in mistakes(&review) {
        let ply = mistake["ply"].as_u64().unwrap() as usize;
        for (start, line, result) in
            [(ply, "line", "result_after"), (ply - 1, "better_line", "result_before")]
        {
            let ending = match mistake[result].as_str().unwrap() {
                "draw" => "it is a draw",
                result if (result == "win") == (mistake["side"] == "X") => "X has won",
                _ => "O has won",
            };
            assert_has(
                &output(&format!("analyze {}{}", &LOST_BY_ZUGZWANG[..start], joined(&mistake[line])), ""),
                ending,
            );
        }
        assert!(mistake["better"].as_array().unwrap().contains(&mistake["better_line"][0]));
        assert_eq!(mistake["theme"].is_null(), mistake["cells"] == json!([]));
    }
    assert!(review["ending"]["theme"] == "zugzwang" && review["ending"]["cells"] == json!([[3, 6]]));
    assert!(review["plies"][0].get("theme").is_none());
    assert_eq!(json(&format!("review --json {DRAWN_GAME}"), "")["ending"], Value::Null);
}

#[test]
fn cells_count_from_one_and_moves_as_they_were_given() {
    let mistake = &json("review --json --zero-based 3344", "")["plies"][3];
    assert_eq!((&mistake["theme"], &mistake["cells"]), (&json!("double-threat"), &json!([[2, 1], [6, 1]])));
    assert_eq!(mistake["line"][0], 2);
}

#[test]
fn other_boards_get_what_is_forced_and_other_games_get_lines() {
    let wide = json("review --json --size 16x9 '9 9 10 10'", "");
    let mistake = mistakes(&wide).last().unwrap();
    assert!(mistake["theme"] == "double-threat" && mistake["forced"] == true);

    let tic_tac_toe = json("review --json --game tictactoe '2,2 1,2'", "");
    let mistake = mistakes(&tic_tac_toe).next().unwrap();
    assert!(mistake["theme"].is_null() && mistake["line"].as_array().unwrap().len() == 5);
    assert_eq!(mistake["better_line"].as_array().unwrap().len(), 8);
}

#[test]
fn why_at_the_prompt_says_what_analyze_says() {
    let analysis = output("analyze 1331546376573", "");
    let said = output("--players 2 --name A --name B --moves 1331546376573", "why\nhelp\n");
    assert_has(&said, &analysis[analysis.find("X's threats").unwrap()..]);
    assert_has(&said, "forced.\nBest line: O");
    assert_has(&said, "\n  why  ");
    assert_has(
        &output("--players 2 --name A --name B --game gomoku --size 9", "why\n"),
        "only in Connect Four.\nEstimated line: X",
    );
}
