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

    // What `session_next_step` returns; see `asm/session/flow.asm`.
    const NEXT_SEAT_PLAYERS: u32 = 1;
    const NEXT_PERSON_MOVES: u32 = 2;
    const NEXT_COMPUTER_MOVES: u32 = 3;
    const NEXT_GAME_OVER: u32 = 4;

    // `Session::aids`: why a game says nothing about the player's strength.
    const AID_HINTS: u32 = 1;
    const AID_UNDO: u32 = 2;
    /// The level changed in the course of the game.
    const AID_LEVEL: u32 = 4;
    /// It did not start from the empty board.
    const AID_POSITION: u32 = 8;

    /// Room for all that is said at one time, with its terminator.
    const TEXT_SIZE: usize = 4096;
    /// Paragraphs are broken into lines of at most this many characters.
    const PARAGRAPH_WIDTH: usize = 79;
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
        /// The `AID` bits that this game has earned.
        aids: u32,
        /// Whether the board's outcome is by resignation, and not by its rules.
        resigned: u32,
        /// Whether it is still to be settled who is X.
        is_unseated: u32,
        /// The moves on the board; those from there to `recorded` can be redone.
        length: u32,
        recorded: u32,
        moves: [u16; MAX_PLIES],
    }

    /// Words that are being put together. Zeroed memory is an empty text.
    struct Text {
        length: usize,
        /// 1 if its columns count from 0, and 0 if from 1.
        zero_based: u32,
        /// UTF-8 with a terminator.
        bytes: [u8; TEXT_SIZE],
    }

    /// Which move of a list was refused, and why.
    struct ListError {
        why: Note,
        offset: usize,
        length: usize,
    }
}
