//! Counts up how the coach grades the moves of 7x6 games.

use super::Record;
use crate::Solver;
use crate::abi::Board;
use crate::abi::layout::{CELLS, Grading};
use std::cmp::Reverse;

pub const PHASES: [&str; 3] = ["opening", "middle", "end"];
const WORST_KEPT: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub struct Mistake {
    /// The moves before it.
    pub position: String,
    pub column: usize,
    /// The result for the side that made it, by name.
    pub before: &'static str,
    pub after: &'static str,
    severity: u32,
}

#[derive(Clone, Default)]
pub struct Grade {
    /// By phase, each a third of a full board: the moves that kept the result, and all moves
    /// made with the result at stake.
    pub kept: [usize; 3],
    pub moves: [usize; 3],
    pub worst: Vec<Mistake>,
}

impl Grade {
    pub fn add(&mut self, other: Self) {
        for phase in 0..PHASES.len() {
            self.kept[phase] += other.kept[phase];
            self.moves[phase] += other.moves[phase];
        }
        self.worst.extend(other.worst);
        self.worst.sort_by_key(|slip| (Reverse(slip.severity), slip.position.clone(), slip.column));
        self.worst.dedup();
        self.worst.truncate(WORST_KEPT);
    }
}

/// The grades of A and B. The game is on the standard board.
pub fn grade(record: &Record, solver: &mut Solver) -> [Grade; 2] {
    let boards: Vec<Board> = record.session.boards();
    let list: String = record.session.move_list();
    let mut grades: [Grade; 2] = Default::default();
    let mut reply: Option<Grading> = None;
    for (ply, &choice) in record.session.moves().iter().enumerate().skip(record.opening_plies).rev() {
        let grading: Grading =
            boards[ply].grade(choice, reply.as_ref(), &mut solver.scorer()).expect("nothing cancels it");
        reply = Some(grading);
        if grading.at_stake == 0 {
            continue;
        }
        let grade: &mut Grade = &mut grades[record.entrant(boards[ply].turn())];
        let phase: usize = ply * PHASES.len() / CELLS;
        grade.moves[phase] += 1;
        match grading.severity {
            0 => grade.kept[phase] += 1,
            severity => grade.worst.push(Mistake {
                position: list[..ply].into(),
                column: usize::from(choice) + 1,
                before: grading.best.result_name(),
                after: grading.played.result_name(),
                severity,
            }),
        }
    }
    grades
}
