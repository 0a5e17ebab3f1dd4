//! Datasets: distinct positions, spread evenly over the stages of a game, with their exact scores.
//!
//! Choosing the positions is quick beside solving them, so every shard chooses them all and solves
//! only its own part. That is what makes shards disjoint, and their sum the whole.

mod games;
mod listing;
mod options;
mod pool;
mod split;
mod store;

pub use options::DatasetOptions;
pub use split::Split;

use crate::abi::{Grid, Move};
use crate::core::room::require_room;
use crate::core::solver::question::{Answer, Question};
use crate::{Analysis, AnyPosition, Error, Solver};
use pool::Pool;
use std::io;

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
        let count: usize = options.sample_count()?;
        require_room(count, size_of::<Sample>() + size_of::<usize>() * options.cells())?;
        let mut samples: Vec<Sample> = Vec::with_capacity(count);
        self.for_each_sample(options, |sample| {
            samples.push(sample);
            Ok::<(), Error>(())
        })?;
        Ok(samples)
    }

    /// [`dataset`](Self::dataset) in far less memory: it hands over each sample in its turn, as
    /// soon as that is solved, and on any of the solver's threads.
    ///
    /// # Errors
    /// The first that `accept` gives, or as for [`dataset`](Self::dataset).
    pub fn for_each_sample<E: From<Error> + Send>(
        &mut self,
        options: &DatasetOptions,
        mut accept: impl FnMut(Sample) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut refusal: Option<E> = None;
        let finished: Result<(), Error> = self.hand_over_samples(options, &mut |sample: Sample| {
            refusal = accept(sample).err();
            refusal.is_none()
        });
        finished.map_err(|error| refusal.unwrap_or_else(|| error.into()))
    }

    /// Stops when `accept` gives false. It is not generic, so that it is optimised whoever calls it.
    fn hand_over_samples(
        &mut self,
        options: &DatasetOptions,
        accept: &mut (dyn FnMut(Sample) -> bool + Send),
    ) -> Result<(), Error> {
        let (chosen, counter) = (self.choose_positions(options)?, self.counter.clone());
        counter.start(chosen.len(), "positions solved");
        let questions = chosen.map(|(position, moves)| {
            ((position, moves), Question { position: position.0, each_column: true, weak: options.weak })
        });
        self.solve_each(questions, |(position, moves): (AnyPosition, Vec<Move>), answer: Answer| {
            let analysis = Analysis(answer.columns.expect("each column was asked for"));
            counter.add(1);
            let sample = Sample { position, moves: moves.into_iter().map(usize::from).collect(), analysis };
            if accept(sample) { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        })
        .map_err(|_| Error::Cancelled)
    }

    /// A dataset's positions, each with its moves, not yet solved.
    #[doc(hidden)]
    pub fn choose_positions(
        &self,
        options: &DatasetOptions,
    ) -> Result<impl ExactSizeIterator<Item = (AnyPosition, Vec<Move>)> + use<>, Error> {
        options.check()?;
        self.counter.start(options.count, "positions found");
        let empty: Grid = options.empty.0;
        let mut pool = Pool::new(empty, options.count, options.stages(), options.seed);
        listing::list_small_stages(&mut pool, empty, self)?;
        games::play_until_full(&mut pool, options, self)?;
        let is_in_part = options.part.map(|(split, is_test)| {
            move |moves: &[Move]| {
                let columns = moves.iter().map(|&column| column.into());
                split.holds_out(AnyPosition(empty), columns).expect("the moves have been played") == is_test
            }
        });
        let games = pool.into_shuffled(options.rows(), is_in_part)?;
        Ok(games.map(move |moves| (AnyPosition(store::replay(empty, &moves)), moves)))
    }
}
