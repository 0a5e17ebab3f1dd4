//! Fits the network to samples with Adam, so that its first choice costs little.

use crate::design::Choice;
use crate::layout::{HIDDEN, MAX_GRID_SIDE};
use crate::network::{Judged, Network, Vector, add};
use fastrand::Rng;
use std::thread;

const BATCH: usize = 4096;
const LEARNING_RATE: f32 = 0.006;
/// A row's own parameter is seldom trained, and is held nearer zero than the shared ones.
const OWN_DECAY: f32 = 0.3;
const SHARED_DECAY: f32 = 0.01;
/// After a move that fails, the next choice is taken to cost this many times the best.
const SECOND_TRY: f32 = 1.5;

/// Returns the mean regret of the last epoch: the logarithm of what the network's first choice
/// cost, over what the best one did.
pub fn train(
    network: &mut Network,
    samples: &mut [Choice],
    epochs: usize,
    untrained: bool,
    random: &mut Rng,
) -> f32 {
    let mut moments: Vec<(Vector, Vector)> = vec![([0.0; HIDDEN], [0.0; HIDDEN]); network.parameters.len()];
    let mut gradient: Vec<Vector> = vec![[0.0; HIDDEN]; network.parameters.len()];
    let mut halves: [Vec<Vector>; 2] = [0, 1].map(|_| vec![[0.0; HIDDEN]; network.rows.len()]);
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
            let run = |samples: &[Choice], sums: &mut [Vector]| -> f32 {
                samples.iter().map(|sample| learn(shared, sample, imitation, sums)).sum()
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
    let own: usize = network.rows.len();
    for (index, (parameter, (mean, square))) in network.parameters.iter_mut().zip(moments).enumerate() {
        let (decay, floor): (f32, f32) = if index < own { (OWN_DECAY, 0.5) } else { (SHARED_DECAY, 0.02) };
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
fn learn(network: &Network, sample: &Choice, imitation: f32, sums: &mut [Vector]) -> f32 {
    let judged: Vec<Judged> = network.judge(sample);
    let costs = sample.moves.iter().map(|each| each.cost);
    let cheapest: f32 = costs.clone().filter(|&cost| cost > 0.0).fold(f32::MAX, f32::min);
    let first: usize = (0..judged.len())
        .max_by(|&a, &b| judged[a].merit.total_cmp(&judged[b].merit))
        .expect("a sample has moves");

    let [mut regrets, mut chances, mut ideal]: [[f32; MAX_GRID_SIDE]; 3] = [[0.0; MAX_GRID_SIDE]; 3];
    for (place, cost) in costs.enumerate() {
        let ratio: f32 =
            (if cost > 0.0 { cost } else { SECOND_TRY * cheapest - cost } + 1.0) / (cheapest + 1.0);
        regrets[place] = ratio.ln();
        ideal[place] = ratio.powi(-2);
        chances[place] = (judged[place].merit - judged[first].merit).max(-30.0).exp();
    }
    let [chances, ideal] = [chances, ideal].map(|odds| {
        let total: f32 = odds.iter().sum();
        odds.map(|odd| odd / total)
    });
    let expected: f32 = chances.iter().zip(&regrets).map(|(chance, regret)| chance * regret).sum();

    // Positions that are dear for their depth make up most of a search, and count for more.
    let typical: f32 = (cheapest + 1.0).ln() + regrets.iter().sum::<f32>() / judged.len() as f32;
    let weight: f32 = (0.35 * (typical - 0.22 * f32::from(sample.plies_left) - 0.5)).exp().min(6.0);

    let output: &Vector = &network.rows[usize::from(sample.output)];
    let mut common: Vector = [0.0; HIDDEN];
    for (place, (each, Judged { hidden, .. })) in sample.moves.iter().zip(&judged).enumerate() {
        let chance: f32 = chances[place];
        let slope: f32 = weight
            * (imitation * (chance - ideal[place])
                + (1.0 - imitation) * chance * (regrets[place] - expected));
        add(&mut sums[usize::from(sample.output)], hidden, slope);
        let back: Vector =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { slope * output[unit] } else { 0.0 });
        add(&mut common, &back, 1.0);
        each.terms().for_each(|(row, sign)| add(&mut sums[row], &back, sign));
    }
    sample.common.iter().for_each(|&row| add(&mut sums[usize::from(row)], &common, 1.0));
    regrets[first]
}
