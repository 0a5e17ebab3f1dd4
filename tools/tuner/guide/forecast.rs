//! What is expected of a move, and how that is carried back a ply.

use crate::layout::{Advice, GUIDE_UNIT_BITS};

/// Refutations share work through the table, so their costs add up as the norm of this power.
const SHARING: f32 = 1.3;
/// A move that is half as likely to succeed as another counts as this many bits dearer.
const RISK: f32 = 2.5;
/// Beyond this many halvings, its cost if it does succeed is hardly trained, and must not count.
const UNLIKELY: f32 = 0.8;

/// Costs are the bits in a number of nodes.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub column: u32,
    pub chance: f32,
    pub cost_if_yes: f32,
    pub cost_if_no: f32,
    pub merit: f32,
}

pub fn chance_of(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

impl Forecast {
    pub fn advised(column: u32, advice: &Advice) -> Self {
        let real = |fixed: i16| f32::from(fixed) / (1 << GUIDE_UNIT_BITS) as f32;
        Self {
            column,
            chance: chance_of(real(advice.odds)),
            cost_if_yes: real(advice.cost_if_yes),
            cost_if_no: real(advice.cost_if_no),
            merit: real(advice.merit),
        }
    }

    pub fn measured(column: u32, succeeds: bool, nodes: u64) -> Self {
        let cost: f32 = (nodes as f32 + 1.0).log2();
        Self { column, chance: f32::from(succeeds), cost_if_yes: cost, cost_if_no: cost, merit: 0.0 }
    }

    /// A move succeeds if every reply fails, and fails at the cost of the best reply.
    pub fn from_replies(column: u32, replies: &[Self]) -> Self {
        let appeal = |(reply, burden): &(&Self, f32)| reply.merit / 2.0 - burden;
        let rated = replies.iter().zip(burdens(replies));
        let (best, _) = rated.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).expect("there is a reply");
        let all: f64 = replies.iter().map(|reply| f64::from(SHARING * reply.cost_if_no).exp2()).sum();
        Self {
            column,
            chance: 1.0 - best_chance(replies),
            cost_if_yes: all.log2() as f32 / SHARING,
            cost_if_no: best.cost_if_yes,
            merit: 0.0,
        }
    }

    pub fn likely_cost(&self) -> f32 {
        if self.chance > 0.5 { self.cost_if_yes } else { self.cost_if_no }
    }

    pub fn move_towards(&mut self, other: &Self, share: f32) {
        self.chance += share * (other.chance - self.chance);
        self.cost_if_yes += share * (other.cost_if_yes - self.cost_if_yes);
        self.cost_if_no += share * (other.cost_if_no - self.cost_if_no);
    }
}

pub fn best_chance(moves: &[Forecast]) -> f32 {
    moves.iter().map(|each| each.chance).fold(1e-4, f32::max)
}

/// How poor a first try each move is, in bits.
pub fn burdens(moves: &[Forecast]) -> impl Iterator<Item = f32> {
    let best: f32 = best_chance(moves);
    moves.iter().map(move |each| {
        let halvings: f32 = (best / (each.chance + 1e-5)).log2();
        each.cost_if_yes + RISK * halvings + 8.0 * (halvings - UNLIKELY).max(0.0)
    })
}
