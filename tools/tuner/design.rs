//! What the trainer needs to know of a network: its rows of weights, and which of them a move takes.

use crate::layout::{Grid, MOVE_FEATURES};
use crate::searcher::Searcher;
use fastrand::Rng;

/// One move, as a network sees it. Unused places hold row 0, which is all zeros.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub column: u8,
    /// The nodes that it took: negative if it then failed.
    pub cost: f32,
    pub added: [u16; MOVE_FEATURES],
    pub removed: [u16; 4],
}

/// The safe moves of one position, from the left.
pub struct Choice {
    /// The rows in every move's sum.
    pub common: Box<[u16]>,
    pub output: u16,
    pub plies_left: u8,
    pub moves: Box<[Move]>,
}

/// A parameter that several rows share: a name, and the figures that tell it from its like.
pub type Shared = (&'static str, [usize; 4]);

/// A row is the sum of a parameter of its own and of some shared ones.
pub struct Row {
    /// None if it stays zero.
    pub shared: Option<Vec<Shared>>,
    pub is_output: bool,
}

impl Row {
    pub const ZEROS: Self = Self { shared: None, is_output: false };

    pub fn sharing(shared: Vec<Shared>) -> Self {
        Self { shared: Some(shared), is_output: false }
    }

    /// One of a context's rows, of which the first is the output. `role` is who moves and who
    /// attacks, and each band is a way to group contexts.
    pub fn in_context(index: usize, role: usize, bands: &[usize]) -> Self {
        let name: &str = if index == 0 { OUTPUT } else { "bias" };
        let mut shared: Vec<Shared> = vec![(name, [role, index, 0, 0])];
        shared.extend(bands.iter().enumerate().map(|(way, &band)| ("band", [role, index.min(1), way, band])));
        Self { shared: Some(shared), is_output: index == 0 }
    }
}

/// The shared parameters that start far from zero, so that learning can begin.
pub const OUTPUT: &str = "output";

pub trait Design: Sync {
    /// In the order of the file.
    fn rows(&self) -> Vec<Row>;

    /// What the file has after the rows.
    fn tables(&self) -> Vec<u8>;

    /// The widths and heights to take samples from, by turns.
    fn boards(&self) -> &[(u32, u32)];

    /// The stones of a position to start from. Those that are `early` are dear to measure.
    fn opening_stones(&self, cells: u32, early: bool, random: &mut Rng) -> u32;

    /// None if a move wins by force. The deadline is more than `NEAR_PLIES` away.
    fn describe(&self, searcher: &mut Searcher, position: &Grid, target: i32) -> Option<Choice>;
}
