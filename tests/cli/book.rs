//! Building and verifying books.

use crate::support::*;
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

const SMALL: &str = "--from 44441177 --stones 11";
const NO_DEEPER: &str = "--slow-nodes 999999999999";

#[test]
fn the_built_in_book_is_whole_and_consistent() {
    // It walks the whole book, which can take minutes on a slow, busy machine.
    let mut verify = assert_cmd::Command::from_std(command("book verify --sample 40 --seed 1"));
    verify.timeout(30 * PATIENCE).assert().success().stdout(contains("none missing"));
    assert!(fs::metadata("data/book.bin").unwrap().len() <= 6 << 20);
    assert_eq!(json("solve --json -a", "44444135326\n")["nodes"], 0);
    assert_ne!(json("solve --json --no-book", "444441353261\n")["nodes"], 0);
}

#[test]
fn a_book_of_version_1_is_still_verified() {
    let verify =
        |file: &str| run(&format!("book verify --from 44443322 --stones 11 --sample 1000 {file}"), "");
    verify("tests/fixtures/book-v1.bin").success().stdout(contains("none missing"));
    let (file, mut damaged) =
        (tempfile::NamedTempFile::new().unwrap(), include_bytes!("../fixtures/book-v1.bin").to_vec());
    damaged[16] ^= 1;
    fs::write(&file, damaged).unwrap();
    verify(file.path().to_str().unwrap()).code(1).stderr(contains("has the score"));
}

#[test]
fn a_build_resumes_from_its_journal_and_damage_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (book, journal) = (folder.path().join("b"), folder.path().join("b.journal"));
    let build = format!("book build {SMALL} {NO_DEEPER} --output {}", book.display());
    let verify = format!("book verify --from 44441177 --sample 1000 {}", book.display());
    run(&build, "").success();
    run(&verify, "").success();
    run(&format!("{verify} --stones 12"), "").code(1).stderr(contains("is missing"));
    let whole = fs::read(&book).unwrap();

    // As a kill leaves it, but with a false score, to show that it is believed and then caught.
    fs::write(&journal, "44441177117 9 1\n4444117711").unwrap();
    run(&build, "").success().stderr(contains("Resuming: 1 positions"));
    assert!(!journal.exists());
    run(&verify, "").code(1).stderr(contains("has the score 9, but a search gives"));

    let mut with_a_stray = [&whole[..], &[1, 2, 3, 4, 5]].concat();
    with_a_stray[24] += 1;
    let mut damaged = whole.clone();
    damaged[whole.len() - 344..whole.len() - 324].iter_mut().for_each(|byte| *byte = !*byte);
    for (bytes, cause) in [
        (&damaged[..], "position '"),
        (&with_a_stray, "holds more than"),
        (&whole[..100], "header promises"),
        (&whole[..10], "cut short"),
        (b"C4BOOK\x04\0\0\0\0\0", "version 4"),
    ] {
        fs::write(&book, bytes).unwrap();
        run(&verify, "").code(1).stderr(contains(cause));
    }
}

#[test]
fn shards_merge_into_the_book_that_one_build_makes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let build = |flags: String| run(&format!("book build {SMALL} {NO_DEEPER} {flags}"), "");
    build(format!("-o {}", path("whole"))).success();
    let shards = [1, 2, 3].map(|part| {
        build(format!("-o {} --shard {part}/3", path("b"))).success();
        path(&format!("b.shard-{part}-of-3"))
    });
    let mut lines: Vec<String> = shards
        .iter()
        .flat_map(|shard| Vec::from_iter(fs::read_to_string(shard).unwrap().lines().map(String::from)))
        .collect();
    let count = lines.len();
    lines.sort();
    lines.dedup_by_key(|line| line[..11].to_owned());
    assert_eq!(lines.len(), count);
    build(format!("-o {} --merge {}", path("b"), shards.join(" ")))
        .success()
        .stderr(contains(format!("{count} positions with 11")));
    assert_eq!(fs::read(path("b")).unwrap(), fs::read(path("whole")).unwrap());

    fs::write(path("false"), format!("{} 21 1\n", &lines[0][..11])).unwrap();
    build(format!("-o {} --merge {} {}", path("b"), shards.join(" "), path("false")))
        .code(1)
        .stderr(contains("but it already has"));
    build(format!("-o {} --merge /dev/zero", path("b"))).code(1).stderr(contains("line 1 is not"));
    build("--shard 4/3".into()).code(2).stderr(contains("K from 1 to N"));
}

#[test]
fn slow_positions_get_their_children() {
    let book = tempfile::NamedTempFile::new().unwrap();
    let (from, path) = ("--from 44444135326 --stones 12", book.path().display());
    run(&format!("book build {from} --slow-nodes 1 -o {path}"), "")
        .success()
        .stderr(contains("with 13 stones").and(contains("with 14 stones")));
    let said = output(&format!("book verify {from} --sample 20 {path}"), "");
    assert!(said.split(' ').next().unwrap().parse::<usize>().unwrap() > 50, "{said}");
}
