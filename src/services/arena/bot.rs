//! Someone else's UGI engine, which may do anything at all.

use crate::abi::{Move, Session, system};
use crate::services::formats::lines::Lines;
use crate::services::formats::quoted;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// For the answer to `ugi` or `isready`.
const START_TIME: Duration = Duration::from_secs(5);
/// On top of the time for a move.
const GRACE: Duration = Duration::from_secs(1);
/// For leaving by itself after `quit`.
const EXIT_TIME: Duration = Duration::from_millis(200);
/// More than this before one answer is a flood.
const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_REPLY_LINES: usize = 20_000;

/// The process groups of the bots that are running.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Kills every bot, then does `last` before any other can start.
pub fn kill_all_and(last: impl FnOnce()) {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running.iter().copied().for_each(system::kill_group);
    last();
}

pub struct Bot {
    child: Child,
    /// Its pipes are tended by threads, so that it cannot block us.
    commands: Sender<String>,
    replies: Receiver<Result<String, String>>,
    last_complaint: Arc<Mutex<String>>,
}

impl Bot {
    pub fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut child: Child = system::isolate(&mut command).spawn()?;
        running.push(child.id());
        drop(running);

        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped")
        };
        let ((commands, unsent), (received, replies)) = (channel::<String>(), sync_channel(64));
        let bot = Self { child, commands, replies, last_complaint: Arc::default() };
        let last_complaint: Arc<Mutex<String>> = bot.last_complaint.clone();
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || text_lines(stdout).try_for_each(|line| received.send(line)))?;
        thread::Builder::new().spawn(move || {
            for line in text_lines(stderr).flatten().filter(|line| !line.trim().is_empty()) {
                *last_complaint.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
        })?;
        Ok(bot)
    }

    /// Each failure from here on is the reason why the bot forfeits.
    pub fn greet(&mut self) -> Result<(), String> {
        self.ask("ugi", "ugiok", START_TIME)?;
        self.ask("isready", "readyok", START_TIME).map(drop)
    }

    pub fn new_game(&mut self) -> Result<(), String> {
        self.ask("uginewgame\nisready", "readyok", START_TIME).map(drop)
    }

    pub fn choose(&mut self, session: &Session, movetime: Duration) -> Result<Move, String> {
        let board = session.board();
        let moves: String =
            session.moves().iter().map(|&choice| format!(" {}", board.move_text(choice))).collect();
        let position: String =
            format!("position startpos{}{moves}", if moves.is_empty() { "" } else { " moves" });
        let reply: String = self.ask(
            &format!("{position}\ngo movetime {}", movetime.as_millis()),
            "bestmove",
            movetime + GRACE,
        )?;
        let text: &str = reply.split_whitespace().nth(1).unwrap_or_default();
        board.read_move(text.as_bytes()).map_err(|cause| format!("illegal move {}: {cause}", quoted(text)))
    }

    /// Sends commands, and returns the first line that begins with the word.
    fn ask(&mut self, commands: &str, word: &str, time: Duration) -> Result<String, String> {
        // If it has gone, the end of its output will say so.
        let _ = self.commands.send(format!("{commands}\n"));
        let (deadline, mut bytes): (Instant, usize) = (Instant::now() + time, 0);
        for _ in 0..MAX_REPLY_LINES {
            let left: Option<Duration> = deadline.checked_duration_since(Instant::now());
            let line: String =
                match left.map_or(Err(RecvTimeoutError::Timeout), |left| self.replies.recv_timeout(left)) {
                    Ok(line) => line.map_err(|cause| format!("flooded or garbled its output: {cause}"))?,
                    Err(RecvTimeoutError::Timeout) => {
                        return Err(format!("timed out: no {word} within {} ms", time.as_millis()));
                    }
                    Err(RecvTimeoutError::Disconnected) => return Err(self.explain_end()),
                };
            if line.split_whitespace().next() == Some(word) {
                return Ok(line);
            }
            bytes += line.len();
            if bytes > MAX_REPLY_BYTES {
                break;
            }
        }
        Err(format!("flooded its output: over {MAX_REPLY_LINES} lines or 1 MiB without {word}"))
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let deadline: Instant = Instant::now() + EXIT_TIME;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn explain_end(&mut self) -> String {
        let end: String = match self.wait_briefly().map(|status| (status.code(), status.signal())) {
            Some((Some(code), _)) => format!("crashed: it exited with status {code}"),
            Some((_, signal)) => format!("crashed: it was killed by signal {}", signal.unwrap_or_default()),
            None => "crashed: it closed its output".into(),
        };
        let complaint = self.last_complaint.lock().unwrap_or_else(PoisonError::into_inner);
        if complaint.is_empty() { end } else { format!("{end}, last saying {}", quoted(&*complaint)) }
    }
}

fn text_lines(pipe: impl Read) -> impl Iterator<Item = Result<String, String>> {
    Lines::new(pipe).map(|line| {
        Ok(String::from_utf8_lossy(line.map_err(|error| error.to_string())?.bytes()?).into_owned())
    })
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.commands.send("quit\n".into());
        self.wait_briefly();
        // The group's number stays reserved for as long as any member lives.
        system::kill_group(self.child.id());
        let _ = self.child.kill();
        let _ = self.child.wait();
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).retain(|&group| group != self.child.id());
    }
}
