//! `connect4 generate`.

use super::dataset::{DatasetFlags, counting_bar};
use super::flags::{BoardFlags, BookFlag, SearchFlags};
use super::{Failure, Status};
use crate::abi::Board;
use crate::core::reader::Reader;
use crate::core::reader::move_list::Notation;
use crate::formats::answers::Style;
use crate::{DatasetOptions, Sample, Solver};
use clap::Args;
use indicatif::ProgressBar;
use std::io::{self, IsTerminal, Write};

#[derive(Args)]
#[command(after_help = "\
Each line is as `solve --analyze` prints it: the moves, then the score of each column. No position
comes twice, even as a mirror image, and the same flags give the same lines on any machine.

Examples:
  connect4 generate --count 20000 --split train > train.txt
  connect4 generate --count 20000 --split test > test.txt
  connect4 generate --stones 16-30 --levels hard,1800 --seed 1 --json
  parallel -k connect4 generate --count 100000 --threads 1 --shard {}/8 ::: $(seq 8)")]
pub struct Flags {
    #[command(flatten)]
    dataset: DatasetFlags,
    /// Another seed gives other positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print only 1 for a win, 0 for a draw or -1 for a loss
    #[arg(long, short)]
    weak: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Count columns from 0, as most programs do
    #[arg(long)]
    zero_based: bool,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: &Flags) -> Status {
    let empty: Board = flags.board.board().map_err(Failure::usage)?;
    let options: DatasetOptions = flags.dataset.options(&empty, flags.seed).weak(flags.weak);
    let mut solver = Solver::with_options(flags.book.added_to(flags.search.options(), &empty)?)?;

    let style =
        Style { json: flags.json, every_line: false, zero_based: flags.zero_based, shows_nodes: false };
    let notation: Notation = Reader { zero_based: flags.zero_based, ..Reader::new(empty) }.notation();
    let bar: ProgressBar = counting_bar(&solver);
    // On a terminal, the lines themselves show the progress.
    let mut bar_in_the_way: Option<&ProgressBar> = io::stdout().is_terminal().then_some(&bar);
    solver.for_each_sample(&options, |sample: Sample| {
        bar_in_the_way.take().inspect(|bar| bar.finish_and_clear());
        let line: String = style.sample(sample, &empty, notation, flags.weak);
        Ok(io::stdout().write_all(line.as_bytes())?)
    })
}
