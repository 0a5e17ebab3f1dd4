//! `match`.

use crate::support::*;
use predicates::str::contains;
use serde_json::Value;
use std::fs;
use std::path::Path;

/// A bot in shell that runs `on_go` when asked to move. It leaves a child of its own running, and
/// writes both process numbers to a file.
fn bot(folder: &Path, on_go: &str) -> String {
    let (script, numbers) = (folder.join("bot.sh"), folder.join("processes"));
    let text = format!(
        "sleep 600 </dev/null >/dev/null 2>&1 & echo $$ $! >>{}\nwhile read -r word rest; do case $word in\n\
         ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done",
        numbers.display()
    );
    fs::write(&script, text).unwrap();
    format!("'cmd:sh {}'", script.display())
}

fn wait_for_all_to_go(folder: &Path) {
    let is_gone = |number: &str| {
        fs::read_to_string(format!("/proc/{number}/stat")).map_or(true, |status| status.contains(") Z "))
    };
    wait_until(|| fs::read_to_string(folder.join("processes")).unwrap().split_whitespace().all(is_gone));
}

#[test]
fn a_match_between_levels_is_repeatable_and_rated() {
    let play =
        |threads: u8| output(&format!("match medium basic --games 20 --seed 1 --threads {threads}"), "");
    assert_eq!(play(1), play(3));
    insta::assert_snapshot!(play(2));

    let result = json("match basic random --games 100 --seed 1 --no-grade --json", "");
    let figure = |key: &str| result[key].as_f64().unwrap();
    let share = (figure("wins") + figure("draws") / 2.0) / 100.0;
    assert_eq!(figure("wins") + figure("draws") + figure("losses"), 100.0);
    assert!((1.0 / (1.0 + 10_f64.powf(-figure("elo") / 400.0)) - share).abs() < 1e-3);
    assert!(
        result["elo_interval"][0].as_f64() < Some(figure("elo"))
            && result["elo_interval"][1].as_f64() > Some(figure("elo"))
    );
}

#[test]
fn perfect_wins_every_game_as_x_and_keeps_every_result() {
    let result = json("match perfect perfect --games 6 --seed 1 --json", "");
    assert!(result["wins"] == 3 && result["losses"] == 3);
    for phase in ["opening", "middle", "end"] {
        let grade = &result["grades"]["a"][phase];
        assert!(grade["kept"] == grade["moves"] && grade["moves"].as_u64() > Some(0));
    }
}

#[test]
fn each_opening_is_played_with_both_colours_and_logged() {
    let log = tempfile::NamedTempFile::new().unwrap();
    run(&format!("match basic random --games 4 --openings 5 --seed 1 --log {}", log.path().display()), "")
        .success();
    let games: Vec<Value> =
        fs::read_to_string(&log).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let opening = |game: usize| &games[game]["moves"].as_str().unwrap()[..5];
    assert!(opening(0) == opening(1) && opening(2) == opening(3) && opening(0) != opening(2));
    assert!(games[0]["x"] == "A" && games[1]["x"] == "B");
}

#[test]
fn our_own_engine_plays_in_the_arena() {
    let result = json(
        &format!(
            "match 'cmd:{PROGRAM} engine --game inkwar --level hard' random --game inkwar --games 2 --movetime 20000 --seed 1 --json"
        ),
        "",
    );
    assert!(result["wins"] == 2 && result["forfeits"] == serde_json::json!([]), "{result}");
}

#[test]
#[ignore = "needs python3; `make test` fetches it and runs this"]
fn the_example_bot_plays_whole_games() {
    let result = json("match 'cmd:python3 examples/bot.py' random --games 30 --movetime 20000 --json", "");
    assert!(result["wins"].as_u64() > Some(15) && result["forfeits"] == serde_json::json!([]), "{result}");
}

#[test]
fn a_bot_that_misbehaves_forfeits_and_leaves_nothing_behind() {
    for (on_go, reason) in [
        ("echo oops >&2; exit 3", "exited with status 3"),
        ("kill -SEGV $$", "killed by signal 11"),
        ("sleep 600", "timed out"),
        ("yes info", "flooded"),
        ("cat /dev/zero", "flooded"),
        ("echo bestmove 9", "illegal move '9'"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let movetime = if reason == "timed out" { 1 } else { 20_000 };
        let said = output(
            &format!("match {} random --games 2 --movetime {movetime}", bot(folder.path(), on_go)),
            "",
        );
        assert!(said.contains("0 wins, 0 draws, 2 losses") && said.contains(reason), "{said}");
        wait_for_all_to_go(folder.path());
    }
}

#[test]
fn an_interrupted_match_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut arena =
        Conversation::start(&format!("match {} random --movetime 600000", bot(folder.path(), "sleep 600")));
    wait_until(|| {
        fs::read_to_string(folder.path().join("processes")).is_ok_and(|numbers| numbers.ends_with('\n'))
    });
    signal(arena.child.id(), libc::SIGINT);
    arena.child.wait().unwrap();
    wait_for_all_to_go(folder.path());
}

#[test]
fn a_match_that_cannot_start_says_why() {
    for (arguments, cause) in [
        ("basic genius", "cmd:PROGRAM"),
        ("basic cmd:no-such-bot", "cannot start 'no-such-bot'"),
        ("basic perfect --game inkwar", "no level perfect"),
        ("basic basic --openings 42", "--openings 42"),
    ] {
        run(&format!("match {arguments}"), "").code(2).stderr(contains(cause));
    }
}
