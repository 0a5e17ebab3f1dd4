//! The lower layers of `connect4`: all that a position passes through. They are a package of their own so
//! that they alone are optimised, which keeps the first build short.
//!
//! This promises nothing. Use the `connect4` crate.

#![deny(unsafe_code)]

// From the bottom up. Each uses only those before it.
#[allow(unsafe_code)]
pub mod abi;

pub mod core;

pub mod evaluation;

#[cfg(feature = "formats")]
pub mod formats;

pub use interface::*;

/// What the `connect4` crate offers.
pub mod interface {
    pub use crate::abi::Level;
    pub use crate::core::agent::Agent;
    pub use crate::core::error::Error;
    pub use crate::core::position::{AnyPosition, Player, Position};
    pub use crate::core::reader::cells::CellOrder;
    pub use crate::core::solver::{Analysis, Canceller, Cpu, OpeningBook, Options, Progress, Solver};
    pub use crate::core::strategy::{Advice, Refutation, Strategy};
    pub use crate::evaluation::dataset::{DatasetOptions, Sample};
    pub use crate::evaluation::exam::{Errors, Exam, Grade, Mistake};
    pub use crate::evaluation::exploit::{Exploit, ExploitOptions, Flaw};
    pub use crate::evaluation::ladder::Rating;
}
