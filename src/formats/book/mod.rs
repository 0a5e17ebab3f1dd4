//! The positions of an opening book, and its file. `docs/formats.md` has the format.

mod encode;
mod forms;
mod huffman;
mod lines;

pub use lines::{BookPosition, Line, distinct};

use super::read_file_by_header;
use crate::abi::{Bitboards, Grid};
use crate::core::solver::book_file::{GRID_VERSION, MAGIC, versioned};
use std::path::Path;

/// The bytes of a book for any board.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_file_by_header(path, MAGIC.len() + size_of_val(&GRID_VERSION), |header| match versioned(header) {
        Ok((GRID_VERSION, _)) => Grid::MAX_BYTES,
        _ => Bitboards::MAX_BYTES,
    })
}
