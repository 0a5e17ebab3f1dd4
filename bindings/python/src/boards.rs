//! Positions in bulk, to and from the buffers of arrays.

use crate::callback::call;
use crate::cells::{cells, position_of};
use crate::convert::{Size, empty_board, size_of};
use crate::interrupt::POLL;
use crate::position::Position;
use crate::room::require_room;
use connect4::AnyPosition;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use std::time::Instant;

/// A position here, and then as an object in a list.
const BYTES_PER_BOARD_READ: usize = 224;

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
    require_room(cells.len() / area, BYTES_PER_BOARD_READ)?;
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
            return Err(PyErr::from_value(call(refuse, (positions.len(), cause))?));
        }
    }
    Ok(positions)
}

#[pyfunction]
pub fn write_boards<'py>(positions: &Bound<'py, PyList>, area: usize) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(positions.py(), positions.len() * area, |bytes| {
        for (board, position) in bytes.chunks_mut(area).zip(positions) {
            positions.py().check_signals()?;
            board
                .iter_mut()
                .zip(cells(position.cast::<Position>()?.get().0))
                .for_each(|(byte, cell)| *byte = cell);
        }
        Ok(())
    })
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
