//! Files with columns: headers, indexes, titles, and rows of cells.

use super::*;

const TWO: &str = "4453 -2\n4455 18\n";

#[test]
fn a_table_is_read_by_its_header() {
    assert_solves("", contents("index-and-header.csv"), "4453 -2\n4455 18\n44 1\n");
    assert_solves("", contents("spreadsheet.csv"), TWO);
    assert_solves("", contents("utf16.txt"), TWO);
    let big_endian: Vec<u8> =
        "\u{feff}id\tMoves\r\n1\t4453\r\n2\t4455".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_solves("", big_endian, TWO);
    for table in [
        "moves\n4453\n\n4455\n",
        "\u{feff}\"POSITION\"\r\"4453\"\r\"4455\"\r",
        "sequence score\n4453 -2\n4455 18\n",
        "score moves\n-2 4453\n18 4455\n",
        "Opening moves\n4 in a row, 2024\n,,\n#,Moves,note\n1,\"4,4,5,3\",\n2,d d e e,\"say \"\"hi\"\"\"\n",
        "sep=;\nid ; Moves ;\n1 ; 4 453 ;\n2 ; 4.455 ;\n",
        "note,moves\n\"two\nlines, 44\",4453\nnote,moves\nx,4455\n",
        "| n | moves |\n|---|---|\n| 1 | 4453 |\n| 2 | 4455 |\n",
        "id;moves\n#1;4453,0\n# note\n#2;4,455.0\n",
        "4453,-2\n,\n4455,18\n",
        "moves,note;x\n4453,a\n4455,b\n",
        ",0\n0,4453\n1,4455\n",
        "id,fen\n1,7/7/7/7/3o3/2oxx2 x\n2,4455\n",
    ] {
        assert_solves("", table, TWO);
    }
    assert_solves("", "id,moves\n1,\n,\n2,4 4\n", " 1\n44 1\n");
    assert_solves("", "moves\n\"\"\n4 4\n", " 1\n44 1\n");
    run("bench -", contents("spreadsheet.csv")).success().stdout(contains("2 checked, 0 wrong"));
    run("bench -", "moves,id,score\n4455,1,17.0\n").code(1).stderr(contains("line 2: expected [17]"));
}

#[test]
fn a_column_can_be_chosen() {
    for (flag, table) in [
        ("game", "Title\nmoves,Game\n1,4453\n2,4455\n"),
        ("'my game'", "My Game\n4453\n4455\n"),
        ("2", "id,game\n1,4453\n2,4455\n"),
        ("2", "1,4453\n\n2,4455\n"),
        ("3", "a b 4453\nc d 4455\n"),
        ("1", "4453;44\n4455;4\n"),
    ] {
        assert_solves(&format!("--column {flag}"), table, TWO);
    }
    run("solve --column game", "moves\n44\n")
        .code(1)
        .stdout("")
        .stderr(contains("no header has a column called 'game'"));
    run("solve --column 3", "1,44\n").code(1).stdout("").stderr(contains("ends before column 3"));
    run("solve --column 0", "").code(2);
}

#[test]
fn an_index_is_never_solved_in_silence() {
    for table in [
        contents("index-no-header.csv"),
        b"0\t4453\n1\t4455\n".into(),
        b"11 4453\n12 4455\n".into(),
        b"3,4453\n12,4455\n17,441\n".into(),
        b"1\t4 4 5 3\n2\t4 4 5 5\n".into(),
        b"1,4 4 5 3\n2,4 4 5 5\n".into(),
        b"1,d1 d2\n2,d1 e1\n".into(),
        b"1,\n2,4\n3,44\n4,445\n".into(),
        b"1.0,4453\n2.0,4455\n".into(),
        b"1,ddec\n2,ddee\n".into(),
        b"1,\"4,4,5,3\"\n2,\"4,4,5,5\"\n".into(),
        b"1,-2,4453\n2,18,4455\n".into(),
        b",game,score\n0,4453,-2\n".into(),
        b"id,game\n17,4453\n".into(),
    ] {
        on_file("solve", &table).code(1).stdout("").stderr(contains("--column"));
        run("solve", &table).code(1).stderr(contains("--column"));
    }
    let mut solver = Conversation::start("solve --every-line");
    solver.say("1,4453");
    assert_has(&solver.until("")[0], "line 1: '4453' could be more moves, or the real position");
    assert_solves("--column 2", contents("index-no-header.csv"), "4453 -2\n4455 18\n44 1\n4 -1\n");
}

#[test]
fn a_damaged_row_is_refused_alone() {
    for (row, cause) in [("2,4,4,5", "4 cells, but the header has 2"), ("2", "ends before")] {
        on_file("solve", format!("id,moves\n1,4453\n{row}\n3,4455\n"))
            .code(1)
            .stdout(TWO)
            .stderr(contains("line 3: ").and(contains(cause)));
    }
    on_file("solve", "id,moves\n1,4453\n2,\"44\n3,4455\n")
        .code(1)
        .stdout("")
        .stderr(contains("line 3: a quote"));
    on_file("solve", "game,score\n4453,-2\n4455,18\n")
        .code(1)
        .stdout("")
        .stderr(contains("line 1: ").and(contains("--column")));
    on_file("solve", "Opening moves\n44 1\n").code(1).stdout("").stderr(contains("--column"));
}

#[test]
fn rows_of_cells_are_boards() {
    for name in ["cells-with-index.csv", "cells-signed.csv", "cells-uci.csv"] {
        assert_solves("", contents(name), "4453 -2\n");
    }
    let (board, empty) = (cells(["0", "1", "2"], ","), cells(["0"; 3], ","));
    for table in [
        format!("{board},1\n\n{empty},0\n\n"),
        format!("0,{board}\n1,{empty}\n"),
        format!("1,{board},2\n2,{empty},1\n"),
        format!("17,{board},win\n4,{empty},loss\n"),
        format!(
            "id,{},winner\n2,{board},1\n1,{empty},2\n",
            (1..=42).map(|n| format!("pos_{n:02}")).collect::<Vec<_>>().join(",")
        ),
    ] {
        for table in [table.replace(',', "\t"), table] {
            on_file("solve", table).success().stdout("4453 -2\n 1\n");
        }
    }
    // One row cannot show whether its spare field is the first or the last.
    run("solve", format!("{board},1")).code(1).stdout("").stderr(contains("--column 1 or --column 2"));
    assert_solves("--column 1", format!("{board},1"), "4453 -2\n");
    assert_solves("--column 2", format!("0,{board}"), "4453 -2\n");
    for (row, cause) in [
        (board[2..].to_owned(), "41 cells"),
        (board.replacen('0', "7", 1), "cell 1 is '7'"),
        (board.replacen('0', "1", 1), "floating"),
        (format!("o,x,x{}", ",b".repeat(39)), "no order"),
    ] {
        on_file("solve", format!("{board}\n{row}\n")).code(1).stdout("4453 -2\n").stderr(contains(cause));
    }
    // Signs often go by the side to move.
    let after_one = format!("{}-1,0,0,0\n", "0,".repeat(38));
    run("solve", after_one.repeat(2))
        .success()
        .stdout("4 -1\n4 -1\n")
        .stderr(predicate::function(|said: &str| said.matches("O began").count() == 1));
}

#[test]
fn an_observation_needs_no_mark_and_keeps_its_id() {
    let answer = json(&format!("solve {}", fixture("observation-no-mark.jsonl")), "");
    assert!(answer["score"] == -2 && answer["id"] == "a" && answer["action"].is_u64(), "{answer}");

    // O's stone lies beneath X's first.
    let swapped = format!("{{\"board\":[{}1,0,0,0,0,0,0,2,0,0,0]", "0,".repeat(31));
    run("solve", format!("{swapped},\"mark\":1}}"))
        .success()
        .stdout(contains("\"action\""))
        .stderr(contains("line 1: warning: no order"));
    run("solve", format!("{swapped}}}")).code(1).stdout("").stderr(contains("no order"));
}
