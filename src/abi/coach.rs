//! The coach: hints, reviews and grades. Each call that takes a scorer
//! gives None if that was stopped.

use super::layout::{self, Annotation, Grading, MAX_VERDICTS, Verdict};
use super::scorer::{Scorer, with_scorer};
use super::{Board, ColumnScores, Grid, Move, procedures};
use std::ptr;

impl Board {
    /// Verdicts on the moves: exact where the solver finishes, and otherwise estimates of the best few.
    pub fn hints(&self, scorer: &mut dyn Scorer) -> Option<Vec<Verdict>> {
        assert!(!self.is_over());
        let mut verdicts: [Verdict; MAX_VERDICTS] = Default::default();
        // SAFETY: the game is not over, and there is room for the most verdicts that it gives.
        let count: u32 = with_scorer(scorer, |callback| unsafe {
            procedures::find_hints(&self.0, verdicts.as_mut_ptr(), callback)
        });
        (count > 0).then(|| verdicts[..count as usize].to_vec())
    }

    /// Reviews a legal move, given the review of the reply to it.
    pub fn annotate(
        &self,
        choice: Move,
        next: Option<&Annotation>,
        scorer: &mut dyn Scorer,
    ) -> Option<Annotation> {
        assert!(self.check_move(choice).is_ok());
        let next: *const Annotation = next.map_or(ptr::null(), ptr::from_ref);
        let mut annotation = Annotation::default();
        // SAFETY: the move is legal, and of `next` it only reads numbers.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            procedures::annotate_move(&self.0, choice.into(), next, &mut annotation, callback)
        });
        (finished != 0).then_some(annotation)
    }

    /// The index of the move that decided a game that has reached this board.
    pub fn turning_point(&self, annotations: &[Annotation]) -> Option<usize> {
        assert!(annotations.len() <= layout::MAX_PLIES);
        // SAFETY: it reads that many annotations, and only compares what is in them.
        unsafe { procedures::turning_point(annotations.as_ptr(), annotations.len() as u32, &self.0) }
            .try_into()
            .ok()
    }

    /// The index of the loser's last turn in such a game, if by then every move lost at once.
    pub fn hopeless_turn(&self, annotations: &[Annotation]) -> Option<usize> {
        assert!(annotations.len() <= layout::MAX_PLIES);
        // SAFETY: as for `turning_point`.
        unsafe { procedures::hopeless_turn(annotations.as_ptr(), annotations.len() as u32, &self.0) }
            .try_into()
            .ok()
    }

    /// Grades a legal move on a board that has a grid, given the grading of the reply to it.
    pub fn grade(&self, choice: Move, next: Option<&Grading>, scorer: &mut dyn Scorer) -> Option<Grading> {
        assert!(self.grid().is_some() && self.check_move(choice).is_ok());
        let next: *const Grading = next.map_or(ptr::null(), ptr::from_ref);
        let mut grading = Grading::default();
        // SAFETY: the board has a grid, the move is legal, and of `next` it only reads numbers.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            procedures::grade_move(&self.0, choice.into(), next, &mut grading, callback)
        });
        (finished != 0).then_some(grading)
    }
}

impl Grid {
    /// Grades a column, given the score of each. One that cannot be played loses. None if the game is over.
    pub fn grade(&self, scores: &ColumnScores, column: usize) -> Option<Grading> {
        assert!(scores.as_slice().len() == self.width());
        scores.best()?;
        let (column, mut grading): (u32, Grading) =
            (column.try_into().unwrap_or(u32::MAX), Grading::default());
        // SAFETY: some column can be played, and each has its score.
        unsafe { procedures::grade_column(self, scores.as_slice().as_ptr(), column, &mut grading) };
        Some(grading)
    }
}
