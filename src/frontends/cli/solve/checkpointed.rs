//! `solve --checkpoint`: one position, whose proofs are kept as they come.

use crate::Solver;
use crate::abi::Grid;
use crate::abi::layout::Bounds;
use crate::core::solver::batch::{Job, Sink};
use crate::core::solver::checkpoint::record::{Effort, unit_word};
use crate::core::solver::checkpoint::{LongSolve, SolveReport};
use crate::core::solver::question::{Answer, Question};
use crate::formats::answers::{Input, Label, Output};
use crate::frontends::cli::progress::log_where_undrawn;
use crate::frontends::cli::{Failure, Status, progress, warn};
use clap::Args;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

/// Until so much is done, the time left is too wild a guess to give.
const LEAST_SHARE: f64 = 0.0005;

#[derive(Args)]
pub struct CheckpointFlags {
    /// Keep what is proven of one position in this folder, so that the same command carries on after a stop
    #[arg(long, value_name = "DIR")]
    pub checkpoint: Option<PathBuf>,
    /// In place of solving, list the checkpoint's open work as about N units or more, for `connect4 work`
    #[arg(long, value_name = "N", requires = "checkpoint", conflicts_with = "analyze")]
    pub units: Option<NonZero<u16>>,
}

pub struct Checkpointed<'a> {
    pub folder: &'a Path,
    pub units: Option<NonZero<u16>>,
    /// What the left column is called.
    pub first_column: usize,
}

impl Checkpointed<'_> {
    pub fn run(&self, solver: &mut Solver, input: Input, output: &mut Output) -> Status {
        for Job { label, question } in input.flatten() {
            let Some(question) = question else {
                output.accept(label, None)?;
                continue;
            };
            let mut solve = LongSolve::in_folder(self.folder, Some(&question.position))?;
            if let lines @ 1.. = solve.damaged_lines() {
                warn(&format!(
                    "connect4: damaged lines in the checkpoint, whose work is done again if it is needed: {lines}"
                ));
            }
            match self.units {
                Some(wanted) => list_units(&mut solve, solver, &question, wanted.get().into())?,
                None => self.answer(&mut solve, solver, question, label, output)?,
            }
            output.flush()?;
        }
        Ok(output.flush()?)
    }

    fn answer(
        &self,
        solve: &mut LongSolve,
        solver: &mut Solver,
        question: Question,
        label: Label,
        output: &mut Output,
    ) -> Status {
        let bar: ProgressBar = progress(None, "units");
        bar.set_style(ProgressStyle::with_template("{msg}").expect("the template is valid"));
        log_where_undrawn(&bar, ProgressBar::message);
        let mut report =
            |standing: SolveReport| bar.set_message(self.describe(&standing, &question.position));
        let answer: Answer = solve.answer(solver, &question, &mut report)?;
        bar.finish_and_clear();
        warn(&format!("Proven in {}.", spent(solve.effort())));
        Ok(output.accept(label, Some((question, answer)))?)
    }

    fn describe(&self, standing: &SolveReport, root: &Grid) -> String {
        let SolveReport { bounds: Bounds { low, high }, unit, share_done, .. } = *standing;
        let played = (0..root.width()).find(|&column| root.after(column).as_ref() == Some(unit.position()));
        let whose: String = played.map_or("the score".into(), |column| {
            format!("the score after column {}", column + self.first_column)
        });
        let refuted: Vec<String> =
            standing.refuted.iter().map(|column| (column + self.first_column).to_string()).collect();
        let settled: String = if refuted.is_empty() {
            "No move is settled yet".into()
        } else {
            format!("Not by column {}", refuted.join(", "))
        };
        let rest: String = standing
            .time_left
            .filter(|_| share_done >= LEAST_SHARE)
            .map_or(String::new(), |time| format!(", and {} to go", HumanDuration(time)));
        format!(
            "After {}, {whose} is from {low} to {high}.\n  Is it {} or more? {settled}.\n  An estimate for that question: {:.2}% done{rest}.",
            spent(standing.effort),
            unit.target(),
            100.0 * share_done
        )
    }
}

fn spent(Effort { nodes, time }: Effort) -> String {
    format!("{nodes} nodes and {:.1} s of search", time.as_secs_f64())
}

fn list_units(solve: &mut LongSolve, solver: &mut Solver, question: &Question, wanted: usize) -> Status {
    let units = solve.open_units(solver, question, wanted)?;
    if units.is_empty() {
        warn("No work is open: without --units, the same command gives the answer.");
    }
    for unit in &units {
        let word: String =
            unit_word(unit).ok_or_else(|| Failure::error("no moves were found that lead to a unit"))?;
        writeln!(io::stdout(), "{word}")?;
    }
    Ok(())
}
