//! The exact solver: its memory, its data and its bitboards.

use super::layout::{self, History, Table, Weights};
use super::layout::{BUSY_MARKS, MAX_SCORE, MIN_TABLE_ENTRIES, SCORE_STOPPED};
use super::memory::Pages;
use super::{Bitboards, Book, Outcome};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{io, ptr};

procedures! {
    pub fn solver_score(worker: *mut layout::Worker, position: *const Bitboards, floor: i32, ceiling: i32) -> i32;
    pub safe fn solver_best_path() -> u32;
}

/// Leaves most of a common L2 cache to the network.
const NEAR_ENTRIES: usize = 16 * 1024;

#[repr(C, align(64))]
struct WeightBytes([u8; size_of::<Weights>()]);

static WEIGHTS: WeightBytes = WeightBytes(*include_bytes!("../../data/ordering.bin"));

pub fn avx2_is_available() -> bool {
    solver_best_path() == layout::PATH_AVX2
}

/// When one search stops, and what it shares.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub cancelled: &'a AtomicBool,
    /// Set by the thread that gets there first.
    pub finished: &'a AtomicBool,
    /// A limit on the worker's own running count.
    pub node_limit: u64,
    pub in_parallel: bool,
    /// Leave the large table alone: the kernel takes milliseconds to supply it.
    pub small_table_only: bool,
}

struct Memory {
    tables: Pages,
    table_bytes: usize,
    histories: Pages,
}

/// One thread's share of a solver.
pub struct Worker {
    raw: layout::Worker,
    far: Table,
    busy: *mut u64,
    memory: Arc<Memory>,
}

// SAFETY: the near table and the history are this worker's alone. The far table and the marks are shared, but only
// the assembly touches them, in single aligned words.
unsafe impl Send for Worker {}

impl Worker {
    /// Divides `bytes` between a shared table and a private one for each of `threads` workers.
    pub fn sharing_a_table(
        threads: usize,
        bytes: usize,
        avx2: bool,
        book: Option<&'static Book>,
    ) -> io::Result<Vec<Self>> {
        let words: usize = bytes / size_of::<u64>();
        let near_length: usize = 1 << NEAR_ENTRIES.min(words / 2 / threads).ilog2();
        let far_start: usize = BUSY_MARKS + threads * near_length;
        assert!(near_length >= MIN_TABLE_ENTRIES && words >= far_start + MIN_TABLE_ENTRIES);
        let far_length: usize = (words - far_start) / MIN_TABLE_ENTRIES * MIN_TABLE_ENTRIES;
        assert!(!avx2 || avx2_is_available());

        let memory = Arc::new(Memory {
            tables: Pages::huge(bytes)?,
            table_bytes: bytes,
            histories: Pages::new(threads * size_of::<[History; 2]>())?,
        });
        let base: *mut u64 = memory.tables.start().cast();
        let table = |start: usize, length: usize| Table {
            entries: base.wrapping_add(start),
            last: length as u64 - 1,
        };
        let far: Table = table(far_start, far_length);
        let worker = |thread: usize| Self {
            raw: layout::Worker {
                far,
                near: table(BUSY_MARKS + thread * near_length, near_length),
                history: memory.histories.start().cast::<[History; 2]>().wrapping_add(thread),
                busy: ptr::null_mut(),
                cancelled: ptr::null(),
                finished: ptr::null(),
                nodes: 0,
                node_limit: 0,
                deferred: 0,
                dropped: 0,
                weights: ptr::from_ref(&WEIGHTS).cast(),
                book: book.map_or(ptr::null(), |book| &book.0),
                path: if avx2 { layout::PATH_AVX2 } else { layout::PATH_BASELINE },
                root_frame: 0,
            },
            far,
            busy: base,
            memory: memory.clone(),
        };
        Ok((0..threads).map(worker).collect())
    }

    /// Zeroes all that these workers have learnt, which also has the kernel supply every page.
    pub fn forget(workers: &mut [Self]) {
        let memory: &Arc<Memory> = &workers[0].memory;
        let own: usize = workers.iter().filter(|worker| Arc::ptr_eq(&worker.memory, memory)).count();
        assert!(own == workers.len() && own == Arc::strong_count(memory));
        // SAFETY: the ranges are the two mappings, and every worker that uses them is borrowed here.
        unsafe {
            memory.tables.start().write_bytes(0, memory.table_bytes);
            memory.histories.start().write_bytes(0, workers.len() * size_of::<[History; 2]>());
        }
    }

    pub fn nodes(&self) -> u64 {
        self.raw.nodes
    }

    /// The score within `floor..=ceiling`, or None if a limit was met.
    pub fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32, limits: &Limits) -> Option<i32> {
        assert!(floor <= ceiling && floor.abs().max(ceiling.abs()) <= MAX_SCORE + 1);
        assert!(!matches!(position.outcome(), Outcome::Won(_)));
        self.raw.far = if limits.small_table_only { self.raw.near } else { self.far };
        self.raw.busy = if limits.in_parallel { self.busy } else { ptr::null_mut() };
        self.raw.cancelled = limits.cancelled.as_ptr().cast();
        self.raw.finished = limits.finished.as_ptr().cast();
        self.raw.node_limit = limits.node_limit;
        // SAFETY: bitboards come only from legal play, and every pointer outlives the call.
        let score: i32 = unsafe { solver_score(&mut self.raw, &position, floor, ceiling) };
        (score != SCORE_STOPPED).then_some(score)
    }
}
