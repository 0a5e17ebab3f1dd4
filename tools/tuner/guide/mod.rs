//! Trains the guide of `asm/solver/guide/`. Its positions are too dear to measure, so it learns from its own
//! advice a move later, in games against itself that end where the search finds the answer cheaply.

mod forecast;
mod loss;
mod model;
mod optimiser;
mod self_play;

use crate::cache_line::in_lines;
use crate::layout::GuideWeights;
use fastrand::Rng;
use model::Model;
use optimiser::Optimiser;
use self_play::{Player, Sample};
use std::collections::VecDeque;
use std::time::Instant;
use std::{fs, io, thread};

const BATCH: usize = 256;
/// So many samples are played with the same weights, while as many batches are learnt as use each this often.
const SAMPLES_A_TURN: usize = 1024;
const USES: usize = 2;
/// Mirror images included.
const KEPT_SAMPLES: usize = 600_000;
const LEARNING_RATE: f32 = 0.003;
const REFINING_RATE: f32 = 0.001;

pub fn tune(output: &str, rounds: usize, per_round: usize, refines: bool) -> io::Result<()> {
    let (started, mut random) = (Instant::now(), Rng::with_seed(1));
    let mut model = Model::random(&mut random);
    if refines {
        model.read(&crate::weights_in(output, size_of::<GuideWeights>())?);
    }
    let mut optimiser = Optimiser::new(&model);
    let mut samples: VecDeque<Sample> = VecDeque::new();
    let turns: usize = per_round.div_ceil(SAMPLES_A_TURN);
    for round in 0..rounds {
        let mut regrets: Vec<f32> = Vec::new();
        for turn in round * turns..(round + 1) * turns {
            // The rate rises at first, and falls through the second half.
            let share: f32 = (2.0 - 2.0 * turn as f32 / (rounds * turns) as f32).min(turn as f32 / 30.0);
            let rate: f32 = share.min(1.0) * if refines { REFINING_RATE } else { LEARNING_RATE };
            let (weights, seed) = (in_lines(&optimiser.average.file()), random.u64(..));
            let played: Vec<Sample> = thread::scope(|scope| {
                let playing = scope.spawn(|| Player::new(&weights, seed).play(SAMPLES_A_TURN));
                for _ in 0..USES * SAMPLES_A_TURN.min(samples.len()) / BATCH {
                    let batch: Vec<&Sample> =
                        (0..BATCH).map(|_| &samples[random.usize(..samples.len())]).collect();
                    let (gradient, regret) = loss::gradient(&model, &batch);
                    optimiser.descend(&mut model, gradient, rate);
                    regrets.push(regret);
                }
                playing.join().expect("playing does not panic")
            });
            samples.extend(played.iter().map(Sample::mirrored));
            samples.extend(played);
            samples.drain(..samples.len().saturating_sub(KEPT_SAMPLES));
        }
        fs::write(output, optimiser.average.file())?;
        let regret: f32 = regrets.iter().sum::<f32>() / regrets.len().max(1) as f32;
        println!("round {}: regret {regret:.4}, {} s", round + 1, started.elapsed().as_secs());
    }
    Ok(())
}
