//! What reviews and analysis say of a move makes sense beside what they say of the others.

use crate::support::*;

const WIDE: &str = "--size 9x7";
const FIVE_IN_A_ROW: &str = "--game tictactoe --size 15 --connect 5";
const OPEN_FOUR: &str = "'8,8 1,1 8,9 1,15 8,10 15,1 8,11 8,7 8,12'";

/// The figure in a verdict such as "looks good (+40)".
fn estimate(verdict: &str) -> Option<i32> {
    verdict.split_once('(')?.1.split_once(')')?.0.parse().ok()
}

#[test]
fn a_move_that_loses_sooner_is_weaker_and_keeps_its_json_mark() {
    assert_has(&output("review 44556112", ""), "X column 1  miss     wins in 2 ");
    assert_has(
        &output("review 41", ""),
        "O column 1  weaker   loses in 17  column 4 holds out longer: loses in 20\n",
    );
    assert_eq!(json("review 41 --json", "")["plies"][1]["mark"], "slower");
}

#[test]
fn every_move_has_a_verdict_that_the_reply_bears_out() {
    for game in [
        format!("{WIDE} 5546372"),
        format!("{FIVE_IN_A_ROW} {OPEN_FOUR}"),
        "--game gomoku '8,8 7,7 8,9 8,7 9,7 1,1 7,9'".into(),
        "--game atoms '1,1 8,8 1,1 8,8 4,4 5,4 4,4'".into(),
        "--game inkwar '4,4 1,1 4,5 5,5 8,1 5,4'".into(),
    ] {
        let review = json(&format!("review --json {game}"), "");
        let plies = review["plies"].as_array().unwrap();
        let verdicts: Vec<&str> = plies.iter().map(|ply| ply["verdict"].as_str().unwrap()).collect();
        for pair in verdicts.windows(2) {
            assert!(!pair[0].starts_with("wins") || pair[1].starts_with("loses"), "{game}: {pair:?}");
            if let (Some(first), Some(second)) = (estimate(pair[0]), estimate(pair[1])) {
                assert!(first + second <= 0, "{game}: {pair:?}");
            }
        }
    }
}

#[test]
fn estimated_reviews_read_sensibly() {
    insta::assert_snapshot!("open_four", output(&format!("review {FIVE_IN_A_ROW} {OPEN_FOUR}"), ""));
}

#[test]
fn analysis_does_not_favour_the_side_to_move() {
    for (board, line) in [(WIDE, &["5", "5", "4", "6"][..]), (FIVE_IN_A_ROW, &["8,8", "7,7", "7,9"])] {
        let estimates = |plies: usize| -> Vec<(String, i32)> {
            let said = output(&format!("analyze {board} '{}'", line[..plies].join(" ")), "");
            said.lines().filter_map(|hint| Some((hint.to_owned(), estimate(hint)?))).collect()
        };
        for (plies, choice) in line.iter().enumerate().skip(1) {
            let name = format!(" {choice}:");
            let before = estimates(plies).into_iter().find(|hint| hint.0.contains(&name)).unwrap().1;
            let after = estimates(plies + 1).into_iter().map(|hint| hint.1).max().unwrap();
            assert!((before + after).abs() <= 30, "{board} {plies}: {before} and then {after}");
        }
    }
}
