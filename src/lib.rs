//! An exact Connect Four solver, written in x86-64 assembly, behind a small safe interface.
//!
//! ```
//! use connect4::{Position, Solver};
//!
//! let position: Position = "4455".parse()?;
//! let mut solver = Solver::new()?;
//! // The side to move wins with its fourth stone: 22 - 4.
//! assert_eq!(solver.solve(&position)?, 18);
//! // It gets there by the third column or the sixth.
//! let columns = solver.analyze(&position)?;
//! assert_eq!((columns[2], columns[5]), (Some(18), Some(18)));
//! # Ok::<(), connect4::Error>(())
//! ```
//!
//! A score is for the side to move. 0 is a draw. Otherwise it is 22 less the number of stones that
//! the winner has played when the game ends, and negative if the winner is the opponent.

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[allow(unsafe_code)]
mod abi;
mod arena;
mod book;
mod cli;
mod engine;
mod error;
mod formats;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod position;
mod review;
mod saves;
mod setup;
mod solver;
mod tui;

pub use error::Error;
pub use position::Position;
pub use solver::{Canceller, Cpu, Options, Solver};

/// The `connect4` program. Not part of the library's interface.
#[doc(hidden)]
pub use cli::run as run_command_line;
