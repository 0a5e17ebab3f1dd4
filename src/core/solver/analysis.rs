//! The library's answers for many positions at once, in which a finished game has one too.

use super::Solver;
use super::question::{Answer, Question};
use crate::abi::ColumnScores;
use crate::{AnyPosition, Error};

/// The score of a position, and of each of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis(#[doc(hidden)] pub ColumnScores);

impl Analysis {
    /// For the side to move. In a game that is over it is the loser's score, or 0.
    pub fn score(&self) -> i32 {
        self.0.overall
    }

    /// The score for playing each column, from left to right; `None` where it cannot be played.
    pub fn columns(&self) -> impl Iterator<Item = Option<i32>> {
        self.0.each()
    }

    /// The columns that have the best score, from left to right.
    pub fn best_moves(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.all_best()
    }
}

impl Solver {
    /// The columns that win soonest, draw, or lose latest, from left to right; none once the game is over.
    ///
    /// # Errors
    /// [`Error::Cancelled`] or [`Error::BudgetSpent`].
    pub fn best_moves(&mut self, position: impl Into<AnyPosition>) -> Result<Vec<usize>, Error> {
        let position: AnyPosition = position.into();
        if position.is_over() {
            return Ok(Vec::new());
        }
        let question = Question { position: position.0, each_column: true, weak: false };
        Ok(self.search(|scorer| question.ask(scorer)?.columns)?.all_best().collect())
    }

    /// The score of each position, in order, found on all threads; only its sign if `weak`. A game
    /// that is over has the loser's score, or 0. The boards may differ, but each change of board
    /// empties the table.
    ///
    /// # Errors
    /// [`Error::Cancelled`].
    pub fn solve_batch(&mut self, positions: &[AnyPosition], weak: bool) -> Result<Vec<i32>, Error> {
        self.answer_batch(positions, false, weak, |_, answer| answer.score)
    }

    /// [`solve_batch`](Self::solve_batch), with the score of each column too.
    ///
    /// ```
    /// use connect4::{AnyPosition, Solver};
    ///
    /// let positions: [AnyPosition; 2] = ["4455".parse()?, "1212121".parse()?];
    /// let analyses = Solver::new()?.analyze_batch(&positions, false)?;
    /// assert_eq!(Vec::from_iter(analyses[0].best_moves()), [2, 5]);
    /// assert_eq!((analyses[1].score(), analyses[1].columns().flatten().count()), (-18, 0));
    /// # Ok::<(), connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Cancelled`].
    pub fn analyze_batch(&mut self, positions: &[AnyPosition], weak: bool) -> Result<Vec<Analysis>, Error> {
        self.answer_batch(positions, true, weak, |position, answer| {
            Analysis(answer.columns.unwrap_or_else(|| ColumnScores::none(position.width(), answer.score)))
        })
    }

    fn answer_batch<T: Send>(
        &mut self,
        positions: &[AnyPosition],
        each_column: bool,
        weak: bool,
        row_of: impl Fn(&AnyPosition, Answer) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        self.check_cancelled()?;
        let row_if_won = |position: &AnyPosition| {
            let score: i32 =
                position.0.losers_score().map(|score| if weak { score.signum() } else { score })?;
            Some(row_of(position, Answer { score, columns: None, nodes: 0 }))
        };
        let mut rows: Vec<Option<T>> = positions.iter().map(row_if_won).collect();
        let counter = self.counter.clone();
        counter.start(rows.len(), "positions solved");
        counter.add(rows.iter().flatten().count());

        let questions = (rows.iter_mut().zip(positions).filter(|(row, _)| row.is_none()))
            .map(|(row, position)| ((row, position), Question { position: position.0, each_column, weak }));
        let finished = self.solve_each(questions, |(row, position), answer| {
            *row = Some(row_of(position, answer));
            counter.add(1);
            Ok(())
        });
        finished.map_err(|_| Error::Cancelled)?;
        Ok(rows.into_iter().map(|row| row.expect("each position has been answered")).collect())
    }
}
