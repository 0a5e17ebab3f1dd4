//! Finds positions of the kind that the search meets, and measures each move in them.

use crate::layout::{Bitboards, COLUMNS, MAX_SCORE, NEAR_PLIES, Weights};
use crate::network::Network;
use crate::searcher::Searcher;
use fastrand::Rng;

/// A position in which some move settles the question.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Bitboards,
    pub plies_left: u8,
    /// The nodes that each move took: negative if it then failed, zero if it is not safe.
    pub costs: [f32; COLUMNS],
}

/// A game of safe moves that has got this far: random ones, and `skill` of them by the network.
fn opening(stones: usize, guide: Option<(&Network, f32)>, random: &mut Rng) -> Bitboards {
    let mut position = Bitboards::default();
    loop {
        let columns: Vec<usize> = position.safe_columns();
        if columns.is_empty() {
            position = Bitboards::default();
        } else if position.stones() == stones {
            return position;
        } else if let Some((network, _)) = guide.filter(|&(_, skill)| random.f32() < skill) {
            let plies_left: i32 = position.plies_left(random.i32(0..=1));
            position = position.after(ordered(network, position, plies_left, &columns)[0]);
        } else {
            position = position.after(columns[random.usize(..columns.len())]);
        }
    }
}

fn ordered(network: &Network, position: Bitboards, plies_left: i32, columns: &[usize]) -> Vec<usize> {
    let mut children = network.rank(position, plies_left as usize, columns.iter().copied()).children;
    children.sort_by(|a, b| b.rank.total_cmp(&a.rank));
    children.iter().map(|child| child.column).collect()
}

/// Middle games, late openings and early openings, for reporting progress. Never trained on.
pub fn yardstick_positions() -> [Vec<Bitboards>; 3] {
    let mut random = Rng::with_seed(0);
    [(17, 1000), (12, 200), (7, 20)].map(|(stones, count): (usize, usize)| {
        (0..count).map(|index| opening(stones + index % 2, None, &mut random)).collect()
    })
}

struct Walk<'a> {
    searcher: Searcher<'a>,
    network: &'a Network,
    random: Rng,
    node_limit: u64,
    samples: Vec<Sample>,
}

pub fn collect(weights: &Weights, network: &Network, seed: u64, count: usize) -> Vec<Sample> {
    let searcher = Searcher::new(weights);
    let mut walk =
        Walk { searcher, network, random: Rng::with_seed(seed), node_limit: 0, samples: Vec::new() };
    while walk.samples.len() < count {
        // Openings are dear to measure, so they are drawn less often.
        let early: bool = walk.random.u32(..40) == 0;
        let stones: usize = if early { walk.random.usize(5..12) } else { walk.random.usize(12..25) };
        walk.node_limit = if early { 1_000_000 } else { 100_000 };
        let skill: f32 = (walk.random.f32() * 1.4 - 0.5).max(0.0);
        let root: Bitboards = opening(stones, Some((network, skill)), &mut walk.random);
        if let Some((score, _)) = walk.searcher.score(root, -MAX_SCORE, MAX_SCORE, walk.node_limit) {
            // The two questions that fix the score, and a looser one such as leads up to them.
            let loose: i32 =
                if score > 0 { walk.random.i32(1..=score) } else { walk.random.i32(score + 1..=1) };
            for target in [score, score + 1, loose] {
                walk.visit(root, target);
            }
        }
    }
    walk.samples
}

impl Walk<'_> {
    /// Measures every move here, then follows some of those that the search would have tried.
    fn visit(&mut self, position: Bitboards, target: i32) {
        let plies_left: i32 = position.plies_left(target);
        let columns: Vec<usize> = position.safe_columns();
        if plies_left <= NEAR_PLIES as i32 || columns.is_empty() {
            return;
        }
        if let [forced] = columns[..] {
            return self.visit(position.after(forced), 1 - target);
        }
        // A question that a proof answers at once needs no ordering.
        if self.searcher.score(position, target - 1, target, 1).is_some_and(|(_, nodes)| nodes <= 1) {
            return;
        }
        let mut costs: [f32; COLUMNS] = [0.0; COLUMNS];
        for &column in &columns {
            let answer = self.searcher.score(position.after(column), -target, 1 - target, self.node_limit);
            let (reply, nodes) = answer.unwrap_or((1 - target, self.node_limit));
            costs[column] = nodes.max(1) as f32 * if -reply >= target { 1.0 } else { -1.0 };
        }

        let mut tried: Vec<usize> = ordered(self.network, position, plies_left, &columns);
        if let Some(last) = tried.iter().position(|&column| costs[column] > 0.0) {
            tried.truncate(last + 1);
            self.samples.push(Sample { position, plies_left: plies_left as u8, costs });
        }
        let total: f32 = tried.iter().map(|&column| costs[column].abs().sqrt()).sum();
        for column in tried {
            let share: f32 = costs[column].abs().sqrt() / total;
            if costs[column].abs() > 3.0 && self.random.f32() < share.powf(0.45) {
                self.visit(position.after(column), 1 - target);
            }
        }
    }
}
