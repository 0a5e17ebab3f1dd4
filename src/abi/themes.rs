//! Threats, plans and explanations. Each call that takes a scorer gives None if that was stopped.

use super::layout::{self, Annotation, MAX_THREATS, MAX_VERDICTS, Place, Text, Variation};
use super::scorer::{Scorer, with_scorer};
use super::words::written;
use super::{Board, MappedMove, Move, Side, Sketch, constant_text};
use std::ffi::c_char;
use std::mem;

procedures! {
    pub fn list_threats(board: *const layout::Board, side: u32, threats: *mut layout::Threat) -> u32;
    pub fn find_plan(board: *const layout::Board, plan: *mut layout::Reason, scorer: *const layout::Scorer) -> u32;
    pub fn explain_move(board: *const layout::Board, annotation: *const Annotation, explanation: *mut layout::Explanation, scorer: *const layout::Scorer) -> u32;
    pub safe fn theme_name(theme: u32) -> *const c_char;
    pub safe fn theme_summary(theme: u32) -> *const c_char;
    pub fn write_moves(text: *mut Text, board: *const layout::Board, moves: *const Move, count: u32, first_side: u32);
    pub fn write_threats(text: *mut Text, board: *const layout::Board, side: u32);
    pub fn write_reason(text: *mut Text, board: *const layout::Board, reason: *const layout::Reason);
    pub fn write_example(text: *mut Text, board: *const layout::Board, reason: *const layout::Reason);
    pub fn write_specials(text: *mut Text, reason: *const layout::Reason);
    pub fn wrap_words(bytes: *mut u8, length: usize, width: usize);
    pub fn write_plan(text: *mut Text, board: *const layout::Board, plan: *const layout::Reason);
}

/// One of the themes of docs/coach.md.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Theme(pub(super) u32);

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> {
        (layout::THEME_NONE + 1..layout::THEME_COUNT).map(Self)
    }

    /// Case does not matter, and a blank or `_` may stand for `-`.
    pub fn named(name: &str) -> Option<Self> {
        let name: String = name.trim().replace([' ', '_'], "-");
        Self::all().find(|theme| theme.name().eq_ignore_ascii_case(&name))
    }

    pub fn name(self) -> &'static str {
        // SAFETY: every theme has a constant name.
        unsafe { constant_text(theme_name(self.0)) }
    }

    pub fn summary(self) -> &'static str {
        // SAFETY: every theme has a constant summary.
        unsafe { constant_text(theme_summary(self.0)) }
    }

    /// Whether it can explain a right move that takes a search to find.
    pub fn is_for_puzzles(self) -> bool {
        self.0 >= layout::THEME_DOUBLE_THREAT
    }
}

/// An empty cell that would complete a line for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub side: Side,
    pub place: Place,
    pub playable: bool,
    /// Whether the other side must play beneath it, if all the other columns fill first.
    pub favoured: bool,
}

/// What a reason rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Its theme, which the defender cannot avoid.
    Forced,
    Map,
    /// The solver's word: the move has to be remembered.
    Memory,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Map => "map",
            Self::Memory => "memory",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// None for an estimate, or an example.
    pub basis: Option<Basis>,
    /// The theme of its line, whatever the basis is.
    pub theme: Option<Theme>,
    /// Whether the theme holds against every defence, and not only in the best line.
    pub forced: bool,
    pub cells: Vec<Place>,
    pub sentence: String,
    /// The end of that, if it tells of a map's special cells.
    pub specials: String,
    /// The theme in words, for a reason that has to be remembered.
    pub example: Option<String>,
    /// Its map, even where a forced sequence is told instead.
    pub strategy: Option<MappedMove>,
    pub sketch: Option<Sketch>,
}

impl Reason {
    /// Whether a person can follow it against every defence.
    pub fn is_proof(&self) -> bool {
        matches!(self.basis, Some(Basis::Forced | Basis::Map))
    }

    /// Its board in several lines, and a paragraph on how to read that.
    pub fn drawing(&self) -> Option<&(String, String)> {
        self.sketch.as_ref()?.drawing.as_ref()
    }
}

/// What is behind a position's verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub reason: Reason,
    /// The reason's sentence, after the result: "Plan (X wins): ...".
    pub statement: String,
    pub line: Vec<Move>,
    /// Whether the line is perfect play to the end of the game, and not an estimate.
    pub exact: bool,
}

/// Why a move is wrong, or why it is right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub reason: Reason,
    /// For a mistake, what there is to say of the other of its two lines, if anything.
    pub contrast: Option<Reason>,
    /// From the position after the move.
    pub line: Vec<Move>,
    /// From the position before it; empty unless it is a mistake.
    pub better_line: Vec<Move>,
    /// For a mistake, the move and the map that punish it, whatever its reason is.
    pub punishment: Option<MappedMove>,
}

impl Explanation {
    /// The reason's example, unless the contrast has something better to show.
    pub fn example(&self) -> Option<&String> {
        self.reason.example.as_ref().filter(|_| self.told().count() == 1)
    }

    /// The reason, and the contrast unless that is only an example.
    pub fn told(&self) -> impl Iterator<Item = &Reason> {
        [&self.reason].into_iter().chain(self.contrast.iter().filter(|contrast| contrast.is_proof()))
    }
}

/// A paragraph as lines that fit a terminal, each indented and ended.
pub fn paragraph(text: &str, indent: usize) -> String {
    let mut bytes: Vec<u8> = text.into();
    // SAFETY: it touches only those bytes.
    unsafe { wrap_words(bytes.as_mut_ptr(), bytes.len(), layout::PARAGRAPH_WIDTH.saturating_sub(indent)) };
    String::from_utf8_lossy(&bytes).lines().map(|line| format!("{:indent$}{line}\n", "")).collect()
}

fn moves_of(line: &Variation) -> Vec<Move> {
    line.moves[..line.length as usize].to_vec()
}

impl Board {
    /// A place's cell, in reading order.
    pub fn cell_at(&self, place: Place) -> usize {
        ((self.0.height - place.row) * self.0.width + place.column - 1) as usize
    }

    /// X's, then O's.
    pub fn threats(&self) -> Vec<Threat> {
        let of_side = |side: Side| {
            let mut threats: Vec<layout::Threat> = vec![layout::Threat::default(); MAX_THREATS / 2];
            // SAFETY: there is room for a threat in every cell.
            let count: u32 = unsafe { list_threats(&self.0, side as u32, threats.as_mut_ptr()) };
            threats.into_iter().take(count as usize).map(move |threat| Threat {
                side,
                place: threat.place,
                playable: threat.playable != 0,
                favoured: threat.favoured != 0,
            })
        };
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }

    /// A side's threats, as a sentence.
    pub fn threat_list(&self, side: Side) -> String {
        // SAFETY: any valid board has threats or none.
        self.written(|text| unsafe { write_threats(text, &self.0, side as u32) })
    }

    /// Moves from this position, with their sides: "X3 O4 X3".
    pub fn line_text(&self, moves: &[Move]) -> String {
        assert!(moves.iter().all(|&choice| usize::from(choice) < self.cell_count()));
        // A pair at a time, since a whole line may not fit in a `Text`.
        let pair_text = |pair: &[Move]| {
            // SAFETY: the moves can be named.
            written(|text| unsafe {
                write_moves(text, &self.0, pair.as_ptr(), pair.len() as u32, self.0.turn)
            })
        };
        moves.chunks(2).map(pair_text).collect::<String>().trim_start().into()
    }

    pub fn plan(&self, scorer: &mut dyn Scorer) -> Option<Plan> {
        assert!(!self.is_over());
        // SAFETY: it holds only numbers.
        let mut plan: layout::Reason = unsafe { mem::zeroed() };
        // SAFETY: the game is not over.
        let found: u32 = with_scorer(scorer, |callback| unsafe { find_plan(&self.0, &mut plan, callback) });
        (found != 0).then(|| Plan {
            reason: self.reason_from(&plan),
            // SAFETY: it is the plan of this board.
            statement: self.written(|text| unsafe { write_plan(text, &self.0, &plan) }),
            line: moves_of(&plan.line),
            exact: plan.exact != 0,
        })
    }

    /// Explains the move of an annotation that was made on this board.
    pub fn explain(&self, annotation: &Annotation, scorer: &mut dyn Scorer) -> Option<Explanation> {
        assert!((1..=MAX_VERDICTS).contains(&(annotation.count as usize)));
        let verdicts = annotation.verdicts[..annotation.count as usize].iter();
        assert!(verdicts.chain([&annotation.best, &annotation.played]).all(|verdict| {
            Move::try_from(verdict.choice).is_ok_and(|choice| self.check_move(choice).is_ok())
        }));
        // SAFETY: it holds only numbers.
        let mut said: layout::Explanation = unsafe { mem::zeroed() };
        // SAFETY: the annotation has verdicts, and every move that it names is legal.
        let found: u32 =
            with_scorer(scorer, |callback| unsafe { explain_move(&self.0, annotation, &mut said, callback) });
        (found != 0).then(|| Explanation {
            reason: self.reason_from(&said.reason),
            contrast: Some(self.reason_from(&said.contrast))
                .filter(|reason| reason.theme.is_some() || reason.is_proof()),
            line: moves_of(&said.line),
            better_line: moves_of(&said.better_line),
            punishment: MappedMove::if_found(&said.punishment),
        })
    }

    /// The reason must be one that the coach has just given on this board.
    pub(super) fn reason_from(&self, reason: &layout::Reason) -> Reason {
        let has_example: bool = reason.basis == layout::BASIS_MEMORY && reason.theme != layout::THEME_NONE;
        Reason {
            basis: match reason.basis {
                layout::BASIS_FORCED => Some(Basis::Forced),
                layout::BASIS_MAP => Some(Basis::Map),
                layout::BASIS_MEMORY => Some(Basis::Memory),
                _ => None,
            },
            // SAFETY: the callers pass only what the coach gave on this board, and it has a theme.
            example: has_example
                .then(|| self.written(|text| unsafe { write_example(text, &self.0, reason) })),
            // SAFETY: its guide is empty, or that of its map.
            specials: self.written(|text| unsafe { write_specials(text, reason) }),
            strategy: MappedMove::if_found(&reason.strategy),
            sketch: Sketch::of(&reason.sketch, self.counts_from_zero()),
            theme: (reason.theme != layout::THEME_NONE).then_some(Theme(reason.theme)),
            forced: reason.forced != 0,
            cells: reason.cells.places[..reason.cells.count as usize].to_vec(),
            // SAFETY: the callers pass only what the coach gave on this board.
            sentence: self.written(|text| unsafe { write_reason(text, &self.0, reason) }),
        }
    }
}
