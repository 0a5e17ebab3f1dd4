//! How a solver's long searches are going, as another thread sees them.

use super::Solver;
use super::question::Question;
use crate::abi::layout::Bounds;
use crate::abi::solver::Watch;
use crate::abi::{Grid, Worker};

#[derive(Clone)]
pub struct Progress(Vec<Watch>);

/// What is known so far in answer to a question.
pub struct Known {
    /// The move whose score this is, if each column's was asked for.
    pub column: Option<usize>,
    /// For the side to move in the question.
    pub bounds: Bounds,
}

impl Solver {
    pub(crate) fn progress(&self) -> Progress {
        Progress(self.workers.iter().map(Worker::watch).collect())
    }
}

impl Progress {
    pub fn nodes(&self) -> u64 {
        self.0.iter().map(Watch::nodes).sum()
    }

    /// None unless a thread is in a long search for it.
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
        let searches = self.0.iter().filter_map(Watch::search).filter(|(searched, _)| searched == position);
        (searches.map(|(_, bounds)| bounds))
            .reduce(|one, other| Bounds { low: one.low.max(other.low), high: one.high.min(other.high) })
    }
}
