//! The text of `solve`'s lines.

use super::input::{Refused, Subject};
use crate::abi::Outcome;
use crate::abi::layout::SCORE_NONE;
use crate::core::solver::question::{Answer, Question};
use serde_json::{Value, json};
use std::fmt::Write;

#[derive(Clone, Copy)]
pub struct Style {
    /// An observation is answered in JSON in any case.
    pub json: bool,
    pub every_line: bool,
    pub zero_based: bool,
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
                let scores: &[Option<i32>] =
                    if question.each_column { &answer.columns } else { &[Some(answer.score)] };
                for score in scores {
                    write!(line, " {}", score.unwrap_or(SCORE_NONE)).expect("a string takes any text");
                }
                return line;
            }
            Subject::Moves(moves) => json!({ "moves": moves }),
            Subject::Observation(id) => with_id(id.as_deref()),
        };
        if is_observation {
            object["action"] = answer.best_column.into();
        }
        object["score"] = answer.score.into();
        object["outcome"] = ["loss", "draw", "win"][(answer.score.signum() + 1) as usize].into();
        object["plies_left"] = question.plies_left(answer.score).into();
        object["nodes"] = answer.nodes.into();
        if question.each_column {
            object["columns"] = json!(answer.columns);
            if !is_observation {
                object["best"] = answer.best_column.map(|index| index + usize::from(!self.zero_based)).into();
            }
        }
        object.to_string()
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
        object.to_string()
    }

    pub fn error(self, refused: &Refused) -> String {
        if !self.json && !refused.is_json {
            return format!("error {}", refused.message());
        }
        let mut object: Value = with_id(refused.id.as_deref());
        object["error"] = refused.cause.as_str().into();
        object["line"] = refused.line.into();
        object.to_string()
    }
}
