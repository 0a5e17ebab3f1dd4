//! Lets the assembly players call back into the threaded solver.

use super::layout::{Bitboards, Mind, SCORE_STOPPED};
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A source of exact scores.
pub trait Oracle {
    /// The score within `floor..=ceiling`, or None if the search was stopped.
    fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32) -> Option<i32>;

    /// The flag that also stops the general search.
    fn cancelled(&self) -> Arc<AtomicBool> {
        Arc::default()
    }
}

impl<F: FnMut(Bitboards, i32, i32) -> Option<i32>> Oracle for F {
    fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32) -> Option<i32> {
        self(position, floor, ceiling)
    }
}

unsafe extern "C" fn score(
    context: *mut c_void,
    position: *const Bitboards,
    floor: i32,
    ceiling: i32,
) -> i32 {
    // SAFETY: the context is the oracle that `with_mind` is holding.
    let (oracle, position) = unsafe { (&mut *context.cast::<&mut dyn Oracle>(), *position) };
    oracle.score(position, floor, ceiling).unwrap_or(SCORE_STOPPED)
}

pub fn with_mind<R>(mut oracle: &mut dyn Oracle, think: impl FnOnce(&Mind) -> R) -> R {
    let cancelled: Arc<AtomicBool> = oracle.cancelled();
    think(&Mind { score, context: (&raw mut oracle).cast(), cancelled: cancelled.as_ptr().cast() })
}
