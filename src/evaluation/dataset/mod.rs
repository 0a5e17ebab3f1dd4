//! Datasets: distinct positions, spread evenly over the stages of a game, with their exact scores.
//!
//! Choosing the positions is quick beside solving them, so every shard chooses them all and solves
//! only its own part. That is what makes shards disjoint, and their sum the whole.

mod games;
mod listing;
mod options;
mod pool;

pub use options::DatasetOptions;

use crate::abi::{Grid, Move};
use crate::{Analysis, AnyPosition, Error, Solver};
use pool::Pool;

/// One position of a dataset. Its game is not over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// No other sample has it, or its mirror image.
    pub position: AnyPosition,
    /// The columns that were played to reach it.
    pub moves: Vec<usize>,
    /// Its scores.
    pub analysis: Analysis,
}

impl Solver {
    /// Chooses positions and solves them. They come shuffled, and depend on the options alone.
    ///
    /// ```
    /// use connect4::{DatasetOptions, Solver};
    ///
    /// let mut solver = Solver::new()?;
    /// let options = DatasetOptions::new(100).stones(20..30).seed(7);
    /// let whole = solver.dataset(&options)?;
    /// assert_eq!(whole.iter().filter(|sample| sample.position.stones() == 25).count(), 10);
    /// assert_eq!(solver.dataset(&options.shard(1, 4))?, whole[25..50]);
    /// # Ok::<(), connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidOptions`], also if there are not that many positions; [`Error::Cancelled`] or
    /// [`Error::OutOfMemory`].
    pub fn dataset(&mut self, options: &DatasetOptions) -> Result<Vec<Sample>, Error> {
        let (positions, games): (Vec<AnyPosition>, Vec<Vec<Move>>) =
            self.choose_positions(options)?.into_iter().unzip();
        let analyses: Vec<Analysis> = self.analyze_batch(&positions, options.weak)?;
        let sample = |((position, moves), analysis): ((AnyPosition, Vec<Move>), Analysis)| Sample {
            position,
            moves: moves.into_iter().map(usize::from).collect(),
            analysis,
        };
        Ok(positions.into_iter().zip(games).zip(analyses).map(sample).collect())
    }

    /// A dataset's positions, each with its moves, not yet solved.
    pub(crate) fn choose_positions(
        &self,
        options: &DatasetOptions,
    ) -> Result<Vec<(AnyPosition, Vec<Move>)>, Error> {
        options.check()?;
        self.counter.start(options.count, "positions found");
        let empty: Grid = options.empty.0;
        let mut pool = Pool::new(options.count, options.stages(), options.seed);
        listing::list_small_stages(&mut pool, empty, self)?;
        games::play_until_full(&mut pool, options, self)?;
        let replay = |moves: Vec<Move>| {
            let position = moves.iter().try_fold(empty, |position, &column| position.after(column.into()));
            (AnyPosition(position.expect("the moves have been played")), moves)
        };
        Ok(pool.into_shuffled().drain(options.rows()).map(replay).collect())
    }
}
