//! Datasets, as the buffers of their arrays.

use crate::agent::level_named;
use crate::batch::score_table;
use crate::convert::{Size, empty_board, unsigned};
use crate::interrupt::Work;
use crate::position::Position;
use crate::solver::Solver;
use connect4::{DatasetOptions, Level, Sample};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

type Bytes<'py> = Bound<'py, PyByteArray>;

/// The positions, their scores, and for each a row of int8: its moves, and -1 for each empty cell.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python passes them by name, and names the one at fault")]
pub fn dataset<'py>(
    py: Python<'py>,
    solver: &Solver,
    count: i128,
    size: Size,
    stones: Option<Vec<i64>>,
    levels: Option<Vec<String>>,
    epsilon: Option<f64>,
    seed: i128,
    weak: bool,
    shard: (i64, i64),
) -> PyResult<(Vec<Position>, Bytes<'py>, Bytes<'py>)> {
    let mut options = (DatasetOptions::new(unsigned("count", count)?).board(empty_board(size)?))
        .seed(unsigned("seed", seed)?)
        .weak(weak)
        .shard(unsigned("the shard", shard.0)?, unsigned("the number of shards", shard.1)?);
    if let Some(stones) = stones {
        let stones = stones.into_iter().map(|stones| unsigned("a number of stones", stones));
        options = options.stones(stones.collect::<PyResult<Vec<usize>>>()?);
    }
    if let Some(levels) = levels {
        let levels = levels.iter().map(|name| level_named(name));
        options = options.levels(levels.collect::<PyResult<Vec<Level>>>()?);
    }
    if let Some(epsilon) = epsilon {
        options = options.epsilon(epsilon);
    }

    let samples: Vec<Sample> = solver.run(py, Work::Counted, |solver| solver.dataset(&options))?;
    let mut moves: Vec<u8> = Vec::new();
    for sample in &samples {
        let row_end: usize = moves.len() + sample.position.width() * sample.position.height();
        moves.extend(sample.moves.iter().map(|&column| column as u8));
        moves.resize(row_end, -1_i8 as u8);
    }
    let positions: Vec<Position> = samples.iter().map(|sample| Position(sample.position)).collect();
    Ok((
        positions,
        score_table(py, samples.iter().map(|sample| sample.analysis)),
        PyByteArray::new(py, &moves),
    ))
}
