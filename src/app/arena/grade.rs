//! Counts up how the coach grades the moves of a match.

use super::Record;
use crate::abi::{Board, Move, Scorer};
use crate::core::reader::move_list::{self, Notation};
use crate::{AnyPosition, Errors, Mistake};

const WORST_KEPT: usize = 3;

/// How one entrant has played.
#[derive(Clone, Default)]
pub struct Performance {
    pub by_stage: [Errors; 3],
    /// The moves of each stage that are not counted, as the solver did not finish.
    pub unproven: [usize; 3],
    /// Each after the moves that led to it, as one word.
    pub worst: Vec<(String, Mistake)>,
}

impl Performance {
    pub fn add(&mut self, other: Self) {
        for stage in 0..self.by_stage.len() {
            self.by_stage[stage].add(other.by_stage[stage]);
            self.unproven[stage] += other.unproven[stage];
        }
        self.worst.extend(other.worst);
        self.worst.sort_by_key(|(moves, mistake)| (mistake.rank(), moves.clone(), mistake.column));
        self.worst.dedup();
        self.worst.truncate(WORST_KEPT);
    }
}

/// Those of X and O in one game. The board has a grid.
pub fn grade(record: &Record, scorer: &mut dyn Scorer) -> [Performance; 2] {
    let (boards, moves): (Vec<Board>, &[Move]) = (record.session.boards(), record.session.moves());
    let mut performances: [Performance; 2] = Default::default();
    let gradings = record.session.gradings(|ply| ply >= record.opening_plies, scorer);
    for (ply, grading) in gradings.expect("nothing cancels it") {
        let performance: &mut Performance = &mut performances[boards[ply].turn() as usize];
        performance.unproven[grading.stage as usize] += usize::from(grading.exact == 0);
        performance.by_stage[grading.stage as usize].add(Errors::of(&grading));
        let position = AnyPosition(boards[ply].grid().expect("it has been graded"));
        if let Some(mistake) = Mistake::of(&grading, ply, position, moves[ply].into()) {
            let before: String = move_list::write_as_word(&boards[0], &moves[..ply], Notation::FromOne);
            performance.worst.push((before, mistake));
        }
    }
    performances
}
