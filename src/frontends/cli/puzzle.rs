//! `connect4 puzzle`: `train fastest`, or its puzzles on a sheet.

use super::flags::from_one_to;
use super::train::{self, PuzzleFlags};
use super::{Failure, Status, warn};
use crate::Solver;
use crate::abi::{Board, Mode, Move, random_seed};
use crate::app::formats::shown;
use crate::app::pictures;
use crate::evaluation::puzzles::{PuzzleKind, Puzzles};
use clap::Args;
use std::path::{Path, PathBuf};

const USUAL_COUNT: usize = 12;
const MOST_ON_A_SHEET: usize = 120;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    common: PuzzleFlags,
    /// In place of asking them, draw puzzles and their answers on a sheet to print
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How many puzzles the sheet has [default: 12]
    #[arg(long, value_name = "N", requires = "svg", value_parser = from_one_to(MOST_ON_A_SHEET))]
    count: Option<usize>,
}

pub fn run(flags: &Flags) -> Status {
    match &flags.svg {
        None => train::train(Mode::Fastest.into(), &flags.common),
        Some(path) => write_sheet(path, flags.count.unwrap_or(USUAL_COUNT), &flags.common),
    }
}

fn write_sheet(path: &Path, count: usize, flags: &PuzzleFlags) -> Status {
    let kind = PuzzleKind::fastest(flags.win_in.map(i64::from))?;
    let mut series = Puzzles::new(kind, flags.seed.unwrap_or_else(random_seed));
    let (mut solver, mut puzzles): (Solver, Vec<(Board, Vec<Move>)>) = (flags.threads.solver()?, Vec::new());
    for _ in 0..count {
        let board: Board = *series.next(&mut solver)?.game.board();
        puzzles.push((board, solver.search(|scorer| board.plan(scorer))?.line));
    }
    pictures::save(path, &pictures::puzzle_sheet(&puzzles)).map_err(Failure::error)?;
    warn(&format!("Wrote the sheet to {}.", shown(path)));
    Ok(())
}
