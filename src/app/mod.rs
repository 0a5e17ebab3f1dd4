//! The program's own work, which its front ends share: stores, game control, reviews, the
//! arena and book building.

pub mod analysis;
pub mod arena;
pub mod book;
pub mod control;
pub mod history;
pub mod openings;
pub mod pictures;
pub mod review;
pub mod saves;
pub mod setup;
pub mod signals;
pub mod strategy_text;
pub mod study;
pub mod thinker;
pub mod training;
