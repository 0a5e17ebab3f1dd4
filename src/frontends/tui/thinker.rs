//! Runs the assembly's searches off the drawing thread. A new request cancels the last.

use super::{Event, start_thread};
use crate::abi::layout::Verdict;
use crate::abi::{Explanation, Move, Plan, Scorer, Session};
use crate::app::history::{Accuracy, History};
use crate::app::review::Step;
use crate::app::training::Trainer;
use crate::{Canceller, Solver};
use std::io;
use std::sync::mpsc::{Sender, channel};

pub enum Thought {
    ComputerMove(Move),
    Hints(Vec<Verdict>),
    Step(Box<Step>),
    Explanation(Explanation),
    Plan(Plan),
    Puzzle(Session),
    History(History),
    Accuracy(Accuracy),
    /// The trainer, one step further on.
    Trained(Box<Trainer>),
    /// How far the player has come in a training.
    Status(String),
    /// A try at a puzzle: the move if it was right, and otherwise its refutation.
    Tried(Result<Move, String>),
}

type Work = Box<dyn FnOnce(&mut dyn Scorer) -> Option<Thought> + Send>;

pub struct Thinker {
    requests: Sender<(u64, Canceller, Work)>,
    latest: u64,
    canceller: Canceller,
}

impl Thinker {
    pub(super) fn start(mut solver: Solver, events: Sender<Event>) -> io::Result<Self> {
        let (requests, queue) = channel::<(u64, Canceller, Work)>();
        start_thread(move || {
            for (request, canceller, work) in
                queue.into_iter().filter(|(_, canceller, _)| !canceller.is_cancelled())
            {
                solver.set_canceller(canceller);
                if let Some(thought) = work(&mut solver.scorer()) {
                    let _ = events.send(Event::Thought(request, thought));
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
