//! Positions in bulk, to and from the buffers of arrays.

use crate::callback::call;
use crate::convert::{Size, empty_board, size_of};
use crate::interrupt::POLL;
use crate::layout::Layout;
use crate::position::Position;
use crate::room::require_room;
use connect4::AnyPosition;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use std::time::Instant;

/// A position here, and then as an object in a list.
const BYTES_PER_BOARD_READ: usize = 224;

/// From a byte for each number of the layout. `refuse(row, cause)` makes the exception for a board that no game reaches.
#[pyfunction]
pub fn read_boards(
    numbers: &[u8],
    size: Size,
    layout: &str,
    refuse: &Bound<'_, PyAny>,
) -> PyResult<Vec<Position>> {
    let (empty, layout): (AnyPosition, Layout) = (empty_board(size)?, Layout::named(layout)?);
    let each: usize = empty.width() * empty.height() * layout.planes();
    if !numbers.len().is_multiple_of(each) || numbers.iter().max() > Some(&layout.highest()) {
        return Err(PyValueError::new_err("the numbers do not make whole boards"));
    }
    require_room(numbers.len() / each, BYTES_PER_BOARD_READ)?;
    let mut positions: Vec<Position> = Vec::with_capacity(numbers.len() / each);
    let mut boards = numbers.chunks(each);
    while boards.len() > 0 {
        refuse.py().check_signals()?;
        let pause: Instant = Instant::now() + POLL;
        let outcome: Result<(), String> = refuse.py().detach(|| {
            while let Some(board) = (Instant::now() < pause).then(|| boards.next()).flatten() {
                positions.push(Position(layout.read(board, empty)?));
            }
            Ok(())
        });
        if let Err(cause) = outcome {
            return Err(PyErr::from_value(call(refuse, (positions.len(), cause))?));
        }
    }
    Ok(positions)
}

/// The positions are all on a board of this size.
#[pyfunction]
pub fn write_boards<'py>(
    positions: &Bound<'py, PyList>,
    size: Size,
    layout: &str,
) -> PyResult<Bound<'py, PyByteArray>> {
    let layout: Layout = Layout::named(layout)?;
    let each: usize = layout.bytes(empty_board(size)?);
    PyByteArray::new_with(positions.py(), positions.len() * each, |bytes| {
        for (board, position) in bytes.chunks_mut(each).zip(positions) {
            positions.py().check_signals()?;
            let position: AnyPosition = position.cast::<Position>()?.get().0;
            if size_of(position) != size {
                return Err(PyValueError::new_err("the positions are on different boards"));
            }
            position.observe(layout.encoding(), board);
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
