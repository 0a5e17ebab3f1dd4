//! Boards as the arrays that networks take, and positions from such arrays.

use super::layout::{self, GRID_BITS, View};
use super::{Board, Grid, Side};

procedures! {
    pub fn view_of_grid(view: *mut View, grid: *const Grid);
    pub fn grid_of_view(grid: *mut Grid, view: *const View) -> u32;
    pub fn board_of_grid(board: *mut layout::Board, grid: *const Grid);
    pub fn write_observations(out: *mut u8, first: *const View, stride: usize, count: usize, board: *const Grid, encoding: u32);
}

/// How an array holds a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Encoding {
    /// Two bytes a cell, in rows from the top: whether the observer has it, and whether the other side has.
    Observer = layout::ENCODING_OBSERVER,
    /// A byte a cell, in rows from the top: 0 if it is empty, 1 for X and 2 for O.
    Marks = layout::ENCODING_MARKS,
    /// Three planes of `f32`, in rows from the bottom: X's cells, O's, and the empty ones.
    Players = layout::ENCODING_PLAYERS,
}

impl Encoding {
    /// What one cell takes.
    pub fn bytes_per_cell(self) -> usize {
        match self {
            Self::Observer => 2,
            Self::Marks => 1,
            Self::Players => 3 * size_of::<f32>(),
        }
    }
}

const BLANK: View = View { cells: [[0; 2]; GRID_BITS], observer: 0 };

impl Grid {
    pub(super) fn view(&self) -> View {
        let mut view: View = BLANK;
        // SAFETY: a view has room for any grid.
        unsafe { view_of_grid(&mut view, self) };
        view
    }

    /// Writes what the side to move sees.
    pub fn observe(&self, encoding: Encoding, out: &mut [u8]) {
        assert_eq!(out.len(), self.width() * self.height() * encoding.bytes_per_cell());
        // SAFETY: there is one view, of this board, and room for it.
        unsafe { write_observations(out.as_mut_ptr(), &self.view(), 0, 1, self, encoding as u32) };
    }

    /// This empty board with stones in reading order, if a game that leads there is soon found.
    pub fn quickly_filled(mut self, owners: &[Option<Side>]) -> Option<Self> {
        assert!(self.stones() == 0 && owners.len() == self.width() * self.height());
        let mut view: View = BLANK;
        for (cell, &owner) in view.cells.iter_mut().zip(owners) {
            *cell = Side::BOTH.map(|side| u8::from(owner == Some(side)));
        }
        // SAFETY: the grid is empty, no cell has two stones, and a grid that it doubts goes no further.
        (unsafe { grid_of_view(&mut self, &view) } != 0).then_some(self)
    }
}

impl Board {
    /// This empty board of Connect Four, with the stones of a position of its shape.
    pub fn filled_from(mut self, position: &Grid) -> Self {
        assert!(self.game().can(layout::HAS_SOLVER) && self.plies() == 0 && self.shape() == position.shape());
        // SAFETY: the board is as it must be, and the position is valid.
        unsafe { board_of_grid(&mut self.0, position) };
        self
    }
}
