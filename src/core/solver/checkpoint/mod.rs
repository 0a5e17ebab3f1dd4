//! Solves that keep what they prove, and so can be stopped, resumed and spread over processes.

mod folder;
mod proofs;
pub mod record;

use super::Solver;
use super::question::{Answer, Question};
use crate::abi::Grid;
use crate::abi::layout::{Bounds, Outlook};
use crate::abi::ledger::{Finding, Unit};
use crate::core::text::printable;
use crate::{AnyPosition, Error};
use folder::Folder;
use proofs::{Proofs, question_of};
use record::{Effort, UnitRecord};
use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

/// The nodes for each thread's try at a unit, which is all that a kill can lose. They grow with the solve,
/// so that its records stay few.
const BUDGETS: RangeInclusive<u64> = 500_000..=32_000_000;
const BUDGETS_IN_A_SOLVE: u64 = 400;
/// Before the open work is listed, the question gets this many tries, to show which way it is going.
const PILOT_TRIES: u64 = 8;

pub struct LongSolve {
    proofs: Proofs,
    store: Store,
}

enum Store {
    Folder(Folder),
    /// For a worker whose records are merged later.
    Stream(Box<dyn Write>),
}

/// How far a solve has got.
pub struct SolveReport {
    pub bounds: Bounds,
    /// The question in hand.
    pub unit: Unit,
    /// The first moves that are proven not to reach its target.
    pub refuted: Vec<usize>,
    /// Estimates, for that question.
    pub share_done: f64,
    pub time_left: Option<Duration>,
    /// Of the whole solve, in every run.
    pub effort: Effort,
}

fn failure(subject: &str, error: io::Error) -> Error {
    Error::Checkpoint(io::Error::new(error.kind(), format!("{subject}: {error}")))
}

fn in_folder(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| failure(&format!("the checkpoint {}", printable(&path.to_string_lossy())), error)
}

impl LongSolve {
    /// Without a position, the folder must exist, and says which.
    pub fn in_folder(path: &Path, position: Option<&Grid>) -> Result<Self, Error> {
        let folder = position.map_or_else(|| Folder::open(path), |position| Folder::open_for(path, position));
        let mut solve =
            Self { proofs: Proofs::default(), store: Store::Folder(folder.map_err(in_folder(path))?) };
        solve.keep(Vec::new())?;
        Ok(solve)
    }

    /// Its units must all be on one board.
    pub fn to_stream(stream: impl Write + 'static) -> Self {
        Self { proofs: Proofs::default(), store: Store::Stream(Box::new(stream)) }
    }

    fn folder(&self) -> Option<&Folder> {
        if let Store::Folder(folder) = &self.store { Some(folder) } else { None }
    }

    /// The one that its folder is for.
    pub fn position(&self) -> Option<Grid> {
        self.folder().map(|folder| folder.position)
    }

    pub fn damaged_lines(&self) -> usize {
        self.folder().map_or(0, |folder| folder.damaged)
    }

    pub fn effort(&self) -> Effort {
        self.proofs.effort()
    }

    /// Stores these records and any new conclusions, and takes in what other processes have stored.
    fn keep(&mut self, mut records: Vec<UnitRecord>) -> Result<(), Error> {
        records.append(&mut self.proofs.concluded);
        let written: Vec<Option<String>> = records.iter().map(UnitRecord::line).collect();
        let lines: String = written.iter().flatten().map(String::as_str).collect();
        match &mut self.store {
            Store::Stream(stream) => {
                let written = stream.write_all(lines.as_bytes()).and_then(|()| stream.flush());
                written.map_err(|error| failure("cannot write the records", error))?
            }
            Store::Folder(folder) => {
                if !lines.is_empty() {
                    folder.append(&lines).map_err(in_folder(folder.path()))?;
                }
                // Those that were written come back with the others'.
                let mut was_written = written.iter().map(Option::is_some);
                records.retain(|_| was_written.next() == Some(false));
                let stored: io::Result<Vec<UnitRecord>> = folder.new_records();
                records.extend(stored.map_err(in_folder(folder.path()))?);
            }
        }
        match records.iter().find(|record| !self.proofs.learn(record)) {
            Some(record) => Err(Error::Checkpoint(io::Error::other(format!(
                "two records disagree about {}, so a solver or a machine is at fault",
                record::unit_word(&record.unit).unwrap_or_default()
            )))),
            None => Ok(()),
        }
    }

    fn budget(&self) -> u64 {
        (self.effort().nodes / BUDGETS_IN_A_SOLVE).clamp(*BUDGETS.start(), *BUDGETS.end())
    }

    /// Searches a unit until it is answered or its budget runs out, and keeps what came of that.
    fn try_unit(&mut self, solver: &mut Solver, unit: Unit) -> Result<(), Error> {
        let (started, before, target): (Instant, u64, i32) = (Instant::now(), solver.nodes(), unit.target());
        let usual: Option<u64> = solver.node_budget.replace(self.budget() * solver.workers.len() as u64);
        let score: Result<i32, Error> =
            solver.search(|scorer| scorer.score(*unit.position(), target - 1, target));
        solver.node_budget = usual;
        let finding: Finding = match score {
            Err(Error::BudgetSpent) => {
                Finding::Split(solver.workers[0].order_of_stopped_search(unit.position()))
            }
            score => Finding::Answer(score? == target),
        };
        let effort = Effort { nodes: solver.nodes() - before, time: started.elapsed() };
        self.keep(vec![UnitRecord { unit, finding, effort }])
    }

    /// Takes one step towards the answer of an open unit.
    fn advance(&mut self, solver: &mut Solver, unit: Unit) -> Result<(), Error> {
        let (most_urgent, _) = unit.open_units(&mut self.proofs, u32::MAX)[0];
        self.try_unit(solver, most_urgent)
    }

    /// The score within `floor..=ceiling`, or else the question in hand and the bounds so far.
    fn outlook(&mut self, position: &Grid, floor: i32, ceiling: i32) -> Result<i32, (Unit, Bounds)> {
        position.score_by(&mut self.proofs, floor, ceiling).map_err(|Outlook { bounds, target }| {
            (Unit::new(*position, target).expect("the question is a unit"), bounds)
        })
    }

    fn standing(&mut self, unit: Unit, bounds: Bounds) -> SolveReport {
        let share_done: f64 = unit.share_done(&mut self.proofs);
        let seconds_left: f64 = self.proofs.effort_on(&unit).time.as_secs_f64() * (1.0 / share_done - 1.0);
        let mut is_refuted =
            |column: usize| unit.after(column).and_then(|reply| reply.answer(&mut self.proofs)) == Some(true);
        let refuted: Vec<usize> = (0..unit.position().width()).filter(|&column| is_refuted(column)).collect();
        let time_left: Option<Duration> = Duration::try_from_secs_f64(seconds_left).ok();
        SolveReport { bounds, unit, refuted, share_done, time_left, effort: self.effort() }
    }

    fn score(
        &mut self,
        solver: &mut Solver,
        position: &Grid,
        floor: i32,
        ceiling: i32,
        report: &mut dyn FnMut(SolveReport),
    ) -> Result<i32, Error> {
        loop {
            match self.outlook(position, floor, ceiling) {
                Ok(score) => return self.keep(Vec::new()).map(|()| score),
                Err((unit, bounds)) => {
                    report(self.standing(unit, bounds));
                    self.advance(solver, unit)?;
                }
            }
        }
    }

    /// The question is about the folder's position. `report` hears how it stands before each step.
    pub fn answer(
        &mut self,
        solver: &mut Solver,
        question: &Question,
        report: &mut dyn FnMut(SolveReport),
    ) -> Result<Answer, Error> {
        let (mut stopped, before): (Option<Error>, u64) = (None, solver.nodes());
        let answer: Option<Answer> = question.ask(&mut |position: Grid, floor: i32, ceiling: i32| {
            self.score(solver, &position, floor, ceiling, report).map_err(|error| stopped = Some(error)).ok()
        });
        let nodes: u64 = solver.nodes() - before;
        answer.map(|answer| Answer { nodes, ..answer }).ok_or(stopped.unwrap_or(Error::Cancelled))
    }

    /// The work that the position's score needs next: at least so many units, if it divides so far, and
    /// none once it is known. Dividing it takes a little search.
    pub fn open_units(
        &mut self,
        solver: &mut Solver,
        question: &Question,
        wanted: usize,
    ) -> Result<Vec<Unit>, Error> {
        let (reach, mut levels, mut count): (i32, u32, usize) = (question.reach(), 1, 0);
        while let Err((root, _)) = self.outlook(&question.position, -reach, reach) {
            if self.proofs.effort_on(&root).nodes < PILOT_TRIES * *BUDGETS.start() {
                self.advance(solver, root)?;
                (levels, count) = (1, 0);
                continue;
            }
            let offered: Vec<(Unit, bool)> = root.open_units(&mut self.proofs, levels);
            if let Some(&(unit, _)) = offered.iter().find(|(_, divides)| *divides) {
                self.try_unit(solver, unit)?;
                continue;
            }
            let mut seen: HashSet<u128> = HashSet::new();
            let units = offered
                .into_iter()
                .map(|(unit, _)| unit)
                .filter(|unit| seen.insert(unit.position().book_key()));
            let units: Vec<Unit> = units.collect();
            if units.len() >= wanted || units.len() < count {
                return self.keep(Vec::new()).map(|()| units);
            }
            (levels, count) = (levels + 1, units.len());
        }
        self.keep(Vec::new()).map(|()| Vec::new())
    }

    /// Answers a unit, unless it turns out that the folder's position no longer needs it.
    pub fn work_on(&mut self, solver: &mut Solver, unit: Unit) -> Result<(), Error> {
        // The target of the same question at the folder's position.
        let root: Option<Unit> = self.position().and_then(|position| {
            let as_x: Unit = Unit::new(position, question_of(&unit))?;
            Unit::new(position, question_of(&as_x))
        });
        self.keep(Vec::new())?;
        while unit.answer(&mut self.proofs).is_none()
            && root.is_none_or(|root| root.depends_on(&mut self.proofs, unit.position()))
        {
            self.advance(solver, unit)?;
        }
        self.keep(Vec::new())
    }
}

impl Solver {
    /// [`solve_any`](Self::solve_any) or, if `weak`, [`solve_any_weak`](Self::solve_any_weak), keeping what
    /// it proves in a folder. The same call carries on from there, after a cancel, a kill or a move to
    /// another machine. No node budget limits it.
    ///
    /// # Errors
    /// [`Error::GameOver`], [`Error::Cancelled`], or [`Error::Checkpoint`] if the folder is for another
    /// position, or cannot be read or written.
    pub fn solve_with_checkpoint(
        &mut self,
        position: &AnyPosition,
        weak: bool,
        folder: &Path,
    ) -> Result<i32, Error> {
        if position.0.is_won() {
            return Err(Error::GameOver);
        }
        let question = Question { position: position.0, each_column: false, weak };
        Ok(LongSolve::in_folder(folder, Some(&position.0))?.answer(self, &question, &mut drop)?.score)
    }
}
