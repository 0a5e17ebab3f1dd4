//! The per-game table, and the board that every game plays on.

use std::ffi::c_char;

constants! {
    const MAX_SIDE: usize = 25;
    const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
    const MIN_CONNECT: u32 = 3;
    /// Bytes that a game may use for its position.
    const STATE_SIZE: usize = 736;
    /// Room for a move as text, with its terminator.
    const MOVE_TEXT_SIZE: usize = 8;

    /// In place of a move: there is none, and the `Note`, if any, says why.
    const NO_MOVE: i32 = -1;
    /// In place of a move: that was the first half of one, and the `Note` asks for the rest.
    const HALF_MOVE: i32 = -2;

    // Sides are 0 for X and 1 for O. The outcome of a won game is 1 + the winner.
    const PLAYING: u32 = 0;
    const X_WON: u32 = 1;
    const O_WON: u32 = 2;
    const DRAWN: u32 = 3;

    // What `Game::cell` returns.
    /// 0 for nobody, otherwise 1 + the side.
    const CELL_OWNER: u32 = 3;
    /// Part of what won the game.
    const CELL_WINNING: u32 = 4;
    /// The bits from here up count the pieces, in games that stack them.
    const CELL_COUNT_SHIFT: u32 = 3;

    // `Game::capabilities`: what the layers above may count on.
    /// A piece rests on the floor or on another piece.
    const HAS_GRAVITY: u32 = 1;
    /// A move is a column. In other games it is a cell.
    const HAS_COLUMN_MOVES: u32 = 2;
    /// The exact solver knows the rules, so the position has a `Grid` if the board fits one.
    const HAS_SOLVER: u32 = 4;
    /// The coach knows threats and themes, so the position has a `Rack`.
    const HAS_THEMES: u32 = 8;
    /// `Board::state` begins with `Bitboards`.
    const HAS_BITBOARDS: u32 = 16;
    /// A level can be a rating.
    const HAS_RATINGS: u32 = 32;

    // `Game::style`.
    /// Cells hold a number of pieces.
    const STYLE_COUNTS: u32 = 2;
    /// Cells are painted rather than occupied.
    const STYLE_PAINTS: u32 = 4;
    const STYLE_NUMBERS_TOP_LEFT: u32 = 8;
    const STYLE_NUMBERS_BOTTOM: u32 = 16;
    const STYLE_NUMBERS_RIGHT: u32 = 32;
    /// The player is asked for the side of the board, which is square.
    const STYLE_ASKS_SIZE: u32 = 64;
    const STYLE_SQUARE: u32 = 128;
    /// At the prompt the board has no grid, so that a large one fits the window.
    const STYLE_COMPACT: u32 = 256;
    /// A line longer than `Board::connect` does not win.
    const STYLE_EXACT_LINES: u32 = 512;

    // `Board::solved_by`: what plays this board perfectly, in a time that a person will wait.
    const UNSOLVED: u32 = 0;
    const SOLVED_BY_SEARCH: u32 = 1;
    const SOLVED_BY_SOLVER: u32 = 2;
}

structures! {
    /// A sentence from code that does no I/O: each `%d` stands for the next figure.
    struct Note {
        format: *const c_char,
        figures: [i32; 2],
    }

    /// Zero asks for the game's default.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Shape {
        width: u32,
        height: u32,
        connect: u32,
    }

    /// Cells are numbered in reading order, from 0 at the top left.
    #[repr(align(16))]
    struct Board {
        game: *const Game,
        width: u32,
        height: u32,
        connect: u32,
        turn: u32,
        plies: u32,
        outcome: u32,
        /// Where the last piece went, or -1.
        last_cell: i32,
        solved_by: u32,
        /// Listing the candidates takes about as long as this many nodes of search.
        listing_cost: u32,
        /// Whether every move is one digit, so that lists need no blanks.
        terse_moves: u32,
        /// How much of `state` the game uses.
        state_used: u64,
        state: [u8; STATE_SIZE],
    }

    /// How well one of the searching levels plays.
    struct Strength {
        depth: u32,
        nodes: u32,
        /// Moves whose evaluations differ by less than this may be mistaken for each other.
        noise: u32,
    }

    /// Everything that the rest of the program knows about a game.
    struct Game {
        name: *const c_char,
        title: *const c_char,
        summary: *const c_char,
        /// For the prompt game: what to type, and why.
        instructions: *const c_char,
        /// One paragraph that holds however moves are entered; `%d` stands for the line length.
        rules: *const c_char,
        prompt: *const c_char,
        /// What stands before a move in a sentence, such as "column ".
        move_noun: *const c_char,
        capabilities: u32,
        style: u32,
        min_side: u32,
        max_side: u32,
        /// The default width and height.
        width: u32,
        height: u32,
        /// The default line length, cut to the board; 0 if the game has no lines.
        connect: u32,
        /// Of `medium`, `hard` and `expert`.
        strengths: [Strength; 3],

        /// The same game with `STYLE_EXACT_LINES`, or null. That table is not in the list of games.
        exact: *const Game,

        /// Finishes a zeroed board that has its shape. May swap in another table.
        set_up: unsafe extern "C" fn(*mut Board),
        /// In ascending order; there must be room for `MAX_CELLS`.
        legal_moves: unsafe extern "C" fn(*const Board, *mut u16) -> u32,
        /// Null if a move that exists on this board is legal, otherwise the reason.
        refusal: unsafe extern "C" fn(*const Board, u32) -> *const c_char,
        /// Puts down the piece of a legal move, and returns its cell.
        place: unsafe extern "C" fn(*mut Board, u32) -> u32,
        /// Plays one wave of what the piece set off. Returns 0 if the board was still.
        wave: Option<unsafe extern "C" fn(*mut Board) -> u32>,
        outcome: unsafe extern "C" fn(*const Board) -> u32,
        cell: unsafe extern "C" fn(*const Board, u32) -> u32,
        /// Fills an empty cell with what `cell` should return. The turn is already set.
        put: unsafe extern "C" fn(*mut Board, u32, u32),
        /// A move that exists on this board, `NO_MOVE` or `HALF_MOVE`.
        parse_move: unsafe extern "C" fn(*const Board, *const u8, usize, *mut Note) -> i32,
        format_move: unsafe extern "C" fn(*const Board, u32, *mut u8),
        /// Returns 1 if there is something to say beneath the board.
        report: Option<unsafe extern "C" fn(*const Board, *mut Note) -> u32>,
        /// The moves between which `basic` draws lots.
        basic_moves: unsafe extern "C" fn(*const Board, *mut u16) -> u32,
        /// The same for `corners`, where the game has that level.
        corners_moves: Option<unsafe extern "C" fn(*const Board, *mut u16) -> u32>,
        /// The moves worth searching, most promising first.
        candidates: unsafe extern "C" fn(*const Board, *mut u16) -> u32,
        /// For the side to move; about 100 is a clear advantage.
        evaluate: unsafe extern "C" fn(*const Board) -> i32,
    }
}
