//! A position on any board that the solver can hold.

use crate::Error;
use crate::abi::layout::{GRID_BITS, Shape};
use crate::abi::{Board, Game, Grid, Level, Outcome, Side};
use crate::core::reader::cells::CellOrder;
use crate::core::reader::fen::{self, Pieces};
use crate::core::reader::{Reader, Refusal, stones};
use std::fmt;
use std::str::FromStr;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Player {
    fn of(side: Side) -> Self {
        [Self::X, Self::O][side as usize]
    }

    fn side(self) -> Side {
        Side::BOTH[self as usize]
    }
}

/// A position on a board of any size, with any number to connect, reached by legal moves.
///
/// Each side is from 4 to 16, and width × (height + 1) is at most 128. Columns count from 0 at the
/// left, and rows from 0 at the bottom. It displays as a drawn board, which it also parses from.
///
/// ```
/// use connect4::{AnyPosition, Player, Solver};
///
/// let position = AnyPosition::new(5, 4, 3)?.play(2)?;
/// assert_eq!(position, AnyPosition::parse("3", 5, 4, 3)?);
/// assert_eq!(position.cell(2, 0), Some(Player::X));
/// assert_eq!(Solver::new()?.solve_any_weak(&position)?, -1);
/// # Ok::<(), connect4::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyPosition(#[doc(hidden)] pub Grid);

impl Board {
    /// The position as the solver sees it. Fails, naming the limit, if the board is too large.
    #[doc(hidden)]
    pub fn solvable(&self) -> Result<Grid, String> {
        let (width, height): (usize, usize) = (self.width(), self.height());
        self.grid().ok_or_else(|| {
            format!(
                "{width}x{height} is too large to solve: width x (height + 1) is {}, and the limit is {GRID_BITS}",
                width * (height + 1)
            )
        })
    }
}

fn empty_board(width: usize, height: usize, connect: usize) -> Result<Board, Error> {
    // Zero would ask for the default.
    let [width, height, connect] =
        [width, height, connect].map(|figure| figure.clamp(1, u32::MAX as usize) as u32);
    let empty = Board::new(Game::default(), Shape { width, height, connect });
    empty.and_then(|empty| empty.solvable().map(|_| empty)).map_err(Error::InvalidPosition)
}

impl AnyPosition {
    /// The empty board.
    ///
    /// # Errors
    /// [`Error::InvalidPosition`] if a side is out of range, the board is too large, or `connect` is
    /// below 3 or longer than both sides.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, Error> {
        empty_board(width, height, connect)?.solvable().map(Self).map_err(Error::InvalidPosition)
    }

    /// A position in any of the forms that [`Position`](crate::Position) parses from. On a board
    /// over nine wide, moves are letters, or numbers with something between them.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::IllegalMove`] or [`Error::InvalidPosition`] for the text.
    pub fn parse(text: &str, width: usize, height: usize, connect: usize) -> Result<Self, Error> {
        Self::read(text, Reader::new(empty_board(width, height, connect)?))
    }

    /// As [`parse`](Self::parse), for a text whose cells are listed in this order. `size` is the width, the
    /// height and the number to connect; without it the board is 7x6, unless JSON names another.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn parse_cells(text: &str, order: CellOrder, size: Option<[usize; 3]>) -> Result<Self, Error> {
        let [width, height, connect] = size.unwrap_or([7, 6, 4]);
        let reader = Reader::new(empty_board(width, height, connect)?);
        Self::read(text, Reader { cells: Some(order), any_size: size.is_none(), ..reader })
    }

    /// The position whose stone in each column and row is the one that `cell` gives. X began, and
    /// the game may be over.
    ///
    /// ```
    /// use connect4::{AnyPosition, Player};
    ///
    /// let stone_at = |place| move |column, row| ((column, row) == place).then_some(Player::X);
    /// assert_eq!(AnyPosition::from_cells(7, 6, 4, stone_at((3, 0)))?, "4".parse()?);
    /// assert!(AnyPosition::from_cells(7, 6, 4, stone_at((3, 1))).is_err());
    /// # Ok::<(), connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::InvalidPosition`] with the cause if no game leads there.
    pub fn from_cells(
        width: usize,
        height: usize,
        connect: usize,
        mut cell: impl FnMut(usize, usize) -> Option<Player>,
    ) -> Result<Self, Error> {
        let empty: Board = empty_board(width, height, connect)?;
        let (mut owners, mut count): ([Option<Side>; GRID_BITS], usize) = ([None; GRID_BITS], 0);
        for row in (0..height).rev() {
            for column in 0..width {
                owners[count] = cell(column, row).map(Player::side);
                count += 1;
            }
        }
        if let Some(position) = empty.grid().and_then(|empty| empty.quickly_filled(&owners[..count])) {
            return Ok(Self(position));
        }
        let board: Board =
            stones::begun_by_x(&empty, owners[..count].iter().copied()).map_err(Error::InvalidPosition)?;
        stones::doubt(&board).map_or_else(|| board.solvable(), Err).map(Self).map_err(Error::InvalidPosition)
    }

    /// The position as the rules and the levels see it.
    pub(crate) fn board(self) -> Board {
        Board::new(Game::default(), self.0.shape())
            .expect("a position's shape is a board's")
            .filled_from(&self.0)
    }

    /// Columns that lead here from the empty board, though not always those that were played. `None`
    /// if no order is found, which takes a large board or a Kaggle observation that no game reaches.
    pub fn moves(self) -> Option<Vec<usize>> {
        Some(self.board().history().ok()??.into_iter().map(usize::from).collect())
    }

    /// Its rows from the top and the side to move, on one line, such as `7/7/7/7/3o3/2oxx2 x`.
    pub fn fen(self) -> String {
        fen::write(&self.board(), Pieces::XAndO)
    }

    pub(super) fn read(text: &str, reader: Reader) -> Result<Self, Error> {
        match reader.read_text(text) {
            Ok(reading) => reading.board.solvable().map(Self).map_err(Error::InvalidPosition),
            Err(Refusal::Move(bad)) => Err(Error::IllegalMove { number: bad.number, reason: bad.brief }),
            Err(refusal) => Err(Error::InvalidPosition(refusal.into())),
        }
    }

    /// The position after a stone is dropped in a column.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if there is no such column, it is full, or the game is over.
    pub fn play(self, column: usize) -> Result<Self, Error> {
        let after: Option<Grid> = (column < self.width()).then(|| self.0.after(column)).flatten();
        after.map(Self).ok_or_else(|| self.refusal_of(column))
    }

    /// Why a column cannot be played.
    fn refusal_of(self, column: usize) -> Error {
        let reason: String = if column >= self.width() {
            format!("there is no column with index {column}")
        } else if self.is_over() {
            "the game is already over".into()
        } else {
            format!("column {} is full", column + 1)
        };
        Error::IllegalMove { number: self.stones() + 1, reason }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.0.height()
    }

    /// How many in a row win.
    pub fn connect(self) -> usize {
        self.0.shape().connect as usize
    }

    /// The number of stones on the board.
    pub fn stones(self) -> usize {
        self.0.stones()
    }

    /// Whose stone is in a cell; `None` if it is empty, or off the board.
    pub fn cell(self, column: usize, row: usize) -> Option<Player> {
        (column < self.width() && row < self.height()).then(|| self.0.owner(column, row))?.map(Player::of)
    }

    /// The side whose turn it is, or would be if the game were not over.
    pub fn to_move(self) -> Player {
        Player::of(Side::after(self.stones() as u32))
    }

    /// The columns that can be played, from left to right; none once the game is over.
    pub fn legal_moves(self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&column| self.0.after(column).is_some())
    }

    /// The named levels that play on this board, weakest first.
    pub fn levels(self) -> Vec<Level> {
        self.board().levels()
    }

    /// The side that has made a line.
    pub fn winner(self) -> Option<Player> {
        if let Outcome::Won(side) = self.0.outcome() { Some(Player::of(side)) } else { None }
    }

    /// Whether a side has made a line, or the board is full.
    pub fn is_over(self) -> bool {
        self.0.outcome() != Outcome::Playing
    }

    /// The position with its columns in reverse order, which has the same score.
    #[must_use]
    pub fn mirror(self) -> Self {
        Self(self.0.mirrored())
    }

    /// A number that no other position on a board of this size has. Each column has `height + 1`
    /// bits, from the lowest: a 1 for each stone of the side to move, and a 1 above its top stone.
    pub fn key(self) -> u128 {
        self.0.key()
    }
}

/// On the standard board, unless the text is JSON that names its own.
impl FromStr for AnyPosition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, Reader { any_size: true, ..Reader::new(Board::standard()) })
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: usize| {
            let cell = |column: usize| self.0.owner(column, row).map_or(".".into(), |side| side.to_string());
            (0..self.width()).map(cell).collect::<Vec<String>>().join(" ")
        };
        f.write_str(&(0..self.height()).rev().map(row).collect::<Vec<String>>().join("\n"))
    }
}
