//! From the stones on a board to a position, by asking the assembly which readings are possible.

use super::{Reader, Reading, Source};
use crate::abi::{Board, Cell, Impossible, Side};

const NO_ORDER: &str = "no order of alternating moves leads to this board without ending the game sooner";

pub(super) fn cells_of(owners: impl Iterator<Item = Option<Side>>) -> Vec<Cell> {
    owners.map(|owner| Cell { owner, ..Cell::default() }).collect()
}

/// The side to move if X began, or None if the sides cannot have taken turns.
pub(super) fn turn_of(empty: &Board, cells: &[Cell]) -> Option<Side> {
    Side::BOTH.into_iter().find(|&turn| empty.with_cells(cells, turn, 0).err() != Some(Impossible::Counts))
}

/// Fills in an empty board, or says why that cannot be.
pub(super) fn set_up(empty: &Board, cells: &[Cell], turn: Side, plies: u32) -> Result<Board, String> {
    empty.with_cells(cells, turn, plies).map_err(|impossible| explain(impossible, empty, cells, turn))
}

fn explain(impossible: Impossible, empty: &Board, cells: &[Cell], turn: Side) -> String {
    let [x, o] = Side::BOTH.map(|side| cells.iter().filter(|cell| cell.owner == Some(side)).count());
    match (impossible, turn_of(empty, cells)) {
        (Impossible::Floating, _) => "a stone is floating above an empty cell".into(),
        (Impossible::Counts, Some(actual)) => format!(
            "impossible counts: with {x} of the first player's stones and {o} of the second's, it is {actual}'s turn"
        ),
        (Impossible::Counts, None) => format!(
            "impossible counts: the first player (X) has {x} stones and the second (O) has {o}, but they take turns"
        ),
        (Impossible::PlayAfterWin, _) => {
            format!("{turn} already has a winning line, so {} cannot have moved since", turn.other())
        }
        (Impossible::Order, _) => NO_ORDER.into(),
    }
}

/// A warning, if it is certain that no game reaches a board which is otherwise in order.
pub fn doubt(board: &Board) -> Option<String> {
    (board.game().has_gravity() && board.history().is_err())
        .then(|| format!("{NO_ORDER}: are the two sides swapped?"))
}

/// Stones in reading order, of a game that X is known to have begun.
pub fn begun_by_x(empty: &Board, owners: impl Iterator<Item = Option<Side>>) -> Result<Board, String> {
    let cells: Vec<Cell> = cells_of(owners);
    let stones: usize = cells.iter().filter(|cell| cell.owner.is_some()).count();
    set_up(empty, &cells, Side::after(stones as u32), 0)
}

/// A board with moves that lead to it, where they can be found.
pub(super) fn with_history(board: Board) -> Result<Reading, String> {
    let moves = match board.game().has_gravity() {
        true => board.history().map_err(|_| NO_ORDER)?.unwrap_or_default(),
        false => Vec::new(),
    };
    Ok(Reading { board, moves, source: Source::Board, began: Side::X, note: None })
}

impl Reader {
    /// Stones in reading order, where either side may have begun. X did, unless the counts or
    /// `to_move` say otherwise.
    pub fn read_stones(&self, owners: &[Option<Side>]) -> Result<Reading, String> {
        let as_drawn: Vec<Cell> = cells_of(owners.iter().copied());
        let swapped: Vec<Cell> = cells_of(owners.iter().map(|owner| owner.map(Side::other)));
        let allows = |turn: &Side| self.to_move.is_none_or(|wanted| wanted == *turn);
        let if_x_began: Option<Side> = turn_of(&self.empty, &as_drawn);
        let if_o_began: Option<Side> = turn_of(&self.empty, &swapped).map(Side::other);

        match (if_x_began.filter(allows), if_o_began.filter(allows)) {
            (None, Some(turn)) => {
                let board: Board = (self.empty.with_cells(&swapped, turn.other(), 0))
                    .map_err(|impossible| explain(impossible, &self.empty, &as_drawn, turn))?;
                let note: Option<String> = (self.to_move.is_none())
                    .then(|| format!("O has more stones, so assuming that O began and {turn} is to move"));
                Ok(Reading { began: Side::O, note, ..with_history(board)? })
            }
            (None, None) if if_x_began.is_none() && if_o_began.is_some() => {
                Err("impossible counts: O has more stones, so it is X's turn".into())
            }
            (turn, also_possible) => {
                let turn: Side = turn.or(self.to_move).unwrap_or(Side::X);
                set_up(&self.empty, &as_drawn, turn, 0).and_then(with_history).map_err(|cause| {
                    let if_o = Self { to_move: also_possible, ..*self };
                    match also_possible.is_some()
                        && if_o.to_move != self.to_move
                        && if_o.read_stones(owners).is_ok()
                    {
                        true => format!("{cause}; if O began, say so with --to-move o"),
                        false => cause,
                    }
                })
            }
        }
    }
}
