//! The levels. Python keeps an agent's state, so that it pickles as any object does.

use crate::convert::{exception, unsigned};
use crate::interrupt::Work;
use crate::position::Position;
use crate::solver::Solver;
use connect4::{Agent, Level};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn level_named(name: &str) -> PyResult<Level> {
    name.parse().map_err(|cause| PyValueError::new_err(format!("{cause}")))
}

fn agent(level: &str, seed: i128, epsilon: f64) -> PyResult<Agent> {
    Agent::new(level_named(level)?, unsigned("seed", seed)?).with_epsilon(epsilon).map_err(exception)
}

/// The level's usual name.
#[pyfunction]
pub fn check_agent(level: &str, seed: i128, epsilon: f64) -> PyResult<String> {
    Ok(agent(level, seed, epsilon)?.level().to_string())
}

/// The column, and the seed for the next move.
#[pyfunction]
pub fn act(
    py: Python<'_>,
    solver: &Solver,
    position: Position,
    level: &str,
    seed: i128,
    epsilon: f64,
) -> PyResult<(usize, u64)> {
    let mut agent: Agent = agent(level, seed, epsilon)?;
    // Up to `hard`, a move is too quick to be worth a thread, or for anyone to interrupt.
    let column: usize = if agent.level().rating() > level_named("hard")?.rating() {
        solver.run(py, Work::OneSearch, |solver| agent.act(solver, position.0))?
    } else {
        solver.lend(|solver| py.detach(|| agent.act(solver, position.0)).map_err(exception))?
    };
    Ok((column, agent.seed()))
}
