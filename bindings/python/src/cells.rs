//! A board as a byte for each cell: rows from the top, 0 if empty, and otherwise 1 or 2.

use crate::convert::mark;
use connect4::{AnyPosition, Error, Player};

pub fn cells(position: AnyPosition) -> impl Iterator<Item = u8> {
    let row = move |row: usize| (0..position.width()).map(move |column| position.cell(column, row));
    (0..position.height()).rev().flat_map(row).map(|owner| owner.map_or(0, mark))
}

/// `first` is the number that the first player's stones have.
pub fn position_of(cells: &[u8], empty: AnyPosition, first: u8) -> Result<AnyPosition, Error> {
    let (width, height): (usize, usize) = (empty.width(), empty.height());
    AnyPosition::from_cells(width, height, empty.connect(), |column, row| {
        let cell: u8 = cells[(height - 1 - row) * width + column];
        (cell != 0).then_some(if cell == first { Player::X } else { Player::O })
    })
}
