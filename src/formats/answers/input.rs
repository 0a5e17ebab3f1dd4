//! Turns the rows of `solve`'s files into jobs.

use crate::abi::{Outcome, Side};
use crate::core::reader::move_list::{self, Notation};
use crate::core::reader::{Reading, Source};
use crate::core::solver::batch::{CHUNK, Job};
use crate::core::solver::question::Question;
use crate::formats::position_file::{FileSettings, PositionFile, PositionRow};
use crate::formats::shown;
use std::path::PathBuf;
use std::vec;

/// How an answer names its position.
pub enum Subject {
    Moves(String),
    /// With its `id`, as JSON.
    Observation(Option<String>),
}

impl Subject {
    /// In a sentence.
    pub fn name(&self) -> String {
        match self {
            Self::Moves(moves) if moves.is_empty() => "the empty board".into(),
            Self::Moves(moves) => moves.clone(),
            Self::Observation(Some(id)) => format!("observation {id}"),
            Self::Observation(None) => "the observation".into(),
        }
    }
}

pub enum Label {
    Position(Subject),
    Finished(Subject, Outcome),
    Refused(Box<Refused>),
    /// For standard error. A failure also makes the status 1.
    Warning(String),

    Failure(String),
}

pub struct Refused {
    pub line: usize,
    pub cause: String,
    /// Which of several files it is in.
    pub file: Option<String>,
    pub is_json: bool,
    pub id: Option<String>,
}

/// What is wanted for each row.
#[derive(Clone, Copy)]
pub struct Request {
    pub each_column: bool,
    pub weak: bool,
    /// Whether a finished game gets its result, rather than a refusal.
    pub gives_results: bool,
}

pub struct Input {
    files: vec::IntoIter<PathBuf>,
    current: Option<(PathBuf, PositionFile)>,
    several_files: bool,
    settings: FileSettings,
    request: Request,
    /// What was assumed about a board is said only once.
    has_explained: bool,
}

fn without_question(label: Label) -> Job<Label> {
    Job { label, question: None }
}

impl Refused {
    pub fn message(&self) -> String {
        format!("line {}: {}{}", self.line, self.cause, in_file(self.file.as_deref()))
    }
}

fn in_file(file: Option<&str>) -> String {
    file.map_or(String::new(), |file| format!(" (in {file})"))
}

impl Input {
    pub fn new(mut files: Vec<PathBuf>, settings: FileSettings, request: Request) -> Self {
        if files.is_empty() {
            files.push("-".into());
        }
        let several_files: bool = files.len() > 1;
        Self {
            files: files.into_iter(),
            current: None,
            several_files,
            settings,
            request,
            has_explained: false,
        }
    }

    fn file_name(&self) -> Option<String> {
        self.current.as_ref().filter(|_| self.several_files).map(|(path, _)| shown(path))
    }

    fn add_row(
        &mut self,
        PositionRow { line, reading, id, is_json, .. }: PositionRow,
        jobs: &mut Vec<Job<Label>>,
    ) {
        if let Ok(reading @ Reading { note: Some(note), .. }) = reading.as_deref()
            && (!reading.has_history() || !std::mem::replace(&mut self.has_explained, true))
        {
            let warning: String =
                format!("line {line}: warning: {note}{}", in_file(self.file_name().as_deref()));
            jobs.push(without_question(Label::Warning(warning)));
        }
        let job: Result<Job<Label>, String> = match reading {
            Ok(reading) => self.request.job(&reading, self.settings.reader.notation()),
            Err(refusal) => Err(refusal.brief()),
        };
        jobs.push(job.unwrap_or_else(|cause| {
            without_question(Label::Refused(Box::new(Refused {
                line,
                cause,
                file: self.file_name(),
                is_json,
                id,
            })))
        }));
    }
}

impl Request {
    fn job(self, reading: &Reading, notation: Notation) -> Result<Job<Label>, String> {
        let Reading { board, moves, source, began, .. } = reading;
        let (subject, is_observation): (Subject, bool) = match source {
            Source::Observation(id) => (Subject::Observation(id.clone()), true),
            _ => (Subject::Moves(move_list::write_as_word(board, moves, notation)), false),
        };
        // The winner goes by the name that the input gave it.
        let outcome: Outcome = match board.outcome() {
            Outcome::Won(side) if *began == Side::O => Outcome::Won(side.other()),
            outcome => outcome,
        };
        match outcome {
            Outcome::Playing => {}
            // A full board has a score, but no action.
            Outcome::Drawn if !is_observation => {}
            outcome if self.gives_results => return Ok(without_question(Label::Finished(subject, outcome))),
            _ if is_observation => {
                return Err("the game is already over, so there is no action to take".into());
            }
            _ => {}
        }
        let question = Question::about(board, self.each_column || is_observation, self.weak)?;
        Ok(Job { label: Label::Position(subject), question: Some(question) })
    }
}

impl Iterator for Input {
    type Item = Vec<Job<Label>>;

    fn next(&mut self) -> Option<Vec<Job<Label>>> {
        let failure = |path: &PathBuf, cause: String| {
            without_question(Label::Failure(format!("connect4: {}: {cause}", shown(path))))
        };
        if self.current.is_none() {
            let path: PathBuf = self.files.next()?;
            match PositionFile::open(&path, &self.settings) {
                Ok(table) => self.current = Some((path, table)),
                Err(error) => return Some(vec![failure(&path, error.to_string())]),
            }
        }
        let mut jobs: Vec<Job<Label>> = Vec::with_capacity(CHUNK);
        while let Some((path, table)) = &mut self.current
            && (jobs.is_empty() || jobs.len() < CHUNK && table.has_line_ready())
        {
            match table.step() {
                Some(Ok(row)) => self.add_row(row, &mut jobs),
                Some(Err(cause)) => jobs.push(failure(path, cause)),
                None => {}
            }
            self.current.take_if(|(_, table)| table.has_ended());
        }
        Some(jobs)
    }
}
