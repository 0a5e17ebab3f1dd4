//! The score of each of a position's moves.

use super::Grid;
use super::layout::{self, MAX_GRID_SCORE, MAX_GRID_SIDE, SCORE_NONE, SCORE_STOPPED};
use super::scorer::{Scorer, with_scorer};

procedures! {
    pub fn column_scores(position: *const Grid, reach: i32, scores: *mut i32, scorer: *const layout::Scorer) -> i32;
    pub fn best_column(scores: *const i32, width: u32) -> i32;
    pub fn best_columns(scores: *const i32, width: u32) -> u32;
}

/// The score of each move, and of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColumnScores {
    scores: [i32; MAX_GRID_SIDE],
    width: usize,
    pub overall: i32,
}

impl Grid {
    /// Each column's score within `-reach..=reach`. None if the scorer was stopped.
    pub fn column_scores(&self, reach: i32, scorer: &mut dyn Scorer) -> Option<ColumnScores> {
        assert!(!self.is_won());
        let mut scores: [i32; MAX_GRID_SIDE] = [SCORE_NONE; MAX_GRID_SIDE];
        // SAFETY: nobody has a line, and there is room for every column.
        let overall: i32 = with_scorer(scorer, |callback| unsafe {
            column_scores(self, reach, scores.as_mut_ptr(), callback)
        });
        (overall != SCORE_STOPPED).then_some(ColumnScores { scores, width: self.width(), overall })
    }

    /// From a score for each column, with `SCORE_NONE` for just those that cannot be played. None for any others.
    pub fn given_scores(&self, given: &[i16]) -> Option<ColumnScores> {
        let mut all = ColumnScores::none(self.width(), 0);
        for (column, score) in all.scores[..self.width()].iter_mut().enumerate() {
            *score = (*given.get(column)?).into();
            let fits: bool = if self.after(column).is_some() {
                score.abs() <= MAX_GRID_SCORE
            } else {
                *score == SCORE_NONE
            };
            fits.then_some(())?;
        }
        Some(ColumnScores { overall: all.best().map_or(0, |best| all.scores[best]), ..all })
    }
}

impl ColumnScores {
    /// Those of a position that has no move.
    pub fn none(width: usize, overall: i32) -> Self {
        assert!(width <= MAX_GRID_SIDE);
        Self { scores: [SCORE_NONE; MAX_GRID_SIDE], width, overall }
    }

    /// `SCORE_NONE` where a column is full.
    pub fn as_slice(&self) -> &[i32] {
        &self.scores[..self.width]
    }

    /// None where a column is full.
    pub fn each(&self) -> impl Iterator<Item = Option<i32>> {
        self.as_slice().iter().map(|&score| (score != SCORE_NONE).then_some(score))
    }

    /// The indexes of all the columns that have the best score.
    pub fn all_best(self) -> impl Iterator<Item = usize> {
        // SAFETY: it reads one score for each column.
        let best: u32 = unsafe { best_columns(self.scores.as_ptr(), self.width as u32) };
        (0..self.width).filter(move |column| best >> column & 1 != 0)
    }

    /// The index of the most central column that has the best score.
    pub fn best(&self) -> Option<usize> {
        // SAFETY: it reads one score for each column.
        unsafe { best_column(self.scores.as_ptr(), self.width as u32) }.try_into().ok()
    }
}
