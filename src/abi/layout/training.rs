//! Training: lessons, puzzles, mistakes, and games by the strategy for the whole game.

use super::{Annotation, Bitboards, CELLS, Explanation, Map, Place, Session};
use std::ffi::c_char;

constants! {
    // `Training::mode`.
    const TRAIN_PUZZLES: u32 = 0;
    const TRAIN_MISTAKES: u32 = 1;
    const TRAIN_PERFECT: u32 = 2;
    const TRAIN_FASTEST: u32 = 3;
    const TRAIN_PUNISH: u32 = 4;
    const TRAIN_LESSONS: u32 = 5;

    // `Training::step`; see `asm/training/course.asm`.
    const STEP_FIND: u32 = 0;
    const STEP_TRY: u32 = 1;
    const STEP_REPLY: u32 = 2;
    const STEP_DONE: u32 = 3;
    /// There is no task to set.
    const STEP_EMPTY: u32 = 4;
    /// A lesson shows its idea.
    const STEP_SHOW: u32 = 5;

    // `Training::aim`: which moves are right.
    /// Any that keeps the win or, where there is none, the draw.
    const AIM_KEEP: u32 = 0;
    const AIM_FASTEST: u32 = 1;
    /// Any that does not lose at once.
    const AIM_SURVIVE: u32 = 2;
    /// That of a map which is not shown.
    const AIM_FOLLOW_UP: u32 = 3;

    // `Training::following`, after 0 for no map.
    const FOLLOWS_MAP: u32 = 1;
    const FOLLOWS_MIRROR_IMAGE: u32 = 2;

    // `Landmark::memory`, after 0 for no try yet.
    /// The latest try kept the win, without help.
    const MEMORY_KNOWN: u32 = 1;
    const MEMORY_SLIPPED: u32 = 2;
    /// The share of games that is all of them.
    const ALL_GAMES: u32 = 1 << 20;

    const LESSON_COUNT: u32 = 14;
    /// The example, at most three exercises, and one whose text is null.
    const MAX_STAGES: usize = 5;

    /// In `Suggestion::mode`: a game, and no training.
    const SUGGEST_GAME: u32 = 6;
    /// A lesson, a drill and a game.
    const SUGGESTIONS: usize = 3;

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
    /// The same, where it gives away the win against the perfect defence.
    const NEWS_SLIPPED: u32 = 8;
    /// A try that wins, but is not the one that is taught.
    const NEWS_STRAYED: u32 = 9;
    /// The right first move of a puzzle, which is still to be played out.
    const NEWS_PLAY_ON: u32 = 10;

    // `Training::hint`: the last that was given, after 0 for none.
    const HINT_THEME: u32 = 1;
    const HINT_CELLS: u32 = 2;
    const HINT_COLUMNS: u32 = 3;
    const HINT_MOVE: u32 = 4;

    // `Attempt::result`.
    const ATTEMPT_NONE: u32 = 0;
    const ATTEMPT_SOLVED: u32 = 1;
    /// Solved after a hint.
    const ATTEMPT_HELPED: u32 = 2;
    const ATTEMPT_FAILED: u32 = 3;

    /// A mistake with fewer stones on the board is one in the opening.
    const OPENING_STONES: u32 = 10;
    /// The foresight of an error that only an estimate shows.
    const UNKNOWN_FORESIGHT: u32 = 10_000;

    const MIN_PUZZLE_RATING: i32 = 500;
    const MAX_PUZZLE_RATING: i32 = 2400;
    /// The known positions are counted apart for this many of X's moves.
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

    /// A position of the strategy for the whole game, and what the player knows of it.
    struct Landmark {
        position: Bitboards,
        column: u32,
        has_map: u32,
        map: Map,
        memory: u32,
    }

    /// In the order of their positions: by `mine`, and then by `theirs`.
    struct Repertoire {
        landmarks: *mut Landmark,
        count: usize,
    }

    #[derive(Debug, Default, PartialEq, Eq)]
    struct Mastery {
        /// Of the games against a defence that draws lots: those that are known as far as their map.
        percent: u32,
        /// Landmarks before each of X's first moves, and then all later ones.
        known: [u32; OPENING_MOVES + 1],
        listed: [u32; OPENING_MOVES + 1],
    }

    /// The example of a lesson, or one of its exercises.
    struct Stage {
        text: *const c_char,
        moves: *const c_char,
        /// Pairs of digits: the column and the row of each cell to mark.
        marks: *const c_char,
        /// A character for each cell, top row first; or empty.
        map: *const c_char,
        aim: u32,
        /// The right moves that it takes, or 0 to play it to the end.
        moves_needed: u32,
    }

    struct Lesson {
        name: *const c_char,
        title: *const c_char,
        /// From 1.
        number: u32,
        exercises: u32,
        stages: [Stage; MAX_STAGES],
    }

    /// How far a player has come.
    #[derive(Debug, Default)]
    struct Standing {
        lessons_done: u32,
        /// The number of the first that is not done, or 0.
        next_lesson: u32,
        /// Finished ones, on 7x6 against the computer.
        games: u32,
        /// Whether the latest of those came after all training.
        played_last: u32,
        mistakes_due: u32,
        rating: u32,
    }

    /// Something to do next.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Suggestion {
        /// A mode of training, or `SUGGEST_GAME`.
        mode: u32,
        /// The lesson's number, or the opponent's rating.
        figure: u32,
    }

    /// A mistake or a miss in one of the player's games.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Lapse {
        /// One of the `DIFFICULTY` constants: how hard a right move is to find.
        difficulty: u32,
        /// The plies that one had to see to avoid it; 0 if the move is no lapse.
        foresight: u32,
        /// `THEME_NONE` in the opening, or if it has none.
        theme: u32,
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
        /// The mistake to set, or `NO_MOVE` for none. The player's own was played after the session's
        /// moves, and one to punish is the last of them.
        mistake: i32,
        repertoire: Repertoire,
        /// The columns with which each game by the repertoire begins.
        line: [u8; CELLS],
        line_length: u32,
        /// It becomes null at its end, for the host to give the next.
        lesson: *const Lesson,
        lessons_done: u32,
        next_step: Suggestion,

        // The rest starts as zero.
        step: u32,
        /// Of the present puzzle or game, from 1.
        number: u32,
        /// Of the lesson: 0 for its example, and then its exercises.
        stage: u32,
        aim: u32,
        /// The least score that a right move keeps: 0 for a draw, 1 for any win, or as the aim has it.
        goal: i32,
        /// The length of the game where the task began or, by the repertoire, the present turn.
        start: u32,
        /// The right moves so far, and those that end the task; 0 if only the end of the game does.
        moves_made: u32,
        moves_needed: u32,
        /// A threat that the player must have by then, unless its column is 0.
        point: Place,
        puzzle_theme: u32,
        /// Whether there was a hint or a wrong try since `start`.
        assisted: u32,
        /// The map by which the player is to play on, and the moves made when it was taken up.
        following: u32,
        map: Map,
        mapped_at: u32,
        /// With `HINT_MOVE`.
        hinted_column: u32,
        /// 1 + the column of this turn's try that strayed, or 0.
        strayed: u32,
        puzzle_rating: u32,
        /// The player's, when the puzzle was set.
        rating_before: i32,
        hint: u32,
        news: u32,
        /// Whether `answer` is filled in for the present position.
        answer_known: u32,
        answer: Judgement,
        /// With `NEWS_WRONG`, `NEWS_REFUTED` or `NEWS_SLIPPED`.
        wrong_try: Judgement,
        /// The host takes it, and sets its result back to `ATTEMPT_NONE`.
        attempt: Attempt,
    }
}
