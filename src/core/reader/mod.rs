//! The one reader of positions, for the program and the library. `docs/input.md` has the grammars.
//!
//! Reading takes three steps: finding the part of a text that is the position, as [`Written`];
//! checking what was assumed against the other rows, in a [`Survey`]; and playing it out. Which
//! moves are legal and which boards can be reached is the assembly's business.

pub mod cells;
pub mod drawing;
pub mod fen;
pub mod fields;
#[cfg(feature = "json")]
pub mod json;
mod line;
pub mod move_list;
pub mod numbers;
pub mod record;
pub mod stones;
pub mod survey;

use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Move, Session, Side};
use cells::{CellOrder, CellRow};
use fields::{is_json, is_number};
use move_list::BadMove;
use std::fmt;
use survey::Survey;

/// What must be known to read a position, beyond its text.
#[derive(Clone, Copy)]
pub struct Reader {
    /// The game and the size.
    pub empty: Board,
    /// Whether columns count from 0.
    pub zero_based: bool,
    /// The side to move on a board that does not say.
    pub to_move: Option<Side>,
    /// The order of a board's cells, if it is not the usual one for their form.
    pub cells: Option<CellOrder>,
    /// Whether JSON that gives another size is read on that board, rather than refused.
    pub any_size: bool,
}

/// The text of one position.
pub enum Written<'a> {
    Moves(&'a str),
    Fen(&'a str),
    Json(&'a str),
    Cells(CellRow<'a>),
}

/// The position in a row and what follows it, or why there is none.
pub type Located<'a> = Result<(Written<'a>, &'a str), Refusal>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Moves,
    /// Only the stones were given, so the order of the moves is a guess.
    Board,
    /// A board from Kaggle, with its `id` as JSON.
    Observation(Option<String>),
}

/// A position that has been read.
pub struct Reading {
    /// X is always the side that began.
    pub board: Board,
    /// From the empty board; none if no order is known.
    pub moves: Vec<Move>,
    pub source: Source,
    /// What the text called the side that began.
    pub began: Side,
    /// What was assumed, or is amiss, for the user to be told.
    pub note: Option<String>,
}

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Move(BadMove),
    /// It could be either of two, which casts doubt on the rest of its file.
    Ambiguous(String),
    Other(String),
}

impl Reader {
    pub fn new(empty: Board) -> Self {
        Self { empty, zero_based: false, to_move: None, cells: None, any_size: false }
    }

    /// Whether a move is a column, as most forms require.
    pub fn has_columns(&self) -> bool {
        self.empty.game().has_column_moves()
    }

    /// The form of a text that is all one position, such as a table's cell.
    pub fn written<'a>(&self, text: &'a str) -> Result<Written<'a>, String> {
        let text: &str = text.trim();
        Ok(if text.len() < self.empty.cell_count() && is_number(text) {
            Written::Moves(text)
        } else if is_json(text) {
            Written::Json(text)
        } else if fen::starts(text) {
            Written::Fen(text)
        } else if let Some(row) = self.find_cells(text) {
            Written::Cells(self.exactly(row?)?)
        } else {
            Written::Moves(text)
        })
    }

    /// A position on its own, with nothing to check it against.
    pub fn read(&self, position: &Written) -> Result<Reading, Refusal> {
        match position {
            Written::Moves(list) => self.read_moves(list),
            Written::Fen(text) => Ok(self.read_fen(text)?),
            Written::Cells(row) => Ok(self.read_stones(&self.stones_of(row, 0)?)?),
            #[cfg(feature = "json")]
            Written::Json(text) => self.read_json(text),
            #[cfg(not(feature = "json"))]
            Written::Json(_) => {
                Err("reading a JSON object needs this crate's `json` feature".to_owned().into())
            }
        }
    }

    /// One position in any form, as it is typed or pasted.
    pub fn read_text(&self, text: &str) -> Result<Reading, Refusal> {
        let trimmed: &str = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !trimmed.contains(['\n', '\r']) || is_json(trimmed) {
            return Survey::read_alone(self, trimmed);
        }
        if record::games(trimmed).is_some_and(|games| games.count() > 1) {
            return Err("this holds several games: give one, or choose it in `review` with --game-number"
                .to_owned()
                .into());
        }
        if record::is_numbered(trimmed) || record::tag(trimmed).is_some() {
            return self.read_moves(trimmed);
        }
        self.read_drawing(text).or_else(|refusal| match drawing::opens_list(trimmed) {
            true => Survey::read_alone(self, trimmed),
            false => Err(refusal.cause.into()),
        })
    }
}

impl Reading {
    fn of_moves(board: Board, moves: Vec<Move>) -> Self {
        Self { board, moves, source: Source::Moves, began: Side::X, note: None }
    }

    /// Whether `moves` lead to the board.
    pub fn has_history(&self) -> bool {
        self.moves.len() == self.board.plies()
    }

    /// For uses that need the game, and not only its last position.
    pub fn require_history(self) -> Result<Self, String> {
        match self.has_history() {
            true => Ok(self),
            false => Err("no moves are known that lead to this board: give the moves instead".into()),
        }
    }

    pub fn empty_board(&self) -> Board {
        self.board.emptied(self.board.shape()).expect("a board of this shape exists")
    }

    /// The game so far. Without a history, it starts at the board.
    pub fn session(&self) -> Session {
        let mut session = Session::new(&if self.has_history() { self.empty_board() } else { self.board }, 0);
        self.play_on(&mut session);
        session
    }

    /// The session is at the empty board.
    pub fn play_on(&self, session: &mut Session) {
        for &choice in &self.moves {
            session.play(choice).expect("the moves were legal when they were read");
        }
    }
}

impl Board {
    /// An empty board of the same game. It goes by the name, as one size may have its own table.
    pub fn emptied(&self, shape: Shape) -> Result<Self, String> {
        Self::new(Game::named(self.game().name()).expect("every game is listed"), shape)
    }
}

impl Session {
    /// Plays, from the empty board, the moves of a position in any form.
    pub fn play_list(&mut self, text: &[u8]) -> Result<(), String> {
        assert!(self.board().plies() == 0);
        let reading: Reading = Reader::new(*self.board()).read_text(&String::from_utf8_lossy(text))?;
        reading.require_history()?.play_on(self);
        Ok(())
    }
}

impl Refusal {
    /// In few words, for the library and for files of many positions.
    pub fn brief(&self) -> String {
        match self {
            Self::Move(bad) => format!("move {}: {}", bad.number, bad.brief),
            Self::Ambiguous(cause) | Self::Other(cause) => cause.clone(),
        }
    }
}

/// A bad move is explained as at the prompt.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(bad) => write!(f, "move {} ({}): {}", bad.number, bad.quoted, bad.sentence),
            Self::Ambiguous(cause) | Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

impl From<Refusal> for String {
    fn from(refusal: Refusal) -> Self {
        refusal.to_string()
    }
}
