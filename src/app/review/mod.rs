//! Has the coach go through a game, and holds what it said.

mod debrief;
mod report;
mod summary;

pub use debrief::Debrief;
pub use report::Detail;

use crate::abi::layout::{Annotation, Verdict};
use crate::abi::{Board, Explanation, Miss, Move, Outcome, Reason, Scorer, Session, Side, Trail};
use crate::core::verdict::{Kind, Mark};

#[derive(Clone)]
pub struct ReviewedMove {
    pub before: Board,
    pub choice: Move,
    pub annotation: Annotation,
    /// Only a mistake has one.
    pub explanation: Option<Explanation>,
}

pub struct Review {
    pub plies: Vec<ReviewedMove>,
    pub outcome: Outcome,
    /// Whether nothing here is an estimate.
    pub exact: bool,
    /// The index of the move that decided the game.
    pub turning_point: Option<usize>,
    /// That of the loser's last turn, if no move could help by then.
    pub hopeless_turn: Option<usize>,
    /// Why none could.
    ending: Option<Reason>,
    resigned: Option<Side>,
    /// Whose errors the summary is about; None for both sides'.
    player: Option<Side>,
    /// The wins that the summary says were missed, by the index of the move.
    missed_wins: Vec<(usize, Reason)>,
    moves: String,
    /// The same, on a board that has maps.
    trail: Option<Trail>,
}

impl Review {
    /// Its summary is for this side, or else for the person who played the computer, or else for both.
    /// None if it was cancelled.
    pub fn of(session: &Session, side: Option<Side>, scorer: &mut dyn Scorer) -> Option<Self> {
        let played: Vec<(Board, Move)> = session.boards().into_iter().zip(session.moves().to_vec()).collect();
        let mut plies: Vec<ReviewedMove> = Vec::new();
        for (before, choice) in played.iter().rev() {
            plies.push(ReviewedMove::of(before, *choice, plies.last().map(|next| &next.annotation), scorer)?);
        }
        plies.reverse();
        let mut review: Self = Self::from_plies(session, plies);
        if let Some(index) = review.hopeless_turn {
            review.ending = Some(review.plies[index].before.plan(scorer)?.reason).filter(Reason::is_proof);
        }
        review.player = side.or(review.player);
        for index in review.most_fixable() {
            let ReviewedMove { before, annotation, explanation, .. } = &review.plies[index];
            if explanation.is_none() && annotation.miss() == Some(Miss::Win) && before.game().has_themes() {
                review.missed_wins.push((index, before.plan(scorer)?.reason));
            }
        }
        Some(review)
    }

    /// There is a reviewed for each of the session's moves.
    pub fn from_plies(session: &Session, plies: Vec<ReviewedMove>) -> Self {
        let annotations: Vec<Annotation> = plies.iter().map(|reviewed| reviewed.annotation).collect();
        let board: &Board = session.board();
        Self {
            turning_point: board.turning_point(&annotations),
            hopeless_turn: board.hopeless_turn(&annotations),
            plies,
            outcome: board.outcome(),
            exact: board.is_solved()
                || !annotations.is_empty() && annotations.iter().all(Annotation::is_exact),
            ending: None,
            resigned: session.resigned(),
            player: session.persons_side(),
            missed_wins: Vec::new(),
            moves: session.move_list(),
            trail: Trail::of(session).ok(),
        }
    }
}

impl ReviewedMove {
    /// Reviews a legal move, given the review of the reply to it. None if it was cancelled.
    pub fn of(
        before: &Board,
        choice: Move,
        next: Option<&Annotation>,
        scorer: &mut dyn Scorer,
    ) -> Option<Self> {
        let annotation: Annotation = before.annotate(choice, next, scorer)?;
        let explanation: Option<Explanation> = match annotation.mark() {
            Mark::Mistake => Some(before.explain(&annotation, scorer)?),
            _ => None,
        };
        Some(Self { before: *before, choice, annotation, explanation })
    }

    /// How tall a chart draws the outlook after this move: from -1 for O to 1 for X. A win is at
    /// least a third, and more when near.
    pub fn bar_height(&self) -> f32 {
        let outlook: Verdict = self.annotation.played;
        let nearness: f32 = 1.0 - (outlook.amount.clamp(1, 21) - 1) as f32 / 30.0;
        let for_mover: f32 = match outlook.kind() {
            Kind::Wins => nearness,
            Kind::Loses => -nearness,
            Kind::Draws => 0.0,
            Kind::Estimate => (outlook.amount as f32 / 200.0).tanh() * 0.8,
        };
        if self.before.turn() == Side::X { for_mover } else { -for_mover }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::Grid;
    use crate::abi::layout::Shape;

    #[test]
    fn a_review_says_where_the_solver_gave_up() {
        let wide = Board::new(Default::default(), Shape { width: 9, height: 7, connect: 4 }).unwrap();
        let mut game = Session::new(&wide, 0);
        game.play_list(b"5546372").unwrap();
        let mut gives_up = |position: Grid, _, _| position.immediate_score();
        insta::assert_snapshot!(Review::of(&game, None, &mut gives_up).unwrap().to_text(Detail::Full));
    }
}
