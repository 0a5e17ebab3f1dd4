//! Makes and checks opening books. `docs/solver.md` has the method, and `docs/formats.md` the format.

pub mod build;
mod encode;
mod huffman;
pub mod journal;
mod lines;
mod position;
pub mod verify;

pub use lines::Line;
pub use position::BookPosition;

use crate::abi::{Bitboards, Grid};
use crate::app::formats::read_file_by_header;
use crate::core::solver::book_file::{GRID_VERSION, MAGIC, versioned};
use std::path::Path;

/// The bytes of a book for any board.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_file_by_header(path, MAGIC.len() + size_of_val(&GRID_VERSION), |header| match versioned(header) {
        Ok((GRID_VERSION, _)) => Grid::MAX_BYTES,
        _ => Bitboards::MAX_BYTES,
    })
}
