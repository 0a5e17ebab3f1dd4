//! The assembly's bitboard procedures, as the tuner needs them.

use crate::layout::{Bitboards, CELLS, COLUMNS};

unsafe extern "C" {
    #[link_name = "c4_bitboard_safe_moves"]
    safe fn bitboard_safe_moves(mine: u64, theirs: u64) -> u64;
    #[link_name = "c4_bitboard_playable"]
    safe fn bitboard_playable(mine: u64, theirs: u64) -> u64;
}

impl Bitboards {
    pub fn stones(self) -> usize {
        (self.mine | self.theirs).count_ones() as usize
    }

    pub fn safe_moves(self) -> u64 {
        bitboard_safe_moves(self.mine, self.theirs)
    }

    pub fn safe_columns(self) -> Vec<usize> {
        let moves: [u8; 8] = self.safe_moves().to_le_bytes();
        (0..COLUMNS).filter(|&column| moves[column] != 0).collect()
    }

    /// The cell that a stone dropped in this column fills.
    pub fn landing(self, column: usize) -> usize {
        (bitboard_playable(self.mine, self.theirs) & 0xff << (8 * column)).trailing_zeros() as usize
    }

    pub fn after(self, column: usize) -> Self {
        Self { mine: self.theirs, theirs: self.mine | 1 << self.landing(column) }
    }

    pub fn mirrored(self) -> Self {
        Self { mine: self.mine.swap_bytes() >> 8, theirs: self.theirs.swap_bytes() >> 8 }
    }

    /// The plies until the stone that settles whether the score is at least `target`.
    pub fn plies_left(self, target: i32) -> i32 {
        let plies: i32 = CELLS as i32 + 2 - 2 * target.max(1 - target) - self.stones() as i32;
        plies - ((plies ^ i32::from(target > 0)) & 1)
    }
}
