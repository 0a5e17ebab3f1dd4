//! What one line cannot show, and the whole file must.

use super::*;
use serde_json::{Value, json};

/// In either order of its lines, a file is refused before any answer.
#[track_caller]
fn assert_refused_whole(flags: &str, lines: &[&str], cause: &str) {
    for lines in [lines.to_vec(), lines.iter().rev().copied().collect()] {
        on_file(&format!("solve {flags}"), lines.join("\n")).code(1).stdout("").stderr(contains(cause));
    }
}

#[test]
fn the_order_of_the_lines_does_not_matter() {
    on_file("solve", "4 4\n4 4 5\n").success().stdout("44 1\n445 2\n");
    on_file("solve", "4 4 5\n4 4\n").success().stdout("445 2\n44 1\n");
    on_file("solve", "5 3\n4453 -2\n").success().stdout("5 0\n4453 -2\n");
    assert_refused_whole("", &["4 4 5 5 2", "4 4 5 3 -2"], "--column");
    assert_refused_whole("", &["44 1", "44 53"], "--column");
    assert_refused_whole("", &["4 4", "4 5"], "--column");
    assert_refused_whole("", &["2 1 3", "4453 -2 4"], "--column");
    run("solve", "2 1 3\n4453 -2 4\n").code(1).stderr(contains("suspect"));
    assert_refused_whole("", &["d1 d2 e1 c1 bad", "d d e"], "'bad' could be more moves");
    assert_refused_whole("", &["[       ]", "[ XOXX  ]", "1 2 3 4 5 6 7"], "no form that we know");
    assert_refused_whole("", &["3 0", "3 3 4"], "--zero-based");
    assert_refused_whole("", &["4455", "4488", "4493"], "do not fit on 7x6: give --size");
    assert_refused_whole("", &["4455", "4444444", "11111112"], "give --size");
}

#[test]
fn on_a_pipe_only_earlier_lines_count() {
    let mut solver = Conversation::start("solve");
    for (line, answer) in [("4 4", "4 -1"), ("4 4 5", "445 2"), ("4 4", "44 1")] {
        solver.say(line);
        assert_eq!(solver.until(""), [answer]);
    }
    run("solve", "4 4\n4 4 5\n4 4\n").code(1).stdout("4 -1\n445 2\n44 1\n").stderr(contains("suspect"));
    run("solve", "\nmoves\n4453\n").code(1).stdout(" 1\n4453 -2\n").stderr(contains("title was answered"));
}

#[test]
fn more_moves_are_never_dropped() {
    for line in ["44 53", "4455 21", "4455 22", "4,453", "44 12", "1,-2,4453", "4 then 4", "1,4 4 5"] {
        run("solve", line).code(1).stdout("").stderr(contains("--column"));
    }
    for (words, moves) in
        [("44 53", "4453"), ("4455 21", "445521"), ("4455 22", "445522"), ("4455 18", "4455")]
    {
        assert_eq!(json(&format!("review --json '{words}'"), "")["moves"], moves);
    }
    assert_solves("", "4455 18 1234567 456\n7 2 123456 789\n 1 1890 45\n", "4455 18\n7 2\n 1\n");
    assert_solves("--column 1", "44 53\n", "44 1\n");
    for table in ["moves\n4453 2\n", "moves,score\n4,453,-2\n", "id,moves,score\n4453,2\n"] {
        run("solve", table).code(1).stdout("").stderr(contains("cells, but the header has"));
    }
    on_file("solve", "moves,score\n4453,2\nscore,moves\n2,4455\n")
        .code(1)
        .stdout("")
        .stderr(contains("header differs"));
}

#[test]
fn what_a_file_says_of_its_game_is_not_dropped() {
    for (text, flag) in [
        ("moves,size\n4453,5x4\n".into(), "--size"),
        ("moves,width,height\n11,5,4\n".into(), "--size"),
        ("moves,connect\n44,5\n".into(), "--connect"),
        ("[Event \"a\"]\n1. d d\n\n[Event \"b\"]\n1. d e\n".into(), "several games"),
        (".......\n".repeat(5) + "..OX...\nO to move\n", "give --to-move"),
    ] {
        on_file("solve", &text).code(1).stdout("").stderr(contains(flag));
        run("solve", &text).code(1).stdout("").stderr(contains(flag));
    }
    assert_solves("", "moves,width,size\n4453,7,100\n", "4453 -2\n");
}

#[test]
fn a_log_in_prose_is_refused_at_once() {
    for log in [
        "\n10:00 Red plays 4\n10:01 Yellow plays 4\n",
        "\nGame log\nRed: 4\nYellow: 4\nRed resigns\n2 moves\n",
    ] {
        on_file("solve --size 9x9", log).code(1).stdout("").stderr(contains("in no form that we know"));
    }
}

#[test]
fn labels_that_are_no_moves_are_passed_over() {
    for line in [
        "4453,-2,1234,17",
        "\"4453\" \"bad\"",
        "4453 a good move",
        "1.4 2.4 3.5 4.3;0.05",
        "\"1.4 2.4 3.5 4.3\" win",
    ] {
        assert_solves("", line, "4453 -2\n");
    }
    assert_solves("", "[4, 4]\twin\n[4, 4, 5, 5, 4, 4, 5]\twin\n", &output("solve", "44\n4455445\n"));
    let names = Vec::from_iter((0..42).map(|cell| format!("c{cell}"))).join(", ");
    assert_solves("", format!("{names}\n{}", cells(["0", "1", "2"], ", ")), "4453 -2\n");
}

#[test]
fn the_labels_of_a_drawing_are_not_solved() {
    let rows = ". . . . . . .\n".repeat(4) + ". . . O . . .\n. . O X X . .\n";
    let answer = |result: Assert| result.success().stdout("4453 -2\n");
    answer(on_file("solve", format!("1 2 3 4 5 6 7\n{rows}")));
    answer(run("solve", format!(" 1 2 3 4 5 6 7\n{rows}")));
    // A program may be waiting for the answer to this first line.
    run("solve", format!("1 2 3 4 5 6 7\n{rows}")).code(1).stderr(contains("suspect"));
    let damaged = format!("{}1 2 3 4 5 6 7\n", rows.replace("X X", "X X X"));
    on_file("solve", damaged).code(1).stdout("").stderr(contains("8 cells"));
    run("analyze --board -", contents("cells-7x7.csv")).code(2).stderr(contains("49 cells"));
}

#[test]
fn rows_of_digits_with_labels_are_not_moves_with_scores() {
    let separators = [" ", "\t", ",", ";"];
    for (gap, between) in separators.into_iter().flat_map(|gap| separators.map(|between| (gap, between))) {
        let row = |(label, cells): (usize, &str)| format!("{label}{gap}{}\n", cells.replace(' ', between));
        let rows = ["0 0 0 1 0 0 0"].into_iter().chain(["0 0 0 0 0 0 0"; 5]);
        let drawing = Vec::from_iter((1..).zip(rows).map(row)).into_iter().rev().collect::<String>();
        on_file("solve", &drawing).success().stdout("4 -1\n");
        let piped = run("solve", &drawing);
        if stdout(&piped) != "4 -1\n" {
            piped.code(1).stderr(contains("also a drawing"));
        }
    }
}

#[test]
fn cells_are_read_in_each_order_and_checked_against_it() {
    let stone = |column, row| match (column, row) {
        (3 | 4, 0) => "1",
        (3, 1) | (2, 0) => "2",
        _ => "0",
    };
    for (order, place) in [
        ("rows-from-top", (|index| (index % 7, 5 - index / 7)) as fn(usize) -> (usize, usize)),
        ("rows-from-bottom", |index| (index % 7, index / 7)),
        ("columns-from-bottom", |index| (index / 6, index % 6)),
        ("columns-from-top", |index| (index / 6, 5 - index % 6)),
    ] {
        let row = Vec::from_iter((0..42).map(place).map(|(column, row)| stone(column, row))).join(",");
        let observation = format!("{{\"board\":[{row}],\"mark\":1}}");
        assert_solves(&format!("--cells {order}"), &row, "4453 -2\n");
        assert_eq!(json(&format!("solve --cells {order}"), &observation)["score"], -2);
        assert_eq!(json(&format!("review --json --cells {order} {row}"), "")["moves"], "4453");
        assert_eq!(
            moves_line(&output(&format!("--players 2 --name A --name B --cells {order} --moves {row}"), "")),
            "4453"
        );
        if order != "rows-from-top" {
            assert_refused_whole("", &[&row, &cells(["0"; 3], ",")], order);
            assert_refused_whole("", &[&observation], order);
            assert_has(&row.parse::<connect4::Position>().unwrap_err().to_string(), order);
        }
    }
}

#[test]
fn a_file_in_which_o_began_leaves_equal_counts_open() {
    let (tied, begun_by_o) = (cells(["0", "1", "2"], ","), format!("{}2,0,0,0", "0,".repeat(38)));
    assert_refused_whole("", &[&tied, &begun_by_o], "--to-move");
    on_file("solve --to-move x", format!("{tied}\n{begun_by_o}")).success().stdout("4453 -2\n4 -1\n");
    let swapped = cells(["0", "2", "1"], ",");
    on_file("solve --to-move o", format!("{swapped}\n{begun_by_o}")).success().stdout("4453 -2\n4 -1\n");
}

#[test]
fn a_long_number_that_went_through_a_float_is_refused() {
    for number in [
        "1234567123456712.0",
        "1.234567123456712e+15",
        "1,234567E+15",
        "1,234,567,123,456,712",
        "1234567123456710",
    ] {
        run("solve", format!("moves\n{number}")).code(1).stdout("").stderr(contains("has been rounded"));
        assert_has(&number.parse::<connect4::Position>().unwrap_err().to_string(), "has been rounded");
    }
    let (padded, exact) = ("3333332222224400", "3333332222224401");
    for input in [padded.into(), format!("{{\"moves\":{padded}}}")] {
        run("solve --zero-based", input).code(1).stdout("").stderr(contains("has been rounded"));
    }
    for input in [
        format!("[{padded}]"),
        format!("{{\"moves\":\"{padded}\"}}"),
        format!("{padded} 0"),
        format!("{padded}\n{exact}"),
    ] {
        on_file("solve --zero-based -w", input).success().stdout(predicate::str::starts_with(padded));
    }
}

#[test]
fn other_boards_read_their_own_lines_and_headers() {
    assert_solves("--size 13x4 --connect 3 -w", "game,moves\n1,gg\n", "gg 1\n");
    for board in ["4x4", "5x4", "4x5 --connect 3"] {
        let lines = output(&format!("solve -a --size {board}"), "\n1\n2\n3\n4\n11\n23\n");
        assert_solves(&format!("-a --size {board}"), &lines, &lines);
    }
    assert_solves("-a --size 4x4", "1 0 0 0 0\n", "1 0 0 0 0\n");
}

#[test]
fn json_is_read_as_its_writers_mean_it() {
    assert_solves("", "{\"moves\":\"4453\"}\n\n{\"moves\":\"44\"}\n\n", "4453 -2\n44 1\n");
    assert_solves("", "{\n  \"moves\": \"4453\"\n}\n", "4453 -2\n");
    // A replay keeps every board under the first player's mark.
    let replayed = format!("{{\"board\":[{}1,0,0,0],\"mark\":1}}", "0,".repeat(38));
    assert_eq!(json("solve", &replayed)["score"], -1);
    assert_eq!(replayed.parse::<connect4::Position>().unwrap(), "4".parse().unwrap());
    for (line, cause) in [
        (r#"{"moves":4,"position":"4453"}"#, "only count"),
        (r#"{"moves":"4","moves":"44"}"#, "twice"),
        (r#"{"moves":"11","game":"atoms"}"#, "--game atoms"),
        (r#"[{"moves":"4453"}]"#, "JSON array"),
    ] {
        run("solve", line).code(1).stdout("").stderr(contains(cause));
    }
}

#[test]
fn an_id_keeps_its_value_and_cannot_steer_a_terminal() {
    let id = "é\u{9b}2J\u{202e}\u{7f}\u{e0001}";
    for board in [json!([0; 42][..]), json!([])] {
        let said = stdout(&run("solve --every-line", json!({ "id": id, "board": board }).to_string()));
        assert_has(&said, r"é\u009b2J\u202e\u007f\udb40\udc01");
        assert_eq!(said.parse::<Value>().unwrap()["id"], id);
    }
}

#[test]
fn a_large_file_of_json_takes_little_more_memory_than_its_size() {
    let many = |item: &str| item.repeat(15_000_000 / item.len());
    for text in [
        format!("{{\"moves\":\"4453\",\"info\":[{}0]}}", many("{\"a\":0},")),
        format!("{{\"moves\":\"4453\",\"info\":{{\"a\":[{}0]}}}}", many("0,")),
        format!("{{\"moves\":\"4453\"}}\n{}", many(&format!("{{\"a\":\"{}\"}}\n", "a".repeat(99)))),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let review = format!("\"$0\" review --json --threads 1 --game-number 1 {}", file.path().display());
        shell(&format!("ulimit -d 150000; {review}")).success().stdout(contains("\"moves\":\"4453\""));
    }
}
