//! `connect4 bench`.

use super::flags::{BoardFlags, BookFlag, ReadFlags, SearchFlags};
use super::solve::statistics;
use super::{Failure, Status, progress, warn};
use crate::abi::layout::SCORE_NONE;
use crate::abi::{Board, Move};
use crate::core::reader::fields::{integer, words};
use crate::formats::position_file::{FileSettings, PositionFile, PositionRow};
use crate::formats::{quoted, shown};

use crate::core::reader::move_list::{self, Notation};
use crate::core::solver::batch::{Job, in_chunks};
use crate::core::solver::question::{Answer, Question};
use crate::evaluation::sample::late_positions;
use crate::{Options, Solver};
use clap::Args;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

const BUILT_IN_SET: &[u8] = include_bytes!("../../../data/bench.txt");

#[derive(Args)]
pub struct Flags {
    /// Files of `MOVES SCORE` lines, or with a score for each column [default: a built-in set; on another board, random late positions]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve only for win, draw or loss
    #[arg(long, short)]
    weak: bool,
    /// Search even the positions that are in the opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    search: SearchFlags,
}

/// A line's number and the scores that it expects, or what is wrong with it.
type Label = Result<(usize, Vec<i32>), String>;

pub fn run(flags: &Flags) -> Status {
    let empty: Board = flags.board.board().map_err(Failure::usage)?;
    let options: Options = flags.book.added_to(flags.search.options().book(!flags.no_book), &empty)?;
    let settings: FileSettings = flags.read.table_settings(empty, true).map_err(Failure::usage)?;
    let mut all_well: bool = true;
    if flags.files.is_empty() {
        let table: PositionFile =
            PositionFile::in_memory(&built_in_set(&empty, settings.reader.notation()), &settings)?;
        all_well = measure("built-in", table, options, flags.weak)?;
    }
    for path in &flags.files {
        let table: PositionFile = PositionFile::open(path, &settings)
            .map_err(|error| Failure::error(format!("{}: {error}", shown(path))))?;
        all_well &= measure(&shown(path), table, options, flags.weak)?;
    }
    if all_well { Ok(()) } else { Err(Failure::REPORTED) }
}

fn built_in_set(empty: &Board, notation: Notation) -> Vec<u8> {
    let Some(grid) = empty.grid().filter(|grid| grid.bitboards().is_none()) else {
        return BUILT_IN_SET.to_vec();
    };
    let line = |moves: Vec<Move>| move_list::write_as_word(empty, &moves, notation) + "\n";
    late_positions(grid).into_iter().map(line).collect::<String>().into_bytes()
}

fn job(PositionRow { line, reading, rest, .. }: PositionRow, weak: bool) -> Result<Job<Label>, String> {
    let board: Board = reading.map_err(|refusal| refusal.brief())?.board;
    let scores: Vec<i32> = words(&rest).map_while(integer).collect();
    let expected: Vec<i32> = match words(&rest).next() {
        Some(field) if scores.is_empty() => return Err(format!("{} is not a score", quoted(field))),
        _ => scores
            .iter()
            .copied()
            .take(if scores.len() == board.width() { board.width() } else { 1 })
            .collect(),
    };
    let question = Question::about(&board, expected.len() == board.width(), weak)?;
    let as_asked = |score: i32| if weak && score != SCORE_NONE { score.signum() } else { score };
    Ok(Job { label: Ok((line, expected.into_iter().map(as_asked).collect())), question: Some(question) })
}

/// Solves one file with a new solver, and returns whether every line was good and right.
fn measure(name: &str, table: PositionFile, options: Options, weak: bool) -> Result<bool, Failure> {
    let mut solver = Solver::with_options(options)?;
    let refused = |message: String| Job { label: Err(message), question: None };
    let jobs = table.map(move |item: Result<PositionRow, String>| match item {
        Ok(row @ PositionRow { line, .. }) => {
            job(row, weak).unwrap_or_else(|cause| refused(format!("line {line}: {cause}")))
        }
        Err(cause) => refused(cause),
    });

    let bar = progress(None, "positions");
    let [mut solved, mut checked, mut wrong, mut refused]: [u64; 4] = [0; 4];
    let started = Instant::now();
    solver.solve_all(in_chunks(jobs), &mut |label: Label, answered: Option<(Question, Answer)>| {
        let complain = |message: &str| bar.suspend(|| warn(&format!("{message} (in {name})")));
        match (label, answered) {
            (Ok((number, expected)), Some((_, answer))) => {
                let found: &[i32] = answer.scores();
                solved += 1;
                checked += u64::from(!expected.is_empty());
                if !expected.is_empty() && expected != found {
                    wrong += 1;
                    complain(&format!("line {number}: expected {expected:?}, but found {found:?}"));
                }
            }
            (label, _) => {
                refused += 1;
                complain(&label.err().unwrap_or_default());
            }
        }
        bar.set_position(solved);
        Ok(())
    })?;
    let figures: String = statistics(solved, solver.nodes(), started.elapsed());
    bar.finish_and_clear();
    writeln!(io::stdout(), "{name}: {figures}; {checked} checked, {wrong} wrong")?;
    Ok(wrong + refused == 0)
}
