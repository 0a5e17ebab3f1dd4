//! `solve` and `bench`.

use crate::support::*;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

const SET: &str = include_str!("../../data/bench.txt");

fn known_scores() -> String {
    SET.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

#[test]
fn answers_come_in_order_with_any_threads_memory_and_cpu() {
    for flags in ["--threads 1", "--threads 5 --memory 1", "--threads 2 --cpu baseline --no-book"] {
        assert_eq!(output(&format!("solve {flags}"), SET), known_scores());
    }
    let many = "4455 18\n121212 18\n44553 -18\n".repeat(5000);
    assert_eq!(output("solve --threads 3", &many), many);
}

#[test]
fn it_stands_in_for_ponss_solver() {
    assert_eq!(output("solve", format!("\n4455\n{DRAWN_GAME}\n")), format!(" 1\n4455 18\n{DRAWN_GAME} 0\n"));
    assert_eq!(
        output("solve -a", "\n4444443322\n"),
        " -2 -1 0 1 0 -1 -2\n4444443322 16 15 15 -1000 16 15 15\n"
    );
    assert_eq!(output("solve -w", "4455\n44553\n3\n"), "4455 1\n44553 -1\n3 0\n");
    assert_eq!(output("solve -wa", "\n"), " -1 -1 0 1 0 -1 -1\n");
}

#[test]
fn json_has_the_promised_keys() {
    let expected = json!({ "moves": "4444443322", "score": 16, "outcome": "win", "plies_left": 1, "nodes": 0,
        "columns": [16, 15, 15, null, 16, 15, 15], "best": 5 });
    assert_eq!(json("solve --json -a", "4444443322"), expected);
    for (moves, outcome, plies_left) in
        [("", "win", 41), ("4", "loss", 40), ("3", "draw", 41), ("44553", "loss", 2), (DRAWN_GAME, "draw", 0)]
    {
        let answer = json("solve --json", format!("{moves}\n"));
        assert!(answer["outcome"] == outcome && answer["plies_left"] == plies_left, "{answer}");
    }
}

#[test]
fn lines_are_read_as_people_and_spreadsheets_write_them() {
    for (line, moves) in [
        ("\u{feff}4453\r", "4453"),
        ("  4453\tanything \u{fffd}", "4453"),
        ("4453,-2,x", "4453"),
        ("\"4453\";\"7\"", "4453"),
        ("'4453'", "4453"),
        ("5 3", "5"),
        ("5,3,note", "5"),
        ("4 4 5 3", "4453"),
        ("4,4,5,3", "4453"),
        ("4, 4, 5", "445"),
        ("\"4,4,5,3\",2", "4453"),
        ("\"4,4\",2", "44"),
        ("\"4\",\"4\",\"5\"", "445"),
        ("2 2 0 1 0 -2 -2 -3", "2"),
        (" -2 -1 0 1 0 -1 -2", ""),
        ("\"4,453\",-2", "4453"),
        ("4 453;-2", "4453"),
        (",1", ""),
        ("# note\r44", "44"),
    ] {
        assert_eq!(json("solve --json", format!("{line}\n"))["moves"], moves, "{line}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_others_are_solved() {
    let long = "4".repeat(70_000);
    for (line, cause) in [
        ("448", "'8' is not a column"),
        ("4x", "'x' is not a column"),
        ("40", "columns count from 1"),
        ("3 3 0", "columns count from 1"),
        ("4444444", "column 4 is full"),
        ("1212121", "already over"),
        ("12121212", "already over"),
        ("4 4 5 3 -2", "list of separated moves"),
        (&long, "over 64 KiB"),
    ] {
        run("solve", format!("4455\n{line}\n4455\n"))
            .code(1)
            .stdout("4455 18\n4455 18\n")
            .stderr(predicate::str::starts_with("line 2: ").and(contains(cause)));
    }
    run("solve nowhere.txt -", "4455")
        .code(1)
        .stdout("4455 18\n")
        .stderr(contains("nowhere.txt: No such file"));
}

#[test]
fn a_program_that_writes_a_line_and_waits_gets_its_answer() {
    let mut solver = Conversation::start("solve --threads 4 --no-book");
    for line in known_scores().lines().step_by(20) {
        solver.say(line);
        assert_eq!(solver.until(""), [line]);
    }
    // Nor does a hard position hold back the answer before it.
    solver.say("4455\n1");
    assert_eq!(solver.until(""), ["4455 18"]);
}

#[test]
fn an_interrupted_run_leaves_whole_lines() {
    let folder = tempfile::tempdir().unwrap();
    let (input, answers) = (folder.path().join("in"), folder.path().join("out"));
    std::fs::write(&input, "4455\n".repeat(3_000_000)).unwrap();
    let mut solver =
        command("solve").arg(&input).stdout(std::fs::File::create(&answers).unwrap()).spawn().unwrap();
    wait_until(|| answers.metadata().unwrap().len() > 10_000);
    signal(solver.id(), libc::SIGINT);
    assert!(!solver.wait().unwrap().success());
    assert!(std::fs::read_to_string(answers).unwrap().split_inclusive('\n').all(|line| line == "4455 18\n"));
}

#[test]
fn kaggle_observations_get_an_action_counted_from_0() {
    let observation = |stones: &[(usize, u8)], mark: u8| {
        let mut board = [0; 42];
        stones.iter().for_each(|&(cell, owner)| board[cell] = owner);
        json!({ "board": board[..], "mark": mark, "step": 0 }).to_string()
    };
    assert_eq!(json("solve", observation(&[], 1))["action"], 3);
    assert_eq!(json("solve", observation(&[], 1).replace("0,", "0.0,"))["action"], 3);
    assert_eq!(json("solve", observation(&[(35, 1), (28, 1), (21, 1), (41, 2), (34, 2)], 2))["action"], 0);
    for (line, cause) in [
        (observation(&[(0, 1)], 2), "floating"),
        (observation(&[(35, 1), (36, 1)], 1), "impossible counts"),
        (observation(&[], 2), "impossible counts"),
        (observation(&[(35, 3)], 1), "cell 36"),
        (observation(&[], 0), "`mark`"),
        (observation(&[], 1).replace("\"step\":0", "\"columns\":6"), "board size"),
        (r#"{"board":[0,0,0],"mark":1}"#.into(), "board size"),
        ("{board".into(), "not valid JSON"),
    ] {
        run("solve", line).code(1).stdout("").stderr(contains(cause));
    }
}

#[test]
fn bench_checks_the_scores_that_a_file_has() {
    run("bench -", " 1\n -2 -1 0 1 0 -1 -2\n4455\n")
        .success()
        .stdout(contains("3 positions").and(contains("2 checked, 0 wrong")));
    run("bench -", "4455 17\n").code(1).stderr(contains("line 1: expected [17], but found [18]"));
    run("solve --stats", "4455\n").success().stderr(contains("1 positions").and(contains("nodes/s")));
}
