//! Boards in bulk, as a byte for each cell: rows from the top, 0 if empty, and otherwise 1 or 2.

use crate::convert::{Size, empty_board, mark, size_of};
use crate::interrupt::POLL;
use crate::position::Position;
use connect4::{AnyPosition, Error, Player};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use std::time::Instant;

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

/// If `relative`, 1 is the side to move rather than the first player. A board that is refused is
/// tried in the ways that people mistake, so as to name the cause.
fn read(cells: &[u8], empty: AnyPosition, relative: bool) -> Result<AnyPosition, String> {
    let stones: usize = cells.iter().filter(|&&cell| cell != 0).count();
    let first: u8 = if relative && stones % 2 == 1 { 2 } else { 1 };
    position_of(cells, empty, first).or_else(|cause| match position_of(cells, empty, 3 - first) {
        // The frameworks show the last board of a game to both sides.
        Ok(position) if relative && position.is_over() => Ok(position),
        Ok(_) if relative => Err("the planes are swapped: plane 0 must be the side to move".into()),
        Ok(_) => Err(format!("the two players' planes or marks are swapped: {cause}")),
        Err(_) => {
            let flipped: Vec<u8> = cells.rchunks(empty.width()).flatten().copied().collect();
            let is_upside_down: bool = position_of(&flipped, empty, first).is_ok();
            Err(format!("{cause}{}", if is_upside_down { "; is the board upside down?" } else { "" }))
        }
    })
}

/// `refuse(row, cause)` makes the exception for a board that no game reaches.
#[pyfunction]
pub fn read_boards(
    cells: &[u8],
    size: Size,
    relative: bool,
    refuse: &Bound<'_, PyAny>,
) -> PyResult<Vec<Position>> {
    let empty: AnyPosition = empty_board(size)?;
    let area: usize = empty.width() * empty.height();
    if !cells.len().is_multiple_of(area) {
        return Err(PyValueError::new_err("the cells do not make whole boards"));
    }
    let mut positions: Vec<Position> = Vec::with_capacity(cells.len() / area);
    let mut boards = cells.chunks(area);
    while boards.len() > 0 {
        refuse.py().check_signals()?;
        let pause: Instant = Instant::now() + POLL;
        let outcome: Result<(), String> = refuse.py().detach(|| {
            while let Some(board) = (Instant::now() < pause).then(|| boards.next()).flatten() {
                positions.push(Position(read(board, empty, relative)?));
            }
            Ok(())
        });
        if let Err(cause) = outcome {
            return Err(PyErr::from_value(refuse.call1((positions.len(), cause))?));
        }
    }
    Ok(positions)
}

#[pyfunction]
pub fn write_boards(py: Python<'_>, positions: Vec<Position>) -> PyResult<Bound<'_, PyByteArray>> {
    let mut bytes: Vec<u8> = Vec::new();
    for position in positions {
        py.check_signals()?;
        cells(position.0).for_each(|cell| bytes.push(cell));
    }
    Ok(PyByteArray::new(py, &bytes))
}

/// The first item that is not a position on the same board as the first of all.
#[pyfunction]
pub fn first_stranger(items: &Bound<'_, PyList>) -> Option<usize> {
    let mut first: Option<Size> = None;
    items.iter().position(|item| {
        let size: Option<Size> = item.cast::<Position>().ok().map(|position| size_of(position.get().0));
        size.is_none_or(|size| size != *first.get_or_insert(size))
    })
}
