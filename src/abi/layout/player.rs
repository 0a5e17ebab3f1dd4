//! The computer players and the coach.

use super::Bitboards;
use std::ffi::c_void;

constants! {
    const LEVEL_RANDOM: u32 = 0;
    const LEVEL_BASIC: u32 = 1;
    const LEVEL_CORNERS: u32 = 2;
    const LEVEL_MEDIUM: u32 = 3;
    const LEVEL_HARD: u32 = 4;
    const LEVEL_EXPERT: u32 = 5;
    const LEVEL_PERFECT: u32 = 6;
    const LEVEL_COUNT: u32 = 7;

    const MAX_DEPTH: u32 = 64;
    /// A search scores a win this high, less the plies that it takes.
    const WIN_VALUE: i32 = 1_000_000;
    /// Values of this size or more are wins or losses; evaluations stay below it.
    const DECIDED_VALUE: i32 = 900_000;

    // `Verdict::kind`.
    const VERDICT_LOSES: u32 = 0;
    const VERDICT_DRAWS: u32 = 1;
    const VERDICT_WINS: u32 = 2;
    const VERDICT_ESTIMATE: u32 = 3;
    /// Where nothing is solved, at most this many moves get a verdict.
    const MAX_VERDICTS: usize = 16;

    // What `mistake_reason` returns.
    const REASON_NONE: u32 = 0;
    const REASON_MISSED_WIN: u32 = 1;
    const REASON_FAILED_TO_BLOCK: u32 = 2;
    const REASON_BENEATH_THREAT: u32 = 3;
    const REASON_DOUBLE_THREAT: u32 = 4;

    // What `check_position` and `find_history` return.
    const POSSIBLE: u32 = 0;
    const IMPOSSIBLE_FLOATING: u32 = 1;
    const IMPOSSIBLE_COUNTS: u32 = 2;
    const IMPOSSIBLE_PLAY_AFTER_WIN: u32 = 3;
    const IMPOSSIBLE_ORDER: u32 = 4;

    /// A bit for each way to choose the heights of seven columns.
    const HISTORY_SCRATCH_SIZE: usize = 7_usize.pow(7).div_ceil(32) * 4;

    const MAX_PUZZLE_MOVES: u32 = 10;
}

structures! {
    /// What the host lends a player to think with.
    struct Scorer {
        /// `solver_score` on all threads; its first argument is `context`.
        score: unsafe extern "C" fn(*mut c_void, *const Bitboards, i32, i32) -> i32,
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

    /// What one move leads to, for the side that plays it.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Verdict {
        choice: u32,
        kind: u32,
        /// The moves that the winner makes from here on, or the evaluation.
        amount: i32,
        /// Higher is better: the solver's score, or the search's value.
        value: i32,
        best: u32,
    }
}
