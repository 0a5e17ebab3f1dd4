//! Positions by the million, in a few tens of bytes each.

use crate::abi::layout::MAX_GRID_SIDE;
use crate::abi::{Grid, Move};
use std::collections::{HashSet, TryReserveError};

const COLUMN_BITS: usize = 4;
const _: () = assert!(MAX_GRID_SIDE <= 1 << COLUMN_BITS);

/// Lists of equally many moves, two to a byte.
pub struct MoveLists {
    stones: usize,
    len: usize,
    bytes: Vec<u8>,
}

impl MoveLists {
    pub fn new(stones: usize) -> Self {
        Self { stones, len: 0, bytes: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn bytes_each(&self) -> usize {
        self.stones.div_ceil(2)
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.bytes.try_reserve_exact(more * self.bytes_each())
    }

    pub fn push(&mut self, moves: &[Move]) {
        assert_eq!(moves.len(), self.stones);
        let pack = |pair: &[Move]| pair.iter().rfold(0, |byte, &column| byte << COLUMN_BITS | column as u8);
        self.bytes.extend(moves.chunks(2).map(pack));
        self.len += 1;
    }

    pub fn get(&self, index: usize) -> Vec<Move> {
        let bytes: &[u8] = &self.bytes[index * self.bytes_each()..];
        let column = |ply: usize| (bytes[ply / 2] >> (ply % 2 * COLUMN_BITS)) % (1 << COLUMN_BITS);
        (0..self.stones).map(|ply| column(ply).into()).collect()
    }
}

/// The position after moves that have been played before.
pub fn replay(empty: Grid, moves: &[Move]) -> Grid {
    let position = moves.iter().try_fold(empty, |position, &column| position.after(column.into()));
    position.expect("the moves have been played")
}

/// Those of `Grid::book_key`, which a position shares with its mirror image.
pub enum Keys {
    Narrow(HashSet<u64>),
    Wide(HashSet<u128>),
}

impl Keys {
    pub fn new(empty: Grid) -> Self {
        match empty.width() * (empty.height() + 1) <= u64::BITS as usize {
            true => Self::Narrow(HashSet::new()),
            false => Self::Wide(HashSet::new()),
        }
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        match self {
            Self::Narrow(keys) => keys.try_reserve(more),
            Self::Wide(keys) => keys.try_reserve(more),
        }
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, key: u128) -> bool {
        match self {
            Self::Narrow(keys) => keys.insert(key.try_into().expect("the board fits in a word")),
            Self::Wide(keys) => keys.insert(key),
        }
    }
}
