//! Starts threads that the work could do without.

use crate::abi::Pages;
use std::thread;

/// Searching needs little stack, and a memory cap counts what is reserved.
pub const STACK_BYTES: usize = 256 * 1024;
/// What a thread takes beside its stack: a stack for signals, guard pages and some heap.
const OVERHEAD_BYTES: usize = 256 * 1024;

/// How many of these threads a memory cap leaves room for. Starting them until one is refused will
/// not do: the program aborts if a thread gets its stack and then nothing more.
pub fn room_for(wanted: usize, stack_bytes: usize) -> usize {
    let mut counts = std::iter::successors(Some(wanted), |count| Some(count / 2));
    let fits = |&count: &usize| count == 0 || Pages::new(count * (stack_bytes + OVERHEAD_BYTES)).is_ok();
    counts.find(fits).expect("halving ends at 0")
}

/// Runs `work` with every worker at once, the first on this thread. A thread that the system
/// refuses is done without.
pub fn on_all_workers<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    let (first, others) = workers.split_first_mut().expect("a solver has a thread");
    let helpers: usize = room_for(others.len(), STACK_BYTES);
    thread::scope(|scope| {
        for worker in &mut others[..helpers] {
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}
