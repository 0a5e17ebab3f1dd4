use assert_cmd::assert::Assert;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_connect4");
/// Only there so that a hang fails a test; nothing is being timed.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Arguments are split as a shell would split them.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(shlex::split(arguments).unwrap())
        .env_remove("NO_COLOR")
        .env("XDG_STATE_HOME", "/nonexistent/state");
    // Tests that run in a script's background inherit an ignored SIGINT, which the program honours.
    let heed_interrupts = || {
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    unsafe { command.pre_exec(heed_interrupts) };
    command
}

pub fn feed(command: Command, input: impl AsRef<[u8]>) -> Assert {
    assert_cmd::Command::from_std(command).timeout(PATIENCE).write_stdin(input.as_ref()).assert()
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Assert {
    feed(command(arguments), input)
}

/// Runs a shell script in which `$0` is the program.
pub fn shell(script: &str) -> Assert {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, PROGRAM]);
    feed(shell, "")
}

pub fn stdout(result: &Assert) -> String {
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// The output of a run that succeeds.
pub fn output(arguments: &str, input: impl AsRef<[u8]>) -> String {
    stdout(&run(arguments, input).success())
}

pub fn json(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&output(arguments, input)).unwrap()
}

/// What the last `Moves:` line lists.
pub fn moves_line(transcript: &str) -> &str {
    transcript.lines().filter_map(|line| line.strip_prefix("Moves: ")).next_back().unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// A program that is written to and read from a line at a time.
pub struct Conversation {
    pub child: Child,
    lines: Receiver<String>,
}

impl Conversation {
    pub fn start(arguments: &str) -> Self {
        let mut child = command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// The lines up to and including the first that starts so.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {start:?} after {lines:?}")),
            );
        }
        lines
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(process: u32, signal: i32) {
    assert_eq!(unsafe { libc::kill(process as i32, signal) }, 0);
}

/// A full board that nobody has won.
pub const DRAWN_GAME: &str = "521672333317473224536775225464456641571161";
