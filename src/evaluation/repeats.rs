//! Counts the games of a match that differ.

use crate::abi::{Move, Outcome, Side};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Bounds the memory. Later games are compared only with these.
const MAX_REMEMBERED: usize = 1 << 20;

/// Two games are the same if their moves and their winning side are, whoever had that side.
#[derive(Default)]
pub struct Repeats {
    fingerprints: HashSet<u64>,
    distinct_games: usize,
    include_a_finished_game: bool,
}

impl Repeats {
    /// Returns whether it is a new one.
    pub fn add_game(&mut self, moves: &[Move], outcome: Outcome, was_forfeited: bool) -> bool {
        let game = (moves, outcome == Outcome::Won(Side::X));
        let fingerprint: u64 = BuildHasherDefault::<DefaultHasher>::default().hash_one(game);
        if self.fingerprints.contains(&fingerprint) {
            self.include_a_finished_game |= !was_forfeited;
            return false;
        }
        self.distinct_games += 1;
        if self.fingerprints.len() < MAX_REMEMBERED {
            self.fingerprints.insert(fingerprint);
        }
        true
    }

    pub fn distinct_games(&self) -> usize {
        self.distinct_games
    }

    /// Whether anything was repeated but forfeits, which no opening would mend.
    pub fn include_a_finished_game(&self) -> bool {
        self.include_a_finished_game
    }
}
