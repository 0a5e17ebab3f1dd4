//! A game with its side lines, and what the coach has said of each position so far.

use crate::abi::layout::Verdict;
use crate::abi::{Board, Explanation, Move, Plan};
use crate::app::review::ReviewedMove;
use crate::core::verdict::Mark;
use std::iter::successors;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(usize);

pub const ROOT: NodeId = NodeId(0);

/// A position, and the move that led to it.
pub struct Node {
    pub board: Board,
    pub parent: Option<NodeId>,
    /// Meaningless at the root.
    pub choice: Move,
    /// The first goes on with this line, and the others begin side lines.
    pub children: Vec<NodeId>,
    /// Whether the move is one of the game that was loaded.
    pub is_own: bool,
    /// The review of the move.
    pub reviewed: Option<ReviewedMove>,
    pub explanation: Option<Explanation>,
    pub hints: Option<Vec<Verdict>>,
    pub plan: Option<Plan>,
}

/// Nodes that are cut off keep their places, so an id stays valid while the coach works on it.
pub struct Tree(Vec<Node>);

impl Node {
    fn new(board: Board, parent: Option<NodeId>, choice: Move) -> Self {
        Self {
            board,
            parent,
            choice,
            children: Vec::new(),
            is_own: false,
            reviewed: None,
            explanation: None,
            hints: None,
            plan: None,
        }
    }

    pub fn is_miss(&self) -> bool {
        self.reviewed.as_ref().is_some_and(|reviewed| reviewed.annotation.miss().is_some())
    }

    pub fn mark(&self) -> Option<Mark> {
        self.reviewed.as_ref().map(|reviewed| reviewed.annotation.mark())
    }
}

impl Tree {
    /// The moves are legal.
    pub fn new(start: Board, moves: &[Move]) -> Self {
        let mut tree = Self(vec![Node::new(start, None, 0)]);
        moves.iter().fold(ROOT, |parent, &choice| {
            let child: NodeId = tree.play(parent, choice).expect("a game's moves are legal");
            tree[child].is_own = true;
            child
        });
        tree
    }

    /// The position after a move, which is added if it is new.
    pub fn play(&mut self, parent: NodeId, choice: Move) -> Result<NodeId, String> {
        if let Some(&known) = self[parent].children.iter().find(|&&child| self[child].choice == choice) {
            return Ok(known);
        }
        let child = NodeId(self.0.len());
        self.0.push(Node::new(self[parent].board.after(choice)?, Some(parent), choice));
        self[parent].children.push(child);
        Ok(child)
    }

    /// Removes a move, and all that follows it.
    pub fn cut(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent {
            self[parent].children.retain(|&child| child != node);
        }
    }

    /// This node, and those that go on with its line.
    pub fn onwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].children.first().copied())
    }

    /// From the root, through this node, to the end of its line.
    pub fn line_through(&self, node: NodeId) -> Vec<NodeId> {
        let mut line: Vec<NodeId> = successors(self[node].parent, |&node| self[node].parent).collect();
        line.reverse();
        line.extend(self.onwards(node));
        line
    }

    /// Every node but the root, each after its parent.
    pub fn moves(&self) -> Vec<NodeId> {
        let (mut found, mut waiting): (Vec<NodeId>, Vec<NodeId>) = (Vec::new(), self[ROOT].children.clone());
        while let Some(node) = waiting.pop() {
            found.push(node);
            waiting.extend(&self[node].children);
        }
        found
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0]
    }
}
