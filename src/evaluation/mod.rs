//! The library's measures of a policy: datasets, exams, exploits, matches and ratings.

#[cfg(feature = "json")]
pub mod coach_data;
pub mod dataset;
pub mod duel;
pub mod elo;
pub mod environment;
pub mod exam;
pub mod exploit;
pub mod ladder;
pub mod network;
pub mod openings;
pub mod pairs;
pub mod puzzles;
pub mod repeats;
pub mod round_robin;
pub mod sample;
