//! Has the coach go through a game, and holds what it said.

mod report;

use crate::abi::layout::{Annotation, Verdict};
use crate::abi::{Board, Explanation, Move, Outcome, Reason, Scorer, Session, Side};
use crate::core::verdict::{Kind, Mark};

#[derive(Clone)]
pub struct Step {
    pub before: Board,
    pub choice: Move,
    pub annotation: Annotation,
    /// Only a mistake has one.
    pub explanation: Option<Explanation>,
}

pub struct Review {
    pub steps: Vec<Step>,
    pub outcome: Outcome,
    /// Whether nothing here is an estimate.
    pub exact: bool,
    /// The index of the move that decided the game.
    pub turning_point: Option<usize>,
    /// That of the loser's last turn, if no move could help by then.
    pub hopeless_turn: Option<usize>,
    /// Why none could.
    ending: Option<Reason>,
    moves: String,
}

impl Review {
    /// None if it was cancelled.
    pub fn of(session: &Session, scorer: &mut dyn Scorer) -> Option<Self> {
        let played: Vec<(Board, Move)> = session.boards().into_iter().zip(session.moves().to_vec()).collect();
        let mut steps: Vec<Step> = Vec::new();
        for (before, choice) in played.iter().rev() {
            steps.push(Step::of(before, *choice, steps.last().map(|next| &next.annotation), scorer)?);
        }
        steps.reverse();
        let mut review: Self = Self::from_steps(session, steps);
        if let Some(index) = review.hopeless_turn {
            review.ending =
                Some(review.steps[index].before.plan(scorer)?.reason).filter(|why| why.theme.is_some());
        }
        Some(review)
    }

    /// There is a step for each of the session's moves.
    pub fn from_steps(session: &Session, steps: Vec<Step>) -> Self {
        let annotations: Vec<Annotation> = steps.iter().map(|step| step.annotation).collect();
        let board: &Board = session.board();
        Self {
            turning_point: board.turning_point(&annotations),
            hopeless_turn: board.hopeless_turn(&annotations),
            steps,
            outcome: board.outcome(),
            exact: board.is_solved()
                || !annotations.is_empty() && annotations.iter().all(Annotation::is_exact),
            ending: None,
            moves: session.move_list(),
        }
    }
}

impl Step {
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
