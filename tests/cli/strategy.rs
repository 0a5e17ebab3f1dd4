//! `connect4 strategy`, against the naive checker.

pub mod naive;

use crate::support::*;
use predicates::str::contains;
use serde_json::{Value, json};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

const FOLLOW_UP: &str = include_str!("../fixtures/strategy-v1.json");
const NEEDS_A_TREE: &str = "232243433722234464437";

fn verify(strategy: &Value) -> assert_cmd::assert::Assert {
    run("strategy verify -", strategy.to_string())
}

fn count(strategy: &Value) -> usize {
    strategy["positions"].as_object().unwrap().len()
}

#[test]
fn a_strategy_is_for_the_winner_or_the_side_to_move_and_holds() {
    for (position, side, result, is_tree) in [
        ("4643444456667555652", "O", "win", false),
        ("46434444566675556522", "O", "win", true),
        ("464444323337366622", "X", "draw", false),
        (NEEDS_A_TREE, "O", "win", true),
        ("121212", "X", "win", false),
        ("44553", "X", "win", false),
        (&DRAWN_GAME[..41], "O", "draw", false),
        ("--size 4x4 ''", "X", "draw", false),
        ("--size 6x4 ''", "O", "win", true),
        ("--size 5x4 --connect 3 ''", "X", "win", false),
        ("--size 12x4 '6 6 7 7'", "X", "win", false),
    ] {
        let strategy = json(&format!("strategy --json {position}"), "");
        assert_eq!((&strategy["side"], &strategy["result"]), (&json!(side), &json!(result)), "{position}");
        assert!(naive::holds(&strategy, 0), "{position}");
        assert!(!is_tree || count(&strategy) > 1, "{position}");
        verify(&strategy).success().stdout(contains("Verified"));
        assert_has(&output(&format!("strategy {position}"), "").replace('\n', " "), "against every defence");
    }
}

#[test]
fn it_is_drawn_and_written_and_the_same_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tree.json");
    insta::assert_snapshot!(output(
        &format!("strategy {NEEDS_A_TREE} --threads 3 -o {}", file.display()),
        ""
    ));
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        output(&format!("strategy {NEEDS_A_TREE} --json --threads 1"), "")
    );
    assert_has(&output(&format!("strategy verify {}", file.display()), ""), "Verified: O wins after 2322");
}

#[test]
fn damage_is_refuted_just_when_the_naive_checker_says_so() {
    let (whole, mut random, mut refuted) =
        (json(&format!("strategy --json {NEEDS_A_TREE}"), ""), fastrand::Rng::with_seed(3), 0);
    for _ in 0..40 {
        let mut strategy = whole.clone();
        let positions = strategy["positions"].as_object_mut().unwrap();
        let key = positions.keys().nth(random.usize(1..positions.len())).unwrap().clone();
        match positions[&key]["map"].as_array_mut() {
            Some(rows) if random.u8(..5) > 0 => {
                let scramble =
                    |cell: char| if cell.is_ascii_digit() && random.u8(..6) == 0 { '7' } else { cell };
                let scrambled: String = Value::from(rows.clone()).to_string().chars().map(scramble).collect();
                *rows = serde_json::from_str(&scrambled).unwrap();
            }
            _ => drop(positions.remove(&key)),
        }
        let holds = naive::holds(&strategy, 0);
        let said = stdout(&verify(&strategy).code(i32::from(!holds)));
        if let Some((_, game)) = said.split_once("the game ") {
            let ending = if said.contains("loses") { "X has won" } else { "it is a draw" };
            assert_has(&output(&format!("analyze {}", game.trim_end_matches(['.', '\n'])), ""), ending);
        }
        refuted += usize::from(!holds);
    }
    assert!((10..40).contains(&refuted), "{refuted}");
}

#[test]
fn a_file_is_read_as_people_save_it_or_refused_with_the_cause() {
    let utf16: Vec<u8> = format!("\u{feff}{FOLLOW_UP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}\r\n", FOLLOW_UP.to_lowercase().replace('\n', "\r\n"));
    for file in [FOLLOW_UP.as_bytes(), windows.as_bytes(), &utf16] {
        assert_has(&output("strategy verify -", file), "Verified: O wins after 4643444456667555652");
    }
    for (from, to, cause) in [
        ("}}}", "}}", "not JSON"),
        (r#""O","#, r#""X","#, "it is not X's move"),
        ("win", "loss", r#""win" or "draw""#),
        (r#""play": 2"#, r#""play": 8"#, "from 1 to 7"),
        (r#""play": 2"#, r#""play": 4"#, "column 4 is full"),
        (r#""play": 2"#, r#""play": 1"#, "'0' in column 1, row 1"),
        ("111O111", "111O11", "6 texts of 7 cells"),
        ("111O111", "111O11?", "needs a digit"),
        ("555652", "555659", "move 19"),
        (r#""side""#, r#""size": "9x7", "side""#, "limit is 64"),
    ] {
        run("strategy verify -", FOLLOW_UP.replace(from, to)).code(2).stderr(contains(cause));
    }
    run("strategy verify -", &include_bytes!("../../data/strategy.bin")[..999])
        .code(2)
        .stderr(contains("cut short"));
    for (arguments, cause) in [
        ("1212121", "already over"),
        (DRAWN_GAME, "board is full"),
        ("--size 9x7", "limit is 64"),
        ("--game gomoku", "only in Connect Four"),
        ("verify nowhere.json", "No such file"),
    ] {
        run(&format!("strategy {arguments}"), "").code(2).stderr(contains(cause));
    }
}

#[test]
fn a_position_that_is_listed_twice_must_hold_both_times() {
    let mut strategy: Value = serde_json::from_str(FOLLOW_UP).unwrap();
    let mirror = json("strategy --json 4245444432221333236", "");
    strategy["positions"]["4245444432221333236"] = mirror["positions"]["4245444432221333236"].clone();
    verify(&strategy).success();
    strategy["positions"]["4245444432221333236"] = json!({"play": 1});
    verify(&strategy).code(1).stdout(contains("Not verified"));
}

#[test]
fn no_damage_to_a_file_breaks_the_reader_or_the_checker() {
    let (whole, mut random) =
        (output(&format!("strategy --json {NEEDS_A_TREE}"), ""), fastrand::Rng::with_seed(5));
    let mut read = 0;
    for _ in 0..2000 {
        let mut bytes = whole.clone().into_bytes();
        bytes[random.usize(..whole.len())] = *random.choice(b"0123456789XO\"{[,").unwrap();
        if let Ok(strategy) = connect4::Strategy::from_json(std::str::from_utf8(&bytes).unwrap()) {
            let holds = naive::holds(&serde_json::from_str(&strategy.to_json()).unwrap(), 0);
            assert_eq!(strategy.verify().unwrap().is_none(), holds);
            read += 1;
        }
    }
    assert!(read > 50);
}

/// With `NAIVE_STONES=0` the naive checker plays out every map, which takes a minute.
#[test]
fn the_whole_game_is_built_in_and_holds() {
    assert_has(&output("strategy verify", ""), "Verified: X wins from the empty board");
    let whole = json("strategy '' --json", "");
    assert!(count(&whole) <= 3000 && include_bytes!("../../data/strategy.bin").len() <= 400_000);
    assert!(naive::holds(&whole, std::env::var("NAIVE_STONES").map_or(20, |stones| stones.parse().unwrap())));
    assert_has(
        include_str!("../../docs/strategy.md"),
        &format!("{},{:03} positions", count(&whole) / 1000, count(&whole) % 1000),
    );
    for start in ["41", "47"] {
        let branch = json(&format!("strategy {start} --json"), "");
        assert!(branch["positions"][start]["play"].is_u64());
        verify(&branch).success();
    }
}

#[test]
fn a_build_resumes_from_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let (file, journal) = (folder.path().join("s.bin"), folder.path().join("s.bin.journal"));
    let build = |flags: &str| run(&format!("strategy build -o {} {flags}", file.display()), "");
    build("--from 4425432422141 --effort 10").success().stdout(contains("verified"));
    build("--from 4425432422141 --effort 16").success().stderr(contains("Resuming"));
    assert_has(&output(&format!("strategy verify {}", file.display()), ""), "O wins after 4425432422141");
    build("--from 44").code(1).stderr(contains("does not begin with"));
    fs::write(&journal, fs::read_to_string(&journal).unwrap() + "dd 1 1 999 9 0 \n").unwrap();
    build("--from 4425432422141").code(1).stderr(contains("is damaged"));
}

#[test]
fn a_long_search_shows_its_progress_and_can_be_stopped() {
    use std::io::{BufRead, BufReader};
    let mut child = command("strategy --size 8x7 --threads 1").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_has(&lines.next().unwrap(), "positions so far");
    signal(child.id(), libc::SIGINT);
    assert_has(&lines.last().unwrap(), "stopped at");
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
}

#[test]
fn advice_wins_games_against_a_random_defence_on_either_side_of_the_mirror() {
    let (strategy, mut random, mut mirrored) =
        (connect4::Strategy::whole_game(), fastrand::Rng::with_seed(4), 0);
    for _ in 0..300 {
        let (mut position, mut moves) = (connect4::Position::new(), Vec::new());
        while !position.is_over() {
            let advice = strategy.advise(&moves);
            assert_eq!(advice.is_some(), moves.len() % 2 == 0);
            mirrored += usize::from(advice.as_ref().is_some_and(|advice| advice.mirrored));
            let is_safe = |&column: &usize| {
                let next = position.play(column).unwrap();
                next.legal_moves().all(|reply| next.play(reply).unwrap().winner().is_none())
            };
            let defence = random.choice(position.legal_moves().filter(is_safe).collect::<Vec<_>>());
            moves.extend(advice.map(|advice| advice.column).or(defence).or(position.legal_moves().next()));
            position = position.play(moves[moves.len() - 1]).unwrap();
        }
        assert_eq!(position.winner(), Some(connect4::Player::X), "{moves:?}");
    }
    assert!(mirrored > 100 && strategy.advise(&[0, 0]).is_none());
}
