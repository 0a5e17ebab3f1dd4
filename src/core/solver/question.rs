//! What can be asked about one position in a batch.

use crate::Position;
use crate::abi::layout::{COLUMNS, MAX_SCORE};
use crate::abi::{ColumnScores, Scorer};

/// The position has not been won.
#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    pub each_column: bool,
    /// Only whether it is won, drawn or lost.
    pub weak: bool,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub score: i32,
    /// All None unless they were asked for.
    pub columns: [Option<i32>; COLUMNS],
    /// The index of the most central best column, if the columns were asked for.
    pub best_column: Option<usize>,
    pub nodes: u64,
}

impl Question {
    pub fn score_of(position: Position) -> Self {
        Self { position, each_column: false, weak: false }
    }

    /// The nodes are left for the caller to count.
    pub fn ask(self, scorer: &mut dyn Scorer) -> Option<Answer> {
        let reach: i32 = if self.weak { 1 } else { MAX_SCORE };
        if self.each_column {
            let scores: ColumnScores = self.position.0.column_scores(reach, scorer)?;
            Some(Answer {
                score: scores.overall,
                columns: scores.each(),
                best_column: scores.best(),
                nodes: 0,
            })
        } else {
            let score: i32 = scorer.score(self.position.0, -reach, reach)?;
            Some(Answer { score, columns: [None; COLUMNS], best_column: None, nodes: 0 })
        }
    }

    /// The plies until the game ends with perfect play, where the score says.
    pub fn plies_left(self, score: i32) -> Option<i32> {
        (score == 0 || !self.weak).then(|| self.position.0.plies_to_end(score) as i32)
    }
}
