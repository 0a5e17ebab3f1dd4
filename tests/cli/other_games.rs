//! Tic-tac-toe, gomoku, Atoms, Ink War and other boards at the prompt.

use crate::support::*;

const ME: &str = "--name Ada --first human --seed 1";
const VARIANTS: [&str; 7] = [
    "--game tictactoe --size 3",
    "--game tictactoe --size 7 --connect 4",
    "--game atoms",
    "--game inkwar",
    "--size 12x5",
    "--game gomoku --size 7",
    "--game gomoku --size 7 --exact",
];

#[test]
fn games_lists_them_all() {
    let listed = output("games", "");
    assert_eq!(
        listed.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["connect4", "tictactoe", "atoms", "inkwar", "gomoku"]
    );
}

#[test]
fn every_games_moves_line_replays_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    for variant in VARIANTS {
        let whole = output(&format!("{variant} --players 0 --seed 2"), "");
        let moves = moves_line(&whole);
        let (before, last) = moves.rsplit_once(' ').unwrap();
        let file = folder.path().join("game");
        let input = format!("hint\nundo\nredo\nsave {}\n", file.display());
        let said = output(&format!("{variant} --players 2 --name A --name B --moves '{before}'"), input);
        assert_has(&said, "<- best");
        if variant.starts_with("--game") {
            assert_eq!(said.contains("estimate"), !variant.ends_with('3'));
        }
        let resumed = output(&format!("--resume {}", file.display()), format!("{last}\nreview\n"));
        assert!(moves_line(&resumed) == moves && resumed.contains("X wins |"), "{resumed}");
    }
}

#[test]
fn tic_tac_toe_asks_its_size_and_takes_the_keypad() {
    let said = output(&format!("--game tictactoe {ME}"), "2\n26\nbig\n\n7\n2,2\n4,1\n3\n");
    assert_eq!(said.matches("Board size, from 3 to 25 [3]: ").count(), 4);
    for part in ["Computer chooses 2,2.", "That cell is occupied", "There is no row 4"] {
        assert_has(&said, part);
    }
    assert_eq!(moves_line(&said), "1,1 2,2 3,3 1,3");
    assert_has(
        &output(&format!("--game tictactoe --connect 5 {ME}"), "4\n15\n15,15\n"),
        "Moves: 15,15 8,8\n",
    );
}

#[test]
fn tic_tac_toe_levels_have_their_priorities() {
    let game =
        |flags: &str| moves_line(&output(&format!("--game tictactoe --players 0 {flags}"), "")).to_owned();
    assert!(game("--size 3").starts_with("2,2 1,1 1,3 3,1 2,1 "));
    assert!(game("--size 3 --level corners").starts_with("1,1 1,3 3,1 2,1 3,3 "));
    assert!(game("--size 4").starts_with("2,2 2,3 3,2 3,3 1,1 "));
}

#[test]
fn atoms_takes_x_then_y_and_reports_chains() {
    let said = output(
        "--game atoms --players 2 --name A --name B",
        "2,1\n2,1\n3\n9\n3\n1\n2 1\n8,8\n2,1\n8,8\n2\n1\n",
    );
    for part in ["your opponent's", "Enter y (row): ", "There is no row 9", "1 cell exploded, 1 captured."] {
        assert_has(&said, part);
    }
    assert_has(
        &said,
        "     1    2    3    4    5    6    7    8\n 1 | 1X |    | 2X |    |    |    |    |    | 1\n",
    );
    let against_computer = output(&format!("--game atoms {ME}"), "1,1\n1,1\n");
    assert!(against_computer.contains("| 2P |") && against_computer.contains("| 1C |"));
    assert_has(
        &output("--game atoms --players 2 --name A --name B --moves '1,1 2,1 1,1 2,1 1,1 2,1'", "1,1\n"),
        "Congratulations, A!",
    );
}

#[test]
fn ink_war_shows_the_largest_territories() {
    assert_has(
        &output("--game inkwar --players 2 --name A --name B", "1,1\n8,8\n1,2\n7,7\n"),
        "Largest territory: X 2, O 1.",
    );
}

#[test]
fn the_searching_levels_beat_basic_everywhere() {
    for variant in
        ["", "--game atoms", "--game inkwar", "--game tictactoe --size 15 --connect 5", "--size 9x7"]
    {
        let result = json(&format!("match hard basic {variant} --games 6 --seed 1 --no-grade --json"), "");
        assert!(result["wins"].as_u64() >= Some(5), "{variant}: {result}");
    }
}

#[test]
fn mirroring_draws_ink_war() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pairs: Vec<[usize; 2]> = (0..32).map(|cell| [cell, 63 - cell]).collect();
        random.shuffle(&mut pairs);
        pairs.iter_mut().for_each(|pair| random.shuffle(pair));
        let moves: Vec<String> =
            pairs.concat().iter().map(|cell| format!("{},{}", cell / 8 + 1, cell % 8 + 1)).collect();
        let flags = format!("--game inkwar --players 2 --name A --name B --moves '{}'", moves.join(" "));
        assert_has(&output(&flags, ""), "It's a draw.");
    }
}

#[test]
fn gomoku_asks_no_size_and_its_default_level_stops_a_plain_row() {
    for (seed, exact) in (0..6).zip(["", "--exact"].into_iter().cycle()) {
        let flags = format!("--game gomoku {exact} --name Ada --first human --seed {seed}");
        let said = output(&flags, "8,8\n8,9\n8,10\n8,11\n8,12\n8,7\n8,6\n8,5\n8,4\n");
        assert!(!said.contains("Board size") && !said.contains("You win"), "{said}");
        assert_has(&said, "The first to get 5 in a row");
        assert_eq!(said.contains("A longer line does not win."), !exact.is_empty());
        let reply = moves_line(&said).split(' ').nth(1).unwrap();
        assert!(reply.split(',').all(|number| ["7", "8", "9"].contains(&number)), "{reply}");
    }
}

#[test]
fn a_gomoku_game_keeps_its_rule_about_six_when_it_is_resumed() {
    const ALMOST_SIX: &str = "8,1 1,1 8,2 1,3 8,3 1,5 8,5 1,7 8,6 1,9";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    for (exact, sign) in [("", "Congratulations, A!"), ("--exact", "Game not finished.")] {
        let flags = format!("--game gomoku {exact} --players 2 --name A --name B --moves '{ALMOST_SIX}'");
        assert_has(&output(&flags, format!("save {}\n8,4\n", file.display())), sign);
        assert_has(&output(&format!("--resume {}", file.display()), "8,4\n"), sign);
    }
}

#[test]
fn exact_is_refused_where_it_would_mean_nothing() {
    for arguments in ["--exact", "--game tictactoe --exact", "review --exact 44", "match basic basic --exact"]
    {
        run(arguments, "").code(2).stderr("connect4: --exact needs --game gomoku\n");
    }
}
