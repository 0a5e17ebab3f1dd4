//! The prompt game.

use super::{Scorer, Session, Training};
use std::ffi::{c_char, c_void};

constants! {
    const MAX_LINE: usize = 64 * 1024;
    /// With room for a carriage return and a terminator.
    const LINE_SIZE: usize = MAX_LINE + 2;
    const MAX_WRONG_ANSWERS: u32 = 1000;

    // `Console::first`.
    const FIRST_ASK: u32 = 0;
    const FIRST_HUMAN: u32 = 1;
    const FIRST_COMPUTER: u32 = 2;
    const FIRST_RANDOM: u32 = 3;
    const FIRST_AS_SEATED: u32 = 4;
    /// Two people change sides; anyone else stays as seated.
    const FIRST_IN_TURN: u32 = 5;

    // `Console::ending`.
    const RUNNING: u32 = 0;
    /// The player quit, or the input ended.
    const ENDED_QUIT: u32 = 1;
    const ENDED_LONG_LINE: u32 = 2;
    const ENDED_WRONG_ANSWERS: u32 = 3;
    const ENDED_READ_ERROR: u32 = 4;
    const ENDED_WRITE_ERROR: u32 = 5;
}

structures! {
    /// What the console asks of Rust. Each call takes `context` first, and returns text to print
    /// (valid until the next call) or null.
    struct Host {
        context: *mut c_void,
        /// Sets up the session on a board of this side. Text is the reason why not.
        resize: unsafe extern "C" fn(*mut c_void, *mut Session, u32) -> *const c_char,
        /// Saves to a path. Text is the reason why not.
        save: unsafe extern "C" fn(*mut c_void, *const Session, *const c_char) -> *const c_char,
        /// Hears of every change to the game. Text is a warning.
        changed: unsafe extern "C" fn(*mut c_void, *const Session) -> *const c_char,
        /// The last argument says whether to give every reason and line.
        review: unsafe extern "C" fn(*mut c_void, *const Session, u32) -> *const c_char,
        /// Hears that the game is over. Text is what there is to add.
        debrief: unsafe extern "C" fn(*mut c_void, *const Session) -> *const c_char,
        /// Goes back to the move that cost the game. Text is the reason why not.
        retry: unsafe extern "C" fn(*mut c_void, *mut Session) -> *const c_char,
        /// Hears that hints are shown. Text is what that costs.
        hinted: unsafe extern "C" fn(*mut c_void, *mut Session) -> *const c_char,
        /// Brings the level `auto` up to date with the player's rating. It has no text.
        follow_player: unsafe extern "C" fn(*mut c_void, *mut Session) -> *const c_char,
    }

    struct Console {
        /// C streams.
        input: *mut c_void,
        output: *mut c_void,
        session: *mut Session,
        /// Null, except in a training.
        training: *mut Training,
        scorer: *const Scorer,
        host: Host,
        /// Printed after the instructions, unless null.
        greeting: *const c_char,
        /// Each new game starts with these moves.
        opening: *const c_char,
        opening_length: usize,
        ask_size: u32,
        first: u32,
        /// The session holds a saved game, whose sides are settled.
        resumed: u32,
        /// Whether the input is a terminal, which ends the prompt's line by itself.
        echoes: u32,
        colour: u32,
        /// Whether to bracket the last move and star the winning line.
        marks: u32,
        delay_ms: u32,
        hints: u32,

        ending: u32,
        errno: i32,
        wrong_answers: u32,
        /// The latest answer: part of `line`, trimmed and terminated.
        answer: *const u8,
        answer_length: usize,
        line: [u8; LINE_SIZE],
    }
}
