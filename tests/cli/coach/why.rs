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
fn sentences_and_sketches_count_columns_as_the_moves_do() {
    let review = output("review --full --zero-based 1333331114240565", "").replace('\n', " ");
    let review = Vec::from_iter(review.split_whitespace()).join(" ");
    assert_has(&review, "After X0, X has two threats stacked in column 2, rows 2 and 3.");
    assert_has(&review, "four in row 3, columns 1 to 4.");
    assert_has(&review, "remembered: column 1 would have held the draw.");
    assert!(review.contains("- 0 1 2 3 4 5 6") && !review.contains("1 2 3 4 5 6 7"), "{review}");
    assert_has(&output("analyze --zero-based 33442", ""), "X's threats: column 1, row 1");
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
    assert_has(&said, "\nBest line: O");
    assert_has(&said, "\n  why  ");
    assert_has(
        &output("--players 2 --name A --name B --game gomoku --size 9", "why\n"),
        "only in Connect Four.\nEstimated line: X",
    );
}

fn flowing(text: String) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn last_mistake(game: &str) -> Value {
    json(&format!("review --json {game}"), "")["plies"][game.len() - 1].clone()
}

#[test]
fn a_mistake_carries_the_strategy_that_punishes_it() {
    let mistake = last_mistake("4644443233373666222");
    assert!(
        mistake["basis"] == "map" && mistake["strategy"]["positions"]["4644443233373666222"]["play"] == 4
    );
    assert!(crate::strategy::naive::holds(&mistake["strategy"], 0));
    let [reason, contrast] =
        [&mistake, &mistake["contrast"]].map(|said| said["explanation"].as_str().unwrap());
    assert_has(reason, "X had to take column 4, row 6, which every four in row 6 needs.");
    assert_has(contrast, "With column 4, row 6 instead, X has a map that holds the draw");
}

#[test]
fn a_spoiled_threat_is_not_blamed_where_quiet_moves_lose_too() {
    let mistake = last_mistake("4745445557224775412511173");
    let reason = mistake["explanation"].as_str().unwrap();
    assert!(reason.starts_with("X had to take column 1, row 5.") && !reason.contains("beneath"), "{reason}");
}

#[test]
fn a_line_that_the_defender_can_leave_is_only_an_example() {
    let mistake = last_mistake("44443");
    assert!(mistake["basis"] == "memory" && mistake.get("strategy").is_none());
    assert_has(
        mistake["explanation"].as_str().unwrap(),
        "has to be remembered: column 4 would have held the win.",
    );
    assert_has(&flowing(output("review --full 44443", "")), "An example, not a proof: After O");
    assert!(!flowing(output("review --full 34334464734166", "")).contains("This lets"));
}

#[test]
fn a_plan_begins_with_its_move_and_why_draws_its_map() {
    let analysis = output("analyze 431773364462632416671", "");
    assert_has(&analysis, "Plan (O wins): O must block in column 1, row 4.");
    let said = output("--players 2 --name A --name B --moves 431773364462632416671", "why\n");
    assert_has(&said, &analysis[analysis.find("Plan (").unwrap()..]);
    assert_has(&said, " 5 | 0   0   0   0   0   X   0\n");

    let puzzles = crate::history::Home::new().output("train --seed 3", &"answer\ny\n".repeat(12));
    let answers = puzzles.split("Moves: ").skip(1).filter_map(|puzzle| {
        Some((puzzle.lines().next()?, &puzzle.split_once("The answer: column ")?.1[..1]))
    });
    assert_eq!(answers.clone().count(), 12);
    for (moves, column) in answers {
        let analysis = flowing(output(&format!("analyze {moves}"), ""));
        let plan = analysis.split_once("Plan (").unwrap().1;
        assert_eq!(plan.matches(char::is_numeric).next(), Some(column), "{plan}");
    }
}

#[test]
fn a_plan_is_proven_where_its_columns_are() {
    assert_has(
        &output("analyze --size 10x11 jfeagbdfijfcf", ""),
        "Plan (X wins): O must block in column 8, row 1.",
    );
}
