//! `connect4 solve`.

mod input;
mod output;

use super::flags::SearchFlags;
use super::{Failure, Status, warn};
use crate::Solver;
use clap::Args;
use input::Input;
use output::Output;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Args)]
#[command(after_help = "\
A position is the columns played, such as 4453; an empty line is the empty board. The score is
for the side to move: 0 is a draw, otherwise 22 less the winner's stones, negative for a loss.
A line may also be a Kaggle ConnectX observation in JSON.")]
pub struct Flags {
    /// Files with one position a line [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the score of each column, with -1000 for a full one
    #[arg(long, short)]
    analyze: bool,
    /// Print only 1 for a win, 0 for a draw or -1 for a loss
    #[arg(long, short)]
    weak: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Search even the positions that are in the opening book
    #[arg(long)]
    no_book: bool,
    /// Print nodes and time on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: Flags) -> Status {
    let mut solver = Solver::with_options(flags.search.options().book(!flags.no_book))?;
    let mut output = Output::new(flags.json, flags.files.is_empty() && io::stdin().is_terminal())?;
    let started = Instant::now();
    solver.solve_all(Input::new(flags.files, flags.analyze, flags.weak), &mut output)?;
    let (solved, refused): (u64, u64) = output.finish();
    if flags.stats {
        warn(&statistics(solved, solver.nodes(), started.elapsed()));
    }
    if refused == 0 { Ok(()) } else { Err(Failure::REPORTED) }
}

pub fn statistics(positions: u64, nodes: u64, time: Duration) -> String {
    let seconds: f64 = time.as_secs_f64();
    format!(
        "{positions} positions, {seconds:.3} s, {nodes} nodes, {:.0} nodes/s",
        nodes as f64 / seconds.max(1e-9)
    )
}
