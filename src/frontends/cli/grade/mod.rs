//! `connect4 grade`.

mod report;

use super::dataset::{DatasetFlags, counting_bar};
use super::flags::{BoardFlags, BookFlag, ClockFlags, ReadFlags, SearchFlags};
use super::stderr_flag::StderrFlag;
use super::{Failure, Status, position_list, progress, warn};
use crate::abi::{Board, Move};
use crate::app::arena::examinee::Examinee;
use crate::app::arena::stderr::StderrLog;
use crate::app::arena::{self, Entrant};
use crate::core::reader::Reader;
use crate::core::room::require_room;
use crate::formats::json_text;
use crate::formats::position_file::FileSettings;
use crate::{AnyPosition, DatasetOptions, Exam, Solver};
use clap::Args;
use report::Report;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(after_help = "\
The engine is asked only about positions in which a mistake is possible: a move that turns a win into
a draw or a loss, or a draw into a loss. An illegal move, a crash or no answer counts as a loss.

Examples:
  connect4 grade \"cmd:python3 examples/bot.py\"
  connect4 grade hard --count 5000 --stones 14-27
  connect4 grade cmd:./engine --positions test.txt --json")]
pub struct Flags {
    /// A level, a rating such as 1200, or a UGI engine as "cmd:PROGRAM ARGS"
    engine: Entrant,
    /// Take the positions from a file that `solve` could read, or from standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "dataset")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    dataset: DatasetFlags,
    /// For the positions, as in `generate`, and for a level's moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    clock: ClockFlags,
    #[command(flatten)]
    stderr: StderrFlag,
    /// Print one JSON object, with every mistake
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    search: SearchFlags,
}

/// What a position may take, from being chosen to being reported as a mistake.
const BYTES_PER_POSITION: usize = 1024;
/// What a mistake takes besides, while it is written as JSON.
const BYTES_PER_JSON_MISTAKE: usize = 3072;

/// Each with the moves that lead to it.
type Positions = Vec<(AnyPosition, Vec<Move>)>;

pub fn run(flags: &Flags) -> Status {
    let empty: Board = flags.board.board().map_err(Failure::usage)?;
    let reader: Reader = flags.read.notation.reader(empty).map_err(Failure::usage)?;
    let entrant: Entrant = flags.engine.settled(warn);
    entrant.check(&empty).map_err(Failure::usage)?;
    arena::kill_bots_on_signal().map_err(Failure::error)?;
    let stderr_log: StderrLog = flags.stderr.open()?;
    // An engine that cannot start should say so before the long wait.
    let mut examinee = Examinee::start(&entrant, empty, flags.clock.clock(), flags.seed, stderr_log.clone())
        .map_err(Failure::error)?;

    let mut solver = Solver::with_options(flags.book.added_to(flags.search.options(), &empty)?)?;
    let chosen: Positions = match &flags.positions {
        Some(path) => {
            let settings: FileSettings = flags.read.table_settings(empty, true).map_err(Failure::usage)?;
            position_list::read(path, &FileSettings { reader, ..settings }, |board, moves| {
                Ok((AnyPosition(board.solvable()?), moves))
            })?
        }
        None => {
            let options: DatasetOptions = flags.dataset.options(&empty, flags.seed);
            require_room(options.sample_count()?, BYTES_PER_POSITION)?;
            let _bar = counting_bar(&solver);
            solver.choose_positions(&options)?.collect()
        }
    };
    let (positions, games): (Vec<AnyPosition>, Vec<Vec<Move>>) = chosen.into_iter().unzip();
    let bar = counting_bar(&solver);
    let exam: Exam = solver.exam(&positions)?;
    bar.finish_and_clear();
    if exam.positions().is_empty() {
        let count: usize = positions.len();
        return Err(Failure::error(format!(
            "nothing to grade: no mistake is possible in any of {count} positions"
        )));
    }

    let bar = progress(Some(exam.positions().len() as u64), "moves");
    let ask = |index: usize| {
        let column: Result<usize, String> = examinee.answer(&games[index], &mut solver);
        examinee
            .take_warnings()
            .iter()
            .for_each(|warning| bar.suspend(|| warn(&format!("{entrant} {warning}"))));
        bar.inc(1);
        column
    };
    let columns: Vec<usize> = exam.indices().map(ask).collect::<Result<_, _>>().map_err(Failure::error)?;
    bar.finish_and_clear();

    let report = Report {
        entrant: &entrant,
        reader,
        games: &games,
        grade: exam.grade(&columns)?,
        forfeits: &examinee.finish(),
    };
    if flags.json {
        require_room(report.grade.mistakes.len(), BYTES_PER_JSON_MISTAKE)?;
    }
    let text: String =
        if flags.json { format!("{}\n", json_text(report.to_json())) } else { report.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    flags.stderr.check(&stderr_log)
}
