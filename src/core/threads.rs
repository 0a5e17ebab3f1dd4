//! Starts threads that the work could do without.

use crate::abi::Pages;
use std::sync::Mutex;
use std::{iter, thread};

/// Searching needs little stack, and a memory cap counts what is reserved.
pub const STACK_BYTES: usize = 256 * 1024;
/// What a thread takes beside its stack: a stack for signals, guard pages and some heap.
const OVERHEAD_BYTES: usize = 256 * 1024;

/// How many of these threads a memory cap leaves room for. Starting them until one is refused will
/// not do: the program aborts if a thread gets its stack and then nothing more.
pub fn room_for(wanted: usize, stack_bytes: usize) -> usize {
    let mut counts = iter::successors(Some(wanted), |count| Some(count / 2));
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

/// What `work` makes of each item, in order. Each worker takes the next item that is left.
pub fn on_each_item<W: Send, T, R: Send>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> R + Sync,
) -> Vec<R> {
    let (items, results) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let next = || items.lock().expect("no thread has panicked").next();
    on_all_workers(workers, |worker: &mut W| {
        let done: Vec<(usize, R)> =
            iter::from_fn(next).map(|(index, item)| (index, work(worker, item))).collect();
        results.lock().expect("no thread has panicked").extend(done);
    });
    let mut results: Vec<(usize, R)> = results.into_inner().expect("no thread has panicked");
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
