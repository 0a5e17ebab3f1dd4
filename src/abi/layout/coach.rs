//! Verdicts, reviews and puzzles.

use super::CELLS;

constants! {
    // `Verdict::kind`.
    const VERDICT_LOSES: u32 = 0;
    const VERDICT_DRAWS: u32 = 1;
    const VERDICT_WINS: u32 = 2;
    const VERDICT_ESTIMATE: u32 = 3;
    /// Where nothing is solved, at most this many moves get a verdict.
    const MAX_VERDICTS: usize = 16;

    // `Annotation::mark`.
    const MARK_BEST: u32 = 0;
    /// The result stands, but a win comes later, a loss sooner, or the estimate is lower.
    const MARK_SLOWER: u32 = 1;
    const MARK_MISTAKE: u32 = 2;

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

    // What `check_try` returns.
    const TRY_CANCELLED: u32 = 0;
    const TRY_RIGHT: u32 = 1;
    const TRY_WRONG: u32 = 2;
}

structures! {
    /// What one move leads to, for the side that plays it.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Verdict {
        choice: u32,
        kind: u32,
        /// The moves that the winner makes from here on, or the evaluation.
        amount: i32,
        /// Higher is better: the solver's score, or the search's value.
        value: i32,
        /// Whether no move is better by more than an estimate's noise.
        best: u32,
    }

    /// What a review says of one move.
    #[derive(Debug, Default)]
    struct Annotation {
        /// Who played it.
        side: u32,
        mark: u32,
        reason: u32,
        best: Verdict,
        played: Verdict,
        count: u32,
        verdicts: [Verdict; MAX_VERDICTS],
        /// For a mistake on a solved board, the moves that held the result; otherwise those
        /// with the highest value.
        better_count: u32,
        better: [u16; MAX_VERDICTS],
    }

    /// What a match says of one move. Its verdicts have only a kind, and a value of 1, 0 or -1.
    #[derive(Debug, Default)]
    struct Grading {
        best: Verdict,
        played: Verdict,
        /// 0 unless it is a mistake; higher is worse.
        severity: u32,
        /// Whether any move would have changed the result. Only such positions count for a grade.
        at_stake: u32,
    }

    /// A line of play on a solved board.
    struct Variation {
        length: u32,
        /// Whether it was cut off before the end of the game.
        goes_on: u32,
        moves: [u16; CELLS],
    }

    /// Why a try at a puzzle is wrong. The line starts with it.
    struct Refutation {
        verdict: Verdict,
        line: Variation,
    }
}
