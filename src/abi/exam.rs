//! Grading single moves from the exact score of each column.

use super::layout::Verdict;
use super::{ColumnScores, Grid};

procedures! {
    pub fn judge_column(scores: *const i32, width: u32, column: u32, best: *mut Verdict, played: *mut Verdict) -> u32;
    pub fn lookahead_needed(position: *const Grid, scores: *const i32) -> u32;
}

impl ColumnScores {
    /// If this column is a mistake, the verdicts on the best one and on it, of which only the kinds
    /// are set. One that cannot be played loses.
    pub fn mistake(&self, column: usize) -> Option<[Verdict; 2]> {
        assert!(self.best().is_some());
        let (scores, column): (&[i32], u32) = (self.as_slice(), column.try_into().unwrap_or(u32::MAX));
        let [mut best, mut played]: [Verdict; 2] = Default::default();
        // SAFETY: some column can be played, and it reads no score beyond the width.
        (unsafe { judge_column(scores.as_ptr(), scores.len() as u32, column, &mut best, &mut played) } != 0)
            .then_some([best, played])
    }

    /// The plies to see in order to be sure of making no mistake; None if no move is one.
    pub fn lookahead_needed(&self, position: &Grid) -> Option<u32> {
        assert!(self.as_slice().len() == position.width());
        self.best()?;
        // SAFETY: some column can be played, and each has its score.
        Some(unsafe { lookahead_needed(position, self.as_slice().as_ptr()) }).filter(|&plies| plies > 0)
    }
}
