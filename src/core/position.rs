use crate::Error;
use crate::abi::layout::COLUMNS;
use crate::abi::{Bitboards, Board, Outcome, Side};
use crate::core::reader::{Reader, Refusal};
use std::str::FromStr;

/// A position on the standard board, 7 columns by 6 rows, reached by legal moves.
///
/// It parses from the columns played, counted from 1 as people write them. [`play`](Self::play)
/// and [`Solver::analyze`](crate::Solver::analyze) count from 0, as arrays do. It also parses from
/// the other forms that the program reads, such as `d1 d2 e1`, a FEN, 42 cells or a drawn board;
/// JSON objects need the `cli` feature.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Bitboards);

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
        if column >= COLUMNS {
            return Err(self.refuse(format!("there is no column with index {column}")));
        }
        if self.is_over() {
            return Err(self.refuse("the game is already over".into()));
        }
        self.0.after(column).map(Self).ok_or_else(|| self.refuse(format!("column {} is full", column + 1)))
    }

    /// The number of stones on the board.
    pub fn stones(self) -> usize {
        self.0.stones()
    }

    /// Whether a side has four in a row, or the board is full.
    pub fn is_over(self) -> bool {
        self.0.outcome() != Outcome::Playing
    }

    pub(crate) fn is_won(self) -> bool {
        matches!(self.0.outcome(), Outcome::Won(Side::X | Side::O))
    }

    fn refuse(self, reason: String) -> Error {
        Error::IllegalMove { number: self.stones() + 1, reason }
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Reader::new(Board::standard()).read_text(text) {
            Ok(reading) => Ok(Self(reading.board.bitboards().expect("the reader keeps to its board"))),
            Err(Refusal::Move(bad)) => Err(Error::IllegalMove { number: bad.number, reason: bad.brief }),
            Err(Refusal::Other(cause)) => Err(Error::InvalidPosition(cause)),
        }
    }
}
