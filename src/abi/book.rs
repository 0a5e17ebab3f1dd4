//! Looks positions up in a book's bytes, where they lie.

use super::layout::{self, BOOK_CODE_BITS, BOOK_MAX_STONES, BOOK_RANKED_STONES, BOOK_SYMBOLS};
use super::layout::{BookCode, BookEntry, GridBookEntry, SCORE_NONE, Shape};
use super::{Bitboards, Grid};
use std::marker::PhantomData;

procedures! {
    pub fn book_key(position: *const Bitboards) -> u32;
    pub fn book_rank(position: *const Bitboards) -> Rank;
    pub fn book_score(book: *const layout::Book, position: *const Bitboards) -> i32;
    pub fn grid_book_score(book: *const layout::GridBook, position: *const Grid) -> i32;
}

pub const CODES_BYTES: usize = (BOOK_SYMBOLS << BOOK_CODE_BITS) * size_of::<BookCode>();

/// The numbers of a position's column heights, and of the way its stones are coloured.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rank {
    pub profile: usize,
    pub colouring: usize,
}

/// The parts of a book file; see `layout::Book`.
#[derive(Clone, Copy, Default)]
pub struct BookParts<'a> {
    pub directory: &'a [u8],
    pub blocks: &'a [u8],
    pub codes: &'a [u8],
    pub data: &'a [u8],
    pub list: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct Book<'a>(pub(super) layout::Book, PhantomData<&'a [u8]>);

// SAFETY: it points only to bytes that it has borrowed, and never writes them.
unsafe impl Send for Book<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Book<'_> {}

impl<'a> Book<'a> {
    pub fn new(parts: BookParts<'a>) -> Self {
        assert!(parts.blocks.is_empty() || parts.codes.len() == CODES_BYTES);
        let book = layout::Book {
            directory: parts.directory.as_ptr().cast(),
            profile_count: (parts.directory.len() / size_of::<u32>()).saturating_sub(1) as u64,
            blocks: parts.blocks.as_ptr().cast(),
            block_count: (parts.blocks.len() / size_of::<u32>()) as u64,
            codes: parts.codes.as_ptr().cast(),
            data: parts.data.as_ptr(),
            data_length: parts.data.len() as u64,
            list: parts.list.as_ptr().cast(),
            list_length: (parts.list.len() / size_of::<BookEntry>()) as u64,
        };
        Self(book, PhantomData)
    }

    pub fn score(&self, position: Bitboards) -> Option<i32> {
        // SAFETY: each count is that of its part, and the look-up keeps within them whatever they hold.
        let score: i32 = unsafe { book_score(&self.0, &position) };
        (score != SCORE_NONE).then_some(score)
    }
}

/// The book of any board.
#[derive(Clone, Copy)]
pub struct GridBook<'a>(pub(super) layout::GridBook, PhantomData<&'a [u8]>);

// SAFETY: as for `Book`.
unsafe impl Send for GridBook<'_> {}
// SAFETY: as for `Book`.
unsafe impl Sync for GridBook<'_> {}

impl<'a> GridBook<'a> {
    pub fn new(shape: Shape, stones: u32, list: &'a [u8]) -> Self {
        let list_length: u64 = (list.len() / size_of::<GridBookEntry>()) as u64;
        Self(layout::GridBook { shape, stones, list: list.as_ptr().cast(), list_length }, PhantomData)
    }

    pub fn score(&self, position: &Grid) -> Option<i32> {
        // SAFETY: the length is that of the list, and the look-up keeps within it whatever it holds.
        let score: i32 = unsafe { grid_book_score(&self.0, position) };
        (score != SCORE_NONE).then_some(score)
    }
}

/// What a solver looks positions up in: on 7x6, and on one other board.
#[derive(Clone, Copy, Default)]
pub struct Books {
    pub standard: Option<&'static Book<'static>>,
    pub other: Option<&'static GridBook<'static>>,
}

impl Bitboards {
    pub fn book_key(self) -> u32 {
        assert!(self.stones() <= BOOK_MAX_STONES);
        // SAFETY: it only reads the two words.
        unsafe { book_key(&self) }
    }

    pub fn book_rank(self) -> Rank {
        assert!(self.stones() <= BOOK_RANKED_STONES);
        // SAFETY: with so few stones, it stays within its table of binomials.
        unsafe { book_rank(&self) }
    }
}
