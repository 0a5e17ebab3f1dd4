//! Makes a book with the solver, in rounds: the deepest complete layer, then slow positions beyond it.

use super::encode::encode;
use super::journal::Journal;
use super::lines::{distinct, next_layer};
use super::{Line, MAX_BYTES};
use crate::Solver;
use crate::abi::layout::{BOOK_MAX_STONES, BookEntry, MAX_SCORE};
use crate::abi::{Bitboards, ColumnScores, Grid};
use indicatif::ProgressBar;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io;

/// Shards take turns at runs of this many positions, whose searches overlap.
const SHARD_RUN: usize = 4096;
/// People meet the positions of a game against `perfect` so often that their nodes count this many times.
const AGAINST_PERFECT_WEIGHT: u64 = 32;

pub struct Plan {
    /// The position that the book starts from.
    pub root: Line,
    /// Every position with up to this many stones is included.
    pub stones: usize,
    /// Past that, so are the children of each position whose search took this many nodes.
    pub slow_nodes: u64,
    pub shard: Shard,
}

/// One of `count` parts of the work; `index` counts from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    fn of(self, round: &[Line]) -> Vec<Line> {
        let run: usize = round.len().div_ceil(self.count).clamp(1, SHARD_RUN);
        round.chunks(run).skip(self.index).step_by(self.count).flatten().copied().collect()
    }
}

pub struct Builder<'a> {
    pub plan: &'a Plan,
    pub journal: &'a mut Journal,
    pub solver: &'a mut Solver,
    pub progress: &'a ProgressBar,
    /// Hears the stones and the count of each round of positions.
    pub announce: &'a dyn Fn(usize, usize),
}

#[derive(Default)]
struct Entries {
    by_key: HashMap<u32, i8>,
    all: Vec<(Bitboards, i8)>,
}

impl Entries {
    fn add(&mut self, line: &Line, score: i8) {
        self.by_key.insert(line.key, score);
        self.all.push((line.position, score));
    }

    /// None if a child is missing.
    fn columns(&self, line: &Line) -> Option<ColumnScores> {
        line.position.grid().column_scores(MAX_SCORE, &mut |child: Grid, _: i32, _: i32| {
            let child: Bitboards = child.bitboards()?;
            child.immediate_score().or_else(|| self.by_key.get(&child.book_key()).map(|&score| score.into()))
        })
    }

    /// The layer after this one, where the side to move is `perfect` or else may play anything.
    fn follow(&self, layer: &[Line], is_perfect: bool) -> Vec<Line> {
        if !is_perfect {
            return next_layer(layer);
        }
        distinct(layer.iter().flat_map(|line| {
            self.columns(line)
                .into_iter()
                .flat_map(ColumnScores::all_best)
                .filter_map(|column| line.after(column))
        }))
    }
}

impl Builder<'_> {
    /// The book's file, or None if this is a shard that needs the others' results to go on.
    pub fn build(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Plan { root, stones: complete, .. } = *self.plan;
        let mut layers: Vec<Vec<Line>> = vec![vec![root]];
        for _ in root.position.stones()..complete {
            layers.push(next_layer(&layers[layers.len() - 1]));
        }
        layers.iter_mut().for_each(|layer| layer.retain(Line::needs_entry));
        let mut round: Vec<Line> = layers.pop().unwrap_or_default();
        let mut entries = Entries::default();
        if !self.solve(&round, complete, &mut entries)? {
            return Ok(None);
        }
        // The shallower positions follow from their children, by minimax.
        for line in layers.iter().rev().flatten() {
            entries.add(line, entries.columns(line).expect("every child is known").overall as i8);
        }
        let spare_bytes: Option<usize> = MAX_BYTES.checked_sub(encode(&entries.all, complete).len());
        let mut room: usize = spare_bytes.ok_or_else(|| io::Error::other("the book would be over 6 MiB"))?
            / size_of::<BookEntry>();

        // By the side that `perfect` has: the positions that its games reach.
        let mut against_perfect: [Vec<Line>; 2] = [vec![root], vec![root]];
        for stones in root.position.stones()..BOOK_MAX_STONES {
            if stones >= complete {
                let share: usize = if stones + 1 < BOOK_MAX_STONES { room * 2 / 3 } else { room };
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
        Ok(Some(encode(&entries.all, complete)))
    }

    /// Solves this shard's part of a round. Enters the scores and returns true if all are then known.
    fn solve(&mut self, round: &[Line], stones: usize, entries: &mut Entries) -> io::Result<bool> {
        let part: Vec<Line> = self.plan.shard.of(round);
        (self.announce)(stones, part.len());
        self.journal.complete(&part, self.solver, self.progress)?;
        Ok(round
            .iter()
            .all(|line| self.journal.get(line).inspect(|solved| entries.add(line, solved.score)).is_some()))
    }

    fn children_of_the_slowest(
        &self,
        round: &[Line],
        against_perfect: &[Vec<Line>; 2],
        room: usize,
    ) -> Vec<Line> {
        let often_met: HashSet<u32> = against_perfect.iter().flatten().map(|line| line.key).collect();
        let cost = |line: &Line| {
            let weight: u64 = if often_met.contains(&line.key) { AGAINST_PERFECT_WEIGHT } else { 1 };
            self.journal.get(line).map_or(0, |solved| solved.nodes.saturating_mul(weight))
        };
        let mut slow: Vec<Line> =
            round.iter().copied().filter(|line| cost(line) >= self.plan.slow_nodes).collect();
        slow.sort_by_cached_key(|line| Reverse(cost(line)));
        let mut seen: HashSet<u32> = HashSet::new();
        let children = slow.into_iter().flat_map(Line::children).filter(Line::needs_entry);
        distinct(children.filter(|child| seen.insert(child.key)).take(room))
    }
}
