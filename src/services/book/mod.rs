//! Makes and checks opening books. `docs/book.md` has the method and the format.

pub mod build;
mod encode;
mod huffman;
pub mod journal;
mod lines;
pub mod verify;

pub use lines::Line;

pub const MAX_BYTES: usize = 6 << 20;
