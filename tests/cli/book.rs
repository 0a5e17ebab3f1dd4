//! Building and verifying books.

use crate::support::*;
use predicates::str::contains;
use std::fs;

const SMALL: &str = "--from 44443322 --stones 11";

#[test]
fn the_built_in_book_is_whole_and_consistent() {
    run("book verify --sample 8 --seed 1", "").success().stdout(contains("none missing"));
    assert!(fs::metadata("data/book.bin").unwrap().len() <= 2 << 20);
    assert_eq!(json("solve --json", "44444\n")["nodes"], 0);
    assert_ne!(json("solve --json --no-book", "4455\n")["nodes"], 0);
}

#[test]
fn a_build_resumes_from_its_journal_and_damage_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (book, journal) = (folder.path().join("b"), folder.path().join("b.journal"));
    let build = format!("book build {SMALL} --slow-nodes 999999999 --output {}", book.display());
    let verify = format!("book verify {SMALL} --sample 1000 {}", book.display());
    run(&build, "").success();
    run(&verify, "").success();
    let whole = fs::read(&book).unwrap();

    // As a kill leaves it, but with a false score, to show that it is believed and then caught.
    fs::write(&journal, "44443322777 9 1\n4444332277").unwrap();
    run(&build, "").success().stderr(contains("Resuming: 1 positions"));
    assert!(!journal.exists() && fs::read(&book).unwrap().len() == whole.len());
    run(&verify, "").code(1).stderr(contains("has the score 9, but a search gives"));

    let mut damaged = whole.clone();
    damaged[16] ^= 1;
    for (bytes, cause) in [
        (&damaged[..], "has the score"),
        (&whole[..100], "header promises"),
        (b"C4BOOK\x02\0\0\0\0\0", "version 2"),
    ] {
        fs::write(&book, bytes).unwrap();
        run(&verify, "").code(1).stderr(contains(cause));
    }
}
