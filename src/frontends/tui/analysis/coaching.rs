//! What to ask the coach next, and where its answers go.

use super::Analysis;
use crate::abi::layout::Annotation;
use crate::abi::{Board, Session};
use crate::app::review::{Review, Step};
use crate::frontends::tui::services::Services;
use crate::frontends::tui::thinker::{Thinker, Thought};
use crate::frontends::tui::tree::{Node, NodeId, ROOT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Hints(NodeId),
    /// Of the move that led there.
    Step(NodeId),
    Explanation(NodeId),
    Plan(NodeId),
}

impl Analysis {
    /// Sets the coach to the most urgent question, unless it is at that already.
    pub(super) fn think(&mut self, services: &mut Services) {
        self.sum_up();
        let question: Option<Question> = self.most_urgent();
        if std::mem::replace(&mut self.question, question) != question {
            services.thinker.cancel();
            question.into_iter().for_each(|question| self.ask(question, &mut services.thinker));
        }
    }

    /// For when another screen has had the coach.
    pub fn resume(&mut self, services: &mut Services) {
        self.question = None;
        self.think(services);
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match (self.question.take(), thought) {
            (Some(Question::Hints(node)), Thought::Hints(hints)) => self.tree[node].hints = Some(hints),
            (Some(Question::Step(node)), Thought::Step(step)) => {
                (self.tree[node].explanation, self.tree[node].step) = (step.explanation.clone(), Some(*step))
            }
            (Some(Question::Explanation(node)), Thought::Explanation(said)) => {
                self.tree[node].explanation = Some(said)
            }
            (Some(Question::Plan(node)), Thought::Plan(plan)) => self.tree[node].plan = Some(plan),
            _ => {}
        }
        self.sum_up();
        if let Some(key) = self.deferred.take() {
            self.message.clear();
            self.navigate(key);
        }
        self.think(services);
    }

    fn most_urgent(&self) -> Option<Question> {
        let (here, board): (NodeId, &Board) = (self.line[self.at], self.board());
        if !board.is_over() && self.verdicts().is_none() {
            return Some(Question::Hints(here));
        }
        let subject: Option<NodeId> = self.subject();
        let is_unexplained =
            |&node: &NodeId| self.tree[node].step.is_some() && self.tree[node].explanation.is_none();
        let plan: Option<Question> =
            (!board.is_over() && self.node().plan.is_none()).then_some(Question::Plan(here));
        // An estimate waits for those of all later moves, which is too long for the plan to wait.
        (plan.filter(|_| !board.is_solved()))
            .or_else(|| self.judge(subject?))
            .or(subject.filter(is_unexplained).map(Question::Explanation))
            .or(plan)
            .or(self.hopeless_turn().filter(|&node| self.tree[node].plan.is_none()).map(Question::Plan))
            .or_else(|| self.line[1..].iter().rev().find_map(|&node| self.judge(node)))
            .or_else(|| self.tree.moves().into_iter().rev().find_map(|node| self.judge(node)))
    }

    /// The next question on the way to judging a move. An estimate builds on that of the reply.
    fn judge(&self, node: NodeId) -> Option<Question> {
        let unjudged = self.tree.onwards(node).take_while(|&node| self.tree[node].step.is_none());
        let needed: usize = if self.tree[self.tree[node].parent?].board.is_solved() { 1 } else { usize::MAX };
        unjudged.take(needed).last().map(Question::Step)
    }

    fn ask(&self, question: Question, thinker: &mut Thinker) {
        let (Question::Hints(id) | Question::Step(id) | Question::Explanation(id) | Question::Plan(id)) =
            question;
        let node: &Node = &self.tree[id];
        let (board, before, choice) = (node.board, self.tree[node.parent.unwrap_or(ROOT)].board, node.choice);
        let annotation_of = |id: NodeId| self.tree[id].step.as_ref().map(|step| step.annotation);
        match question {
            Question::Hints(_) => thinker.think(move |scorer| board.hints(scorer).map(Thought::Hints)),
            Question::Plan(_) => thinker.think(move |scorer| board.plan(scorer).map(Thought::Plan)),
            Question::Step(_) => {
                let reply: Option<Annotation> = node.children.first().copied().and_then(annotation_of);
                thinker.think(move |scorer| {
                    Step::of(&before, choice, reply.as_ref(), scorer).map(Box::new).map(Thought::Step)
                })
            }
            Question::Explanation(_) => {
                let annotation: Annotation = annotation_of(id).expect("the move has been judged");
                thinker.think(move |scorer| before.explain(&annotation, scorer).map(Thought::Explanation))
            }
        }
    }

    /// Keeps the review in step with the main line, which only changes at its end.
    fn sum_up(&mut self) {
        let main: Vec<NodeId> = self.tree.line_through(ROOT);
        self.review.take_if(|review| review.steps.len() + 1 != main.len());
        if self.review.is_none() && main[1..].iter().all(|&node| self.tree[node].step.is_some()) {
            let steps: Vec<Step> = main.iter().filter_map(|&node| self.tree[node].step.clone()).collect();
            let game: Session = self.game_after(&main);
            self.review = Some(Review::from_steps(&game, steps));
        }
    }
}
