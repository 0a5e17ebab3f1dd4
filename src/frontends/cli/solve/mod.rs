//! `connect4 solve`.

mod checkpointed;
mod streams;

use super::flags::{BoardFlags, BookFlag, ReadFlags, SearchFlags};
use super::{Failure, Status, warn};
use crate::Solver;
use crate::abi::Board;
use crate::formats::answers::{Input, LongSearches, Output, Request, Style};
use crate::formats::position_file::FileSettings;
use checkpointed::{CheckpointFlags, Checkpointed};
use clap::Args;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use streams::Streams;

#[derive(Args)]
#[command(after_help = "\
A position is the columns played, such as 4453; an empty line is the empty board. The score is
for the side to move: 0 is a draw, otherwise 22 less the winner's stones, negative for a loss.
On another board of N cells, a win with the game's n-th stone scores 1 + (N - n) / 2. Over nine
columns, moves are separated or are letters. A line may also be a FEN, the cells or a Kaggle
observation, whose configuration sets its board, and a file may be a table.")]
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
    /// Print a line for every position, with the error if it is refused and the result if it is over
    #[arg(long)]
    every_line: bool,
    /// Search even the positions that are in the opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    /// Print nodes and time on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    long: CheckpointFlags,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: Flags) -> Status {
    let empty: Board = flags.board.board().map_err(Failure::usage)?;
    let settings: FileSettings = flags.read.table_settings(empty, false).map_err(Failure::usage)?;
    let is_typed: bool = flags.files.is_empty() && io::stdin().is_terminal();
    let settings = FileSettings { answers_each_line: flags.every_line || is_typed, ..settings };
    let zero_based: bool = settings.reader.zero_based;
    let request = Request { each_column: flags.analyze, weak: flags.weak, gives_results: flags.every_line };
    let style = Style { json: flags.json, every_line: flags.every_line, zero_based, shows_nodes: true };
    let mut solver =
        Solver::with_options(flags.book.added_to(flags.search.options().book(!flags.no_book), &empty)?)?;
    let searches = LongSearches::new(solver.progress(), zero_based);
    let streams = Streams::new(&searches, is_typed || flags.long.checkpoint.is_some())?;
    let mut output = Output::new(style, searches, Box::new(streams));
    let started = Instant::now();
    let input = Input::new(flags.files, settings, request);
    match &flags.long.checkpoint {
        Some(folder) => {
            Checkpointed { folder, units: flags.long.units, first_column: usize::from(!zero_based) }.run(
                &mut solver,
                input,
                &mut output,
            )?
        }
        None => output.answer_all(&mut solver, input)?,
    }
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
