//! Counts up how the coach grades the moves of Connect Four games.

use super::Record;
use crate::Solver;
use crate::abi::layout::Grading;
use crate::abi::{Board, Move};
use crate::core::reader::move_list::{self, Notation};
use crate::evaluation::exam::{STAGES, stage};
use std::cmp::Reverse;

const WORST_KEPT: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub struct Mistake {
    /// The moves before it, as one word.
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
    /// The moves that are in neither count, as the solver did not finish.
    pub unproven: [usize; 3],
    pub worst: Vec<Mistake>,
}

impl Grade {
    pub fn add(&mut self, other: Self) {
        for phase in 0..STAGES.len() {
            self.kept[phase] += other.kept[phase];
            self.moves[phase] += other.moves[phase];
            self.unproven[phase] += other.unproven[phase];
        }
        self.worst.extend(other.worst);
        self.worst.sort_by_key(|slip| (Reverse(slip.severity), slip.position.clone(), slip.column));
        self.worst.dedup();
        self.worst.truncate(WORST_KEPT);
    }
}

/// The grades of A and B. The board has a grid.
pub fn grade(record: &Record, solver: &mut Solver) -> [Grade; 2] {
    let boards: Vec<Board> = record.session.boards();
    let moves: &[Move] = record.session.moves();
    let mut grades: [Grade; 2] = Default::default();
    let mut reply: Option<Grading> = None;
    for (ply, &choice) in moves.iter().enumerate().skip(record.opening_plies).rev() {
        let grading: Grading =
            boards[ply].grade(choice, reply.as_ref(), &mut solver.scorer()).expect("nothing cancels it");
        reply = Some(grading);
        let grade: &mut Grade = &mut grades[record.entrant(boards[ply].turn())];
        let phase: usize = stage(ply, boards[ply].cell_count());
        grade.unproven[phase] += usize::from(grading.exact == 0);
        if grading.at_stake == 0 {
            continue;
        }
        grade.moves[phase] += 1;
        match grading.severity {
            0 => grade.kept[phase] += 1,
            severity => grade.worst.push(Mistake {
                position: move_list::write_as_word(&boards[0], &moves[..ply], Notation::FromOne),
                column: usize::from(choice) + 1,
                before: grading.best.result_name(),
                after: grading.played.result_name(),
                severity,
            }),
        }
    }
    grades
}
