//! Past games, records and ratings.

use crate::support::*;
use crate::terminal::Terminal;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

const X_WINS: &str = "4455667";
/// X misses a win at once, with its fourth move, and then fails to block.
pub const O_WINS: &str = "41414121";

/// A state folder of a player's own.
pub struct Home(pub TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.file("")).unwrap();
        home
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("connect4").join(name)
    }

    /// Saves, in version 1, a game of Ada's as X that began on this day of 2025.
    pub fn save(&self, day: u64, level: &str, moves: &str) -> PathBuf {
        let path = self.file(&format!("game-{}-0000abcd.txt", 1_735_603_200 + day * 86_400));
        let text = include_str!("../fixtures/saved-game-v1.txt");
        fs::write(&path, text.replace("hard", level).replace("4453", moves)).unwrap();
        path
    }

    pub fn run(&self, arguments: &str, input: &str) -> Assert {
        let mut command = command(arguments);
        command.env("XDG_STATE_HOME", self.0.path()).env("TZ", "UTC");
        feed(command, input)
    }

    pub fn output(&self, arguments: &str, input: &str) -> String {
        stdout(&self.run(arguments, input).success())
    }

    fn history(&self) -> Value {
        serde_json::from_str(&self.output("history --json", "")).unwrap()
    }
}

#[test]
fn the_list_has_every_game_and_the_records_only_those_that_count() {
    let home = Home::new();
    assert_has(&home.output("history", ""), "There are no games yet");
    home.save(1, "basic", X_WINS);
    home.save(2, "1200", O_WINS);
    home.save(3, "auto 1100", DRAWN_GAME);
    home.save(4, "hard", "4453");
    let helped = home.save(5, "expert", X_WINS);
    fs::write(&helped, fs::read_to_string(&helped).unwrap() + "# not counted: hints, undo\n").unwrap();
    let other = home.save(6, "medium", X_WINS);
    fs::write(&other, fs::read_to_string(&other).unwrap().replace("7x6", "9x8")).unwrap();
    insta::assert_snapshot!(home.output("history", ""));

    let history = home.history();
    assert_eq!(history["games"][1]["marks"], json!(["hints", "undo"]));
    assert_eq!(history["games"][5]["date"], "2025-01-01T00:00:00Z");
    assert_eq!(history["ratings"].as_array().unwrap().len(), 3);
    let mut farther_west = command("history");
    farther_west.env("XDG_STATE_HOME", home.0.path()).env("TZ", "EST5");
    assert_has(&stdout(&feed(farther_west, "")), "2024-12-31 19:00");
}

#[test]
fn the_rating_is_glicko_and_auto_plays_at_it() {
    let home = Home::new();
    let start = "--level auto --name Ada --first human";
    assert_has(&home.output(start, ""), "The computer plays at 1000");
    home.save(1, "1000", X_WINS);
    // By Glickman's formulas, from 1000 ± 350 against 1000 ± 60.
    assert_eq!(
        home.history()["ratings"][0],
        json!({"date": "2025-01-01T00:00:00Z", "rating": 1175, "deviation": 249})
    );
    assert_has(&home.output(start, ""), "The computer plays at 1175");
    assert_has(&home.output("--name Ada --first human", "level auto\n"), "The level is now auto 1175.");
    assert_has(&home.output("engine --level auto", "ugi\n"), "default auto 1175");
    let games =
        |level: &str| home.output(&format!("match {level} medium --games 20 --seed 1 --no-grade --json"), "");
    assert_eq!(games("auto").replace("auto ", ""), games("1175"));
}

#[test]
fn each_aid_marks_the_save_and_stays_through_a_resume() {
    let home = Home::new();
    let file = home.file("game-1-0.txt");
    for (flags, input, marks) in [
        ("", "level hard\n4\n", json!([])),
        ("", "4\nhint\n", json!(["hints"])),
        ("--hints", "4\n", json!(["hints"])),
        ("", "4\nwhy\n", json!(["hints"])),
        ("", "4\nundo\n4\n", json!(["undo"])),
        ("", "4\nlevel 900\n", json!(["level changed"])),
        ("--moves 44", "4\n", json!(["set position"])),
    ] {
        let save = format!("save {}\n", file.display());
        home.output(&format!("--name Ada --first human {flags}"), &format!("{input}{save}"));
        home.output(&format!("--resume {}", file.display()), &save);
        assert_eq!(home.history()["games"][0]["marks"], marks, "{flags} {input}");
    }
}

#[test]
fn a_damaged_or_stale_index_loses_no_game_and_changes_no_result() {
    let home = Home::new();
    let first = home.save(1, "basic", X_WINS);
    home.save(2, "hard", O_WINS);
    let whole = home.history();
    let index = fs::read_to_string(home.file("history-index.txt")).unwrap();
    let fixture = include_str!("../fixtures/history-index-v1.txt");
    for damaged in [&index.replace("\tO\t", "\tX\t"), &index[..index.len() - 4], "", "\0\0\0", fixture] {
        fs::write(home.file("history-index.txt"), damaged).unwrap();
        assert_eq!(home.history(), whole, "{damaged}");
    }
    home.save(1, "basic", O_WINS);
    assert_eq!(home.history()["games"][1]["result"], "loss");
    fs::write(first, "connect4 saved game, version 1\n").unwrap();
    home.run("history", "").success().stdout(contains("hard")).stderr(contains("the file is cut short"));
}

#[test]
fn every_listed_game_has_its_accuracy() {
    let home = Home::new();
    (1..=25).for_each(|day| _ = home.save(day, "basic", O_WINS));
    assert_has(&home.output("history", ""), "and 5 more, which --all lists");
    assert_eq!(home.history()["games"][24]["accuracy"], 75);
}

#[test]
fn two_programs_at_once_lose_no_result() {
    let home = Home::new();
    let mut games = ["4455", "3344"].map(|moves| {
        Terminal::start(&format!("--players 2 --name A --name B --moves {moves}"), &[], home.0.path())
    });
    for keys in [["3\n1\n", "5\n1\n"], ["6\n", "6\n"]] {
        games.iter_mut().zip(keys).for_each(|(game, keys)| game.press(keys));
        home.history();
    }
    games.iter().for_each(|game| game.wait_for("Play again?"));
    let history = home.history();
    assert_eq!([0, 1].map(|index| &history["games"][index]["result"]), ["X won"; 2]);
}

#[test]
fn bare_review_takes_the_latest_game_or_the_one_with_a_number() {
    let home = Home::new();
    home.run("review", "").code(2).stderr(contains("there is no saved game yet"));
    home.save(1, "basic", X_WINS);
    home.save(2, "hard", O_WINS);
    assert_eq!(home.output("review", ""), output(&format!("review --side x {O_WINS}"), ""));
    assert_eq!(home.output("review --game-number 2", ""), output(&format!("review --side x {X_WINS}"), ""));
    home.run("review --game-number 3", "").code(2).stderr(contains("ends at game 2"));
}

#[test]
fn a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let home = Home::new();
    let folder = home.0.path().join("connect4");
    fs::remove_dir(&folder).unwrap();
    assert_has(&home.output("history", ""), "There are no games yet");
    // Unlike a lack of permission, this also stops root.
    std::os::unix::fs::symlink(&folder, &folder).unwrap();
    let cause = format!("the games in {}: Too many levels of symbolic links", folder.display());
    for (arguments, status) in [("history", 1), ("history --json", 1), ("--resume", 2), ("review", 2)] {
        home.run(arguments, "").code(status).stdout("").stderr(contains(&cause));
    }
    let warning = format!("auto takes you for a new player: cannot read {cause}");
    for arguments in ["--level auto --name Ann --first human", "match auto random --games 2"] {
        home.run(arguments, "quit\n").success().stderr(contains(&warning));
    }
    assert_has(&home.output("engine", "setoption name Level value auto\n"), &warning);
}
