//! `solve --checkpoint` and `work`, on the empty 8x4 board: O wins with the last stone.

use crate::support::*;
use predicates::str::contains;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::TempDir;

fn solve(folder: &Path, flags: &str) -> String {
    format!("solve --size 8x4 --threads 1 --checkpoint {} {flags}", folder.display())
}

fn records(folder: &Path) -> String {
    fs::read_to_string(folder.join("records.txt")).unwrap_or_default()
}

fn copy_of_fixture() -> (TempDir, PathBuf) {
    copy_of("tests/fixtures/checkpoint-v1")
}

fn copy_of(source: &str) -> (TempDir, PathBuf) {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("moved");
    fs::create_dir(&folder).unwrap();
    for file in fs::read_dir(source).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    (home, folder)
}

#[test]
fn a_solve_that_is_killed_at_each_step_finishes_and_then_answers_at_once() {
    let folder = TempDir::new().unwrap();
    let (folder, mut kills) = (folder.path(), 0);
    loop {
        let before = records(folder);
        let mut command = command(&solve(folder, ""));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"\n").unwrap();
        wait_until(|| records(folder) != before || child.try_wait().unwrap().is_some());
        child.kill().unwrap();
        if child.wait().unwrap().success() {
            break;
        }
        kills += 1;
    }
    assert!(kills > 0);
    run(&solve(folder, "--stats"), "\n").success().stdout(" -1\n").stderr(contains(" s, 0 nodes"));
}

#[test]
fn a_folder_of_version_1_answers_and_serves_other_questions() {
    let (_home, folder) = copy_of_fixture();
    run(&solve(&folder, "--stats"), "\n").success().stdout(" -1\n").stderr(contains(" s, 0 nodes"));
    assert_eq!(output(&solve(&folder, "-a -w"), "\n"), output("solve --size 8x4 -a -w", "\n"));
}

#[test]
fn records_survive_an_editor_and_a_damaged_one_costs_only_itself() {
    let (_home, folder) = copy_of_fixture();
    let whole = records(&folder);
    let edited = format!("\u{feff}{}", whole.to_uppercase().replace(' ', "\t").replace('\n', "\r\n\r\n"));
    fs::write(folder.join("records.txt"), edited).unwrap();
    run(&solve(&folder, "--stats"), "\n").success().stdout(" -1\n").stderr(contains(" s, 0 nodes"));

    // The answers that were concluded follow again from those that were searched.
    let lies = whole.replace(" no 0 0 ", " yes 0 0 ");
    fs::write(folder.join("records.txt"), format!("{lies}8x4:4:-:0 ye")).unwrap();
    let warning = format!("if it is needed: {}\n", whole.matches(" no 0 0 ").count());
    run(&solve(&folder, "--stats"), "\n")
        .success()
        .stdout(" -1\n")
        .stderr(contains(warning))
        .stderr(contains(" s, 0 nodes"));
    assert_has(&records(&folder), "8x4:4:-:0 ye\n");
}

#[test]
fn a_folder_for_anything_else_is_refused_and_left_alone() {
    let (home, folder) = copy_of_fixture();
    let before = records(&folder);
    run(&solve(&folder, ""), "4\n").code(1).stdout("").stderr(contains("it is for 8x4:4:-, not 8x4:4:d"));
    run(&solve(&folder, "--connect 3"), "\n").code(1).stderr(contains("not 8x4:3:-"));
    run(&solve(home.path(), ""), "\n").code(1).stderr(contains("it has other files and no position.txt"));
    fs::write(folder.join("position.txt"), "connect4 checkpoint, version 2\n8x4:4:-\n").unwrap();
    run(&solve(&folder, ""), "\n").code(1).stderr(contains("it is of version 2"));
    assert_eq!(records(&folder), before);
}

#[test]
fn a_full_disk_stops_the_solve_and_loses_nothing() {
    let folder = TempDir::new().unwrap();
    let arguments = solve(folder.path(), "");
    let limited = format!("trap '' XFSZ; echo | prlimit --fsize=100 \"$0\" {arguments}");
    shell(&limited).code(1).stderr(contains("File too large"));
    let kept = records(folder.path());
    assert_eq!(kept.len(), 100);
    assert_eq!(output(&arguments, "\n"), " -1\n");
    assert!(records(folder.path()).starts_with(&kept));
}

#[test]
fn units_that_other_processes_solve_merge_into_the_answer() {
    let folder = TempDir::new().unwrap();
    let checkpoint = format!("--threads 1 --checkpoint {}", folder.path().display());
    let solve = format!("solve --size 10x4 -w {checkpoint}");
    let mut listed = 0;
    while let Some((first, rest)) = output(&format!("{solve} --units 2"), "ef\n").split_once('\n') {
        // One worker has only its unit, and the other shares the folder.
        let proven = output(&format!("work --threads 1 {first}"), "");
        assert_has(&proven, first);
        fs::write(folder.path().join(format!("{listed}.out")), proven).unwrap();
        assert_eq!(output(&format!("work {checkpoint}"), rest), "");
        listed += 1 + rest.lines().count();
    }
    assert!(listed > 1);
    run(&format!("{solve} --stats"), "ef\n").success().stdout("ef -1\n").stderr(contains(" s, 0 nodes"));
}

#[test]
fn a_worker_names_what_is_no_unit_and_does_the_rest() {
    run("work 8x4:4:z:1 4x4:4:-:1 5x4:4:-:1", "")
        .code(1)
        .stdout(contains("4x4:4:-:1 no "))
        .stderr(contains("'8x4:4:z:1' is not a unit"))
        .stderr(contains("'5x4:4:-:1' is on another board"));
}

#[test]
fn it_says_how_far_it_has_got_where_no_terminal_is() {
    let folder = TempDir::new().unwrap();
    let solve = format!("solve --size 9x9 -w --threads 1 --checkpoint {}", folder.path().display());
    let build = format!("book build --size 9x9 --stones 1 --threads 1 -o {}.bin", folder.path().display());
    for (arguments, expected) in [(solve, "% done"), (build, " of ")] {
        let mut child = command(&arguments).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _ = std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"\n");
        let mut lines =
            std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap())).take(4);
        let is_said = lines.any(|line| line.unwrap().contains(expected));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(is_said, "{arguments}");
    }
}

#[test]
fn the_stored_records_prove_the_published_results() {
    for (size, score) in [("8x7", 2), ("9x6", -2), ("12x4", -1), ("13x4", -1)] {
        let (_home, folder) = copy_of(&format!("results/{size}"));
        let command = format!("solve --size {size} --stats --checkpoint {}", folder.display());
        run(&command, "\n").success().stdout(format!(" {score}\n")).stderr(contains(" s, 0 nodes"));
    }
}

#[test]
fn the_stored_records_prove_that_every_first_move_loses_on_13x4() {
    let (_home, folder) = copy_of("results/13x4");
    let command = format!("solve --size 13x4 -w -a --stats --checkpoint {}", folder.display());
    run(&command, "\n").success().stdout(" -1".repeat(13) + "\n").stderr(contains(" s, 0 nodes"));
}
