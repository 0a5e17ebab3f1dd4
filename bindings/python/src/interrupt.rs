//! Long work that Ctrl-C can stop. Python runs signal handlers only on its main thread, so the work
//! gets a thread of its own while the caller's looks for signals and shows progress.

use crate::callback::{call, call_in};
use crate::convert::exception;
use connect4::{Error, Progress, Solver};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// Between two looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(25);

/// Whether the solver's count of work done belongs to this call, or is left from an earlier one.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    OneSearch,
    Counted,
}

/// A `connect4._progress.Meter`, made when there is first something to show.
pub struct Meter {
    wanted: Option<bool>,
    work: Work,
    progress: Progress,
    nodes_before: u64,
    line: Option<Py<PyAny>>,
    /// When the work is given up.
    pub deadline: Option<Instant>,
}

impl Meter {
    pub fn new(solver: &Solver, work: Work, wanted: Option<bool>) -> Self {
        Self {
            wanted,
            work,
            progress: solver.progress(),
            nodes_before: solver.nodes(),
            line: None,
            deadline: None,
        }
    }

    /// Also runs the handlers of any signals that have come.
    pub fn tick(&mut self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(PyTimeoutError::new_err("the search had no answer within its timeout"));
        }
        let line: &Py<PyAny> = match &mut self.line {
            Some(line) => line,
            none => none.insert(call_in(py, "connect4._progress", "Meter", (self.wanted,))?.unbind()),
        };
        let progress: &Progress = &self.progress;
        let figures: (u64, Option<usize>, &str) = match self.work {
            Work::Counted => (progress.done() as u64, Some(progress.total()), progress.unit()),
            Work::OneSearch => (progress.nodes().saturating_sub(self.nodes_before), None, "nodes searched"),
        };
        call(&line.bind(py).getattr("show")?, figures).map(drop)
    }

    pub fn close(self, py: Python<'_>) -> PyResult<()> {
        self.line.map_or(Ok(()), |line| call(&line.bind(py).getattr("close")?, ()).map(drop))
    }
}

/// Runs `job` without the GIL. An exception from a signal handler cancels it, and is raised.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    solver: &mut Solver,
    mut meter: Meter,
    job: impl FnOnce(&mut Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let canceller = solver.canceller();
    let outcome: PyResult<T> = py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _hangs_up_on_drop = running;
                job(solver)
            })?;
            let mut watched: PyResult<()> = Ok(());
            while watched.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is exiting has no more signals or progress.
                watched = Python::try_attach(|py| meter.tick(py))
                    .unwrap_or(Ok(()))
                    .inspect_err(|_| canceller.cancel());
            }
            let answer = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            watched.and(answer.map_err(exception))
        })
    });
    canceller.reset();
    meter.close(py).and(outcome)
}
