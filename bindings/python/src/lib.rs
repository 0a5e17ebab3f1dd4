//! `connect4._native`: the core's types and calls, for the Python package around them.

#![deny(unsafe_code)]

mod agent;
mod batch;
mod boards;
mod book;
mod callback;
mod cells;
mod coach;
mod convert;
mod dataset;
mod duel;
mod environment;
mod exploit;
mod grading;
mod interrupt;
mod layout;
mod observation;
mod policy;
mod position;
mod room;
mod solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::agent::{act, act_batch, check_agent, nearest_level};
    #[pymodule_export]
    use crate::batch::analyze_batch;
    #[pymodule_export]
    use crate::boards::{first_stranger, read_boards, write_boards};
    #[pymodule_export]
    use crate::coach::{Strategy, explain, puzzles};
    #[pymodule_export]
    use crate::dataset::{dataset, held_out};
    #[pymodule_export]
    use crate::duel::duel;
    #[pymodule_export]
    use crate::environment::Games;
    #[pymodule_export]
    use crate::exploit::exploit;
    #[pymodule_export]
    use crate::grading::{Exam, rate};
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::solver::Solver;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ILLEGAL: i16 = crate::batch::ILLEGAL;
}
