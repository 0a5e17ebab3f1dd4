//! Training: rated puzzles, one's own mistakes, games against a perfect defence, and fastest wins.

use super::{Annotation, Bitboards, Explanation, Session};

constants! {
    // `Training::mode`.
    const TRAIN_PUZZLES: u32 = 0;
    const TRAIN_MISTAKES: u32 = 1;
    const TRAIN_PERFECT: u32 = 2;
    const TRAIN_FASTEST: u32 = 3;

    // `Training::step`; see `asm/training/course.asm`.
    const STEP_FIND: u32 = 0;
    const STEP_TRY: u32 = 1;
    const STEP_REPLY: u32 = 2;
    const STEP_DONE: u32 = 3;
    /// No mistake is due.
    const STEP_EMPTY: u32 = 4;

    // `Training::news`: what has just happened.
    const NEWS_NONE: u32 = 0;
    const NEWS_HINT: u32 = 1;
    const NEWS_RIGHT: u32 = 2;
    const NEWS_WRONG: u32 = 3;
    const NEWS_GAVE_UP: u32 = 4;
    const NEWS_REPLIED: u32 = 5;
    const NEWS_WON: u32 = 6;
    /// A wrong try that does not end the task.
    const NEWS_REFUTED: u32 = 7;

    // `Training::hint`: the last that was given, after 0 for none.
    const HINT_THEME: u32 = 1;
    const HINT_CELLS: u32 = 2;
    const HINT_COLUMNS: u32 = 3;

    // `Attempt::result`.
    const ATTEMPT_NONE: u32 = 0;
    const ATTEMPT_SOLVED: u32 = 1;
    /// Solved after a hint.
    const ATTEMPT_HELPED: u32 = 2;
    const ATTEMPT_FAILED: u32 = 3;

    const MIN_PUZZLE_RATING: i32 = 500;
    const MAX_PUZZLE_RATING: i32 = 2400;
    /// The opening is this many of X's moves.
    const OPENING_MOVES: usize = 4;
}

structures! {
    /// What the coach says of a move in a position.
    struct Judgement {
        annotation: Annotation,
        explanation: Explanation,
    }

    /// The player's own mistakes, as the host's schedule has them.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct CardCounts {
        due: u32,
        waiting: u32,
        learnt: u32,
        /// The seconds until the first of those that wait is due.
        wait: i64,
    }

    /// A try of X's against the perfect defence.
    struct Lesson {
        position: Bitboards,
        column: u32,
        /// Whether it kept the win, without a hint.
        held: u32,
    }

    /// Oldest first.
    struct Lessons {
        items: *const Lesson,
        count: usize,
    }

    /// A result for the host to store.
    struct Attempt {
        result: u32,
        /// The position is the one after this many of the session's moves.
        length: u32,
        /// The column that was tried or, for a player who gave up, the answer.
        column: u32,
        /// Of a rated puzzle, and otherwise 0.
        rating: u32,
    }

    struct Training {
        // The host sets these, and keeps them up to date with each attempt.
        session: *mut Session,
        mode: u32,
        /// Of the rated puzzles, or `THEME_NONE` for any.
        theme: u32,
        /// The moves that a fastest win takes, or 0 for any.
        win_in: u32,
        random: u64,
        /// The player's, at puzzles.
        rating: i32,
        cards: CardCounts,
        /// The mistake to set, which was played at the end of the session's moves; `NO_MOVE` for none.
        mistake: i32,
        lessons: Lessons,

        // The rest starts as zero.
        step: u32,
        /// Of the present puzzle or game, from 1.
        number: u32,
        /// The score that a right move keeps: 0 for a draw, 1 for any win, or that of the fastest.
        goal: i32,
        puzzle_rating: u32,
        /// The player's, when the puzzle was set.
        rating_before: i32,
        hint: u32,
        news: u32,
        /// Whether `answer` is filled in for the present position.
        answer_known: u32,
        answer: Judgement,
        /// With `NEWS_WRONG` or `NEWS_REFUTED`.
        wrong_try: Judgement,
        /// The host takes it, and sets its result back to `ATTEMPT_NONE`.
        attempt: Attempt,
    }
}
