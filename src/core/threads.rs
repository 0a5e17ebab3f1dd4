//! Starts threads. The work is boxed, so that the standard library's start-up code is compiled only once.

use crate::abi::Pages;
use std::sync::Mutex;
use std::thread::{self, Builder, JoinHandle, Scope, Thread};
use std::{io, iter};

/// Searching needs little stack, and a memory cap counts what is reserved.
pub const STACK_BYTES: usize = 256 * 1024;
/// What a thread takes beside its stack: a stack for signals, guard pages and some heap.
const OVERHEAD_BYTES: usize = 256 * 1024;

type Work<'a> = Box<dyn FnOnce() + Send + 'a>;

pub enum Stack {
    /// What Rust gives a thread, which `RUST_MIN_STACK` can change.
    Usual,
    Bytes(usize),
}

fn builder(stack: Stack) -> Builder {
    match stack {
        Stack::Usual => Builder::new(),
        Stack::Bytes(bytes) => Builder::new().stack_size(bytes),
    }
}

fn refused(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot start a thread: {error}"))
}

pub fn start(stack: Stack, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    builder(stack).spawn(Box::new(work) as Work).map_err(refused)
}

/// The same for a thread that ends within a scope.
pub fn start_in<'scope>(
    scope: &'scope Scope<'scope, '_>,
    stack: Stack,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<Thread> {
    let started = builder(stack).spawn_scoped(scope, Box::new(work) as Work);
    started.map(|handle| handle.thread().clone()).map_err(refused)
}

/// How many of these threads a memory cap leaves room for. Starting them until one is refused will
/// not do: the program aborts if a thread gets its stack and then nothing more.
pub fn room_for(wanted: usize, stack_bytes: usize) -> usize {
    let mut counts = iter::successors(Some(wanted), |count| Some(count / 2));
    let fits = |&count: &usize| count == 0 || Pages::new(count * (stack_bytes + OVERHEAD_BYTES)).is_ok();
    counts.find(fits).expect("halving ends at 0")
}

/// Runs `work` with every worker at once, the first on this thread. A thread that the system
/// refuses is done without.
pub fn on_all_workers<W: Send>(workers: &mut [W], work: &(dyn Fn(&mut W) + Sync)) {
    let (first, others) = workers.split_first_mut().expect("a solver has a thread");
    let helpers: usize = room_for(others.len(), STACK_BYTES);
    thread::scope(|scope| {
        for worker in &mut others[..helpers] {
            let _ = start_in(scope, Stack::Bytes(STACK_BYTES), || work(worker));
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
    on_all_workers(workers, &|worker: &mut W| {
        let done: Vec<(usize, R)> =
            iter::from_fn(next).map(|(index, item)| (index, work(worker, item))).collect();
        results.lock().expect("no thread has panicked").extend(done);
    });
    let results: Vec<(usize, R)> = results.into_inner().expect("no thread has panicked");
    let mut in_order: Vec<Option<R>> = results.iter().map(|_| None).collect();
    results.into_iter().for_each(|(index, result)| in_order[index] = Some(result));
    in_order.into_iter().map(|result| result.expect("each item was taken")).collect()
}
