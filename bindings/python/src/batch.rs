//! Many positions at once.

use crate::interrupt::Work;
use crate::position::Position;
use crate::room::require_room;
use crate::solver::Solver;
use connect4::{Analysis, AnyPosition};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

/// The score of a column that cannot be played, as in `connect4 solve -a`.
pub const ILLEGAL: i16 = -1000;

/// The position, and its analysis while it is found and when it is handed over.
const BYTES_PER_ANALYSIS: usize = 288;

/// Fails unless there is room for work that takes this much for each.
pub fn unwrapped(positions: &Bound<'_, PyList>, bytes_each: usize) -> PyResult<Vec<AnyPosition>> {
    require_room(positions.len(), bytes_each)?;
    let mut unwrapped: Vec<AnyPosition> = Vec::with_capacity(positions.len());
    for position in positions {
        unwrapped.push(position.cast::<Position>()?.get().0);
    }
    Ok(unwrapped)
}

/// Arrays of int16 with a row for each position: the scores of its columns, and its own.
pub struct Scores<'a> {
    columns: &'a mut [u8],
    values: &'a mut [u8],
}

pub type ScoreBuffers<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

impl Scores<'_> {
    pub fn bytes_per_row(width: usize) -> usize {
        size_of::<i16>() * (width + 1)
    }

    /// Makes the buffers, and has them filled in place.
    pub fn buffers(
        py: Python<'_>,
        (rows, width): (usize, usize),
        fill: impl FnOnce(Scores<'_>) -> PyResult<()>,
    ) -> PyResult<ScoreBuffers<'_>> {
        let mut values: Option<Bound<'_, PyByteArray>> = None;
        let columns = PyByteArray::new_with(py, rows * width * size_of::<i16>(), |columns| {
            let length: usize = rows * size_of::<i16>();
            values = Some(PyByteArray::new_with(py, length, |values| fill(Scores { columns, values }))?);
            Ok(())
        })?;
        Ok((columns, values.expect("they have been filled")))
    }

    /// Fills the next row.
    pub fn add(&mut self, analysis: &Analysis) {
        let put = |array: &mut &mut [u8], score: Option<i32>| {
            let bytes: [u8; 2] = score.map_or(ILLEGAL, |score| score as i16).to_ne_bytes();
            array.split_off_mut(..bytes.len()).expect("there is a row for each").copy_from_slice(&bytes);
        };
        analysis.columns().for_each(|score| put(&mut self.columns, score));
        put(&mut self.values, Some(analysis.score()));
    }
}

/// The positions share one board.
#[pyfunction]
pub fn analyze_batch<'py>(
    solver: &Solver,
    positions: &Bound<'py, PyList>,
    weak: bool,
) -> PyResult<ScoreBuffers<'py>> {
    let (py, positions) = (positions.py(), unwrapped(positions, BYTES_PER_ANALYSIS)?);
    analyses_of(py, solver, &positions, weak)
}

pub fn analyses_of<'py>(
    py: Python<'py>,
    solver: &Solver,
    positions: &[AnyPosition],
    weak: bool,
) -> PyResult<ScoreBuffers<'py>> {
    let analyses: Vec<Analysis> =
        solver.run(py, Work::Counted, |solver| solver.analyze_batch(positions, weak))?;
    Scores::buffers(
        py,
        (positions.len(), positions.first().map_or(0, |first| first.width())),
        |mut scores| {
            analyses.iter().for_each(|analysis| scores.add(analysis));
            Ok(())
        },
    )
}
