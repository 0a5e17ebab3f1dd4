//! The solver's public face, and the threads behind it.

mod analysis;
pub mod batch;
pub mod book_file;
pub mod checkpoint;
mod opening_book;
mod options;
pub mod progress;
pub mod question;
mod scorer;

pub use analysis::Analysis;
pub use opening_book::OpeningBook;
pub use options::{Cpu, Options};
pub use options::{MAX_MEMORY_MIB, MAX_THREADS};
pub use progress::Progress;

use crate::abi::layout::{COLUMNS, MAX_GRID_SCORE};
use crate::abi::{Books, Grid, Limits, Scorer, Worker};
use crate::{AnyPosition, Error, Position};
use progress::Counter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Each search starts on one thread, and calls the others only once it has cost this much.
/// Until a solver has searched this much on a board, it also leaves its large table untouched.
const EASY_NODES: u64 = 30_000;
const SMALL_TABLE_MIB: usize = 16;

/// Finds exact scores. What it learns from one position speeds up the next, so keep it. It starts
/// afresh whenever the size of the board or the number to connect changes.
///
/// Its threads last only as long as one call, and it sets no signal handler. So a solver that is
/// not in a call can be used on both sides of a `fork`.
pub struct Solver {
    pub(crate) workers: Vec<Worker>,
    /// The one worker of rationed searches, with a table of its own, once there has been one.
    rationed: Vec<Worker>,
    options: Options,
    books: Books,
    canceller: Canceller,
    /// Whether the kernel has supplied the whole table.
    committed: bool,
    node_budget: Option<u64>,
    pub(crate) counter: Counter,
}

/// Stops a [`Solver`] from another thread.
///
/// ```
/// use connect4::{Error, Options, Position, Solver};
///
/// let mut solver = Solver::with_options(Options::new().book(false))?;
/// let canceller = solver.canceller();
/// std::thread::spawn(move || canceller.cancel());
/// assert!(matches!(solver.solve(&Position::new()), Err(Error::Cancelled)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Canceller(#[doc(hidden)] pub Arc<AtomicBool>);

impl Canceller {
    /// Makes the current search, and every later one until [`reset`](Self::reset), fail with
    /// [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets the solver search again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    #[doc(hidden)]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Solver {
    /// A solver with the default [`Options`].
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn new() -> Result<Self, Error> {
        Self::with_options(Options::new())
    }

    /// A solver with these options.
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] or [`Error::OutOfMemory`].
    pub fn with_options(options: Options) -> Result<Self, Error> {
        let mut solver = Self {
            workers: options.workers()?,
            rationed: Vec::new(),
            options,
            books: Books::default(),
            canceller: Canceller::default(),
            committed: false,
            node_budget: None,
            counter: Counter::default(),
        };
        solver.set_books(options.books());
        Ok(solver)
    }

    /// The score for the side to move. A full board that nobody has won scores 0.
    ///
    /// # Errors
    /// [`Error::GameOver`], [`Error::Cancelled`] or [`Error::BudgetSpent`].
    pub fn solve(&mut self, position: &Position) -> Result<i32, Error> {
        self.solve_any(&position.0)
    }

    /// 1 if the side to move wins, 0 for a draw and -1 for a loss. Faster than the full score.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_weak(&mut self, position: &Position) -> Result<i32, Error> {
        self.solve_any_weak(&position.0)
    }

    /// The score for playing each column, from left to right; `None` where it is full.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn analyze(&mut self, position: &Position) -> Result<[Option<i32>; COLUMNS], Error> {
        Ok(self.analyze_any(&position.0)?.try_into().expect("there is a score for each column"))
    }

    /// [`solve`](Self::solve) on any board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_any(&mut self, position: &AnyPosition) -> Result<i32, Error> {
        self.answer(position, |scorer| scorer.score(position.0, -MAX_GRID_SCORE, MAX_GRID_SCORE))
    }

    /// [`solve_weak`](Self::solve_weak) on any board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_any_weak(&mut self, position: &AnyPosition) -> Result<i32, Error> {
        self.answer(position, |scorer| scorer.score(position.0, -1, 1))
    }

    /// [`analyze`](Self::analyze) on any board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn analyze_any(&mut self, position: &AnyPosition) -> Result<Vec<Option<i32>>, Error> {
        self.answer(position, |scorer| {
            Some(position.0.column_scores(MAX_GRID_SCORE, scorer)?.each().collect())
        })
    }

    /// The positions searched since this solver was made, on all threads.
    pub fn nodes(&self) -> u64 {
        self.workers.iter().chain(&self.rationed).map(Worker::nodes).sum()
    }

    /// Limits each later call to about this many nodes; it may run a few thousand over. Calls that
    /// take many positions are not limited.
    pub fn set_node_budget(&mut self, nodes: Option<u64>) {
        self.node_budget = nodes;
    }

    /// A handle that can stop this solver's searches.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// Forgets every earlier search, so that the next goes as it would on a new solver whose memory
    /// is committed.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        Worker::forget(&mut self.workers);
        self.committed = true;
    }

    /// Has the kernel supply the table's pages now, rather than during the first searches.
    #[doc(hidden)]
    pub fn commit_memory(&mut self) {
        if !self.committed {
            self.clear();
        }
    }

    /// Gives one task a flag of its own, so that cancelling it cannot reach the next.
    #[doc(hidden)]
    pub fn set_canceller(&mut self, canceller: Canceller) {
        self.canceller = canceller;
    }

    pub(crate) fn set_books(&mut self, books: Books) {
        self.books = books;
        self.workers.iter_mut().for_each(|worker| worker.set_books(books));
    }

    #[doc(hidden)]
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.canceller.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// A small solver for each thread, for many games at once. They stop when this one does.
    pub(crate) fn one_for_each_thread(&self) -> Result<Vec<Self>, Error> {
        let small = |_| Self::with_options(self.options.threads(1).memory_mib(SMALL_TABLE_MIB));
        let mut solvers: Vec<Self> = self.workers.iter().map(small).collect::<Result<_, _>>()?;
        solvers.iter_mut().for_each(|solver| solver.set_canceller(self.canceller()));
        Ok(solvers)
    }

    /// Readies the workers for the board of a position.
    fn take_up_board(&mut self, position: &Grid) {
        self.committed &= !Worker::take_up_board(&mut self.workers, position);
    }

    fn answer<T>(
        &mut self,
        position: &AnyPosition,
        ask: impl FnOnce(&mut dyn Scorer) -> Option<T>,
    ) -> Result<T, Error> {
        if position.0.is_won() {
            return Err(Error::GameOver);
        }
        self.search(ask)
    }

    /// Lends out the scorer, and says why if it was stopped.
    #[doc(hidden)]
    pub fn search<T>(&mut self, ask: impl FnOnce(&mut dyn Scorer) -> Option<T>) -> Result<T, Error> {
        self.check_cancelled()?;
        let answer: Option<T> = ask(&mut self.scorer());
        let spent = || self.node_budget.is_some() && !self.canceller.is_cancelled();
        answer.ok_or_else(|| if spent() { Error::BudgetSpent } else { Error::Cancelled })
    }
}

/// The limits for a worker's first try at a position, alone.
pub(crate) fn first_try<'a>(
    worker: &Worker,
    cancelled: &'a AtomicBool,
    budget: u64,
    committed: bool,
) -> Limits<'a> {
    Limits {
        cancelled,
        finished: cancelled,
        node_limit: worker.nodes() + budget.min(EASY_NODES),
        in_parallel: false,
        small_table_only: !committed && worker.nodes_on_board() < EASY_NODES,
    }
}
