//! The safe types: positions, boards, sessions, players and the solver. They need only `libc`.

pub mod error;
pub mod position;
pub mod size;
pub mod solver;
pub mod text;
