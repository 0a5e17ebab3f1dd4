//! A grade, in words and as JSON.

use crate::abi::Move;
use crate::app::arena::Entrant;
use crate::core::reader::Reader;
use crate::core::reader::move_list::{self, Notation};
use crate::frontends::cli::flags::analyze_command;
use crate::{Errors, Grade, Mistake};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::fmt;

const WORST_SHOWN: usize = 3;

pub struct Report<'a> {
    pub entrant: &'a Entrant,
    pub reader: Reader,
    /// The moves of each position that was offered for the exam.
    pub games: &'a [Vec<Move>],
    pub grade: Grade,
    /// By reason.
    pub forfeits: &'a BTreeMap<String, usize>,
}

fn errors_json(errors: &Errors) -> Value {
    json!({
        "positions": errors.positions,
        "error_rate": errors.rate(),
        "win_to_draw": errors.win_to_draw,
        "win_to_loss": errors.win_to_loss,
        "draw_to_loss": errors.draw_to_loss,
        "illegal": errors.illegal,
    })
}

fn groups_json(groups: impl IntoIterator<Item = (impl ToString, Errors)>) -> Map<String, Value> {
    groups.into_iter().map(|(name, errors)| (name.to_string(), errors_json(&errors))).collect()
}

impl Report<'_> {
    fn moves(&self, mistake: &Mistake, notation: Notation) -> String {
        move_list::write_as_word(&self.reader.empty, &self.games[mistake.index], notation)
    }

    /// None for a forfeit.
    fn played(mistake: &Mistake) -> Option<usize> {
        mistake.position.play(mistake.column).ok().map(|_| mistake.column)
    }

    pub fn to_json(&self) -> Value {
        let number = |column: usize| column + usize::from(!self.reader.zero_based);
        let mistake = |mistake: &Mistake| {
            json!({
                "moves": self.moves(mistake, self.reader.notation()),
                "played": Self::played(mistake).map(number),
                "better": mistake.better.iter().copied().map(number).collect::<Value>(),
                "before": mistake.before,
                "after": mistake.after,
            })
        };
        let forfeit =
            |(reason, positions): (&String, &usize)| json!({ "reason": reason, "positions": positions });
        json!({
            "engine": self.entrant.to_string(),
            "total": errors_json(&self.grade.total),
            "skipped": self.grade.skipped,
            "by_stage": groups_json(self.grade.by_stage),
            "by_difficulty": groups_json(self.grade.by_difficulty),
            "by_stones": groups_json(self.grade.by_stones.clone()),
            "forfeits": self.forfeits.iter().map(forfeit).collect::<Value>(),
            "mistakes": self.grade.mistakes.iter().map(mistake).collect::<Value>(),
        })
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.entrant, self.grade)?;
        for (reason, positions) in self.forfeits {
            writeln!(f, "Forfeited {positions}: {reason}")?;
        }
        if !self.grade.mistakes.is_empty() {
            writeln!(f, "The worst mistakes:")?;
        }
        for mistake @ Mistake { before, after, .. } in self.grade.mistakes.iter().take(WORST_SHOWN) {
            let command: String =
                analyze_command(&self.reader.empty, &self.moves(mistake, Notation::FromOne));
            let deed: String =
                Self::played(mistake).map_or("forfeited".into(), |column| format!("played {}", column + 1));
            writeln!(f, "  {command}  # {deed}, turning a {before} into a {after}")?;
        }
        Ok(())
    }
}
