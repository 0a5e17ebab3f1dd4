//! The only form in which a 7x6 position reaches the solver.

use super::Outcome;
use super::layout::{self, COLUMNS, SCORE_NONE, SCORE_STOPPED};
use super::scorer::{Scorer, with_scorer};

procedures! {
    pub fn bitboard_drop(position: *mut Bitboards, column: u32) -> u64;
    pub fn bitboard_outcome(position: *const Bitboards) -> u32;
    pub fn immediate_score(position: *const Bitboards) -> i32;
    pub fn column_scores(position: *const Bitboards, reach: i32, scores: *mut i32, scorer: *const layout::Scorer) -> i32;
    pub fn best_column(scores: *const i32) -> i32;
    pub safe fn plies_to_end(score: i32, stones: u32) -> u32;
}

/// A valid position: no stone floats or lies off the board, the sides have taken turns, and only
/// the last mover can have a four. One comes only from play, or from a board that the assembly
/// has checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboards(layout::Bitboards);

/// The score of each move, and of the position.
#[derive(Clone, Copy)]
pub struct ColumnScores {
    /// `SCORE_NONE` where a column is full.
    scores: [i32; COLUMNS],
    pub overall: i32,
}

impl Bitboards {
    pub fn stones(self) -> usize {
        (self.0.mine | self.0.theirs).count_ones() as usize
    }

    /// None if the column is full or the game is over.
    pub fn after(mut self, column: usize) -> Option<Self> {
        assert!(column < COLUMNS);
        // SAFETY: the column exists, and a move in a game that is not over leaves it valid.
        (self.outcome() == Outcome::Playing && unsafe { bitboard_drop(&mut self, column as u32) } != 0)
            .then_some(self)
    }

    pub fn outcome(self) -> Outcome {
        // SAFETY: it only reads the two words.
        Outcome::from_code(unsafe { bitboard_outcome(&self) })
    }

    /// The plies until the game ends with perfect play, if the position has this score.
    pub fn plies_to_end(self, score: i32) -> u32 {
        plies_to_end(score, self.stones() as u32)
    }

    /// The score, if the game is over within two plies. Nobody has a four.
    pub fn immediate_score(self) -> Option<i32> {
        // SAFETY: it only reads the two words.
        let score: i32 = unsafe { immediate_score(&self) };
        (score != SCORE_NONE).then_some(score)
    }

    /// Each column's score within `-reach..=reach`. None if the scorer was stopped.
    pub fn column_scores(self, reach: i32, scorer: &mut dyn Scorer) -> Option<ColumnScores> {
        assert!(!matches!(self.outcome(), Outcome::Won(_)));
        let mut scores: [i32; COLUMNS] = [SCORE_NONE; COLUMNS];
        // SAFETY: nobody has a four, and there is room for every column.
        let overall: i32 = with_scorer(scorer, |callback| unsafe {
            column_scores(&self, reach, scores.as_mut_ptr(), callback)
        });
        (overall != SCORE_STOPPED).then_some(ColumnScores { scores, overall })
    }
}

impl ColumnScores {
    /// None where a column is full.
    pub fn each(self) -> [Option<i32>; COLUMNS] {
        self.scores.map(|score| (score != SCORE_NONE).then_some(score))
    }

    /// The columns whose score is the position's own.
    pub fn all_best(self) -> impl Iterator<Item = usize> {
        (0..COLUMNS).filter(move |&column| self.scores[column] == self.overall)
    }

    /// The index of the most central column that has the best score.
    pub fn best(self) -> Option<usize> {
        // SAFETY: it reads one score for each column.
        unsafe { best_column(self.scores.as_ptr()) }.try_into().ok()
    }
}
