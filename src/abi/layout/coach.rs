//! Verdicts, reviews and puzzles.

use super::{Board, MapGuide, MappedMove, Scorer};

constants! {
    // `Verdict::kind`.
    const VERDICT_LOSES: u32 = 0;
    const VERDICT_DRAWS: u32 = 1;
    const VERDICT_WINS: u32 = 2;
    const VERDICT_ESTIMATE: u32 = 3;
    /// Where nothing is solved, at most this many moves get a verdict.
    const MAX_VERDICTS: usize = 16;

    // `Verdict::proof`.
    const NOT_PROVEN: u32 = 0;
    const PROVEN: u32 = 1;
    /// It is also certain that no move is better.
    const PROVEN_BEST: u32 = 2;

    // `Annotation::mark`.
    const MARK_BEST: u32 = 0;
    /// The result stands, but a win comes later, a loss sooner, or the estimate is lower.
    const MARK_SLOWER: u32 = 1;
    const MARK_MISTAKE: u32 = 2;

    // `Grading::difficulty`: how far ahead a player must see to be sure of making no mistake.
    const DIFFICULTY_EASY: u32 = 0;
    const DIFFICULTY_MEDIUM: u32 = 1;
    const DIFFICULTY_HARD: u32 = 2;

    // What `check_position` and `find_history` return.
    const POSSIBLE: u32 = 0;
    const IMPOSSIBLE_FLOATING: u32 = 1;
    const IMPOSSIBLE_COUNTS: u32 = 2;
    const IMPOSSIBLE_PLAY_AFTER_WIN: u32 = 3;
    const IMPOSSIBLE_ORDER: u32 = 4;

    /// A bit for each way to choose the heights of seven columns.
    const HISTORY_SCRATCH_SIZE: usize = 7_usize.pow(7).div_ceil(32) * 4;

    /// No game that can be solved is longer.
    const MAX_VARIATION: usize = 128;

    const MAX_PUZZLE_MOVES: u32 = 10;

    const THEME_NONE: u32 = 0;
    const THEME_WIN: u32 = 1;
    const THEME_BLOCK: u32 = 2;
    const THEME_MISSED_WIN: u32 = 3;
    const THEME_MISSED_BLOCK: u32 = 4;
    const THEME_BENEATH_THREAT: u32 = 5;
    const THEME_SPOILED_THREAT: u32 = 6;
    const THEME_DOUBLE_THREAT: u32 = 7;
    const THEME_STACKED_THREATS: u32 = 8;
    const THEME_FORCING_SEQUENCE: u32 = 9;
    const THEME_ODD_THREAT: u32 = 10;
    const THEME_EVEN_THREAT: u32 = 11;
    const THEME_ZUGZWANG: u32 = 12;
    const THEME_FOLLOW_UP: u32 = 13;
    const THEME_COUNT: u32 = 14;

    // `Reason::framing`.
    /// It is what happens from here on.
    const FRAMED_AS_PLAN: u32 = 0;
    /// It is what a better move would have led to.
    const FRAMED_AS_MISSED: u32 = 1;
    /// It is what a worse move would have led to.
    const FRAMED_AS_AVOIDED: u32 = 2;
    /// It is what a mistake leads to.
    const FRAMED_AS_PUNISHMENT: u32 = 3;
    /// The same, where a stone on top of the mistake is all that it takes.
    const FRAMED_AS_LET_IN: u32 = 4;

    // `Reason::basis`: what is told as the reason.
    /// Nothing is proven.
    const BASIS_NONE: u32 = 0;
    /// The theme, which is forced.
    const BASIS_FORCED: u32 = 1;
    const BASIS_MAP: u32 = 2;
    /// That it has to be remembered.
    const BASIS_MEMORY: u32 = 3;
    /// The theme, as one way that the game can go.
    const BASIS_EXAMPLE: u32 = 4;

    // `Sketch::kind`.
    const SKETCH_NONE: u32 = 0;
    /// Only marks.
    const SKETCH_FOURS: u32 = 1;
    /// Its numbers are moves, from 1.
    const SKETCH_SEQUENCE: u32 = 2;
    /// Its numbers are digits.
    const SKETCH_MAP: u32 = 3;

    // The bits of one of `Sketch::marks`.
    const MARKED_NUMBER: u8 = 31;
    const MARKED_WITH_NUMBER: u8 = 32;
    const MARKED_IN_FOUR: u8 = 64;
    const MARKED_SPECIAL: u8 = 128;

    // Which of equally good moves `clearest_line` takes, if nothing else tells them apart.
    const LEAN_TO_CENTRE: u32 = 0;
    const LEAN_LEFT: u32 = 1;
    const LEAN_RIGHT: u32 = 2;
    /// The column of the move before, or the nearest to it.
    const LEAN_TO_LAST_MOVE: u32 = 3;
    const LEAN_COUNT: u32 = 4;
    /// For an `Inquiry`, in place of a side.
    const EITHER_SIDE: u32 = 2;

    // What `try_follow_up` returns.
    const FOLLOW_UP_FAILS: u32 = 0;
    const FOLLOW_UP_HOLDS: u32 = 1;
    const FOLLOW_UP_WINS: u32 = 2;

    /// The longest side of a board on which stones drop.
    const RACK_SIDE: usize = 16;
    /// From a spot to the one on its right; see `asm/coach/rack.asm`.
    const RACK_STEP: usize = 32;
    const RACK_SPOTS: usize = (RACK_SIDE + 2) * RACK_STEP;
    const MAX_THREATS: usize = 2 * RACK_SIDE * RACK_SIDE;
}

structures! {
    /// What one move leads to, for the side that plays it.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Verdict {
        choice: u32,
        kind: u32,
        /// The moves that the winner makes from here on, or the evaluation.
        amount: i32,
        /// Higher is better: the solver's score on a board that it has solved, and elsewhere on
        /// the scale of the general search.
        value: i32,
        /// Whether no move is better by more than an estimate's noise.
        best: u32,
        proof: u32,
        /// The solver's, if it has proven the verdict.
        score: i32,
    }

    /// What a review says of one move.
    #[derive(Debug, Default)]
    struct Annotation {
        /// Who played it.
        side: u32,
        mark: u32,
        /// The theme that says in a few words what is wrong with it, or `THEME_NONE`.
        fault: u32,
        /// Whether both the best verdict and the played one are proven, and so the mark.
        exact: u32,
        best: Verdict,
        played: Verdict,
        count: u32,
        verdicts: [Verdict; MAX_VERDICTS],
        /// For an exact mistake, the moves that held the result; otherwise those
        /// with the highest value.
        better_count: u32,
        better: [u16; MAX_VERDICTS],
    }

    /// What a grade says of one move. Its verdicts have only a kind, and a value of 1, 0 or -1.
    #[derive(Debug, Default)]
    struct Grading {
        best: Verdict,
        played: Verdict,
        /// 0 unless it is a mistake; higher is worse.
        severity: u32,
        /// The third of a full board in which the move is made.
        stage: u32,
        /// One of the `DIFFICULTY` constants.
        difficulty: u32,
        /// Whether any move would have changed the result. Only such positions count for a grade.
        at_stake: u32,
        /// 0 if the solver's budget ran out. A verdict that it did not reach is `VERDICT_ESTIMATE`.
        exact: u32,
    }

    /// A line of play.
    struct Variation {
        length: u32,
        /// Whether it was cut off before the end of the game.
        goes_on: u32,
        moves: [u16; MAX_VARIATION],
    }

    /// A Connect Four position of any size, laid out for looking at threats.
    struct Rack {
        width: u32,
        height: u32,
        connect: u32,
        turn: u32,
        empty_cells: u32,
        /// The spot above each column's stones.
        tops: [u32; RACK_SIDE],
        spots: [u8; RACK_SPOTS],
    }

    /// A picture of a reason: a position, and marks on its spots.
    struct Sketch {
        kind: u32,
        rack: Rack,
        marks: [u8; RACK_SPOTS],
    }

    /// A cell, counted from 1 at the bottom left.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Place {
        column: u32,
        row: u32,
    }

    struct Places {
        count: u32,
        places: [Place; RACK_SIDE],
    }

    /// An empty cell that would complete a line for a side.
    #[derive(Default)]
    struct Threat {
        place: Place,
        side: u32,
        /// Whether a stone can be dropped there now.
        playable: u32,
        /// Whether the other side must play beneath it, if all the other columns fill first.
        favoured: u32,
    }

    /// What a reason is sought for.
    struct Inquiry {
        board: *const Board,
        scorer: *const Scorer,
        /// The legal move that the line starts with, or `NO_MOVE` for the best.
        first: i32,
        /// Whose theme is wanted, or `EITHER_SIDE`.
        side: u32,
        /// Whether the solver finds the line, rather than the general search.
        by_solver: u32,
        /// The board's, where a verdict has proven it and no first move is given; or `SCORE_NONE`.
        score: i32,
    }

    /// Why a side wins or holds. Zeroed memory says that nothing is proven.
    struct Reason {
        theme: u32,
        /// Who gains by it.
        side: u32,
        /// Whether it holds against every defence, and not only in the best line.
        forced: u32,
        framing: u32,
        /// With `FRAMED_AS_AVOIDED`, the worse move, after which the line starts.
        avoided: u32,
        /// The theme by which the game is finished: a double threat, stacked threats, zugzwang or
        /// a follow-up. A one-move theme has `THEME_NONE`.
        ending: u32,
        /// Whether the second cell becomes a threat only after the setup.
        second_comes_later: u32,
        /// Whether the first cell, a threat before a mistake, is blocked in the better line.
        defused: u32,
        /// Whether the line is perfect play to the end of the game.
        exact: u32,
        /// Whether `side` wins in the line or, with a follow-up, by following up.
        wins: u32,
        cells: Places,
        /// How many moves of the line it takes for the theme to stand on the board.
        setup: u32,
        /// Who makes the line's first move.
        first_side: u32,
        line: Variation,

        // The rest is for asm/coach/grounds.asm to fill in.
        basis: u32,
        /// The columns that keep the result, as bits from the left; none if they are not to be named.
        holding: u32,
        /// The kind of verdict that they have.
        held: u32,
        /// In a plan, the cell that must be blocked first; after a mistake, the only one that would
        /// have held. Its column is 0 if there is none.
        needed: Place,
        /// A four of the map's that has that cell.
        needed_by: u64,
        strategy: MappedMove,
        guide: MapGuide,
        sketch: Sketch,
    }

    /// What the coach says of one move.
    struct Explanation {
        reason: Reason,
        /// For a mistake, what there is to say of the other of its two lines, if anything.
        contrast: Reason,
        /// From the position after the move.
        line: Variation,
        /// From the position before it; empty unless it is a mistake.
        better_line: Variation,
        /// For a mistake, the move and the map that punish it, whatever its reason is.
        punishment: MappedMove,
    }
}
