//! A game under analysis: its tree of moves, the place in view, and what the coach has said so far.

mod schedule;
pub mod tree;

use super::review::Review;
use crate::abi::layout::Verdict;
use crate::abi::{Board, Reason, Session};
use schedule::Task;
use tree::{Node, NodeId, ROOT, Tree};

pub struct Study {
    pub tree: Tree,
    /// From the root to the end of the line in view.
    pub line: Vec<NodeId>,
    /// The position in view, as an index into `line`.
    pub at: usize,
    /// As it was loaded: its players, and any moves that only lead to the root.
    pub game: Session,
    /// How many of the game's moves lie before the root, because their order is a guess.
    guessed_moves: usize,
    /// Of the main line, once each of its moves has been judged.
    pub review: Option<Review>,
    /// What the coach is working on.
    task: Option<Task>,
}

impl Study {
    /// At the end of the game.
    pub fn new(game: Session, guessed_moves: usize) -> Self {
        let start: Board = if guessed_moves > 0 { *game.board() } else { game.start() };
        let tree = Tree::new(start, &game.moves()[guessed_moves..]);
        let line: Vec<NodeId> = tree.line_through(ROOT);
        Self { at: line.len() - 1, tree, line, game, guessed_moves, review: None, task: None }
    }

    pub fn node(&self) -> &Node {
        &self.tree[self.line[self.at]]
    }

    pub fn board(&self) -> &Board {
        &self.node().board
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
        let reviewed = self.next_move().and_then(|next| self.tree[next].reviewed.as_ref());
        reviewed.map(|reviewed| reviewed.annotation.verdicts()).or(self.node().hints.as_deref())
    }

    /// The position before the loser's last move, while the end of the game is in view.
    fn hopeless_turn(&self) -> Option<NodeId> {
        self.review.as_ref()?.hopeless_turn?;
        (self.board().is_over() && self.branch_point().is_none()).then(|| self.line[self.at - 2])
    }

    /// Why the game in view could no longer be saved.
    pub fn ending(&self) -> Option<&Reason> {
        Some(&self.tree[self.hopeless_turn()?].plan.as_ref()?.reason).filter(|why| why.is_proof())
    }

    /// Steps along the line in view. Going back past the start of a side line leaves it.
    pub fn go_to(&mut self, at: usize) {
        self.at = at.min(self.line.len() - 1);
        self.line = self.tree.line_through(self.next_move().unwrap_or(self.line[self.at]));
    }

    pub fn show(&mut self, node: NodeId) {
        self.line = self.tree.line_through(node);
        self.at = self.tree[node].board.plies() - self.tree[ROOT].board.plies();
    }

    /// Shows the position in which a move is played.
    pub fn show_before(&mut self, node: NodeId) {
        self.show(node);
        self.at -= 1;
    }

    /// The game as it would be after this line. Where that is its own, its later moves can be redone.
    pub fn game_after(&self, line: &[NodeId]) -> Session {
        let own: usize = line.iter().filter(|&&node| self.tree[node].is_own).count();
        let mut game: Session = self.game.clone();
        game.seek(self.guessed_moves + own);
        for &node in &line[own + 1..] {
            game.play(self.tree[node].choice).expect("the tree's moves are legal");
        }
        game
    }
}
