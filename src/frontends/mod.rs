//! The ways in: the command line, the engine protocol and the full-screen game.

pub mod cli;
pub mod engine;
pub mod tui;
