//! Fits the network to samples with Adam, so that its first choice costs little.

use crate::layout::{COLUMNS, HIDDEN};
use crate::network::{Network, PARAMETERS, VECTORS, Vector, add};
use crate::sampling::Sample;
use fastrand::Rng;
use std::thread;

const BATCH: usize = 16_384;
const LEARNING_RATE: f32 = 0.006;
/// A vector's own parameter is seldom trained, and is held nearer zero than the shared ones.
const OWN_DECAY: f32 = 0.3;
const SHARED_DECAY: f32 = 0.01;
/// After a move that fails, the next choice is taken to cost this many times the best.
const SECOND_TRY: f32 = 1.5;

/// Returns the mean regret of the last epoch: the logarithm of what the network's first choice
/// cost, over what the best one did.
pub fn train(
    network: &mut Network,
    samples: &mut [Sample],
    epochs: usize,
    untrained: bool,
    random: &mut Rng,
) -> f32 {
    let mut moments: Vec<(Vector, Vector)> = vec![([0.0; HIDDEN], [0.0; HIDDEN]); PARAMETERS];
    let mut gradient: Vec<Vector> = vec![[0.0; HIDDEN]; PARAMETERS];
    let mut halves: [Vec<Vector>; 2] = [0, 1].map(|_| vec![[0.0; HIDDEN]; VECTORS]);
    let batch: usize = (samples.len() / 200).clamp(256, BATCH);
    let steps: f32 = (epochs * samples.len().div_ceil(batch)) as f32;
    // Imitating the cheapest move finds the right region; minimising regret then does better.
    let imitation: f32 = if untrained { 1.0 } else { 0.1 };
    let (mut step, mut regret): (f32, f32) = (0.0, 0.0);
    for _ in 0..epochs {
        random.shuffle(samples);
        regret = 0.0;
        for batch in samples.chunks(batch) {
            let (left, right) = batch.split_at(batch.len() / 2);
            let [left_sums, right_sums] = &mut halves;
            let shared: &Network = network;
            let run = |samples: &[Sample], sums: &mut [Vector]| -> f32 {
                samples
                    .iter()
                    .enumerate()
                    .map(|(index, sample)| learn(shared, sample, index % 2 == 1, imitation, sums))
                    .sum()
            };
            regret += thread::scope(|scope| {
                let other = scope.spawn(|| run(left, left_sums));
                run(right, right_sums) + other.join().expect("training does not panic")
            });
            for ((left, right), parts) in left_sums.iter_mut().zip(right_sums).zip(&network.parts) {
                add(left, right, 1.0);
                parts.iter().for_each(|&part| add(&mut gradient[part], left, 1.0));
                (*left, *right) = ([0.0; HIDDEN], [0.0; HIDDEN]);
            }
            step += 1.0;
            let rate: f32 = LEARNING_RATE * (1.0 - step / steps) * (step / 50.0).min(1.0);
            descend(network, &mut gradient, &mut moments, rate);
        }
    }
    regret / samples.len() as f32
}

fn descend(network: &mut Network, gradient: &mut [Vector], moments: &mut [(Vector, Vector)], rate: f32) {
    for (index, (parameter, (mean, square))) in network.parameters.iter_mut().zip(moments).enumerate() {
        let (decay, floor): (f32, f32) =
            if index < VECTORS { (OWN_DECAY, 0.5) } else { (SHARED_DECAY, 0.02) };
        let slope: Vector = std::mem::replace(&mut gradient[index], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            // The tiny terms keep unused parameters clear of slow subnormal numbers.
            mean[unit] = 0.9 * mean[unit] + 0.1 * slope[unit] + 1e-12;
            square[unit] = 0.99 * square[unit] + 0.01 * slope[unit] * slope[unit] + 1e-12;
            parameter[unit] -= rate * (mean[unit] / (square[unit].sqrt() + floor) + decay * parameter[unit]);
        }
    }
    network.refresh();
}

/// Adds one sample's gradient to `sums`, and returns its regret.
fn learn(network: &Network, sample: &Sample, mirror: bool, imitation: f32, sums: &mut [Vector]) -> f32 {
    let (mut position, mut costs) = (sample.position, sample.costs);
    if mirror {
        position = position.mirrored();
        costs.reverse();
    }
    let pass =
        network.rank(position, sample.plies_left.into(), (0..COLUMNS).filter(|&column| costs[column] != 0.0));
    let cheapest: f32 = costs.into_iter().filter(|&cost| cost > 0.0).fold(f32::MAX, f32::min);
    let first = pass.children.iter().max_by(|a, b| a.rank.total_cmp(&b.rank)).expect("a sample has moves");

    let [mut regrets, mut chances, mut ideal]: [[f32; COLUMNS]; 3] = [[0.0; COLUMNS]; 3];
    for child in &pass.children {
        let cost: f32 = costs[child.column];
        let ratio: f32 =
            (if cost > 0.0 { cost } else { SECOND_TRY * cheapest - cost } + 1.0) / (cheapest + 1.0);
        regrets[child.column] = ratio.ln();
        ideal[child.column] = ratio.powi(-2);
        chances[child.column] = (child.rank - first.rank).max(-30.0).exp();
    }
    let [chances, ideal] = [chances, ideal].map(|odds| {
        let total: f32 = odds.iter().sum();
        odds.map(|odd| odd / total)
    });
    let expected: f32 = chances.iter().zip(&regrets).map(|(chance, regret)| chance * regret).sum();

    // Positions that are dear for their depth make up most of a search, and count for more.
    let typical: f32 = (cheapest + 1.0).ln() + regrets.iter().sum::<f32>() / pass.children.len() as f32;
    let weight: f32 = (0.35 * (typical - 0.22 * f32::from(sample.plies_left) - 0.5)).exp().min(6.0);

    let mut common: Vector = [0.0; HIDDEN];
    for child in &pass.children {
        let (chance, column) = (chances[child.column], child.column);
        let slope: f32 = weight
            * (imitation * (chance - ideal[column])
                + (1.0 - imitation) * chance * (regrets[column] - expected));
        add(&mut sums[pass.output], &child.hidden, slope);
        let output: &Vector = &network.vectors[pass.output];
        let back: Vector =
            std::array::from_fn(|unit| if child.hidden[unit] > 0.0 { slope * output[unit] } else { 0.0 });
        add(&mut common, &back, 1.0);
        add(&mut sums[child.bias], &back, 1.0);
        for (old, new) in child.changes {
            add(&mut sums[old], &back, -1.0);
            add(&mut sums[new], &back, 1.0);
        }
    }
    pass.states.iter().for_each(|&state| add(&mut sums[state], &common, 1.0));
    regrets[first.column]
}
