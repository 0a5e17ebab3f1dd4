//! The size and the speed of an answer that has passed.

use super::{PATIENCE, Trial};
use crate::instrument::Instrumented;
use crate::program::library;
use crate::protocol::{Call, Plan};
use crate::tasks::TASKS;

const TIMED_CALLS: usize = 200;

impl Trial<'_> {
    /// The size of its instructions and its helpers', without the other exercises and what it may call.
    pub fn bytes(&self) -> u64 {
        let is_elsewhere = |name: &str| {
            let is_original: bool = TASKS.iter().any(|task| name.strip_prefix("c4_") == Some(task.name));
            is_original || self.task.may_call(name) || crate::tasks::answered_by(name).is_some()
        };
        let others = self
            .program
            .symbols
            .iter()
            .filter(|symbol| is_elsewhere(&symbol.name))
            .map(|symbol| symbol.address);
        let reached = self.program.listing.reachable(self.entry, &Vec::from_iter(others));
        reached.iter().map(|address| self.program.listing.0[address].length).sum()
    }

    /// For one call, without the checks, on cases from all through the suite.
    pub fn nanoseconds(&self) -> Result<Option<f64>, String> {
        let sample = self
            .suite
            .cases
            .iter()
            .step_by(self.suite.cases.len().div_ceil(TIMED_CALLS))
            .cycle()
            .take(TIMED_CALLS);
        let plan =
            Plan { timed: true, ..self.plan(&Instrumented::unchecked(self.program, library()?), PATIENCE) };
        let reply = self
            .start(&plan, Some(sample.map(|case| case.call.clone()).collect()))?
            .reply_to(&Call::default());
        Ok(reply.filter(|reply| reply.stop.is_none()).map(|reply| reply.rax as f64 / 1000.0))
    }
}
