//! The stages with so few positions that games would repeat them all the time, and miss the rarest.

use super::pool::{Pool, Random};
use super::store::{Keys, MoveLists, replay};
use crate::abi::{Grid, Move, Outcome};
use crate::core::room::check_reservation;
use crate::{Error, Solver};

/// A stage is listed if its share is more than this fraction of its positions.
const SHARE_OF_STAGE: usize = 4;
/// Bounds the memory. On the standard board it is enough for ten stones.
const MAX_LISTED: usize = 1_000_000;

/// Gives each such stage all its positions, in random order.
pub fn list_small_stages(pool: &mut Pool, empty: Grid, solver: &Solver) -> Result<(), Error> {
    let last: usize = pool.stages.last().map_or(0, |stage| stage.stones);
    let mut layer = MoveLists::new(0);
    layer.push(&[]);
    for stones in 0..=last {
        if let Some(stage) = pool.stages.iter_mut().find(|stage| stage.stones == stones) {
            draw_from(&layer, &mut stage.found, empty, pool.count, &mut pool.random)?;
            stage.is_exhausted = true;
        }
        if stones == last {
            break;
        }
        let limit: usize = MAX_LISTED.min(SHARE_OF_STAGE * pool.shares().into_iter().max().unwrap_or(0));
        let (mut next, mut keys): (MoveLists, Keys) = (MoveLists::new(stones + 1), Keys::new(empty));
        let most: usize = (layer.len() * empty.width()).min(limit + empty.width());
        check_reservation(next.reserve(most).and_then(|()| keys.reserve(most)), pool.count)?;
        for moves in (0..layer.len()).map(|index| layer.get(index)) {
            solver.check_cancelled()?;
            let position: Grid = replay(empty, &moves);
            for column in 0..position.width() {
                let after: Option<Grid> =
                    position.after(column).filter(|after| after.outcome() == Outcome::Playing);
                if after.is_some_and(|after| keys.insert(after.book_key())) {
                    next.push(&[&moves[..], &[column as Move]].concat());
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

/// At most `count` of a layer's positions.
fn draw_from(
    layer: &MoveLists,
    drawn: &mut MoveLists,
    empty: Grid,
    count: usize,
    random: &mut Random,
) -> Result<(), Error> {
    let indices: Vec<u32> = random.draw(layer.len(), count)?;
    check_reservation(drawn.reserve(indices.len()), count)?;
    for mut moves in indices.into_iter().map(|index| layer.get(index as usize)) {
        // The listing meets the left-hand one of each pair of mirror images first.
        if random.below(2) == 0 {
            moves.iter_mut().for_each(|column| *column = empty.width() as Move - 1 - *column);
        }
        drawn.push(&moves);
    }
    Ok(())
}
