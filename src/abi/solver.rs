//! The exact solver: its memory and its workers.

mod watch;

pub use watch::Watch;

use super::layout::{self, Bounds, GuideWeights, LocalWeights, Shape, Table, Weights};
use super::layout::{BUSY_MARKS, HISTORY_BYTES, MAX_GRID_SCORE, MIN_TABLE_WORDS, SCORE_STOPPED};
use super::memory::Pages;
use super::{Books, Grid};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{io, ptr};
use watch::Watched;

procedures! {
    pub fn choose_search(worker: *mut layout::Worker, position: *const Grid);
    pub fn grid_score(worker: *mut layout::Worker, position: *const Grid, floor: i32, ceiling: i32) -> i32;
    pub fn order_of_stopped_search(worker: *const layout::Worker, position: *const Grid, order: *mut u8) -> u32;
    pub safe fn solver_best_path() -> u32;
}

/// Leaves most of a common L2 cache to the network.
const NEAR_WORDS: usize = 16 * 1024;
/// The middle table is this fraction of the far one, up to a size that a common L3 cache holds. Its entries
/// are soon of no use, so a larger one saves no nodes, and makes each wait for memory.
const MIDDLE_SHARE: usize = 8;
const MOST_MIDDLE_WORDS: usize = 1 << 20;

#[repr(C, align(64))]
struct Aligned<const BYTES: usize>([u8; BYTES]);

static WEIGHTS: Aligned<{ size_of::<Weights>() }> = Aligned(*include_bytes!("../../data/ordering.bin"));
static LOCAL_WEIGHTS: Aligned<{ size_of::<LocalWeights>() }> =
    Aligned(*include_bytes!("../../data/local-ordering.bin"));
static GUIDE: Aligned<{ size_of::<GuideWeights>() }> = Aligned(*include_bytes!("../../data/guide.bin"));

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
    watched: Arc<Watched>,
    /// The board that its tables are about, and its nodes when it took that up.
    board: Option<Shape>,
    earlier_nodes: u64,
    far: Table,
    middle: Table,
    busy: *mut u64,
    memory: Arc<Memory>,
}

// SAFETY: the near table and the history are this worker's alone. The far table and the marks are shared, but only
// the assembly touches them, in single aligned words.
unsafe impl Send for Worker {}

impl Worker {
    /// Divides `bytes` between a shared table and a private one for each of `threads` workers.
    pub fn sharing_a_table(threads: usize, bytes: usize, path: u32) -> io::Result<Vec<Self>> {
        let words: usize = (bytes / size_of::<u64>()).max(BUSY_MARKS + 2 * threads * MIN_TABLE_WORDS);
        let bytes: usize = words * size_of::<u64>();
        let near_length: usize = 1 << NEAR_WORDS.min(words / 2 / threads).ilog2();
        let far_start: usize = BUSY_MARKS + threads * near_length;
        assert!(near_length >= MIN_TABLE_WORDS && words >= far_start + MIN_TABLE_WORDS);
        let far_length: usize = (words - far_start) / MIN_TABLE_WORDS * MIN_TABLE_WORDS;
        assert!(path <= solver_best_path() || path == layout::PATH_PLAIN);

        let memory = Arc::new(Memory {
            tables: Pages::huge(bytes)?,
            table_bytes: bytes,
            histories: Pages::new(threads * HISTORY_BYTES)?,
        });
        let base: *mut u64 = memory.tables.start().cast();
        let table = |start: usize, length: usize| Table {
            entries: base.wrapping_add(start),
            last: length as u64 - 1,
        };
        let far: Table = table(far_start, far_length);
        let middle_length: usize = (far_length / MIDDLE_SHARE).min(threads * MOST_MIDDLE_WORDS);
        let middle: Table = table(far_start, middle_length.next_multiple_of(MIN_TABLE_WORDS));
        let worker = |thread: usize| Self {
            watched: Watched::new(layout::Worker {
                far,
                middle,
                near: table(BUSY_MARKS + thread * near_length, near_length),
                history: memory.histories.start().wrapping_add(thread * HISTORY_BYTES),
                busy: ptr::null_mut(),
                cancelled: ptr::null(),
                finished: ptr::null(),
                nodes: 0,
                node_limit: 0,
                deferred: 0,
                dropped: 0,
                weights: ptr::from_ref(&WEIGHTS).cast(),
                local_weights: ptr::from_ref(&LOCAL_WEIGHTS).cast(),
                guide: ptr::from_ref(&GUIDE).cast(),
                book: ptr::null(),
                grid_book: ptr::null(),
                path,
                search: None,
                bounds: Bounds::default(),
                root_frame: 0,
                root_ranks: [0; layout::MAX_GRID_SIDE],
                // SAFETY: it holds only numbers.
                geometry: unsafe { std::mem::zeroed() },
            }),
            board: None,
            earlier_nodes: 0,
            far,
            middle,
            busy: base,
            memory: memory.clone(),
        };
        Ok((0..threads).map(worker).collect())
    }

    /// The memory of workers that are all those that share it.
    fn whole_memory(workers: &[Self]) -> &Memory {
        let memory: &Arc<Memory> = &workers[0].memory;
        let own: usize = workers.iter().filter(|worker| Arc::ptr_eq(&worker.memory, memory)).count();
        assert!(own == workers.len() && own == Arc::strong_count(memory));
        memory
    }

    /// Zeroes all that these workers have learnt, which also has the kernel supply every page.
    pub fn forget(workers: &mut [Self]) {
        let memory: &Memory = Self::whole_memory(workers);
        // SAFETY: the ranges are the two mappings, and every worker that uses them is borrowed here.
        unsafe {
            memory.tables.start().write_bytes(0, memory.table_bytes);
            memory.histories.start().write_bytes(0, workers.len() * HISTORY_BYTES);
        }
    }

    /// Makes these workers as they were when new. Returns whether that gave pages back to the kernel.
    pub fn leave_board(workers: &mut [Self]) -> bool {
        let has_searched: bool = workers.iter().any(|worker| worker.nodes_on_board() > 0);
        if has_searched {
            let memory: &Memory = Self::whole_memory(workers);
            // SAFETY: as in `forget`.
            unsafe {
                memory.tables.discard(memory.table_bytes);
                memory.histories.start().write_bytes(0, workers.len() * HISTORY_BYTES);
            }
        }
        for worker in workers {
            (worker.board, worker.earlier_nodes) = (None, worker.nodes());
        }
        has_searched
    }

    /// Readies these workers for the board of a position. Returns as [`Self::leave_board`] does.
    pub fn take_up_board(workers: &mut [Self], position: &Grid) -> bool {
        if workers.iter().all(|worker| worker.is_ready_for(position)) {
            return false;
        }
        let gave_pages_back: bool = Self::leave_board(workers);
        for worker in workers {
            // SAFETY: the worker is borrowed here, and its path is one that this CPU has.
            unsafe { choose_search(worker.watched.raw.get(), position) };
            worker.board = Some(position.shape());
        }
        gave_pages_back
    }

    pub fn is_ready_for(&self, position: &Grid) -> bool {
        self.board == Some(position.shape())
    }

    pub fn set_books(&mut self, books: Books) {
        let raw: *mut layout::Worker = self.watched.raw.get();
        // SAFETY: the worker is borrowed here, and no watcher reads these.
        unsafe {
            (*raw).book = books.standard.map_or(ptr::null(), |book| &book.0);
            (*raw).grid_book = books.other.map_or(ptr::null(), |book| &book.0);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.watched.nodes()
    }

    /// Those since it took up its board.
    pub fn nodes_on_board(&self) -> u64 {
        self.nodes() - self.earlier_nodes
    }

    pub fn watch(&self) -> Watch {
        Watch(self.watched.clone())
    }

    /// The score within `floor..=ceiling`, or None if a limit was met. Nobody has a line.
    pub fn score(&mut self, position: &Grid, floor: i32, ceiling: i32, limits: &Limits) -> Option<i32> {
        assert!(floor <= ceiling && floor.abs().max(ceiling.abs()) <= MAX_GRID_SCORE + 1);
        assert!(self.is_ready_for(position) && !position.is_won());
        let raw: *mut layout::Worker = self.watched.raw.get();
        // SAFETY: the worker is borrowed here, and no watcher reads what this sets. Its search is the one
        // for the grid's board, and every pointer outlives the call.
        let score: i32 = unsafe {
            (*raw).far = if limits.small_table_only { (*raw).near } else { self.far };
            (*raw).middle = if limits.small_table_only { (*raw).near } else { self.middle };
            (*raw).busy = if limits.in_parallel { self.busy } else { ptr::null_mut() };
            (*raw).cancelled = limits.cancelled.as_ptr().cast();
            (*raw).finished = limits.finished.as_ptr().cast();
            (*raw).node_limit = limits.node_limit;
            grid_score(raw, position, floor, ceiling)
        };
        (score != SCORE_STOPPED).then_some(score)
    }

    /// The safe columns of a position whose search has just run out of nodes, in the order of that search.
    pub fn order_of_stopped_search(&self, position: &Grid) -> Vec<u8> {
        assert!(!position.is_won() && position.immediate_score().is_none());
        let mut order: [u8; layout::MAX_GRID_SIDE] = Default::default();
        // SAFETY: the side to move cannot win at once, and there is room for every column.
        let count: u32 =
            unsafe { order_of_stopped_search(self.watched.raw.get(), position, order.as_mut_ptr()) };
        order[..count as usize].to_vec()
    }

    /// The same for a search that may be long, which a [`Watch`] can follow.
    pub fn score_watched(
        &mut self,
        position: &Grid,
        floor: i32,
        ceiling: i32,
        limits: &Limits,
    ) -> Option<i32> {
        let start = Bounds { low: floor, high: ceiling };
        self.watched.clone().showing(position, start, || self.score(position, floor, ceiling, limits))
    }
}
