//! The levels. Python keeps an agent's state, so that it pickles as any object does.

use crate::batch::unwrapped;
use crate::convert::{exception, unsigned};
use crate::interrupt::Work;
use crate::position::Position;
use crate::solver::Solver;
use connect4::{Agent, Error, Level};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// A position, and its move while that is found.
const BYTES_PER_MOVE: usize = 192;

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
    let column: usize =
        think(py, solver, is_quick(agent.level(), 1), |solver| agent.act(solver, position.0))?;
    Ok((column, agent.seed()))
}

/// A column for each position, which is 0 where the game is over, and the seed for the next move.
#[pyfunction]
pub fn act_batch(
    solver: &Solver,
    positions: &Bound<'_, PyList>,
    level: &str,
    seed: i128,
    epsilon: f64,
) -> PyResult<(Vec<u8>, u64)> {
    let (py, positions) = (positions.py(), unwrapped(positions, BYTES_PER_MOVE)?);
    let mut agent: Agent = agent(level, seed, epsilon)?;
    let quick: bool = is_quick(agent.level(), positions.len());
    let columns: Vec<Option<usize>> = think(py, solver, quick, |solver| agent.act_batch(solver, &positions))?;
    Ok((columns.into_iter().map(|column| column.unwrap_or(0) as u8).collect(), agent.seed()))
}

/// Whether so many moves are too quick to be worth a thread, or for anyone to interrupt.
pub fn is_quick(level: Level, moves: usize) -> bool {
    let most: usize = match level.rating() {
        ..=800 => 1 << 16,
        801..=1200 => 1 << 12,
        1201..=1700 => 1 << 6,
        _ => 0,
    };
    moves <= most
}

pub fn think<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    is_quick: bool,
    job: impl FnOnce(&mut connect4::Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    match is_quick {
        true => solver.lend(|solver| py.detach(|| job(solver)).map_err(exception)),
        false => solver.run(py, Work::OneSearch, job),
    }
}
