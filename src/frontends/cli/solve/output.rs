//! Writes `solve`'s answers, and only ever whole lines.

use super::input::Label;
use super::style::Style;
use crate::core::solver::question::{Answer, Question};
use crate::frontends::cli::{progress, warn};
use crate::services::batch::Sink;
use crate::services::signals;
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::Mutex;

/// A pipe takes a write of up to this size whole or not at all.
const PIPE_BUF: usize = 4096;

/// Held during a write to a file, which a fatal signal would cut short.
static WRITING: Mutex<()> = Mutex::new(());

pub struct Output {
    destination: File,
    pending: Vec<u8>,
    style: Style,
    progress: ProgressBar,
    solved: u64,
    refused: u64,
}

impl Output {
    /// While positions are `typed`, no progress is shown: it would run through them.
    pub fn new(style: Style, typed: bool) -> io::Result<Self> {
        let destination: File = io::stdout().as_fd().try_clone_to_owned()?.into();
        if destination.metadata()?.is_file() {
            signals::watch(signals::fatal(), |signal| {
                let _between_writes = WRITING.lock();
                signals::die_of(signal)
            })?;
        }
        let progress: ProgressBar = if typed { ProgressBar::hidden() } else { progress(None, "positions") };
        Ok(Self { destination, pending: Vec::new(), style, progress, solved: 0, refused: 0 })
    }

    /// The lines solved, and the lines and files refused.
    pub fn finish(self) -> (u64, u64) {
        self.progress.finish_and_clear();
        (self.solved, self.refused)
    }

    fn write_line(&mut self, line: &str) -> io::Result<()> {
        if self.pending.len() + line.len() >= PIPE_BUF {
            self.flush()?;
        }
        self.pending.extend(line.as_bytes());
        self.pending.push(b'\n');
        Ok(())
    }

    /// After the answers that come before it.
    fn warn(&mut self, message: &str) -> io::Result<()> {
        self.flush()?;
        self.progress.suspend(|| warn(message));
        Ok(())
    }
}

impl Sink<Label> for Output {
    fn accept(&mut self, label: Label, answered: Option<(Question, Answer)>) -> io::Result<()> {
        match label {
            Label::Position(subject) => {
                let (question, answer) = answered.expect("a position has its answer");
                self.solved += 1;
                self.write_line(&self.style.answer(subject, question, &answer))
            }
            Label::Finished(subject, outcome) => self.write_line(&self.style.result(subject, outcome)),
            Label::Refused(refused) => {
                self.refused += 1;
                self.warn(&refused.message())?;
                if self.style.every_line { self.write_line(&self.style.error(&refused)) } else { Ok(()) }
            }
            Label::Warning(message) => self.warn(&message),
            Label::Failure(message) => {
                self.refused += 1;
                self.warn(&message)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.progress.set_position(self.solved);
        let _writing = WRITING.lock();
        self.progress.suspend(|| self.destination.write_all(&self.pending))?;
        self.pending.clear();
        Ok(())
    }
}
