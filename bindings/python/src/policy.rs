//! Work that keeps coming back to a policy of the user's.
//!
//! The policy runs on the caller's thread, as it may depend on that thread's state. So the work gets a
//! thread of its own, and the caller's answers its questions, looks for Ctrl-C and shows progress.

use crate::callback::call;
use crate::convert::{column_of, exception};
use crate::interrupt::{Meter, POLL, Work};
use crate::position::Position;
use crate::solver::Solver;
use connect4::{AnyPosition, Error};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{panic, thread};

/// Which policy is meant, and the positions.
type Question = (usize, Vec<AnyPosition>);

/// The work's way to the policies.
pub struct Policies {
    questions: Sender<Question>,
    answers: Receiver<Vec<usize>>,
}

impl Policies {
    /// A column for each position. If the policy raises an exception, the work is cancelled.
    pub fn ask(&self, policy: usize, positions: &[AnyPosition]) -> Result<Vec<usize>, Error> {
        self.questions.send((policy, positions.to_vec())).map_err(|_| Error::Cancelled)?;
        self.answers.recv().map_err(|_| Error::Cancelled)
    }
}

/// Each of `policies` takes a list of positions, and gives a list of as many integers.
pub fn with_policies<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    policies: &[Py<PyAny>],
    job: impl FnOnce(&mut connect4::Solver, Policies) -> Result<T, Error> + Send,
) -> PyResult<T> {
    solver.lend(|core| {
        let (mut meter, canceller) = (solver.meter(core, Work::Counted), core.canceller());
        let outcome: PyResult<T> = py.detach(|| {
            thread::scope(|scope| {
                let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
                let worker = thread::Builder::new()
                    .spawn_scoped(scope, || job(core, Policies { questions, answers }))?;
                let served: PyResult<()> = serve(policies, asked, answered, &mut meter);
                if served.is_err() {
                    canceller.cancel();
                }
                let answer = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                served.and(answer.map_err(exception))
            })
        });
        canceller.reset();
        meter.close(py).and(outcome)
    })
}

/// Returns when the work hangs up.
fn serve(
    policies: &[Py<PyAny>],
    asked: Receiver<Question>,
    answered: Sender<Vec<usize>>,
    meter: &mut Meter,
) -> PyResult<()> {
    loop {
        let question: Option<Question> = match asked.recv_timeout(POLL) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            question => question.ok(),
        };
        let attend = |py: Python<'_>| {
            meter.tick(py)?;
            let Some((policy, positions)) = question else { return Ok(()) };
            let positions: Vec<Position> = positions.into_iter().map(Position).collect();
            let columns: Vec<i64> = call(policies[policy].bind(py), (positions,))?.extract()?;
            // The work is waiting for this.
            let _ = answered.send(columns.into_iter().map(column_of).collect());
            Ok(())
        };
        Python::try_attach(attend)
            .unwrap_or_else(|| Err(PyRuntimeError::new_err("the interpreter is exiting")))?;
    }
}
