//! The computer players.

use super::Grid;
use std::ffi::c_void;

constants! {
    const LEVEL_RANDOM: u32 = 0;
    const LEVEL_BASIC: u32 = 1;
    const LEVEL_CORNERS: u32 = 2;
    const LEVEL_MEDIUM: u32 = 3;
    const LEVEL_HARD: u32 = 4;
    const LEVEL_EXPERT: u32 = 5;
    const LEVEL_MASTER: u32 = 6;
    const LEVEL_PERFECT: u32 = 7;
    const LEVEL_COUNT: u32 = 8;
    // On the standard board, a rating is a level too.
    const MIN_RATING: u32 = 400;
    const MAX_RATING: u32 = 2400;
    /// Where a new player starts.
    const FIRST_RATING: u32 = 1000;
    /// The level that follows the player's rating. That rating, once known, is added to it.
    const LEVEL_AUTO: u32 = 1 << 16;
    const NO_LEVEL: i32 = -1;

    const MAX_DEPTH: u32 = 64;
    /// A search scores a win this high, less the plies that it takes.
    const WIN_VALUE: i32 = 1_000_000;
    /// Values of this size or more are wins or losses; evaluations stay below it.
    const DECIDED_VALUE: i32 = 900_000;

    /// In a `Budget` or an `Allowance`: there is no such limit.
    const NO_LIMIT: u64 = u64::MAX;

    /// What `master` may spend on a move, and the coach on a position, where the board is not solved.
    const PROOF_NODES: u64 = 10_000_000;

    // `Decision::basis`.
    /// The level does not search, so there is no value.
    const BY_RULE: u32 = 0;
    const BY_SEARCH: u32 = 1;
    const BY_PROOF: u32 = 2;
}

structures! {
    /// What the host lends a player to think with.
    struct Scorer {
        /// `grid_score` on all threads. Its first argument, as that of `ration`, is `context`.
        score_grid: unsafe extern "C" fn(*mut c_void, *const Grid, i32, i32) -> i32,
        /// Allows the scores from now on this many nodes in all, on one thread that starts from an
        /// empty table of a fixed size: so they stop at the same point on any machine. Another
        /// ration replaces what is left, and keeps the table. `NO_LIMIT` ends the rationing.
        ration: unsafe extern "C" fn(*mut c_void, u64),
        context: *mut c_void,
        /// Thinking ends early once this byte is set.
        cancelled: *const u8,
    }

    /// The limits and the result of one general search.
    struct Search {
        cancelled: *const u8,
        node_limit: u64,
        max_depth: u32,
        noise: u32,
        /// The generator's state, for the noise.
        random: u64,
        nodes: u64,
        /// The last depth completed, and the value found there.
        depth: u32,
        value: i32,
        /// Scratch: whether a limit was met, and whether any line was cut off unfinished.
        stopped: u32,
        hit_horizon: u32,
    }

    /// Someone else's limits on one move; any but the increment may be `NO_LIMIT`.
    struct Budget {
        /// What the side to move has left, and what it gains with each move.
        clock_ms: u64,
        increment_ms: u64,
        move_ms: u64,
        depth: u64,
        nodes: u64,
        /// Think until stopped, whatever the times say.
        infinite: u32,
    }

    /// When to stop the solver, and when the general search, counted from the request.
    #[derive(Default)]
    struct Allowance {
        proof_ms: u64,
        search_ms: u64,
    }

    /// A move is wanted from this level.
    struct Request {
        budget: Budget,
        level: u32,
        seed: u64,
        /// The general search ends once this byte is set.
        out_of_time: *const u8,
    }

    /// A move, and what it rests on.
    #[derive(Debug, Default)]
    struct Decision {
        choice: u32,
        basis: u32,
        depth: u32,
        /// The search's value or the solver's score, for the side to move.
        value: i32,
        /// Until the game is won or lost; 0 if neither is in sight.
        plies_to_result: u32,
        /// 0 for a proof, whose nodes the scorer counts.
        nodes: u64,
    }
}
