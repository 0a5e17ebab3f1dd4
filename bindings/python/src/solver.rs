//! The base of `Solver`: its options, and the calls about one position.

use crate::book::Book;
use crate::convert::{exception, unsigned};
use crate::interrupt::{Meter, Work, interruptibly};
use crate::position::Position;
use connect4::{Error, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Releasing the GIL costs as much as a trivial search, and starting a thread as much as a short
/// one. So a search is tried with each of these budgets before it pays for the next; the table keeps
/// what the earlier tries found.
const NODES_WITH_THE_GIL: u64 = 200;
const NODES_ON_THIS_THREAD: u64 = 25_000;

#[pyclass(module = "connect4._native", frozen, subclass)]
pub struct Solver {
    options: Options,
    /// As they were given, for pickling.
    #[pyo3(get, name = "_arguments")]
    arguments: (Option<i64>, i64, Book, Option<bool>),
    /// A call takes one of these, and makes another if all are in use. So no call waits for another,
    /// which after a fork might never end. The lock is only held with the GIL, and so never at a fork.
    idle: Mutex<Vec<connect4::Solver>>,
}

impl Solver {
    fn idle(&self) -> MutexGuard<'_, Vec<connect4::Solver>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lend<T>(&self, borrower: impl FnOnce(&mut connect4::Solver) -> PyResult<T>) -> PyResult<T> {
        let spare: Option<connect4::Solver> = self.idle().pop();
        let mut solver =
            spare.map_or_else(|| connect4::Solver::with_options(self.options), Ok).map_err(exception)?;
        solver.set_node_budget(None);
        let outcome: PyResult<T> = borrower(&mut solver);
        self.idle().push(solver);
        outcome
    }

    pub fn meter(&self, solver: &connect4::Solver, work: Work) -> Meter {
        Meter::new(solver, work, self.arguments.3)
    }

    /// For work that may take long.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: Work,
        job: impl FnOnce(&mut connect4::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.lend(|solver| interruptibly(py, solver, self.meter(solver, work), job))
    }

    fn run_until<T: Send>(
        &self,
        py: Python<'_>,
        deadline: Option<Instant>,
        job: impl FnOnce(&mut connect4::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.lend(|solver| {
            let mut meter: Meter = self.meter(solver, Work::OneSearch);
            meter.deadline = deadline;
            interruptibly(py, solver, meter, job)
        })
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        deadline: Option<Instant>,
        question: impl Fn(&mut connect4::Solver) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let within = |nodes: u64, solver: &mut connect4::Solver| {
            solver.set_node_budget(Some(nodes));
            match question(solver) {
                Err(Error::BudgetSpent) => None,
                answer => Some(answer),
            }
        };
        let mut answer = self.idle().last_mut().and_then(|solver| within(NODES_WITH_THE_GIL, solver));
        if answer.is_none() {
            answer = self.lend(|solver| Ok(py.detach(|| within(NODES_ON_THIS_THREAD, solver))))?;
        }
        answer.map_or_else(|| self.run_until(py, deadline, &question), |answer| answer.map_err(exception))
    }
}

/// None if it is too far off to tell the time of.
fn deadline_after(seconds: f64) -> PyResult<Option<Instant>> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(PyValueError::new_err(format!("timeout is {seconds}, and must be 0 seconds or more")));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok().and_then(|time| Instant::now().checked_add(time)))
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (threads=None, memory=64, book=Book::BuiltIn(true), progress=None))]
    #[pyo3(text_signature = "(threads=None, memory=64, book=True, progress=None)")]
    fn new(threads: Option<i64>, memory: i64, book: Book, progress: Option<bool>) -> PyResult<Self> {
        let mut options: Options = book.added_to(Options::new().memory_mib(unsigned("memory", memory)?))?;
        if let Some(threads) = threads {
            options = options.threads(unsigned("threads", threads)?);
        }
        let first = connect4::Solver::with_options(options).map_err(exception)?;
        Ok(Self { options, arguments: (threads, memory, book, progress), idle: Mutex::new(vec![first]) })
    }

    /// The exact score for the side to move: positive for a win, 0 for a draw, negative for a loss,
    /// and further from 0 the sooner the game ends. If `weak`, only 1, 0 or -1, which is faster.
    ///
    /// Raises TimeoutError after `timeout` seconds. With a `checkpoint` folder it keeps what it has proven,
    /// and the same call carries on from there. Raises ValueError if the game has been won, or if the folder
    /// is for another position.
    #[pyo3(signature = (position, weak=false, *, timeout=None, checkpoint=None))]
    fn solve(
        &self,
        position: &Bound<'_, Position>,
        weak: bool,
        timeout: Option<f64>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<i32> {
        let (py, Position(position)) = (position.py(), position.get());
        let deadline: Option<Instant> = timeout.map_or(Ok(None), deadline_after)?;
        match checkpoint {
            Some(folder) => {
                self.run_until(py, deadline, |solver| solver.solve_with_checkpoint(position, weak, &folder))
            }
            None if weak => self.search(py, deadline, |solver| solver.solve_any_weak(position)),
            None => self.search(py, deadline, |solver| solver.solve_any(position)),
        }
    }

    /// The score for playing each column, with None for a full one.
    ///
    /// Raises ValueError if the game has been won.
    fn analyze(&self, py: Python<'_>, position: Position) -> PyResult<Vec<Option<i32>>> {
        self.search(py, None, |solver| solver.analyze_any(&position.0))
    }

    /// The columns with the highest score, from left to right; none once the game is over.
    fn best_moves(&self, py: Python<'_>, position: Position) -> PyResult<Vec<usize>> {
        self.search(py, None, |solver| solver.best_moves(position.0))
    }
}
