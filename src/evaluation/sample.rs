//! Long random games on any board: for a benchmark, and for stages that real games do not reach.

use crate::abi::{Grid, Move, random_next};

const POSITIONS: usize = 100;
/// Few enough for any search. Longer lines than four are so seldom made that little is pruned.
const EMPTY_CELLS: usize = 24;
const EMPTY_CELLS_FOR_LONG_LINES: usize = 14;
/// The moves tried for one position. With a short line to make, no game fills a large board.
const TRIES: usize = 2000;
const MOST_TAKEN_BACK: usize = 8;

/// The moves of late positions of random games, which are not over within two plies. They are the
/// same every time.
pub fn late_positions(empty: Grid) -> Vec<Vec<Move>> {
    let cells: usize = empty.width() * empty.height();
    let empty_cells: usize = if empty.shape().connect > 4 { EMPTY_CELLS_FOR_LONG_LINES } else { EMPTY_CELLS };
    let stones: usize = cells.saturating_sub(empty_cells).max(cells / 4);
    let mut seed: u64 = 1;
    (0..POSITIONS).map(|_| longest_game(empty, stones, &mut seed)).collect()
}

/// A game of this many stones, or else the longest that was found. It backs out of dead ends.
pub fn longest_game(empty: Grid, stones: usize, seed: &mut u64) -> Vec<Move> {
    let (mut game, mut longest): (Vec<(Move, Grid)>, Vec<Move>) = Default::default();
    for _ in 0..TRIES {
        let position: Grid = game.last().map_or(empty, |&(_, position)| position);
        let Some(column) = position.quiet_move(seed) else {
            game.truncate(game.len().saturating_sub(1 + random_next(seed) as usize % MOST_TAKEN_BACK));
            continue;
        };
        game.push((column, position.after(column.into()).expect("the move is legal")));
        if game.len() > longest.len() {
            longest = game.iter().map(|&(column, _)| column).collect();
        }
        if longest.len() == stones {
            break;
        }
    }
    longest
}
