//! The computer players.

use super::layout::{Allowance, Budget, Decision, GRID_BITS, Request};
use super::scorer::{Scorer, with_scorer};
use super::{Board, Grid, Level, Move, procedures};
use std::sync::atomic::AtomicBool;

pub fn random_seed() -> u64 {
    procedures::random_seed()
}

pub fn random_next(state: &mut u64) -> u64 {
    // SAFETY: the state is one word.
    unsafe { procedures::random_next(state) }
}

impl Grid {
    /// A random game from this empty board, never over within two plies: of this many stones, or else
    /// the longest that was found.
    pub fn longest_quiet_game(&self, stones: usize, random: &mut u64) -> Vec<Move> {
        assert!(self.stones() == 0 && stones <= GRID_BITS);
        let mut moves: [Move; GRID_BITS] = [0; GRID_BITS];
        // SAFETY: the board is empty, the state is one word, and there is room for a move in every cell.
        let length: u32 =
            unsafe { procedures::longest_quiet_game(self, stones as u32, random, moves.as_mut_ptr()) };
        moves[..length as usize].to_vec()
    }
}

impl Board {
    /// How long the side to move may think.
    pub fn allowance(&self, budget: &Budget) -> Allowance {
        assert!(!self.is_over());
        let mut allowance = Allowance::default();
        // SAFETY: the game is not over; it takes any numbers, and fills in the allowance.
        unsafe { procedures::allot_time(&self.0, budget, &mut allowance) };
        allowance
    }

    /// The move that a level plays, or None if it was cancelled.
    #[inline]
    pub fn choose(&self, level: Level, seed: u64, scorer: &mut dyn Scorer) -> Option<Move> {
        assert!(!self.is_over() && self.has_level(level));
        // SAFETY: the game is not over, and the level exists.
        with_scorer(scorer, |callback| unsafe { procedures::choose_move(&self.0, level.0, seed, callback) })
            .try_into()
            .ok()
    }

    /// The move that a level plays within a budget. The caller keeps the budget's allowance, by
    /// stopping the scorer and by setting `out_of_time`.
    pub fn decide(
        &self,
        level: Level,
        seed: u64,
        budget: Budget,
        out_of_time: &AtomicBool,
        scorer: &mut dyn Scorer,
    ) -> Decision {
        assert!(!self.is_over() && self.has_level(level));
        let request = Request { budget, level: level.0, seed, out_of_time: out_of_time.as_ptr().cast() };
        let mut decision = Decision::default();
        // SAFETY: the game is not over, the level exists, and the flag outlives the call.
        with_scorer(scorer, |callback| unsafe {
            procedures::decide_move(&self.0, &request, &mut decision, callback)
        });
        decision
    }
}

/// The general search on its own, by which the fuzzers try out a board.
pub mod bare_search {
    use super::super::layout::{MAX_DEPTH, Search};
    use super::{AtomicBool, Board, Move, procedures};

    pub struct SearchLimits {
        pub depth: u32,
        pub nodes: u64,
        pub noise: u16,
    }

    pub struct Found {
        pub choice: Move,
    }

    impl Board {
        pub fn search(&self, limits: SearchLimits, seed: u64, cancelled: &AtomicBool) -> Found {
            assert!(!self.is_over());
            // SAFETY: a search holds only numbers and a pointer, all of which may be zero.
            let mut search: Search = unsafe { std::mem::zeroed() };
            (search.max_depth, search.node_limit) = (limits.depth.min(MAX_DEPTH), limits.nodes);
            (search.noise, search.random) = (limits.noise.into(), seed);
            search.cancelled = cancelled.as_ptr().cast();
            // SAFETY: the game is not over, and the flag outlives the call.
            Found { choice: unsafe { procedures::search_best_move(&mut search, &self.0) } as Move }
        }
    }
}
