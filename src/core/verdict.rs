//! Reading what the coach has said of a move.

use crate::abi::layout::{self, Annotation, Verdict};
use crate::abi::{Move, words};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Loses,
    Draws,
    Wins,
    Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Best,
    Slower,
    Mistake,
}

impl Verdict {
    pub fn choice(self) -> Move {
        self.choice as Move
    }

    pub fn kind(self) -> Kind {
        match self.kind {
            layout::VERDICT_LOSES => Kind::Loses,
            layout::VERDICT_DRAWS => Kind::Draws,
            layout::VERDICT_WINS => Kind::Wins,
            _ => Kind::Estimate,
        }
    }

    pub fn is_best(self) -> bool {
        self.best != 0
    }

    /// Whether it is exact, rather than an estimate.
    pub fn is_proven(self) -> bool {
        self.proof != layout::NOT_PROVEN
    }

    /// "W3", "L3", "=", or an estimate such as "+40".
    pub fn short_label(self) -> String {
        let label: String = words::label(&self);
        match self.kind() {
            Kind::Wins | Kind::Loses => format!("{}{}", label[..1].to_uppercase(), self.amount),
            Kind::Draws => "=".into(),
            Kind::Estimate => label,
        }
    }

    /// "win", "draw", "loss" or "unknown".
    pub fn result_name(self) -> &'static str {
        words::result_name(self.kind)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&words::verdict(self))
    }
}

impl Annotation {
    pub fn mark(&self) -> Mark {
        match self.mark {
            layout::MARK_BEST => Mark::Best,
            layout::MARK_SLOWER => Mark::Slower,
            _ => Mark::Mistake,
        }
    }

    /// Whether the mark is certain, rather than an estimate.
    pub fn is_exact(&self) -> bool {
        self.exact != 0
    }

    /// The mark as programs know it.
    pub fn mark_name(&self) -> &'static str {
        words::mark_name(self.mark)
    }

    /// The mark as people read it.
    pub fn mark_word(&self) -> &'static str {
        words::word_for_mark(self)
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts[..self.count as usize]
    }

    pub fn better(&self) -> &[Move] {
        &self.better[..self.better_count as usize]
    }

    /// What is wrong with the move, where a few words can say.
    pub fn fault(&self) -> Option<&'static str> {
        (self.fault != layout::THEME_NONE).then(|| words::fault_name(self.fault))
    }
}
