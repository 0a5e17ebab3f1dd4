//! What `generate` and `grade` share: the flags that choose positions, and a line of progress.

use super::flags::from_one_to;
use super::progress;
use crate::abi::{Board, Level};
use crate::evaluation::dataset::Split;
use crate::formats::quoted;
use crate::{AnyPosition, DatasetOptions, Solver};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::ops::RangeInclusive;

#[derive(Args)]
#[group(id = "dataset")]
pub struct DatasetFlags {
    /// How many positions, in all shards together
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = from_one_to(usize::MAX))]
    count: usize,
    /// The stages to spread them over, such as 8-20,30 [default: all; off 7x6, at most 30 empty cells]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = stones)]
    stones: Vec<RangeInclusive<usize>>,
    /// The levels or ratings whose games they come from [default: basic,medium]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    levels: Vec<Level>,
    /// The chance that a move in those games is a random one [default: 0.05]
    #[arg(long, value_name = "P")]
    epsilon: Option<f64>,
    /// Only the K-th of N equal parts; the parts, in order, are the whole
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true, value_parser = shard)]
    shard: (usize, usize),
    /// Only the positions to train on, or those to test on; no game is divided between the two
    #[arg(long, value_name = "PART", ignore_case = true)]
    split: Option<Part>,
    /// The share that --split holds out to test on [default: 0.1]
    #[arg(long, value_name = "P", requires = "split", value_parser = test_share)]
    test: Option<Split>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Train,
    Test,
}

fn test_share(text: &str) -> Result<Split, String> {
    let share: f64 = text.parse().map_err(|_| "expected a share, such as 0.1")?;
    Split::new(share, 0).map_err(|error| error.to_string())
}

fn stones(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ends: Option<(usize, usize)> = first.trim().parse().ok().zip(last.trim().parse().ok());
    let range = ends.map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("{} is not a number of stones, or a rising range such as 8-20", quoted(text)))
}

/// The index counts from 0.
fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, of)| part.parse().ok().zip(of.parse().ok()));
    let shard: Option<(usize, usize)> = numbers.filter(|&(part, of)| (1..=of).contains(&part));
    shard.map(|(part, of)| (part - 1, of)).ok_or("expected a part and the number of parts, from 1/N to N/N")
}

impl DatasetFlags {
    /// The solver takes the board.
    pub fn options(&self, empty: &Board, seed: u64) -> DatasetOptions {
        let board = AnyPosition(empty.grid().expect("the board has been checked"));
        let mut options =
            DatasetOptions::new(self.count).board(board).seed(seed).shard(self.shard.0, self.shard.1);
        if !self.stones.is_empty() {
            options = options.stones(self.stones.iter().cloned().flatten());
        }
        if !self.levels.is_empty() {
            options = options.levels(self.levels.iter().copied());
        }
        if let Some(epsilon) = self.epsilon {
            options = options.epsilon(epsilon);
        }
        if let Some(part) = self.split {
            options = options.part(self.test.unwrap_or_default(), part == Part::Test);
        }
        options
    }
}

/// A line of progress that shows what the solver counts.
pub fn counting_bar(solver: &Solver) -> ProgressBar {
    let (bar, counts): (ProgressBar, crate::Progress) = (progress(None, ""), solver.progress());
    let write_counts = move |_: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = write!(line, "{}/{} {}", counts.done(), counts.total(), counts.unit());
    };
    let style = ProgressStyle::with_template("{counts}, {elapsed}").expect("the template is valid");
    bar.with_style(style.with_key("counts", write_counts))
}
