//! The list of past games, and the rating on the title screen.

use super::*;
use crate::history::{Home, O_WINS};

const X_WINS: &str = "4455667";

fn open(home: &Home, flags: &str) -> Terminal {
    Terminal::start(&format!("{QUICK} {flags}"), &[("NO_COLOR", "1"), ("TZ", "UTC")], home.0.path())
}

/// From the oldest: a win, a loss, a win, and a game in progress.
fn four_games() -> Home {
    let home = Home::new();
    for (day, level, moves) in
        [(1, "basic", X_WINS), (2, "hard", O_WINS), (3, "1200", X_WINS), (4, "hard", "4453")]
    {
        home.save(day, level, moves);
    }
    home
}

fn report(home: &Home) -> serde_json::Value {
    serde_json::from_str(&home.output("history --json", "")).unwrap()
}

#[test]
fn the_list_has_the_figures_of_the_command() {
    let home = four_games();
    let mut terminal = open(&home, "--history");
    wait_until(|| terminal.text().contains("Game 1 of 4") && !terminal.text().contains("..."));
    let (screen, report) = (settled(&terminal, "Game 1 of 4"), report(&home));
    assert_has(&screen, &format!("Your rating is {},", report["rating"]));
    let rows = screen.lines().filter(|line| line.contains("2025-01-"));
    for (row, game) in rows.zip(report["games"].as_array().unwrap()) {
        let words: Vec<&str> = row.split_whitespace().rev().take(3).collect();
        let [result, opponent] = ["result", "opponent"].map(|field| game[field].as_str().unwrap());
        assert_eq!(words, [&format!("{}%", game["accuracy"]), result, opponent]);
    }
    assert_eq!(screen.matches("2025-01-").count(), 4);
    for record in ["basic 1 0 0", "1200 1 0 0", "hard 0 0 1"] {
        assert_has(&one_line(&screen), record);
    }
    terminal.resize(60, 18);
    terminal.wait_for("Marks");
}

#[test]
fn a_game_is_resumed_reviewed_or_deleted() {
    let home = four_games();
    let mut terminal = open(&home, "--history");
    terminal.wait_for("Game 1 of 4");
    for (keys, sign) in [
        ("\r", "Ada (X) to move"),
        ("i", "Hint:"),
        ("\x1b", "hints"),
        ("", "Game 1 of 4"),
        ("jjc", "That game is over."),
        ("\r", "The game turned at move 7"),
        ("\x1b", "Game 3 of 4"),
        ("d", "Delete the game of 2025-01-02"),
        ("n", "Game 3 of 4"),
        ("dy", "The game is deleted."),
        ("k", "after 2 games"),
    ] {
        terminal.press(keys);
        terminal.wait_for(sign);
    }
    assert_eq!(terminal.saved_moves(), ["4453", X_WINS, X_WINS]);
    assert_eq!(report(&home)["games"][0]["marks"], serde_json::json!(["hints"]));
    terminal.click("2025-01-01");
    terminal.wait_for("Game 3 of 3");
    terminal.click("2025-01-01");
    terminal.wait_for("Review");
}

#[test]
fn it_copes_with_no_games_and_with_a_damaged_one() {
    let home = Home::new();
    let mut terminal = open(&home, "");
    terminal.click("History");
    terminal.wait_for("There are no games yet.");
    terminal.press("jdyvc\r\x1b[F\x1b");
    terminal.wait_for("Start a new game");
    home.save(1, "hard", "1111111");
    home.save(2, "hard", X_WINS);
    terminal.press("g");
    ["2025-01-02", "Passing over"].into_iter().for_each(|sign| terminal.wait_for(sign));
}

#[test]
fn auto_follows_the_rating_from_the_first_game_on() {
    let home = four_games();
    let rating = || report(&home)["rating"].as_u64().unwrap();
    let mut terminal = open(&home, "--level auto");
    terminal.wait_for(&format!("Your rating is {}.", rating()));
    let level_in_view = |terminal: &Terminal| -> u64 {
        let screen = settled(terminal, "Player (X) to move");
        let words = screen.split_once("Computer ").unwrap().1.split(|c: char| !c.is_ascii_digit());
        words.into_iter().find_map(|word| word.parse().ok()).unwrap()
    };
    terminal.press("\r");
    let first = level_in_view(&terminal);
    assert!(first.abs_diff(rating()) <= 50, "{first}");
    (5..9).for_each(|day| drop(home.save(day, "expert", X_WINS)));
    terminal.press("n");
    wait_until(|| level_in_view(&terminal) != first);
    assert!(level_in_view(&terminal).abs_diff(rating()) <= 50);
}

#[test]
fn auto_says_when_it_cannot_read_the_games() {
    let home = Home::new();
    let folder = home.0.path().join("connect4");
    std::fs::remove_dir(&folder).unwrap();
    std::os::unix::fs::symlink(&folder, &folder).unwrap();
    let terminal = open(&home, "--level auto --first human --name Ann");
    terminal.wait_for("auto takes you for a new player: cannot read");
}
