//! Lets the assembly players call back into the threaded solver.

use super::Grid;
use super::layout::{self, NO_LIMIT, SCORE_STOPPED};
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A source of exact scores.
pub trait Scorer {
    /// The score within `floor..=ceiling`, or None if the search was stopped.
    fn score(&mut self, position: Grid, floor: i32, ceiling: i32) -> Option<i32>;

    /// See `layout::Scorer::ration`. A scorer that does not search has nothing to ration.
    fn ration(&mut self, _nodes: Option<u64>) {}

    /// The flag that also stops the general search, if anything can.
    fn cancelled(&self) -> Option<Arc<AtomicBool>> {
        None
    }
}

impl<F: FnMut(Grid, i32, i32) -> Option<i32>> Scorer for F {
    fn score(&mut self, position: Grid, floor: i32, ceiling: i32) -> Option<i32> {
        self(position, floor, ceiling)
    }
}

/// For a caller that counts on its thinking never being cut short, except by a ration of its own.
pub struct Unstoppable<'a> {
    scorer: &'a mut dyn Scorer,
    is_rationed: bool,
}

impl<'a> Unstoppable<'a> {
    pub fn new(scorer: &'a mut dyn Scorer) -> Self {
        Self { scorer, is_rationed: false }
    }
}

impl Scorer for Unstoppable<'_> {
    fn score(&mut self, position: Grid, floor: i32, ceiling: i32) -> Option<i32> {
        let score: Option<i32> = self.scorer.score(position, floor, ceiling);
        assert!(score.is_some() || self.is_rationed, "no limit is set");
        score
    }

    fn ration(&mut self, nodes: Option<u64>) {
        self.is_rationed = nodes.is_some();
        self.scorer.ration(nodes);
    }
}

unsafe extern "C" fn score_grid(
    context: *mut c_void,
    position: *const layout::Grid,
    floor: i32,
    ceiling: i32,
) -> i32 {
    // SAFETY: the context is the scorer that `with_scorer` is holding, and the assembly
    // asks only about positions that it reached by play from a valid one.
    let (scorer, position) = unsafe { (&mut *context.cast::<&mut dyn Scorer>(), *position.cast::<Grid>()) };
    scorer.score(position, floor, ceiling).unwrap_or(SCORE_STOPPED)
}

unsafe extern "C" fn ration(context: *mut c_void, nodes: u64) {
    // SAFETY: the context is the scorer that `with_scorer` is holding.
    unsafe { &mut *context.cast::<&mut dyn Scorer>() }.ration((nodes != NO_LIMIT).then_some(nodes));
}

#[inline]
pub fn with_scorer<R>(mut scorer: &mut dyn Scorer, think: impl FnOnce(&layout::Scorer) -> R) -> R {
    let (flag, never): (Option<Arc<AtomicBool>>, AtomicBool) = (scorer.cancelled(), AtomicBool::new(false));
    let cancelled: &AtomicBool = flag.as_deref().unwrap_or(&never);
    let context: *mut c_void = (&raw mut scorer).cast();
    think(&layout::Scorer { score_grid, ration, context, cancelled: cancelled.as_ptr().cast() })
}
