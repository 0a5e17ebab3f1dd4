//! Finds positions of the kind that the search meets, and measures each move in them.

use crate::cache_line::Line;
use crate::design::{Choice, Design};
use crate::layout::{Grid, MAX_GRID_SCORE, NEAR_PLIES};
use crate::network::Network;
use crate::searcher::Searcher;
use fastrand::Rng;

/// How many samples to take on one board before the next.
const SAMPLES_A_TURN: usize = 1000;
/// A move that takes this many times the cheapest so far is bad enough, and is measured no further.
const PATIENCE: u64 = 16;

struct Walk<'a> {
    design: &'a dyn Design,
    network: &'a Network,
    searcher: Searcher<'a>,
    random: &'a mut Rng,
    node_limit: u64,
    /// How many samples there were before this opening.
    earlier: usize,
    /// Positions in which some move settles the question.
    samples: &'a mut Vec<Choice>,
}

pub fn collect(
    design: &dyn Design,
    weights: &[Line],
    network: &Network,
    seed: u64,
    count: usize,
) -> Vec<Choice> {
    let (mut random, mut samples) = (Rng::with_seed(seed), Vec::new());
    let first: usize = random.usize(..design.boards().len());
    for &size in design.boards().iter().cycle().skip(first) {
        let (empty, enough) = (Grid::empty(size), count.min(samples.len() + SAMPLES_A_TURN));
        let searcher = Searcher::new(weights, &empty);
        let mut walk = Walk {
            design,
            network,
            searcher,
            random: &mut random,
            node_limit: 0,
            earlier: 0,
            samples: &mut samples,
        };
        while walk.samples.len() < enough {
            walk.start_from(&empty);
        }
        if samples.len() >= count {
            break;
        }
    }
    samples
}

/// For reporting progress: the geometric mean of the nodes that some late and some early openings
/// take. They are never trained on.
pub fn yardstick(design: &dyn Design, weights: &[Line]) -> [u64; 2] {
    const LIMIT: u64 = 300_000;
    let mut random = Rng::with_seed(0);
    [(false, 480), (true, 48)].map(|(early, count): (bool, usize)| {
        let mut logarithms: f64 = 0.0;
        for &size in design.boards() {
            let empty = Grid::empty(size);
            let mut searcher = Searcher::new(weights, &empty);
            for _ in 0..count / design.boards().len() {
                let stones: u32 = design.opening_stones(empty.cells(), early, &mut random);
                let position: Grid =
                    opening(&empty, stones, |_, columns| columns[random.usize(..columns.len())]);
                let solved = searcher.score(&position, -MAX_GRID_SCORE, MAX_GRID_SCORE, LIMIT);
                logarithms += (solved.map_or(LIMIT, |(_, nodes)| nodes) as f64 + 100.0).ln();
            }
        }
        (logarithms / count as f64).exp() as u64
    })
}

/// A game that has got this far, with `choose` picking among the safe columns.
fn opening(empty: &Grid, stones: u32, mut choose: impl FnMut(&Grid, &[u32]) -> u32) -> Grid {
    let mut position: Grid = *empty;
    loop {
        let columns: Vec<u32> = position.safe_columns();
        if columns.is_empty() {
            position = *empty;
        } else if position.stones == stones {
            return position;
        } else {
            position = position.after(choose(&position, &columns));
        }
    }
}

impl Walk<'_> {
    /// Plays an opening, partly at random and partly by the network, and samples what solving it takes.
    fn start_from(&mut self, empty: &Grid) {
        self.earlier = self.samples.len();
        let early: bool = self.random.u32(..24) == 0;
        self.node_limit = if early { 1_000_000 } else { 100_000 };
        let stones: u32 = self.design.opening_stones(empty.cells(), early, self.random);
        let skill: f32 = self.random.f32() * 1.4 - 0.5;
        let root: Grid = opening(empty, stones, |position, columns| {
            let target: i32 = self.random.i32(0..=1);
            let guided = (self.random.f32() < skill)
                .then(|| self.design.describe(&mut self.searcher, position, target));
            match guided.flatten() {
                Some(choice) => choice.moves[self.network.order(&choice)[0]].column.into(),
                None => columns[self.random.usize(..columns.len())],
            }
        });
        if let Some((score, _)) = self.searcher.score(&root, -MAX_GRID_SCORE, MAX_GRID_SCORE, self.node_limit)
        {
            // The two questions that fix the score, and a looser one such as leads up to them.
            let loose: i32 =
                if score > 0 { self.random.i32(1..=score) } else { self.random.i32(score + 1..=1) };
            for target in [score, score + 1, loose] {
                self.visit(&root, target);
            }
        }
    }

    /// Measures every move here, then follows some of those that the search would have tried.
    fn visit(&mut self, position: &Grid, target: i32) {
        let columns: Vec<u32> = position.safe_columns();
        if position.plies_left(target) <= NEAR_PLIES as i32 || columns.is_empty() {
            return;
        }
        if let [forced] = columns[..] {
            return self.visit(&position.after(forced), 1 - target);
        }
        // A question that a proof answers at once needs no ordering.
        if self.searcher.score(position, target - 1, target, 1).is_some_and(|(_, nodes)| nodes <= 1) {
            return;
        }
        let Some(mut choice) = self.design.describe(&mut self.searcher, position, target) else { return };
        let order: Vec<usize> = self.network.order(&choice);
        let mut limit: u64 = self.node_limit;
        for &place in &order {
            let after: Grid = position.after(choice.moves[place].column.into());
            let (reply, nodes) =
                self.searcher.score(&after, -target, 1 - target, limit).unwrap_or((1 - target, limit));
            let succeeds: bool = -reply >= target;
            choice.moves[place].cost = nodes.max(1) as f32 * if succeeds { 1.0 } else { -1.0 };
            if succeeds {
                limit = limit.min(PATIENCE * (nodes + 10));
            }
        }

        let mut tried: Vec<(u8, f32)> =
            order.iter().map(|&place| (choice.moves[place].column, choice.moves[place].cost)).collect();
        if let Some(last) = tried.iter().position(|&(_, cost)| cost > 0.0) {
            tried.truncate(last + 1);
            self.samples.push(choice);
        }
        let total: f32 = tried.iter().map(|(_, cost)| cost.abs().sqrt()).sum();
        for (column, cost) in tried {
            // The more that one opening has given, the fewer of its branches are followed.
            let reluctance: f32 = 0.45 + (self.samples.len() - self.earlier) as f32 / 800.0;
            if cost.abs() > 3.0 && self.random.f32() < (cost.abs().sqrt() / total).powf(reluctance) {
                self.visit(&position.after(column.into()), 1 - target);
            }
        }
    }
}
