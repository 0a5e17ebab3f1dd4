//! The tools for people learning assembly, run through `make` as they would run them.

mod answers;
mod debugger;
mod exercises;
mod game_track;
mod grading;
mod mistakes;
mod solver_track;

use std::fs;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether it succeeded, its standard output and its standard error.
fn make_apart(arguments: &[&str], input: &str) -> (bool, String, String) {
    let state = tempfile::tempdir().unwrap();
    let mut command = Command::new("make");
    command.current_dir(ROOT).env_remove("MAKEFLAGS").env("XDG_STATE_HOME", state.path());
    command.arg("--no-print-directory").arg(format!("PROGRESS={}/done", state.path().display()));
    command.args(arguments);
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    (output.status.success(), out, errors)
}

/// Whether it succeeded, and all that it printed.
fn make(arguments: &[&str], input: &str) -> (bool, String) {
    let (succeeded, out, errors) = make_apart(arguments, input);
    (succeeded, out + &errors)
}

/// With the source in a file called `my answer.asm`, or `my answer.s` if it is for GNU as.
fn make_with(source: &str, arguments: &[&str], input: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(if source.contains(".globl") { "my answer.s" } else { "my answer.asm" });
    fs::write(&file, source).unwrap();
    make(&[arguments, &[&format!("FILE={}", file.display())]].concat(), input)
}

#[track_caller]
fn passing(source: &str, arguments: &[&str]) -> String {
    let (passed, report) = make_with(source, &[&["check"], arguments].concat(), "");
    assert!(passed, "{report}");
    report
}

#[track_caller]
fn failing(source: &str, arguments: &[&str]) -> String {
    let (passed, report) = make_with(source, &[&["check"], arguments].concat(), "");
    assert!(!passed && !report.contains("make play"), "{report}");
    report
}

#[track_caller]
fn assert_has(printed: &str, expected: &str) {
    assert!(printed.contains(expected), "expected:\n{expected}\nin:\n{printed}");
}
