//! Whole games at the prompt.

use crate::support::*;
use predicates::prelude::*;
use predicates::str::contains;

/// One side's moves in a game, a line each.
fn typed(moves: &str, side: usize) -> String {
    moves.chars().skip(side).step_by(2).map(|column| format!("{column}\n")).collect()
}

#[test]
fn the_dialogue_is_as_promised() {
    insta::assert_snapshot!(output("--seed 1 --moves 121212", "Ada\ny\n7\nn\n"));
}

/// The computer's moves depend only on the seed and the position, so a game that it played against
/// itself is a script for either side.
#[test]
fn a_person_can_win_lose_and_draw_going_first_or_second() {
    let games: Vec<(u64, String)> =
        (0..60).map(|seed| (seed, output(&format!("--players 0 --seed {seed}"), ""))).collect();
    for (side, answer) in ["y", "n"].into_iter().enumerate() {
        for (ending, tally) in [
            ("Congratulations, Ada! You win.", "Ada 1, Computer 0, draws 0"),
            ("Computer wins.", "Ada 0, Computer 1, draws 0"),
            ("It's a draw.", "Ada 0, Computer 0, draws 1"),
        ] {
            let ends_so = |game: &str| match game.contains("It's a draw.") {
                true => ending.contains("draw"),
                false => ending.contains(if moves_line(game).len() % 2 != side { "Ada" } else { "Computer" }),
            };
            let (seed, game) = games.iter().find(|(_, game)| ends_so(game)).unwrap();
            let moves = moves_line(game);
            run(&format!("--seed {seed}"), format!("Ada\n{answer}\n{}n\n", typed(moves, side)))
                .success()
                .stdout(contains(format!("Player {} ({}), Ada:\n", side + 1, ["X", "O"][side])))
                .stdout(contains(format!("{ending}\nMoves: {moves}\nScore: {tally}\nPlay again? [y/N]: ")))
                .stderr("");
        }
    }
}

#[test]
fn playing_again_keeps_the_tally_and_asks_who_goes_first() {
    let said = output("--name Ada --moves 121212", "y\n1\nyes\nn\n\n");
    assert_eq!(said.matches("Would you like to go first (X) [Y/n]: ").count(), 2);
    assert_has(&said, "Score: Ada 1, Computer 1, draws 0");
}

#[test]
fn two_people_are_both_asked_their_names() {
    let said = output("--players 2", "Ada\nBo\n1\n2\n1\n2\n1\n2\n7\n2\n");
    assert_eq!(said.matches("What is your name? ").count(), 2);
    assert_has(&said, "Player 2 (O), Bo:");
    assert_has(&said, "Congratulations, Bo! You win.\nMoves: 12121272\n");
    assert!(!said.contains("go first") && !said.contains("Computer"));
}

#[test]
fn flags_skip_their_questions() {
    run("--name Ada --first computer", "")
        .success()
        .stdout(contains("Computer chooses column ").and(contains("?").not()));
    let starters: Vec<bool> = (0..12)
        .map(|seed| output(&format!("--name A --first random --seed {seed}"), "").contains("(X), A"))
        .collect();
    assert!(starters.contains(&true) && starters.contains(&false));
}

#[test]
fn quitting_and_the_end_of_input_say_where_the_game_stood() {
    for ending in ["", "quit\n", "Q\n", "\x1b\n", "help\nq"] {
        let said = output("--players 2 --name A --name B --moves 44", format!("5\n{ending}"));
        assert!(said.ends_with("\nGame not finished.\nMoves: 445\n"), "{said}");
    }
    run("", "").success().stdout(contains("Game not finished.").not());
}

#[test]
fn a_seed_gives_the_same_game_on_any_machine_with_any_threads() {
    let games = ["random", "basic", "medium", "hard", "expert", "perfect"].map(|level| {
        let [one, three] = [1, 3]
            .map(|threads| output(&format!("--players 0 --seed 7 --level {level} --threads {threads}"), ""));
        assert_eq!(one, three);
        format!("{level} {}", moves_line(&one))
    });
    insta::assert_snapshot!(games.join("\n"));
    assert_ne!(output("--players 0", ""), output("--players 0", ""));
}

#[test]
fn piped_output_is_plain_unless_colour_is_asked_for() {
    run("--players 0", "").success().stdout(contains("\x1b").or(contains("|[")).or(contains("|*")).not());
    assert_has(&output("--players 0 --color always", ""), "\x1b[1;31m");
}

#[test]
fn undo_redo_and_level_work_at_the_prompt() {
    let play = |input: &str| output("--name Ada --first human --seed 3", input);
    let straight = play("4\n4\n");
    assert_eq!(moves_line(&play("4\n4\nundo\n")), &moves_line(&straight)[..2]);
    assert_eq!(moves_line(&play("4\n4\nUNDO\nundo\nredo\n4\n")), moves_line(&straight));
    assert_has(
        &play("undo\nredo\n"),
        "There is nothing to undo.\nEnter number coordinate: \nThere is nothing to redo.",
    );
    assert_has(
        &play("level corners\n"),
        "no such level on this board. Levels: random, basic, medium, hard, expert, master, perfect.",
    );
    // After column 1, only column 4 wins fastest for O.
    assert_eq!(moves_line(&play("level  Perfect\n1\n")), "14");
}

#[test]
fn undo_at_play_again_reopens_the_game_and_takes_back_its_result() {
    let said = output("--players 2 --name A --name B --moves 121212", "1\nundo\n7\n2\nn\n");
    assert_has(&said, "Moves: 1212121\nScore: A 1, B 0, draws 0\n");
    assert_has(&said, "Moves: 12121272\nScore: A 0, B 1, draws 0\n");
    assert_eq!(said.matches("****Connect Four****").count(), 5);
    let lost = output("--name A --first human --moves 121272", "7\nundo\n");
    assert!(
        lost.contains("Computer wins.") && lost.ends_with("Game not finished.\nMoves: 121272\n"),
        "{lost}"
    );
}

#[test]
fn help_version_manual_and_completions_come_from_one_definition() {
    run("--help", "").success().stdout(contains("Examples:").and(contains("--first <WHO>")));
    run("--version", "").success().stdout(concat!("connect4 ", env!("CARGO_PKG_VERSION"), "\n"));
    run("man", "").success().stdout(contains(".TH connect4 1"));
    run("completions bash", "").success().stdout(contains("--no-book"));
}

#[test]
fn each_command_describes_itself_as_the_list_of_commands_does() {
    let help = output("--help", "");
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n  help ").unwrap().0;
    for (command, description) in listed.lines().map(|line| line.trim().split_once(' ').unwrap()) {
        assert_eq!(output(&format!("{command} --help"), "").lines().next(), Some(description.trim()));
    }
}
