//! `connect4 puzzle`: `train fastest`, or puzzles with their answers, on a sheet or as JSON.

use super::flags::from_one_to;
use super::train::{self, PuzzleFlags, theme_parser};
use super::{Failure, Status, warn};
use crate::abi::{Board, Mode, Move, Theme, random_seed};
use crate::app::pictures;
use crate::evaluation::puzzles::{PuzzleKind, Puzzles, SolvedPuzzle};
use crate::formats::shown;
use crate::{Error, Solver};
use clap::{ArgGroup, Args};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const USUAL_COUNT: usize = 12;
const MOST_ON_A_SHEET: usize = 120;

#[derive(Args)]
#[command(group = ArgGroup::new("printed"))]
pub struct Flags {
    #[command(flatten)]
    common: PuzzleFlags,
    /// In place of asking them, draw puzzles and their answers on a sheet to print
    #[arg(long, value_name = "FILE", group = "printed")]
    svg: Option<PathBuf>,
    /// In place of asking them, print puzzles and their answers, one JSON object a line
    #[arg(long, group = "printed")]
    json: bool,
    /// How many puzzles to draw or print [default: 12]
    #[arg(long, value_name = "N", requires = "printed", value_parser = from_one_to(usize::MAX))]
    count: Option<usize>,
    /// Draw or print rated puzzles near this rating, in place of fastest wins
    #[arg(long, value_name = "N", requires = "printed", conflicts_with = "win_in")]
    rating: Option<i64>,
    /// Draw or print rated puzzles of this theme
    #[arg(long, value_parser = theme_parser(), ignore_case = true, requires = "printed", conflicts_with = "win_in")]
    theme: Option<Theme>,
}

pub fn run(flags: &Flags) -> Status {
    if flags.svg.is_none() && !flags.json {
        return train::train(Mode::Fastest.into(), &flags.common);
    }
    let kind: PuzzleKind = match (flags.rating, flags.theme) {
        (None, None) => PuzzleKind::fastest(flags.common.win_in.map(i64::from))?,
        (rating, theme) => PuzzleKind::rated(rating, theme.map(Theme::name))?,
    };
    let (count, seed) = (flags.count.unwrap_or(USUAL_COUNT), flags.common.seed.unwrap_or_else(random_seed));
    let mut solver: Solver = flags.common.threads.solver()?;
    match &flags.svg {
        Some(path) => write_sheet(path, count, Puzzles::new(kind, seed), &mut solver),
        None => solver.puzzles_as_json(kind, count, seed, |line| Ok(writeln!(io::stdout(), "{line}")?)),
    }
}

/// A fastest win has its whole line as the answer, and a rated puzzle its one move.
fn for_the_sheet(
    SolvedPuzzle { game, task, answer, rating }: SolvedPuzzle,
    solver: &mut Solver,
) -> Result<(Board, String, Vec<Move>), Error> {
    let board: Board = *game.board();
    let answer =
        if rating.is_some() { vec![answer] } else { solver.search(|scorer| board.plan(scorer))?.line };
    Ok((board, task, answer))
}

fn write_sheet(path: &Path, count: usize, mut puzzles: Puzzles, solver: &mut Solver) -> Status {
    if count > MOST_ON_A_SHEET {
        return Err(Failure::usage(format!(
            "--count {count}: a sheet holds at most {MOST_ON_A_SHEET} puzzles"
        )));
    }
    let drawn = (0..count).map(|_| for_the_sheet(puzzles.next(solver)?, solver));
    let drawn: Vec<(Board, String, Vec<Move>)> = drawn.collect::<Result<_, _>>()?;
    pictures::save(path, &pictures::puzzle_sheet(&drawn)).map_err(Failure::error)?;
    warn(&format!("Wrote the sheet to {}.", shown(path)));
    Ok(())
}
