//! A map on the analysis board, and the game that is played out by it.

use super::AnalysisPage;
use crate::abi::{Board, MappedMove, Move, Reason};
use crate::app::study::tree::NodeId;
use crate::core::verdict::Mark;

/// A map, and the position for which it was found.
pub struct Following {
    pub strategy: MappedMove,
    /// What its special cells are for.
    pub specials: String,
    from: NodeId,
}

impl Following {
    fn of(reason: &Reason, from: NodeId) -> Option<Self> {
        Some(Self { strategy: reason.strategy?, specials: reason.specials.clone(), from })
    }

    /// What it plays on a board of a game that has kept to it, if it is its owner's turn.
    fn move_on(&self, board: &Board, is_first: bool) -> Option<Move> {
        let position = board.grid().filter(|_| !board.is_over() && board.turn() == self.strategy.side())?;
        let first: Option<usize> = self.strategy.column().filter(|_| is_first);
        Some(first.unwrap_or_else(|| self.strategy.map().column_in(&position)) as Move)
    }
}

impl AnalysisPage {
    /// Shows the map that the coach speaks of, or else the position's own. Returns false if that is
    /// still being sought.
    pub(super) fn take_up_map(&mut self) -> bool {
        let here: NodeId = self.line[self.at];
        if !self.board().game().has_themes() || !self.board().shape().has_maps() {
            self.message = "There are maps only in Connect Four, on boards up to 8x7 or 9x6.".into();
            return true;
        }
        let subject: Option<NodeId> = self.subject().filter(|_| !self.prefers_plan);
        if subject.is_some_and(|node| self.tree[node].explanation.is_none()) {
            return false;
        }
        let following: Option<Following> = match subject.and_then(|node| self.map_of_move(node)) {
            Some(following) => Some(following),
            None if self.board().is_over() => None,
            None => match &self.node().plan {
                Some(plan) => Following::of(&plan.reason, here),
                None => return false,
            },
        };
        match &following {
            Some(following) => self.study.show(following.from),
            None if self.board().is_over() => self.message = "The game is over here.".into(),
            None => {
                self.message =
                    "No single map was found here. `connect4 strategy` gives a tree of them.".into()
            }
        }
        self.following = following;
        true
    }

    /// The map in the reason for a move, or else in a mistake's contrast.
    fn map_of_move(&self, node: NodeId) -> Option<Following> {
        let said = self.tree[node].explanation.as_ref()?;
        let mut reasons = self.move_reason().into_iter().chain(said.contrast.as_ref());
        let reason: &Reason = reasons.find(|reason| reason.strategy.is_some())?;
        let is_mistake: bool = self.tree[node].mark() == Some(Mark::Mistake);
        let is_instead: bool = is_mistake && reason.strategy?.side() != self.tree[node].board.turn();
        Following::of(reason, if is_instead { self.tree[node].parent? } else { node })
    }

    /// The map that is shown, while the line in view has kept to it.
    pub fn followed_map(&self) -> Option<&Following> {
        let following: &Following = self.following.as_ref()?;
        let start: usize = self.line[..=self.at].iter().position(|&node| node == following.from)?;
        let keeps_to_it = |at: usize| {
            let due: Option<Move> = following.move_on(&self.tree[self.line[at]].board, at == start);
            due.is_none_or(|due| due == self.tree[self.line[at + 1]].choice)
        };
        (start..self.at).all(keeps_to_it).then_some(following)
    }

    /// What that map plays here, if it is its owner's turn.
    pub fn map_move(&self) -> Option<Move> {
        let following: &Following = self.followed_map()?;
        following.move_on(self.board(), self.line[self.at] == following.from)
    }

    /// Whether the position in view is the one before the move that the map begins with.
    pub fn is_before_map(&self) -> bool {
        self.following
            .as_ref()
            .is_some_and(|map| map.from == self.line[self.at] && map.strategy.column().is_some())
    }
}
