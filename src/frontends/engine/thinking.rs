//! One `go`: shares out the clock, runs the assembly's players, and reports.

use super::command::Go;
use crate::abi::layout::{DECIDED_VALUE, MAX_DEPTH, MAX_SCORE, WIN_VALUE};
use crate::abi::{Board, Found, Level, Move, Scorer, SearchLimits};
use crate::core::solver::question::Question;
use crate::{Canceller, Position, Solver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Held back from every allowance, for the reply to reach the other side.
const MARGIN_MS: u64 = 20;
/// The share of the clock that one move may take.
const MOVES_AHEAD: u64 = 20;
/// The solver may use this much of the time; if it finds no proof, the general search has the rest.
const PROOF_SHARE: f64 = 0.75;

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

struct Choice {
    choice: Move,
    depth: u32,
    nodes: u64,
    score: Option<String>,
}

fn mate(plies: i32, winning: bool) -> String {
    format!("mate {}", if winning { (plies + 1) / 2 } else { -(plies + 1) / 2 })
}

impl Task {
    pub fn run(self, say: impl Fn(&str)) {
        if self.board.is_over() {
            say("info string the game is over, so there is no move");
            return say("bestmove none");
        }
        let Choice { choice, depth, nodes, score } = self.choose();
        let (best, elapsed): (String, Duration) = (self.board.move_text(choice), self.received.elapsed());
        let score: String = score.map_or(String::new(), |score| format!(" score {score}"));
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

    fn allowance(&self) -> Option<Duration> {
        let side: usize = self.board.turn() as usize;
        let less_margin = |time: u64| time - MARGIN_MS.min(time / 2);
        let by_clock = |time: u64| {
            (time / MOVES_AHEAD).saturating_add(self.go.increment[side] / 2).min(less_margin(time) / 2)
        };
        let limits = self.go.time[side].map(by_clock).into_iter().chain(self.go.movetime.map(less_margin));
        limits.min().filter(|_| !self.go.infinite).map(Duration::from_millis)
    }

    /// Runs `work` with a flag that is set on `stop`, or when this share of the time has gone.
    fn within<T: Send>(&self, share: f64, work: impl FnOnce(&Canceller) -> T + Send) -> T {
        let deadline: Option<Instant> =
            self.allowance().and_then(|time| self.received.checked_add(time.mul_f64(share)));
        let (flag, done, watcher) = (Canceller::default(), Canceller::default(), thread::current());
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let result: T = work(&flag);
                done.cancel();
                watcher.unpark();
                result
            });
            while !done.is_cancelled()
                && !self.stop.is_cancelled()
                && deadline.is_none_or(|deadline| Instant::now() < deadline)
            {
                deadline.map_or_else(thread::park, |deadline| {
                    thread::park_timeout(deadline.saturating_duration_since(Instant::now()))
                });
            }
            flag.cancel();
            worker.join().expect("searching does not panic")
        })
    }

    fn choose(&self) -> Choice {
        if self.level < Level::PERFECT && !self.level.searches() {
            let choice: Option<Move> = self.board.choose(self.level, self.seed, &mut |_, _, _| None);
            return Choice {
                choice: choice.expect("these levels cannot be stopped"),
                depth: 1,
                nodes: 1,
                score: None,
            };
        }
        let level: Level = self.level.min(Level::EXPERT);
        let limits: SearchLimits = self.limits(level);
        // A shallow search that nothing interrupts, so that even with no time it wins or blocks.
        let fallback: Found = self.board.search(
            SearchLimits { depth: limits.depth.min(2), ..limits },
            self.seed,
            &Default::default(),
        );
        let solver =
            self.solver.as_deref().filter(|_| self.level == Level::PERFECT && self.go.depth.is_none());
        if let Some(proven) =
            solver.and_then(|solver| self.within(PROOF_SHARE, |flag| self.prove(solver, flag)))
        {
            return proven;
        }
        let found: Found = self.within(1.0, |flag| self.board.search(limits, self.seed, &flag.0));
        let Found { choice, depth, nodes, value } =
            if found.depth >= fallback.depth { found } else { fallback };
        let plies: i32 = WIN_VALUE - value.abs() - self.board.plies() as i32;
        let score: String =
            if value.abs() >= DECIDED_VALUE { mate(plies, value > 0) } else { format!("cp {value}") };
        Choice { choice, depth, nodes, score: Some(score) }
    }

    /// `medium` and `hard` keep their own limits too. The strongest search uses all it is given.
    fn limits(&self, level: Level) -> SearchLimits {
        let mut limits: SearchLimits = self.board.limits_of(level);
        let is_limited: bool =
            self.go.infinite || self.allowance().is_some() || self.go.depth.or(self.go.nodes).is_some();
        if level == Level::EXPERT && is_limited {
            (limits.depth, limits.nodes) = (MAX_DEPTH, u64::MAX);
        }
        limits.depth = self.go.depth.map_or(limits.depth, |depth| depth.clamp(1, limits.depth.into()) as u32);
        limits.nodes = self.go.nodes.map_or(limits.nodes, |nodes| nodes.min(limits.nodes));
        limits
    }

    fn prove(&self, solver: &Mutex<Solver>, flag: &Canceller) -> Option<Choice> {
        let mut solver = solver.lock().expect("no thread has panicked");
        solver.set_canceller(flag.clone());
        solver.set_node_budget(self.go.nodes);
        let (position, nodes_before) = (Position(self.board.bitboards()?), solver.nodes());
        let mut scorer = solver.scorer();
        let score: i32 = scorer.score(position.0, -MAX_SCORE, MAX_SCORE)?;
        let choice: Move = self.board.choose(Level::PERFECT, self.seed, &mut scorer)?;
        drop(scorer);
        let plies: i32 = Question::score_of(position).plies_left(score)?;
        let score: String = if score == 0 { "cp 0".into() } else { mate(plies, score > 0) };
        Some(Choice { choice, depth: plies as u32, nodes: solver.nodes() - nodes_before, score: Some(score) })
    }
}
