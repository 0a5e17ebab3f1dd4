//! What is said as a game ends: the change of rating, the move that decided it, and the next step.

use super::ReviewedMove;
use crate::abi::{Aid, Outcome, Scorer, Session, Suggestion, lessons};
use crate::app::history::History;
use crate::app::training::Attainment;
use crate::core::verdict::Mark;
use std::path::Path;

#[derive(Default)]
pub struct Debrief {
    /// The change of rating, or why there is none.
    pub rating: Option<String>,
    /// Where the game turned, on a board that is solved.
    pub turn: Option<String>,
    /// The ply of that move, if it was a person's.
    pub retry: Option<usize>,
    pub next_step: Option<Suggestion>,
}

impl Debrief {
    pub const NO_RETRY: &str = "No move of yours is known to have decided this game.";

    /// Of a game that is over, and perhaps saved in this file. None if it was cancelled.
    pub fn of(game: &Session, file: Option<&Path>, scorer: &mut dyn Scorer) -> Option<Self> {
        let mut debrief = Self::default();
        if game.people() > 0 && game.board().is_solved() {
            debrief.find_turn(game, scorer)?;
        }
        if let Some(file) = file.filter(|_| game.people() == 1) {
            let mut history: History = file.parent().map(History::load).unwrap_or_default();
            debrief.rating = match game.aids()[..] {
                [] => {
                    history.rating_change(file).map(|(before, after)| lessons::rating_change(before, after))
                }
                ref marks => Some(lessons::not_counted(&Aid::list(marks))),
            };
            if game.board().bitboards().is_some() {
                debrief.next_step =
                    Some(Attainment::with_fresh_grades(&mut history, file.parent(), scorer)?.next_step());
            }
        }
        Some(debrief)
    }

    /// Reviews from the end, only as far back as the last mistake. After a resignation the winner may have
    /// made a later one, which decided nothing.
    fn find_turn(&mut self, game: &Session, scorer: &mut dyn Scorer) -> Option<()> {
        let mut reply = None;
        for (ply, (before, &choice)) in game.boards().into_iter().zip(game.moves()).enumerate().rev() {
            let annotation = before.annotate(choice, reply.as_ref(), scorer)?;
            if annotation.mark() == Mark::Mistake && game.board().outcome() != Outcome::Won(before.turn()) {
                let reviewed = ReviewedMove { before, choice, annotation, explanation: None };
                self.turn = Some(reviewed.turn_of_game() + ".");
                self.retry = (!game.is_computer(before.turn())).then_some(ply);
                break;
            }
            reply = Some(annotation);
        }
        Some(())
    }

    /// The deciding move, and the key that tries it again.
    pub fn offer(&self, verb: &str) -> Option<String> {
        let turn: &str = self.turn.as_ref()?;
        Some(self.retry.map_or(turn.into(), |_| format!("{turn} {verb} r to try it again.")))
    }
}
