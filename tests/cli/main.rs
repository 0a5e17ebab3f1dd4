//! Drives the program as people and scripts do.

mod arena;
mod bad_input;
mod book;
mod coach;
mod datasets;
mod engine;
mod exploit;
mod history;
mod input;
mod learning;
mod long_solves;
mod node_count;
mod other_games;
mod pictures;
mod play;
mod portability;
mod saves;
mod signals;
mod sizes;
mod solve;
mod strategy;
mod support;
mod terminal;
mod training;
mod tui;
mod verdicts;
