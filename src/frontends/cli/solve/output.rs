//! Writes `solve`'s answers, and only ever whole lines.

use super::input::Label;
use crate::abi::layout::SCORE_NONE;
use crate::core::solver::question::{Answer, Question};
use crate::frontends::cli::{progress, warn};
use crate::services::batch::Sink;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::Mutex;
use std::thread;

/// A pipe takes a write of up to this size whole or not at all.
const PIPE_BUF: usize = 4096;

/// Held during a write to a file, which a fatal signal would cut short.
static WRITING: Mutex<()> = Mutex::new(());

pub struct Output {
    destination: File,
    pending: Vec<u8>,
    json: bool,
    progress: ProgressBar,
    solved: u64,
    refused: u64,
}

impl Output {
    /// While positions are `typed`, no progress is shown: it would run through them.
    pub fn new(json: bool, typed: bool) -> io::Result<Self> {
        let destination: File = io::stdout().as_fd().try_clone_to_owned()?.into();
        if destination.metadata()?.is_file() {
            let mut signals = Signals::new([SIGINT, SIGTERM])?;
            thread::Builder::new().spawn(move || {
                if let Some(signal) = signals.forever().next() {
                    let _between_writes = WRITING.lock();
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            })?;
        }
        let progress: ProgressBar = if typed { ProgressBar::hidden() } else { progress(None, "positions") };
        Ok(Self { destination, pending: Vec::new(), json, progress, solved: 0, refused: 0 })
    }

    /// The lines solved, and the lines and files refused.
    pub fn finish(self) -> (u64, u64) {
        self.progress.finish_and_clear();
        (self.solved, self.refused)
    }

    fn format(&self, moves: Option<String>, question: Question, answer: &Answer) -> String {
        let mut object: Value = match moves {
            Some(moves) if !self.json && question.each_column => {
                return answer
                    .columns
                    .iter()
                    .fold(moves, |line, score| format!("{line} {}", score.unwrap_or(SCORE_NONE)));
            }
            Some(moves) if !self.json => return format!("{moves} {}", answer.score),
            Some(ref moves) => json!({ "moves": moves }),
            None => json!({ "action": answer.best_column }),
        };
        object["score"] = answer.score.into();
        object["outcome"] = ["loss", "draw", "win"][(answer.score.signum() + 1) as usize].into();
        object["plies_left"] = question.plies_left(answer.score).into();
        object["nodes"] = answer.nodes.into();
        if question.each_column {
            object["columns"] = json!(answer.columns);
            if moves.is_some() {
                object["best"] = answer.best_column.map(|index| index + 1).into();
            }
        }
        object.to_string()
    }
}

impl Sink<Label> for Output {
    fn accept(&mut self, label: Label, answered: Option<(Question, Answer)>) -> io::Result<()> {
        let moves: Option<String> = match label {
            Label::Moves(moves) => Some(moves),
            Label::Observation => None,
            Label::Refused(message) => {
                self.refused += 1;
                self.flush()?;
                self.progress.suspend(|| warn(&message));
                return Ok(());
            }
        };
        let (question, answer) = answered.expect("a position has its answer");
        let line: String = self.format(moves, question, &answer) + "\n";
        if self.pending.len() + line.len() > PIPE_BUF {
            self.flush()?;
        }
        self.pending.extend(line.as_bytes());
        self.solved += 1;
        Ok(())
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
