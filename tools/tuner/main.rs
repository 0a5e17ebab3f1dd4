//! Trains one of the solver's move-ordering networks, on positions that it generates itself.
//!
//! `tuner standard|local|guide OUTPUT [ROUNDS] [SAMPLES_PER_ROUND] [--refine]`; `make tune` runs it.
//! `--refine` starts from the weights in OUTPUT. docs/search.md explains the method.

mod board;
mod cache_line;
mod design;
mod guide;
mod local;
mod network;
mod sampling;
mod searcher;
mod standard;
mod training;

#[path = "../../src/abi/layout/mod.rs"]
mod layout;

use cache_line::{Line, in_lines};
use connect4 as _;
use design::{Choice, Design};
use network::Network;
use std::time::Instant;
use std::{env, fs, io, thread};

const EPOCHS: usize = 2;
const LAST_EPOCHS: usize = 6;

fn main() -> io::Result<()> {
    let mut arguments: Vec<String> = env::args().skip(1).collect();
    let refines: bool = arguments.pop_if(|last| last == "--refine").is_some();
    let usage = || {
        io::Error::other("usage: tuner standard|local|guide OUTPUT [ROUNDS] [SAMPLES_PER_ROUND] [--refine]")
    };
    let number = |index: usize, default: usize| -> io::Result<usize> {
        arguments.get(index).map_or(Ok(default), |text| text.parse().map_err(|_| usage()))
    };
    let output: &String = arguments.get(1).ok_or_else(usage)?;
    let (rounds, per_round) = (number(2, 6)?, number(3, 1_600_000)?);
    match arguments[0].as_str() {
        "standard" => tune(&standard::Standard::new(), output, rounds, per_round, refines),
        "local" => tune(&local::Local, output, rounds, per_round, refines),
        "guide" => guide::tune(output, rounds, per_round, refines),
        _ => Err(usage()),
    }
}

fn weights_in(path: &str, bytes: usize) -> io::Result<Vec<u8>> {
    let file: Vec<u8> = fs::read(path)?;
    if file.len() != bytes {
        return Err(io::Error::other(format!("{path} does not hold this network's weights")));
    }
    Ok(file)
}

/// Each round samples positions from searches ordered by the latest network, measures what each move there
/// costs, and trains on all the samples so far.
fn tune(design: &dyn Design, output: &str, rounds: usize, per_round: usize, refines: bool) -> io::Result<()> {
    let started = Instant::now();
    let mut random = fastrand::Rng::with_seed(1);
    let mut network = Network::random(design, &mut random);
    if refines {
        network.start_from(&weights_in(output, network.file().len())?);
    }
    let mut samples: Vec<Choice> = Vec::new();
    for round in 1..=rounds {
        // Early networks search slowly and are soon outgrown, so their rounds are short.
        let wanted: usize = if refines { per_round } else { per_round * round.pow(2).min(25) / 25 };
        let weights: Vec<Line> = in_lines(&network.file());
        thread::scope(|scope| {
            let halves = [0, 1].map(|half: u64| {
                let (weights, network) = (&weights, &network);
                scope.spawn(move || {
                    sampling::collect(design, weights, network, 2 * round as u64 + half, wanted / 2)
                })
            });
            for half in halves {
                samples.extend(half.join().expect("sampling does not panic"));
            }
        });
        let sampled: u64 = started.elapsed().as_secs();
        let epochs: usize = if round == rounds { LAST_EPOCHS } else { EPOCHS };
        let regret: f32 =
            training::train(&mut network, &mut samples, epochs, round == 1 && !refines, &mut random);

        fs::write(output, network.file())?;
        let nodes: [u64; 2] = sampling::yardstick(design, &in_lines(&network.file()));
        println!(
            "round {round}: {} samples by {sampled} s, regret {regret:.4}, yardstick nodes {nodes:?}, {} s",
            samples.len(),
            started.elapsed().as_secs()
        );
    }
    Ok(())
}
