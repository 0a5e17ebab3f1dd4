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
    Ok(Reading { source: Source::Board, ..Reading::of_moves(board, moves) })
}

/// Whether a stone is above an empty cell.
pub(super) fn floats(empty: &Board, owners: &[Option<Side>]) -> bool {
    empty.with_cells(&cells_of(owners.iter().copied()), Side::X, 0).err() == Some(Impossible::Floating)
}

/// Whether stones could be a board, going by their support and their counts.
pub(super) fn stand(empty: &Board, owners: &[Option<Side>]) -> bool {
    !floats(empty, owners) && starter(empty, owners).is_some()
}

/// The side that began, if the counts allow only one, and otherwise X.
fn starter(empty: &Board, owners: &[Option<Side>]) -> Option<Side> {
    Side::BOTH.into_iter().find(|&began| turn_of(empty, &seen_from(began, owners)).is_some())
}

/// The cells with the side that began as X.
fn seen_from(began: Side, owners: &[Option<Side>]) -> Vec<Cell> {
    cells_of(owners.iter().map(|owner| owner.map(|side| Side::BOTH[usize::from(side != began)])))
}

impl Reader {
    /// For a data set's row, in which a win or the counts show who began, whatever `to_move` says.
    pub(super) fn read_row_of_stones(&self, owners: &[Option<Side>]) -> Result<Reading, String> {
        let shows_turn = |reading: &Reading| reading.board.is_over() || reading.board.turn() == Side::O;
        let with =
            |side: Side| Self { to_move: Some(side), ..*self }.read_stones(owners).ok().filter(shows_turn);
        self.read_stones(owners).or_else(|cause| Side::BOTH.into_iter().find_map(with).ok_or(cause))
    }

    /// Stones in reading order, where either side may have begun. X did, unless the counts or
    /// `to_move` say otherwise.
    pub fn read_stones(&self, owners: &[Option<Side>]) -> Result<Reading, String> {
        let by_count = Side::after(owners.iter().flatten().count() as u32);
        let turn = |began: Side| if began == Side::X { by_count } else { by_count.other() };
        let begun_by = |began: Side| {
            let board: Board =
                (self.empty.with_cells(&seen_from(began, owners), by_count, 0)).map_err(|impossible| {
                    explain(impossible, &self.empty, &seen_from(Side::X, owners), turn(began))
                })?;
            Ok(Reading { began, ..with_history(board)? })
        };
        let note: Option<String> =
            Some("O has more stones, so assuming that O began and X is to move".into());
        match (starter(&self.empty, owners), self.to_move) {
            (Some(Side::O), Some(Side::O)) => {
                Err("impossible counts: O has more stones, so it is X's turn".into())
            }
            (Some(Side::O), None) => begun_by(Side::O).map(|reading| Reading { note, ..reading }),
            (Some(_), Some(side)) => begun_by(if side == by_count { Side::X } else { Side::O }),
            _ => begun_by(Side::X).map_err(|cause: String| match begun_by(Side::O) {
                Ok(_) => format!("{cause}; if O began, say so with --to-move o"),
                Err(_) => cause,
            }),
        }
    }
}
