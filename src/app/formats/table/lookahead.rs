//! Lines of text, of which the next few can be seen before they are taken.

use crate::app::formats::lines::Lines;
use std::collections::VecDeque;
use std::io::{self, Read};

/// The most lines that are looked at to decide a layout.
pub const LINES: usize = 64;

pub struct TextLine {
    pub number: usize,
    pub text: Result<String, String>,
}

impl TextLine {
    /// A line that is too long looks like a comment.
    pub fn as_str(&self) -> &str {
        self.text.as_deref().unwrap_or("#")
    }
}

pub struct Lookahead {
    lines: Lines<Box<dyn Read + Send>>,
    held: VecDeque<TextLine>,
    /// It is reported after the lines that came before it.
    error: Option<io::Error>,
    is_at_hand: bool,
    source_ended: bool,
}

impl Lookahead {
    pub fn new(source: Box<dyn Read + Send>, is_at_hand: bool) -> Self {
        Self {
            lines: Lines::new(source),
            held: VecDeque::new(),
            error: None,
            is_at_hand,
            source_ended: false,
        }
    }

    pub fn has_line_ready(&self) -> bool {
        !self.held.is_empty() || !self.source_ended && (self.is_at_hand || self.lines.has_line_ready())
    }

    pub fn has_ended(&self) -> bool {
        self.held.is_empty() && self.source_ended
    }

    /// The next line, waited for if need be, and those after it that have arrived.
    pub fn peek(&mut self) -> &[TextLine] {
        while (self.held.is_empty() || self.is_at_hand || self.lines.has_line_ready())
            && self.wait_for_another()
        {}
        self.held()
    }

    pub fn held(&mut self) -> &[TextLine] {
        self.held.make_contiguous()
    }

    /// Holds one more line, unless there is none or enough are held.
    pub fn wait_for_another(&mut self) -> bool {
        let line: Option<TextLine> = if self.held.len() < LINES { self.read() } else { None };
        line.map(|line| self.held.push_back(line)).is_some()
    }

    /// The number of the first line that is held, or 0.
    pub fn next_number(&self) -> usize {
        self.held.front().map_or(0, |line| line.number)
    }

    pub fn skip_lines(&mut self, count: usize) {
        self.held.drain(..count);
    }

    pub fn put_back(&mut self, lines: Vec<TextLine>) {
        lines.into_iter().rev().for_each(|line| self.held.push_front(line));
    }

    fn read(&mut self) -> Option<TextLine> {
        if self.source_ended {
            return None;
        }
        match self.lines.next() {
            Some(Ok(line)) => return Some(TextLine { number: line.number, text: line.into_lossy_text() }),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        self.source_ended = true;
        None
    }
}

impl Iterator for Lookahead {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<io::Result<TextLine>> {
        self.held.pop_front().or_else(|| self.read()).map(Ok).or_else(|| self.error.take().map(Err))
    }
}
