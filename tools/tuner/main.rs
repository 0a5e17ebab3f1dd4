//! Trains the solver's move-ordering network, on positions that it generates itself.
//!
//! `tuner OUTPUT [ROUNDS] [SAMPLES_PER_ROUND]`; `make tune` runs it. Each round samples
//! positions from searches ordered by the latest network, measures what each move there costs,
//! and trains on all the samples so far. docs/search.md explains the method.

mod board;
mod network;
mod sampling;
mod searcher;
mod training;
mod tuples;

#[path = "../../src/abi/layout/mod.rs"]
mod layout;

use connect4 as _;
use network::Network;
use sampling::Sample;
use std::time::Instant;
use std::{env, fs, io, thread};

const EPOCHS: usize = 2;
const LAST_EPOCHS: usize = 6;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let usage = || io::Error::other("usage: tuner OUTPUT [ROUNDS] [SAMPLES_PER_ROUND]");
    let number = |index: usize, default: usize| -> io::Result<usize> {
        arguments.get(index).map_or(Ok(default), |text| text.parse().map_err(|_| usage()))
    };
    let output: &String = arguments.first().ok_or_else(usage)?;
    let (rounds, per_round) = (number(1, 6)?, number(2, 1_600_000)?);

    let started = Instant::now();
    let yardstick = sampling::yardstick_positions();
    let mut random = fastrand::Rng::with_seed(1);
    let mut network = Network::random(&mut random);
    let mut samples: Vec<Sample> = Vec::new();
    for round in 1..=rounds {
        // Early networks search slowly and are soon outgrown, so their rounds are short.
        let wanted: usize = per_round * round.pow(2).min(25) / 25;
        let weights = network.quantised();
        thread::scope(|scope| {
            let halves = [0, 1].map(|half: u64| {
                let (weights, network) = (&weights, &network);
                scope.spawn(move || sampling::collect(weights, network, 2 * round as u64 + half, wanted / 2))
            });
            for half in halves {
                samples.extend(half.join().expect("sampling does not panic"));
            }
        });
        let sampled: u64 = started.elapsed().as_secs();
        let epochs: usize = if round == rounds { LAST_EPOCHS } else { EPOCHS };
        let regret: f32 = training::train(&mut network, &mut samples, epochs, round == 1, &mut random);

        let weights = network.quantised();
        fs::write(output, network::as_bytes(&weights))?;
        let nodes = yardstick.each_ref().map(|set| searcher::nodes_to_solve(&weights, set));
        println!(
            "round {round}: {} samples by {sampled} s, regret {regret:.4}, yardstick nodes {nodes:?}, {} s",
            samples.len(),
            started.elapsed().as_secs()
        );
    }
    Ok(())
}
