use super::Split;
use crate::abi::layout::GRID_BITS;
use crate::abi::{Board, Level};
use crate::{Agent, AnyPosition, Error, Position};
use std::collections::BTreeSet;
use std::ops::Range;

/// Choosing this many takes about two gigabytes.
const MAX_COUNT: usize = 50_000_000;
const USUAL_LEVELS: [&str; 2] = ["basic", "medium"];
const USUAL_EPSILON: f64 = 0.05;
/// Without an opening book, a position with more empty cells than this may take very long.
const USUAL_EMPTY_CELLS: usize = 30;

/// What [`Solver::dataset`](crate::Solver::dataset) is to make.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct DatasetOptions {
    pub(super) count: usize,
    pub(super) empty: AnyPosition,
    stones: Option<BTreeSet<usize>>,
    pub(super) levels: Vec<Level>,
    pub(super) epsilon: f64,
    pub(super) seed: u64,
    pub(super) weak: bool,
    shard: usize,
    shards: usize,
    /// A split, and whether the part that is wanted is the one to test on.
    pub(super) part: Option<(Split, bool)>,
}

impl DatasetOptions {
    /// This many positions on the standard board, from every stage, with the seed 0.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            empty: Position::new().into(),
            stones: None,
            levels: USUAL_LEVELS.map(|name| Level::named(name).expect("it is a level")).into(),
            epsilon: USUAL_EPSILON,
            seed: 0,
            weak: false,
            shard: 0,
            shards: 1,
            part: None,
        }
    }

    /// The board of this position: its size, and the number to connect.
    pub fn board(self, position: AnyPosition) -> Self {
        let empty = AnyPosition::new(position.width(), position.height(), position.connect());
        Self { empty: empty.expect("a position's board exists"), ..self }
    }

    /// The stages, as numbers of stones. Each gets an equal share, but one with too few positions leaves
    /// the rest of its share to the others. The default is all of them on the standard board, and on
    /// another those with at most 30 empty cells.
    pub fn stones(self, stones: impl IntoIterator<Item = usize>) -> Self {
        // A number that fits no board is enough to refuse, and an endless range stops at it.
        let mut stages: BTreeSet<usize> = BTreeSet::new();
        for stones in stones {
            stages.insert(stones);
            if stones >= GRID_BITS {
                break;
            }
        }
        Self { stones: Some(stages), ..self }
    }

    /// The levels whose games give the positions; by default `basic` and `medium`. Each side of each
    /// game draws one, so a level that is named twice plays twice as often.
    pub fn levels(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: levels.into_iter().collect(), ..self }
    }

    /// The chance that a move in those games is a random one; by default 0.05.
    pub fn epsilon(self, epsilon: f64) -> Self {
        Self { epsilon, ..self }
    }

    /// Another seed gives other positions, though some may be in both datasets.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the scores are only 1, 0 and -1, which is faster.
    pub fn weak(self, weak: bool) -> Self {
        Self { weak, ..self }
    }

    /// Only one of so many equal parts, counted from 0. Joined in order, they are the whole dataset.
    pub fn shard(self, index: usize, of: usize) -> Self {
        Self { shard: index, shards: of, ..self }
    }

    /// Only the rows that a split holds out, or only the others. `sample_count` then counts both.
    #[doc(hidden)]
    pub fn part(self, split: Split, is_test: bool) -> Self {
        Self { part: Some((split, is_test)), ..self }
    }

    /// How many samples there will be: the count, or the shard's part of it.
    ///
    /// # Errors
    /// [`Error::InvalidOptions`].
    pub fn sample_count(&self) -> Result<usize, Error> {
        self.check().map(|()| self.rows().len())
    }

    pub(super) fn cells(&self) -> usize {
        self.empty.width() * self.empty.height()
    }

    /// In rising order.
    pub(super) fn stages(&self) -> Vec<usize> {
        match &self.stones {
            Some(stones) => stones.iter().copied().collect(),
            None if self.empty.0.bitboards().is_some() => (0..self.cells()).collect(),
            None => (self.cells().saturating_sub(USUAL_EMPTY_CELLS)..self.cells()).collect(),
        }
    }

    /// The shard's, among those of the whole.
    pub(super) fn rows(&self) -> Range<usize> {
        let start = |shard: usize| (shard as u128 * self.count as u128 / self.shards as u128) as usize;
        start(self.shard)..start(self.shard + 1)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { count, shard, shards, .. } = *self;
        let (stages, most): (Vec<usize>, usize) = (self.stages(), self.cells() - 1);
        let invalid = |reason: String| Err(Error::InvalidOptions(reason));
        if !(1..=MAX_COUNT).contains(&count) {
            return invalid(format!("{count} positions: there can be from 1 to {MAX_COUNT}"));
        }
        if stages.is_empty() || self.levels.is_empty() {
            return invalid("a dataset needs at least one number of stones, and one level".into());
        }
        if let Some(stones) = stages.iter().find(|&&stones| stones > most) {
            return invalid(format!(
                "{stones} stones: an unfinished game on this board has from 0 to {most}"
            ));
        }
        if shard >= shards {
            return invalid(format!("there is no shard with index {shard} among {shards}"));
        }
        let board: Board = self.empty.board();
        self.levels.iter().try_for_each(|&level| {
            board.check_level(level).map_err(Error::InvalidOptions)?;
            Agent::new(level, 0).with_epsilon(self.epsilon).map(drop)
        })
    }
}
