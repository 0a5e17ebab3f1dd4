//! Levels, hints, reviews and grades: exact where the solver finishes, and saying where it does not.

use crate::support::*;
use predicates::str::contains;
use serde_json::Value;

/// A late position on a board that is not solved.
const LATE: &str = "655447767777744322662666431124433311";

fn column_scores(board: &str, moves: &str) -> Vec<Value> {
    json(&format!("solve -a --json {board}"), format!("{moves}\n"))["columns"].as_array().unwrap().clone()
}

#[test]
fn perfect_is_offered_on_small_boards_and_master_on_all() {
    // The second player wins 6x4 with the last stone.
    let game = output("--size 6x4 --players 0 --level perfect --seed 1", "");
    assert_eq!(moves_line(&game).len(), 24, "{game}");
    assert_has(&output(&format!("analyze --size 6x4 {}", moves_line(&game)), ""), "O has won");
    for size in ["9x7", "16x16"] {
        run(&format!("--size {size} --level perfect"), "")
            .code(2)
            .stderr(contains("has no level perfect. Levels: random, basic, medium, hard, expert, master."));
    }
    run("--game tictactoe --size 3 --level master", "").code(2).stderr(contains("has no level master"));
}

#[test]
fn master_keeps_the_score_and_plays_the_same_game_with_any_threads() {
    let game = |threads: u32| {
        let flags =
            format!("--size 8x7 --players 0 --level master --seed 5 --moves {LATE} --threads {threads}");
        moves_line(&output(&flags, "")).to_owned()
    };
    let moves = game(1);
    assert_eq!(moves, game(3));
    let plies_left = &json("solve --json --size 8x7", format!("{LATE}\n"))["plies_left"];
    assert_eq!(plies_left, moves.len() - LATE.len());
}

#[test]
fn master_is_expert_where_the_solver_cannot_hold_the_board() {
    let replies = |level: &str| {
        let flags = format!("--size 16x16 --seed 2 --level {level} --name A --first computer");
        output(&flags, "8\n9\n7\n").lines().last().map(String::from)
    };
    assert_eq!(replies("master"), replies("expert"));
    assert_ne!(replies("master"), replies("medium"));
}

#[test]
fn the_engine_proves_on_other_boards() {
    let answer = json("solve --json --size 8x7", format!("{LATE}\n"));
    let plies = answer["plies_left"].as_i64().unwrap() * answer["score"].as_i64().unwrap().signum();
    let mut engine = Conversation::start("engine --size 8x7");
    let moves: Vec<String> = LATE.chars().map(String::from).collect();
    engine.say(&format!("position startpos moves {}\ngo", moves.join(" ")));
    assert_has(&engine.until("bestmove").concat(), &format!("score mate {plies} "));
}

#[test]
fn analysis_and_hints_are_exact_where_the_solver_finishes() {
    let said = output(&format!("analyze --size 8x7 {LATE}"), "");
    assert!(!said.contains("estimate") && said.contains("Best line: "), "{said}");
    let hints = output(&format!("--size 8x7 --players 2 --name A --name B --moves {LATE}"), "hint\n");
    assert_has(&hints, "With perfect play");
    for (column, score) in column_scores("--size 8x7", LATE).iter().enumerate() {
        let Some(score) = score.as_i64() else { continue };
        let verdict = ["loses in", "draws", "wins in"][(score.signum() + 1) as usize];
        for text in [&said, &hints] {
            assert_has(text, &format!("column {}: {verdict}", column + 1));
        }
    }
}

#[test]
fn analysis_says_which_verdicts_are_estimates() {
    let said = output("analyze --size 12x8 --connect 5 '5 5 6 6 7 7'", "");
    assert_has(&said, "How a move looks is an estimate; the wins, draws and losses are exact.");
    assert_has(&said, "column 4: wins in 2  <- best");
    assert_has(&said, "column 12: looks ");
}

#[test]
fn a_review_is_exact_from_where_the_solver_finishes() {
    let small = json("review --json --size 5x4 3315", "");
    assert_eq!(
        (&small["exact"], &small["plies"][2]["score"]),
        (&true.into(), &column_scores("--size 5x4", "33")[0])
    );

    let game = "review --size 9x7 --connect 5 4455667";
    let review = json(&format!("{game} --json"), "");
    let [first, last] = [0, 6].map(|ply| &review["plies"][ply]);
    assert!(review["exact"] == false && first["exact"] == false && first["score"].is_null(), "{review}");
    assert!(last["exact"] == true && last["score"] == 28 && last["best_score"] == 28, "{review}");
    let said = output(game, "");
    for part in ["A ~ marks an estimate", "1. X column 4  ~", "7. X column 7   best     wins in 2"] {
        assert_has(&said, part);
    }
}

#[test]
fn a_match_grades_what_the_solver_finishes() {
    let grades = &json("match perfect random --size 5x4 --games 4 --seed 1 --json", "")["grades"];
    for phase in ["opening", "middle", "end"] {
        assert_eq!(grades["a"][phase]["kept"], grades["a"][phase]["moves"]);
    }
    assert!(grades["a"]["opening"]["moves"].as_u64() > Some(0));

    let mistake = &grades["b"]["worst"][0];
    let command = mistake["command"].as_str().unwrap().strip_prefix("connect4 ").unwrap();
    let verdict = if mistake["after"] == "loss" { "loses in" } else { "draws" };
    assert_has(&output(command, ""), &format!("column {}: {verdict}", mistake["played"]));
}
