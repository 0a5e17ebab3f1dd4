//! `solve` and `bench`.

use crate::support::*;
use predicates::str::contains;
use std::process::Stdio;

/// Lines of `SIZE MOVES SCORE`. Christophe Steininger's solver and Pascal Pons's agree on each score.
const KNOWN: &str = include_str!("../../fixtures/sizes.txt");

fn known(size: &str) -> String {
    KNOWN.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix(size)?.trim_start()))).collect()
}

#[test]
fn known_scores_are_found_by_every_search_with_threads_and_a_tiny_table() {
    let mut sizes: Vec<&str> = KNOWN.lines().filter_map(|line| line.split(' ').next()).collect();
    sizes.dedup();
    for (size, cpu) in sizes.into_iter().flat_map(|size| ["auto", "baseline", "plain"].map(|cpu| (size, cpu)))
    {
        let flags = format!("--size {size} --cpu {cpu} --threads 3 --memory 1");
        assert_eq!(output(&format!("solve {flags}"), known(size)), known(size), "{flags}");
    }
    assert_has(&output("bench - --size 8x8 --weak", known("8x8")), "4 checked, 0 wrong");
    run("bench - --size 5x4", "3 7\n").code(1).stderr(contains("expected [7], but found [0]"));
}

#[test]
fn empty_boards_have_their_published_results() {
    // The second player wins 6x4 with the last stone.
    for (size, score) in [("4x4", 0), ("5x4", 0), ("6x4", -1), ("7x4", 0), ("4x7", 0), ("5x5", 0), ("6x5", 0)]
    {
        assert_eq!(output(&format!("solve --size {size}"), "\n"), format!(" {score}\n"), "{size}");
    }
}

#[test]
fn three_in_a_row_is_quick_on_a_large_board_whatever_is_asked() {
    for (flags, score) in [("", 52), ("-w", 1)] {
        let answer = json(&format!("solve --size 9x13 --connect 3 --json --threads 1 {flags}"), "1\n");
        assert!(answer["score"] == score && answer["nodes"].as_u64() < Some(100_000), "{answer}");
    }
}

#[test]
fn each_flag_of_solve_works() {
    assert_eq!(output("solve --size 5x4 -a", "\n"), " -1 0 0 0 -1\n");
    assert_eq!(output("solve --size 5x4 --connect 3 -w", "3\n"), "3 -1\n");
    assert_eq!(output("solve --size 5x4 --zero-based", "0\n"), "0 1\n");
    assert_eq!(output("solve --size 5x4 --column game", "id,game\n7,1\n"), "1 1\n");
    run("solve --size 5x4 --every-line --stats", "1212121\n6\n")
        .code(1)
        .stdout("1212121 X won\nerror line 2: move 1: '6' is not a column from 1 to 5\n")
        .stderr(contains("0 positions, "));
    let line = output("solve --size 5x4 --json", "1\n");
    assert_has(&line, r#""plies_left":19"#);
    assert_eq!(output("solve", line), "1 1\n");
}

#[test]
fn a_kaggle_line_sets_its_own_board() {
    let observation = |inarow: u32| {
        let board = [&[0; 17][..], &[1, 0, 0]].concat();
        format!(
            r#"{{"board":{board:?},"mark":2,"configuration":{{"columns":5,"rows":4,"inarow":{inarow}}}}}"#
        )
    };
    let answers = output("solve", format!("{}\n4455\n{}\n", observation(3), observation(4)));
    let answers: Vec<&str> = answers.lines().collect();
    assert_has(answers[0], r#""columns":[-8,-6,-8,-6,-8]"#);
    assert_eq!(answers[1], "4455 18");
    assert_has(answers[2], r#"{"action":2,"score":0,"#);
}

#[test]
fn a_board_past_the_limit_is_refused_before_any_input() {
    let cause = "11x11 is too large to solve: width x (height + 1) is 132, and the limit is 128";
    for name in ["solve", "bench"] {
        let mut child = command(&format!("{name} --size 11x11"))
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _still_open = child.stdin.take();
        assert_cmd::assert::Assert::new(child.wait_with_output().unwrap()).code(2).stderr(contains(cause));
    }
    run("solve", r#"{"moves":"","configuration":{"columns":11,"rows":11}}"#).code(1).stderr(contains(cause));
    assert_eq!(output("solve --size 16x7 --connect 3", "pp\n").split(' ').next(), Some("pp"));
}

#[test]
fn a_wide_board_takes_separated_moves_or_letters_and_answers_in_letters() {
    let wide = "--size 12x4 --connect 3";
    let forms = "10 11 10 11\n10,11,10,11\njkjk\nJ K J K\nj1 k1 j2 k2\n[10, 11, 10, 11]\n";
    assert_eq!(output(&format!("solve {wide}"), forms), "jkjk 22\n".repeat(6));
    run(&format!("solve {wide}"), "4453\n").code(1).stderr(contains("separate the moves or use letters"));
    for each_column in ["", "-a"] {
        let answers = output(&format!("solve {wide} {each_column}"), "\na\nb\nl\nbb\n1 12\njkjk\nab\n");
        assert_has(&output(&format!("bench - {wide}"), answers), "8 checked, 0 wrong");
    }
}

#[test]
fn bench_has_positions_for_any_board() {
    for board in ["4x4", "16x7 --connect 3", "8x8 --connect 7", "9x6"] {
        assert_has(&output(&format!("bench --size {board}"), ""), "built-in: 100 positions");
    }
}

#[test]
fn an_interrupted_solve_gives_its_bounds() {
    for (flags, whose) in [("", "the score"), ("-a", "column 1's score")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\n").unwrap();
        let mut solve = command(&format!("solve --size 10x10 --threads 1 {flags} {}", file.path().display()));
        let child = solve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The fourteenth field is its time on the CPU, in ticks of 10 ms.
        let ticks = || {
            let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            status.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
        };
        wait_until(|| ticks() >= 40);
        signal(child.id(), libc::SIGINT);
        assert_cmd::assert::Assert::new(child.wait_with_output().unwrap())
            .interrupted()
            .stdout("")
            .stderr(contains(format!(" nodes\nthe empty board: {whose} is from -")));
    }
}
