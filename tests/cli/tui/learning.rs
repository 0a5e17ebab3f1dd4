//! The course, full-screen: the next step, lessons, openings, and what follows a game.

use super::*;
use crate::learning::MISSES;

fn follow(terminal: &mut Terminal, steps: &[(&str, &str)]) {
    for (keys, sign) in steps {
        terminal.press(keys);
        settled(terminal, sign);
    }
}

#[test]
fn the_title_leads_through_a_lesson_and_then_offers_the_next() {
    let (mut terminal, _state) = start("", PLAIN);
    follow(
        &mut terminal,
        &[
            ("\r", "Lesson 1 of 14"),
            ("d", "Four stones of one side"),
            ("\x1b", "Enter try it"),
            ("n", "Exercise 1 of 3"),
            ("1", "Try again."),
            ("4", "Right!"),
            ("n", "Exercise 2"),
            ("4", "Right!"),
            ("n", "Exercise 3"),
            ("a", "Hint: play column 4."),
            ("4", "Next step. Lesson 2: Blocking"),
            ("\x1b", "▶ Lesson 2: Blocking"),
            ("e", "Lessons: 1 of 14 done"),
            ("j\r", "Lesson 3 of 14"),
        ],
    );
    insta::assert_snapshot!("lesson", terminal.text());
}

#[test]
fn every_lesson_fits_the_screen() {
    for number in 1..=14 {
        let (terminal, _state) = start(&format!("--learn {number}"), PLAIN);
        terminal.wait_for(&format!("Lesson {number} of 14"));
        assert!(!terminal.text().contains("Page 1 of"), "{}", terminal.text());
    }
}

#[test]
fn the_explorer_goes_down_a_line_and_drills_it() {
    let (mut terminal, _state) = start("--openings", PLAIN);
    follow(
        &mut terminal,
        &[
            ("", "The strategy plays column 4."),
            ("4", "Beside each reply"),
            ("11", "Moves: 411"),
            ("u", "The strategy plays"),
            ("t", "Game 1: you are X"),
            ("\x1b", "Moves: 41 "),
        ],
    );
}

#[test]
fn a_resigned_game_costs_rating_and_its_deciding_move_is_one_key_away() {
    let (mut terminal, _state) = start("--first human --level 1000", PLAIN);
    follow(
        &mut terminal,
        &[
            ("1", "Computer chooses"),
            ("x", "Resign?"),
            ("y", "Player resigns. Computer wins. Your rating is 825 (-175)."),
            ("", "Press r to try it again."),
            ("r", "Here you played column 1."),
            ("4", "Not rated: undo"),
        ],
    );
    assert_eq!(terminal.saved_moves().len(), 2);
}

#[test]
fn a_game_shows_its_threats_and_its_plan_as_hints() {
    let (mut terminal, _state) = start("--first human --level perfect", PLAIN);
    follow(&mut terminal, &[("t", "Not rated: hints"), ("w", "Plan (X wins)")]);
    let (mut terminal, _state) = start("--players 2 --moves 4453254325", PLAIN);
    follow(&mut terminal, &[("t", "even")]);
    start("--players 2 --connect 5", PLAIN).0.wait_for("Connect Four: 5 in a row");
}

#[test]
fn no_reason_is_dropped_and_no_refused_key_is_offered() {
    let (mut terminal, _state) = start(&format!("--analyze {MISSES}"), PLAIN);
    follow(
        &mut terminal,
        &[
            ("", "To fix first: move 13, 17, 25"),
            ("f", "Move 13: here X"),
            ("m", "c reads on"),
            ("c", "With column 1, row 5 instead"),
        ],
    );
    terminal.resize(160, 50);
    let screen = settled(&terminal, "lose 7");
    assert!(screen.contains("With column 1, row 5 instead") && !screen.contains("reads on"), "{screen}");

    let (mut terminal, _state) = start("--game gomoku --analyze 8,8", PLAIN);
    assert!(!settled(&terminal, "b best").contains("threats"));
    terminal.press("?");
    assert!(!settled(&terminal, "Keys").contains("threats"));
}
