//! Turns the lines of `solve`'s files into jobs.

use crate::core::solver::question::Question;
use crate::services::batch::{CHUNK, Job};
use crate::services::formats::lines::{Line, Lines};
use crate::services::formats::{kaggle, open, position_line, shown};
use std::io::Read;
use std::path::PathBuf;
use std::vec;

pub enum Label {
    Moves(String),
    Observation,
    Refused(String),
}

pub struct Input {
    files: vec::IntoIter<PathBuf>,
    current: Option<(PathBuf, Lines<Box<dyn Read + Send>>)>,
    several_files: bool,
    each_column: bool,
    weak: bool,
}

fn refused(message: String) -> Job<Label> {
    Job { label: Label::Refused(message), question: None }
}

impl Input {
    pub fn new(mut files: Vec<PathBuf>, each_column: bool, weak: bool) -> Self {
        if files.is_empty() {
            files.push("-".into());
        }
        Self { several_files: files.len() > 1, files: files.into_iter(), current: None, each_column, weak }
    }
}

/// None for a comment.
fn job(line: &Line, each_column: bool, weak: bool) -> Result<Option<Job<Label>>, String> {
    // What follows the moves is ignored, so it need not be UTF-8.
    let text = String::from_utf8_lossy(line.bytes()?);
    let (label, question): (Label, Question) = if text.trim_start().starts_with('{') {
        (Label::Observation, Question { position: kaggle::parse(&text)?, each_column: true, weak })
    } else if let Some(parsed) = position_line::parse(&text, false)? {
        (Label::Moves(parsed.moves), Question { position: parsed.position, each_column, weak })
    } else {
        return Ok(None);
    };
    Ok(Some(Job { label, question: Some(question) }))
}

impl Iterator for Input {
    type Item = Vec<Job<Label>>;

    fn next(&mut self) -> Option<Vec<Job<Label>>> {
        let Some((path, lines)) = &mut self.current else {
            let path: PathBuf = self.files.next()?;
            return Some(match open(&path) {
                Ok(file) => {
                    self.current = Some((path, Lines::new(file)));
                    Vec::new()
                }
                Err(error) => vec![refused(format!("connect4: {}: {error}", shown(&path)))],
            });
        };
        let mut jobs: Vec<Job<Label>> = Vec::new();
        while jobs.is_empty() || jobs.len() < CHUNK && lines.has_line_ready() {
            match lines.next() {
                Some(Ok(line)) => {
                    jobs.extend(job(&line, self.each_column, self.weak).unwrap_or_else(|cause| {
                        let file: String =
                            if self.several_files { format!(" (in {})", shown(path)) } else { String::new() };
                        Some(refused(format!("line {}: {cause}{file}", line.number)))
                    }))
                }
                Some(Err(error)) => jobs.push(refused(format!("connect4: {}: {error}", shown(path)))),
                None => {
                    self.current = None;
                    break;
                }
            }
        }
        Some(jobs)
    }
}
