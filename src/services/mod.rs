//! Work that is built on the core. The library has datasets, exams and ratings; the rest is what the
//! program's front ends share.

pub mod dataset;
pub mod elo;
pub mod exam;
pub mod ladder;
pub mod repeats;
pub mod sample;

#[cfg(feature = "cli")]
pub mod analysis;
#[cfg(feature = "cli")]
pub mod arena;
#[cfg(feature = "cli")]
pub mod book;
#[cfg(feature = "cli")]
pub mod formats;
#[cfg(feature = "cli")]
pub mod history;
#[cfg(feature = "cli")]
pub mod review;
#[cfg(feature = "cli")]
pub mod saves;
#[cfg(feature = "cli")]
pub mod setup;
#[cfg(feature = "cli")]
pub mod signals;
#[cfg(feature = "cli")]
pub mod training;
