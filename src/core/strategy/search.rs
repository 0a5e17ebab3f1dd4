//! The strategy for one position: from the built-in one, or a move and a map, or else a tree.

use super::growth::Growth;
use super::{Strategy, first_turns};
use crate::abi::{Grid, Scorer, Side, Trail};
use crate::core::solver::progress::Counter;
use crate::{AnyPosition, Error, Solver};

/// The nodes that each move of a tree gets to have a map found, and the most positions that a tree
/// may have for that to be worth the wait.
const EFFORTS: [(u32, usize); 3] = [(1 << 14, usize::MAX), (1 << 17, 300), (1 << 20, 30)];

impl Solver {
    /// A whole strategy for the side that wins or, in a draw, for the side to move: one move and a
    /// map where the search finds that, and otherwise a tree. In an opening that leaves
    /// [`Strategy::whole_game`] it can take minutes.
    ///
    /// # Errors
    /// [`Error::InvalidPosition`] if the board is full, or its width × (height + 1) is over 64;
    /// [`Error::OutOfMemory`]; and as for [`solve`](Self::solve).
    pub fn strategy(&mut self, position: &AnyPosition) -> Result<Strategy, Error> {
        self.strategy_after(Trail::to(*position).map_err(Error::InvalidPosition)?)
    }

    #[doc(hidden)]
    pub fn strategy_after(&mut self, start: Trail) -> Result<Strategy, Error> {
        if start.position().is_won() {
            return Err(Error::GameOver);
        } else if start.is_over() {
            return Err(Error::InvalidPosition("the game is already over: the board is full".into()));
        }
        let counter: Counter = self.counter.clone();
        counter.start(0, "positions");
        self.search(|scorer| find(start, &counter, scorer).transpose())?
    }
}

/// None if the scorer was stopped.
fn find(start: Trail, counter: &Counter, scorer: &mut dyn Scorer) -> Result<Option<Strategy>, Error> {
    let position: Grid = start.position();
    let Some(sign) = scorer.score(position, -1, 1) else { return Ok(None) };
    if sign >= 0 {
        let Some(found) = start.session().board().mapped_move(scorer) else { return Ok(None) };
        if let Some(strategy) = found.and_then(|found| Strategy::of_one_map(start, &found)) {
            return Ok(Some(strategy));
        }
    }
    if let Some(branch) = built_in_branch(start) {
        return Ok(Some(branch));
    }
    let mut growth = Growth::new(start, sign)?;
    for (effort, largest) in EFFORTS {
        let mut is_whole: bool = growth.counts().0 > largest;
        while !is_whole {
            let Some(done) = growth.advance(effort, scorer)? else { return Ok(None) };
            counter.set(growth.counts().0);
            is_whole = done;
        }
    }
    Ok(Some(growth.tidied()))
}

/// What follows a start in the built-in strategy, if that leads through it.
fn built_in_branch(start: Trail) -> Option<Strategy> {
    start.position().bitboards()?;
    let (whole, turns): (&Strategy, Vec<Trail>) = (Strategy::whole_game(), first_turns(start, Side::X));
    let is_answered: bool = turns.iter().all(|turn| whole.listing(&turn.position()).is_some());
    (is_answered && !turns.is_empty() && start.position().winning_column().is_none())
        .then(|| Strategy::gathered(start, Side::X, true, |position| whole.listing(position)))
}
