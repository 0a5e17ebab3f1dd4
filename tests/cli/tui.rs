//! The full-screen game, on a real pseudo-terminal.

mod analysis;
mod history;
mod input;
mod learning;
mod training;

use crate::support::*;
use crate::terminal::Terminal;
use tempfile::{TempDir, tempdir};

const QUICK: &str = "tui --no-animation --delay 0 --seed 1";
const PLAIN: &[(&str, &str)] = &[("NO_COLOR", "1")];

fn start(flags: &str, variables: &[(&str, &str)]) -> (Terminal, TempDir) {
    let state = tempdir().unwrap();
    let terminal = Terminal::start(&format!("{QUICK} {flags}"), variables, state.path());
    terminal.wait_for("? keys");
    (terminal, state)
}

/// The screen once it shows this, and has stopped changing.
fn settled(terminal: &Terminal, part: &str) -> String {
    terminal.wait_for(part);
    let mut before = String::new();
    wait_until(|| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        std::mem::replace(&mut before, terminal.text()) == before
    });
    before
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_screens_look_as_they_should() {
    for (name, flags, variables, keys, sign) in [
        ("title", "", PLAIN, "", "next step"),
        ("settings", "", PLAIN, "s", "Who goes first"),
        ("keys", "", PLAIN, "n?", "Any key"),
        ("hints", "--moves 44444123555536", PLAIN, "i", "Hint:"),
        ("ascii", "--moves 4455673", &[("NO_COLOR", "1"), ("LANG", "C")], "", "You win"),
        ("review", "--moves 4455673", PLAIN, "v", "Before move 6"),
        ("puzzle", "", PLAIN, "p", "to move and win in"),
        ("tictactoe", "--game tictactoe --moves '5 7'", PLAIN, "kl", "to move: 1,3"),
        ("atoms", "--game atoms --moves '2,2 3,2 2,2 8,8 2,2 8,8'", PLAIN, "", "to move"),
        ("inkwar", "--game inkwar --ascii --moves '1,1 8,8 1,2 7,8'", PLAIN, "", "Largest territory"),
        (
            "scrolled",
            "--game tictactoe --size 25 --moves '25,25 1,1'",
            PLAIN,
            "jjjjjjjjjjjjjjj",
            "to move: 25,13",
        ),
    ] {
        let (mut terminal, _state) = start(flags, variables);
        terminal.press(keys);
        let screen = settled(&terminal, sign);
        assert!(
            !terminal.has_colour() && screen.is_ascii() == matches!(name, "keys" | "ascii" | "inkwar"),
            "{screen}"
        );
        insta::assert_snapshot!(name, screen);
    }
}

#[test]
fn a_whole_game_of_each_kind_is_played_against_the_computer() {
    for (game, x_comes_first) in
        [("connect4", false), ("tictactoe", false), ("atoms", true), ("inkwar", false)]
    {
        let script = output(&format!("--game {game} --players 0 --seed 1"), "\n");
        let listed = moves_line(&script);
        let moves: Vec<String> = if game == "connect4" {
            listed.chars().map(String::from).collect()
        } else {
            listed.split(' ').map(String::from).collect()
        };
        let (mut terminal, _state) = start(&format!("--game {game} --first human"), &[]);
        for (index, choice) in moves.iter().enumerate().step_by(2) {
            let played = moves[..index].join(if game == "connect4" { "" } else { " " });
            wait_until(|| index == 0 || terminal.saved_moves() == [played.as_str()]);
            let mut numbers: Vec<usize> = choice.split(',').map(|number| number.parse().unwrap()).collect();
            if x_comes_first {
                numbers.reverse();
            }
            match numbers[..] {
                [row, column] => {
                    terminal.press(&format!("{}{}{column}\r", "\x1b[A".repeat(8), "j".repeat(row - 1)))
                }
                _ => terminal.press(&format!("{}{} ", "h".repeat(8), "\x1b[C".repeat(numbers[0] - 1))),
            }
        }
        terminal.wait_for("new game");
        assert_eq!(terminal.saved_moves(), [listed]);
    }
}

#[test]
fn the_mouse_undo_and_an_illegal_move() {
    let (mut terminal, _state) = start("--players 2 --moves 111111", &[]);
    terminal.press("\x1b[<35;47;10M");
    terminal.wait_for("to move: column 7");
    terminal.press("\x1b[<0;5;10M");
    terminal.wait_for("Column 1 is full");
    terminal.press("\x1b[<0;19;10M5\r2");
    wait_until(|| terminal.saved_moves() == ["111111352"]);
    terminal.press("u");
    wait_until(|| terminal.saved_moves() == ["1111113"]);
    terminal.press("r");
    wait_until(|| terminal.saved_moves() == ["111111352"]);
}

#[test]
fn a_review_leads_back_to_the_deciding_mistake() {
    let (mut terminal, _state) = start("--players 2 --moves 4455673", &[]);
    terminal.press("v");
    terminal.wait_for("The game turned at move 4");
    terminal.press("m");
    terminal.wait_for("allowed a double threat");
    terminal.press("\r3");
    wait_until(|| terminal.saved_moves() == ["4453"]);
}

#[test]
fn the_title_remembers_its_choices_and_continues_a_game() {
    let (mut terminal, state) = start("", &[]);
    terminal.press("sjl2j\rAda\rk\r\r");
    terminal.wait_for("Player 2 (O) to move");
    terminal.press("\x1b");
    terminal.wait_for("Start a new game");
    terminal.press("\x1b");
    assert!(terminal.wait_for_exit().success());

    let mut terminal = Terminal::start(QUICK, &[], state.path());
    terminal.press("s");
    ["Tic-tac-toe", "Two players", "Ada"].into_iter().for_each(|choice| terminal.wait_for(choice));
    terminal.press("c");
    terminal.wait_for("1. 2,2");
}

#[test]
fn version_1_of_the_choices_opens_for_good() {
    const VERSION_1: &str = include_str!("../fixtures/choices-v1.json");
    let state = tempdir().unwrap();
    let file = state.path().join("connect4/choices.json");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, VERSION_1).unwrap();
    let mut terminal = Terminal::start(QUICK, &[], state.path());
    terminal.press("s");
    ["◀ 9 ", "◀ 7 ", "◀ 5 ", "◀ hard", "Ada"].into_iter().for_each(|choice| terminal.wait_for(choice));
    terminal.press("\r");
    ["Computer hard", "Ada (O) to move", "Estimate:"].into_iter().for_each(|sign| terminal.wait_for(sign));
    assert_eq!(std::fs::read_to_string(file).unwrap(), VERSION_1);
}

#[test]
fn a_puzzle_is_answered_in_the_words_of_the_prompt_and_can_be_skipped() {
    let (mut terminal, _state) = start("--hints", &[]);
    terminal.press("p");
    terminal.wait_for("to move and win in");
    let mut replies = 0;
    for column in ["1", "2", "3", "4", "5", "6", "7"] {
        let said = output("puzzle --seed 1", format!("{column}\n"));
        let Some((_, refutation)) = said.split_once("Not that one: ") else { continue };
        terminal.press(column);
        refutation.lines().take(3).for_each(|line| terminal.wait_for(line));
        replies += 1;
    }
    assert!(replies >= 4);
    terminal.press("n");
    terminal.wait_for("Puzzle 2: ");
    let screen = terminal.text();
    assert!(!screen.contains("* is best"), "{screen}");
}

#[test]
fn an_animation_ends_by_itself_or_at_a_key() {
    let state = tempdir().unwrap();
    let mut terminal =
        Terminal::start("tui --players 2 --game atoms --moves '4,4 5,4 4,4 8,8 4,4 8,8'", &[], state.path());
    terminal.wait_for("to move");
    terminal.press("\r\r");
    terminal.wait_for("1 cell exploded, 1 captured.");
    terminal.press("\r");
    wait_until(|| terminal.saved_moves() == ["4,4 5,4 4,4 8,8 4,4 8,8 4,4 4,4"]);
}

#[test]
fn any_size_of_window_is_drawn_or_asks_for_more() {
    for flags in [
        "",
        "--moves 4455673",
        "--size 16x16 --players 2 --hints",
        "--game tictactoe --size 25 --players 2",
        "--game atoms --players 2",
        "--analyze 4455673",
        "--size 16x16 --analyze 1 2 16",
        "--game gomoku --size 25 --analyze 1,1",
    ] {
        let (mut terminal, _state) = start(flags, &[]);
        terminal.press("v");
        for (width, height) in [(60, 18), (61, 70), (250, 18), (160, 50)] {
            terminal.resize(40, 10);
            terminal.wait_for("too small: needs 60x18");
            terminal.resize(width, height);
            terminal.wait_for("? keys");
        }
    }
}

#[test]
fn the_terminal_is_given_back_however_it_ends() {
    for (keys, sent) in [("q", 0), ("\x03", 0), ("", libc::SIGTERM), ("\x1aq", 0)] {
        let (mut terminal, _state) = start("--players 2", &[]);
        assert!(terminal.is_raw() && terminal.screen().alternate_screen());
        terminal.press("4");
        terminal.wait_for("Player 2 (O) to move");
        signal(terminal.process(), sent);
        terminal.press(keys);
        assert_eq!(terminal.wait_for_exit().success(), sent == 0);
        wait_until(|| !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
        assert!(
            !terminal.is_raw() && terminal.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None
        );
        assert_eq!(terminal.saved_moves(), ["4"]);
    }
}

#[test]
fn flags_for_reading_a_position_are_heeded_or_refused() {
    let (mut terminal, _state) = start("--players 2 --moves 3342 --zero-based", &[]);
    terminal.press("1");
    wait_until(|| terminal.saved_moves() == ["44531"]);
    for (flags, cause) in [
        ("--zero-based", "--zero-based and --to-move say"),
        ("--moves 4 --column 2", "--column and --game-number say"),
    ] {
        let mut terminal = Terminal::start(&format!("tui {flags}"), &[], tempdir().unwrap().path());
        terminal.wait_for(cause);
        assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    }
}

#[test]
fn a_live_game_is_left_only_after_a_yes() {
    let (mut terminal, _state) = start("--players 2 --moves 44", &[]);
    for (answer, saved) in [("n", "441"), ("\r", "4411"), ("\x1b", "44111")] {
        terminal.press("n");
        terminal.wait_for("Leave this game and start a new one?");
        terminal.press(answer);
        terminal.wait_for("to move");
        terminal.press("1");
        wait_until(|| terminal.saved_moves() == [saved]);
    }
    terminal.press("ny7");
    wait_until(|| terminal.saved_moves() == ["44111", "7"]);
}

#[test]
fn two_people_take_turns_to_start_and_keep_their_wins() {
    let (mut terminal, _state) = start("--players 2 --name Ada --name Bo --moves 1212121", PLAIN);
    terminal.press("n");
    let screen = settled(&terminal, "Bo (X) to move");
    assert!(screen.lines().any(|line| line.contains("O  Ada") && line.ends_with(" 1")), "{screen}");
    terminal.press("1212121n");
    terminal.wait_for("Ada (X) to move");
}

#[test]
fn keys_play_nothing_while_the_window_is_too_small() {
    let (mut terminal, _state) = start("--players 2", &[]);
    terminal.press("4");
    terminal.wait_for("Player 2 (O) to move");
    terminal.resize(40, 10);
    terminal.wait_for("too small");
    terminal.press("5\r 1q");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.saved_moves(), ["4"]);
}

#[test]
fn a_remembered_game_gives_way_to_a_level_that_it_lacks() {
    let (mut terminal, state) = start("--game atoms", &[]);
    terminal.press("q");
    terminal.wait_for_exit();
    let saved = state.path().join("saved");
    output("--game tictactoe --size 3 --name A --first human", format!("save {}\n", saved.display()));
    for (flags, signs) in [
        ("--level hard".into(), ["◀ Atoms", "◀ hard"]),
        (format!("--resume {} --level corners", saved.display()), ["Tic-tac-toe", "Computer corners"]),
        ("--level perfect".into(), ["◀ Connect Four", "◀ perfect"]),
    ] {
        let terminal = Terminal::start(&format!("tui {flags}"), &[], state.path());
        signs.into_iter().for_each(|sign| terminal.wait_for(sign));
    }
}

#[test]
fn the_help_has_the_rules_of_the_game_in_view_in_any_window() {
    for (flags, rule) in
        [("--size 9x7 --connect 5 --players 2", "get 5"), ("--game atoms --players 2", "explodes")]
    {
        let (mut terminal, _state) = start(flags, &[]);
        terminal.resize(80, 30);
        terminal.press("?");
        [rule, "Ctrl-C"].into_iter().for_each(|part| terminal.wait_for(part));
        terminal.resize(60, 18);
        ["Press a key for more.", rule].into_iter().for_each(|part| terminal.wait_for(part));
        terminal.press(" ");
        terminal.wait_for("Ctrl-C");
        terminal.press(" ");
        terminal.wait_for("? keys");
    }
}

#[test]
fn atoms_shows_each_count_and_owner_in_any_window() {
    let (mut terminal, _state) = start("--game atoms --players 2 --moves '4,4 3,2 4,4 8,8 4,4 8,8'", &[]);
    for (width, height) in [(60, 18), (80, 24), (160, 50)] {
        terminal.resize(40, 10);
        terminal.wait_for("too small");
        terminal.resize(width, height);
        ["3x", "1o", "2o"].into_iter().for_each(|cell| terminal.wait_for(cell));
    }
}

#[test]
fn the_key_bar_takes_clicks() {
    let (mut terminal, _state) = start("", &[]);
    terminal.click("s set up");
    terminal.click("2 two players");
    terminal.click("Enter start");
    terminal.click("Arrows move");
    terminal.click("Enter play");
    wait_until(|| terminal.saved_moves() == ["5"]);
    terminal.click("undo");
    wait_until(|| terminal.saved_moves() == [""]);
    terminal.click("? keys");
    terminal.click("Ctrl-C");
    terminal.click("Esc back");
    terminal.click("Esc exit");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn a_click_on_a_listed_move_goes_there() {
    let (mut terminal, _state) = start("--first human --moves 445566", &[]);
    terminal.click("4        4");
    wait_until(|| terminal.saved_moves() == ["44"]);
    terminal.click("6        6");
    wait_until(|| terminal.saved_moves() == ["445566"]);

    // A finished game opens its review, and stays finished.
    terminal.press("3");
    terminal.wait_for("You win");
    terminal.click("5        5");
    terminal.wait_for("Move 3");
    terminal.click("4        4");
    terminal.wait_for("Move 1");
    assert_eq!(terminal.saved_moves(), ["4455663"]);
}

#[test]
fn the_title_offers_gomoku_and_remembers_exact_lines() {
    let (mut terminal, state) = start("", &[]);
    terminal.press("sjh");
    ["◀ Gomoku", "◀ 15x15", "◀ Wins too"].into_iter().for_each(|choice| terminal.wait_for(choice));
    terminal.press("jjjlq");
    terminal.wait_for_exit();

    let mut terminal = Terminal::start(QUICK, &[], state.path());
    terminal.press("s");
    terminal.wait_for("◀ Does not win");
    terminal.press("\r\r");
    ["Gomoku (exact)", "Computer chooses"].into_iter().for_each(|sign| terminal.wait_for(sign));
}
