//! The only form in which a 7x6 position reaches its own search and book.

use super::Outcome;
use super::layout::{self, COLUMNS, SCORE_NONE};

procedures! {
    pub fn bitboard_drop(position: *mut Bitboards, column: u32) -> u64;
    pub fn bitboard_outcome(position: *const Bitboards) -> u32;
    pub fn immediate_score(position: *const Bitboards) -> i32;
}

/// A valid position: no stone floats or lies off the board, the sides have taken turns, and only
/// the last mover can have a four. One comes only from play, or from a board that the assembly
/// has checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboards(pub(super) layout::Bitboards);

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

    /// The score, if the game is over within two plies. Nobody has a four.
    pub fn immediate_score(self) -> Option<i32> {
        // SAFETY: it only reads the two words.
        let score: i32 = unsafe { immediate_score(&self) };
        (score != SCORE_NONE).then_some(score)
    }
}
