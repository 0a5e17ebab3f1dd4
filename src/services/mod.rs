//! What the front ends share: file formats, saves, analysis, reviews, batches, matches and book building.

pub mod analysis;
pub mod arena;
pub mod batch;
pub mod book;
pub mod formats;
pub mod review;
pub mod saves;
pub mod setup;
