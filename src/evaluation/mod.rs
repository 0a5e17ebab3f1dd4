//! The library's measures of a policy: datasets, exams, exploits and ratings.

pub mod dataset;
pub mod elo;
pub mod environment;
pub mod exam;
pub mod exploit;
pub mod ladder;
pub mod repeats;
pub mod sample;
