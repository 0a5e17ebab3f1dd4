//! What to ask the coach next, and where its answers go. It works through the tree one task at a time,
//! those in view first.

use super::Study;
use super::tree::{Node, NodeId, ROOT};
use crate::abi::layout::Annotation;
use crate::abi::{Board, Session};
use crate::app::review::{Review, ReviewedMove};
use crate::app::thinker::{Thinker, Thought};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Hints(NodeId),
    /// Of the move that led there.
    Review(NodeId),
    Explanation(NodeId),
    Plan(NodeId),
}

impl Study {
    /// Sets the coach to the most urgent task, unless it is at that already.
    pub fn think(&mut self, thinker: &mut Thinker) {
        self.sum_up();
        let task: Option<Task> = self.most_urgent();
        if std::mem::replace(&mut self.task, task) != task {
            thinker.cancel();
            task.into_iter().for_each(|task| self.ask(task, thinker));
        }
    }

    /// For when something else has had the thinker.
    pub fn resume(&mut self, thinker: &mut Thinker) {
        self.task = None;
        self.think(thinker);
    }

    /// Files the answer to the present task. `think` then sets the next.
    pub fn receive(&mut self, thought: Thought) {
        match (self.task.take(), thought) {
            (Some(Task::Hints(node)), Thought::Hints(hints)) => self.tree[node].hints = Some(hints),
            (Some(Task::Review(node)), Thought::Review(reviewed)) => {
                (self.tree[node].explanation, self.tree[node].reviewed) =
                    (reviewed.explanation.clone(), Some(*reviewed))
            }
            (Some(Task::Explanation(node)), Thought::Explanation(said)) => {
                self.tree[node].explanation = Some(*said)
            }
            (Some(Task::Plan(node)), Thought::Plan(plan)) => self.tree[node].plan = Some(*plan),
            _ => {}
        }
        self.sum_up();
    }

    fn most_urgent(&self) -> Option<Task> {
        let (here, board): (NodeId, &Board) = (self.line[self.at], self.board());
        if !board.is_over() && self.verdicts().is_none() {
            return Some(Task::Hints(here));
        }
        let subject: Option<NodeId> = self.subject();
        let is_unexplained =
            |&node: &NodeId| self.tree[node].reviewed.is_some() && self.tree[node].explanation.is_none();
        let plan: Option<Task> = (!board.is_over() && self.node().plan.is_none()).then_some(Task::Plan(here));
        // An estimate waits for those of all later moves, which is too long for the plan to wait.
        (plan.filter(|_| !board.is_solved()))
            .or_else(|| self.judge(subject?))
            .or(subject.filter(is_unexplained).map(Task::Explanation))
            .or(plan)
            .or(self.hopeless_turn().filter(|&node| self.tree[node].plan.is_none()).map(Task::Plan))
            .or_else(|| self.line[1..].iter().rev().find_map(|&node| self.judge(node)))
            .or_else(|| self.tree.moves().into_iter().rev().find_map(|node| self.judge(node)))
    }

    /// The next task on the way to judging a move. An estimate builds on that of the reply.
    fn judge(&self, node: NodeId) -> Option<Task> {
        let unjudged = self.tree.onwards(node).take_while(|&node| self.tree[node].reviewed.is_none());
        let needed: usize = if self.tree[self.tree[node].parent?].board.is_solved() { 1 } else { usize::MAX };
        unjudged.take(needed).last().map(Task::Review)
    }

    fn ask(&self, task: Task, thinker: &mut Thinker) {
        let (Task::Hints(id) | Task::Review(id) | Task::Explanation(id) | Task::Plan(id)) = task;
        let node: &Node = &self.tree[id];
        let (board, before, choice) = (node.board, self.tree[node.parent.unwrap_or(ROOT)].board, node.choice);
        let annotation_of = |id: NodeId| self.tree[id].reviewed.as_ref().map(|reviewed| reviewed.annotation);
        match task {
            Task::Hints(_) => thinker.think(move |scorer| board.hints(scorer).map(Thought::Hints)),
            Task::Plan(_) => thinker.think(move |scorer| board.plan(scorer).map(Box::new).map(Thought::Plan)),
            Task::Review(_) => {
                let reply: Option<Annotation> = node.children.first().copied().and_then(annotation_of);
                thinker.think(move |scorer| {
                    ReviewedMove::of(&before, choice, reply.as_ref(), scorer)
                        .map(Box::new)
                        .map(Thought::Review)
                })
            }
            Task::Explanation(_) => {
                let annotation: Annotation = annotation_of(id).expect("the move has been judged");
                thinker.think(move |scorer| {
                    before.explain(&annotation, scorer).map(Box::new).map(Thought::Explanation)
                })
            }
        }
    }

    /// Keeps the review in reviewed with the main line, which only changes at its end.
    fn sum_up(&mut self) {
        let main: Vec<NodeId> = self.tree.line_through(ROOT);
        self.review.take_if(|review| review.plies.len() + 1 != main.len());
        if self.review.is_none() && main[1..].iter().all(|&node| self.tree[node].reviewed.is_some()) {
            let plies: Vec<ReviewedMove> =
                main.iter().filter_map(|&node| self.tree[node].reviewed.clone()).collect();
            let game: Session = self.game_after(&main);
            self.review = Some(Review::from_plies(&game, plies));
        }
    }
}
