//! The library's measures of a policy: datasets, exams and ratings.

pub mod dataset;
pub mod elo;
pub mod exam;
pub mod ladder;
pub mod repeats;
pub mod sample;
