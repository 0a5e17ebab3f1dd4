//! Divides positions into a part to train on and a part to test on, without dividing a game.
//!
//! A position goes where its opening goes, and a hash of the opening settles that. So the parts of
//! any two datasets fit together, whatever their seeds, shards and sizes.

use super::pool::Random;
use crate::{AnyPosition, Error};

/// The opening is this fraction of a full board: 8 moves on 7x6. With fewer, so many games would
/// share one that the two parts would have different kinds of play.
const OPENINGS_IN_A_BOARD: usize = 5;

/// The share of the games that is held out for testing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    test: f64,
    seed: u64,
}

impl Default for Split {
    fn default() -> Self {
        Self { test: 0.1, seed: 0 }
    }
}

impl Split {
    /// Fails unless the share lies between 0 and 1. Another seed holds out other openings.
    pub fn new(test: f64, seed: u64) -> Result<Self, Error> {
        match test > 0.0 && test < 1.0 {
            true => Ok(Self { test, seed }),
            false => Err(Error::InvalidOptions(format!(
                "the share to test on is {test}: it must lie between 0 and 1, such as 0.1"
            ))),
        }
    }

    /// Whether the position after these columns is for testing. Fails if one of the opening is illegal.
    pub fn holds_out(self, empty: AnyPosition, moves: impl Iterator<Item = usize>) -> Result<bool, Error> {
        let length: usize = empty.width() * empty.height() / OPENINGS_IN_A_BOARD;
        let key: u128 = moves.take(length).try_fold(empty, AnyPosition::play)?.0.book_key();
        let hash: u64 =
            Random(Random(key as u64).next() ^ (key >> 64) as u64 ^ self.seed.rotate_left(32)).next();
        Ok((hash as f64) < self.test * 2_f64.powi(64))
    }
}
