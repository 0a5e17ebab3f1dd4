//! One `go`: keeps the time while the assembly decides, and reports.

use super::command::Go;
use crate::abi::layout::{Allowance, BY_PROOF, BY_RULE, Budget, Decision, NO_LIMIT};
use crate::abi::{Board, Level, Move, Scorer};
use crate::{Canceller, Solver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub struct Task {
    pub board: Board,
    pub level: Level,
    pub go: Go,
    pub received: Instant,
    pub seed: u64,
    pub solver: Option<Arc<Mutex<Solver>>>,
    /// Whoever sets it also unparks the thread that runs the task.
    pub stop: Canceller,
}

/// The flags that end each part of the thinking.
#[derive(Default)]
struct Alarms {
    proof: Canceller,
    search: Canceller,
}

/// The `score` field of an `info` line, if there is one.
fn score_field(decision: &Decision) -> String {
    match decision.plies_to_result {
        _ if decision.basis == BY_RULE => String::new(),
        0 => format!(" score cp {}", decision.value),
        plies => format!(" score mate {}", decision.value.signum() * plies.div_ceil(2) as i32),
    }
}

impl Task {
    pub fn run(self, say: impl Fn(&str)) {
        if self.board.is_over() {
            say("info string the game is over, so there is no move");
            return say("bestmove none");
        }
        let decision: Decision = self.decide_in_time();
        let (best, elapsed) = (self.board.move_text(decision.choice as Move), self.received.elapsed());
        let (depth, score, nodes) = (decision.depth, score_field(&decision), decision.nodes);
        let speed: f64 = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
        say(&format!(
            "info depth {depth}{score} nodes {nodes} time {} nps {speed:.0} pv {best}",
            elapsed.as_millis()
        ));
        while self.go.infinite && !self.stop.is_cancelled() {
            thread::park();
        }
        say(&format!("bestmove {best}"));
    }

    fn budget(&self) -> Budget {
        let side: usize = self.board.turn() as usize;
        let limit = |given: Option<u64>| given.map_or(NO_LIMIT, |number| number.min(NO_LIMIT - 1));
        Budget {
            clock_ms: limit(self.go.time[side]),
            increment_ms: self.go.increment[side],
            move_ms: limit(self.go.movetime),
            depth: limit(self.go.depth),
            nodes: limit(self.go.nodes),
            infinite: self.go.infinite.into(),
        }
    }

    /// Thinks on another thread, while this one sets each alarm at its time, or on `stop`.
    fn decide_in_time(&self) -> Decision {
        let Allowance { proof_ms, search_ms } = self.budget().allowance();
        let (alarms, done, watcher) = (Alarms::default(), Canceller::default(), thread::current());
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let decision: Decision = self.decide(&alarms);
                done.cancel();
                watcher.unpark();
                decision
            });
            for (time_ms, alarm) in [(proof_ms, &alarms.proof), (search_ms, &alarms.search)] {
                self.wait(time_ms, &done);
                alarm.cancel();
            }
            worker.join().expect("searching does not panic")
        })
    }

    /// Sleeps until this long after the `go`, or until the thinking is done or stopped.
    fn wait(&self, time_ms: u64, done: &Canceller) {
        while !done.is_cancelled() && !self.stop.is_cancelled() {
            match Duration::from_millis(time_ms).checked_sub(self.received.elapsed()) {
                _ if time_ms == NO_LIMIT => thread::park(),
                Some(left) => thread::park_timeout(left),
                None => return,
            }
        }
    }

    fn decide(&self, alarms: &Alarms) -> Decision {
        let decide = |scorer: &mut dyn Scorer| {
            self.board.decide(self.level, self.seed, self.budget(), &alarms.search.0, scorer)
        };
        let Some(solver) = &self.solver else { return decide(&mut |_, _, _| None) };
        let mut solver = solver.lock().expect("no thread has panicked");
        solver.set_canceller(alarms.proof.clone());
        solver.set_node_budget(self.go.nodes);
        let nodes_before: u64 = solver.nodes();
        let mut decision: Decision = decide(&mut solver.scorer());
        if decision.basis == BY_PROOF {
            decision.nodes = solver.nodes() - nodes_before;
        }
        decision
    }
}
