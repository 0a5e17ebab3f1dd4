//! Rust aborts if it is refused memory, so each call that needs much of it asks first.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// For the threads and the small allocations of a call.
const SPARE_BYTES: usize = 8 << 20;

/// Raises `MemoryError` unless there is room for this many positions.
pub fn require_room(positions: usize, bytes_each: usize) -> PyResult<()> {
    let bytes: usize = positions.saturating_mul(bytes_each);
    // A small call must stay quick.
    if bytes < SPARE_BYTES / 8 {
        return Ok(());
    }
    let mut trial: Vec<u8> = Vec::new();
    let outcome = trial.try_reserve_exact(bytes.saturating_add(SPARE_BYTES));
    // The compiler may otherwise take an unused allocation for granted.
    std::hint::black_box(&trial);
    outcome.map_err(|_| PyMemoryError::new_err(format!("cannot allocate memory for {positions} positions")))
}
