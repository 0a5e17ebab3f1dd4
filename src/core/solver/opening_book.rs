//! A book that `connect4 book build` wrote.

use super::book_file::AnyBookFile;
use crate::Error;
use std::{fmt, ptr};

/// The scores of one board's openings, for [`Options::opening_book`](crate::Options::opening_book).
///
/// ```no_run
/// use connect4::{OpeningBook, Options, Solver};
///
/// let book = OpeningBook::from_bytes(std::fs::read("8x7.bin")?.leak())?;
/// let solver = Solver::with_options(Options::new().opening_book(book))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct OpeningBook(#[doc(hidden)] pub &'static AnyBookFile<'static>);

impl OpeningBook {
    /// Takes a file that `connect4 book build` wrote, for the life of the program. Only its header
    /// is checked: `connect4 book verify` checks the scores.
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] if it is not a whole book.
    pub fn from_bytes(file: &'static [u8]) -> Result<Self, Error> {
        Ok(Self(Box::leak(Box::new(AnyBookFile::parse(file).map_err(Error::InvalidOptions)?))))
    }
}

impl fmt::Debug for OpeningBook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpeningBook").field(&self.0.board().shape()).finish()
    }
}

/// A book equals only its own copies.
impl PartialEq for OpeningBook {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for OpeningBook {}
