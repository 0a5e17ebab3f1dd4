//! The text of `solve`'s lines.

use super::input::{Refused, Subject};
use crate::abi::layout::Shape;
use crate::abi::{Outcome, words};
use crate::app::formats::json_text;
use crate::core::solver::question::{Answer, Question};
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

/// An object that so far has only the `id` that its question had, if any.
fn with_id(id: Option<&str>) -> Value {
    id.and_then(|id| id.parse::<Value>().ok()).map_or(json!({}), |id| json!({ "id": id }))
}

impl Style {
    pub fn answer(self, subject: Subject, question: Question, answer: &Answer) -> String {
        let is_observation: bool = matches!(subject, Subject::Observation(_));
        let mut object: Value = match subject {
            Subject::Moves(mut line) if !self.json => {
                for score in answer.scores() {
                    write!(line, " {score}").expect("a string takes any text");
                }
                return line;
            }
            Subject::Moves(moves) => json!({ "moves": moves }),
            Subject::Observation(id) => with_id(id.as_deref()),
        };
        if is_observation {
            object["action"] = answer.columns.and_then(|columns| columns.best()).into();
        }
        object["score"] = answer.score.into();
        object["outcome"] = words::result_of_score(answer.score).into();
        object["plies_left"] = question.plies_left(answer.score).into();
        if self.shows_nodes {
            object["nodes"] = answer.nodes.into();
        }
        if let Some(columns) = answer.columns {
            object["columns"] = columns.each().collect();
            if !is_observation {
                object["best"] = columns.best().map(|index| index + usize::from(!self.zero_based)).into();
            }
        }
        if !is_observation && question.position.bitboards().is_none() {
            // As Kaggle has it, so that the line reads back on its own board.
            let Shape { width, height, connect } = question.position.shape();
            object["configuration"] = json!({ "columns": width, "rows": height, "inarow": connect });
        }
        json_text(object)
    }

    /// For a game that is over.
    pub fn result(self, subject: Subject, outcome: Outcome) -> String {
        let result: String = if let Outcome::Won(side) = outcome { side.to_string() } else { "draw".into() };
        let mut object: Value = match subject {
            Subject::Moves(moves) if !self.json => return format!("{moves} {result} won"),
            Subject::Moves(moves) => json!({ "moves": moves }),
            Subject::Observation(id) => with_id(id.as_deref()),
        };
        object["result"] = result.into();
        json_text(object)
    }

    pub fn error(self, refused: &Refused) -> String {
        if !self.json && !refused.is_json {
            return format!("error {}", refused.message());
        }
        let mut object: Value = with_id(refused.id.as_deref());
        object["error"] = refused.cause.as_str().into();
        object["line"] = refused.line.into();
        json_text(object)
    }
}
