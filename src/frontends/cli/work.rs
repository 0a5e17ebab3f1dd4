//! `connect4 work`: solves units of a long solve.

use super::flags::SearchFlags;
use super::{Failure, Status, warn};
use crate::Solver;
use crate::abi::Grid;
use crate::abi::ledger::Unit;
use crate::core::solver::checkpoint::LongSolve;
use crate::core::solver::checkpoint::record::parse_unit;
use crate::core::text::quoted;
use crate::formats::decoded;
use crate::formats::lines::Lines;
use clap::Args;
use std::io;
use std::path::PathBuf;

#[derive(Args)]
#[command(after_help = "\
What it proves goes to standard output, as records. To merge them, put them in a file of any name in
the checkpoint's folder.")]
pub struct Flags {
    /// Such as 8x6:4:dde:1 [default: one a line from standard input]
    #[arg(value_name = "UNIT")]
    units: Vec<String>,
    /// Keep the records in this folder instead, and drop any unit that those of others make needless
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: Flags) -> Status {
    let mut solve: LongSolve = match &flags.checkpoint {
        Some(folder) => LongSolve::in_folder(folder, None)?,
        None => LongSolve::to_stream(io::stdout()),
    };
    let mut solver = Solver::with_options(flags.search.options())?;
    let (mut board, mut status): (Option<Grid>, Status) = (solve.position(), Ok(()));
    let mut work_on = |word: &str| -> Status {
        let is_on_board =
            |unit: &Unit| board.get_or_insert(*unit.position()).shape() == unit.position().shape();
        let cause: &str = match parse_unit(word.trim()).map(|unit| Some(unit).filter(is_on_board)) {
            _ if word.trim().is_empty() => return Ok(()),
            Some(Some(unit)) => return Ok(solve.work_on(&mut solver, unit)?),
            Some(None) => "is on another board than the rest",
            None => "is not a unit, such as 8x6:4:dde:1",
        };
        warn(&format!("connect4: {} {cause}", quoted(word)));
        status = Err(Failure::REPORTED);
        Ok(())
    };
    flags.units.iter().try_for_each(|word| work_on(word))?;
    if flags.units.is_empty() {
        for line in Lines::new(decoded(io::stdin())) {
            let line = line.map_err(|error| Failure::error(format!("cannot read the input: {error}")))?;
            work_on(line.text().unwrap_or("?"))?;
        }
    }
    status
}
