//! The analysis board, which is also the review of a game.

mod following;
mod keys;

pub use following::Following;

use super::selection::Selection;
use super::services::Services;
use crate::abi::{Explanation, Move, Reason, Session, Side};
use crate::app::study::Study;
use crate::app::study::tree::{Node, NodeId, ROOT};
use crate::app::thinker::Thought;
use crate::core::verdict::Mark;
use crate::formats::game_file::FoundGame;
use crossterm::event::KeyCode;
use std::ops::{Deref, DerefMut};

/// What steers the selection. While nothing does, it is hidden, and the arrows step through moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointing {
    Nothing,
    Mouse,
    Keys,
}

/// A line of play that the coach gives, for the user to click into.
pub struct Suggestion {
    pub label: String,
    pub from: NodeId,
    pub moves: Vec<Move>,
}

pub struct AnalysisPage {
    study: Study,
    /// Whether it was opened on a game of the user's, rather than on a position.
    pub is_review: bool,
    pub selection: Selection,
    pub pointing: Pointing,
    pub shows_verdicts: bool,
    pub shows_threats: bool,
    /// Whether the position's plan is told even where the move has a reason.
    pub prefers_plan: bool,
    /// The map that was asked for. It shows wherever the line in view has kept to it.
    following: Option<Following>,
    pub message: String,
    /// How often the page of the coach's words has been turned.
    pub page: isize,
    /// Whether to start a game from here.
    pub is_asking: bool,
    /// A key that needs an answer that the coach has yet to give. Any other key replaces it.
    deferred: Option<KeyCode>,
}

impl Deref for AnalysisPage {
    type Target = Study;

    fn deref(&self) -> &Study {
        &self.study
    }
}

impl DerefMut for AnalysisPage {
    fn deref_mut(&mut self) -> &mut Study {
        &mut self.study
    }
}

impl AnalysisPage {
    /// Shows a game after `at` of its moves.
    pub fn review(game: Session, at: usize, services: &mut Services) -> Self {
        let mut analysis = Self { is_review: true, ..Self::new(game, 0) };
        analysis.go_to(at);
        analysis.think(services);
        analysis
    }

    /// Shows the last position of whatever was read.
    pub fn of(found: FoundGame, services: &mut Services) -> Self {
        let guessed_moves: usize = if found.is_from_board { found.session.moves().len() } else { 0 };
        let swapped: Option<String> =
            (found.began == Side::O).then(|| "the side that began is shown as X".into());
        let notes: Vec<String> = found.note.into_iter().chain(swapped).collect();
        let mut analysis = Self::new(found.session, guessed_moves);
        if !notes.is_empty() {
            analysis.message = format!("Note: {}.", notes.join("; "));
        }
        analysis.think(services);
        analysis
    }

    fn new(game: Session, guessed_moves: usize) -> Self {
        Self {
            selection: Selection::in_middle(game.board()),
            study: Study::new(game, guessed_moves),
            is_review: false,
            pointing: Pointing::Nothing,
            shows_verdicts: true,
            shows_threats: false,
            prefers_plan: false,
            following: None,
            message: String::new(),
            page: 0,
            is_asking: false,
            deferred: None,
        }
    }

    fn think(&mut self, services: &mut Services) {
        self.study.think(&mut services.thinker);
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        self.study.receive(thought);
        if let Some(key) = self.deferred.take() {
            self.message.clear();
            self.navigate(key);
        }
        self.think(services);
    }

    /// Whether the position in view is the one in which the game was given up.
    pub fn is_at_resignation(&self) -> bool {
        self.game.resigned().is_some() && self.node().is_own && self.at == self.game.moves().len()
    }

    pub fn has_players(&self) -> bool {
        !self.game.name(Side::X).is_empty()
    }

    /// Why the move under discussion is wrong or, if that can be shown, right.
    pub fn move_reason(&self) -> Option<&Reason> {
        let subject: &Node = &self.tree[self.subject().filter(|_| !self.prefers_plan)?];
        let reason: &Reason = &subject.explanation.as_ref()?.reason;
        let is_mistake: bool = subject.mark() == Some(Mark::Mistake);
        (is_mistake || reason.is_proof() && self.next_move().is_some()).then_some(reason)
    }

    /// For a mistake, the reason of the other of its two lines, if that is more than an example.
    pub fn contrast(&self) -> Option<&Reason> {
        self.move_reason().and(self.tree[self.subject()?].explanation.as_ref()?.told().nth(1))
    }

    /// The two lines of a mistake, or else the best line from here.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let here: NodeId = self.line[self.at];
        let best = |from: NodeId, moves: &[Move]| Suggestion {
            label: "Best line".into(),
            from,
            moves: moves.into(),
        };
        let mistake: Option<(NodeId, &Explanation)> = self
            .subject()
            .filter(|&node| self.tree[node].mark() == Some(Mark::Mistake) && !self.prefers_plan)
            .and_then(|node| Some((node, self.tree[node].explanation.as_ref()?)));
        let mut lines: Vec<Suggestion> = match mistake {
            Some((node, said)) => vec![
                Suggestion { label: "Punished by".into(), from: node, moves: said.line.clone() },
                Suggestion {
                    label: "Better".into(),
                    ..best(self.tree[node].parent.unwrap_or(ROOT), &said.better_line)
                },
            ],
            None => self.node().plan.iter().map(|plan| best(here, &plan.line)).collect(),
        };
        lines.retain(|line| self.shows_verdicts && self.followed_map().is_none() && !line.moves.is_empty());
        lines
    }

    fn play(&mut self, choice: Move) {
        match self.study.tree.play(self.study.line[self.study.at], choice) {
            Ok(node) => self.show(node),
            Err(reason) => self.message = reason,
        }
    }
}
