//! Makes and checks opening books. `docs/book.md` has the method and the format.

pub mod build;
mod encode;
mod form;
mod huffman;
pub mod journal;
mod lines;
pub mod verify;

pub use form::Form;
pub use lines::Line;

use crate::abi::Grid;
use crate::services::formats::read_file;
use std::path::Path;

/// The bytes of a book for any board.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_file(path, Grid::MAX_BYTES)
}
