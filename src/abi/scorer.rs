//! Lets the assembly players call back into the threaded solver.

use super::Bitboards;
use super::layout::{self, SCORE_STOPPED};
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A source of exact scores.
pub trait Scorer {
    /// The score within `floor..=ceiling`, or None if the search was stopped.
    fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32) -> Option<i32>;

    /// The flag that also stops the general search.
    fn cancelled(&self) -> Arc<AtomicBool> {
        Arc::default()
    }
}

impl<F: FnMut(Bitboards, i32, i32) -> Option<i32>> Scorer for F {
    fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32) -> Option<i32> {
        self(position, floor, ceiling)
    }
}

unsafe extern "C" fn score(
    context: *mut c_void,
    position: *const layout::Bitboards,
    floor: i32,
    ceiling: i32,
) -> i32 {
    // SAFETY: the context is the scorer that `with_scorer` is holding, and the assembly
    // asks only about positions that it reached by play from a valid one.
    let (scorer, position) =
        unsafe { (&mut *context.cast::<&mut dyn Scorer>(), *position.cast::<Bitboards>()) };
    scorer.score(position, floor, ceiling).unwrap_or(SCORE_STOPPED)
}

pub fn with_scorer<R>(mut scorer: &mut dyn Scorer, think: impl FnOnce(&layout::Scorer) -> R) -> R {
    let cancelled: Arc<AtomicBool> = scorer.cancelled();
    think(&layout::Scorer { score, context: (&raw mut scorer).cast(), cancelled: cancelled.as_ptr().cast() })
}
