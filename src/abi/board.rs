//! A position in any game.

use super::layout::{self, MOVE_TEXT_SIZE, Note, Shape};
use super::{Bitboards, Cell, Game, Level, Move, Outcome, Side, procedures, terminated};

/// A valid board: made by `new_board`, and changed only by legal moves or by cells that
/// `check_position` accepted.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Board(pub(super) layout::Board);

// SAFETY: its only pointer is to a constant table.
unsafe impl Send for Board {}
// SAFETY: nothing changes it, or its table, through a shared reference.
unsafe impl Sync for Board {}

impl Board {
    pub fn new(game: Game, shape: Shape) -> Result<Self, String> {
        let mut board = std::mem::MaybeUninit::<layout::Board>::uninit();
        let mut why = Note::blank();
        // SAFETY: it takes any shape, and writes the board before it reads it.
        if unsafe { procedures::new_board(board.as_mut_ptr(), game.0, &shape, &mut why) } == 0 {
            return Err(why.text());
        }
        // SAFETY: `new_board` has filled in all of it.
        Ok(Self(unsafe { board.assume_init() }))
    }

    pub fn game(&self) -> Game {
        // SAFETY: a valid board points at a constant table.
        Game(unsafe { &*self.0.game })
    }

    pub fn shape(&self) -> Shape {
        Shape { width: self.0.width, height: self.0.height, connect: self.0.connect }
    }

    pub fn cell_count(&self) -> usize {
        (self.0.width * self.0.height) as usize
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
        // SAFETY: the state of such a board begins with its bitboards, which are as valid as it is.
        self.game().can(layout::HAS_BITBOARDS).then(|| unsafe { state.read_unaligned() })
    }

    /// Cells are numbered in reading order.
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.cell_count());
        // SAFETY: the cell is on the board.
        Cell::from_code(unsafe { (self.game().0.cell)(&self.0, index as u32) })
    }

    pub fn cells(&self) -> Vec<Cell> {
        (0..self.cell_count()).map(|index| self.cell(index)).collect()
    }

    /// What the game has to say beneath the board.
    pub fn report(&self) -> Option<String> {
        let mut note = Note::blank();
        // SAFETY: it reads a board of its own game, and fills in the note.
        (unsafe { self.game().0.report?(&self.0, &mut note) } != 0).then(|| note.text())
    }

    /// How the game is played and won, whatever the way of entering a move.
    pub fn rules(&self) -> String {
        Note { format: self.game().0.rules, figures: [self.0.connect as i32, 0] }.text()
    }

    pub fn has_level(&self, level: Level) -> bool {
        // SAFETY: it only reads the board and its table.
        unsafe { procedures::level_exists(&self.0, level.0) != 0 }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves: [Move; layout::MAX_CELLS] = [0; layout::MAX_CELLS];
        // SAFETY: there is room for a move in every cell.
        let count: u32 = unsafe { procedures::legal_moves(&self.0, moves.as_mut_ptr()) };
        moves[..count as usize].to_vec()
    }

    pub fn check_move(&self, choice: Move) -> Result<(), String> {
        // SAFETY: any number is safe to ask about.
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
        // SAFETY: the buffer holds the text of any move below the number of cells.
        unsafe { (self.game().0.format_move)(&self.0, choice.into(), text.as_mut_ptr()) };
        terminated(&text)
    }

    pub fn after(&self, choice: Move) -> Result<Self, String> {
        self.check_move(choice)?;
        let mut board: Self = *self;
        // SAFETY: the move is legal.
        unsafe { procedures::play_move(&mut board.0, choice.into()) };
        Ok(board)
    }

    /// The cells once a legal move's piece is down, and after each wave that it sets off.
    pub fn stages(&self, choice: Move) -> Vec<Vec<Cell>> {
        assert!(self.check_move(choice).is_ok());
        let (mut board, game): (Self, &layout::Game) = (*self, self.game().0);
        // SAFETY: the move is legal, and the half-played board does not leave this function.
        unsafe { (game.place)(&mut board.0, choice.into()) };
        let mut stages: Vec<Vec<Cell>> = vec![board.cells()];
        // SAFETY: waves follow `place` until one returns 0, as in `play_move`.
        while game.wave.is_some_and(|wave| unsafe { wave(&mut board.0) } != 0) {
            stages.push(board.cells());
        }
        stages
    }
}
