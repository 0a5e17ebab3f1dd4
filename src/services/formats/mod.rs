//! The files that the program reads and writes. The positions in them are read by the core.

mod decoding;
pub mod game_file;
pub mod lines;
pub mod saved_game;
pub mod table;

pub use crate::core::text::{printable, quoted};
pub use decoding::decoded;

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::Path;

/// The most that a saved game, a drawn board or a list of moves may take.
pub const MAX_FILE_BYTES: usize = 64 * 1024;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<File> {
    if path == Path::new("-") {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    } else {
        File::open(path)
    }
}

/// Reads a whole file, but no more of an oversized one than it takes to tell.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes: Vec<u8> = Vec::with_capacity(1024);
    let read = open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length <= limit => Ok(bytes),
        Ok(_) => Err(format!("{}: the file is over {} KiB", shown(path), limit / 1024)),
        Err(error) => Err(format!("{}: {error}", shown(path))),
    }
}

/// The lines of a small file with their numbers, whatever ends them, less byte-order marks.
pub fn numbered_lines(bytes: &[u8]) -> Result<Vec<(usize, String)>, String> {
    let decode = |line: io::Result<lines::Line>| {
        let line: lines::Line = line.map_err(|error| error.to_string())?;
        Ok((line.number, line.text().map_err(|cause| format!("line {}: {cause}", line.number))?.to_owned()))
    };
    lines::Lines::new(decoded(bytes)).map(decode).collect()
}
