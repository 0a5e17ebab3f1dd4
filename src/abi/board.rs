//! A position in any game.

use super::layout::{self, MOVE_TEXT_SIZE, Note, Shape};
use super::{Bitboards, Game, Level, procedures, terminated};
use std::fmt;

/// A column or a cell, as the game numbers them.
pub type Move = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    X,
    O,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> char {
        ['X', 'O'][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won(Side),
    Drawn,
}

impl Outcome {
    pub(super) fn from_code(code: u32) -> Self {
        match code {
            layout::PLAYING => Self::Playing,
            layout::X_WON => Self::Won(Side::X),
            layout::O_WON => Self::Won(Side::O),
            _ => Self::Drawn,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub owner: Option<Side>,
    /// 0 in games that do not stack pieces.
    pub count: u32,
    pub winning: bool,
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Board(pub(super) layout::Board);

// SAFETY: its only pointer is to a constant table.
unsafe impl Send for Board {}
unsafe impl Sync for Board {}

// SAFETY, for the calls below: a `Board` was made by `new_board` and changed only by legal moves
// or by `with_cells`, and each buffer has the size that the procedure asks for.
impl Board {
    pub fn new(game: Game, shape: Shape) -> Result<Self, String> {
        let mut board = std::mem::MaybeUninit::<layout::Board>::uninit();
        let mut why = Note::blank();
        match unsafe { procedures::new_board(board.as_mut_ptr(), game.0, &shape, &mut why) } {
            0 => Err(why.text()),
            _ => Ok(Self(unsafe { board.assume_init() })),
        }
    }

    /// The empty 7x6 Connect Four board.
    pub fn standard() -> Self {
        Self::new(Game::default(), Shape::default()).expect("a game has its default shape")
    }

    pub fn game(&self) -> Game {
        Game(unsafe { &*self.0.game })
    }

    pub fn shape(&self) -> Shape {
        Shape { width: self.0.width, height: self.0.height, connect: self.0.connect }
    }

    pub fn width(&self) -> usize {
        self.0.width as usize
    }

    pub fn height(&self) -> usize {
        self.0.height as usize
    }

    pub fn cell_count(&self) -> usize {
        self.width() * self.height()
    }

    pub fn turn(&self) -> Side {
        Side::BOTH[self.0.turn as usize]
    }

    pub fn plies(&self) -> usize {
        self.0.plies as usize
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::from_code(self.0.outcome)
    }

    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Playing
    }

    pub fn last_cell(&self) -> Option<usize> {
        self.0.last_cell.try_into().ok()
    }

    pub fn is_solved(&self) -> bool {
        self.0.solved_by != layout::UNSOLVED
    }

    /// The position as the solver sees it, if this is the standard board.
    pub fn bitboards(&self) -> Option<Bitboards> {
        let state: *const Bitboards = self.0.state.as_ptr().cast();
        (self.0.solved_by == layout::SOLVED_BY_SOLVER).then(|| unsafe { state.read_unaligned() })
    }

    /// Cells are numbered in reading order.
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.cell_count());
        let contents: u32 = unsafe { (self.game().0.cell)(&self.0, index as u32) };
        Cell {
            owner: (contents & layout::CELL_OWNER).checked_sub(1).map(|side| Side::BOTH[side as usize]),
            count: contents >> layout::CELL_COUNT_SHIFT,
            winning: contents & layout::CELL_WINNING != 0,
        }
    }

    /// What the game has to say beneath the board.
    pub fn report(&self) -> Option<String> {
        let mut note = Note::blank();
        (unsafe { self.game().0.report?(&self.0, &mut note) } != 0).then(|| note.text())
    }

    pub fn has_level(&self, level: Level) -> bool {
        unsafe { procedures::level_exists(&self.0, level.0) != 0 }
    }

    pub fn levels(&self) -> Vec<Level> {
        Level::all().filter(|&level| self.has_level(level)).collect()
    }

    #[cfg(any(test, fuzzing))]
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves: [Move; layout::MAX_CELLS] = [0; layout::MAX_CELLS];
        let count: u32 = unsafe { procedures::legal_moves(&self.0, moves.as_mut_ptr()) };
        moves[..count as usize].to_vec()
    }

    pub fn check_move(&self, choice: Move) -> Result<(), String> {
        let format = unsafe { procedures::refuse_move(&self.0, choice.into()) };
        if format.is_null() {
            Ok(())
        } else {
            Err(Note { format, figures: [i32::from(choice) + 1, 0] }.text())
        }
    }

    pub fn move_text(&self, choice: Move) -> String {
        assert!(usize::from(choice) < self.cell_count());
        let mut text: [u8; MOVE_TEXT_SIZE] = [0; MOVE_TEXT_SIZE];
        unsafe { (self.game().0.format_move)(&self.0, choice.into(), text.as_mut_ptr()) };
        terminated(&text)
    }

    /// The move as it is named in a sentence: "column 3", or "1,3".
    pub fn move_name(&self, choice: Move) -> String {
        format!("{}{}", self.game().move_noun(), self.move_text(choice))
    }

    pub fn after(&self, choice: Move) -> Result<Self, String> {
        self.check_move(choice)?;
        let mut board: Self = *self;
        unsafe { procedures::play_move(&mut board.0, choice.into()) };
        Ok(board)
    }

    /// The cells once a legal move's piece is down, and after each wave that it sets off.
    pub fn stages(&self, choice: Move) -> Vec<Vec<Cell>> {
        assert!(self.check_move(choice).is_ok());
        let (mut board, game): (Self, &layout::Game) = (*self, self.game().0);
        unsafe { (game.place)(&mut board.0, choice.into()) };
        let mut stages: Vec<Vec<Cell>> = vec![board.cells()];
        while game.wave.is_some_and(|wave| unsafe { wave(&mut board.0) } != 0) {
            stages.push(board.cells());
        }
        stages
    }

    pub fn cells(&self) -> Vec<Cell> {
        (0..self.cell_count()).map(|index| self.cell(index)).collect()
    }
}
