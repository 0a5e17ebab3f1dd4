//! What the exact solver works with.

use super::{Bounds, Geometry, Grid, GridBook, GuideWeights, LocalWeights, MAX_GRID_SIDE};

constants! {
    const COLUMNS: usize = 7;
    const ROWS: usize = 6;
    const CELLS: usize = COLUMNS * ROWS;
    /// No score on 7x6 lies outside `-MAX_SCORE..=MAX_SCORE`.
    const MAX_SCORE: i32 = 21;
    /// In place of a score: the search was stopped.
    const SCORE_STOPPED: i32 = -100;
    /// In place of a score: the column is full, or the book lacks the position.
    const SCORE_NONE: i32 = -1000;

    const PATH_BASELINE: u32 = 0;
    const PATH_AVX2: u32 = 1;

    /// A table's length is a multiple of this, so that slot and tag identify a position.
    const MIN_TABLE_WORDS: usize = 512;
    /// For each thread; see `asm/solver/ordering.inc`. They start as zeros.
    const HISTORY_BYTES: usize = 132 * 1024;
    const BUSY_MARKS: usize = 4096;
    /// With at most this many plies to the deadline, moves are neither ranked nor looked up.
    const SHALLOW_PLIES: usize = 5;
    /// With at most this many, they are ranked without the network.
    const NEAR_PLIES: usize = 11;

    /// Book keys hold positions of up to this many stones.
    const BOOK_MAX_STONES: usize = 14;
    /// Positions of up to this many have a slot, and need no key.
    const BOOK_RANKED_STONES: usize = 12;
    const BOOK_BLOCK_SLOTS: usize = 256;
    /// The longest Huffman code.
    const BOOK_CODE_BITS: usize = 10;
    /// Decoding a block reads no more than this many bytes from its start.
    const BOOK_BLOCK_REACH: usize = BOOK_BLOCK_SLOTS * BOOK_CODE_BITS / 8 + 4;
    /// A symbol is a score plus this, or 0 for an empty slot.
    const BOOK_SYMBOL_BIAS: i32 = MAX_SCORE + 1;
    const BOOK_SYMBOLS: usize = 2 * BOOK_SYMBOL_BIAS as usize;

    /// Hidden units of the move-ordering network; a multiple of 16.
    const HIDDEN: usize = 32;
    /// Rows, columns and diagonals of four cells or more, padded to whole vectors.
    const TUPLES: usize = 32;
    const USED_TUPLES: usize = 25;
    /// The ways to fill each tuple, added up, and one for the padding.
    const TUPLE_STATES: usize = 18_224;
    /// Bit numbers that a cell can have.
    const CELL_BITS: usize = 64;
}

structures! {
    /// A 7x6 position; see `asm/include/bitboard.inc`.
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    struct Bitboards {
        /// The stones of the side to move.
        mine: u64,
        theirs: u64,
    }

    /// Zeroed memory is an empty table.
    struct Table {
        entries: *mut u64,
        /// The number of the last word.
        last: u64,
    }

    #[derive(Debug, PartialEq, Eq)]
    #[repr(packed)]
    struct BookEntry {
        key: u32,
        score: i8,
    }

    /// What the next `BOOK_CODE_BITS` bits of a block begin with.
    struct BookCode {
        symbol: u8,
        length: u8,
    }

    /// Where the parts of a book file lie; see `docs/formats.md`. None needs to be aligned.
    struct Book {
        /// The first slot of each profile, and one more entry for the end of the last.
        directory: *const u32,
        profile_count: u64,
        /// Where in `data` each block starts.
        blocks: *const u32,
        block_count: u64,
        /// A table for each symbol that can come before. Needed only if there are blocks.
        codes: *const BookCode,
        data: *const u8,
        data_length: u64,
        /// Sorted by key.
        list: *const BookEntry,
        list_length: u64,
    }

    /// One thread's view of the solver, on cache lines of its own.
    #[repr(align(64))]
    struct Worker {
        /// For positions far from the deadline; shared between threads.
        far: Table,
        /// The start of `far`. Positions that are many and cheap keep to it, and leave the rest alone.
        middle: Table,
        /// For the rest; private, and small enough to stay in the cache. Its length is a power of two.
        near: Table,
        history: *mut u8,
        /// `BUSY_MARKS` words by which threads keep out of each other's way; null when alone.
        busy: *mut u64,
        /// The search stops when either byte is set, or soon after `nodes` reaches `node_limit`.
        cancelled: *const u8,
        finished: *const u8,
        nodes: u64,
        node_limit: u64,
        /// How often a move was put off, and a search abandoned, because of another thread.
        deferred: u64,
        dropped: u64,
        weights: *const Weights,
        local_weights: *const LocalWeights,
        /// Each of these three is null for none.
        guide: *const GuideWeights,
        book: *const Book,
        grid_book: *const GridBook,
        path: u32,
        /// The null-window search for the board in hand; null on 7x6, whose own takes `Bitboards`.
        search: Option<unsafe extern "C" fn(*mut Worker, *const Grid, i32) -> i32>,
        bounds: Bounds,
        /// Scratch: the stack frame to which a stopped search returns.
        root_frame: u64,
        /// For the safe moves at the root of a search that was stopped, from the left; the lowest is first.
        root_ranks: [i32; MAX_GRID_SIDE],
        /// Of the board in hand, unless that is 7x6.
        geometry: Geometry,
    }

    /// What the network knows of the side to move and the plies to the deadline.
    struct Context {
        output: [i16; HIDDEN],
        /// By the number of safe replies that the move leaves.
        bias: [[i16; HIDDEN]; COLUMNS + 1],
    }

    /// The move-ordering network, as `data/ordering.bin` holds it; see `asm/solver/network.inc`.
    #[repr(align(64))]
    struct Weights {
        states: [[i16; HIDDEN]; TUPLE_STATES],
        /// By plies to the deadline, then side.
        contexts: [[Context; 2]; CELLS + 1],
        /// By side, then cell: what a stone there adds to the state of each tuple.
        steps: [[[u16; TUPLES]; CELL_BITS]; 2],
        empty_board: [u16; TUPLES],
        /// The four tuples through each cell.
        crossing: [[u8; 4]; CELL_BITS],
    }
}
