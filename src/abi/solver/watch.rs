//! Lets another thread see how a worker's search is going.

use crate::abi::Grid;
use crate::abi::layout::{self, Bounds};
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

/// A worker as the assembly knows it.
pub(super) struct Watched {
    pub raw: UnsafeCell<layout::Worker>,
    /// What `raw.bounds` are of, during a long search.
    position: Mutex<Option<Grid>>,
}

// SAFETY: only the one `Worker` that owns this writes `raw`. A `Watch` reads just the nodes and the
// bounds, each of which is only ever written as one aligned word.
unsafe impl Send for Watched {}
// SAFETY: as for `Send`.
unsafe impl Sync for Watched {}

impl Watched {
    pub fn new(raw: layout::Worker) -> Arc<Self> {
        Arc::new(Self { raw: UnsafeCell::new(raw), position: Mutex::new(None) })
    }

    pub fn nodes(&self) -> u64 {
        // SAFETY: the word is aligned, and lives as long as `self`.
        unsafe { AtomicU64::from_ptr(&raw mut (*self.raw.get()).nodes) }.load(Ordering::Relaxed)
    }

    fn bounds(&self) -> &AtomicU64 {
        // SAFETY: as for the nodes.
        unsafe { AtomicU64::from_ptr((&raw mut (*self.raw.get()).bounds).cast()) }
    }

    fn position(&self) -> MutexGuard<'_, Option<Grid>> {
        self.position.lock().expect("nothing panics while it is held")
    }

    /// Shows a position to watchers for as long as its search runs.
    pub fn showing<R>(&self, position: &Grid, start: Bounds, search: impl FnOnce() -> R) -> R {
        self.bounds().store(u64::from(start.low as u32) | (start.high as u64) << 32, Ordering::Relaxed);
        *self.position() = Some(*position);
        let result: R = search();
        *self.position() = None;
        result
    }
}

#[derive(Clone)]
pub struct Watch(pub(super) Arc<Watched>);

impl Watch {
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// The position of the long search that the worker is in, and the bounds on its score so far.
    pub fn search(&self) -> Option<(Grid, Bounds)> {
        let position: MutexGuard<Option<Grid>> = self.0.position();
        let word: u64 = self.0.bounds().load(Ordering::Relaxed);
        position.map(|position| (position, Bounds { low: word as i32, high: (word >> 32) as i32 }))
    }
}
