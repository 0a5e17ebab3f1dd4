//! What the records of a long solve say, by position.

use super::record::{Effort, UnitRecord};
use crate::abi::layout::Bounds;
use crate::abi::ledger::{Finding, Ledger, Unit};
use std::collections::HashMap;

#[derive(Default)]
pub struct Proofs {
    /// The tightest so far, by a key that a position shares with its mirror image.
    bounds: HashMap<u128, Bounds>,
    /// Of the units that are split.
    orders: HashMap<Unit, Vec<u8>>,
    /// By the question that they serve.
    efforts: HashMap<i32, Effort>,
    /// The answers that have followed from others, and are still to be written.
    pub concluded: Vec<UnitRecord>,
}

/// A unit's target as X would have it, which all the units of one question share.
pub fn question_of(unit: &Unit) -> i32 {
    if unit.position().stones().is_multiple_of(2) { unit.target() } else { 1 - unit.target() }
}

impl Proofs {
    /// Returns false, and learns nothing, if it contradicts an earlier one.
    pub fn learn(&mut self, UnitRecord { unit, finding, effort }: &UnitRecord) -> bool {
        match (finding, self.recall(*unit)) {
            (Finding::Answer(answer), Some(Finding::Answer(known))) if *answer != known => return false,
            (Finding::Answer(answer), _) => self.tighten(unit, *answer),
            (Finding::Split(order), _) => _ = self.orders.entry(*unit).or_insert_with(|| order.clone()),
        }
        let total: &mut Effort = self.efforts.entry(question_of(unit)).or_default();
        *total = total.plus(*effort);
        true
    }

    fn tighten(&mut self, unit: &Unit, answer: bool) {
        let unknown = Bounds { low: i32::MIN, high: i32::MAX };
        let bounds: &mut Bounds = self.bounds.entry(unit.position().book_key()).or_insert(unknown);
        match answer {
            true => bounds.low = bounds.low.max(unit.target()),
            false => bounds.high = bounds.high.min(unit.target() - 1),
        }
    }

    /// On the question that a unit serves.
    pub fn effort_on(&self, unit: &Unit) -> Effort {
        self.efforts.get(&question_of(unit)).copied().unwrap_or_default()
    }

    pub fn effort(&self) -> Effort {
        self.efforts.values().copied().fold(Effort::default(), Effort::plus)
    }
}

impl Ledger for Proofs {
    fn recall(&self, unit: Unit) -> Option<Finding> {
        match self.bounds.get(&unit.position().book_key()) {
            Some(bounds) if bounds.low >= unit.target() => Some(Finding::Answer(true)),
            Some(bounds) if bounds.high < unit.target() => Some(Finding::Answer(false)),
            _ => self.orders.get(&unit).cloned().map(Finding::Split),
        }
    }

    fn conclude(&mut self, unit: Unit, answer: bool) {
        self.tighten(&unit, answer);
        self.concluded.push(UnitRecord { unit, finding: Finding::Answer(answer), effort: Effort::default() });
    }
}
