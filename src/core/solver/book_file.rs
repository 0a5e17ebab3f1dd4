//! Finds the parts of a book file, and holds the one that is built in. `docs/book.md` has the format.

use crate::abi::layout::BookEntry;
use crate::abi::{Book, BookParts, CODES_BYTES};
use std::sync::LazyLock;

pub const MAGIC: &[u8; 6] = b"C4BOOK";
pub const VERSION: u16 = 2;
/// What a file of version 1, which does not say, was built to cover unless told otherwise.
const VERSION_1_STONES: usize = 8;
const WORD: usize = size_of::<u32>();

pub static BUILT_IN_BYTES: &[u8] = include_bytes!("../../../data/book.bin");
pub static BUILT_IN: LazyLock<BookFile> =
    LazyLock::new(|| BookFile::parse(BUILT_IN_BYTES).expect("the built-in book is whole"));

pub struct BookFile<'a> {
    pub book: Book<'a>,
    pub parts: BookParts<'a>,
    pub version: u16,
    /// It has every position of up to this many stones that follows from its root.
    pub complete_stones: usize,
}

impl<'a> BookFile<'a> {
    /// Reads the header alone.
    pub fn parse(file: &'a [u8]) -> Result<Self, String> {
        let (version, rest) = file
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first_chunk)
            .ok_or("this is not a connect4 book")?;
        let version = u16::from_le_bytes(*version);
        let (complete_stones, lengths, mut body): (usize, [usize; 5], &[u8]) = match version {
            1 => {
                let ([entries], body) = words(rest)?;
                (VERSION_1_STONES, [0, 0, 0, 0, entries * size_of::<BookEntry>()], body)
            }
            VERSION => {
                let ([stones, profiles, blocks, data, entries], body) = words(rest)?;
                (
                    stones,
                    [
                        (profiles + 1) * WORD,
                        blocks * WORD,
                        CODES_BYTES,
                        data,
                        entries * size_of::<BookEntry>(),
                    ],
                    body,
                )
            }
            _ => {
                return Err(format!(
                    "this book has version {version}, and only versions 1 and {VERSION} can be read"
                ));
            }
        };
        let promised: usize = lengths.iter().sum();
        if promised != body.len() {
            return Err(format!("the header promises {promised} bytes, but {} follow it", body.len()));
        }
        let [directory, blocks, codes, data, list] =
            lengths.map(|length| body.split_off(..length).expect("the lengths add up"));
        let parts = BookParts { directory, blocks, codes, data, list };
        Ok(Self { book: Book::new(parts), parts, version, complete_stones })
    }
}

/// The numbers at the start of some bytes, and what follows them.
fn words<const N: usize>(bytes: &[u8]) -> Result<([usize; N], &[u8]), &'static str> {
    let (header, rest) = bytes.split_at_checked(N * WORD).ok_or("the book's header is cut short")?;
    let (words, _) = header.as_chunks::<WORD>();
    Ok((std::array::from_fn(|index| u32::from_le_bytes(words[index]) as usize), rest))
}
