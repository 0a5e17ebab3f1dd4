//! Moves read from text, and boards set up cell by cell.

use super::layout::{self, HISTORY_SCRATCH_SIZE, Note};
use super::memory::lend;
use super::{Board, Cell, Move, Side};
use std::ops::Range;

/// Part of a text, returned in two registers.
#[repr(C)]
pub struct Span {
    start: *const u8,
    length: usize,
}

procedures! {
    pub fn next_in_list(board: *const layout::Board, text: *const u8, end: *const u8) -> Span;
    pub fn check_position(board: *mut layout::Board) -> u32;
    pub fn find_history(board: *const layout::Board, columns: *mut u8, scratch: *mut u32) -> u32;
    pub fn format_column_from_zero(board: *const layout::Board, choice: u32, text: *mut u8);
    pub safe fn side_after(plies: u32) -> u32;
}

/// Why no game leads to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    Floating,
    Counts,
    PlayAfterWin,
    Order,
}

impl Side {
    /// The side to move once this many moves have been played.
    pub fn after(plies: u32) -> Self {
        Self::BOTH[side_after(plies) as usize]
    }
}

impl Board {
    /// This empty board, filled in reading order. `plies` matters only where pieces stack.
    pub fn with_cells(mut self, cells: &[Cell], turn: Side, plies: u32) -> Result<Self, Impossible> {
        assert!(self.0.plies == 0 && cells.len() == self.cell_count());
        (self.0.turn, self.0.plies) = (turn as u32, plies.min(layout::MAX_PLIES as u32));
        for (index, cell) in cells.iter().enumerate() {
            if let Some(side) = cell.owner {
                let contents: u32 = (side as u32 + 1) | cell.count << layout::CELL_COUNT_SHIFT;
                // SAFETY: the cell exists and is still empty, and the turn is set.
                unsafe { (self.game().0.put)(&mut self.0, index as u32, contents) };
            }
        }
        // SAFETY: it accepts any cells, and a board that it refuses goes no further.
        match unsafe { check_position(&mut self.0) } {
            layout::POSSIBLE => Ok(self),
            layout::IMPOSSIBLE_FLOATING => Err(Impossible::Floating),
            layout::IMPOSSIBLE_COUNTS => Err(Impossible::Counts),
            _ => Err(Impossible::PlayAfterWin),
        }
    }

    /// This empty board with another side to move first. It is for drawing only: outcomes and
    /// verdicts take X to have begun.
    pub fn begun_by(mut self, side: Side) -> Self {
        assert!(self.0.plies == 0);
        self.0.turn = side as u32;
        self
    }

    /// This Connect Four board, with its moves written from 0 in every list and sentence. It gets a
    /// table of its own, which is never freed.
    pub fn counting_from_zero(mut self) -> Self {
        assert!(self.game().has_column_moves());
        self.0.game =
            Box::leak(Box::new(layout::Game { format_move: format_column_from_zero, ..*self.game().0 }));
        self
    }

    /// Moves that lead to this Connect Four board. None if it is too large to tell whether any do.
    pub fn history(&self) -> Result<Option<Vec<Move>>, Impossible> {
        assert!(self.game().has_gravity());
        let mut columns: Vec<u8> = vec![0; self.plies()];
        let mut scratch: Vec<u32> = Vec::with_capacity(HISTORY_SCRATCH_SIZE / size_of::<u32>());
        // SAFETY: there is a byte for each stone, and it clears what it reads of the scratch.
        match unsafe { find_history(&self.0, columns.as_mut_ptr(), scratch.as_mut_ptr()) } {
            layout::POSSIBLE => Ok(Some(columns.into_iter().map(Move::from).collect())),
            layout::IMPOSSIBLE_ORDER => Err(Impossible::Order),
            _ => Ok(None),
        }
    }

    /// Whether every move is one digit, so that a list needs nothing between them.
    pub fn has_terse_moves(&self) -> bool {
        self.0.terse_moves != 0
    }

    /// Where the first move of a list is. The range is empty if there is none.
    pub fn next_in_list(&self, list: &[u8]) -> Range<usize> {
        lend(list, |text, length| {
            // SAFETY: it reads only between the two ends of the text.
            let span: Span = unsafe { next_in_list(&self.0, text, text.wrapping_add(length)) };
            let start: usize = span.start.addr() - text.addr();
            start..start + span.length
        })
    }

    /// A move that exists on this board, written as at the prompt. It may not be legal.
    pub fn parse_move(&self, text: &[u8]) -> Result<Move, String> {
        let mut why = Note::blank();
        // SAFETY: it reads `length` bytes, whatever they are, and writes only the note.
        let parse = |text, length| unsafe { (self.game().0.parse_move)(&self.0, text, length, &mut why) };
        match lend(text, parse) {
            layout::NO_MOVE => Err(why.text()),
            layout::HALF_MOVE => Err("That is half a move: it needs two numbers, such as 2,3.".into()),
            choice => Ok(choice as Move),
        }
    }

    /// Plays a move in place, if it is legal.
    #[inline]
    pub fn advance(&mut self, choice: Move) -> Result<(), String> {
        self.check_move(choice)?;
        // SAFETY: the move was just found legal.
        unsafe { super::procedures::play_move(&mut self.0, choice.into()) };
        Ok(())
    }
}
