//! A match between two policies, as the fields of its Python class.

use crate::convert::{Size, empty_board, exception, unsigned};
use crate::policy::with_policies;
use crate::position::Position;
use crate::solver::Solver;
use connect4::unstable::{Duel, DuelRules, MOST_GAMES_OF_A_TEST, Sprt, SprtState, USUAL_GAMES};
use pyo3::prelude::*;
use pyo3::types::PyDict;

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python passes them by name, and names the one at fault")]
pub fn duel<'py>(
    py: Python<'py>,
    solver: &Solver,
    policies: [Py<PyAny>; 2],
    size: Size,
    games: Option<i128>,
    seed: i128,
    opening_plies: Option<i128>,
    opening_positions: Option<Vec<Position>>,
    drawn: bool,
    sprt: Option<[f64; 2]>,
    batch_size: i128,
) -> PyResult<Bound<'py, PyDict>> {
    let usual_games: usize = if sprt.is_some() { MOST_GAMES_OF_A_TEST } else { USUAL_GAMES };
    let rules = DuelRules {
        board: empty_board(size)?,
        games: games.map_or(Ok(usual_games), |games| unsigned("games", games))?,
        seed: unsigned("seed", seed)?,
        opening_plies: opening_plies.map(|plies| unsigned("openings", plies)).transpose()?,
        opening_positions: opening_positions.map(|all| all.into_iter().map(|position| position.0).collect()),
        drawn,
        sprt: sprt.map(|[elo0, elo1]| Sprt::new(elo0, elo1)).transpose().map_err(exception)?,
        at_once: unsigned("batch_size", batch_size)?,
    };
    let Duel { head_to_head: games, forfeits, lines } =
        with_policies(py, solver, &policies, |solver, policies| {
            Duel::play(solver, &rules, |policy, positions| policies.ask(policy, positions))
        })?;

    let (fields, test): (Bound<'py, PyDict>, Option<SprtState>) =
        (PyDict::new(py), rules.sprt.map(|sprt| games.test(sprt)));
    let ([wins, draws, losses], [low, high]) = (games.results(), games.elo_interval());
    fields.set_item("elo", games.elo())?;
    fields.set_item("interval", (low, high))?;
    fields.set_item("score", games.score())?;
    fields.set_item("games", games.games())?;
    fields.set_item("distinct_games", games.distinct_games())?;
    fields.set_item("wins", wins)?;
    fields.set_item("draws", draws)?;
    fields.set_item("losses", losses)?;
    fields.set_item("pairs", games.pairs())?;
    fields.set_item("forfeits", forfeits)?;
    fields.set_item("accepted", test.and_then(|test| test.accepted))?;
    fields.set_item("llr", test.map(|test| test.llr))?;
    fields.set_item("lines", lines)?;
    fields
        .set_item("_summary", games.to_string() + &test.map_or(String::new(), |test| format!("\n{test}")))?;
    Ok(fields)
}
