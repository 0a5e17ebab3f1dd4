//! Lessons, openings, the review's summary, resigning, and the end of a game on a terminal.

use crate::history::{Home, O_WINS};
use crate::support::*;
use crate::terminal::Terminal;
use predicates::str::contains;
use serde_json::{Value, json};
use std::fs;

/// X misses a win in 2 at moves 13 and 17, and gives the win away at 23 and 25.
pub const MISSES: &str = "47454455572247754125111733333132221766";

#[test]
fn a_review_leads_with_what_is_easiest_to_fix_and_keeps_its_lines_for_later() {
    let [usual, summary, full] =
        ["", "--summary", "--full"].map(|flag| output(&format!("review {flag} {MISSES}"), ""));
    assert!(usual.starts_with(&summary) && full.starts_with(&summary) && summary.lines().count() < 24);
    for part in [
        "O won in 38 moves. Accuracy: X 83%, O 86%.",
        "1. Move 13 (2 moves",
        "2. Move 17 (2 moves",
        "3. Move 25",
    ] {
        assert_has(&summary, part);
    }
    assert!(full.lines().all(|line| line.len() < 80) && usual.contains(" 13. X column 4  miss "));
    assert!(full.contains("Better line: ") && !usual.contains("Better line: "));
    assert_has(&output(&format!("review --summary --side O {MISSES}"), ""), "see:\n1. Move 24 ");

    let missed = |moves: &str| -> Vec<(Value, Value, Value)> {
        let review = json(&format!("review --json {moves}"), "");
        let plies = review["plies"].as_array().unwrap().iter().filter(|ply| !ply["missed"].is_null());
        plies.map(|ply| (ply["ply"].clone(), ply["missed"].clone(), ply["mark"].clone())).collect()
    };
    assert_eq!(missed(MISSES), [13, 17].map(|ply| (json!(ply), json!("win"), json!("slower"))));
    assert!(missed("4313731").contains(&(json!(7), json!("block"), json!("slower"))));
}

#[test]
fn misses_are_drilled_first_and_the_history_names_what_they_cost() {
    let home = Home::new();
    home.save(1, "hard", MISSES);
    home.save(2, "hard", "14");
    let said = home.output("train mistakes", &"answer\ny\n".repeat(5));
    let lengths = Vec::from_iter(said.lines().filter_map(|line| Some(line.strip_prefix("Moves: ")?.len())));
    assert_eq!(lengths[..5], [16, 12, 24, 22, 0], "{said}");
    assert_has(&said, "Mistake 1: here you played column 4. X to move and win in 2.");
    assert_has(&home.output("history", ""), "missed-win     2       connect4 learn double-threats");
    let history: Value = serde_json::from_str(&home.output("history --json", "")).unwrap();
    assert_eq!(history["themes"][0], json!({"theme": "missed-win", "errors": 2}));
    assert_eq!(history["games"][1]["accuracy"], 83);
}

#[test]
fn a_resignation_is_a_loss_that_a_save_keeps() {
    let home = Home::new();
    let path = home.file("game-1735689600-0000abcd.txt");
    let said =
        home.output("--name Ada --first human --seed 1", &format!("4\nresign\nsave {}\n", path.display()));
    assert_has(&said, "Ada resigns. Computer wins.");
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(saved, include_str!("../fixtures/saved-game-v1-resigned.txt"));
    assert_has(&home.output("history", ""), "X   basic     loss");
    assert_has(&home.output("review", ""), "X resigned after 2 moves.");
    home.run("--resume", "").code(2).stderr(contains("no unfinished game"));
    for (damaged, cause) in [
        (saved.replace("ned: X", "ned: Ada"), "line 9: 'Ada' is neither"),
        (saved.replace("moves: 4", "moves: 4141414\n#"), "nobody can have resigned"),
    ] {
        fs::write(&path, damaged).unwrap();
        home.run(&format!("--resume {}", path.display()), "").code(2).stderr(contains(cause));
    }
    for game in ["tictactoe --size 3", "atoms", "inkwar", "gomoku", "connect4 --size 9x8"] {
        let said = output(&format!("--game {game} --players 2 --name A --name B"), "resign\nreview\nundo\n");
        assert_has(&said, "A resigns. Congratulations, B! You win.");
    }
}

#[test]
fn a_game_on_a_terminal_ends_with_its_rating_and_the_move_to_try_again() {
    let home = Home::new();
    let mut terminal = Terminal::start("--name Ada --first human --level 1000 --delay 0", &[], home.0.path());
    terminal.press("1\rresign\r");
    for part in [
        "Your rating is 825 (-175).",
        "move 1: X played column 1. Type r to try it again.",
        "Next step. Drill: your own",
    ] {
        terminal.wait_for(part);
    }
    terminal.press("r\r4\rresign\r");
    terminal.wait_for("does not count for your record or rating (undo)");
    assert_has(&home.output("history", ""), "1000     0     0      1");
    terminal.press("y\rhint\r");
    terminal.wait_for("does not count for your record or rating (hin");
}

#[test]
fn lessons_are_taken_in_order_and_their_progress_is_kept() {
    let home = Home::new();
    let said = home.output("learn", "? zugzwang\ny\n1\n4\n4\nanswer\n4\ny\n?\n");
    for part in [
        "Lesson 1 of 14",
        "zugzwang: Having",
        "Try again.",
        "Hint: play column 4.",
        "Lessons done: 1 of 14.",
        "Lesson 2 of 14",
        "block: To take",
    ] {
        assert_has(&said, part);
    }
    assert!(said.lines().all(|line| line.len() < 80));
    assert_has(&home.output("learn", ""), "Lesson 2 of 14");
    assert_has(
        &home.output("learn Centre", "y\n4\n4\n4\nn\n"),
        "Lessons done: 2 of 14.\nNext step. Lesson 2",
    );
    assert_eq!(home.output("learn --list", "").matches("done\n").count(), 2);
    assert_has(&output("learn --terms", ""), "follow up\n    To answer");
    home.run("learn 15", "").code(2).stderr(contains("from 1 to 14, or one of: rules, blocks"));
}

#[test]
fn the_explorer_gives_verdicts_the_strategy_and_ones_own_results() {
    let home = Home::new();
    home.save(1, "hard", O_WINS);
    home.save(2, "hard", "4747474");
    home.save(3, "hard", "4455");
    let replies = |moves: &str| {
        serde_json::from_str::<Value>(&home.output(&format!("openings --json {moves}"), "")).unwrap()["replies"].clone()
    };
    let (first, second, whole) = (replies(""), replies("4"), connect4::Strategy::whole_game());
    assert_eq!(
        [&first[3]["strategy"], &first[3]["positions"], &first[2]["verdict"]],
        [&json!(4), &json!(whole.positions() - 1), &json!("draws")]
    );
    for column in 0..7 {
        assert_eq!(second[column]["strategy"], whole.advise(&[3, column]).unwrap().column + 1);
        let played = u32::from(column % 6 == 0);
        assert_eq!(second[column]["results"]["X"], json!({"wins": played, "draws": 0, "losses": played}));
    }
    assert_has(&home.output("openings 44", ""), "connect4 train perfect --line 44");
    assert_has(&home.output("openings 1", ""), "does not come here");
    assert_has(&home.output("openings 4141414", ""), "X has won");
    home.run("openings 48", "").code(2).stderr(contains("8"));
}

/// Plays `train perfect` by the built-in strategy, and returns its last words.
fn play_by_the_strategy(home: &Home, line: &str) -> String {
    let mut input = String::new();
    loop {
        let said = Home::new().output(&format!("train perfect --seed 3 --line '{line}'"), &input);
        if said.contains("You win.") {
            return home.output(&format!("train perfect --seed 3 --line '{line}'"), &input);
        }
        let (mut own, mut moves) =
            (input.lines(), Vec::from_iter(line.bytes().map(|digit| usize::from(digit - b'1'))));
        for reply in said.lines().filter_map(|line| line.strip_prefix("Computer chooses column ")) {
            moves.extend([own.next().unwrap(), &reply[..1]].map(|digit| digit.parse::<usize>().unwrap() - 1));
        }
        assert!(own.next().is_none(), "{said}");
        input += &format!("{}\n", connect4::Strategy::whole_game().advise(&moves).unwrap().column + 1);
    }
}

#[test]
fn the_strategy_is_taught_to_its_map_and_the_first_move_alone_is_no_mastery() {
    let home = Home::new();
    home.output("train perfect", "4\n");
    assert_has(&home.output("train perfect", ""), "Opening mastered: 0%. You know 1 of");
    for line in ["41", "47"] {
        assert_has(&play_by_the_strategy(&home, line), "This line has reached its map");
    }
    assert!(!home.output("train perfect", "").contains("Opening mastered: 0%"));
    home.run("train punish --line 4", "").code(2).stderr(contains("--line is for beating perfect"));
}

#[test]
fn each_early_mistake_of_xs_is_set_for_o_to_punish() {
    let home = Home::new();
    let said = home.output("train punish", "4\ny\n1\ny\n");
    for part in [
        "Moves: 1\nMistake 1: X's column 1 gave the win away. O to move and win.",
        "Right: column 4",
        "Not that one",
        "Moves: 3\nMistake 3: X's column 3 gave the win away. O to move and save",
    ] {
        assert_has(&said, part);
    }
    assert_has(&home.output("train punish", ""), "due, 2 to come back");
}
