//! The coach: explanations and puzzles as JSON, and strategies.

use crate::convert::{exception, mark, unsigned};
use crate::interrupt::Work;
use crate::position::Position;
use crate::solver::Solver;
use connect4::unstable::PuzzleKind;
use connect4::{Error, Refutation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyfunction]
pub fn explain(py: Python<'_>, solver: &Solver, position: Position, column: usize) -> PyResult<String> {
    solver.run(py, Work::OneSearch, |solver| solver.explain_as_json(position.0, column))
}

#[pyfunction]
pub fn puzzles(
    py: Python<'_>,
    solver: &Solver,
    count: i128,
    rating: Option<i64>,
    theme: Option<&str>,
    win_in: Option<i64>,
    seed: i128,
) -> PyResult<Vec<String>> {
    let kind: Result<PuzzleKind, Error> = match win_in {
        None => PuzzleKind::rated(rating, theme),
        Some(_) if rating.is_none() && theme.is_none() => PuzzleKind::fastest(win_in),
        Some(_) => {
            return Err(PyValueError::new_err(
                "win_in asks for fastest wins, which have no rating or theme to choose",
            ));
        }
    };
    let (kind, count, seed) = (kind.map_err(exception)?, unsigned("count", count)?, unsigned("seed", seed)?);
    let mut found: Vec<String> = Vec::new();
    let add = |puzzle: String| {
        found.push(puzzle);
        Ok::<(), Error>(())
    };
    solver.run(py, Work::Counted, |solver| solver.puzzles_as_json(kind, count, seed, add))?;
    Ok(found)
}

#[pyclass(module = "connect4._native", frozen)]
pub struct Strategy(connect4::Strategy);

#[pymethods]
impl Strategy {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        connect4::Strategy::from_json(json).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn find(py: Python<'_>, solver: &Solver, position: Position) -> PyResult<Self> {
        solver.run(py, Work::OneSearch, |solver| solver.strategy(&position.0)).map(Self)
    }

    /// Its side, whether it wins, how many positions it lists, and the moves that it starts after.
    fn facts(&self) -> (u8, bool, usize, Vec<usize>) {
        (mark(self.0.side()), self.0.wins(), self.0.positions(), self.0.start_moves())
    }

    fn advise(&self, moves: Vec<usize>) -> Option<(usize, Option<Vec<String>>, bool)> {
        self.0.advise(&moves).map(|advice| (advice.column, advice.map, advice.mirrored))
    }

    /// The moves of a game in which it fails.
    fn refute(&self, py: Python<'_>) -> PyResult<Option<Vec<usize>>> {
        Ok(py.detach(|| self.0.verify()).map_err(exception)?.as_ref().map(Refutation::moves))
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }
}
