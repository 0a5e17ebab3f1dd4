//! The positions found so far, and how many each stage is to give.

use crate::abi::{Move, random_next};
use std::collections::HashSet;

pub struct Stage {
    pub stones: usize,
    /// The moves of each of its positions.
    pub found: Vec<Vec<Move>>,
    /// Those of `Grid::book_key`, which a position shares with its mirror image.
    keys: HashSet<u128>,
    /// No more will be found.
    pub is_exhausted: bool,
}

pub struct Pool {
    pub count: usize,
    pub stages: Vec<Stage>,
    pub random: Random,
}

#[derive(Clone, Copy)]
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        random_next(&mut self.0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.next() as usize % limit
    }

    /// Leaves this many of the items, or all that there are, in random order.
    pub fn keep<T>(&mut self, items: &mut Vec<T>, count: usize) {
        for index in 0..count.min(items.len()) {
            let drawn: usize = index + self.below(items.len() - index);
            items.swap(index, drawn);
        }
        items.truncate(count);
    }
}

impl Stage {
    /// Returns whether the position is a new one.
    pub fn add(&mut self, key: u128, moves: &[Move]) -> bool {
        self.keys.insert(key).then(|| self.found.push(moves.into())).is_some()
    }
}

impl Pool {
    pub fn new(count: usize, stages: Vec<usize>, seed: u64) -> Self {
        let stage = |stones| Stage { stones, found: Vec::new(), keys: HashSet::new(), is_exhausted: false };
        Self { count, stages: stages.into_iter().map(stage).collect(), random: Random(Random(seed).next()) }
    }

    /// By stage: all alike to within one, but for the stages that have too few. They add up to the
    /// count, unless every stage has too few.
    pub fn shares(&self) -> Vec<usize> {
        let most = |stage: &Stage| if stage.is_exhausted { stage.found.len() } else { self.count };
        let mut shares: Vec<usize> = vec![0; self.stages.len()];
        loop {
            let left: usize = self.count - shares.iter().sum::<usize>();
            let open: Vec<usize> =
                (0..shares.len()).filter(|&index| shares[index] < most(&self.stages[index])).collect();
            if left == 0 || open.is_empty() {
                return shares;
            }
            // What does not divide evenly goes to stages at even intervals.
            let takers: usize = left.min(open.len());
            for index in (0..takers).map(|taker| open[(2 * taker + 1) * open.len() / (2 * takers)]) {
                shares[index] = most(&self.stages[index]).min(shares[index] + left / takers);
            }
        }
    }

    /// By stage: what it lacks of its share.
    pub fn needs(&self) -> Vec<usize> {
        self.stages
            .iter()
            .zip(self.shares())
            .map(|(stage, share)| share.saturating_sub(stage.found.len()))
            .collect()
    }

    /// Each stage's share, all mixed.
    pub fn into_shuffled(mut self) -> Vec<Vec<Move>> {
        let shares: Vec<usize> = self.shares();
        let stages = self.stages.into_iter().zip(shares);
        let mut all: Vec<Vec<Move>> =
            stages.flat_map(|(stage, share)| stage.found.into_iter().take(share)).collect();
        self.random.keep(&mut all, self.count);
        all
    }
}
