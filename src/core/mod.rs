//! The safe types: positions, boards, sessions, players and the solver. They need only `libc`.

pub mod agent;
pub mod error;
mod game;
mod level;
pub mod position;
pub mod reader;
pub mod room;
mod session;
pub mod size;
pub mod solver;
pub mod strategy;
pub mod svg;
pub mod text;
pub mod threads;
mod training_mode;
pub mod verdict;
