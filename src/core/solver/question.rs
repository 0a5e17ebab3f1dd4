//! What can be asked about one position in a batch.

use crate::abi::layout::MAX_GRID_SCORE;
use crate::abi::{Board, ColumnScores, Grid, Outcome, Scorer};

/// The position has not been won.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Question {
    pub position: Grid,
    pub each_column: bool,
    /// Only whether it is won, drawn or lost.
    pub weak: bool,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub score: i32,
    /// If they were asked for.
    pub columns: Option<ColumnScores>,
    pub nodes: u64,
}

impl Question {
    pub fn score_of(position: Grid) -> Self {
        Self { position, each_column: false, weak: false }
    }

    /// Fails if the board is too large, or has been won.
    pub fn about(board: &Board, each_column: bool, weak: bool) -> Result<Self, String> {
        let position: Grid = board.solvable()?;
        if let Outcome::Won(_) = board.outcome() {
            let connect: u32 = position.shape().connect;
            let length: String = if connect == 4 { "four".into() } else { connect.to_string() };
            return Err(format!("the game is already over: the last move made {length} in a row"));
        }
        Ok(Self { position, each_column, weak })
    }

    /// The scores that it asks for lie within this of 0.
    pub fn reach(&self) -> i32 {
        if self.weak { 1 } else { MAX_GRID_SCORE }
    }

    /// The nodes are left for the caller to count.
    pub fn ask(&self, scorer: &mut dyn Scorer) -> Option<Answer> {
        let reach: i32 = self.reach();
        if self.each_column {
            let scores: ColumnScores = self.position.column_scores(reach, scorer)?;
            Some(Answer { score: scores.overall, columns: Some(scores), nodes: 0 })
        } else {
            Some(Answer { score: scorer.score(self.position, -reach, reach)?, columns: None, nodes: 0 })
        }
    }

    /// The plies until the game ends with perfect play, where the score says.
    pub fn plies_left(&self, score: i32) -> Option<i32> {
        (score == 0 || !self.weak).then(|| self.position.plies_to_end(score) as i32)
    }
}

impl Answer {
    /// The score of each column if they were asked for, and otherwise the position's own.
    pub fn scores(&self) -> &[i32] {
        self.columns.as_ref().map_or(std::slice::from_ref(&self.score), ColumnScores::as_slice)
    }
}
