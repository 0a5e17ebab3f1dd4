//! Sets up a board stone by stone. The reader says whether a game can have reached it.

use super::request::Request;
use super::selection::Selection;
use crate::abi::layout::{STYLE_COUNTS, STYLE_PAINTS};
use crate::abi::{Board, Game, Side};
use crate::core::reader::{Reader, Reading};
use crossterm::event::KeyCode;

pub struct Editor {
    pub empty: Board,
    /// In reading order.
    pub stones: Vec<Option<Side>>,
    pub selection: Selection,
    /// The position that the stones make, or why they make none.
    pub reading: Result<Reading, String>,
    pub message: String,
}

impl Editor {
    /// Whether a position of this game is no more than its stones.
    pub fn suits(game: Game) -> bool {
        !game.has(STYLE_COUNTS | STYLE_PAINTS)
    }

    pub fn new(board: &Board) -> Self {
        let empty: Board = board.emptied(board.shape()).expect("a board of this shape exists");
        let stones: Vec<Option<Side>> = board.cells().iter().map(|cell| cell.owner).collect();
        let (reading, selection) = (read(&empty, &stones), Selection::in_middle(board));
        let mut editor = Self { empty, stones, selection, reading, message: String::new() };
        editor.go_to_top_of_pile();
        editor
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Request> {
        self.message.clear();
        match key {
            KeyCode::Esc => return Some(Request::Back),
            KeyCode::Enter => match read(&self.empty, &self.stones) {
                Ok(reading) => return Some(Request::SetUp(reading.into())),
                Err(_) => self.message = "Put that right first, or press Esc to leave the editor.".into(),
            },
            KeyCode::Char('x' | 'X') => self.stack(Side::X),
            KeyCode::Char('o' | 'O') => self.stack(Side::O),
            KeyCode::Char(' ') => self.click(self.selection.cell),
            KeyCode::Char('.') | KeyCode::Delete => self.stones[self.selection.cell] = None,
            KeyCode::Backspace => self.unstack(),
            KeyCode::Char('c') => {
                self.stones.fill(None);
                self.go_to_top_of_pile();
            }
            KeyCode::Char('s') => self.stones.iter_mut().flatten().for_each(|side| *side = side.other()),
            KeyCode::Char(digit @ '0'..='9') => match self.selection.pick_column(digit, &self.empty) {
                Ok(_) => self.go_to_top_of_pile(),
                Err(reason) => self.message = reason,
            },
            _ => self.selection.follow(key, &self.empty),
        }
        self.reading = read(&self.empty, &self.stones);
        None
    }

    /// Goes round: empty, X, O.
    pub fn click(&mut self, cell: usize) {
        self.message.clear();
        self.selection = Selection::at(cell);
        self.stones[cell] = match self.stones[cell] {
            None => Some(Side::X),
            Some(Side::X) => Some(Side::O),
            Some(Side::O) => None,
        };
        self.reading = read(&self.empty, &self.stones);
    }

    fn has_gravity(&self) -> bool {
        self.empty.game().has_gravity()
    }

    /// Where pieces drop, the selection then rises, so a column is typed from the bottom up.
    fn stack(&mut self, side: Side) {
        self.stones[self.selection.cell] = Some(side);
        if self.has_gravity() {
            self.selection.follow(KeyCode::Up, &self.empty);
        }
    }

    fn unstack(&mut self) {
        if self.has_gravity() && self.stones[self.selection.cell].is_none() {
            self.selection.follow(KeyCode::Down, &self.empty);
        }
        self.stones[self.selection.cell] = None;
    }

    /// Selects the column's lowest empty cell, or its highest if it is full.
    fn go_to_top_of_pile(&mut self) {
        if self.has_gravity() {
            let (width, column) = (self.empty.width(), self.selection.cell % self.empty.width());
            let mut cells = (column..self.stones.len()).step_by(width);
            self.selection =
                Selection::at(cells.rfind(|&cell| self.stones[cell].is_none()).unwrap_or(column));
        }
    }
}

/// With equal counts X is to move: the editor has a key that swaps the colours, and no flag.
fn read(empty: &Board, stones: &[Option<Side>]) -> Result<Reading, String> {
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    Reader { to_move: (x == o).then_some(Side::X), ..Reader::new(*empty) }.read_stones(stones)
}
