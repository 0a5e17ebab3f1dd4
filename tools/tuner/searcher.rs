//! Runs the assembly solver with weights that are still being trained.

use crate::cache_line::Line;
use crate::layout::{Advice, GUIDE_FEATURES, GuideFeatures, NEAR_PLIES, PATH_AVX2};
use crate::layout::{Geometry, Grid, MoveFeatures, Table, Worker};
use crate::layout::{HISTORY_BYTES, MAX_GRID_SIDE, MIN_TABLE_WORDS, SCORE_STOPPED};
use std::sync::LazyLock;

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
    #[link_name = "c4_guide_features"]
    fn list_guide_features(position: &Grid, target: i32, features: &mut GuideFeatures);
    #[link_name = "c4_consult_guide_avx2"]
    fn consult_guide_avx2(weights: *const Line, position: &Grid, target: i32, advice: *mut Advice);
    #[link_name = "c4_consult_guide_baseline"]
    fn consult_guide_baseline(weights: *const Line, position: &Grid, target: i32, advice: *mut Advice);
}

/// For each column. The board and target are among those that the guide learns.
pub fn guide_features(position: &Grid, target: i32) -> Vec<[u16; GUIDE_FEATURES]> {
    let mut features = GuideFeatures::default();
    // SAFETY: it writes only the features.
    unsafe { list_guide_features(position, target, &mut features) };
    features.rows[..position.width as usize].to_vec()
}

/// The same goes for these.
pub fn consult_guide(weights: &[Line], position: &Grid, target: i32) -> [Advice; MAX_GRID_SIDE] {
    static HAS_AVX2: LazyLock<bool> = LazyLock::new(|| solver_best_path() == PATH_AVX2);
    let mut advice = [Advice::default(); MAX_GRID_SIDE];
    let consult = if *HAS_AVX2 { consult_guide_avx2 } else { consult_guide_baseline };
    // SAFETY: the weights are a whole file, and there is room for every column.
    unsafe { consult(weights.as_ptr(), position, target, advice.as_mut_ptr()) };
    advice
}

/// For one board. Its searches do without the guide.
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
        let worker: &mut Worker = self.prepare(words.min(TABLE_WORDS), node_limit);
        // SAFETY: the table and weights outlive the call, and the position has no four.
        let score: i32 = unsafe { grid_score(worker, position, floor, ceiling) };
        (score != SCORE_STOPPED).then_some((score, worker.nodes))
    }

    /// Whether the score is at least `target`, and the nodes that it took, if that is very few. Not for 7x6.
    pub fn answer(&mut self, position: &Grid, target: i32, node_limit: u64) -> Option<(bool, u64)> {
        let is_late: bool =
            position.plies_left(target) <= NEAR_PLIES as i32 || position.safe_columns().is_empty();
        let worker: &mut Worker = self.prepare(MIN_TABLE_WORDS, node_limit);
        let search = worker.search.expect("the board has a search");
        // SAFETY: as above. The search itself needs a safe move and a target in range, and asks nothing else first.
        let bound: i32 = unsafe {
            if is_late {
                grid_score(worker, position, target - 1, target)
            } else {
                search(worker, position, target)
            }
        };
        (bound != SCORE_STOPPED).then_some((bound >= target, worker.nodes))
    }

    fn prepare(&mut self, words: usize, node_limit: u64) -> &mut Worker {
        self.table[..words / 8].fill(Line::default());
        let table = Table { entries: self.table.as_mut_ptr().cast(), last: words as u64 - 1 };
        let worker: &mut Worker = &mut self.worker;
        (worker.near, worker.middle, worker.far) = (table, table, table);
        (worker.weights, worker.local_weights) = (self.weights.as_ptr().cast(), self.weights.as_ptr().cast());
        (worker.cancelled, worker.finished) = (&0, &0);
        (worker.history, worker.nodes, worker.node_limit) = (self.history.as_mut_ptr().cast(), 0, node_limit);
        worker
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
