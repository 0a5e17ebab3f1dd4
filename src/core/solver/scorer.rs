//! A solver as the players and the coach use it: one position at a time.

use super::{Solver, first_try};
use crate::abi::{Grid, Limits, Scorer, Worker};
use crate::core::threads::on_all_workers;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// The table of a rationed search, whatever the solver's own is.
const RATIONED_MIB: usize = 16;

struct SolverScorer<'a> {
    solver: &'a mut Solver,
    /// On the count of all the solver's workers.
    node_limit: u64,
    /// The nodes that are left, while they are rationed.
    ration: Option<u64>,
}

impl Solver {
    /// The node budget covers the scorer's whole life.
    #[doc(hidden)]
    pub fn scorer(&mut self) -> impl Scorer {
        let node_limit: u64 = self.node_budget.map_or(u64::MAX, |budget| self.nodes().saturating_add(budget));
        SolverScorer { solver: self, node_limit, ration: None }
    }
}

impl Scorer for SolverScorer<'_> {
    fn score(&mut self, position: Grid, floor: i32, ceiling: i32) -> Option<i32> {
        match self.ration {
            Some(nodes) => self.score_on_ration(&position, floor, ceiling, nodes),
            None => self.score_on_all_threads(&position, floor, ceiling),
        }
    }

    fn ration(&mut self, nodes: Option<u64>) {
        let was_rationed: bool = std::mem::replace(&mut self.ration, nodes).is_some();
        if nodes.is_some() && !was_rationed {
            let solver: &mut Solver = self.solver;
            // Without the memory for it, nothing is proved.
            if solver.rationed.is_empty() {
                solver.rationed =
                    solver.options.threads(1).memory_mib(RATIONED_MIB).workers().unwrap_or_default();
            }
            solver.rationed.iter_mut().for_each(|worker| worker.set_books(solver.books));
            Worker::leave_board(&mut solver.rationed);
        }
    }

    fn cancelled(&self) -> Option<Arc<AtomicBool>> {
        Some(self.solver.canceller.0.clone())
    }
}

impl SolverScorer<'_> {
    fn budget_left(&self) -> Option<u64> {
        self.node_limit.checked_sub(self.solver.nodes())
    }

    fn score_on_ration(&mut self, position: &Grid, floor: i32, ceiling: i32, nodes: u64) -> Option<i32> {
        let allowed: u64 = nodes.min(self.budget_left()?);
        let cancelled: &AtomicBool = &self.solver.canceller.0;
        Worker::take_up_board(&mut self.solver.rationed, position);
        let worker: &mut Worker = self.solver.rationed.first_mut()?;
        let before: u64 = worker.nodes();
        // Most are so easy that making the large table empty would take longer than they do.
        let easy: Limits = first_try(worker, cancelled, allowed, false);
        let whole = Limits { node_limit: before.saturating_add(allowed), small_table_only: false, ..easy };
        let first: Option<i32> =
            easy.small_table_only.then(|| worker.score(position, floor, ceiling, &easy)).flatten();
        let score: Option<i32> = first.or_else(|| worker.score(position, floor, ceiling, &whole));
        self.ration = Some(nodes.saturating_sub(worker.nodes() - before));
        score
    }

    fn score_on_all_threads(&mut self, position: &Grid, floor: i32, ceiling: i32) -> Option<i32> {
        self.solver.take_up_board(position);
        let cancelled: Arc<AtomicBool> = self.solver.canceller.0.clone();
        let budget: u64 = self.budget_left().unwrap_or(0);
        let first: &mut Worker = &mut self.solver.workers[0];
        let limits: Limits = first_try(first, &cancelled, budget, self.solver.committed);
        if let Some(score) = first.score(position, floor, ceiling, &limits) {
            return Some(score);
        }

        let threads: u64 = self.solver.workers.len() as u64;
        let share: u64 = self.budget_left()? / threads;
        let (answer, finished) = (OnceLock::<i32>::new(), AtomicBool::new(false));
        on_all_workers(&mut self.solver.workers, &|worker: &mut Worker| {
            let limits = Limits {
                cancelled: &cancelled,
                finished: &finished,
                node_limit: worker.nodes().saturating_add(share),
                in_parallel: threads > 1,
                small_table_only: false,
            };
            if let Some(score) = worker.score_watched(position, floor, ceiling, &limits) {
                answer.get_or_init(|| score);
                finished.store(true, Ordering::Relaxed);
            }
        });
        answer.into_inner()
    }
}
