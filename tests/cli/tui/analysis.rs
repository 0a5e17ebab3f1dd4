//! The analysis board and its editor.

use super::*;

const ZUGZWANG: &str = "434447442222326616666173327577755511551133";
const LEFT: &str = "\x1b[D";

/// The board alone, since the panel beside it goes on changing while the game is judged.
fn board(screen: &str) -> String {
    screen
        .lines()
        .take(23)
        .map(|line| line.chars().take(38).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

fn spelt(moves: &serde_json::Value, first: usize) -> String {
    let moves = moves.as_array().unwrap().iter().zip(first..);
    moves
        .map(|(column, ply)| format!("{}{column} ", ["X", "O"][ply % 2]))
        .take(7)
        .collect::<String>()
        .trim()
        .into()
}

#[test]
fn it_looks_as_it_should() {
    let (mut terminal, _state) = start(&format!("--analyze {ZUGZWANG}"), PLAIN);
    terminal.press("m");
    terminal.wait_for("Punished by");
    terminal.press("t33h1");
    ["Move 24: here O played column 1", "Punished by"].into_iter().for_each(|sign| terminal.wait_for(sign));
    terminal.press("i");
    insta::assert_snapshot!("side_lines", settled(&terminal, "Verdicts are off"));

    let (mut terminal, _state) = start("--ascii --analyze 4455", PLAIN);
    terminal.wait_for("W2*");
    terminal.press("e1xo");
    let screen = settled(&terminal, "Set up a board");
    assert!(screen.is_ascii());
    insta::assert_snapshot!("editor", screen);
}

#[test]
fn each_mistake_has_the_lines_and_the_reason_of_the_review() {
    let (review, text) =
        (json(&format!("review --json {ZUGZWANG}"), ""), output(&format!("review --full {ZUGZWANG}"), ""));
    let text = one_line(&text);
    let mistakes: Vec<_> =
        review["plies"].as_array().unwrap().iter().filter(|ply| ply["mark"] == "mistake").collect();
    let (mut terminal, _state) = start(&format!("--analyze {ZUGZWANG}"), &[]);
    assert!(mistakes.len() > 3);
    for mistake in mistakes.iter().rev() {
        let ply = mistake["ply"].as_u64().unwrap() as usize;
        terminal.press("p");
        terminal.wait_for(&format!("Move {ply}: here"));
        terminal.wait_for(&format!("Punished by  {}", spelt(&mistake["line"], ply)));
        assert_has(
            &text,
            String::from_iter(terminal.text().lines().nth(16).unwrap().chars().skip(38)).trim(),
        );
    }
    terminal.press("p");
    terminal.wait_for("There is no earlier mistake.");
    terminal.press("n");
    terminal.wait_for(&format!("Move {}: here", mistakes[1]["ply"]));
    terminal.wait_for(&format!(
        "Better       {}",
        spelt(&mistakes[1]["better_line"], mistakes[1]["ply"].as_u64().unwrap() as usize - 1)
    ));
}

#[test]
fn the_end_of_a_game_is_explained_as_in_the_review() {
    let ending = &json(&format!("review --json {ZUGZWANG}"), "")["ending"];
    let (terminal, _state) = start(&format!("--analyze {ZUGZWANG}"), &[]);
    settled(&terminal, "zugzwang");
    let said = terminal.beside_board();
    assert_eq!(ending["theme"], "zugzwang");
    assert_has(
        &one_line(&output(&format!("review {ZUGZWANG}"), "")),
        said.split_once("Before move 41: ").unwrap().1.split_once("zugzwang").unwrap().0,
    );
}

#[test]
fn side_lines_are_entered_left_and_deleted_and_nothing_is_saved() {
    let (mut terminal, _state) = start("--analyze 4455673", PLAIN);
    for (keys, sign) in [
        ("m", "Move 4: here O played column 5: mistake"),
        ("x", "The game's own moves stay."),
        ("3\r1", "└ 4. 3 1"),
        (&format!("{LEFT}6"), "(5. 6"),
        ("s", "Move 5: here X played column 1"),
        ("g", "Move 4: here O played column 5"),
        ("s", "Move 4: here O played column 3: best"),
        ("x", "Move 4: here O played column 5"),
        ("\x1b[F4", "The game is"),
    ] {
        terminal.press(keys);
        terminal.wait_for(sign);
    }
    assert!(!settled(&terminal, "3. 5??").contains('└'));
    terminal.press("q");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.saved_moves(), [""; 0]);
}

#[test]
fn the_mouse_does_all_of_it() {
    let (mut terminal, _state) = start("", PLAIN);
    terminal.click("Analysis board");
    terminal.wait_for("W21*");
    for (number, column) in [(1, "4─"), (2, "4─"), (3, "5─"), (4, "5─")] {
        terminal.click(column);
        terminal.wait_for(&format!("Move {number}: here"));
    }
    terminal.wait_for("Punished by");
    for (place, sign) in [
        ("◀ p", "▼O??"),
        ("◀ p", "Move 3: here"),
        ("|◀", "Move 1: here"),
        ("n ▶", "Move 3: here"),
        ("▶|", "Move 4: here"),
        ("b best", "Move 5: here"),
        ("t threats", "odd"),
        ("5??      5??", "Move 3: here"),
        ("▶|", "Move 5: here"),
    ] {
        terminal.click(place);
        terminal.wait_for(sign);
    }
    // The last move of the best line wins.
    let screen = settled(&terminal, "Best line");
    let line = screen.lines().find(|line| line.contains("Best line")).unwrap();
    terminal.click(line.split_whitespace().last().unwrap());
    terminal.wait_for("X has won");
    terminal.press("\x1b[<64;5;5M");
    terminal.wait_for("Move 7: here");
}

#[test]
fn threats_are_odd_or_even_without_colour() {
    let (mut terminal, _state) = start("--analyze 43444744222232661666617332", PLAIN);
    terminal.press("it");
    let screen = settled(&terminal, "threats:");
    insta::assert_snapshot!("threats", board(&screen));
    terminal.resize(60, 18);
    ["x2", "o1"].into_iter().for_each(|mark| terminal.wait_for(mark));
}

#[test]
fn a_board_is_loaded_or_set_up_and_can_become_a_game() {
    let (mut terminal, _state) =
        start(&format!("--board {}/tests/fixtures/drawn-board.txt", env!("CARGO_MANIFEST_DIR")), PLAIN);
    // The order of its moves is a guess, so none is shown.
    let screen = settled(&terminal, "Best line");
    assert!(!screen.contains('[') && !screen.contains("1. "), "{screen}");
    for (keys, sign) in [
        ("ec4xx", "impossible counts"),
        ("\r", "Put that right first"),
        ("\x7f\x7fko", "floating"),
        ("c4oo5x", "X to move, as O began."),
        ("c4xo5xo", "X to move."),
        ("\r", "W2*"),
        ("6", "Move 5: here X played column 6: best"),
        ("u\r", "Start a game from this position?"),
        ("n", "Move 5"),
    ] {
        terminal.press(keys);
        terminal.wait_for(sign);
    }
    assert_eq!(terminal.saved_moves(), [""; 0]);
    terminal.press("\ry");
    terminal.wait_for("Player (X) to move");
    terminal.press("3");
    wait_until(|| terminal.saved_moves().concat().len() == 6);
}

#[test]
fn other_games_are_analysed_with_a_selection() {
    let (mut terminal, _state) = start("--game tictactoe --analyze 2,2", &[]);
    terminal.press("\tk\r");
    terminal.wait_for("Move 2: here O played 1,2: mistake");
    terminal.press("\tb");
    terminal.wait_for("Move 3");

    let (mut terminal, _state) = start("--game atoms --analyze 2,2 3,2", &[]);
    terminal.wait_for("(an estimate)");
    terminal.wait_for("This board is not solved, so this is an estimate.");
    terminal.press("e");
    terminal.wait_for("Atoms has no editor");
}

#[test]
fn keys_work_while_a_long_game_is_judged() {
    let game = output("--game gomoku --size 25 --level random --players 0 --seed 1", "\n");
    let (mut terminal, _state) =
        start(&format!("--game gomoku --size 25 --analyze {}", moves_line(&game)), &[]);
    terminal.press("\x1b[Hll");
    terminal.wait_for("Move 3:");
    terminal.press("q");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn a_position_that_cannot_be_used_is_refused() {
    for (flags, cause) in [
        ("--analyze 1111111", "Column 1 is full"),
        ("--board /nonexistent", "No such file"),
        ("--analyze 44 --board b", "but not both"),
        ("--board -", "--board needs a file"),
        ("--analyze --moves 4", "cannot be used with"),
    ] {
        let state = tempdir().unwrap();
        let mut terminal = Terminal::start(&format!("tui {flags}"), &[], state.path());
        terminal.wait_for(cause);
        assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    }
}

#[test]
fn a_map_is_shown_with_one_key_and_played_out() {
    let (mut terminal, _state) = start("--analyze 4644443233373666222", PLAIN);
    terminal.press("v");
    insta::assert_snapshot!("map", board(&settled(&terminal, "Begin with column 4.")));
    for (keys, sign) in
        [("1", "That leaves the map, which plays column 4."), ("u4", "Play O's move by the map")]
    {
        terminal.press(keys);
        terminal.wait_for(sign);
    }
    wait_until(|| {
        terminal.press("b");
        terminal.text().contains("O has won")
    });
    terminal.press("v");
    terminal.wait_for("the game");

    let (mut terminal, _state) = start("--analyze 44", PLAIN);
    terminal.press("v");
    terminal.wait_for("No single map was found here.");
}
