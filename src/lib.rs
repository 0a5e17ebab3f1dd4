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
//!
//! [`AnyPosition`] has the other boards. On one of N cells, a win with the game's n-th stone scores
//! 1 + (N - n) / 2, rounded down, which on 7x6 is the same.
//!
//! | to | see |
//! |---|---|
//! | solve many positions on all threads | [`Solver::analyze_batch`] |
//! | get moves that win against every defence | [`Solver::strategy`] |
//! | play against the levels | [`Agent`] |
//! | make positions to train on | [`Solver::dataset`] |
//! | count a policy's mistakes | [`Exam`] |
//! | find the earliest mistake that an opponent can force | [`Solver::exploit`] |
//! | rate a policy | [`Solver::rate`] |
//! | stop or follow long work | [`Canceller`], [`Progress`] |
//!
//! With `default-features = false` all of this needs only `libc`. The feature `json` adds positions
//! from JSON, and `cli` the program.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// The layers, from the bottom up. Each uses only those before it.
#[cfg(feature = "cli")]
use connect4_base::{abi, core, evaluation, formats};

#[cfg(feature = "cli")]
mod app;

#[cfg(feature = "cli")]
mod frontends;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;

#[doc(inline)]
pub use connect4_base::interface::*;

/// What the Python package is built from. Not part of the library's interface.
#[doc(hidden)]
pub mod unstable {
    pub use connect4_base::abi::{Encoding, Opener, SPARE_MASK_BYTES, StepArrays};
    pub use connect4_base::evaluation::dataset::Split;
    pub use connect4_base::evaluation::duel::{Duel, DuelRules};
    pub use connect4_base::evaluation::environment::VectorEnv;
    pub use connect4_base::evaluation::network::{NetworkGrade, NetworkSums};
    pub use connect4_base::evaluation::pairs::{
        HeadToHead, MOST_GAMES_OF_A_TEST, Sprt, SprtState, USUAL_GAMES,
    };
    pub use connect4_base::evaluation::puzzles::PuzzleKind;
}

/// The `connect4` program. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use frontends::cli::run as run_command_line;
