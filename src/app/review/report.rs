//! A review in words, and as JSON.

use super::{Review, ReviewedMove};
use crate::abi::layout::{PARAGRAPH_WIDTH, THEME_MISSED_BLOCK, THEME_MISSED_WIN};
use crate::abi::{Basis, Board, Explanation, Miss, Outcome, Reason, Side, Trail, paragraph, words};
use crate::core::verdict::Mark;
use crate::evaluation::coach_data::{joined, move_json, reason_json};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const CHART_HEIGHT: i32 = 3;
const CHART_WIDTH: usize = 64;
/// The column of verdicts is at least this wide.
const VERDICT_WIDTH: usize = 12;
/// Puts an explanation beneath the name of its move.
const EXPLANATION_INDENT: usize = 7;

/// How much of a review is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Summary,
    /// Each move's verdict too, and each mistake's reason.
    Usual,
    /// Both reasons of each mistake, their boards, and the lines of best play.
    Full,
}

impl ReviewedMove {
    /// Such as "column 3, 4 or 5".
    pub(super) fn better_moves(&self) -> String {
        let most: usize = if self.annotation.is_exact() { usize::MAX } else { 3 };
        let mut texts: Vec<String> =
            self.annotation.better().iter().take(most).map(|&choice| self.before.move_text(choice)).collect();
        let last: String = texts.pop().unwrap_or_default();
        let separator: &str = if last.contains(',') { " or " } else { ", " };
        let others: String = if texts.is_empty() { String::new() } else { texts.join(separator) + " or " };
        format!("{}{others}{last}", self.before.game().move_noun())
    }

    /// What was wrong with the move, and what was better; empty for the best move.
    pub fn advice(&self) -> String {
        if self.annotation.mark() == Mark::Best {
            return String::new();
        }
        let missed: Option<&str> = self.annotation.miss().map(|miss| match miss {
            Miss::Win => words::fault_name(THEME_MISSED_WIN),
            Miss::Block => words::fault_name(THEME_MISSED_BLOCK),
        });
        let fault: String =
            self.annotation.fault().or(missed).map_or(String::new(), |fault| format!("{fault}; "));
        format!("{fault}{} {}", self.better_moves(), words::advice(&self.annotation))
    }

    /// That the game turned at this move, without a full stop.
    pub(super) fn turn_of_game(&self) -> String {
        let (side, name) = (self.before.turn(), self.before.move_name(self.choice));
        format!("The game turned at move {}: {side} played {name}", self.before.plies() + 1)
    }

    /// The move, its mark and its verdict, to stand beneath the board that it was played on.
    pub fn caption(&self, index: usize) -> String {
        let (side, name) = (self.before.turn(), self.before.move_name(self.choice));
        let (mark, verdict) = (self.annotation.mark_word(), self.annotation.played);
        let estimate: &str = if self.annotation.is_exact() { "" } else { " (an estimate)" };
        format!("Move {}: here {side} played {name}: {mark}, {verdict}{estimate}", index + 1)
    }

    /// The reasons and the lines that stand beneath a mistake.
    fn explanation_text(&self, explanation: &Explanation) -> String {
        let after: Board = self.before.after(self.choice).expect("the move was played");
        let mut text = String::new();
        for reason in explanation.told().filter(|_| after.game().has_themes()) {
            text += &paragraph(&reason.sentence, EXPLANATION_INDENT);
            text.extend(reason.drawing().map(|(drawing, _)| paragraph(drawing, EXPLANATION_INDENT)));
        }
        let mut paragraphs: Vec<String> = explanation.example().into_iter().cloned().collect();
        if explanation.reason.basis.is_some_and(|basis| basis != Basis::Forced) {
            paragraphs.push("These two lines are examples of best play.".into());
        }
        if !explanation.line.is_empty() {
            paragraphs.push(format!("Punished by: {}", after.line_text(&explanation.line)));
        }
        paragraphs.push(format!("Better line: {}", self.before.line_text(&explanation.better_line)));
        text.extend(paragraphs.iter().map(|text| paragraph(text, EXPLANATION_INDENT)));
        text
    }

    fn to_json(&self, index: usize, game: Option<Trail>) -> Value {
        let after: Option<Trail> = game.and_then(|game| game.replaced_by(game.columns().take(index + 1)));
        joined(
            json!({ "ply": index + 1 }),
            move_json(&self.before, &self.annotation, self.explanation.as_ref(), after),
        )
    }
}

impl Review {
    pub fn to_json(&self) -> Value {
        json!({
            "moves": self.moves,
            "result": match self.outcome {
                Outcome::Won(side) => side.to_string(),
                Outcome::Drawn => "draw".into(),
                Outcome::Playing => "unfinished".into(),
            },
            "exact": self.exact,
            "turning_point": self.turning_point.map(|index| index + 1),
            "plies": self.plies.iter().enumerate().map(|(index, reviewed)| reviewed.to_json(index, self.trail)).collect::<Vec<Value>>(),
            "ending": self.ending.as_ref().map(reason_json),
            "resigned": self.resigned.map(|side| side.to_string()),
            "accuracy": {"X": self.accuracy(Side::X), "O": self.accuracy(Side::O)},
            "fixable": self.most_fixable().into_iter().map(|index| index + 1).collect::<Vec<usize>>(),
        })
    }

    /// Whether some moves are exact, and others estimates.
    fn is_mixed(&self) -> bool {
        !self.exact && self.plies.iter().any(|reviewed| reviewed.annotation.is_exact())
    }

    /// One sentence on where the game turned.
    pub fn summary(&self) -> String {
        let Some(index) = self.turning_point else {
            return match self.is_mixed() {
                true => "No mistake was found, but some of the verdicts are estimates.".into(),
                false => "No move changed the result.".into(),
            };
        };
        let reviewed: &ReviewedMove = &self.plies[index];
        let turn: String = reviewed.turn_of_game();
        if !reviewed.annotation.is_exact() {
            let caveat: &str = if self.is_mixed() { ", by an estimate" } else { "" };
            return format!("{turn}; {}{caveat}.", reviewed.advice());
        }
        let (before, after) =
            (reviewed.annotation.best.result_name(), reviewed.annotation.played.result_name());
        format!("{turn}, turning a {before} into a {after} ({}).", reviewed.advice())
    }

    /// A column for each move, or for each few in a long game. A taller bar is a nearer win.
    fn chart(&self) -> String {
        let mut text = String::new();
        let stride: usize = self.plies.len().div_ceil(CHART_WIDTH);
        let height = |plies: &[ReviewedMove]| {
            let reviewed: &ReviewedMove = &plies[plies.len() - 1];
            let scaled: f32 = reviewed.bar_height() * CHART_HEIGHT as f32;
            let is_proven: bool = reviewed.annotation.played.is_proven();
            (if is_proven { scaled.abs().ceil().copysign(scaled) } else { scaled.round() }) as i32
        };
        let heights: Vec<i32> = self.plies.chunks(stride).map(height).collect();
        for level in (-CHART_HEIGHT..=CHART_HEIGHT).rev() {
            let mark = |&height: &i32| match level {
                0 => '-',
                1.. if height >= level => 'X',
                ..0 if height <= level => 'O',
                _ => ' ',
            };
            let label: &str = [(CHART_HEIGHT, "X wins"), (0, "even"), (-CHART_HEIGHT, "O wins")]
                .iter()
                .find(|row| row.0 == level)
                .map_or("", |row| row.1);
            text += &format!("{label:>7} |{}\n", heights.iter().map(mark).collect::<String>().trim_end());
        }
        let scale: String =
            (0..heights.len()).step_by(10).map(|column| format!("{:<10}", column * stride + 1)).collect();
        format!("{text}   move  {}\n", scale.trim_end())
    }

    /// How to read the list of moves.
    fn legend(&self) -> &'static str {
        match (self.exact, self.is_mixed()) {
            (true, _) => "Each verdict is for the side that moved, and counts the winner's own moves.\n",
            (false, true) => {
                "Each verdict is for the side that moved, and counts the winner's own moves.\n\
                 A ~ marks an estimate, where the solver did not finish. The rest is exact.\n"
            }
            (false, false) => "This board is not solved, so each verdict is an estimate.\n",
        }
    }

    /// A move's mark and verdict. Its advice stands beside them or, if that is too long, beneath.
    fn verdict_line(&self, index: usize, width: usize) -> String {
        let reviewed: &ReviewedMove = &self.plies[index];
        let (side, name) = (reviewed.before.turn(), reviewed.before.move_name(reviewed.choice));
        let (mark, verdict) = (reviewed.annotation.mark_word(), reviewed.annotation.played);
        let flag: &str = match reviewed.annotation.is_exact() {
            _ if !self.is_mixed() => "",
            true => " ",
            false => "~",
        };
        let start: String = format!("{:>3}. {side} {name:<9} {flag}{mark:<8} {verdict:<width$}", index + 1);
        match format!("{start} {}", reviewed.advice()).trim_end() {
            line if line.len() <= PARAGRAPH_WIDTH => format!("{line}\n"),
            _ => format!("{}\n{}", start.trim_end(), paragraph(&reviewed.advice(), EXPLANATION_INDENT)),
        }
    }

    /// Each move's verdict, with what there is to say beneath it, and then how to read any board in that.
    fn move_list(&self, detail: Detail) -> String {
        let verdict_widths = self.plies.iter().map(|reviewed| reviewed.annotation.played.to_string().len());
        let width: usize = verdict_widths.fold(VERDICT_WIDTH, usize::max);
        let (mut text, mut keys) = (String::new(), BTreeSet::<&String>::new());
        for (index, reviewed) in self.plies.iter().enumerate() {
            text += &self.verdict_line(index, width);
            match &reviewed.explanation {
                Some(explanation) if detail == Detail::Full => {
                    text += &reviewed.explanation_text(explanation);
                    keys.extend(explanation.told().filter_map(Reason::drawing).map(|(_, key)| key));
                }
                Some(Explanation { reason, .. }) if reviewed.before.game().has_themes() => {
                    text += &paragraph(&reason.sentence, EXPLANATION_INDENT);
                    if let Some((drawing, key)) =
                        reason.drawing().filter(|_| self.turning_point == Some(index))
                    {
                        text += &paragraph(drawing, EXPLANATION_INDENT);
                        keys.insert(key);
                    }
                }
                _ => {}
            }
            if let Some(ending) = self.ending.as_ref().filter(|_| index + 2 == self.plies.len()) {
                text += &paragraph(&ending.sentence, EXPLANATION_INDENT);
            }
        }
        text.extend(keys.into_iter().map(|key| format!("\n{}", paragraph(key, 0))));
        text
    }

    /// Whether `Detail::Full` has more to tell.
    pub fn has_lines(&self) -> bool {
        self.plies.iter().any(|reviewed| reviewed.explanation.is_some())
    }

    pub fn to_text(&self, detail: Detail) -> String {
        match detail {
            _ if self.plies.is_empty() => "There are no moves to review.\n".into(),
            Detail::Summary => self.lead(),
            _ => format!("{}\n{}{}\n{}", self.lead(), self.legend(), self.move_list(detail), self.chart()),
        }
    }
}
