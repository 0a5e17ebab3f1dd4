//! Late positions on any board, for a benchmark.

use crate::abi::{Grid, Move};

const POSITIONS: usize = 100;
/// Few enough for any search. Longer lines than four are so seldom made that little is pruned.
const EMPTY_CELLS: usize = 24;
const EMPTY_CELLS_FOR_LONG_LINES: usize = 14;

/// The moves of late positions of random games, which are not over within two plies. They are the
/// same every time.
pub fn late_positions(empty: Grid) -> Vec<Vec<Move>> {
    let cells: usize = empty.width() * empty.height();
    let empty_cells: usize = if empty.shape().connect > 4 { EMPTY_CELLS_FOR_LONG_LINES } else { EMPTY_CELLS };
    let stones: usize = cells.saturating_sub(empty_cells).max(cells / 4);
    let mut seed: u64 = 1;
    (0..POSITIONS).map(|_| empty.longest_quiet_game(stones, &mut seed)).collect()
}
