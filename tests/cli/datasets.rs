//! `generate` and `grade`.

use crate::support::*;
use predicates::str::contains;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const LATE: &str = "--count 120 --stones 0-2,24-35 --memory 4";

/// An engine in shell that runs `on_go` when asked to move, with the last position in `$position`.
fn engine(folder: &Path, on_go: &str) -> String {
    let text = format!(
        "while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;;\n\
         position) position=$rest;; go) {on_go};; quit) exit;; esac; done"
    );
    fs::write(folder.join("engine.sh"), text).unwrap();
    format!("'cmd:sh {}'", folder.join("engine.sh").display())
}

#[test]
fn generate_prints_what_solve_would() {
    for (flags, stones) in
        [("", "0-2,24-35"), ("--zero-based --weak", "24-35"), ("--size 10x4 --connect 5", "26-30")]
    {
        let generate = format!("generate --count 120 --stones {stones} {flags}");
        let lines = output(&generate, "");
        let moves =
            String::from_iter(lines.lines().map(|line| format!("{}\n", line.split(' ').next().unwrap())));
        assert_eq!(lines.lines().count(), 120);
        assert_eq!(output(&format!("solve --analyze {flags}"), &moves), lines);

        let objects = |text: String| Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
        let mut solved = objects(output(&format!("solve --analyze --json {flags}"), &moves));
        solved.iter_mut().for_each(|object| drop(object.as_object_mut().unwrap().remove("nodes")));
        assert_eq!(objects(output(&format!("{generate} --json"), "")), solved);
    }
}

#[test]
fn shards_join_into_the_whole_and_a_seed_keeps_its_data() {
    let part = |part: u8| output(&format!("generate {LATE} --seed 3 --threads {part} --shard {part}/3"), "");
    assert_eq!(String::from_iter((1..=3).map(part)), output(&format!("generate {LATE} --seed 3"), ""));
    insta::assert_snapshot!(output("generate --count 8 --stones 2,9,22,38 --seed 1", ""));

    let graded = |flags: &str| {
        json(&format!("grade perfect {LATE} --json {flags}"), "")["total"]["positions"].as_u64()
    };
    assert_eq!(graded("--shard 1/2").unwrap() + graded("--shard 2/2").unwrap(), graded("").unwrap());
}

#[test]
fn a_large_dataset_fits_in_little_memory_and_a_larger_one_fails_at_once() {
    let capped =
        |arguments: &str| shell(&format!("ulimit -v 100000; \"$0\" {arguments} --threads 1 --memory 1"));
    let many = "generate --count 150000 --stones 14-19 --levels random --size 5x4 --shard 1/100";
    assert_eq!(stdout(&capped(many).success()).lines().count(), 1500);
    for command in ["generate --stones 20-30", "generate --size 9x7", "grade basic"] {
        let refusal = "connect4: cannot allocate memory for 50000000 positions\n";
        capped(&format!("{command} --count 50000000")).code(1).stdout("").stderr(refusal);
    }
}

#[test]
fn lines_come_as_they_are_solved() {
    // No machine solves the position with one stone, and this seed puts it second.
    let mut generate =
        Conversation::start("generate --size 9x7 --count 2 --stones 1,60 --seed 1 --memory 1 --threads 1");
    assert_eq!(generate.until("")[0].find(' '), Some(60));
}

#[test]
fn a_grade_is_the_same_from_flags_and_from_each_kind_of_file() {
    let grade = output(&format!("grade basic {LATE}"), "");
    insta::assert_snapshot!(grade);
    for format in ["", "--json", "--weak"] {
        assert_eq!(
            output("grade basic --positions -", output(&format!("generate {LATE} {format}"), "")),
            grade
        );
    }
}

#[test]
fn our_own_engine_makes_no_mistake_on_the_standard_board_or_another() {
    for board in ["--stones 26-36", "--size 5x4 --connect 3 --stones 8-16"] {
        let grade =
            json(&format!("grade 'cmd:{PROGRAM} engine' --count 40 --movetime 60000 --json {board}"), "");
        assert!(grade["total"]["positions"].as_u64().unwrap() > 10);
        assert_eq!((&grade["total"]["error_rate"], &grade["mistakes"]), (&json!(0.0), &json!([])));
    }
}

#[test]
fn each_kind_of_mistake_and_forfeit_is_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let replies = "case $position in startpos) echo bestmove 3;; *5) echo bestmove 1;; *3) echo bestmove 9;; \
                   *7) exit 3;; *) echo bestmove 4;; esac";
    let arguments = format!("grade {} --positions - --movetime 60000", engine(folder.path(), replies));
    // The first is the empty board, and the last two leave nothing to decide.
    let positions = "\n1\n5\n3\n7\n41414\n1212121\n";
    let grade = json(&format!("{arguments} --json"), positions);
    let mistakes = grade["mistakes"].as_array().unwrap().iter();
    let mut found = Vec::from_iter(
        mistakes.map(|it| json!([it["moves"], it["played"], it["before"], it["after"]]).to_string()),
    );
    found.sort();
    assert_eq!(
        found,
        [
            r#"["",3,"win","draw"]"#,
            r#"["3",null,"draw","loss"]"#,
            r#"["5",1,"draw","loss"]"#,
            r#"["7",null,"win","loss"]"#
        ]
    );
    assert_eq!(
        grade["total"],
        json!({"positions": 5, "error_rate": 0.8, "win_to_draw": 1, "win_to_loss": 1, "draw_to_loss": 2, "illegal": 2})
    );
    assert_eq!((&grade["skipped"], &grade["by_stage"]["end"]["error_rate"]), (&json!(2), &Value::Null));
    let text =
        stdout(&run(&arguments, positions).success().stderr(contains("line 1: warning: it has no moves")));
    for part in [
        "Forfeited 1: crashed: it exited with status 3",
        "Forfeited 1: illegal move '9'",
        "connect4 analyze 7  # forfeited",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let broken = format!("grade {} {LATE} --movetime 60000", engine(folder.path(), "echo bestmove none"));
    for (arguments, input, status, cause) in [
        ("generate --stones 20-10", "", 2, "rising range"),
        ("generate --stones 30-99999999999", "", 2, "42 stones"),
        ("generate --stones 0-2", "", 2, "only 30 distinct"),
        ("generate --shard 0/4", "", 2, "from 1/N to N/N"),
        ("generate --shard 5/4", "", 2, "from 1/N to N/N"),
        ("generate --levels hard,best", "", 2, "no level 'best'"),
        ("generate --epsilon 2", "", 2, "from 0 to 1"),
        ("generate --size 11x11", "", 2, "too large"),
        ("grade 1500 --size 5x4", "", 2, "no level 1500"),
        ("grade cmd:no-such-engine", "", 2, "no such executable"),
        ("grade cmd:false", "", 1, "cmd:false: crashed"),
        (&broken, "", 1, "20 positions in a row; the last: illegal move 'none'"),
        ("grade hard --positions - --count 5", "", 2, "cannot be used with"),
        ("grade hard --positions -", "44\n448\n", 1, "line 2: move 3"),
        ("grade hard --positions -", "1212121\n", 1, "nothing to grade"),
        ("grade hard --positions /nonexistent", "", 1, "/nonexistent: No such file"),
    ] {
        run(arguments, input).code(status).stdout("").stderr(contains(cause));
    }
}
