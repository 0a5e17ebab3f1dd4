//! The cell that the keys or the mouse point at.

use super::input::{direction, stepped};
use crate::abi::{Board, Move};
use crossterm::event::KeyCode;
use std::time::{Duration, Instant};

/// People who know the prompt game follow a digit with Enter, which must not act a second time.
const HABITUAL_ENTER: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
pub struct Selection {
    /// Where pieces drop, only its column matters for a move.
    pub cell: usize,
    /// When a digit last played a column.
    digit_played: Option<Instant>,
}

impl Selection {
    pub fn at(cell: usize) -> Self {
        Self { cell, digit_played: None }
    }

    pub fn in_middle(board: &Board) -> Self {
        Self::at((board.height() - 1) / 2 * board.width() + (board.width() - 1) / 2)
    }

    /// The move that it stands for.
    pub fn choice(self, board: &Board) -> Move {
        (if board.game().has_column_moves() { self.cell % board.width() } else { self.cell }) as Move
    }

    /// Goes to the nearest column that has room, if stones drop and its own has none.
    pub fn leave_full_column(&mut self, board: &Board) {
        let column: usize = self.cell % board.width();
        let open = (0..board.width()).filter(|&other| board.check_move(other as Move).is_ok());
        if let Some(nearest) =
            open.min_by_key(|other| other.abs_diff(column)).filter(|_| board.game().has_column_moves())
        {
            self.cell = self.cell - column + nearest;
        }
    }

    /// Moves as an arrow key says, and stays for any other key.
    pub fn follow(&mut self, key: KeyCode, board: &Board) {
        let ((across, down), width) = (direction(key).unwrap_or_default(), board.width());
        self.cell = stepped(self.cell / width, down, board.height()) * width
            + stepped(self.cell % width, across, width);
    }

    /// Goes to a digit's column, where 0 is the tenth. Returns whether that is a whole move, as it
    /// is where pieces drop.
    pub fn pick_column(&mut self, digit: char, board: &Board) -> Result<bool, String> {
        let width: usize = board.width();
        let column: usize = (digit as usize - '0' as usize + 9) % 10;
        if column >= width {
            return Err(format!("There is no column {digit}: choose from 1 to {width}."));
        }
        self.cell = self.cell / width * width + column;
        self.digit_played = board.game().has_column_moves().then(Instant::now);
        Ok(self.digit_played.is_some())
    }

    /// Whether a digit has only just played. To be asked once for each key.
    pub fn follows_digit(&mut self) -> bool {
        self.digit_played.take().is_some_and(|played| played.elapsed() < HABITUAL_ENTER)
    }
}
