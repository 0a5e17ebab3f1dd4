//! A move-ordering network in floating point; see `asm/solver/hidden_layer.inc`.

use crate::design::{Choice, Design, Move, OUTPUT, Row, Shared};
use crate::layout::HIDDEN;
use std::array;
use std::collections::BTreeMap;

pub type Vector = [f32; HIDDEN];

const SUM_SCALE: f32 = 256.0;
const OUTPUT_SCALE: f32 = 1024.0;

pub struct Network {
    /// Each row's own, then the shared ones.
    pub parameters: Vec<Vector>,
    /// For each row, the parameters that add up to it.
    pub parts: Vec<Vec<usize>>,
    pub rows: Vec<Vector>,
    /// What each row is when its parameters are zero, and so what it decays towards.
    bases: Vec<Vector>,
    scales: Vec<f32>,
    tables: Vec<u8>,
}

/// What the network made of one move.
#[derive(Clone, Copy)]
pub struct Judged {
    pub hidden: Vector,
    pub merit: f32,
}

pub fn add(sum: &mut Vector, vector: &Vector, times: f32) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += value * times;
    }
}

impl Move {
    /// Its rows, each with its sign.
    pub fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        let added = self.added.iter().map(|&row| (usize::from(row), 1.0));
        added.chain(self.removed.iter().map(|&row| (usize::from(row), -1.0))).filter(|&(row, _)| row != 0)
    }
}

impl Network {
    pub fn random(design: &dyn Design, random: &mut fastrand::Rng) -> Self {
        let rows: Vec<Row> = design.rows();
        let mut parameters: Vec<Vector> = vec![[0.0; HIDDEN]; rows.len()];
        let mut numbers: BTreeMap<Shared, usize> = BTreeMap::new();
        let mut number = |shared: &Shared| -> usize {
            *numbers.entry(*shared).or_insert_with(|| {
                parameters.push(array::from_fn(|unit| match shared {
                    (OUTPUT, [role, ..]) => [0.3, -0.3][(unit + role) % 2],
                    _ => (random.f32() - 0.5) * 0.04,
                }));
                parameters.len() - 1
            })
        };
        let mut parts_of =
            |own: usize, shared: &[Shared]| shared.iter().map(&mut number).chain([own]).collect();
        let parts: Vec<Vec<usize>> = (rows.iter().enumerate())
            .map(|(own, row)| row.shared.as_ref().map_or(Vec::new(), |shared| parts_of(own, shared)))
            .collect();
        let scales: Vec<f32> =
            rows.iter().map(|row| if row.is_output { OUTPUT_SCALE } else { SUM_SCALE }).collect();
        let mut network = Self {
            parameters,
            parts,
            rows: vec![[0.0; HIDDEN]; rows.len()],
            bases: vec![[0.0; HIDDEN]; rows.len()],
            scales,
            tables: design.tables(),
        };
        network.refresh();
        network
    }

    /// Takes the weights of a file as the start, so that training finds only corrections to them.
    pub fn start_from(&mut self, file: &[u8]) {
        let (weights, _) = file.as_chunks::<2>();
        for ((base, scale), row) in self.bases.iter_mut().zip(&self.scales).zip(weights.chunks(HIDDEN)) {
            *base = array::from_fn(|unit| f32::from(i16::from_le_bytes(row[unit])) / scale);
        }
        self.parameters.fill([0.0; HIDDEN]);
        self.refresh();
    }

    /// Adds up the rows, after the parameters have changed.
    pub fn refresh(&mut self) {
        for ((row, parts), base) in self.rows.iter_mut().zip(&self.parts).zip(&self.bases) {
            let mut sum: Vector = *base;
            parts.iter().for_each(|&part| add(&mut sum, &self.parameters[part], 1.0));
            *row = sum;
        }
    }

    pub fn judge(&self, choice: &Choice) -> Vec<Judged> {
        let mut common: Vector = [0.0; HIDDEN];
        choice.common.iter().for_each(|&row| add(&mut common, &self.rows[usize::from(row)], 1.0));
        let output: &Vector = &self.rows[usize::from(choice.output)];
        let judge = |each: &Move| {
            let mut sum: Vector = common;
            each.terms().for_each(|(row, sign)| add(&mut sum, &self.rows[row], sign));
            let hidden: Vector = sum.map(|value| value.max(0.0));
            let mut lanes: [f32; 8] = [0.0; 8];
            for unit in 0..HIDDEN {
                lanes[unit % 8] += hidden[unit] * output[unit];
            }
            Judged { hidden, merit: lanes.iter().sum() }
        };
        choice.moves.iter().map(judge).collect()
    }

    /// The places of the moves, best first.
    pub fn order(&self, choice: &Choice) -> Vec<usize> {
        let judged: Vec<Judged> = self.judge(choice);
        let mut places: Vec<usize> = (0..judged.len()).collect();
        places.sort_by(|&a, &b| judged[b].merit.total_cmp(&judged[a].merit));
        places
    }

    /// As the solver reads it.
    pub fn file(&self) -> Vec<u8> {
        let round = |(row, &scale): (&Vector, &f32)| row.map(|value| (value * scale).round() as i16);
        let weights = self.rows.iter().zip(&self.scales).flat_map(round);
        weights.flat_map(i16::to_le_bytes).chain(self.tables.iter().copied()).collect()
    }
}
