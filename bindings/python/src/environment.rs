//! The vector environment, with its results as the buffers of arrays.

use crate::agent::{is_quick, level_named, think};
use crate::batch::{ScoreBuffers, analyses_of, unwrapped};
use crate::convert::{exception, unsigned};
use crate::layout::Layout;
use crate::position::Position;
use crate::solver::Solver;
use connect4::unstable::{Opener, SPARE_MASK_BYTES, StepArrays, VectorEnv};
use connect4::{AnyPosition, Error, Level};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

type Buffer<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "connect4._native")]
pub struct Games {
    games: VectorEnv,
    solver: Py<Solver>,
    layout: Layout,
    count: usize,
    board: AnyPosition,
    has_a_quick_opponent: bool,
    needs_reset: bool,
}

impl Games {
    fn advance(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut VectorEnv, &mut connect4::Solver) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let (games, solver): (&mut VectorEnv, &Solver) = (&mut self.games, self.solver.get());
        let outcome: PyResult<()> =
            think(py, solver, self.has_a_quick_opponent, |solver| work(games, solver));
        self.needs_reset = outcome.is_err();
        outcome
    }
}

/// Makes two zeroed buffers, and has them filled in place.
fn two_buffers(
    py: Python<'_>,
    lengths: [usize; 2],
    fill: impl FnOnce(&mut [u8], &mut [u8]) -> PyResult<()>,
) -> PyResult<(Buffer<'_>, Buffer<'_>)> {
    let mut second: Option<Buffer<'_>> = None;
    let first: Buffer<'_> = PyByteArray::new_with(py, lengths[0], |first| {
        second = Some(PyByteArray::new_with(py, lengths[1], |second| fill(first, second))?);
        Ok(())
    })?;
    Ok((first, second.expect("it has been filled")))
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        solver: Py<Solver>,
        count: i128,
        starts: &Bound<'_, PyList>,
        opponent: Option<&str>,
        first: &str,
        layout: &str,
    ) -> PyResult<Self> {
        let opener: Opener = match first {
            "agent" => Opener::Learner,
            "opponent" => Opener::Opponent,
            "random" => Opener::Either,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "first is {first:?}, not agent, opponent or random"
                )));
            }
        };
        let starts: Vec<AnyPosition> = unwrapped(starts, size_of::<AnyPosition>())?;
        let (count, opponent): (usize, Option<Level>) =
            (unsigned("num_envs", count)?, opponent.map(level_named).transpose()?);
        let layout: Layout = Layout::named(layout)?;
        Ok(Self {
            games: VectorEnv::new(count, &starts, opponent, opener, layout.encoding()).map_err(exception)?,
            solver,
            layout,
            count,
            board: starts[0],
            has_a_quick_opponent: opponent.is_none_or(|level| is_quick(level, count)),
            needs_reset: true,
        })
    }

    fn reset(&mut self, py: Python<'_>, seed: Option<i128>) -> PyResult<()> {
        let seed: Option<u64> = seed.map(|seed| unsigned("seed", seed)).transpose()?;
        self.advance(py, |games, solver| games.reset(solver, seed))
    }

    fn restart_finished(&mut self, py: Python<'_>) -> PyResult<()> {
        self.advance(py, VectorEnv::restart_finished)
    }

    /// From an int64 for each game: a float32 reward for each, and three rows of flags. They say which games
    /// have ended, which of those by an illegal action, and which were cut short, as none ever is.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<(Buffer<'py>, Buffer<'py>)> {
        if self.needs_reset {
            return Err(PyRuntimeError::new_err(
                "call reset() before the first step, and after one that was stopped",
            ));
        }
        let count: usize = self.count;
        if actions.len() != count * size_of::<i64>() {
            return Err(PyValueError::new_err("there must be an int64 for each game"));
        }
        two_buffers(py, [count * size_of::<f32>(), 3 * count], |rewards, flags| {
            let (terminated, illegal) = flags[..2 * count].split_at_mut(count);
            self.advance(py, |games, solver| {
                games.step(solver, StepArrays { actions, rewards, terminated, illegal })
            })
        })
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        PyByteArray::new_with(py, self.count * self.layout.bytes(self.board), |boards| {
            self.games.write_boards(boards);
            Ok(())
        })
    }

    /// The learner's sides, and the masks of its legal columns.
    fn choices<'py>(&self, py: Python<'py>) -> PyResult<(Buffer<'py>, Buffer<'py>)> {
        two_buffers(py, [self.count, self.count * self.board.width() + SPARE_MASK_BYTES], |sides, masks| {
            self.games.write_choices(sides, masks);
            Ok(())
        })
    }

    fn scores<'py>(&self, py: Python<'py>) -> PyResult<ScoreBuffers<'py>> {
        analyses_of(py, self.solver.get(), &Vec::from_iter(self.games.positions()), false)
    }

    fn positions(&self) -> Vec<Position> {
        self.games.positions().map(Position).collect()
    }
}
