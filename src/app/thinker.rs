//! Runs the assembly's searches on a thread of their own, so that a front end never waits.
//! A new request cancels the last.

use crate::abi::layout::Verdict;
use crate::abi::{Explanation, Move, Plan, Scorer};
use crate::app::history::{Accuracy, History};
use crate::app::openings::Explorer;
use crate::app::review::{Debrief, ReviewedMove};
use crate::app::training::{Attainment, Trainer};
use crate::core::threads::{self, Stack};
use crate::{Canceller, Solver};
use std::io;
use std::sync::mpsc::{Sender, channel};

pub enum Thought {
    ComputerMove(Move),
    Hints(Vec<Verdict>),
    Review(Box<ReviewedMove>),
    Explanation(Box<Explanation>),
    Plan(Box<Plan>),
    History(History),
    Accuracy(Accuracy),
    /// The trainer, one step further on.
    Trained(Box<Trainer>),
    /// How far the player has come in a training.
    Status(String),
    Progress(Attainment),
    Debrief(Debrief),
    Explored(Box<Explorer>),
}

type Work = Box<dyn FnOnce(&mut dyn Scorer) -> Option<Thought> + Send>;

pub struct Thinker {
    requests: Sender<(u64, Canceller, Work)>,
    latest: u64,
    canceller: Canceller,
}

impl Thinker {
    /// `deliver` gets each thought, with the number of the request that it answers.
    pub fn start(mut solver: Solver, deliver: impl Fn(u64, Thought) + Send + 'static) -> io::Result<Self> {
        let (requests, queue) = channel::<(u64, Canceller, Work)>();
        threads::start(Stack::Usual, move || {
            for (request, canceller, work) in
                queue.into_iter().filter(|(_, canceller, _)| !canceller.is_cancelled())
            {
                solver.set_canceller(canceller);
                if let Some(thought) = work(&mut solver.scorer()) {
                    deliver(request, thought);
                }
            }
        })?;
        Ok(Self { requests, latest: 0, canceller: Canceller::default() })
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.canceller).cancel();
        self.latest += 1;
    }

    pub fn think(&mut self, work: impl FnOnce(&mut dyn Scorer) -> Option<Thought> + Send + 'static) {
        self.cancel();
        self.requests
            .send((self.latest, self.canceller.clone(), Box::new(work)))
            .expect("the thinker is running");
    }

    /// Whether the answer to this request is still wanted.
    pub fn awaits(&self, request: u64) -> bool {
        request == self.latest
    }
}
