//! The words of `asm/words`, which every front end shares.

use super::layout::{Annotation, TEXT_SIZE, Text, Verdict};
use super::{Board, Move, Session, Side, constant_text, procedures, terminated};

/// What a procedure writes into an empty text.
pub(super) fn written(write: impl FnOnce(&mut Text)) -> String {
    written_counting(false, write)
}

/// The same, with columns from 0 or from 1.
pub(super) fn written_counting(zero_based: bool, write: impl FnOnce(&mut Text)) -> String {
    let mut text = Text { length: 0, zero_based: zero_based.into(), bytes: [0; TEXT_SIZE] };
    write(&mut text);
    terminated(&text.bytes)
}

pub fn side_name(side: Side) -> &'static str {
    // SAFETY: both sides have a constant name.
    unsafe { constant_text(procedures::side_name(side as u32)) }
}

/// "win", "draw", "loss" or "unknown".
pub fn result_name(kind: u32) -> &'static str {
    // SAFETY: every kind, known or not, has a constant name.
    unsafe { constant_text(procedures::result_name(kind)) }
}

/// The same for an exact score.
pub fn result_of_score(score: i32) -> &'static str {
    result_name(procedures::kind_of_score(score))
}

pub fn mark_name(mark: u32) -> &'static str {
    // SAFETY: every mark, known or not, has a constant name.
    unsafe { constant_text(procedures::mark_name(mark)) }
}

/// What a review calls the played move.
pub fn word_for_mark(annotation: &Annotation) -> &'static str {
    // SAFETY: every mark and kind of verdict, known or not, has a constant word.
    unsafe { constant_text(procedures::mark_word(annotation)) }
}

pub fn fault_name(theme: u32) -> &'static str {
    // SAFETY: every theme, known or not, has a constant name.
    unsafe { constant_text(procedures::fault_name(theme)) }
}

pub fn verdict(verdict: &Verdict) -> String {
    // SAFETY: any kind and amount have words.
    written(|text| unsafe { procedures::write_verdict(text, verdict) })
}

/// A verdict as it stands on the board: "win 3", "draw", "+40".
pub fn label(verdict: &Verdict) -> String {
    // SAFETY: any kind and amount have a label.
    written(|text| unsafe { procedures::write_label(text, verdict) })
}

/// What a review says after naming the better moves, such as "would have held the win".
pub fn advice(annotation: &Annotation) -> String {
    // SAFETY: any mark and verdict have words.
    written(|text| unsafe { procedures::write_advice(text, annotation) })
}

/// Which of these hints are estimates, with no full stop; None if all are exact.
pub fn caveat(hints: &[Verdict]) -> Option<String> {
    // SAFETY: it reads that many verdicts.
    let words =
        written(|text| _ = unsafe { procedures::write_caveat(text, hints.as_ptr(), hints.len() as u32) });
    Some(words).filter(|words| !words.is_empty())
}

/// How to follow a map.
pub fn map_rule() -> String {
    // SAFETY: it touches only the text.
    written(|text| unsafe { procedures::write_map_rule(text) })
}

/// Why undo did nothing or, if `forwards`, redo.
pub fn no_step(forwards: bool) -> String {
    // SAFETY: it touches only the text.
    written(|text| unsafe { procedures::write_no_step(text, forwards.into()) })
}

impl Board {
    /// The move as it is named in a sentence: "column 3", or "1,3".
    pub fn move_name(&self, choice: Move) -> String {
        assert!(self.can_name(choice.into()));
        // SAFETY: the move can be named.
        written(|text| unsafe { procedures::write_move(text, &self.0, choice.into()) })
    }

    pub fn computer_move_sentence(&self, choice: Move) -> String {
        assert!(self.can_name(choice.into()));
        // SAFETY: the move can be named.
        written(|text| unsafe { procedures::write_computer_move(text, &self.0, choice.into()) })
    }

    /// Whose move it is and how verdicts count, or how the game ended.
    pub fn heading(&self) -> String {
        // SAFETY: any valid board has a heading.
        written(|text| unsafe { procedures::write_position_heading(text, &self.0) })
    }

    /// One line of a list of hints.
    pub fn hint_line(&self, verdict: &Verdict) -> String {
        assert!(self.can_name(verdict.choice));
        // SAFETY: the verdict's move can be named.
        written(|text| unsafe { procedures::write_hint(text, &self.0, verdict) })
    }

    /// The hint on this move or, if it has none, on the best.
    pub fn single_hint(&self, hints: &[Verdict], choice: Move) -> String {
        assert!(!hints.is_empty() && hints.iter().all(|hint| self.can_name(hint.choice)));
        // SAFETY: there is a hint, and each one's move can be named.
        written(|text| unsafe {
            procedures::write_single_hint(text, &self.0, hints.as_ptr(), hints.len() as u32, choice.into())
        })
    }

    pub(super) fn counts_from_zero(&self) -> bool {
        self.game().has_column_moves() && self.move_text(0) == "0"
    }

    /// Words that count columns as this board's moves do.
    pub(super) fn written(&self, write: impl FnOnce(&mut Text)) -> String {
        written_counting(self.counts_from_zero(), write)
    }

    fn can_name(&self, choice: u32) -> bool {
        (choice as usize) < self.cell_count()
    }
}

impl Session {
    /// How the game ended, if it has.
    pub fn result_sentence(&self) -> Option<String> {
        // SAFETY: the game is over, and every seat's name is terminated.
        self.board().is_over().then(|| written(|text| unsafe { procedures::write_result(text, &*self.0) }))
    }
}
