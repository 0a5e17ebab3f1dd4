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

/// The level whose rating is nearest, though this one may be off the scale.
#[pyfunction]
pub fn nearest_level(rating: f64) -> PyResult<String> {
    let (weakest, strongest): (Level, Level) = (level_named("random")?, level_named("perfect")?);
    let rating: u32 = (rating.round_ties_even() as u32).min(strongest.rating());
    let levels = (weakest.rating()..=strongest.rating()).filter_map(Level::rated);
    let nearest = levels.chain([weakest]).min_by_key(|level| level.rating().abs_diff(rating));
    Ok(nearest.unwrap_or(weakest).to_string())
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
