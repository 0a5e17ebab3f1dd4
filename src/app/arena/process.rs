//! Someone else's program, which may do anything at all.

use super::stderr::{LastLines, StderrLog};
use crate::abi::system;
use crate::core::threads::{self, Stack};
use crate::formats::lines::Lines;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// For leaving by itself after `quit`.
const EXIT_TIME: Duration = Duration::from_millis(200);
/// For reading what it left in its pipes. They may never close, if a child has left its group.
const DRAIN_TIME: Duration = Duration::from_secs(1);
/// How often to look whether a silent program is still there.
const POLL_TIME: Duration = Duration::from_millis(20);
/// More than this before one answer is a flood.
const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_REPLY_LINES: usize = 20_000;
/// Tending a pipe needs little stack, and a memory cap counts what is reserved.
const STACK_BYTES: usize = 128 * 1024;

/// The process groups of the programs that are running.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Kills every program, then does `last` before any other can start.
pub fn kill_all_and(last: impl FnOnce()) {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running.iter().copied().for_each(system::kill_group);
    last();
}

pub struct Forfeit {
    pub reason: String,
    /// The last lines of its standard error.
    pub last_lines: Vec<String>,
}

pub enum Fault {
    /// The program is to blame, and loses the game.
    Forfeit(Forfeit),
    /// It is not to blame, so the match cannot go on.
    System(String),
}

/// A child and its process group, which end when this is dropped.
struct Group {
    child: Child,
    /// Set once the child has exited and the rest have been killed.
    ended: Option<(ExitStatus, Instant)>,
}

impl Group {
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let child: Child = system::isolate(command).spawn()?;
        running.push(child.id());
        Ok(Self { child, ended: None })
    }

    /// If the child has exited, this kills what it left behind, which may be holding its pipes open.
    fn has_ended(&mut self) -> bool {
        if let (None, Ok(Some(status))) = (self.ended, self.child.try_wait()) {
            self.kill();
            self.ended = Some((status, Instant::now()));
        }
        self.ended.is_some()
    }

    fn end(&mut self) {
        if self.ended.is_none() {
            self.kill();
            let _ = self.child.kill();
            self.ended = self.child.wait().ok().map(|status| (status, Instant::now()));
        }
    }

    fn kill(&self) {
        // The group's number stays reserved for as long as any member lives.
        system::kill_group(self.child.id());
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).retain(|&group| group != self.child.id());
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

pub struct Process {
    group: Group,
    /// Its pipes are tended by threads, so that it cannot block us.
    commands: Sender<String>,
    replies: Receiver<Result<String, String>>,
    /// Until it has been waited for.
    stderr_reader: Option<JoinHandle<()>>,
    last_lines: LastLines,
}

impl Process {
    pub fn start(words: &[String], log: StderrLog) -> Result<Self, Fault> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group: Group = Group::start(&mut command).map_err(|error| {
            let is_shortage: bool = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
                || matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE));
            match is_shortage {
                true => Fault::System(format!("cannot start a process: {error}")),
                false => Fault::Forfeit(Forfeit {
                    reason: format!("could not be started: {error}"),
                    last_lines: Vec::new(),
                }),
            }
        })?;

        let pipes = (group.child.stdin.take(), group.child.stdout.take(), group.child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped")
        };
        let ((commands, unsent), (received, replies)) = (channel::<String>(), sync_channel(64));
        let last_lines = LastLines::default();
        let follower: LastLines = last_lines.clone();
        tend(move || _ = unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        tend(move || _ = text_lines(stdout).try_for_each(|line| received.send(line)))?;
        let stderr_reader: Option<JoinHandle<()>> = Some(tend(move || follower.follow(stderr, &log))?);
        Ok(Self { group, commands, replies, stderr_reader, last_lines })
    }

    pub fn send(&self, line: &str) {
        // If it has gone, the wait for its next answer will say so.
        let _ = self.commands.send(format!("{line}\n"));
    }

    /// Its lines, up to and including the first that begins with the word. None if the time runs out.
    /// Fails with the reason for a forfeit.
    pub fn read_until(&mut self, word: &str, time: Duration) -> Result<Option<Vec<String>>, String> {
        let deadline: Instant = Instant::now() + time;
        let (mut lines, mut bytes): (Vec<String>, usize) = (Vec::new(), 0);
        while lines.len() < MAX_REPLY_LINES && bytes <= MAX_REPLY_BYTES {
            let Some(line) = self.read_line(deadline)? else { return Ok(None) };
            let is_answer: bool = line.split_whitespace().next() == Some(word);
            bytes += line.len();
            lines.push(line);
            if is_answer {
                return Ok(Some(lines));
            }
        }
        Err(format!("flooded its output: over {MAX_REPLY_LINES} lines or 1 MiB without {word}"))
    }

    fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, String> {
        loop {
            self.group.has_ended();
            let deadline: Instant = self.group.ended.map_or(deadline, |(_, when)| when + DRAIN_TIME);
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                return if self.group.ended.is_some() { Err(self.explain_end()) } else { Ok(None) };
            };
            match self.replies.recv_timeout(left.min(POLL_TIME)) {
                Ok(Ok(line)) => return Ok(Some(line)),
                Ok(Err(cause)) => return Err(format!("flooded or garbled its output: {cause}")),
                Err(RecvTimeoutError::Disconnected) => return Err(self.explain_end()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn explain_end(&mut self) -> String {
        // Its output may close some time before it exits.
        if wait_for(DRAIN_TIME, || self.group.has_ended()) {
            self.drain_stderr();
        }
        let end: String = match self.group.ended.map(|(status, _)| (status.code(), status.signal())) {
            Some((Some(code), _)) => format!("crashed: it exited with status {code}"),
            Some((_, signal)) => format!("crashed: it was killed by signal {}", signal.unwrap_or_default()),
            None => "crashed: it closed its output".into(),
        };
        match self.last_lines.get().last() {
            None => end,
            Some(line) => format!("{end}, last saying '{line}'"),
        }
    }

    fn drain_stderr(&mut self) {
        if let Some(reader) = self.stderr_reader.take() {
            wait_for(DRAIN_TIME, || reader.is_finished());
        }
    }

    /// Ends it, and takes in all that it printed.
    pub fn forfeit(self, reason: String) -> Fault {
        let last_lines: LastLines = self.last_lines.clone();
        drop(self);
        Fault::Forfeit(Forfeit { reason, last_lines: last_lines.get() })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        wait_for(EXIT_TIME, || self.group.has_ended());
        self.group.end();
        self.drain_stderr();
    }
}

fn tend(pipe: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Fault> {
    threads::start(Stack::Bytes(STACK_BYTES), pipe).map_err(|error| Fault::System(error.to_string()))
}

/// Whether it happened in time.
fn wait_for(time: Duration, mut has_happened: impl FnMut() -> bool) -> bool {
    let deadline: Instant = Instant::now() + time;
    while !has_happened() {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

fn text_lines(pipe: impl Read) -> impl Iterator<Item = Result<String, String>> {
    Lines::new(pipe).map(|line| {
        Ok(String::from_utf8_lossy(line.map_err(|error| error.to_string())?.bytes()?).into_owned())
    })
}
