//! The tools for people learning assembly, run through `make` as they would run them.

mod debugger;
mod exercises;

use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether it succeeded, and all that it printed.
fn make(arguments: &[&str], input: &str) -> (bool, String) {
    let state = tempfile::tempdir().unwrap();
    let mut command = Command::new("make");
    command.current_dir(ROOT).env_remove("MAKEFLAGS").env("XDG_STATE_HOME", state.path());
    command.arg("--no-print-directory").args(arguments);
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

#[track_caller]
fn assert_has(printed: &str, expected: &str) {
    assert!(printed.contains(expected), "expected:\n{expected}\nin:\n{printed}");
}
