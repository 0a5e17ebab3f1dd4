//! The positions that a book covers, a layer of as many stones at a time.

use crate::Position;
use crate::abi::Bitboards;
use crate::abi::layout::{BOOK_MAX_STONES, COLUMNS};
use std::fmt;

/// A position that is not over, and moves that lead to it.
#[derive(Clone, Copy)]
pub struct Line {
    pub position: Bitboards,
    pub key: u32,
    /// The columns, counted from 1, as decimal digits.
    moves: u64,
}

impl Line {
    /// None unless the text is the columns of a game that is not over, and fits a book.
    pub fn parse(moves: &str) -> Option<Self> {
        let empty = Self { position: Bitboards::default(), key: 0, moves: 0 };
        let position: Position = moves.parse().ok().filter(|_| moves.len() <= BOOK_MAX_STONES)?;
        let is_plain: bool = position.stones() == moves.len() && !position.is_over();
        match moves {
            "" => Some(empty),
            _ if is_plain => {
                Some(Self { position: position.0, key: position.0.book_key(), moves: moves.parse().ok()? })
            }
            _ => None,
        }
    }

    /// None if the column is full, or the move ends the game.
    pub fn after(self, column: usize) -> Option<Self> {
        let position: Bitboards = self.position.after(column).filter(|&after| !Position(after).is_over())?;
        Some(Self { position, key: position.book_key(), moves: self.moves * 10 + column as u64 + 1 })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        (0..COLUMNS).filter_map(move |column| self.after(column))
    }

    /// A position that is over within two plies needs no search, and so no entry.
    pub fn needs_entry(&self) -> bool {
        self.position.immediate_score().is_none()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves == 0 { Ok(()) } else { self.moves.fmt(f) }
    }
}

/// Each position once, in key order, with one of each pair of mirror images.
pub fn distinct(lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let mut layer: Vec<Line> = lines.collect();
    layer.sort_unstable_by_key(|line| (line.key, line.moves));
    layer.dedup_by_key(|line| line.key);
    layer.shrink_to_fit();
    layer
}

/// The layer one move on.
pub fn next_layer(parents: &[Line]) -> Vec<Line> {
    distinct(parents.iter().copied().flat_map(Line::children))
}
