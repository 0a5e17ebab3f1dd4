//! One move and one map, as the coach gives them.

use super::layout::{self, NO_MOVE};
use super::scorer::{Scorer, with_scorer};
use super::{Board, Grid, Map, Reason, Side, Sketch};

procedures! {
    pub fn find_mapped_move(board: *const layout::Board, side: u32, only: i32, found: *mut layout::MappedMove, scorer: *const layout::Scorer) -> u32;
    pub fn rest_on_map(reason: *mut layout::Reason, board: *const layout::Board);
    pub fn sketch_reason(reason: *mut layout::Reason, board: *const layout::Board);
}

/// A map that holds, with the move that comes before it unless its owner has moved already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MappedMove(layout::MappedMove);

impl MappedMove {
    /// It must be what the assembly gave.
    pub(super) fn if_found(raw: &layout::MappedMove) -> Option<Self> {
        (raw.found != 0).then_some(Self(*raw))
    }

    pub fn side(&self) -> Side {
        Side::BOTH[self.0.side as usize]
    }

    pub fn wins(&self) -> bool {
        self.0.must_win != 0
    }

    pub fn column(&self) -> Option<usize> {
        self.0.column.try_into().ok()
    }

    pub fn map(&self) -> Map {
        Map::on(Grid(self.0.after), self.0.map)
    }
}

impl Board {
    /// A move and a map for the side to move, if it wins or draws and the search finds one. The
    /// outer None says that the scorer was stopped.
    pub fn mapped_move(&self, scorer: &mut dyn Scorer) -> Option<Option<MappedMove>> {
        assert!(!self.is_over());
        let mut found = layout::MappedMove::default();
        // SAFETY: the game is not over.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            find_mapped_move(&self.0, self.0.turn, NO_MOVE, &mut found, callback)
        });
        (finished != 0).then(|| MappedMove::if_found(&found))
    }

    /// A reason that has nothing but a move on this board, and the map after it.
    fn bare_reason(&self, column: usize, map: &Map, must_win: bool) -> layout::Reason {
        assert!(self.grid().and_then(|grid| grid.after(column)) == Some(map.after));
        // SAFETY: it holds only numbers.
        let mut reason: layout::Reason = unsafe { std::mem::zeroed() };
        let (side, must_win, column): (u32, u32, i32) = (self.0.turn, must_win.into(), column as i32);
        reason.strategy =
            layout::MappedMove { found: 1, side, must_win, column, after: map.after.0, map: map.digits };
        reason.basis = layout::BASIS_MAP;
        reason
    }

    /// The words and the picture for a move that does not end the game, and a map that holds after it.
    pub fn reason_for_map(&self, column: usize, map: &Map, must_win: bool) -> Reason {
        assert!(!map.after.is_won());
        let mut reason: layout::Reason = self.bare_reason(column, map, must_win);
        // SAFETY: the map is for this board, on which nobody has a line.
        unsafe { rest_on_map(&mut reason, &self.0) };
        self.reason_from(&reason)
    }

    /// The picture alone, with no four marked, which needs no playing out.
    pub fn sketch_of_map(&self, column: usize, map: &Map) -> Sketch {
        let mut reason: layout::Reason = self.bare_reason(column, map, false);
        // SAFETY: the map is for this board.
        unsafe { sketch_reason(&mut reason, &self.0) };
        Sketch::of(&reason.sketch, false).expect("a map has a sketch")
    }
}
