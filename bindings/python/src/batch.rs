//! Many positions at once.

use crate::interrupt::Work;
use crate::position::Position;
use crate::solver::Solver;
use connect4::{Analysis, AnyPosition};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The score of a column that cannot be played, as in `connect4 solve -a`.
pub const ILLEGAL: i16 = -1000;

pub fn unwrapped(positions: Vec<Position>) -> Vec<AnyPosition> {
    positions.into_iter().map(|position| position.0).collect()
}

/// A row of int16 for each position: its own score, and then each column's.
pub fn score_table(py: Python<'_>, analyses: impl Iterator<Item = Analysis>) -> Bound<'_, PyByteArray> {
    let mut bytes: Vec<u8> = Vec::new();
    for analysis in analyses {
        for score in [Some(analysis.score())].into_iter().chain(analysis.columns()) {
            bytes.extend(score.map_or(ILLEGAL, |score| score as i16).to_ne_bytes());
        }
    }
    PyByteArray::new(py, &bytes)
}

#[pyfunction]
pub fn analyze_batch<'py>(
    py: Python<'py>,
    solver: &Solver,
    positions: Vec<Position>,
    weak: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let analyses =
        solver.run(py, Work::Counted, |solver| solver.analyze_batch(&unwrapped(positions), weak))?;
    Ok(score_table(py, analyses.into_iter()))
}
