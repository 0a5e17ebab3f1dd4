//! The text of `solve`'s lines.

use super::input::{Refused, Subject};
use crate::Sample;
use crate::abi::layout::Shape;
use crate::abi::{Board, Move, Outcome, words};
use crate::core::reader::move_list::{self, Notation};
use crate::core::solver::question::{Answer, Question};
use crate::formats::json_text;
use serde_json::{Value, json};
use std::fmt::Write;

#[derive(Clone, Copy)]
pub struct Style {
    /// An observation is answered in JSON in any case.
    pub json: bool,
    pub every_line: bool,
    pub zero_based: bool,
    /// They depend on the threads, and on what was solved before.
    pub shows_nodes: bool,
}

/// A JSON object, written a field at a time: building a map would take as long as an easy search.
#[derive(Default)]
struct JsonLine(String);

impl JsonLine {
    fn about(subject: Subject) -> Self {
        match subject {
            Subject::Moves(moves) => Self::default().with("moves", moves),
            Subject::Observation(id) => Self::with_id(id.as_deref()),
        }
    }

    fn with_id(id: Option<&str>) -> Self {
        id.and_then(|id| id.parse::<Value>().ok())
            .map_or_else(Self::default, |id| Self::default().with("id", id))
    }

    fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        let opening: char = if self.0.is_empty() { '{' } else { ',' };
        write!(self.0, "{opening}\"{key}\":{}", value.into()).expect("a string takes any text");
        self
    }

    fn end(self) -> String {
        json_text(self.0 + "}")
    }
}

impl Style {
    pub fn answer(self, subject: Subject, question: Question, answer: &Answer) -> String {
        let is_observation: bool = matches!(subject, Subject::Observation(_));
        let mut line: JsonLine = match subject {
            Subject::Moves(mut line) if !self.json => {
                for score in answer.scores() {
                    write!(line, " {score}").expect("a string takes any text");
                }
                return line;
            }
            _ => JsonLine::about(subject),
        };
        if is_observation {
            line = line.with("action", answer.columns.and_then(|columns| columns.best()));
        }
        line = line.with("score", answer.score).with("outcome", words::result_of_score(answer.score));
        line = line.with("plies_left", question.plies_left(answer.score));
        if self.shows_nodes {
            line = line.with("nodes", answer.nodes);
        }
        if let Some(columns) = answer.columns {
            line = line.with("columns", Value::from_iter(columns.each()));
            if !is_observation {
                line = line.with("best", columns.best().map(|index| index + usize::from(!self.zero_based)));
            }
        }
        if !is_observation && question.position.bitboards().is_none() {
            // As Kaggle has it, so that the line reads back on its own board.
            let Shape { width, height, connect } = question.position.shape();
            line = line.with("configuration", json!({ "columns": width, "rows": height, "inarow": connect }));
        }
        line.end()
    }

    /// A dataset's line, with its end. The sample's game began on `empty`.
    pub fn sample(self, sample: Sample, empty: &Board, notation: Notation, weak: bool) -> String {
        let Sample { position, moves, analysis } = sample;
        let moves: Vec<Move> = moves.into_iter().map(|column| column as Move).collect();
        let subject = Subject::Moves(move_list::write_as_word(empty, &moves, notation));
        let question = Question { position: position.0, each_column: true, weak };
        let answer = Answer { score: analysis.score(), columns: Some(analysis.0), nodes: 0 };
        self.answer(subject, question, &answer) + "\n"
    }

    /// For a game that is over.
    pub fn result(self, subject: Subject, outcome: Outcome) -> String {
        let result: String = if let Outcome::Won(side) = outcome { side.to_string() } else { "draw".into() };
        match subject {
            Subject::Moves(moves) if !self.json => format!("{moves} {result} won"),
            _ => JsonLine::about(subject).with("result", result).end(),
        }
    }

    pub fn error(self, refused: &Refused) -> String {
        if !self.json && !refused.is_json {
            return format!("error {}", refused.message());
        }
        let line = JsonLine::with_id(refused.id.as_deref());
        line.with("error", refused.cause.as_str()).with("line", refused.line).end()
    }
}
