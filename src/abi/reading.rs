//! Moves read from text, and boards set up cell by cell.

use super::layout::{self, CELLS, HISTORY_SCRATCH_SIZE, ListError, Note};
use super::memory::lend;
use super::{Board, Cell, Move, Session, Side};
use crate::core::text::quoted;

procedures! {
    pub fn read_move(board: *const layout::Board, text: *const u8, length: usize, why: *mut Note) -> i32;
    pub fn check_position(board: *mut layout::Board) -> u32;
    pub fn find_history(board: *const layout::Board, columns: *mut u8, scratch: *mut u32) -> u32;
    pub fn session_play_list(
        session: *mut layout::Session,
        text: *const u8,
        length: usize,
        error: *mut ListError,
    ) -> u32;
}

/// Why no game leads to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    Floating,
    Counts,
    PlayAfterWin,
    Order,
}

impl Board {
    /// This empty board, filled in reading order. `plies` matters only where pieces stack.
    pub fn with_cells(mut self, cells: &[Cell], turn: Side, plies: u32) -> Result<Self, Impossible> {
        assert!(self.0.plies == 0 && cells.len() == self.cell_count());
        (self.0.turn, self.0.plies) = (turn as u32, plies.min(layout::MAX_PLIES as u32));
        for (index, cell) in cells.iter().enumerate() {
            if let Some(side) = cell.owner {
                let contents: u32 = (side as u32 + 1) | cell.count << layout::CELL_COUNT_SHIFT;
                unsafe { (self.game().0.put)(&mut self.0, index as u32, contents) };
            }
        }
        match unsafe { check_position(&mut self.0) } {
            layout::POSSIBLE => Ok(self),
            layout::IMPOSSIBLE_FLOATING => Err(Impossible::Floating),
            layout::IMPOSSIBLE_COUNTS => Err(Impossible::Counts),
            _ => Err(Impossible::PlayAfterWin),
        }
    }

    /// Moves that lead to this standard board.
    pub fn history(&self) -> Result<Vec<Move>, Impossible> {
        assert!(self.bitboards().is_some());
        let mut columns: [u8; CELLS] = [0; CELLS];
        let mut scratch: Vec<u32> = vec![0; HISTORY_SCRATCH_SIZE / size_of::<u32>()];
        match unsafe { find_history(&self.0, columns.as_mut_ptr(), scratch.as_mut_ptr()) } {
            layout::POSSIBLE => Ok(columns[..self.plies()].iter().map(|&column| column.into()).collect()),
            _ => Err(Impossible::Order),
        }
    }

    /// One legal move, written as at the prompt.
    pub fn read_move(&self, text: &[u8]) -> Result<Move, String> {
        let mut why = Note::blank();
        match lend(text, |text, length| unsafe { read_move(&self.0, text, length, &mut why) }) {
            layout::NO_MOVE => Err(why.text()),
            layout::HALF_MOVE => Err("That is half a move.".into()),
            choice => Ok(choice as Move),
        }
    }
}

impl Session {
    /// Fails, naming the move, at the first that is not legal.
    pub fn play_list(&mut self, list: &[u8]) -> Result<(), String> {
        let mut error = ListError { why: Note::blank(), offset: 0, length: 0 };
        let session: *mut layout::Session = &mut *self.0;
        if lend(list, |text, length| unsafe { session_play_list(session, text, length, &mut error) }) != 0 {
            return Ok(());
        }
        // A move of one byte may be the start of a longer character.
        let rest: &[u8] = &list[error.offset..];
        let tail: usize = rest[error.length..].iter().take_while(|&&byte| byte & 0xc0 == 0x80).count();
        Err(format!(
            "move {} ({}): {}",
            self.moves().len() + 1,
            quoted(&rest[..error.length + tail]),
            error.why.text()
        ))
    }
}
