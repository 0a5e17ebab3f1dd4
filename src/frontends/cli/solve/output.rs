//! Writes `solve`'s answers, and only ever whole lines.

use super::input::Label;
use super::long_searches::LongSearches;
use super::style::Style;
use crate::app::signals;
use crate::core::solver::batch::Sink;
use crate::core::solver::question::{Answer, Question};
use crate::frontends::cli::{progress, warn};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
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
    searches: LongSearches,
    solved: u64,
    refused: u64,
}

fn with_bounds(searches: LongSearches) -> ProgressStyle {
    let write_status = move |_: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = line.write_str(&searches.status());
    };
    let style = ProgressStyle::with_template("{pos} positions done, {elapsed}, {status}");
    style.expect("the template is valid").with_key("status", write_status)
}

impl Output {
    /// While positions are `typed`, no progress is shown: it would run through them.
    pub fn new(style: Style, searches: LongSearches, typed: bool) -> io::Result<Self> {
        let destination: File = io::stdout().as_fd().try_clone_to_owned()?.into();
        let progress: ProgressBar = if typed { ProgressBar::hidden() } else { progress(None, "positions") };
        progress.set_style(with_bounds(searches.clone()));

        let is_file: bool = destination.metadata()?.is_file();
        let (lost, bar): (LongSearches, ProgressBar) = (searches.clone(), progress.clone());
        signals::watch(signals::fatal(), move |signal| {
            let _between_writes = is_file.then(|| WRITING.lock());
            if let Some(last_words) = lost.last_words() {
                bar.finish_and_clear();
                warn(&last_words);
            }
            signals::die_of(signal)
        })?;
        Ok(Self { destination, pending: Vec::new(), style, progress, searches, solved: 0, refused: 0 })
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
                self.searches.remove(&question);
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

    fn takes_long(&mut self, label: &Label, question: &Question) {
        if let Label::Position(subject) = label {
            self.searches.add(subject.name(), question);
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
