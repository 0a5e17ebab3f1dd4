//! Grades the moves of 7x6 games against the solver.

use super::Record;
use crate::abi::layout::CELLS;
use crate::abi::{Board, Outcome};
use crate::{Position, Solver};

pub const PHASES: [&str; 3] = ["opening", "middle", "end"];
const WORST_KEPT: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub struct Mistake {
    /// The moves before it.
    pub position: String,
    pub column: usize,
    /// 1, 0 or -1 for the side that made it.
    pub before: i32,
    pub after: i32,
}

#[derive(Clone, Default)]
pub struct Grade {
    /// By phase, each a third of a full board: the moves that kept the result, and all moves.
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
        // The most that was lost, then the latest: with few moves left, it was the easiest to see.
        self.worst.extend(other.worst);
        self.worst.sort_by_key(|slip| {
            (slip.after - slip.before, CELLS - slip.position.len(), slip.position.clone(), slip.column)
        });
        self.worst.dedup();
        self.worst.truncate(WORST_KEPT);
    }
}

/// The grades of A and B. The game is on the standard board.
pub fn grade(record: &Record, solver: &mut Solver) -> [Grade; 2] {
    let boards: Vec<Board> = record.session.boards();
    let mut result = |board: &Board| match board.outcome() {
        Outcome::Won(_) => -1,
        _ => solver
            .solve_weak(&Position(board.bitboards().expect("the board is standard")))
            .expect("nothing cancels it"),
    };
    let list: String = record.session.move_list();
    let mut grades: [Grade; 2] = Default::default();
    let mut after: i32 = -result(record.session.board());
    for ply in (record.opening_plies..list.len()).rev() {
        // A move that left a win was played from one.
        let before: i32 = if after == 1 { 1 } else { result(&boards[ply]) };
        let grade: &mut Grade = &mut grades[record.entrant(boards[ply].turn())];
        let phase: usize = ply * PHASES.len() / CELLS;
        grade.moves[phase] += 1;
        if before == after {
            grade.kept[phase] += 1;
        } else {
            let column: usize = usize::from(record.session.moves()[ply]) + 1;
            grade.worst.push(Mistake { position: list[..ply].into(), column, before, after });
        }
        after = -before;
    }
    grades
}
