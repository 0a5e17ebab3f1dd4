//! The opening book's file, and the positions that it covers. `docs/book.md` has the format.

pub mod build;
pub mod verify;

use crate::Position;
use crate::abi::layout::{BookEntry, COLUMNS};
use std::collections::BTreeMap;

/// The book has every unfinished position of up to this many stones.
pub const COMPLETE_STONES: usize = 8;
pub const MAX_BYTES: usize = 2 << 20;

const MAGIC: &[u8; 6] = b"C4BOOK";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = size_of::<BookEntry>();
const MAX_ENTRIES: usize = (MAX_BYTES - HEADER_BYTES) / ENTRY_BYTES;

/// Scores by key.
type Scores = BTreeMap<u32, i8>;

fn encode(scores: &Scores) -> Vec<u8> {
    let mut file: Vec<u8> =
        [&MAGIC[..], &VERSION.to_le_bytes(), &(scores.len() as u32).to_le_bytes()].concat();
    for (key, score) in scores {
        file.extend(key.to_le_bytes().into_iter().chain(score.to_le_bytes()));
    }
    file
}

/// The entries of a book file, once its header and their order have been checked.
fn entries(file: &[u8]) -> Result<&[u8], String> {
    let word = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
    let (header, entries) = file
        .split_at_checked(HEADER_BYTES)
        .filter(|_| file.starts_with(MAGIC))
        .ok_or("this is not a connect4 book")?;
    let version = u16::from_le_bytes([header[6], header[7]]);
    if version != VERSION {
        return Err(format!("this book has version {version}, and only version {VERSION} can be read"));
    }
    let count: usize = word(&header[8..]) as usize;
    if entries.len() != count * ENTRY_BYTES {
        return Err(format!("the header promises {count} entries, but {} bytes follow it", entries.len()));
    }
    match entries.chunks(ENTRY_BYTES).map(word).is_sorted_by(|a, b| a < b) {
        true => Ok(entries),
        false => Err("the entries are not in ascending order".into()),
    }
}

/// A position, and moves that lead to it.
#[derive(Clone, Default)]
pub struct Line {
    pub position: Position,
    pub moves: String,
}

impl Line {
    fn key(&self) -> u32 {
        self.position.0.book_key()
    }
}

/// The unfinished positions one move on, without mirror images, in key order.
fn children<'a>(parents: impl IntoIterator<Item = &'a Line>) -> Vec<Line> {
    let mut found: BTreeMap<u32, Line> = BTreeMap::new();
    for parent in parents {
        for column in 0..COLUMNS {
            if let Some(position) = parent.position.play(column).ok().filter(|position| !position.is_over()) {
                let line = || Line { position, moves: format!("{}{}", parent.moves, column + 1) };
                found.entry(position.0.book_key()).or_insert_with(line);
            }
        }
    }
    found.into_values().collect()
}
