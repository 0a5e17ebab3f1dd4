//! What the front ends share: file formats, saves, analysis, reviews, matches, book building
//! and signals.

pub mod analysis;
pub mod arena;
pub mod book;
pub mod formats;
pub mod history;
pub mod review;
pub mod sample;
pub mod saves;
pub mod setup;
pub mod signals;
pub mod training;
