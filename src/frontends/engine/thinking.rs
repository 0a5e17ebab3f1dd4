//! One `go`: sets its alarms, has the assembly decide, and reports.

use super::command::Go;
use super::timekeeper::Schedule;
use crate::abi::layout::{Allowance, BY_PROOF, BY_RULE, Budget, Decision, NO_LIMIT};
use crate::abi::{Board, Level, Move, Scorer};
use crate::core::reader::move_list::{self, Notation};
use crate::{Canceller, Solver};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub struct Task {
    /// Or why there is nothing to search.
    pub board: Result<Board, String>,
    pub level: Level,
    pub notation: Notation,
    pub go: Go,
    pub received: Instant,
    pub seed: u64,
    pub solver: Option<Arc<Mutex<Solver>>>,
    /// The solver still remembers an earlier game.
    pub must_clear: bool,
    pub flags: Flags,
}

/// What the threads tell each other about one task.
#[derive(Clone, Default)]
pub struct Flags {
    end_proof: Canceller,
    end_search: Canceller,
    stopped: Canceller,
    finished: Canceller,
}

impl Flags {
    /// The caller then unparks the thread that runs the task.
    pub fn stop(&self) {
        [&self.end_proof, &self.end_search, &self.stopped].into_iter().for_each(Canceller::cancel);
    }

    /// True from just before its `bestmove`.
    pub fn is_finished(&self) -> bool {
        self.finished.is_cancelled()
    }
}

impl Go {
    pub fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.time != [None; 2]
    }
}

/// The `score` field of an `info` line, if there is one.
fn score_field(decision: &Decision) -> String {
    match decision.plies_to_result {
        _ if decision.basis == BY_RULE => String::new(),
        0 => format!(" score cp {}", decision.value),
        plies => format!(" score mate {}", decision.value.signum() * plies as i32),
    }
}

impl Task {
    pub fn run(self, timekeeper: &Sender<Schedule>, say: impl Fn(&str)) {
        self.prepare_solver();
        let best: String = match &self.board {
            Ok(board) => self.think(board, timekeeper, &say),
            Err(cause) => {
                say(&format!("info string {cause}, so there is no move"));
                "none".into()
            }
        };
        // Whoever reads the move may at once ask for the solver, or for its memory.
        drop(self.solver);
        self.flags.finished.cancel();
        say(&format!("bestmove {best}"));
    }

    /// Does what no `isready` has done.
    fn prepare_solver(&self) {
        let Some(solver) = &self.solver else { return };
        let mut solver = solver.lock().expect("no thread has panicked");
        if self.must_clear {
            solver.clear();
        } else if self.go.nodes.is_some() && !self.go.is_timed() {
            // An untouched table is searched differently from a cleared one.
            solver.commit_memory();
        }
    }

    fn think(&self, board: &Board, timekeeper: &Sender<Schedule>, say: impl Fn(&str)) -> String {
        let budget: Budget = self.budget(board);
        timekeeper
            .send(self.schedule(board.allowance(&budget)))
            .expect("the timekeeper outlives the thinker");
        let decision: Decision = self.decide(board, budget);
        let best: String = move_list::write(board, &[decision.choice as Move], self.notation);
        let elapsed: Duration = self.received.elapsed();
        let (depth, score, nodes) = (decision.depth, score_field(&decision), decision.nodes);
        let speed: f64 = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
        say(&format!(
            "info depth {depth}{score} nodes {nodes} time {} nps {speed:.0} pv {best}",
            elapsed.as_millis()
        ));
        while self.go.infinite && !self.flags.stopped.is_cancelled() {
            thread::park();
        }
        best
    }

    fn budget(&self, board: &Board) -> Budget {
        let side: usize = board.turn() as usize;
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

    /// The alarms that are still to come. One that is already due is set here and now, since on a
    /// busy machine the timekeeper may take milliseconds to wake.
    fn schedule(&self, Allowance { proof_ms, search_ms }: Allowance) -> Schedule {
        let mut schedule = Schedule::new();
        for (time_ms, flag) in [(proof_ms, &self.flags.end_proof), (search_ms, &self.flags.end_search)] {
            match self.received.checked_add(Duration::from_millis(time_ms)).filter(|_| time_ms != NO_LIMIT) {
                Some(due) if due <= Instant::now() => flag.cancel(),
                Some(due) => schedule.push_back((due, flag.clone())),
                None => {}
            }
        }
        schedule
    }

    fn decide(&self, board: &Board, budget: Budget) -> Decision {
        let decide = |scorer: &mut dyn Scorer| {
            board.decide(self.level, self.seed, budget, &self.flags.end_search.0, scorer)
        };
        let Some(solver) = &self.solver else { return decide(&mut |_, _, _| None) };
        let mut solver = solver.lock().expect("no thread has panicked");
        solver.set_canceller(self.flags.end_proof.clone());
        solver.set_node_budget(self.go.nodes);
        let nodes_before: u64 = solver.nodes();
        let mut decision: Decision = decide(&mut solver.scorer());
        if decision.basis == BY_PROOF {
            decision.nodes = solver.nodes() - nodes_before;
        }
        decision
    }
}
