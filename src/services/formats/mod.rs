//! The text that the program reads and writes, apart from moves, which the assembly parses.

pub mod drawn_board;
pub mod fen;
pub mod kaggle;
pub mod lines;
pub mod position_line;
pub mod saved_game;

pub use crate::core::text::{printable, quoted};

use crate::abi::{Cell, Impossible, Side};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most that a saved game, a drawn board or a list of moves may take.
pub const MAX_FILE_BYTES: usize = 64 * 1024;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads a whole file, but no more of an oversized one than it takes to tell.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes: Vec<u8> = Vec::new();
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
    lines::Lines::new(bytes).map(decode).collect()
}

/// The side to move, where the sides take turns to add a piece.
fn turn_by_count(cells: &[Cell]) -> Side {
    Side::BOTH[cells.iter().filter(|cell| cell.owner.is_some()).count() % 2]
}

fn explain(impossible: Impossible, cells: &[Cell], turn: Side) -> String {
    let [x, o] = Side::BOTH.map(|side| cells.iter().filter(|cell| cell.owner == Some(side)).count());
    match impossible {
        Impossible::Floating => "a stone is floating above an empty cell".into(),
        Impossible::Counts if x == o || x == o + 1 => {
            format!(
                "impossible counts: with {x} of the first player's stones and {o} of the second's, it is {}'s turn",
                turn.other()
            )
        }
        Impossible::Counts => {
            format!(
                "impossible counts: the first player (X) has {x} stones and the second (O) has {o}, but they take turns"
            )
        }
        Impossible::PlayAfterWin => {
            format!("{turn} already has a winning line, so {} cannot have moved since", turn.other())
        }
        Impossible::Order => {
            "no order of alternating moves leads to this board without ending the game sooner".into()
        }
    }
}
