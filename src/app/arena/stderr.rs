//! What engines print on standard error: the end of it for a forfeit, and all of it for whoever asks.

use crate::core::text::printable;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Enough for the last few calls of a traceback.
const LAST_LINES: usize = 12;
/// Of each of those.
const SHOWN_CHARACTERS: usize = 200;
/// A longer line is taken as several.
const LONGEST_LINE: u64 = 64 * 1024;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub enum Destination {
    #[default]
    Nowhere,
    /// Byte for byte.
    File(File),
    /// Made safe for a terminal.
    OurStderr,
}

/// The whole streams of some engines, a line at a time.
#[derive(Clone, Default)]
pub struct StderrLog {
    /// With the first failure to write to it.
    shared: Arc<Mutex<(Destination, Option<io::Error>)>>,
    label: String,
}

impl StderrLog {
    pub fn new(destination: Destination) -> Self {
        Self { shared: Arc::new(Mutex::new((destination, None))), label: String::new() }
    }

    /// The same log, for an engine whose lines are to begin so.
    pub fn labelled(&self, label: String) -> Self {
        Self { label, ..self.clone() }
    }

    /// Fails if a line has been lost.
    pub fn check(&self) -> io::Result<()> {
        lock(&self.shared).1.take().map_or(Ok(()), Err)
    }

    fn add(&self, line: &[u8]) {
        let (destination, failure) = &mut *lock(&self.shared);
        let written: io::Result<()> = match destination {
            Destination::Nowhere => Ok(()),
            Destination::File(file) => file.write_all(&[self.label.as_bytes(), line, b"\n"].concat()),
            Destination::OurStderr => {
                let text: String = printable(String::from_utf8_lossy(line).trim_end());
                io::stderr().write_all(format!("{}{text}\n", self.label).as_bytes())
            }
        };
        *failure = failure.take().or(written.err());
    }
}

/// The last lines of one process, shortened and safe to show.
#[derive(Clone, Default)]
pub struct LastLines(Arc<Mutex<VecDeque<String>>>);

impl LastLines {
    /// Returns when the pipe closes.
    pub fn follow(&self, pipe: impl Read, log: &StderrLog) {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::<u8>::new());
        while pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            log.add(line.strip_suffix(b"\n").unwrap_or(&line));
            // A progress bar draws over itself, so only its last state counts.
            let text = String::from_utf8_lossy(&line);
            text.rsplit(['\r', '\n']).find(|part| !part.trim().is_empty()).inspect(|part| self.add(part));
            line.clear();
        }
    }

    fn add(&self, line: &str) {
        let mut lines = lock(&self.0);
        if lines.len() == LAST_LINES {
            lines.pop_front();
        }
        lines.push_back(shortened(line));
    }

    pub fn get(&self) -> Vec<String> {
        lock(&self.0).iter().cloned().collect()
    }
}

/// A line of an engine's, fit to show.
pub fn shortened(line: &str) -> String {
    let start: String = line.chars().take(SHOWN_CHARACTERS).collect();
    printable(&start) + if start.len() < line.len() { "..." } else { "" }
}
