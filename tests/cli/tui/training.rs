//! The three trainings, full-screen.

use super::*;
use crate::history::{Home, O_WINS};

fn open(home: &Home, flags: &str) -> Terminal {
    Terminal::start(&format!("{QUICK} {flags}"), PLAIN, home.0.path())
}

/// The results that are stored, less their times.
fn results(home: &Home) -> Vec<String> {
    let log = std::fs::read_to_string(home.file("training.txt")).unwrap_or_default();
    log.lines().skip(1).map(|line| line.split_once(' ').unwrap().1.into()).collect()
}

#[test]
fn it_says_and_stores_what_the_prompt_does() {
    let (home, other) = (Home::new(), Home::new());
    let dialogue =
        one_line(&other.output("train --theme zugzwang --seed 1", "hint\nhint\nanswer\ny\nanswer\nn\n"));
    let mut terminal = open(&home, "--train --theme zugzwang");
    for (keys, sign) in [
        ("", "Puzzle 1"),
        ("i", "Hint: the theme"),
        ("i", "Hint: look at"),
        ("a", "The answer"),
        ("n", "Puzzle 2"),
        ("a", "The answer"),
    ] {
        terminal.press(keys);
        let screen = settled(&terminal, sign);
        let beside = screen.lines().skip(8).take(14).map(|line| line.chars().skip(38).collect::<String>());
        beside.for_each(|line| assert_has(&dialogue, line.trim()));
    }
    assert_eq!((results(&home).len(), results(&home)), (2, results(&other)));
    assert_eq!(terminal.saved_moves(), [""; 0]);
}

#[test]
fn a_solved_puzzle_raises_the_rating_and_is_stored_once() {
    let home = Home::new();
    let mut terminal = open(&home, "");
    terminal.click("Training");
    terminal.click("Your puzzle rating is 1000.");
    terminal.wait_for("Puzzle 1");
    terminal.press("n");
    terminal.wait_for("Press a to give up.");
    for column in crate::training::solution("train --seed 1").lines() {
        settled(&terminal, "Puzzle 1, rated");
        terminal.press(column);
    }
    let screen = settled(&terminal, "Solved!");
    let rating = screen.split_once("Your puzzle rating is ").unwrap().1.split_once(" (+").unwrap().0;
    assert!(matches!(&results(&home)[..], [result] if result.ends_with("solved")));
    for (place, sign) in [
        ("v analyse", "Analysis"),
        ("Esc back", "Solved!"),
        ("n next", "Puzzle 2"),
        ("Esc back", &format!("Your puzzle rating is {rating}.\n\n")),
    ] {
        terminal.click(place);
        terminal.wait_for(sign);
    }
}

#[test]
fn ones_own_mistake_is_set_until_it_is_solved() {
    let home = Home::new();
    open(&home, "--train mistakes").wait_for("No mistake of yours is known yet.");
    home.save(1, "hard", O_WINS);
    let mut terminal = open(&home, "--train mistakes");
    terminal.wait_for("Mistake 1: here you played column 2.");
    terminal.click("7─");
    insta::assert_snapshot!(
        "wrong_try",
        settled(&terminal, "Not that one").split("Not that one").next().unwrap()
    );
    terminal.press("\r");
    terminal.wait_for("The next comes back in 2 minutes.");
    terminal.press("\rtjj\r");
    terminal.wait_for("Mistake 1: here you played column 2.");
    terminal.press("4");
    terminal.wait_for("Right: column 4 wins in 1.");
    terminal.press("n");
    terminal.wait_for("The next comes back in 1 day.");
}

#[test]
fn beat_perfect_shows_a_slip_and_asks_again() {
    let home = Home::new();
    let mut terminal = open(&home, "--train perfect --ascii");
    terminal.wait_for("Opening mastered: 0%.");
    terminal.press("4");
    terminal.wait_for("Computer chooses");
    terminal.wait_for("1 of 1");
    terminal.resize(60, 18);
    terminal.press("a");
    terminal.wait_for("The answer");
    terminal.press("n");
    terminal.wait_for("Game 2");
    terminal.press("1");
    assert!(settled(&terminal, "That gives the win away: column 1 loses").is_ascii());
    terminal.press("iii");
    terminal.wait_for("Hint: play column 4.");
    terminal.click("Esc back");
    terminal.wait_for("Start a new game");
    assert_eq!(results(&home).len(), 3);
}

#[test]
fn a_result_that_cannot_be_stored_is_warned_of() {
    let mut terminal = Terminal::start(&format!("{QUICK} --train perfect"), &[], "/proc/nowhere".as_ref());
    terminal.wait_for("Game 1");
    terminal.press("4");
    ["Computer chooses", "Warning: could not store the result"]
        .into_iter()
        .for_each(|sign| terminal.wait_for(sign));
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    for (flags, cause) in [
        ("--train perfect --theme zugzwang", "--theme is for rated puzzles"),
        ("--theme zugzwang", "--train"),
        ("--train chess", "invalid value 'chess'"),
        ("--train --history", "cannot be used with"),
    ] {
        let mut terminal = open(&Home::new(), flags);
        terminal.wait_for(cause);
        assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    }
}
