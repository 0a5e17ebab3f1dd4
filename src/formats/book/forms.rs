//! What differs between the book of 7x6, which is packed tight, and that of any other board.

use super::encode::{encode, encode_list};
use super::lines::{BookPosition, Line, distinct};
use crate::abi::layout::{BOOK_MAX_STONES, BookEntry, COLUMNS, GridBookEntry, MAX_GRID_SCORE, MAX_SCORE};
use crate::abi::{Bitboards, Grid, Outcome};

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

    fn next_layer(parents: &[Line<Self>]) -> Vec<Line<Self>> {
        distinct(parents.iter().copied().flat_map(Line::children))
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

    fn next_layer(parents: &[Line<Self>]) -> Vec<Line<Self>> {
        distinct(parents.iter().copied().flat_map(Line::children))
    }

    fn deepest(complete_stones: usize) -> usize {
        (complete_stones + 2).min(Self::MAX_STONES)
    }

    fn encode(self, entries: &[(Self, i8)], complete_stones: usize) -> Vec<u8> {
        encode_list(self.shape(), entries, complete_stones)
    }
}
