//! The positions found so far, and how many each stage is to give.

use super::store::{Keys, MoveLists};
use crate::Error;
use crate::abi::{Grid, Move, random_next};
use crate::core::room::check_reservation;
use std::ops::Range;

pub struct Stage {
    pub stones: usize,
    /// The moves of each of its positions.
    pub found: MoveLists,
    keys: Keys,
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

    /// What `keep` leaves of the numbers below the limit, for a dataset of `count`.
    pub fn draw(&mut self, limit: usize, count: usize) -> Result<Vec<u32>, Error> {
        let mut numbers: Vec<u32> = Vec::new();
        check_reservation(numbers.try_reserve_exact(limit), count)?;
        numbers.extend(0..limit as u32);
        self.keep(&mut numbers, count);
        Ok(numbers)
    }
}

impl Stage {
    /// Returns whether the position is a new one.
    pub fn add(&mut self, key: u128, moves: &[Move]) -> bool {
        self.keys.insert(key).then(|| self.found.push(moves)).is_some()
    }

    /// Makes room for more, in a dataset of `count`.
    pub fn reserve(&mut self, more: usize, count: usize) -> Result<(), Error> {
        check_reservation(self.found.reserve(more).and_then(|()| self.keys.reserve(more)), count)
    }
}

impl Pool {
    pub fn new(empty: Grid, count: usize, stages: Vec<usize>, seed: u64) -> Self {
        let stage = |stones| Stage {
            stones,
            found: MoveLists::new(stones),
            keys: Keys::new(empty),
            is_exhausted: false,
        };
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

    /// Each stage's share, all mixed; and of those, only these rows, and only if they are wanted.
    pub fn into_shuffled<F: Fn(&[Move]) -> bool>(
        mut self,
        rows: Range<usize>,
        is_wanted: Option<F>,
    ) -> Result<impl ExactSizeIterator<Item = Vec<Move>> + use<F>, Error> {
        // The positions are numbered straight through the stages.
        let firsts: Vec<usize> = self
            .shares()
            .iter()
            .scan(0, |next, share| Some(std::mem::replace(next, *next + share)))
            .collect();
        let stages: Vec<MoveLists> = self.stages.into_iter().map(|stage| stage.found).collect();
        let moves_of = move |number: u32| {
            let stage: usize = firsts.partition_point(|&first| first <= number as usize) - 1;
            stages[stage].get(number as usize - firsts[stage])
        };
        let mut order: Vec<u32> = self.random.draw(self.count, self.count)?;
        order.truncate(rows.end);
        order.drain(..rows.start);
        if let Some(is_wanted) = is_wanted {
            order.retain(|&number| is_wanted(&moves_of(number)));
        }
        Ok(order.into_iter().map(moves_of))
    }
}
