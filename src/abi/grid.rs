//! The only form in which a position of any size reaches the solver.

use super::layout::{self, SCORE_NONE, Shape};
use super::{Bitboards, Board, Outcome, Side};

procedures! {
    pub fn grid_of_board(grid: *mut Grid, board: *const layout::Board) -> u32;
    pub fn grid_of_bitboards(grid: *mut Grid, position: *const Bitboards);
    pub fn bitboards_of_grid(position: *mut Bitboards, grid: *const Grid) -> u32;
    pub fn grid_stone(grid: *const Grid, column: u32, row: u32) -> u32;
    pub fn grid_landing(grid: *const Grid, column: u32) -> i32;
    pub fn grid_place(after: *mut Grid, before: *const Grid, cell: u32);
    pub fn grid_mirror(mirrored: *mut Grid, grid: *const Grid);
    pub fn grid_outcome(grid: *const Grid) -> u32;
    pub fn grid_key(grid: *const Grid) -> u128;
    pub fn grid_book_key(grid: *const Grid) -> u128;
    pub fn grid_immediate_score(position: *const Grid) -> i32;
    pub safe fn win_score(nth: u32, cells: u32) -> i32;
    pub safe fn plies_to_end(score: i32, stones: u32, cells: u32) -> u32;
}

/// A valid position, on a board that Connect Four has and that fits: no stone floats or lies off
/// the board, the sides have taken turns, and only the last mover can have a line. One comes only
/// from play, or from a board that the assembly has checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Grid(pub(super) layout::Grid);

impl Board {
    /// The position as the solver sees it, if this is Connect Four on a board that fits.
    pub fn grid(&self) -> Option<Grid> {
        let mut grid = Grid(layout::Grid::default());
        // SAFETY: it takes any valid board, and a grid that it refuses goes no further.
        (unsafe { grid_of_board(&mut grid, &self.0) } != 0).then_some(grid)
    }
}

impl Bitboards {
    pub fn grid(self) -> Grid {
        let mut grid = Grid(layout::Grid::default());
        // SAFETY: it fills in the whole grid, which is as valid as the bitboards are.
        unsafe { grid_of_bitboards(&mut grid, &self) };
        grid
    }
}

impl Grid {
    pub fn shape(&self) -> Shape {
        Shape { width: self.0.width, height: self.0.height, connect: self.0.connect }
    }

    pub fn width(&self) -> usize {
        self.0.width as usize
    }

    pub fn height(&self) -> usize {
        self.0.height as usize
    }

    pub fn stones(&self) -> usize {
        self.0.stones as usize
    }

    /// None unless this is 7x6 with four to connect.
    pub fn bitboards(&self) -> Option<Bitboards> {
        let mut position = Bitboards::default();
        // SAFETY: it writes the two words, which are as valid as the grid is.
        (unsafe { bitboards_of_grid(&mut position, self) } != 0).then_some(position)
    }

    /// Row 0 is the bottom one.
    pub fn owner(&self, column: usize, row: usize) -> Option<Side> {
        assert!(column < self.width() && row < self.height());
        // SAFETY: the cell is on the board.
        let code: u32 = unsafe { grid_stone(self, column as u32, row as u32) };
        code.checked_sub(1).map(|side| Side::BOTH[side as usize])
    }

    /// None if the column is full or the game is over.
    pub fn after(&self, column: usize) -> Option<Self> {
        assert!(column < self.width());
        // SAFETY: the column exists.
        let cell: u32 = unsafe { grid_landing(self, column as u32) }.try_into().ok()?;
        let mut after: Self = *self;
        // SAFETY: the cell is playable, and a move in a game that is not over leaves it valid.
        (self.outcome() == Outcome::Playing).then(|| unsafe { grid_place(&mut after, self, cell) })?;
        Some(after)
    }

    pub fn outcome(&self) -> Outcome {
        // SAFETY: it only reads the grid.
        Outcome::from_code(unsafe { grid_outcome(self) })
    }

    pub fn is_won(&self) -> bool {
        matches!(self.outcome(), Outcome::Won(_))
    }

    pub fn mirrored(&self) -> Self {
        let mut mirrored: Self = *self;
        // SAFETY: the two grids are different ones, and the rules are the same in a mirror.
        unsafe { grid_mirror(&mut mirrored, self) };
        mirrored
    }

    /// No other position on this board has it.
    pub fn key(&self) -> u128 {
        // SAFETY: it only reads the grid.
        unsafe { grid_key(self) }
    }

    /// The same for a position and its mirror image.
    pub fn book_key(&self) -> u128 {
        // SAFETY: it only reads the grid.
        unsafe { grid_book_key(self) }
    }

    /// The plies until the game ends with perfect play, if the position has this score.
    pub fn plies_to_end(&self, score: i32) -> u32 {
        plies_to_end(score, self.0.stones, self.0.width * self.0.height)
    }

    /// The score for the side that would move next, if the other has won.
    pub fn losers_score(&self) -> Option<i32> {
        self.is_won().then(|| -win_score(self.0.stones, self.0.width * self.0.height))
    }

    /// The score, if the game is over within two plies. Nobody has a line.
    pub fn immediate_score(&self) -> Option<i32> {
        // SAFETY: it only reads the grid.
        let score: i32 = unsafe { grid_immediate_score(self) };
        (score != SCORE_NONE).then_some(score)
    }
}
