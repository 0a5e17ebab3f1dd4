//! Memory in amounts that the user chooses. Rust aborts if it is refused any, so this asks first.

use crate::Error;
use crate::abi::Pages;
use std::collections::TryReserveError;
use std::io;

/// For the small allocations that follow a large one.
const SPARE_BYTES: usize = 4 << 20;

fn no_room_for(positions: usize) -> Error {
    Error::OutOfMemory(io::Error::new(io::ErrorKind::OutOfMemory, format!("{positions} positions")))
}

/// Fails unless this many positions would fit.
pub fn require_room(positions: usize, bytes_each: usize) -> Result<(), Error> {
    Pages::new(positions * bytes_each + SPARE_BYTES).map(drop).map_err(|_| no_room_for(positions))
}

/// Fails if a reservation for work on this many positions was refused, or has left nothing over.
pub fn check_reservation(outcome: Result<(), TryReserveError>, positions: usize) -> Result<(), Error> {
    outcome.map_err(|_| no_room_for(positions))?;
    require_room(positions, 0)
}
