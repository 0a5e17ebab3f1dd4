//! Games in which the side that expects to succeed takes its best move, and the other one of its dearest.

use super::forecast::{Forecast, best_chance, burdens};
use crate::cache_line::{Line, in_lines};
use crate::layout::{GUIDE_HEIGHT, Grid};
use crate::searcher::{Searcher, consult_guide};
use fastrand::Rng;
use std::sync::LazyLock;

/// Each is as likely as the next. The targets are X's.
const WIDTHS: [u32; 8] = [9, 10, 11, 12, 12, 13, 13, 13];
const TARGETS: [i32; 20] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, 1, 1, 2];
const MOST_RANDOM_STONES: u32 = 8;
/// Every move gets a glance. One that is expected to cost less than these bits gets a longer search.
const GLANCE_NODES: u64 = 3;
const CHEAP_COST: f32 = 7.0;
const CHEAP_NODES: u64 = 640;
/// How far a played move's forecast goes towards what the game then showed.
const HINDSIGHT: f32 = 0.7;

static LOCAL_WEIGHTS: LazyLock<Vec<Line>> =
    LazyLock::new(|| in_lines(include_bytes!("../../../data/local-ordering.bin")));

/// A position, with a forecast of each safe move that is a ply better informed than the guide's.
pub struct Sample {
    pub position: Grid,
    pub target: i32,
    pub moves: Vec<Forecast>,
}

impl Sample {
    pub fn mirrored(&self) -> Self {
        let image = |each: &Forecast| Forecast { column: self.position.width - 1 - each.column, ..*each };
        Self { position: self.position.mirrored(), moves: self.moves.iter().map(image).collect(), ..*self }
    }
}

pub struct Player<'a> {
    guide: &'a [Line],
    random: Rng,
}

impl<'a> Player<'a> {
    pub fn new(guide: &'a [Line], seed: u64) -> Self {
        Self { guide, random: Rng::with_seed(seed) }
    }

    pub fn play(mut self, count: usize) -> Vec<Sample> {
        let mut samples: Vec<Sample> = Vec::new();
        for width in WIDTHS {
            let empty = Grid::empty((width, GUIDE_HEIGHT as u32));
            let mut searcher = Searcher::new(&LOCAL_WEIGHTS, &empty);
            let enough: usize = samples.len() + count / WIDTHS.len();
            while samples.len() < enough {
                samples.extend(self.game(&mut searcher, empty));
            }
        }
        samples
    }

    fn game(&mut self, searcher: &mut Searcher, mut position: Grid) -> Vec<Sample> {
        let mut target: i32 = TARGETS[self.random.usize(..TARGETS.len())];
        for _ in 0..self.random.u32(..=MOST_RANDOM_STONES) * self.random.u32(..2) {
            let Some(column) = self.random.choice(position.safe_columns()) else { break };
            (position, target) = (position.after(column), 1 - target);
        }
        let mut game: Vec<Sample> = Vec::new();
        let mut played: Vec<usize> = Vec::new();
        while !position.safe_columns().is_empty() {
            let look = |column: u32| self.look_ahead(searcher, &position.after(column), 1 - target, column);
            let (moves, open): (Vec<Forecast>, Vec<bool>) =
                position.safe_columns().into_iter().map(look).unzip();
            let choice: Option<(usize, u32)> = self.choose(&moves, &open).map(|at| (at, moves[at].column));
            game.push(Sample { position, target, moves });
            let Some((place, column)) = choice else { break };
            played.push(place);
            (position, target) = (position.after(column), 1 - target);
        }
        for ply in (1..game.len()).rev() {
            let shown = Forecast::from_replies(0, &game[ply].moves);
            game[ply - 1].moves[played[ply - 1]].move_towards(&shown, HINDSIGHT);
        }
        game
    }

    /// The forecast of the move that led here, and whether it is still only a guess.
    fn look_ahead(
        &self,
        searcher: &mut Searcher,
        after: &Grid,
        target: i32,
        column: u32,
    ) -> (Forecast, bool) {
        let mut measure = |limit: u64| {
            let (reached, nodes) = searcher.answer(after, target, limit)?;
            Some((Forecast::measured(column, !reached, nodes), false))
        };
        measure(GLANCE_NODES).unwrap_or_else(|| {
            let advice = consult_guide(self.guide, after, target);
            let advised = |reply: u32| Forecast::advised(reply, &advice[reply as usize]);
            let replies: Vec<Forecast> = after.safe_columns().into_iter().map(advised).collect();
            let guess = Forecast::from_replies(column, &replies);
            if guess.likely_cost() >= CHEAP_COST {
                return (guess, true);
            }
            let [cost_if_yes, cost_if_no] =
                [guess.cost_if_yes, guess.cost_if_no].map(|cost| cost.max(CHEAP_COST));
            measure(CHEAP_NODES).unwrap_or((Forecast { cost_if_yes, cost_if_no, ..guess }, true))
        })
    }

    /// One of the open moves; none if the search has answered the question.
    fn choose(&mut self, moves: &[Forecast], open: &[bool]) -> Option<usize> {
        if moves.iter().zip(open).any(|(each, &open)| !open && each.chance > 0.5) {
            return None;
        }
        let best: f32 = best_chance(moves);
        let hopes: bool = best > 0.7 || best > 0.15 && self.random.f32() < 0.8;
        let sharpness: f32 = match (self.random.f32() < 0.1, hopes) {
            (true, _) => 0.2,
            (false, true) => 1.5,
            (false, false) => 0.8,
        };
        let mut appeal = |(each, burden): (&Forecast, f32)| {
            let bits: f32 = if hopes { 2.0 * (each.chance + 1e-4).log2() - burden } else { each.cost_if_no };
            // With Gumbel's noise, the greatest is a draw in proportion to 2 to the power of each.
            sharpness * bits - (-self.random.f32().ln()).log2()
        };
        let appeals: Vec<f32> = moves.iter().zip(burdens(moves)).map(&mut appeal).collect();
        (0..moves.len()).filter(|&place| open[place]).max_by(|&a, &b| appeals[a].total_cmp(&appeals[b]))
    }
}
