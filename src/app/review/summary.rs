//! What a review leads with: the result, the accuracy, and the errors that are easiest to fix.

use super::{Review, ReviewedMove};
use crate::abi::layout::UNKNOWN_FORESIGHT;
use crate::abi::{Basis, Outcome, Reason, Side, paragraph};
use crate::app::history::share_kept;
use crate::core::verdict::Mark;

const ERRORS_SHOWN: usize = 3;
/// It fits a terminal of 24 lines, above the prompt.
const MOST_LINES: usize = 23;
const INDENT: usize = 3;

impl Review {
    /// Of a side's moves that could have changed the result, the percentage that did not. None if
    /// there was no such move, or a verdict is an estimate.
    pub(super) fn accuracy(&self, side: Side) -> Option<usize> {
        let moves = self.plies.iter().filter(|reviewed| reviewed.before.turn() == side);
        let at_stake =
            moves.map(|reviewed| &reviewed.annotation).filter(|annotation| annotation.is_at_stake());
        let mistakes: usize =
            at_stake.clone().filter(|annotation| annotation.mark() == Mark::Mistake).count();
        share_kept(at_stake.count(), mistakes).filter(|_| self.exact)
    }

    /// The indices of the player's mistakes and misses that took the least foresight to avoid.
    pub fn most_fixable(&self) -> Vec<usize> {
        let is_players =
            |reviewed: &ReviewedMove| self.player.is_none_or(|side| side == reviewed.before.turn());
        let own = self.plies.iter().enumerate().filter(|(_, reviewed)| is_players(reviewed));
        let mut errors: Vec<(u32, usize)> =
            own.filter_map(|(index, reviewed)| Some((reviewed.annotation.foresight()?, index))).collect();
        errors.sort_unstable();
        errors.into_iter().take(ERRORS_SHOWN).map(|(_, index)| index).collect()
    }

    fn result_and_accuracy(&self) -> String {
        let moves: String = counted_moves(self.plies.len());
        let result: String = match (self.outcome, self.resigned) {
            (_, Some(side)) => format!("{side} resigned after {moves}."),
            (Outcome::Won(side), _) => format!("{side} won in {moves}."),
            (Outcome::Drawn, _) => format!("A draw in {moves}."),
            (Outcome::Playing, _) => format!("Unfinished after {moves}."),
        };
        format!("{result} {}", self.accuracies()).trim_end().into()
    }

    /// As a sentence; empty if neither side has one.
    fn accuracies(&self) -> String {
        let of_side = |side: Side| Some(format!("{side} {}%", self.accuracy(side)?));
        let figures: Vec<String> = Side::BOTH.into_iter().filter_map(of_side).collect();
        if figures.is_empty() { String::new() } else { format!("Accuracy: {}.", figures.join(", ")) }
    }

    /// The summary for a screen on which `f` goes to each error.
    pub fn in_brief(&self) -> String {
        let numbers: Vec<String> = self.most_fixable().iter().map(|index| (index + 1).to_string()).collect();
        match numbers.join(", ") {
            numbers if numbers.is_empty() => self.accuracies(),
            numbers => format!("{} To fix first: move {numbers}; press f for each.", self.accuracies()),
        }
    }

    /// An error in a sentence or two, after its place in the list.
    fn error(&self, place: usize, index: usize) -> String {
        let reviewed: &ReviewedMove = &self.plies[index];
        let (side, name) = (reviewed.before.turn(), reviewed.before.move_name(reviewed.choice));
        let ahead: String = match reviewed.annotation.foresight() {
            Some(plies @ ..UNKNOWN_FORESIGHT) => {
                format!("{} ahead", counted_moves(plies.div_ceil(2) as usize))
            }
            _ => "an estimate".into(),
        };
        let (number, advice) = (index + 1, reviewed.advice());
        let text: String =
            paragraph(&format!("Move {number} ({ahead}): {side} played {name}; {advice}."), INDENT);
        format!("{place}. {}", text.trim_start())
    }

    /// Why a move was an error, if that is forced.
    fn forced_reason(&self, index: usize) -> Option<String> {
        let missed: Option<&Reason> =
            self.missed_wins.iter().find(|(at, _)| *at == index).map(|(_, why)| why);
        let reason: &Reason = missed.or(self.plies[index].explanation.as_ref().map(|said| &said.reason))?;
        (reason.basis == Some(Basis::Forced)).then(|| paragraph(&reason.sentence, INDENT))
    }

    /// The errors' reasons have whatever room is left.
    pub(super) fn lead(&self) -> String {
        let whose: String = self.player.map_or(String::new(), |side| format!(" for {side}"));
        let errors: Vec<usize> = self.most_fixable();
        let heading: String = match errors.is_empty() {
            true => format!("Nothing to fix{whose}: no mistake or miss was found."),
            false => format!("To fix first{whose}, by how few moves ahead one had to see:"),
        };
        let mut text: String =
            format!("{}\n{}\n{heading}\n", self.result_and_accuracy(), paragraph(&self.summary(), 0));
        let items: Vec<String> =
            errors.iter().zip(1..).map(|(&index, place)| self.error(place, index)).collect();
        let mut room: usize =
            MOST_LINES.saturating_sub(text.lines().count() + items.concat().lines().count());
        for (item, &index) in items.iter().zip(&errors) {
            text += item;
            if let Some(reason) = self.forced_reason(index).filter(|reason| reason.lines().count() <= room) {
                room -= reason.lines().count();
                text += &reason;
            }
        }
        text
    }
}

fn counted_moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
