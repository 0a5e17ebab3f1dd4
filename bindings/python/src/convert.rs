//! The core's errors, sides and numbers as Python has them.

use connect4::{AnyPosition, Error, Player};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

/// Width, height, and the number to connect, not yet checked.
pub type Size = (i64, i64, i64);

pub const STANDARD: Size = (7, 6, 4);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
        Error::Checkpoint(cause) if cause.kind() != std::io::ErrorKind::Other => cause.into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// PyO3's own conversion would raise an `OverflowError` that does not name the argument.
pub fn unsigned<T: TryFrom<i128>>(name: &str, number: impl Into<i128>) -> PyResult<T> {
    let number: i128 = number.into();
    T::try_from(number).map_err(|_| {
        let fault: &str = if number < 0 { "negative" } else { "too large" };
        PyValueError::new_err(format!("{name} is {number}, which is {fault}"))
    })
}

pub fn empty_board((width, height, connect): Size) -> PyResult<AnyPosition> {
    AnyPosition::new(unsigned("width", width)?, unsigned("height", height)?, unsigned("connect", connect)?)
        .map_err(exception)
}

pub fn size_of(position: AnyPosition) -> Size {
    (position.width() as i64, position.height() as i64, position.connect() as i64)
}

/// Kaggle's numbers for the sides.
pub fn mark(player: Player) -> u8 {
    match player {
        Player::X => 1,
        Player::O => 2,
    }
}

/// A policy's answer. A negative column is as illegal as one that is too large.
pub fn column_of(answer: i64) -> usize {
    usize::try_from(answer).unwrap_or(usize::MAX)
}
