//! The assembly's rules, as the tuner needs them.

use crate::layout::{Bitboards, Grid, Shape};

#[derive(Default)]
#[repr(C, align(16))]
struct Cells([u64; 2]);

unsafe extern "C" {
    #[link_name = "c4_empty_grid"]
    fn empty_grid(grid: &mut Grid, shape: &Shape) -> u32;
    #[link_name = "c4_grid_landing"]
    fn grid_landing(grid: &Grid, column: u32) -> i32;
    #[link_name = "c4_grid_place"]
    fn grid_place(after: &mut Grid, before: &Grid, cell: u32);
    #[link_name = "c4_grid_mirror"]
    fn grid_mirror(image: &mut Grid, grid: &Grid);
    #[link_name = "c4_grid_safe_moves"]
    fn grid_safe_moves(grid: &Grid, moves: &mut Cells) -> u32;
    #[link_name = "c4_bitboards_of_grid"]
    fn bitboards_of_grid(position: &mut Bitboards, grid: &Grid) -> u32;
}

// The tuner plays only safe moves, so the side to move can never win at once.
impl Grid {
    pub fn empty((width, height): (u32, u32)) -> Self {
        let mut grid = Self::default();
        // SAFETY: the designs name only sizes that the game has.
        assert_ne!(unsafe { empty_grid(&mut grid, &Shape { width, height, connect: 4 }) }, 0);
        grid
    }

    pub fn cells(&self) -> u32 {
        self.width * self.height
    }

    pub fn safe_columns(&self) -> Vec<u32> {
        let mut moves = Cells::default();
        // SAFETY: it writes one set.
        unsafe { grid_safe_moves(self, &mut moves) };
        let moves: u128 = u128::from(moves.0[0]) | u128::from(moves.0[1]) << 64;
        let stride: u32 = self.height + 1;
        (0..self.width).filter(|column| moves >> (column * stride) & ((1 << stride) - 1) != 0).collect()
    }

    pub fn after(&self, column: u32) -> Self {
        let mut after = Self::default();
        // SAFETY: the column is one of the safe ones.
        unsafe { grid_place(&mut after, self, grid_landing(self, column) as u32) };
        after
    }

    pub fn mirrored(&self) -> Self {
        let mut image = Self::default();
        // SAFETY: it writes one grid.
        unsafe { grid_mirror(&mut image, self) };
        image
    }

    pub fn bitboards(&self) -> Bitboards {
        let mut position = Bitboards::default();
        // SAFETY: it writes the two words.
        assert_ne!(unsafe { bitboards_of_grid(&mut position, self) }, 0);
        position
    }

    /// The plies until the stone that settles whether the score is at least `target`.
    pub fn plies_left(&self, target: i32) -> i32 {
        let plies: i32 = (self.cells() - self.stones) as i32 + 2 - 2 * target.max(1 - target);
        plies - ((plies ^ i32::from(target > 0)) & 1)
    }
}
