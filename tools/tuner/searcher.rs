//! Runs the assembly solver with weights that are still being trained.

use crate::layout::{Bitboards, CELL_BITS, History, MAX_SCORE, SCORE_STOPPED, Table, Weights, Worker};
use std::ptr;

const NEAR_ENTRIES: usize = 1 << 15;
const FAR_ENTRIES: usize = 1 << 20;

unsafe extern "C" {
    #[link_name = "c4_solver_score"]
    fn solver_score(worker: *mut Worker, position: *const Bitboards, floor: i32, ceiling: i32) -> i32;
    #[link_name = "c4_solver_best_path"]
    safe fn solver_best_path() -> u32;
}

pub struct Searcher<'a> {
    weights: &'a Weights,
    path: u32,
    memory: Vec<u64>,
}

impl<'a> Searcher<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, path: solver_best_path(), memory: vec![0; NEAR_ENTRIES + FAR_ENTRIES] }
    }

    /// The score within the bounds and the nodes that it took, with tables that start empty.
    pub fn score(
        &mut self,
        position: Bitboards,
        floor: i32,
        ceiling: i32,
        node_limit: u64,
    ) -> Option<(i32, u64)> {
        // Most searches are tiny, and clearing large tables would take longer than they do.
        let plies: i32 = position.plies_left(floor + 1).max(position.plies_left(ceiling));
        let size: usize = 1 << (8 + (plies - 4).max(0) / 3);
        let size: usize =
            if floor + 1 == ceiling { size } else { (node_limit as usize / 4).next_power_of_two() };
        let (near, far) = self.memory.split_at_mut(NEAR_ENTRIES);
        let [near, far] = [near, far].map(|memory: &mut [u64]| {
            let length: usize = size.min(memory.len());
            memory[..length].fill(0);
            Table { entries: memory.as_mut_ptr(), last: length as u64 - 1 }
        });
        let row: [i16; CELL_BITS] = [0; CELL_BITS];
        let mut history: [History; 2] =
            [History { general: row, countermoves: [row; CELL_BITS], follow_ups: [row; CELL_BITS] }; 2];
        let mut worker = Worker {
            far,
            near,
            history: &mut history,
            deferred: 0,
            dropped: 0,
            busy: ptr::null_mut(),
            cancelled: &0,
            finished: &0,
            nodes: 0,
            node_limit,
            weights: self.weights,
            book: ptr::null(),
            path: self.path,
            root_frame: 0,
            grid_book: ptr::null(),
            search: None,
            bounds: Default::default(),
        };
        // SAFETY: the tables and weights outlive the call, and the position has no four.
        let score: i32 = unsafe { solver_score(&mut worker, &position, floor, ceiling) };
        (score != SCORE_STOPPED).then_some((score, worker.nodes))
    }
}

pub fn nodes_to_solve(weights: &Weights, positions: &[Bitboards]) -> u64 {
    const LIMIT: u64 = 4_000_000;
    let mut searcher = Searcher::new(weights);
    let solve = |&position: &Bitboards| searcher.score(position, -MAX_SCORE, MAX_SCORE, LIMIT);
    positions.iter().map(solve).map(|solved| solved.map_or(LIMIT, |(_, nodes)| nodes)).sum()
}
