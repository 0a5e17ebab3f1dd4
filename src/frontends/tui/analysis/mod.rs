//! The analysis board, which is also the review of a game. The coach works through the tree one
//! question at a time, those in view first, so no key waits for it.

mod coaching;
mod keys;

use super::selection::Selection;
use super::services::Services;
use super::tree::{Node, NodeId, ROOT, Tree};
use crate::abi::layout::Verdict;
use crate::abi::{Board, Explanation, Move, Reason, Session, Side};
use crate::app::formats::game_file::FoundGame;
use crate::app::review::Review;
use crate::core::verdict::Mark;
use coaching::Question;
use crossterm::event::KeyCode;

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

pub struct Analysis {
    pub tree: Tree,
    /// From the root to the end of the line in view.
    pub line: Vec<NodeId>,
    /// The position in view, as an index into `line`.
    pub at: usize,
    /// As it was loaded: its players, and any moves that only lead to the root.
    pub game: Session,
    /// How many of the game's moves lie before the root, because their order is a guess.
    guessed_moves: usize,
    /// Whether it was opened on a game of the user's, rather than on a position.
    pub is_review: bool,
    /// Of the main line, once each of its moves has been judged.
    pub review: Option<Review>,
    pub selection: Selection,
    pub pointing: Pointing,
    pub shows_verdicts: bool,
    pub shows_threats: bool,
    /// Whether the position's plan is told even where the move has a reason.
    pub prefers_plan: bool,
    pub message: String,
    /// Whether to start a game from here.
    pub is_asking: bool,
    /// What the coach is working on.
    question: Option<Question>,
    /// A key that needs an answer that the coach has yet to give. Any other key replaces it.
    deferred: Option<KeyCode>,
}

impl Analysis {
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
        let start: Board = if guessed_moves > 0 { *game.board() } else { game.start() };
        let tree = Tree::new(start, &game.moves()[guessed_moves..]);
        let line: Vec<NodeId> = tree.line_through(ROOT);
        Self {
            at: line.len() - 1,
            tree,
            line,
            game,
            guessed_moves,
            is_review: false,
            review: None,
            selection: Selection::in_middle(&start),
            pointing: Pointing::Nothing,
            shows_verdicts: true,
            shows_threats: false,
            prefers_plan: false,
            message: String::new(),
            is_asking: false,
            question: None,
            deferred: None,
        }
    }

    pub fn node(&self) -> &Node {
        &self.tree[self.line[self.at]]
    }

    pub fn board(&self) -> &Board {
        &self.node().board
    }

    pub fn has_players(&self) -> bool {
        !self.game.name(Side::X).is_empty()
    }

    /// The move that the line in view goes on with.
    pub fn next_move(&self) -> Option<NodeId> {
        self.line.get(self.at + 1).copied()
    }

    /// The move under discussion: the next or, at the end of a line, the last.
    pub fn subject(&self) -> Option<NodeId> {
        self.next_move().or((self.at > 0 && !self.board().is_over()).then(|| self.line[self.at]))
    }

    /// Where the line in view leaves the main line, if it does.
    pub fn branch_point(&self) -> Option<usize> {
        self.line.iter().zip(self.tree.onwards(ROOT)).position(|(&seen, main)| seen != main).map(|at| at - 1)
    }

    /// A reviewed move's verdicts come first, since they have hindsight.
    pub fn verdicts(&self) -> Option<&[Verdict]> {
        let reviewed = self.next_move().and_then(|next| self.tree[next].step.as_ref());
        reviewed.map(|step| step.annotation.verdicts()).or(self.node().hints.as_deref())
    }

    /// Why the move under discussion is wrong or, if there is a theme to that, right.
    pub fn move_reason(&self) -> Option<&Reason> {
        let subject: &Node = &self.tree[self.subject().filter(|_| !self.prefers_plan)?];
        let reason: &Reason = &subject.explanation.as_ref()?.reason;
        let is_mistake: bool = subject.mark() == Some(Mark::Mistake);
        (is_mistake || reason.theme.is_some() && self.next_move().is_some()).then_some(reason)
    }

    /// The position before the loser's last move, while the end of the game is in view.
    fn hopeless_turn(&self) -> Option<NodeId> {
        self.review.as_ref()?.hopeless_turn?;
        (self.board().is_over() && self.branch_point().is_none()).then(|| self.line[self.at - 2])
    }

    /// Why the game in view could no longer be saved.
    pub fn ending(&self) -> Option<&Reason> {
        Some(&self.tree[self.hopeless_turn()?].plan.as_ref()?.reason).filter(|why| why.theme.is_some())
    }

    /// For a mistake, the theme of the other of its two lines.
    pub fn contrast(&self) -> Option<&Reason> {
        self.move_reason().and(self.tree[self.subject()?].explanation.as_ref()?.contrast.as_ref())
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
        lines.retain(|line| self.shows_verdicts && !line.moves.is_empty());
        lines
    }

    /// Steps along the line in view. Going back past the start of a side line leaves it.
    fn go_to(&mut self, at: usize) {
        self.at = at.min(self.line.len() - 1);
        self.line = self.tree.line_through(self.next_move().unwrap_or(self.line[self.at]));
    }

    fn show(&mut self, node: NodeId) {
        self.line = self.tree.line_through(node);
        self.at = self.tree[node].board.plies() - self.tree[ROOT].board.plies();
    }

    /// Shows the position in which a move is played.
    fn show_before(&mut self, node: NodeId) {
        self.show(node);
        self.at -= 1;
    }

    fn play(&mut self, choice: Move) {
        match self.tree.play(self.line[self.at], choice) {
            Ok(node) => self.show(node),
            Err(reason) => self.message = reason,
        }
    }

    /// The game as it would be after this line. Where that is its own, its later moves can be redone.
    fn game_after(&self, line: &[NodeId]) -> Session {
        let own: usize = line.iter().filter(|&&node| self.tree[node].is_own).count();
        let mut game: Session = self.game.clone();
        game.seek(self.guessed_moves + own);
        for &node in &line[own + 1..] {
            game.play(self.tree[node].choice).expect("the tree's moves are legal");
        }
        game
    }
}
