//! `connect4 bench`.

use super::flags::{ReadFlags, SearchFlags};
use super::solve::statistics;
use super::{Failure, Status, progress, warn};
use crate::abi::Board;
use crate::abi::layout::{COLUMNS, SCORE_NONE};
use crate::core::reader::fields::fields;
use crate::core::solver::question::{Answer, Question};
use crate::services::batch::{Job, in_chunks};
use crate::services::formats::table::{Item, Row, Settings, Table};
use crate::services::formats::{quoted, shown};
use crate::{Error, Options, Position, Solver};
use clap::Args;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

const BUILT_IN_SET: &[u8] = include_bytes!("../../../data/bench.txt");

#[derive(Args)]
pub struct Flags {
    /// Files of `MOVES SCORE` lines, or with seven scores a line [default: a built-in set]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve only for win, draw or loss
    #[arg(long, short)]
    weak: bool,
    /// Search even the positions that are in the opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

/// A line's number and the scores that it expects, or what is wrong with it.
type Label = Result<(usize, Vec<i32>), String>;

pub fn run(flags: &Flags) -> Status {
    let options: Options = flags.search.options().book(!flags.no_book);
    let reader = flags.read.reader(Board::standard()).map_err(Failure::usage)?;
    let settings = Settings { reader, column: flags.read.column.clone(), has_scores: true };
    let mut all_well: bool = true;
    if flags.files.is_empty() {
        let table: Table = Table::in_memory(BUILT_IN_SET, &settings).map_err(Failure::error)?;
        all_well = measure("built-in", table, options, flags.weak)?;
    }
    for path in &flags.files {
        let table: Table = Table::open(path, &settings)
            .map_err(|error| Failure::error(format!("{}: {error}", shown(path))))?;
        all_well &= measure(&shown(path), table, options, flags.weak)?;
    }
    if all_well { Ok(()) } else { Err(Failure::REPORTED) }
}

fn job(Row { line, reading, rest, .. }: Row, weak: bool) -> Result<Job<Label>, String> {
    let board: Board = reading.map_err(|refusal| refusal.brief())?.board;
    let position = Position(board.bitboards().expect("the reader keeps to the solver's board"));
    if position.is_won() {
        return Err(Error::GameOver.to_string());
    }
    let scores: Vec<i32> = fields(&rest).map_while(score).collect();
    let expected: Vec<i32> = match fields(&rest).next() {
        Some(field) if scores.is_empty() => return Err(format!("{} is not a score", quoted(field))),
        _ => scores.iter().copied().take(if scores.len() == COLUMNS { COLUMNS } else { 1 }).collect(),
    };
    let question = Question { position, each_column: expected.len() == COLUMNS, weak };
    let as_asked = |score: i32| if weak && score != SCORE_NONE { score.signum() } else { score };
    Ok(Job { label: Ok((line, expected.into_iter().map(as_asked).collect())), question: Some(question) })
}

/// A spreadsheet may write a score as `2.0`, or with a true minus sign.
fn score(field: &str) -> Option<i32> {
    field.replace('−', "-").parse::<f64>().ok().filter(|score| score.fract() == 0.0).map(|score| score as i32)
}

/// Solves one file with a new solver, and returns whether every line was good and right.
fn measure(name: &str, table: Table, options: Options, weak: bool) -> Result<bool, Failure> {
    let mut solver = Solver::with_options(options)?;
    let refused = |message: String| Job { label: Err(message), question: None };
    let jobs = table.map(move |item: Item| match item {
        Item::Row(row @ Row { line, .. }) => {
            job(row, weak).unwrap_or_else(|cause| refused(format!("line {line}: {cause}")))
        }
        Item::Failure(cause) => refused(cause),
    });

    let bar = progress(None, "positions");
    let [mut solved, mut checked, mut wrong, mut refused]: [u64; 4] = [0; 4];
    let started = Instant::now();
    solver.solve_all(in_chunks(jobs), &mut |label: Label, answered: Option<(Question, Answer)>| {
        let complain = |message: &str| bar.suspend(|| warn(&format!("{message} (in {name})")));
        match (label, answered) {
            (Ok((number, expected)), Some((question, answer))) => {
                let columns: Vec<i32> =
                    answer.columns.iter().map(|score| score.unwrap_or(SCORE_NONE)).collect();
                let found: Vec<i32> = if question.each_column { columns } else { vec![answer.score] };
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
