//! The positions that a book covers, a layer of as many stones at a time.

use crate::abi::Grid;
use std::fmt::{self, Write};
use std::hash::Hash;

const MOVE_BITS: usize = 4;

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
    /// The layer one move on. Each form has its own, so that it is optimised whoever calls it.
    fn next_layer(parents: &[Line<Self>]) -> Vec<Line<Self>>;
    /// The most stones in a book that has every position of up to so many.
    fn deepest(complete_stones: usize) -> usize;
    /// The file of a book for this position's board.
    fn encode(self, entries: &[(Self, i8)], complete_stones: usize) -> Vec<u8>;
}

/// A position that is not over, and moves that lead to it.
#[derive(Clone, Copy)]
pub struct Line<F: BookPosition> {
    pub position: F,
    pub key: F::Key,
    /// The columns, with the last in the lowest bits.
    moves: F::Moves,
}

impl<F: BookPosition> Line<F> {
    /// None unless these columns are a game that is not over, and fits a book.
    pub fn of(empty: F, columns: impl IntoIterator<Item = usize>) -> Option<Self> {
        let (mut position, mut moves): (F, u128) = (empty, 0);
        for column in columns {
            (column < empty.columns() && position.stone_count() < F::MAX_STONES).then_some(())?;
            (position, moves) = (position.continued(column)?, moves << MOVE_BITS | column as u128);
        }
        Some(Self { position, key: position.to_key(), moves: moves.try_into().ok()? })
    }

    /// The same for what [`Display`](fmt::Display) writes.
    pub fn parse(empty: F, moves: &str) -> Option<Self> {
        Self::of(empty, moves.bytes().map(|name| name.wrapping_sub(first_name(empty)).into()))
    }

    /// None if the column is full, or the move ends the game.
    pub fn after(self, column: usize) -> Option<Self> {
        let position: F = self.position.continued(column)?;
        let moves: u128 = self.moves.into() << MOVE_BITS | column as u128;
        Some(Self { position, key: position.to_key(), moves: moves.try_into().ok()? })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        (0..self.position.columns()).filter_map(move |column| self.after(column))
    }

    /// A position that is over within two plies needs no search, and so no entry.
    pub fn needs_entry(&self) -> bool {
        self.position.quick_score().is_none()
    }
}

/// That of the left column: columns are digits, or letters if there are more than nine.
fn first_name(position: impl BookPosition) -> u8 {
    if position.columns() > 9 { b'a' } else { b'1' }
}

impl<F: BookPosition> fmt::Display for Line<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |later: usize| (self.moves.into() >> (later * MOVE_BITS)) as u8 % (1 << MOVE_BITS);
        let mut columns = (0..self.position.stone_count()).rev().map(column);
        columns.try_for_each(|column| f.write_char((first_name(self.position) + column).into()))
    }
}

/// Each position once, in key order, with one of each pair of mirror images.
pub fn distinct<F: BookPosition>(lines: impl Iterator<Item = Line<F>>) -> Vec<Line<F>> {
    let mut layer: Vec<Line<F>> = lines.collect();
    layer.sort_unstable_by_key(|line| (line.key, line.moves));
    layer.dedup_by_key(|line| line.key);
    layer.shrink_to_fit();
    layer
}
