//! The computer players and the coach.

use super::layout::{self, MAX_DEPTH, MAX_VERDICTS, Note, Search};
use super::scorer::{Scorer, with_scorer};
use super::{Board, Level, Move, Session, procedures};
use std::fmt;
use std::sync::atomic::AtomicBool;

pub fn random_seed() -> u64 {
    procedures::random_seed()
}

pub fn random_next(state: &mut u64) -> u64 {
    // SAFETY: the state is one word.
    unsafe { procedures::random_next(state) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Loses,
    Draws,
    Wins,
    Estimate,
}

/// What one move leads to, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(layout::Verdict);

impl Verdict {
    pub fn choice(self) -> Move {
        self.0.choice as Move
    }

    pub fn kind(self) -> Kind {
        match self.0.kind {
            layout::VERDICT_LOSES => Kind::Loses,
            layout::VERDICT_DRAWS => Kind::Draws,
            layout::VERDICT_WINS => Kind::Wins,
            _ => Kind::Estimate,
        }
    }

    /// The winner's moves from here on, or the evaluation.
    pub fn amount(self) -> i32 {
        self.0.amount
    }

    /// Higher is better. On the standard board this is the score.
    pub fn value(self) -> i32 {
        self.0.value
    }

    pub fn is_best(self) -> bool {
        self.0.best != 0
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut note = Note::blank();
        // SAFETY: it reads the one and fills in the other.
        unsafe { procedures::describe_verdict(&self.0, &mut note) };
        f.pad(&note.text())
    }
}

/// What was concretely wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    MissedWin,
    FailedToBlock,
    BeneathThreat,
    DoubleThreat,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::MissedWin => "missed a win",
            Self::FailedToBlock => "failed to block",
            Self::BeneathThreat => "played beneath a threat",
            Self::DoubleThreat => "allowed a double threat",
        }
    }
}

#[derive(Clone, Copy)]
pub struct SearchLimits {
    pub depth: u32,
    pub nodes: u64,
    pub noise: u32,
}

/// The result of a general search.
pub struct Found {
    pub choice: Move,
    pub depth: u32,
    pub nodes: u64,
    pub value: i32,
}

impl Search {
    fn new(limits: SearchLimits, seed: u64, cancelled: *const u8) -> Self {
        Self {
            cancelled,
            node_limit: limits.nodes,
            max_depth: limits.depth.min(MAX_DEPTH),
            noise: limits.noise.min(u16::MAX.into()),
            random: seed,
            nodes: 0,
            depth: 0,
            value: 0,
            stopped: 0,
            hit_horizon: 0,
        }
    }
}

// SAFETY, for the calls below: each assertion is the procedure's precondition.
impl Board {
    /// The move that a level plays, or None if it was cancelled.
    pub fn choose(&self, level: Level, seed: u64, scorer: &mut dyn Scorer) -> Option<Move> {
        assert!(!self.is_over() && self.has_level(level));
        with_scorer(scorer, |callback| unsafe { procedures::choose_move(&self.0, level.0, seed, callback) })
            .try_into()
            .ok()
    }

    /// Verdicts on the moves: exact on a solved board, and otherwise as far as `level` sees.
    /// None if it was cancelled.
    pub fn judge(&self, level: Level, scorer: &mut dyn Scorer) -> Option<Vec<Verdict>> {
        assert!(!self.is_over() && level.searches());
        let mut verdicts = [layout::Verdict::default(); MAX_VERDICTS];
        let count: u32 = with_scorer(scorer, |callback| unsafe {
            procedures::judge_moves(&self.0, level.0, verdicts.as_mut_ptr(), callback)
        });
        (count > 0).then(|| verdicts[..count as usize].iter().copied().map(Verdict).collect())
    }

    /// Perfect play from here to the end of the game, on a solved board. None if it was cancelled.
    pub fn best_line(&self, scorer: &mut dyn Scorer) -> Option<Session> {
        let mut line = Session::new(self, 0);
        while !line.board().is_over() {
            line.play(line.board().choose(Level::PERFECT, 0, scorer)?).ok()?;
        }
        Some(line)
    }

    pub fn limits_of(&self, level: Level) -> SearchLimits {
        assert!(level.searches());
        let mut search = Search::new(SearchLimits { depth: 0, nodes: 0, noise: 0 }, 0, std::ptr::null());
        unsafe { procedures::limit_search(&mut search, &self.0, level.0, std::ptr::null()) };
        SearchLimits { depth: search.max_depth, nodes: search.node_limit, noise: search.noise }
    }

    /// The best move found before a limit was met or the flag was set.
    pub fn search(&self, limits: SearchLimits, seed: u64, cancelled: &AtomicBool) -> Found {
        assert!(!self.is_over());
        let mut search = Search::new(limits, seed, cancelled.as_ptr().cast());
        let choice: u32 = unsafe { procedures::search_best_move(&mut search, &self.0) };
        Found { choice: choice as Move, depth: search.depth, nodes: search.nodes, value: search.value }
    }

    /// Only the standard board has reasons.
    pub fn mistake_reason(&self, choice: Move) -> Option<Reason> {
        assert!(self.check_move(choice).is_ok());
        match unsafe {
            procedures::mistake_reason(std::ptr::from_ref(&self.bitboards()?).cast(), choice.into())
        } {
            layout::REASON_MISSED_WIN => Some(Reason::MissedWin),
            layout::REASON_FAILED_TO_BLOCK => Some(Reason::FailedToBlock),
            layout::REASON_BENEATH_THREAT => Some(Reason::BeneathThreat),
            layout::REASON_DOUBLE_THREAT => Some(Reason::DoubleThreat),
            _ => None,
        }
    }
}
