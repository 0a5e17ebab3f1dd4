//! Trying out other people's policies.

use super::{Board, GRID_BITS, Grid};
use std::ffi::c_void;

constants! {
    /// In place of a visit's parent, and of a move that nobody made.
    const NO_VISIT: u32 = u32::MAX;

    // How an array holds a board; `abi::Encoding` describes each.
    const ENCODING_OBSERVER: u32 = 0;
    const ENCODING_MARKS: u32 = 1;
    const ENCODING_PLAYERS: u32 = 2;

    // `Environment::opener`: who makes the first move from a start.
    const OPENER_LEARNER: u32 = 0;
    const OPENER_OPPONENT: u32 = 1;
    const OPENER_EITHER: u32 = 2;
}

structures! {
    /// A position in which the policy is to move, and how the walk first came to it.
    #[derive(Default)]
    struct Visit {
        position: Grid,
        /// The number of the visit before it.
        parent: u32,
        /// The policy's move there, and the opponent's after that.
        answer: u32,
        reply: u32,
    }

    /// The list of `asm/coach/exploit.asm`, and a hash table of its positions.
    struct Walk {
        visits: *mut Visit,
        count: u32,
        capacity: u32,
        /// Each is 0, or 1 + the number of a visit. They are a power of two, and outnumber the capacity.
        slots: *mut u32,
        last_slot: u32,
        /// On the board where the walk began.
        first_stones: u32,
    }

    /// A Connect Four board as one side sees it.
    #[derive(PartialEq, Eq)]
    #[repr(align(16))]
    struct View {
        /// In reading order: whether X has the cell, and whether O has.
        cells: [[u8; 2]; GRID_BITS],
        observer: u32,
    }

    /// One game of a vector environment. Its observer is the learner.
    struct Episode {
        view: View,
        random: u64,
        /// By the rules, or by an illegal action.
        is_over: u32,
        board: Board,
    }

    /// The same on 7x6, for the steps that need no `Board`.
    #[derive(Default)]
    struct StandardEpisode {
        /// The stones of each, as in `Bitboards`.
        learner: u64,
        opponent: u64,
        random: u64,
        /// The learner's.
        side: u32,
        is_over: u32,
    }

    /// What the games of a vector environment share.
    struct Environment {
        /// Episodes of the kind that is stepped, each with the learner to move in an unfinished game.
        starts: *const c_void,
        start_count: u32,
        /// A level, or `NO_LEVEL` if the learner plays both sides.
        opponent: i32,
        opener: u32,
    }

    /// The arrays of one step, each with an item for every episode.
    struct Steps {
        actions: *const i64,
        rewards: *mut f32,
        terminated: *mut u8,
        illegal: *mut u8,
    }
}
