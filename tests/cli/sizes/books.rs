//! Building, verifying and using the book of another board.

use crate::support::*;
use predicates::str::contains;
use std::fs;
use std::path::Path;

/// `book build --size 6x5 --stones 3`.
const BOOK: &str = "tests/fixtures/book-v3.bin";

fn build(flags: &str, file: &Path) -> assert_cmd::assert::Assert {
    run(&format!("book build {flags} -o {}", file.display()), "")
}

#[test]
fn a_book_of_version_3_is_verified_and_answers_without_a_search() {
    run(&format!("book verify {BOOK} --sample 3"), "").success().stdout(contains("none missing"));
    for moves in ["", "1", "34", "66"] {
        let answer = |flags: &str| json(&format!("solve -a --json --size 6x5 {flags}"), format!("{moves}\n"));
        let looked_up = answer(&format!("--book {BOOK}"));
        assert_eq!(looked_up["nodes"], 0);
        assert!(moves.len() < 2 || looked_up["columns"] == answer("")["columns"]);
    }
    assert_has(&output(&format!("bench - --size 6x5 --book {BOOK}"), " 0\n"), " 0 nodes, ");
}

#[test]
fn every_command_that_plays_or_judges_believes_its_book() {
    // A book that no search would make: of all first moves on 9x7, the corner alone wins.
    let folder = tempfile::tempdir().unwrap();
    let (book, journal) = (folder.path().join("b"), folder.path().join("b.journal"));
    fs::write(journal, "board 9x7 connect 4\n1 -30 1\n2 30 1\n3 30 1\n4 30 1\n5 30 1\n").unwrap();
    build("--size 9x7 --stones 1", &book).success();
    let flags = format!("--size 9x7 --book {}", book.display());
    let is_corner =
        |text: &str, start: &str| [1, 9].iter().any(|column| text.contains(&format!("{start}{column}")));

    let game = output(&format!("{flags} --level master --first computer --name A"), "");
    assert!(is_corner(&game, "Computer chooses column "), "{game}");
    assert_has(&output(&format!("{flags} --first human --name A"), "hint\n"), "column 1: wins in 3  <- best");
    assert_eq!(json(&format!("review --json {flags} 1"), "")["plies"][0]["score"], 30);
    let mut engine = Conversation::start(&format!("engine {flags}"));
    engine.say("position startpos\ngo");
    assert!(is_corner(&engine.until("bestmove").concat(), "bestmove "));
}

#[test]
fn a_book_for_another_board_is_refused() {
    let commands = [
        "",
        "--game atoms",
        "solve",
        "solve --size 6x5 --connect 3",
        "bench --size 5x6",
        "analyze",
        "review 44",
        "engine",
        "match basic basic",
    ];
    for command in commands {
        run(&format!("{command} --book {BOOK}"), "").code(2).stdout("").stderr(contains(
            "book-v3.bin: this book is for another board: Connect Four with --size 6x5 --connect 4",
        ));
    }
    for command in ["solve --size 6x5 --book data/book.bin", "book verify --size 6x5"] {
        run(command, "").code(2).stderr(contains("--size 7x6 --connect 4"));
    }
    run(&format!("book verify --size 7x6 {BOOK}"), "").code(2).stderr(contains("another board"));
    run("solve --book README.md", "").code(2).stderr(contains("not a connect4 book"));
    run(&format!("solve --no-book --book {BOOK}"), "").code(2).stderr(contains("cannot be used with"));
}

#[test]
fn a_book_for_the_standard_board_takes_the_place_of_the_built_in_one() {
    let nodes = |moves: &str| {
        json("solve --json --book tests/fixtures/book-v1.bin", format!("{moves}\n"))["nodes"].clone()
    };
    assert_eq!(nodes("44443322"), 0);
    assert_ne!(nodes("444441353261"), 0);
}

#[test]
fn damage_is_found() {
    let (file, whole) = (tempfile::NamedTempFile::new().unwrap(), fs::read(BOOK).unwrap());
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let mut with_a_stray = [&whole[..], &[0xff; 17]].concat();
    with_a_stray[28] += 1;
    for (bytes, cause) in [
        (changed(whole.len() - 1, 9), "has the score"),
        (changed(whole.len() - 2, 9), "is missing"),
        (with_a_stray, "holds more than"),
        (changed(8, 200), "header is damaged"),
        (changed(16, 0), "header is damaged"),
        (whole[..100].to_vec(), "header promises"),
        (whole[..20].to_vec(), "cut short"),
    ] {
        fs::write(&file, bytes).unwrap();
        run(&format!("book verify --sample 1000 {}", file.path().display()), "")
            .code(1)
            .stderr(contains(cause));
    }
}

#[test]
fn shards_and_a_killed_build_end_in_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let board = "--size 11x4 --connect 3 --stones 3";
    build(board, &path("whole")).success();
    let shards = [1, 2].map(|part| {
        build(&format!("{board} --shard {part}/2"), &path("b")).success();
        path(&format!("b.shard-{part}-of-2")).display().to_string()
    });
    build(&format!("{board} --merge {}", shards.join(" ")), &path("merged")).success();

    let journal = fs::read_to_string(&shards[0]).unwrap();
    fs::write(path("resumed.journal"), &journal[..journal.len() - 3]).unwrap();
    let solved = journal.lines().count() - 2;
    build(board, &path("resumed")).success().stderr(contains(format!("Resuming: {solved} positions")));
    for name in ["merged", "resumed"] {
        assert_eq!(fs::read(path(name)).unwrap(), fs::read(path("whole")).unwrap());
    }
    run(&format!("book verify {}", path("whole").display()), "").success();

    fs::write(path("standard"), "44 1 1\n").unwrap();
    let standard = path("standard").display().to_string();
    for (other, shard) in [("--size 11x4", &shards[0]), ("", &shards[0]), ("--size 5x4", &standard)] {
        build(&format!("{other} --stones 2 --merge {shard}"), &path(&format!("other{}", other.len())))
            .code(1)
            .stderr(contains("it is not for this board: line 1 is"));
    }
}

#[test]
fn a_book_may_cover_one_opening_go_deeper_or_reach_the_end_of_the_game() {
    let book = tempfile::NamedTempFile::new().unwrap();
    for (board, from, more, said) in [
        ("--size 5x4", "--from 3322", "--stones 5 --slow-nodes 1", "with 7 stones"),
        ("--size 4x4 --connect 3", "--from '2 2 3 1'", "--stones 20", "0 positions with 20 stones"),
    ] {
        build(&format!("{board} {from} {more}"), book.path()).success().stderr(contains(said));
        run(&format!("book verify {from} {}", book.path().display()), "").success();
    }
    build("--size 5x4 --stones 33", book.path()).code(2).stderr(contains("at most 32"));
    build("--size 11x11", book.path()).code(2).stderr(contains("the limit is 128"));
}
