//! The positions that an opponent can force on a policy; `asm/coach/exploit.asm` walks through them.

use super::layout::{self, Grading, MAX_GRID_SIDE, NO_VISIT, SCORE_STOPPED, Visit};
use super::scorer::{Scorer, with_scorer};
use super::{Grid, Move, Outcome};
use std::collections::TryReserveError;
use std::ptr;

procedures! {
    pub fn walk_add(walk: *mut layout::Walk, visit: *const Visit);
    pub fn walk_replies(walk: *mut layout::Walk, position: *const Grid, parent: u32, answer: u32, scorer: *const layout::Scorer) -> u32;
    pub fn judge_column(position: *const Grid, column: u32, next: *const Grading, grading: *mut Grading, scorer: *const layout::Scorer) -> i32;
}

impl Grid {
    /// The results before and after a column, if it is a mistake. One that cannot be played loses.
    /// The outer None says that the scorer was stopped.
    pub fn mistake_in(&self, column: usize, scorer: &mut dyn Scorer) -> Option<Option<Grading>> {
        assert!(self.outcome() == Outcome::Playing);
        let (column, mut grading) = (column.try_into().unwrap_or(u32::MAX), Grading::default());
        // SAFETY: the game is not over, and any column is safe.
        let verdict: i32 = with_scorer(scorer, |callback| unsafe {
            judge_column(self, column, ptr::null(), &mut grading, callback)
        });
        (verdict != SCORE_STOPPED).then_some((verdict != 0).then_some(grading))
    }
}

/// Positions on one board, in none of which the game is over.
pub struct Walk {
    start: Grid,
    /// Those from `count` on are only room.
    visits: Vec<Visit>,
    count: usize,
    limit: usize,
    slots: Vec<u32>,
}

impl Walk {
    /// It will never list more than `limit` positions.
    pub fn new(start: Grid, limit: usize) -> Self {
        assert!(start.outcome() == Outcome::Playing && (1..=1 << 30).contains(&limit));
        let visits: Vec<Visit> = vec![Visit::default(); limit.min(MAX_GRID_SIDE)];
        Self { start, visits, count: 0, limit, slots: vec![0; 2 * MAX_GRID_SIDE] }
    }

    fn lend<R>(&mut self, work: impl FnOnce(&mut layout::Walk) -> R) -> R {
        let mut walk = layout::Walk {
            visits: self.visits.as_mut_ptr(),
            count: self.count as u32,
            capacity: self.visits.len() as u32,
            slots: self.slots.as_mut_ptr(),
            last_slot: self.slots.len() as u32 - 1,
            first_stones: self.start.stones() as u32,
        };
        let result: R = work(&mut walk);
        self.count = walk.count as usize;
        result
    }

    /// Lists the first positions: the start, or else those after each move from it. Returns None if
    /// the scorer was stopped.
    pub fn begin(&mut self, policy_moves_first: bool, scorer: &mut dyn Scorer) -> Option<()> {
        if !policy_moves_first {
            return self.add_replies(self.start, NO_VISIT, NO_VISIT, scorer);
        }
        let visit = Visit { position: self.start.0, parent: NO_VISIT, answer: NO_VISIT, reply: NO_VISIT };
        // SAFETY: the walk is in order, and the position is valid.
        self.lend(|walk| unsafe { walk_add(walk, &visit) });
        Some(())
    }

    /// Makes room for the replies to one more answer.
    pub fn make_room(&mut self) -> Result<(), TryReserveError> {
        if self.visits.len() >= self.limit.min(self.count + MAX_GRID_SIDE) {
            return Ok(());
        }
        let capacity: usize = self.limit.min(2 * self.visits.len());
        let slots: usize = 2 * capacity.next_power_of_two();
        self.visits.try_reserve_exact(capacity - self.visits.len())?;
        self.slots.try_reserve_exact(slots - self.slots.len())?;
        self.visits.resize(capacity, Visit::default());
        self.slots.clear();
        self.slots.resize(slots, 0);
        let count: usize = std::mem::take(&mut self.count);
        // SAFETY: the positions differ, so each in turn is just past the end of the list.
        self.lend(|walk| (0..count).for_each(|number| unsafe { walk_add(walk, walk.visits.add(number)) }));
        Ok(())
    }

    /// Lists what can follow a legal answer, once there is room. Returns None if the scorer was stopped.
    pub fn follow(&mut self, number: usize, answer: usize, scorer: &mut dyn Scorer) -> Option<()> {
        let after: Grid = self.position(number).after(answer).expect("the answer is legal");
        self.add_replies(after, number as u32, answer as u32, scorer)
    }

    fn add_replies(
        &mut self,
        position: Grid,
        parent: u32,
        answer: u32,
        scorer: &mut dyn Scorer,
    ) -> Option<()> {
        // SAFETY: the walk is in order, and the position is a valid one on its board.
        let add = |walk: &mut layout::Walk| {
            with_scorer(scorer, |callback| unsafe { walk_replies(walk, &position, parent, answer, callback) })
        };
        (self.lend(add) != 0).then_some(())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn position(&self, number: usize) -> Grid {
        Grid(self.visits[..self.count][number].position)
    }

    /// The moves from the start to a position.
    pub fn line(&self, number: usize) -> Vec<Move> {
        let visit = |number: u32| self.visits[..self.count].get(number as usize);
        let visits = std::iter::successors(visit(number as u32), |later| visit(later.parent));
        let backwards = visits.flat_map(|visit| [visit.reply, visit.answer]);
        let mut line: Vec<Move> = backwards.filter_map(|column| column.try_into().ok()).collect();
        line.reverse();
        line
    }
}
