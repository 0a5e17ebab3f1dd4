//! Positions and games in the forms that people keep them in.

mod boards;
mod combinations;
mod games;
mod samples;
mod tables;
mod whole_files;

use crate::support::*;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const FEN: &str = "7/7/7/7/3o3/2oxx2 x";

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn contents(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

/// Runs a command on a file with these contents, where `run` would use a pipe.
fn on_file(arguments: &str, contents: impl AsRef<[u8]>) -> Assert {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    run(&format!("{arguments} {}", file.path().display()), "")
}

/// A file and a pipe both give these answers, and no complaint.
#[track_caller]
fn assert_solves(flags: &str, input: impl AsRef<[u8]>, answers: &str) {
    for result in [on_file(&format!("solve {flags}"), &input), run(&format!("solve {flags}"), &input)] {
        result
            .append_context("input", String::from_utf8_lossy(input.as_ref()).into_owned())
            .success()
            .stdout(answers.to_owned())
            .stderr("");
    }
}

/// The cells of `4453`, row by row from the top.
fn cells([empty, first, second]: [&str; 3], separator: &str) -> String {
    let cell = |index| match index {
        38 | 39 => first,
        31 | 37 => second,
        _ => empty,
    };
    (0..42).map(cell).collect::<Vec<_>>().join(separator)
}

fn notations() -> Vec<String> {
    let listed = String::from_utf8(contents("notations.txt")).unwrap();
    let more = [
        "d1 d2 e1 c1",
        "D1, D2, E1, C1",
        "d1d2e1c1",
        "d d e c",
        "1.d1 d2 2.e1 c1",
        "1. 4 4 2. 5 3",
        "1) 4 2) 4 3) 5 4) 3",
        "4;4;5;3",
        "\"4453\"",
        "\"4,4,5,3\"",
        "[\"d\", \"d\", \"e\", \"c\"]",
        "[4, 4, 5, 3]",
        "Moves: 4453",
        "4453.0",
        "4.453000000000000000e+03",
        "4.453",
        "4453 -2",
        "connect4.example.org/en/?lang=en&pos=4453#top",
        "7/7/7/7/3o3/2oxx2 x 4",
        "7/7/7/7/3y3/2yrr2 r 3",
        r#"{"moves":"4453"}"#,
    ];
    let boards = [
        cells(["0", "1", "2"], ""),
        cells(["0.0e+00", "1.0e+00", "-1.0e+00"], " "),
        format!("[{}]", cells(["0", "1", "2"], ", ")),
    ];
    listed.lines().chain(more).map(String::from).chain(boards).collect()
}

#[test]
fn what_one_command_accepts_the_others_do() {
    let (analysis, review) = (output("analyze 4453", ""), output("review 4453", ""));
    let verdicts = &analysis[analysis.find("X to move").unwrap()..];
    for line in notations() {
        let word = shlex::try_quote(&line).unwrap();
        assert_solves("", &line, "4453 -2\n");
        run("bench -", &line).success().stdout(contains("1 positions"));
        assert_has(&output(&format!("analyze {word}"), ""), verdicts);
        assert_has(&output("analyze --board -", &line), verdicts);
        assert_eq!(output(&format!("review {word}"), ""), review, "{line}");
        assert_eq!(output("review -", &line), review, "{line}");
        assert_eq!(moves_line(&output(&format!("--players 2 --name A --name B --moves {word}"), "")), "4453");
        assert_eq!(line.parse::<connect4::Position>().unwrap(), "4453".parse().unwrap());
    }
    assert_solves("", notations().join("\n"), &"4453 -2\n".repeat(notations().len()));
}

#[test]
fn a_slip_in_a_list_is_named() {
    for (list, cause) in [
        ("d1 d3", "lands in row 2, not row 3"),
        ("d1 d2 z1 c1", "move 3"),
        ("dd5", "lands in row 2"),
        ("4a", "move 2"),
        ("ddddddd", "olumn d is full"),
        ("1.4 2.4 4.5", "move number 3 should come"),
        ("1.4 2.4 3.5 2", "move number 4 should come"),
        ("1. 4 4 2. 5 3. 3", "move is missing"),
        ("4453.5", "move 5"),
        ("4.45312E+15", "has been rounded"),
        ("https://example.org/", "no `pos=`"),
        ("7/7/7/7/7/3x3 x", "it is O's turn"),
        ("7/7/7/7/3x3/3o3 x", "no order"),
    ] {
        run("solve", list).code(1).stdout("").stderr(contains(cause));
        for command in ["analyze", "review", "--moves"] {
            run(&format!("{command} '{list}'"), "")
                .code(2)
                .stderr(contains(cause).and(contains("No such").not()));
        }
        assert!(list.parse::<connect4::Position>().unwrap_err().to_string().contains(cause), "{list}");
    }
}

#[test]
fn a_score_is_not_a_move() {
    assert_solves("", contents("spaced-moves-then-score.tsv"), "4453 -2\n4455 18\n");
    for (line, answer) in [
        ("4 4 5 3,2", "4453 -2"),
        ("4,4,5,3 2", "4453 -2"),
        ("4,4,5,3;-2;note", "4453 -2"),
        ("4 4\t1", "44 1"),
        ("4 4, 5 3", "4453 -2"),
        ("ddec 2", "4453 -2"),
        ("d1 d2 e1 c1 -2", "4453 -2"),
        ("1. 4 4 2. 5 3\t2", "4453 -2"),
        ("[4,4,5,3],2", "4453 -2"),
        ("1.234", "1234 0"),
        ("1.4;2", "4 -1"),
        (&format!("{FEN} -2"), "4453 -2"),
    ] {
        assert_eq!(output("solve -w", line).split(' ').next(), answer.split(' ').next(), "{line}");
    }
    for game in ["4453,2", "'4453 2'", &fixture("solve-output.txt")] {
        assert_eq!(json(&format!("review --json {game}"), "")["moves"], "4453");
    }
    for game in ["4 4 5 3", "44 53", "'44 53'", "445 3", "4,453"] {
        assert_eq!(json(&format!("review --json {game}"), "")["moves"], "4453");
    }
    for (flags, moves) in
        [("", "2"), ("", "44"), ("-a", "2"), ("-a", "4453"), ("--json -a", "4453"), ("", "")]
    {
        let line = output(&format!("solve {flags}"), format!("{moves}\n"));
        assert_eq!(json("review --json -", &line)["moves"], moves, "{line}");
    }
}

#[test]
fn solve_reads_its_own_output() {
    for flags in ["", "-a", "-w", "-wa", "--json", "--zero-based"] {
        let answers = output(&format!("solve {flags}"), "\n1\n2\n3\n4\n5\n6\n44\n441\n442\n443\n4455\n");
        assert_solves(flags, &answers, &answers);
    }
    on_file("solve", " 1\n 2\n").success().stdout("1 2\n2 1\n");
}

#[test]
fn separated_moves_stay_moves_when_there_are_only_two() {
    assert_solves("", "4,4,5,3\n4,4\n4\n", "4453 -2\n44 1\n4 -1\n");
    assert_solves("", "4453 -2\n5 3\n4 4 5 3\n", "4453 -2\n5 0\n4453 -2\n");
}

#[test]
fn moves_from_zero_need_their_flag() {
    let input = contents("zero-based.txt");
    for command in ["solve", "bench"] {
        on_file(command, &input).code(1).stdout("").stderr(contains("--zero-based"));
    }
    shell(&format!("\"$0\" solve <{}", fixture("zero-based.txt"))).code(1).stdout("");
    run("solve -w", &input).code(1).stderr(contains("--zero-based; the earlier answers are suspect"));
    assert_solves("--zero-based", &input, "3342 -2\n3344 18\n330 3\n");
    on_file("solve --zero-based", "4455\n447\n")
        .code(1)
        .stdout("")
        .stderr(contains("leave out --zero-based"));
    // With a 7 in the file, a 0 is only a slip.
    on_file("solve", "4455\n40\n44557\n").code(1).stdout(contains("4455 18\n44557 "));

    let answer = json("solve --zero-based --json -a", FEN);
    assert_eq!(answer["moves"], "3342");
    assert_eq!(answer["best"].as_u64().unwrap() + 1, json("solve --json -a", FEN)["best"]);
    let analysis = output("analyze --zero-based 3344", "");
    for part in ["  0   1   2   3   4   5   6\n", "column 2: wins in 2", "Best line: 562"] {
        assert_has(&analysis, part);
    }
    let review = json("review --zero-based --json 3344562", "");
    assert!(review["moves"] == "3344562" && review["plies"][2]["better"][0] == 3, "{review}");
    run("analyze --zero-based 0000000", "").code(2).stderr(contains("Column 0 is full"));
    run("analyze --zero-based --game atoms", "").code(2).stderr(contains("Connect Four"));
}

#[test]
fn every_line_keeps_the_rows_in_step() {
    let input = format!("4455\n448\n# note\n1212121\n{{\"id\":7,\"board\":[]}}\n{}\n\n", "4".repeat(70_000));
    let said = stdout(&run("solve --every-line", &input).code(1));
    let lines: Vec<&str> = said.lines().collect();
    assert_eq!(
        lines[..3],
        ["4455 18", "error line 2: move 3: '8' is not a column from 1 to 7", "1212121 X won"]
    );
    assert!(lines[3].starts_with(r#"{"id":7,"error":"the board size"#));
    assert_eq!(lines[4..], ["error line 6: the line is too long: over 64 KiB", " 1"]);
    assert_solves("--every-line --json", "71212121\n", "{\"moves\":\"71212121\",\"result\":\"O\"}\n");
    run("solve --every-line --json", "9\n")
        .code(1)
        .stdout(contains(r#"{"error":"move 1: '9' is not a column from 1 to 7","line":1}"#));
}

#[test]
fn the_first_line_is_answered_at_once_whatever_it_is() {
    for (line, answer) in [
        ("", " 1"),
        ("4", "4 -1"),
        ("44", "44 1"),
        ("hello", "error"),
        (",1", " 1"),
        ("4453 best moves", "4453 -2"),
        ("moves\n4", "4 -1"),
        ("1212121", "1212121 X won"),
        (&cells(["0", "1", "2"], ","), "4453 -2"),
    ] {
        let mut solver = Conversation::start("solve --every-line");
        solver.say(line);
        assert!(solver.until("")[0].starts_with(answer), "{line}");
        solver.say("4455\n# a comment");
        assert_eq!(solver.until(""), ["4455 18"]);
    }
}

#[test]
fn another_game_starts_from_the_same_opening() {
    let said = output("--players 2 --name A --name B --moves '1. a1 b1 2. a2 b2 3. a3 b3'", "1\ny\n7\n");
    assert_eq!(moves_line(&said), "1212127");
    run("--moves 4453,2", "").success().stderr(contains("taking the 2 after the moves for a score"));
}

#[test]
fn an_opening_is_read_as_the_flags_say() {
    let start = |flags: &str| {
        moves_line(&output(&format!("--players 2 --name A --name B {flags}"), "1\n")).to_owned()
    };
    assert_eq!(start("--moves 3302 --zero-based"), "44131");
    assert_eq!(start("--size 12x5 --moves '0 11' --zero-based"), "1 12 1");
    let asked = output("--game tictactoe --players 2 --name A --name B --moves 9,9 --to-move x", "9\n");
    assert_eq!(moves_line(&asked), "9,9");
    let drawing = format!("'{}..OX...'", ".......\n".repeat(5));
    assert_eq!(start(&format!("--moves {drawing}")), "431");
    assert_eq!(start(&format!("--moves {drawing} --to-move o")), "341");
    for (flags, cause) in [
        ("--moves 337 --zero-based", "--moves: move 3 ('7')"),
        ("--game atoms --moves 1,1 --zero-based", "--zero-based is for Connect Four"),
        ("--zero-based", "give --moves"),
        ("--to-move o", "give --moves"),
    ] {
        run(flags, "").code(2).stderr(contains(cause));
    }
}

#[test]
fn the_engine_takes_letters_and_other_fens_and_doubts_swapped_sides() {
    for position in ["startpos moves a b a b a b", "fen 7/7/7/7/ry5/ry5 r 3 moves a b"] {
        run("engine", format!("position {position}\ngo\n"))
            .success()
            .stdout(contains("bestmove 1"))
            .stderr("");
    }
    run("engine", "position fen 7/7/7/7/3x3/3o3 x\nquery gameover\ngo depth 1\n")
        .success()
        .stdout(contains("bestmove"))
        .stderr(contains("warning: no order"));
}
