use super::OpeningBook;
use super::book_file::{AnyBookFile, BUILT_IN};
use crate::Error;
use crate::abi::layout::{PATH_AVX2, PATH_BASELINE, PATH_PLAIN};
use crate::abi::{Books, Worker, solver_best_path};
use std::thread;

pub const MAX_THREADS: usize = 256;
pub const MAX_MEMORY_MIB: usize = 1 << 20;

/// Which search to run. All give the same scores, and all but the plain one from the same nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cpu {
    /// The faster one that this CPU can run.
    #[default]
    Auto,
    /// Any x86-64 CPU.
    Baseline,
    /// Needs AVX2, BMI1 and POPCNT.
    Avx2,
    /// The plain search, on every board: a slow second opinion, which ignores the built-in book.
    Plain,
}

impl Cpu {
    fn path(self) -> Result<u32, Error> {
        match self {
            Self::Auto => Ok(solver_best_path()),
            Self::Baseline => Ok(PATH_BASELINE),
            Self::Avx2 if solver_best_path() == PATH_AVX2 => Ok(PATH_AVX2),
            Self::Avx2 => Err(Error::InvalidOptions(
                "the avx2 search needs AVX2, BMI1 and POPCNT, which this CPU lacks".into(),
            )),
            Self::Plain => Ok(PATH_PLAIN),
        }
    }
}

/// How to make a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    threads: Option<usize>,
    memory_mib: usize,
    cpu: Cpu,
    book: bool,
    opening_book: Option<OpeningBook>,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: None, memory_mib: 64, cpu: Cpu::Auto, book: true, opening_book: None }
    }
}

impl Options {
    /// All cores, 64 MiB, the best search for this CPU, and the opening book.
    pub fn new() -> Self {
        Self::default()
    }

    /// The threads that work on each position, from 1 to 256.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The size of the table, from 1 MiB to 1 TiB.
    pub fn memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, ..self }
    }

    /// The search to run.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Whether to look positions up in the opening book.
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// A book for the board that it was built for. On 7x6 it takes the place of the built-in one.
    pub fn opening_book(self, book: OpeningBook) -> Self {
        Self { opening_book: Some(book), ..self }
    }

    #[doc(hidden)]
    pub fn thread_count(self) -> usize {
        self.threads
            .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS))
    }

    pub(super) fn workers(self) -> Result<Vec<Worker>, Error> {
        let (threads, memory_mib): (usize, usize) = (self.thread_count(), self.memory_mib);
        let invalid = |reason: String| Err(Error::InvalidOptions(reason));
        if !(1..=MAX_THREADS).contains(&threads) {
            return invalid(format!("{threads} threads: there can be from 1 to {MAX_THREADS}"));
        }
        if !(1..=MAX_MEMORY_MIB).contains(&memory_mib) {
            return invalid(format!("a table of {memory_mib} MiB: it can be from 1 to {MAX_MEMORY_MIB} MiB"));
        }
        Worker::sharing_a_table(threads, memory_mib << 20, self.cpu.path()?).map_err(Error::OutOfMemory)
    }

    pub(super) fn books(self) -> Books {
        match self.opening_book.map(|book| book.0) {
            _ if !self.book => Books::default(),
            None => Books { standard: Some(&BUILT_IN.book), other: None },
            Some(AnyBookFile::Standard(file)) => Books { standard: Some(&file.book), other: None },
            Some(AnyBookFile::Other(file)) => {
                Books { standard: Some(&BUILT_IN.book), other: Some(&file.book) }
            }
        }
    }
}
