//! Finds the parts of a book file, and holds the one that is built in. `docs/formats.md` has the format.

use crate::abi::layout::{BookEntry, GridBookEntry, Shape};
use crate::abi::{Board, Book, BookParts, CODES_BYTES, Game, GridBook};
use std::sync::LazyLock;

pub const MAGIC: &[u8; 6] = b"C4BOOK";
/// That of a book for 7x6, and of one for any other board.
pub const VERSION: u16 = 2;
pub const GRID_VERSION: u16 = 3;
/// What a file of version 1, which does not say, was built to cover unless told otherwise.
const VERSION_1_STONES: usize = 8;
const WORD: usize = size_of::<u32>();

pub static BUILT_IN_BYTES: &[u8] = include_bytes!("../../../data/book.bin");
pub static BUILT_IN: LazyLock<BookFile> =
    LazyLock::new(|| BookFile::parse(BUILT_IN_BYTES).expect("the built-in book is whole"));

pub enum AnyBookFile<'a> {
    Standard(BookFile<'a>),
    Other(GridBookFile<'a>),
}

pub struct GridBookFile<'a> {
    pub book: GridBook<'a>,
    /// That of a board which the solver can hold.
    pub shape: Shape,
    /// As for [`BookFile`].
    pub complete_stones: usize,
}

pub struct BookFile<'a> {
    pub book: Book<'a>,
    pub parts: BookParts<'a>,
    pub version: u16,
    /// It has every position of up to this many stones that follows from its root.
    pub complete_stones: usize,
}

impl<'a> AnyBookFile<'a> {
    /// Reads the header alone.
    pub fn parse(file: &'a [u8]) -> Result<Self, String> {
        match versioned(file)? {
            (GRID_VERSION, rest) => GridBookFile::parse(rest).map(Self::Other),
            _ => BookFile::parse(file).map(Self::Standard),
        }
    }

    /// The empty board that it is for.
    pub fn board(&self) -> Board {
        let shape: Shape = if let Self::Other(file) = self { file.shape } else { Shape::default() };
        Board::new(Game::default(), shape).expect("its shape was checked")
    }

    /// Fails if it is not for this board.
    pub fn check_board(&self, board: &Board) -> Result<(), String> {
        let shape @ Shape { width, height, connect } = self.board().shape();
        match board.grid().is_some_and(|grid| grid.shape() == shape) {
            true => Ok(()),
            false => Err(format!(
                "this book is for another board: Connect Four with --size {width}x{height} --connect {connect}"
            )),
        }
    }
}

impl<'a> GridBookFile<'a> {
    fn parse(after_version: &'a [u8]) -> Result<Self, String> {
        let ([width, height, connect, complete_stones, deepest, entries], list) = words(after_version)?;
        let shape = Shape { width: width as u32, height: height as u32, connect: connect as u32 };
        let grid = Board::new(Game::default(), shape).ok().and_then(|board| board.grid());
        grid.filter(|grid| grid.shape() == shape && grid.bitboards().is_none()).ok_or_else(|| {
            format!("the header is damaged: no such book is for {width}x{height} with {connect} to connect")
        })?;
        check_length(list, entries * size_of::<GridBookEntry>())?;
        Ok(Self { book: GridBook::new(shape, deepest as u32, list), shape, complete_stones })
    }
}

impl<'a> BookFile<'a> {
    fn parse(file: &'a [u8]) -> Result<Self, String> {
        let (version, rest): (u16, &[u8]) = versioned(file)?;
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
                    "this book has version {version}, and only versions 1 to {GRID_VERSION} can be read"
                ));
            }
        };
        check_length(body, lengths.iter().sum())?;
        let [directory, blocks, codes, data, list] =
            lengths.map(|length| body.split_off(..length).expect("the lengths add up"));
        let parts = BookParts { directory, blocks, codes, data, list };
        Ok(Self { book: Book::new(parts), parts, version, complete_stones })
    }
}

/// A file's version, and what follows it.
pub fn versioned(file: &[u8]) -> Result<(u16, &[u8]), &'static str> {
    let (version, rest) =
        file.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or("this is not a connect4 book")?;
    Ok((u16::from_le_bytes(*version), rest))
}

fn check_length(body: &[u8], promised: usize) -> Result<(), String> {
    match body.len() {
        length if length == promised => Ok(()),
        length => Err(format!("the header promises {promised} bytes, but {length} follow it")),
    }
}

/// The numbers at the start of some bytes, and what follows them.
fn words<const N: usize>(bytes: &[u8]) -> Result<([usize; N], &[u8]), &'static str> {
    let (header, rest) = bytes.split_at_checked(N * WORD).ok_or("the book's header is cut short")?;
    let (words, _) = header.as_chunks::<WORD>();
    Ok((std::array::from_fn(|index| u32::from_le_bytes(words[index]) as usize), rest))
}
