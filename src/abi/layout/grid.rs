//! A Connect Four position on any board that the solver can hold.

use super::Shape;

constants! {
    /// A board fits if its width times one more than its height is at most this.
    const GRID_BITS: usize = 128;
    /// The most columns, and the longest line.
    const MAX_GRID_SIDE: usize = 16;
    /// No score on any board lies outside `-MAX_GRID_SCORE..=MAX_GRID_SCORE`.
    const MAX_GRID_SCORE: i32 = 60;

    /// In place of a CPU's path: the plain search, whatever the board.
    const PATH_PLAIN: u32 = 255;
}

structures! {
    /// Each pair of words is a set of cells; see `asm/include/grid.inc`.
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    #[repr(align(16))]
    struct Grid {
        /// The stones of the side to move.
        mine: [u64; 2],
        theirs: [u64; 2],
        width: u32,
        height: u32,
        connect: u32,
        /// How many are on the board.
        stones: u32,
        bottom_row: [u64; 2],
        all_cells: [u64; 2],
    }

    /// What is known so far of the score that a worker is after. It is written as one word, so
    /// another thread may read it.
    #[derive(Debug, Default, PartialEq, Eq)]
    #[repr(align(8))]
    struct Bounds {
        low: i32,
        high: i32,
    }

    #[repr(packed)]
    struct GridBookEntry {
        key: [u64; 2],
        score: i8,
    }

    /// An opening book for one board; see `docs/formats.md`.
    struct GridBook {
        shape: Shape,
        /// No entry has more stones than this.
        stones: u32,
        /// Sorted by key.
        list: *const GridBookEntry,
        list_length: u64,
    }
}
