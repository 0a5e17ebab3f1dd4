//! Runs the assembly solver with weights that are still being trained.

use crate::cache_line::Line;
use crate::layout::{Geometry, Grid, MoveFeatures, Table, Worker};
use crate::layout::{HISTORY_BYTES, MAX_GRID_SIDE, MIN_TABLE_WORDS, SCORE_STOPPED};

const TABLE_WORDS: usize = 1 << 18;

unsafe extern "C" {
    #[link_name = "c4_choose_search"]
    fn choose_search(worker: &mut Worker, position: &Grid);
    #[link_name = "c4_grid_score"]
    fn grid_score(worker: &mut Worker, position: &Grid, floor: i32, ceiling: i32) -> i32;
    #[link_name = "c4_lay_out_board"]
    fn lay_out_board(geometry: &mut Geometry, position: &Grid, words: u32);
    #[link_name = "c4_move_features"]
    fn move_features(worker: &mut Worker, position: &Grid, target: i32, moves: *mut MoveFeatures) -> u32;
    #[link_name = "c4_solver_best_path"]
    safe fn solver_best_path() -> u32;
}

/// For one board.
pub struct Searcher<'a> {
    worker: Box<Worker>,
    /// Laid out as `move_features` wants.
    describer: Box<Worker>,
    table: Vec<Line>,
    history: Vec<u64>,
    weights: &'a [Line],
}

impl<'a> Searcher<'a> {
    /// The weights are those of the network that this board's search uses.
    pub fn new(weights: &'a [Line], position: &Grid) -> Self {
        // SAFETY: zero is a value of every field, and the procedures write only what they are given.
        let [worker, describer] = unsafe {
            let [mut worker, mut describer]: [Box<Worker>; 2] =
                [(); 2].map(|()| Box::new(std::mem::zeroed()));
            worker.path = solver_best_path();
            choose_search(&mut worker, position);
            lay_out_board(&mut describer.geometry, position, 2);
            [worker, describer]
        };
        let table: Vec<Line> = vec![Line::default(); TABLE_WORDS / 8];
        Self { worker, describer, table, history: vec![0; HISTORY_BYTES / 8], weights }
    }

    /// The score within the bounds and the nodes that it took, with a table that starts empty.
    pub fn score(
        &mut self,
        position: &Grid,
        floor: i32,
        ceiling: i32,
        node_limit: u64,
    ) -> Option<(i32, u64)> {
        // Most searches are tiny, and clearing a large table would take longer than they do.
        let words: usize = match floor + 1 == ceiling {
            true => MIN_TABLE_WORDS << ((position.plies_left(ceiling) - 7).clamp(0, 60) / 3),
            false => (node_limit as usize / 2).next_power_of_two(),
        };
        let words: usize = words.min(TABLE_WORDS);
        self.table[..words / 8].fill(Line::default());
        let table = Table { entries: self.table.as_mut_ptr().cast(), last: words as u64 - 1 };
        let worker: &mut Worker = &mut self.worker;
        (worker.near, worker.middle, worker.far) = (table, table, table);
        (worker.weights, worker.local_weights) = (self.weights.as_ptr().cast(), self.weights.as_ptr().cast());
        (worker.cancelled, worker.finished) = (&0, &0);
        (worker.history, worker.nodes, worker.node_limit) = (self.history.as_mut_ptr().cast(), 0, node_limit);
        // SAFETY: the table and weights outlive the call, and the position has no four.
        let score: i32 = unsafe { grid_score(worker, position, floor, ceiling) };
        (score != SCORE_STOPPED).then_some((score, worker.nodes))
    }

    /// Of each safe move; none if one of them wins by force.
    pub fn features(&mut self, position: &Grid, target: i32) -> Vec<MoveFeatures> {
        let mut moves: Vec<MoveFeatures> = vec![MoveFeatures::default(); MAX_GRID_SIDE];
        // SAFETY: there is room for every column. It reads no weights, and only numbers their rows.
        let count: u32 = unsafe { move_features(&mut self.describer, position, target, moves.as_mut_ptr()) };
        moves.truncate(count as usize);
        moves
    }
}
