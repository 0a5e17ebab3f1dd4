//! Datasets, as the buffers of their arrays.

use crate::agent::level_named;
use crate::batch::{ScoreBuffers, Scores};
use crate::convert::{Size, empty_board, exception, unsigned};
use crate::interrupt::Work;
use crate::room::require_room;
use crate::solver::Solver;
use connect4::unstable::Split;
use connect4::{AnyPosition, DatasetOptions, Level, Sample};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The scores, and for each position a row of int8: its moves, and -1 for each empty cell.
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
) -> PyResult<(ScoreBuffers<'py>, Bound<'py, PyByteArray>)> {
    let empty: AnyPosition = empty_board(size)?;
    let mut options = (DatasetOptions::new(unsigned("count", count)?).board(empty))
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

    let rows: usize = options.sample_count().map_err(exception)?;
    let area: usize = empty.width() * empty.height();
    require_room(rows, area + Scores::bytes_per_row(empty.width()))?;
    let mut scores: Option<ScoreBuffers<'py>> = None;
    let moves = PyByteArray::new_with(py, rows * area, |moves| {
        let mut games = moves.chunks_mut(area);
        scores = Some(Scores::buffers(py, (rows, empty.width()), |mut scores| {
            let add = |sample: Sample| {
                let game: &mut [u8] = games.next().expect("there is a row for each");
                game.fill(-1_i8 as u8);
                game.iter_mut().zip(sample.moves).for_each(|(byte, column)| *byte = column as u8);
                scores.add(&sample.analysis);
                Ok(())
            };
            solver.run(py, Work::Counted, |solver| solver.for_each_sample(&options, add))
        })?);
        Ok(())
    })?;
    Ok((scores.expect("they have been filled"), moves))
}

/// For each row of moves: 1 if it is for testing, and otherwise 0.
#[pyfunction]
pub fn held_out(py: Python<'_>, moves: &[u8], size: Size, test: f64, seed: i128) -> PyResult<Vec<u8>> {
    let (empty, split): (AnyPosition, Split) =
        (empty_board(size)?, Split::new(test, unsigned("seed", seed)?).map_err(exception)?);
    let verdict = |game: &[u8]| {
        let columns = game.iter().map_while(|&column| usize::try_from(column as i8).ok());
        split.holds_out(empty, columns).map(u8::from).map_err(exception)
    };
    py.detach(|| moves.chunks(empty.width() * empty.height()).map(verdict).collect())
}
