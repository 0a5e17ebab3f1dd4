//! The computer as an opponent, for users of the library.

use super::Solver;
use crate::abi::{Board, Cell, Game, Level, Side};
use crate::{AnyPosition, Error};

impl AnyPosition {
    fn board(&self) -> Board {
        let places =
            (0..self.height()).rev().flat_map(|row| (0..self.width()).map(move |column| (column, row)));
        let cells: Vec<Cell> = places
            .map(|(column, row)| Cell { owner: self.0.owner(column, row), ..Cell::default() })
            .collect();
        let stones: u32 = self.stones() as u32;
        let empty = Board::new(Game::default(), self.0.shape()).expect("a position's shape is a board's");
        empty.with_cells(&cells, Side::after(stones), stones).expect("a position is reached by legal moves")
    }
}

impl Solver {
    /// The column, from 0, that a level plays. The same position and seed give the same one.
    ///
    /// ```
    /// use connect4::{Level, Position, Solver};
    ///
    /// let (mut solver, position): (Solver, Position) = (Solver::new()?, "12131".parse()?);
    /// for level in ["hard".parse()?, Level::rated(1500).unwrap()] {
    ///     assert_eq!(solver.choose(position, level, 7)?, 0);
    /// }
    /// # Ok::<(), connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] if the board lacks the level, and otherwise as for [`solve`](Self::solve).
    pub fn choose(
        &mut self,
        position: impl Into<AnyPosition>,
        level: Level,
        seed: u64,
    ) -> Result<usize, Error> {
        let position: AnyPosition = position.into();
        let board: Board = position.board();
        board.check_level(level).map_err(Error::InvalidOptions)?;
        if board.is_over() {
            return Err(Error::GameOver);
        }
        self.answer(&position, |scorer| board.choose(level, seed, scorer)).map(usize::from)
    }
}
