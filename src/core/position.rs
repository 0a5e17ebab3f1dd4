mod any;

pub use any::{AnyPosition, Player};

use crate::Error;
use crate::abi::{Bitboards, Board};
use crate::core::reader::Reader;
use std::fmt;
use std::str::FromStr;

/// A position on the standard board, 7 columns by 6 rows, reached by legal moves.
///
/// It parses from the columns played, counted from 1 as people write them. [`play`](Self::play)
/// and [`Solver::analyze`](crate::Solver::analyze) count from 0, as arrays do. It also parses from
/// the other forms that the program reads, such as `d1 d2 e1`, a FEN, 42 cells or a drawn board;
/// JSON objects need the `json` feature. It displays as a drawn board. [`AnyPosition`] has the other sizes.
///
/// ```
/// use connect4::Position;
///
/// let position = Position::new().play(3)?.play(2)?;
/// assert_eq!(position, "43".parse()?);
/// assert_eq!(position, "1. d1 c1".parse()?);
/// assert_eq!(position.stones(), 2);
/// assert!("4444444".parse::<Position>().is_err());
/// # Ok::<(), connect4::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) AnyPosition);

impl Default for Position {
    fn default() -> Self {
        Self(AnyPosition(Bitboards::default().grid()))
    }
}

impl Position {
    /// The empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position after a stone is dropped in a column, from 0 to 6.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if there is no such column, it is full, or the game is over.
    pub fn play(self, column: usize) -> Result<Self, Error> {
        self.0.play(column).map(Self)
    }

    /// The number of stones on the board.
    pub fn stones(self) -> usize {
        self.0.stones()
    }

    /// Whether a side has four in a row, or the board is full.
    pub fn is_over(self) -> bool {
        self.0.is_over()
    }

    /// Whose stone is in a cell; `None` if it is empty, or off the board. Row 0 is the bottom one.
    pub fn cell(self, column: usize, row: usize) -> Option<Player> {
        self.0.cell(column, row)
    }

    /// The side whose turn it is, or would be if the game were not over.
    pub fn to_move(self) -> Player {
        self.0.to_move()
    }

    /// The columns that can be played, from left to right; none once the game is over.
    pub fn legal_moves(self) -> impl Iterator<Item = usize> {
        self.0.legal_moves()
    }

    /// The side that has four in a row.
    pub fn winner(self) -> Option<Player> {
        self.0.winner()
    }

    /// The position with its columns in reverse order, which has the same score.
    #[must_use]
    pub fn mirror(self) -> Self {
        Self(self.0.mirror())
    }

    /// A number that no other position has: [`AnyPosition::key`], which here needs 49 bits.
    pub fn key(self) -> u64 {
        self.0.key() as u64
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        AnyPosition::read(text, Reader::new(Board::standard()))?.try_into()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Position> for AnyPosition {
    fn from(position: Position) -> Self {
        position.0
    }
}

impl TryFrom<AnyPosition> for Position {
    type Error = Error;

    fn try_from(position: AnyPosition) -> Result<Self, Error> {
        let refusal = || Error::InvalidPosition("the board is not 7x6 with four to connect".into());
        (position.0.shape() == Self::new().0.0.shape()).then_some(Self(position)).ok_or_else(refusal)
    }
}
