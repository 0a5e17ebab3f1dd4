//! One game in progress.

use super::{Board, Note};

constants! {
    /// The longest game: Atoms is drawn after this many moves.
    const MAX_PLIES: usize = 5000;
    /// Room for the longest game as text.
    const MOVE_LIST_SIZE: usize = MAX_PLIES * super::MOVE_TEXT_SIZE;
    const NAME_CHARACTERS: usize = 16;
    const NAME_SIZE: usize = 4 * NAME_CHARACTERS + 4;

    // What `clean_name` did.
    const NAME_CUT: u32 = 1;
    const NAME_FILTERED: u32 = 2;
}

structures! {
    struct Seat {
        is_computer: u32,
        level: u32,
        /// In the games before this one.
        wins: u32,
        /// UTF-8 with a terminator; empty until known.
        name: [u8; NAME_SIZE],
    }

    struct Session {
        board: Board,
        /// The board before the first move.
        start: Board,
        /// X, then O.
        seats: [Seat; 2],
        seed: u64,
        /// In the games before this one.
        draws: u32,
        /// The moves on the board; those from there to `recorded` can be redone.
        length: u32,
        recorded: u32,
        moves: [u16; MAX_PLIES],
    }

    /// Which move of a list was refused, and why.
    struct ListError {
        why: Note,
        offset: usize,
        length: usize,
    }
}
