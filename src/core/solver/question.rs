//! What can be asked about one position in a batch.

use crate::Position;
use crate::abi::Scorer;
use crate::abi::layout::{CELLS, COLUMNS, MAX_SCORE};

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
            let columns: [Option<i32>; COLUMNS] = self.position.0.column_scores(reach, scorer)?;
            Some(Answer { score: columns.into_iter().flatten().max().unwrap_or(0), columns, nodes: 0 })
        } else {
            Some(Answer {
                score: scorer.score(self.position.0, -reach, reach)?,
                columns: [None; COLUMNS],
                nodes: 0,
            })
        }
    }

    /// The plies until the game ends with perfect play, where the score says.
    pub fn plies_left(self, score: i32) -> Option<i32> {
        let stones: i32 = self.position.stones() as i32;
        if score == 0 {
            return Some(CELLS as i32 - stones);
        }
        let winner_is_x: bool = (stones % 2 == 0) == (score > 0);
        (!self.weak).then(|| 2 * (MAX_SCORE + 1 - score.abs()) - i32::from(winner_is_x) - stones)
    }
}

impl Answer {
    /// The index of the most central column that has the best score.
    pub fn best_column(&self) -> Option<usize> {
        let best = (0..COLUMNS).filter(|&column| self.columns[column] == Some(self.score));
        best.min_by_key(|column| column.abs_diff(COLUMNS / 2))
    }
}
