//! Writes `solve`'s answers, and only ever whole lines.

use super::input::{Input, Label};
use super::long_searches::LongSearches;
use super::style::Style;
use crate::Solver;
use crate::core::solver::batch::Sink;
use crate::core::solver::question::{Answer, Question};
use std::io;

/// A pipe takes a write of up to this size whole or not at all.
const PIPE_BUF: usize = 4096;

pub trait Outlet: Send {
    /// `solved` counts the positions so far, these included.
    fn write(&mut self, lines: &[u8], solved: u64) -> io::Result<()>;
    fn warn(&mut self, message: &str);
    fn finish(&mut self);
}

pub struct Output {
    outlet: Box<dyn Outlet>,
    pending: Vec<u8>,
    style: Style,
    searches: LongSearches,
    solved: u64,
    refused: u64,
}

impl Output {
    pub fn new(style: Style, searches: LongSearches, outlet: Box<dyn Outlet>) -> Self {
        Self { outlet, pending: Vec::new(), style, searches, solved: 0, refused: 0 }
    }

    pub fn answer_all(&mut self, solver: &mut Solver, input: Input) -> io::Result<()> {
        solver.solve_all(input, self)
    }

    /// The lines solved, and the lines and files refused.
    pub fn finish(mut self) -> (u64, u64) {
        self.outlet.finish();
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
        self.outlet.warn(message);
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
        self.outlet.write(&self.pending, self.solved)?;
        self.pending.clear();
        Ok(())
    }
}
