//! What a screen wants drawn on and around the board.

use crate::abi::layout::Verdict;
use crate::abi::{Board, Cell, Move, SketchedCell, Threat};
use crate::frontends::tui::animation::Animation;
use crate::frontends::tui::selection::Selection;

/// What the selection stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Hidden,
    /// A move of the side whose turn it is.
    Move,
    /// One cell, even where pieces drop.
    Cell,
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub cells: Vec<Cell>,
    pub last_cell: Option<usize>,
    pub selection: Selection,
    pub cursor: Cursor,
    pub hints: &'a [Verdict],
    pub animation: Option<&'a Animation>,
    /// Moves to point out, each with its mark: the one that is played next, or those of a hint.
    pub pointers: Vec<(Move, &'static str)>,
    pub threats: Vec<Threat>,
    /// The cells that the text beneath the board speaks of.
    pub mentioned: Vec<usize>,
    /// What the picture of its reason adds to the board.
    pub sketched: Vec<SketchedCell>,
    /// For screens whose texts name rows. Where pieces drop, they count from the bottom.
    pub numbers_rows: bool,
}

impl<'a> Scene<'a> {
    /// The board and its last move alone.
    pub fn of(board: &'a Board, selection: Selection) -> Self {
        Self {
            board,
            cells: board.cells(),
            last_cell: board.last_cell(),
            selection,
            cursor: Cursor::Hidden,
            hints: &[],
            animation: None,
            pointers: Vec::new(),
            threats: Vec::new(),
            mentioned: Vec::new(),
            sketched: Vec::new(),
            numbers_rows: false,
        }
    }

    pub fn has_column_moves(&self) -> bool {
        self.board.game().has_column_moves()
    }

    /// The cell that a move fills. None for a full column.
    pub fn landing(&self, choice: Move) -> Option<usize> {
        if self.has_column_moves() { self.board.after(choice).ok()?.last_cell() } else { Some(choice.into()) }
    }

    pub fn selected_cell(&self) -> Option<usize> {
        match self.cursor {
            Cursor::Hidden => None,
            Cursor::Move => self.landing(self.selection.choice(self.board)),
            Cursor::Cell => Some(self.selection.cell),
        }
    }

    /// The cell that a board that scrolls keeps in view: the selection, or else the pieces.
    pub fn focus(&self) -> usize {
        let focus: Option<usize> = match self.cursor == Cursor::Hidden || self.animation.is_some() {
            true => self.pointers.first().and_then(|&(choice, _)| self.landing(choice)).or(self.last_cell),
            false => self.selected_cell(),
        };
        focus.unwrap_or(self.selection.cell)
    }
}
