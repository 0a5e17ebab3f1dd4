//! From the settings of a new game to its session.

use crate::abi::layout::Shape;
use crate::abi::{Board, First, Game, Level, Seat, Session, Side};
use crate::core::reader::cells::CellOrder;
use crate::core::reader::{Reader, Reading};
pub use crate::core::size::Size;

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

/// Who is X: whoever a flag says. Without one, equals stay as they are seated; None is left for a
/// person against the computer, who has a choice.
pub fn who_starts(people: usize, flag: Option<First>) -> Option<First> {
    flag.or((people != 1).then_some(First::AsSeated))
}

/// A position to start from, as it was given. It is read only once the board is known.
#[derive(Clone, Default)]
pub struct GivenPosition {
    pub text: String,
    pub zero_based: bool,
    pub to_move: Option<Side>,
    pub cells: Option<CellOrder>,
}

impl GivenPosition {
    pub fn read(&self, empty: Board) -> Result<Reading, String> {
        let reader = Reader {
            zero_based: self.zero_based,
            to_move: self.to_move,
            cells: self.cells,
            ..Reader::new(empty)
        };
        reader.read_text(&self.text)?.require_history()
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
    pub opening: GivenPosition,
}

impl Setup {
    /// The people are seated first; who is X is decided afterwards.
    pub fn session(&self) -> Result<Session, String> {
        let board: Board = self.variant.board()?;
        board.check_level(self.level)?;
        let mut session = Session::new(&board, self.seed);
        session.set_seats([0, 1].map(|index: usize| match index < self.people {
            true => Seat::Person(self.names.get(index).cloned().unwrap_or_default()),
            false => Seat::Computer(self.level),
        }))?;
        self.opening.read(board).map_err(|error| format!("--moves: {error}"))?.play_on(&mut session);
        session.note_opening();
        Ok(session)
    }
}
