//! How a solver's long work is going, as another thread sees it.

use super::Solver;
use super::question::Question;
use crate::abi::layout::Bounds;
use crate::abi::solver::Watch;
use crate::abi::{Grid, Worker};
use std::sync::{Arc, Mutex, MutexGuard};

/// Follows a [`Solver`] from another thread. The counts are those of its current or latest call that
/// takes many positions or plays many games.
#[derive(Clone)]
pub struct Progress {
    watches: Vec<Watch>,
    counter: Counter,
}

#[derive(Default)]
struct Count {
    unit: &'static str,
    done: usize,
    total: usize,
}

#[derive(Clone, Default)]
pub struct Counter(Arc<Mutex<Count>>);

impl Counter {
    fn count(&self) -> MutexGuard<'_, Count> {
        self.0.lock().expect("nothing panics while it is held")
    }

    pub fn start(&self, total: usize, unit: &'static str) {
        *self.count() = Count { unit, done: 0, total };
    }

    pub fn set(&self, done: usize) {
        self.count().done = done;
    }

    pub fn add(&self, done: usize) {
        self.count().done += done;
    }
}

/// What is known so far in answer to a question.
pub struct Known {
    /// The move whose score this is, if each column's was asked for.
    pub column: Option<usize>,
    /// For the side to move in the question.
    pub bounds: Bounds,
}

impl Solver {
    /// A handle by which another thread can see how far a call has come.
    pub fn progress(&self) -> Progress {
        Progress { watches: self.workers.iter().map(Worker::watch).collect(), counter: self.counter.clone() }
    }
}

impl Progress {
    /// How many are done.
    pub fn done(&self) -> usize {
        self.counter.count().done
    }

    /// How many there are to do.
    pub fn total(&self) -> usize {
        self.counter.count().total
    }

    /// What is being counted, such as "positions solved". A call may count one thing, then another.
    pub fn unit(&self) -> &'static str {
        self.counter.count().unit
    }

    /// The positions searched since the solver was made.
    pub fn nodes(&self) -> u64 {
        self.watches.iter().map(Watch::nodes).sum()
    }

    /// None unless a thread is in a long search for it.
    #[doc(hidden)]
    pub fn of(&self, question: &Question) -> Option<Known> {
        if !question.each_column {
            return Some(Known { column: None, bounds: self.bounds(&question.position)? });
        }
        (0..question.position.width()).rev().find_map(|column| {
            let Bounds { low, high } = self.bounds(&question.position.after(column)?)?;
            Some(Known { column: Some(column), bounds: Bounds { low: -high, high: -low } })
        })
    }

    /// The tightest that any thread has.
    fn bounds(&self, position: &Grid) -> Option<Bounds> {
        let searches =
            self.watches.iter().filter_map(Watch::search).filter(|(searched, _)| searched == position);
        (searches.map(|(_, bounds)| bounds))
            .reduce(|one, other| Bounds { low: one.low.max(other.low), high: one.high.min(other.high) })
    }
}
