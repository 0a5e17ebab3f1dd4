//! The board of the game's track: `char board[ROWS][COLUMNS]`, and its rules, written naively.

use crate::reference::{Reference, Rules};

pub const EMPTY: u8 = b'.';
pub const DRAW: u8 = b'D';

#[derive(Clone, Copy, PartialEq)]
pub struct Variation {
    pub columns: usize,
    pub rows: usize,
    pub connect: usize,
}

pub fn letter(owner: u8) -> u8 {
    b".XO"[usize::from(owner)]
}

pub fn letters(game: &Reference) -> Vec<u8> {
    game.owners.iter().map(|&owner| letter(owner)).collect()
}

/// The words by which a result is announced, for the player's win, a draw and the computer's win.
pub const ANNOUNCEMENTS: [&str; 3] = ["You win", "draw", "computer wins"];

pub fn announcement(winner: u8, human: u8) -> &'static str {
    ANNOUNCEMENTS[if winner == DRAW { 1 } else { 2 * usize::from(winner != human) }]
}

impl Variation {
    pub const STANDARD: Self = Self { columns: 7, rows: 6, connect: 4 };

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    pub fn empty_game(self) -> Reference {
        Reference::new(Rules::ConnectFour, self.columns, self.rows, self.connect)
    }

    /// The cells of the line that starts in this one and takes these steps, if it fits.
    fn line(self, cell: usize, (down, across): (usize, isize)) -> Option<impl Iterator<Item = usize>> {
        let steps: usize = self.connect - 1;
        let last_column: usize = (cell % self.columns).checked_add_signed(across * steps as isize)?;
        let step: usize = (down * self.columns).checked_add_signed(across)?;
        let fits: bool = last_column < self.columns && cell / self.columns + down * steps < self.rows;
        fits.then(|| (0..self.connect).map(move |n| cell + n * step))
    }

    pub fn lines(self) -> Vec<Vec<usize>> {
        let along = |way| (0..self.cells()).rev().filter_map(move |cell| self.line(cell, way));
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().flat_map(along).map(Vec::from_iter).collect()
    }

    pub fn open_columns(self, board: &[u8]) -> Vec<usize> {
        (0..self.columns).filter(|&column| board[column] == EMPTY).collect()
    }

    pub fn drop_piece(self, board: &mut [u8], column: usize, piece: u8) {
        let cells = (column..self.cells()).step_by(self.columns);
        if let Some(cell) = cells.filter(|&cell| board[cell] == EMPTY).max() {
            board[cell] = piece;
        }
    }

    /// The column that a typed line chooses, if it has room.
    pub fn column_typed(self, board: &[u8], line: &str) -> Option<usize> {
        let column: usize = line.trim().parse::<usize>().ok()?.checked_sub(1)?;
        self.open_columns(board).contains(&column).then_some(column)
    }

    /// With the columns' numbers, from 0.
    pub fn draw(self, board: &[u8]) -> String {
        let cell = |&byte: &u8| match byte.is_ascii_graphic() {
            true => format!("{:>3}", char::from(byte)),
            false => format!(" {byte:02x}"),
        };
        let rows = board.chunks(self.columns).map(|row| String::from_iter(row.iter().map(cell)) + "\n");
        String::from_iter(rows.chain((0..self.columns).map(|column| format!("{column:>3}"))))
    }
}

/// What `my_find_winner` returns, given every line of the board.
pub fn winner(lines: &[Vec<usize>], board: &[u8]) -> u8 {
    for line in lines {
        if board[line[0]] != EMPTY && line.iter().all(|&cell| board[cell] == board[line[0]]) {
            return board[line[0]];
        }
    }
    if board.contains(&EMPTY) { 0 } else { DRAW }
}
