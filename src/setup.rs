//! From the settings of a new game to its session.

use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Level, Seat, Session};
use crate::formats::quoted;
use std::fmt;
use std::str::FromStr;

/// `N` or `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn square(side: u32) -> Self {
        Self { width: side, height: side }
    }

    pub fn of(board: &Board) -> Self {
        Self { width: board.shape().width, height: board.shape().height }
    }

    pub fn shape(self) -> Shape {
        Shape { width: self.width, height: self.height, connect: 0 }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse::<u32>().ok().filter(|&side| side > 0);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size: Option<Self> = side(width).zip(side(height)).map(|(width, height)| Self { width, height });
        size.ok_or_else(|| format!("{} is not a size such as 5 or 9x7", quoted(text)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A game on a board. None asks for the game's default.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Variant {
    pub game: Game,
    pub size: Option<Size>,
    pub connect: Option<u32>,
}

impl Variant {
    pub fn board(self) -> Result<Board, String> {
        let shape: Shape = self.size.map(Size::shape).unwrap_or_default();
        Board::new(self.game, Shape { connect: self.connect.unwrap_or(0), ..shape })
    }
}

#[derive(Clone)]
pub struct Setup {
    pub variant: Variant,
    pub people: usize,
    /// Of as many of the people as are known.
    pub names: Vec<String>,
    pub level: Level,
    pub seed: u64,
    /// Moves to start from.
    pub opening: String,
}

impl Setup {
    /// Either side may have to defend, so both are the perfect computer.
    pub fn for_puzzles(seed: u64) -> Self {
        Self {
            variant: Variant::default(),
            people: 0,
            names: Vec::new(),
            level: Level::PERFECT,
            seed,
            opening: String::new(),
        }
    }

    /// The people are seated first; who is X is decided afterwards.
    pub fn session(&self) -> Result<Session, String> {
        let board: Board = self.variant.board()?;
        board.check_level(self.level)?;
        let mut session = Session::new(&board, self.seed);
        session.set_seats([0, 1].map(|index: usize| match index < self.people {
            true => Seat::Person(self.names.get(index).cloned().unwrap_or_default()),
            false => Seat::Computer(self.level),
        }))?;
        session.play_list(self.opening.as_bytes()).map_err(|error| format!("--moves: {error}"))?;
        Ok(session)
    }
}
