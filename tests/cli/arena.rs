//! `match`.

mod protocol;
mod reports;
mod tournaments;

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
fn a_move_in_a_lost_position_earns_nothing() {
    let result = json("match random perfect --games 20 --seed 1 --json", "");
    let grade = &result["grades"]["a"];
    // It throws each of its ten games as X away in one or two moves, and is lost from the start as O.
    let mistakes = grade["opening"]["moves"].as_u64().unwrap() - grade["opening"]["kept"].as_u64().unwrap();
    assert!((10..=20).contains(&mistakes) && grade["opening"]["kept"].as_u64() < Some(mistakes), "{grade}");
    assert!(grade["middle"]["moves"] == 0 && grade["end"]["moves"] == 0, "{grade}");
}

#[test]
fn a_repeated_game_is_no_new_evidence() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [left, right] =
        [0, 1].map(|index| bot(folders[index].path(), &format!("echo bestmove {}", index + 1)));
    let pair = format!("match {left} {right} --movetime 20000 --no-grade");
    let [two, hundred] = [2, 100].map(|games| json(&format!("{pair} --games {games} --json"), ""));
    assert!(hundred["games"] == 100 && hundred["distinct_games"] == 2, "{hundred}");
    assert_eq!(hundred["elo_interval"], two["elo_interval"]);
    assert_has(
        &output(&pair, ""),
        "Distinct games: 2 of 100; the interval rests on those alone. Vary them with --openings",
    );
    run(&format!("{pair} --json"), "").stderr(contains("--openings"));

    let mirrored = json(&format!("match {left} {left} --movetime 20000 --no-grade --json"), "");
    assert_eq!(mirrored["distinct_games"], 1);
    assert!(!output("match random random --games 10 --seed 1 --no-grade", "").contains("Distinct"));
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
    for board in ["--size 9x7", "--size 5x4 --connect 3", "--size 12x4 --connect 5"] {
        let result = json(
            &format!("match 'cmd:python3 examples/bot.py' random {board} --games 30 --movetime 20000 --json"),
            "",
        );
        assert!(result["wins"].as_u64() > result["losses"].as_u64(), "{result}");
        assert_eq!(result["forfeits"], serde_json::json!([]));
    }
}

#[test]
#[ignore = "needs python3; `make test` fetches it and runs this"]
fn the_example_bot_answers_queries_as_our_engine_does() {
    let drawn: String = DRAWN_GAME.chars().flat_map(|column| [' ', column]).collect();
    let queries = "query p1turn\nquery gameover\nquery result\n";
    let commands = [
        "position startpos",
        "position startpos moves 1 2 1 2 1 2 1",
        "position fen 7/7/1o5/xo5/xo5/xo4x x",
        "position fen 7/7/7/7/7/3r3 y 1",
        &format!("position startpos moves{drawn}"),
        "setoption name size value 12x4\nsetoption name connect value 5\nposition startpos moves 9 1 10 1 11 1 12 1",
        "position fen 12/12/12/12 x moves 9 1 10 1 11 1 12 1 8",
    ]
    .map(|command| format!("{command}\n{queries}"))
    .concat();
    let mut example = std::process::Command::new("python3");
    example.arg("examples/bot.py");
    let answers = stdout(&feed(example, &commands).success());
    assert_eq!((answers.lines().count(), &answers), (21, &output("engine", &commands)));
}

#[test]
fn a_bot_that_misbehaves_forfeits_and_leaves_nothing_behind() {
    for (on_go, reason) in [
        ("echo oops >&2; exit 3", "exited with status 3"),
        ("sleep 600 & printf oops >&2; exit 4", "exited with status 4, last saying 'oops'"),
        ("sleep 600 & exit 0", "exited with status 0"),
        ("exec >&-; sleep 600", "closed its output"),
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
        assert!(!said.contains("--openings"), "{said}");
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
fn a_match_under_nohup_survives_a_hangup() {
    let folder = tempfile::tempdir().unwrap();
    let hanging_up = bot(folder.path(), "kill -HUP $PPID; sleep 0.1; echo bestmove 1");
    let script = format!("exec nohup \"$0\" match {hanging_up} random --games 1 --movetime 20000 --no-grade");
    assert_has(&stdout(&shell(&script).success()), "1 games");
    wait_for_all_to_go(folder.path());
}

#[test]
fn the_startup_time_is_a_limit_of_its_own() {
    let slow = format!(
        "match 'cmd:sh -c \"sleep 1.2; exec {PROGRAM} engine --level basic\"' random --games 1 --no-grade"
    );
    assert_has(&output(&format!("{slow} --startup-time 100"), ""), "no ugiok within 100 ms (--startup-time)");
    assert!(!output(&format!("{slow} --movetime 1"), "").contains("ugiok"));
    assert_has(&output("match --help", ""), "[default: 60000]");
}

#[test]
fn with_no_room_for_all_its_threads_a_match_is_the_same() {
    let arguments = "match basic random --games 64 --seed 1 --no-grade --threads";
    // Each thread is given a gigabyte of stack, so that only the first can start.
    let capped =
        |kib: u32| shell(&format!("ulimit -v {kib}; RUST_MIN_STACK=1000000000 exec \"$0\" {arguments} 4"));
    assert_eq!(stdout(&capped(1_500_000).success()), output(&format!("{arguments} 1"), ""));
    assert_has(&stdout(&shell(&format!("ulimit -v 60000; exec \"$0\" {arguments} 2")).success()), "64 games");
    capped(500_000).code(1).stderr(contains("cannot start a thread"));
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
