//! What differs between the book of 7x6, which is packed tight, and that of any other board.

use super::encode::{encode, encode_list};
use crate::abi::layout::{BOOK_MAX_STONES, BookEntry, COLUMNS, GridBookEntry, MAX_GRID_SCORE, MAX_SCORE};
use crate::abi::{Bitboards, Grid, Outcome};
use std::hash::Hash;

/// A position as a book knows it. A build holds millions, so 7x6 has a small form of its own.
pub trait BookPosition: Copy + Send + 'static {
    /// The same for a position and its mirror image.
    type Key: Copy + Ord + Hash + Send;
    /// Has four bits for each of `MAX_STONES` columns.
    type Moves: Copy + Ord + Send + Into<u128> + TryFrom<u128>;

    const MAX_STONES: usize;
    const MAX_SCORE: i32;
    const MAX_BYTES: usize;
    /// Of an entry beyond the complete layers.
    const ENTRY_BYTES: usize;

    /// The grid is on a board that has this form.
    fn of(grid: Grid) -> Self;
    fn to_grid(self) -> Grid;
    fn to_key(self) -> Self::Key;
    fn columns(self) -> usize;
    fn stone_count(self) -> usize;
    /// None if the column is full, or the move ends the game.
    fn continued(self, column: usize) -> Option<Self>;
    /// The score, if the game is over within two plies.
    fn quick_score(self) -> Option<i32>;
    /// The most stones in a book that has every position of up to so many.
    fn deepest(complete_stones: usize) -> usize;
    /// The file of a book for this position's board.
    fn encode(self, entries: &[(Self, i8)], complete_stones: usize) -> Vec<u8>;
}

impl BookPosition for Bitboards {
    type Key = u32;
    type Moves = u64;

    const MAX_STONES: usize = BOOK_MAX_STONES;
    const MAX_SCORE: i32 = MAX_SCORE;
    const MAX_BYTES: usize = 6 << 20;
    const ENTRY_BYTES: usize = size_of::<BookEntry>();

    fn of(grid: Grid) -> Self {
        grid.bitboards().expect("the board is the standard one")
    }

    fn to_grid(self) -> Grid {
        self.grid()
    }

    fn to_key(self) -> u32 {
        self.book_key()
    }

    fn columns(self) -> usize {
        COLUMNS
    }

    fn stone_count(self) -> usize {
        self.stones()
    }

    fn continued(self, column: usize) -> Option<Self> {
        self.after(column).filter(|after| after.outcome() == Outcome::Playing)
    }

    fn quick_score(self) -> Option<i32> {
        self.immediate_score()
    }

    fn deepest(_: usize) -> usize {
        BOOK_MAX_STONES
    }

    fn encode(self, entries: &[(Self, i8)], complete_stones: usize) -> Vec<u8> {
        encode(entries, complete_stones)
    }
}

impl BookPosition for Grid {
    type Key = u128;
    type Moves = u128;

    const MAX_STONES: usize = 32;
    const MAX_SCORE: i32 = MAX_GRID_SCORE;
    const MAX_BYTES: usize = 512 << 20;
    const ENTRY_BYTES: usize = size_of::<GridBookEntry>();

    fn of(grid: Grid) -> Self {
        grid
    }

    fn to_grid(self) -> Grid {
        self
    }

    fn to_key(self) -> u128 {
        self.book_key()
    }

    fn columns(self) -> usize {
        self.width()
    }

    fn stone_count(self) -> usize {
        self.stones()
    }

    fn continued(self, column: usize) -> Option<Self> {
        self.after(column).filter(|after| after.outcome() == Outcome::Playing)
    }

    fn quick_score(self) -> Option<i32> {
        self.immediate_score()
    }

    fn deepest(complete_stones: usize) -> usize {
        (complete_stones + 2).min(Self::MAX_STONES)
    }

    fn encode(self, entries: &[(Self, i8)], complete_stones: usize) -> Vec<u8> {
        encode_list(self.shape(), entries, complete_stones)
    }
}
