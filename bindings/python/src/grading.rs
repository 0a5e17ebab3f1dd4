//! Grades and ratings, as the fields of their Python classes.

use crate::batch::unwrapped;
use crate::callback::call;
use crate::convert::{column_of, exception, unsigned};
use crate::interrupt::Work;
use crate::position::Position;
use crate::room::require_room;
use crate::solver::Solver;
use connect4::unstable::NetworkGrade;
use connect4::{AnyPosition, Error, Errors, Grade};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// The most that a position takes while an exam is set, and again if it is answered with a mistake.
const BYTES_PER_QUESTION: usize = 640;

fn counts(errors: Errors) -> (usize, usize, usize, usize, usize, f64) {
    (
        errors.positions,
        errors.win_to_draw,
        errors.win_to_loss,
        errors.draw_to_loss,
        errors.illegal,
        errors.rate(),
    )
}

#[pyclass(module = "connect4._native", frozen)]
pub struct Exam(connect4::Exam);

#[pymethods]
impl Exam {
    /// `scores` has an int16 for each column of each position, if they are known.
    #[new]
    fn new(
        solver: &Solver,
        positions: &Bound<'_, PyList>,
        scores: Option<&[u8]>,
        weak: bool,
    ) -> PyResult<Self> {
        let (py, positions) = (positions.py(), unwrapped(positions, BYTES_PER_QUESTION)?);
        let scores: Option<Vec<i16>> = scores.map(|bytes| numbers(bytes, i16::from_ne_bytes));
        let set = |solver: &mut connect4::Solver| match scores {
            Some(scores) => solver.exam_of_scores(&positions, &scores, weak),
            None => solver.exam(&positions),
        };
        solver.run(py, Work::Counted, set).map(Self)
    }

    fn positions(&self) -> PyResult<Vec<Position>> {
        require_room(self.0.positions().len(), BYTES_PER_QUESTION)?;
        Ok(self.0.positions().iter().copied().map(Position).collect())
    }

    fn grade<'py>(&self, py: Python<'py>, answers: Vec<i64>) -> PyResult<Bound<'py, PyDict>> {
        require_room(answers.len(), BYTES_PER_QUESTION)?;
        let columns: Vec<usize> = answers.into_iter().map(column_of).collect();
        fields_of(py, self.0.grade(&columns).map_err(exception)?)
    }

    /// From float64s: the sums of each group, and the grade of the likeliest moves.
    fn grade_network<'py>(
        &self,
        py: Python<'py>,
        probabilities: Option<&[u8]>,
        values: Option<&[u8]>,
    ) -> PyResult<(Vec<Group>, Option<Bound<'py, PyDict>>)> {
        require_room(self.0.positions().len(), BYTES_PER_QUESTION)?;
        let [probabilities, values] =
            [probabilities, values].map(|given| given.map(|bytes| numbers(bytes, f64::from_ne_bytes)));
        let grade = py
            .detach(|| NetworkGrade::new(&self.0, probabilities.as_deref(), values.as_deref()))
            .map_err(exception)?;
        let groups = grade.groups.map(|(name, sums)| {
            (
                name,
                sums.positions,
                sums.right,
                sums.illegal,
                sums.valued,
                sums.value_error,
                sums.value_error_squared,
            )
        });
        Ok((groups.into(), grade.moves.map(|moves| fields_of(py, moves)).transpose()?))
    }
}

/// A name, and the fields of `NetworkSums`.
type Group = (&'static str, usize, f64, f64, usize, f64, f64);

fn numbers<const BYTES: usize, T>(bytes: &[u8], read: fn([u8; BYTES]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

fn fields_of(py: Python<'_>, grade: Grade) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("table", grade.to_string())?;
    fields.set_item("total", counts(grade.total))?;
    fields.set_item("skipped", grade.skipped)?;
    fields.set_item("by_stage", grade.by_stage.map(|(name, errors)| (name, counts(errors))))?;
    fields.set_item("by_difficulty", grade.by_difficulty.map(|(name, errors)| (name, counts(errors))))?;
    let by_stones = grade.by_stones.into_iter().map(|(stones, errors)| (stones, counts(errors)));
    fields.set_item("by_stones", by_stones.collect::<Vec<_>>())?;
    let mistakes = grade.mistakes.into_iter().map(|mistake| {
        let column: i64 = mistake.column.try_into().unwrap_or(-1);
        (mistake.index, Position(mistake.position), column, mistake.before, mistake.after, mistake.better)
    });
    fields.set_item("mistakes", mistakes.collect::<Vec<_>>())?;
    Ok(fields)
}

/// Lets `?` pass on both the core's errors and the policy's exceptions.
struct Raised(PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(exception(error))
    }
}

/// The games are played on the caller's thread, as a policy may depend on its thread's state.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    solver: &Solver,
    policy: Py<PyAny>,
    games: i128,
    seed: i128,
) -> PyResult<Bound<'py, PyDict>> {
    let (games, seed): (usize, u64) = (unsigned("games", games)?, unsigned("seed", seed)?);
    let rating = solver.lend(|core| {
        let mut meter = solver.meter(core, Work::Counted);
        let ask = |position: AnyPosition| {
            let answer: Option<PyResult<i64>> = Python::try_attach(|py| {
                meter.tick(py)?;
                call(policy.bind(py), (Position(position),))?.extract()
            });
            let answer = answer.unwrap_or_else(|| Err(PyRuntimeError::new_err("the interpreter is exiting")));
            answer.map(column_of).map_err(Raised)
        };
        let rating = py.detach(|| core.rate(games, seed, ask)).map_err(|Raised(exception)| exception);
        meter.close(py).and(rating)
    })?;
    let fields = PyDict::new(py);
    fields.set_item("elo", rating.elo)?;
    fields.set_item("interval", (rating.interval[0], rating.interval[1]))?;
    fields.set_item("games", rating.games)?;
    fields.set_item("distinct_games", rating.distinct_games)?;
    fields.set_item("wins", rating.wins)?;
    fields.set_item("draws", rating.draws)?;
    fields.set_item("losses", rating.losses)?;
    fields.set_item("forfeits", rating.forfeits)?;
    fields.set_item("_summary", rating.to_string())?;
    Ok(fields)
}
