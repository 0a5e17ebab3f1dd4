//! `connect4 bench`.

use super::flags::SearchFlags;
use super::solve::statistics;
use super::{Failure, Status, progress, warn};
use crate::abi::layout::{COLUMNS, SCORE_NONE};
use crate::core::solver::question::{Answer, Question};
use crate::services::batch::{Job, in_chunks};
use crate::services::formats::lines::{Line, Lines};
use crate::services::formats::{open, position_line, quoted, shown};
use crate::{Options, Solver};
use clap::Args;
use std::io::{self, Read, Write};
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
    search: SearchFlags,
}

/// A line's number and the scores that it expects, or what is wrong with it.
type Label = Result<(usize, Vec<i32>), String>;

pub fn run(flags: &Flags) -> Status {
    let options: Options = flags.search.options().book(!flags.no_book);
    let mut all_well: bool = true;
    if flags.files.is_empty() {
        all_well = measure("built-in", Box::new(BUILT_IN_SET), options, flags.weak)?;
    }
    for path in &flags.files {
        let file = open(path).map_err(|error| Failure::error(format!("{}: {error}", shown(path))))?;
        all_well &= measure(&shown(path), file, options, flags.weak)?;
    }
    if all_well { Ok(()) } else { Err(Failure::REPORTED) }
}

fn job(line: &Line, weak: bool) -> Result<Option<Job<Label>>, String> {
    let text = String::from_utf8_lossy(line.bytes()?);
    let Some(parsed) = position_line::parse(&text, true)? else { return Ok(None) };
    let scores: Vec<i32> = parsed.rest.iter().map_while(|field| field.parse().ok()).collect();
    let expected: Vec<i32> = match parsed.rest.first() {
        Some(field) if scores.is_empty() => return Err(format!("{} is not a score", quoted(field))),
        _ => scores.iter().copied().take(if scores.len() == COLUMNS { COLUMNS } else { 1 }).collect(),
    };
    let question = Question { position: parsed.position, each_column: expected.len() == COLUMNS, weak };
    let as_asked = |score: i32| if weak && score != SCORE_NONE { score.signum() } else { score };
    Ok(Some(Job {
        label: Ok((line.number, expected.into_iter().map(as_asked).collect())),
        question: Some(question),
    }))
}

/// Solves one file with a new solver, and returns whether every line was good and right.
fn measure(name: &str, file: Box<dyn Read + Send>, options: Options, weak: bool) -> Result<bool, Failure> {
    let mut solver = Solver::with_options(options)?;
    let jobs = Lines::new(file).filter_map(move |line: io::Result<Line>| {
        let job = line
            .map_err(|error| error.to_string())
            .and_then(|line| job(&line, weak).map_err(|cause| format!("line {}: {cause}", line.number)));
        job.unwrap_or_else(|message| Some(Job { label: Err(message), question: None }))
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
