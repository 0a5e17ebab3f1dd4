//! Makes a book with the solver, in rounds: the deepest complete layer, then slow positions beyond it.

use super::journal::Journal;
use crate::Solver;
use crate::abi::{ColumnScores, Grid};
use crate::formats::book::{BookPosition, Line, distinct};
use indicatif::ProgressBar;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io;

/// Shards take turns at runs of this many positions, whose searches overlap.
const SHARD_RUN: usize = 4096;
/// People meet the positions of a game against `perfect` so often that their nodes count this many times.
const AGAINST_PERFECT_WEIGHT: u64 = 32;
/// The most memory that the positions of the complete layers may take while they are listed.
const LAYERS_GIB: usize = 2;

pub struct Scope<F: BookPosition> {
    /// The position that the book starts from.
    pub root: Line<F>,
    /// Every position with up to this many stones is included.
    pub stones: usize,
    /// Past that, so are the children of each position whose search took this many nodes.
    pub slow_nodes: u64,
    pub shard: Shard,
}

impl<F: BookPosition> Scope<F> {
    /// The positions of the complete layers that need an entry. Fails if there are too many.
    pub fn layers(&self) -> Result<Vec<Vec<Line<F>>>, String> {
        let mut layers: Vec<Vec<Line<F>>> = vec![vec![self.root]];
        for stones in self.root.position.stone_count()..self.stones {
            let last: &[Line<F>] = &layers[layers.len() - 1];
            let count: usize =
                layers.iter().map(Vec::len).sum::<usize>() + last.len() * self.root.position.columns();
            if count * size_of::<Line<F>>() > LAYERS_GIB << 30 {
                return Err(format!(
                    "past {stones} stones, listing the positions would take over {LAYERS_GIB} GiB"
                ));
            }
            layers.push(F::next_layer(last));
        }
        layers.iter_mut().for_each(|layer| layer.retain(Line::needs_entry));
        Ok(layers)
    }
}

/// One of `count` parts of the work; `index` counts from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    fn of<F: BookPosition>(self, round: &[Line<F>]) -> Vec<Line<F>> {
        let run: usize = round.len().div_ceil(self.count).clamp(1, SHARD_RUN);
        round.chunks(run).skip(self.index).step_by(self.count).flatten().copied().collect()
    }
}

pub struct Builder<'a, F: BookPosition> {
    pub scope: &'a Scope<F>,
    pub journal: &'a mut Journal<F>,
    pub solver: &'a mut Solver,
    pub progress: &'a ProgressBar,
    /// Hears the stones and the count of each round of positions.
    pub announce: &'a dyn Fn(usize, usize),
}

struct Entries<F: BookPosition> {
    by_key: HashMap<F::Key, i8>,
    all: Vec<(F, i8)>,
}

impl<F: BookPosition> Entries<F> {
    fn add(&mut self, line: &Line<F>, score: i8) {
        self.by_key.insert(line.key, score);
        self.all.push((line.position, score));
    }

    /// None if a child is missing.
    fn columns(&self, line: &Line<F>) -> Option<ColumnScores> {
        line.position.to_grid().column_scores(F::MAX_SCORE, &mut |child: Grid, _: i32, _: i32| {
            let child = F::of(child);
            child.quick_score().or_else(|| self.by_key.get(&child.to_key()).map(|&score| score.into()))
        })
    }

    /// The layer after this one, where the side to move is `perfect` or else may play anything.
    fn follow(&self, layer: &[Line<F>], is_perfect: bool) -> Vec<Line<F>> {
        if !is_perfect {
            return F::next_layer(layer);
        }
        distinct(layer.iter().flat_map(|line| {
            self.columns(line)
                .into_iter()
                .flat_map(ColumnScores::all_best)
                .filter_map(|column| line.after(column))
        }))
    }
}

impl<F: BookPosition> Builder<'_, F> {
    /// The book's file, or None if this is a shard that needs the others' results to go on. The layers are
    /// the scope's.
    pub fn build(&mut self, mut layers: Vec<Vec<Line<F>>>) -> io::Result<Option<Vec<u8>>> {
        let Scope { root, stones: complete, .. } = *self.scope;
        let mut round: Vec<Line<F>> = layers.pop().unwrap_or_default();
        let mut entries = Entries { by_key: HashMap::new(), all: Vec::new() };
        if !self.solve(&round, complete, &mut entries)? {
            return Ok(None);
        }
        // The shallower positions follow from their children, by minimax.
        for line in layers.iter().rev().flatten() {
            entries.add(line, entries.columns(line).expect("every child is known").overall as i8);
        }
        let spare_bytes: Option<usize> =
            F::MAX_BYTES.checked_sub(root.position.encode(&entries.all, complete).len());
        let mut room: usize = spare_bytes
            .ok_or_else(|| io::Error::other(format!("the book would be over {} MiB", F::MAX_BYTES >> 20)))?
            / F::ENTRY_BYTES;

        // By the side that `perfect` has: the positions that its games reach.
        let mut against_perfect: [Vec<Line<F>>; 2] = [vec![root], vec![root]];
        for stones in root.position.stone_count()..F::deepest(complete) {
            if stones >= complete {
                let share: usize = if stones + 1 < F::deepest(complete) { room * 2 / 3 } else { room };
                round = self.children_of_the_slowest(&round, &against_perfect, share);
                room -= round.len();
                if round.is_empty() {
                    break;
                }
                if !self.solve(&round, stones + 1, &mut entries)? {
                    return Ok(None);
                }
            }
            against_perfect =
                [0, 1].map(|side: usize| entries.follow(&against_perfect[side], stones % 2 == side));
        }
        Ok(Some(root.position.encode(&entries.all, complete)))
    }

    /// Solves this shard's part of a round. Enters the scores and returns true if all are then known.
    fn solve(&mut self, round: &[Line<F>], stones: usize, entries: &mut Entries<F>) -> io::Result<bool> {
        let part: Vec<Line<F>> = self.scope.shard.of(round);
        (self.announce)(stones, part.len());
        self.journal.complete(&part, self.solver, self.progress)?;
        Ok(round
            .iter()
            .all(|line| self.journal.get(line).inspect(|solved| entries.add(line, solved.score)).is_some()))
    }

    fn children_of_the_slowest(
        &self,
        round: &[Line<F>],
        against_perfect: &[Vec<Line<F>>; 2],
        room: usize,
    ) -> Vec<Line<F>> {
        let often_met: HashSet<F::Key> = against_perfect.iter().flatten().map(|line| line.key).collect();
        let cost = |line: &Line<F>| {
            let weight: u64 = if often_met.contains(&line.key) { AGAINST_PERFECT_WEIGHT } else { 1 };
            self.journal.get(line).map_or(0, |solved| solved.nodes.saturating_mul(weight))
        };
        let mut slow: Vec<Line<F>> =
            round.iter().copied().filter(|line| cost(line) >= self.scope.slow_nodes).collect();
        slow.sort_by_cached_key(|line| Reverse(cost(line)));
        let mut seen: HashSet<F::Key> = HashSet::new();
        let children = slow.into_iter().flat_map(Line::children).filter(Line::needs_entry);
        distinct(children.filter(|child| seen.insert(child.key)).take(room))
    }
}
