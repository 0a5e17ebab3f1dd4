//! The stages with so few positions that games would repeat them all the time, and miss the rarest.

use super::pool::Pool;
use crate::abi::{Grid, Move, Outcome};
use crate::{Error, Solver};
use std::collections::HashSet;

/// A stage is listed if its share is more than this fraction of its positions.
const SHARE_OF_STAGE: usize = 4;
/// Bounds the memory. On the standard board it is enough for ten stones.
const MAX_LISTED: usize = 1_000_000;

/// Gives each such stage all its positions, in random order.
pub fn list_small_stages(pool: &mut Pool, empty: Grid, solver: &Solver) -> Result<(), Error> {
    let last: usize = pool.stages.last().map_or(0, |stage| stage.stones);
    let mut layer: Vec<(Grid, Vec<Move>)> = vec![(empty, Vec::new())];
    for stones in 0..=last {
        if let Some(stage) = pool.stages.iter_mut().find(|stage| stage.stones == stones) {
            stage.found = layer.iter().map(|(_, moves)| moves.clone()).collect();
            stage.is_exhausted = true;
            pool.random.keep(&mut stage.found, pool.count);
            // The listing meets the left-hand one of each pair of mirror images first.
            for moves in stage.found.iter_mut().filter(|_| pool.random.below(2) == 0) {
                moves.iter_mut().for_each(|column| *column = empty.width() as Move - 1 - *column);
            }
        }
        let limit: usize = MAX_LISTED.min(SHARE_OF_STAGE * pool.shares().into_iter().max().unwrap_or(0));
        let (mut next, mut keys): (Vec<(Grid, Vec<Move>)>, HashSet<u128>) = Default::default();
        for (position, moves) in layer.into_iter().filter(|_| stones < last) {
            solver.check_cancelled()?;
            for column in 0..position.width() {
                let after: Option<Grid> =
                    position.after(column).filter(|after| after.outcome() == Outcome::Playing);
                if let Some(after) = after.filter(|after| keys.insert(after.book_key())) {
                    next.push((after, [&moves[..], &[column as Move]].concat()));
                }
            }
            if next.len() > limit {
                return Ok(());
            }
        }
        layer = next;
    }
    Ok(())
}
