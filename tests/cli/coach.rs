//! Hints, analysis, reviews and puzzles.

mod data;
mod manual;
mod why;

use crate::support::*;
use predicates::str::contains;

#[test]
fn hints_stay_on_for_both_people() {
    let said = output("--players 2 --name A --name B", "hint\nhints on\n4\n4\nhints off\n4\n");
    assert_eq!(said.matches("With perfect play").count(), 4);
    assert_has(
        &said,
        "  column 1: loses in 20\n  column 2: loses in 21\n  column 3: draws\n  column 4: wins in 21  <- best\n",
    );
}

#[test]
fn analyze_shows_the_board_the_verdicts_and_the_line() {
    insta::assert_snapshot!(output("analyze 4455", ""));
    assert_has(&output("analyze 1212121", ""), "X has won");
    assert_eq!(output("analyze ''", ""), output("analyze", ""));
    run("analyze 449", "").code(2).stderr(contains("move 3 ('9')"));
}

#[test]
fn a_drawn_board_is_read_in_many_hands() {
    let verdicts = |text: String| text[text.find("to move").unwrap()..].to_owned();
    let dots = include_str!("../fixtures/drawn-board.txt");
    for drawing in [
        dots.to_owned(),
        output("analyze 4453", ""),
        output("analyze 4453 --color always", ""),
        format!("\u{feff}My game\r\n\r\n{}1 2 3 4 5 6 7", dots.to_lowercase().replace('\n', "\r\n")),
        dots.replace(' ', "").replace('.', "-"),
        dots.replace(' ', ",").replace('.', ""),
        dots.replace(' ', "\t").replace('.', ""),
        dots.replace('X', "🔴").replace('O', "🟡").replace('.', "⚪"),
    ] {
        assert_eq!(
            verdicts(output("analyze --board -", &drawing)),
            verdicts(output("analyze 4453", "")),
            "{drawing}"
        );
    }
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    for (rows, cause) in [
        ("...X.../.......", "floating"),
        ("XXX.O..", "counts"),
        ("OO.....", "counts"),
        ("OOO..../XXXX..O", "X already has a winning line"),
        ("X....../O......", "no order"),
        ("XO....", "6 cells"),
        ("X,O,Z,,,,", "'Z' is not a cell"),
        ("XO..RY.", "mixes"),
    ] {
        let drawing = ".......\n".repeat(5 - rows.matches('/').count()) + &rows.replace('/', "\n");
        run("analyze --board -", drawing).code(2).stdout("").stderr(contains(cause));
    }
    run("analyze --board -", ".......\n").code(2).stderr(contains("found 1 rows"));
}

#[test]
fn a_review_shows_where_the_game_turned() {
    let review = output("review 44556112", "");
    insta::assert_snapshot!(review);
    assert_eq!(output("review -", "Moves: 44556112\r\n"), review);
    assert_has(
        &output("--players 2 --name A --name B --moves 4455673", "review\n"),
        &output("review 4455673", "").replace("Add --full", "Type review full"),
    );

    let review = json("review 121212771 --json", "");
    let seventh = &review["plies"][6];
    assert!(
        seventh["mark"] == "mistake"
            && seventh["reason"] == "missed a win"
            && seventh["better"] == serde_json::json!([1])
    );
    assert!(review["turning_point"] == 8 && review["result"] == "X" && review["plies"][8]["mark"] == "best");
    let last = &json("review 2444442225351676 --json", "")["plies"][15];
    assert!(last["reason"] == "allowed stacked threats" && last["theme"] == "stacked-threats", "{last}");
    run("review nowhere.txt", "").code(2).stderr(contains("No such file"));
}

#[test]
fn a_puzzle_refutes_wrong_tries_and_is_solved_by_the_best_moves() {
    let opening = output("puzzle --win-in 3 --seed 5", "");
    assert_has(&opening, "to move and win in 3.");
    let (mut moves, mut input) = (moves_line(&opening).to_owned(), String::new());
    let first = json("solve -a --json", &moves);
    let wrong =
        (0..7).find(|&column| first["columns"][column].is_i64() && first["best"] != column + 1).unwrap();
    assert_has(&output("puzzle --win-in 3 --seed 5", format!("{}\n", wrong + 1)), "Refutation: ");

    for step in 0..3 {
        let answer = json("solve -a --json", &moves);
        assert_eq!(answer["plies_left"], 5 - 2 * step);
        input += &format!("{}\n", answer["best"]);
        let said = output("puzzle --win-in 3 --seed 5", &input);
        assert_eq!(said.contains("Solved!"), step == 2);
        moves +=
            &format!("{}{}", answer["best"], &said.rsplit("Computer chooses column ").next().unwrap()[..1]);
    }
    assert_has(&output("puzzle --win-in 3 --seed 5", input + "\n"), "Puzzle 2: ");
}
