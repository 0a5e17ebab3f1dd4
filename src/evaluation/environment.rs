//! A vector environment: many games that a learner steps together, against a level or itself.

use crate::abi::{
    Board, Encoding, Episodes, Grid, Opener, Scorer, StandardEpisodes, StepArrays, random_next,
};
use crate::core::room::require_room;
use crate::core::threads::on_each_item;
use crate::{AnyPosition, Error, Level, Solver};
use std::sync::{Mutex, PoisonError};

const MAX_GAMES: usize = 1 << 24;
/// Against a level that searches, a thread takes this many games at a time.
const GAMES_PER_TURN: usize = 16;

/// After any error from `reset` or `step`, only some of its games have moved on.
pub struct VectorEnv(Games);

/// Both kinds play the same games.
enum Games {
    Standard(StandardEpisodes),
    Any(Episodes, Encoding, Crew),
}

/// The threads that step games against a level that searches.
struct Crew {
    is_wanted: bool,
    /// One for each thread, once there has been work to share. The lock is never taken: it only
    /// makes this `Sync`, as a Python object must be.
    helpers: Mutex<Vec<Solver>>,
}

impl VectorEnv {
    /// Each game begins at one of the starts, drawn by lot. It needs a `reset` with a seed.
    pub fn new(
        count: usize,
        starts: &[AnyPosition],
        opponent: Option<Level>,
        opener: Opener,
        encoding: Encoding,
    ) -> Result<Self, Error> {
        let invalid = |reason: String| Err(Error::InvalidOptions(reason));
        if !(1..=MAX_GAMES).contains(&count) {
            return invalid(format!("{count} games at once: there can be from 1 to {MAX_GAMES}"));
        }
        let Some(first) = starts.first() else {
            return invalid("there are no positions to start from".into());
        };
        if let Some(index) = starts.iter().position(|start| start.0.shape() != first.0.shape()) {
            return invalid(format!("start {index} is on another board than start 0"));
        }
        if let Some(index) = starts.iter().position(|start| start.is_over()) {
            return invalid(format!("the game is already over in start {index}"));
        }
        let empty: Board = AnyPosition::new(first.width(), first.height(), first.connect())?.board();
        opponent.map_or(Ok(()), |level| empty.check_level(level)).map_err(Error::InvalidOptions)?;
        require_room(count + starts.len(), Episodes::BYTES_EACH + size_of::<Grid>())?;
        let starts: Vec<Grid> = starts.iter().map(|start| start.0).collect();
        if encoding == Encoding::Observer
            && let Some(episodes) = StandardEpisodes::new(count, &starts, opponent, opener)
        {
            return Ok(Self(Games::Standard(episodes)));
        }
        let is_wanted: bool = opponent.is_some_and(Level::searches) && count >= 2 * GAMES_PER_TURN;
        let crew = Crew { is_wanted, helpers: Mutex::default() };
        Ok(Self(Games::Any(Episodes::new(count, empty, &starts, opponent, opener), encoding, crew)))
    }

    /// Begins every game anew. Without a seed, the random numbers carry on.
    pub fn reset(&mut self, solver: &mut Solver, seed: Option<u64>) -> Result<(), Error> {
        let seeds = seed.map(|mut seed| {
            let mut random: u64 = random_next(&mut seed);
            move || random_next(&mut random)
        });
        match &mut self.0 {
            Games::Standard(episodes) => episodes.end_all(seeds),
            Games::Any(episodes, ..) => episodes.end_all(seeds),
        }
        self.restart_finished(solver)
    }

    /// Begins a new game in place of each that is over.
    pub fn restart_finished(&mut self, solver: &mut Solver) -> Result<(), Error> {
        match &mut self.0 {
            Games::Standard(episodes) => episodes.restart(),
            Games::Any(episodes, _, crew) => {
                let chunks = episodes.chunks(crew.chunk_size());
                crew.work_through(solver, chunks, |chunk, scorer| chunk.restart(scorer))?;
            }
        }
        Ok(())
    }

    /// Plays an action in each game, and the opponent's reply. A game that was over begins anew instead.
    pub fn step(&mut self, solver: &mut Solver, arrays: StepArrays) -> Result<(), Error> {
        match &mut self.0 {
            Games::Standard(episodes) => episodes.step(arrays),
            Games::Any(episodes, _, crew) => {
                let chunks = episodes.chunks(crew.chunk_size()).zip(arrays.chunks(crew.chunk_size()));
                crew.work_through(solver, chunks, |(chunk, arrays), scorer| chunk.step(arrays, scorer))?;
            }
        }
        Ok(())
    }

    /// Each board, as the learner sees it.
    pub fn write_boards(&self, out: &mut [u8]) {
        match &self.0 {
            Games::Standard(episodes) => episodes.write_boards(out),
            Games::Any(episodes, encoding, _) => episodes.write_boards(*encoding, out),
        }
    }

    /// The learner's side in each game, as 1 or 2; and its legal columns, with `SPARE_MASK_BYTES` after them.
    pub fn write_choices(&self, sides: &mut [u8], masks: &mut [u8]) {
        match &self.0 {
            Games::Standard(episodes) => episodes.write_choices(sides, masks),
            Games::Any(episodes, ..) => episodes.write_choices(sides, masks),
        }
    }

    /// That of each game.
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        let positions: Vec<Grid> = match &self.0 {
            Games::Standard(episodes) => episodes.positions(),
            Games::Any(episodes, ..) => episodes.positions(),
        };
        positions.into_iter().map(AnyPosition)
    }
}

impl Crew {
    fn chunk_size(&self) -> usize {
        if self.is_wanted { GAMES_PER_TURN } else { MAX_GAMES }
    }

    fn work_through<T>(
        &mut self,
        solver: &mut Solver,
        mut chunks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut dyn Scorer) -> Option<()> + Sync,
    ) -> Result<(), Error> {
        let attempt = |solver: &mut Solver, chunk: T| solver.search(|scorer| work(chunk, scorer));
        if !self.is_wanted || solver.workers.len() == 1 {
            return chunks.try_for_each(|chunk| attempt(solver, chunk));
        }
        let helpers: &mut Vec<Solver> = self.helpers.get_mut().unwrap_or_else(PoisonError::into_inner);
        if helpers.is_empty() {
            *helpers = solver.one_for_each_thread()?;
        }
        helpers.iter_mut().for_each(|helper| helper.set_canceller(solver.canceller()));
        on_each_item(helpers, chunks, attempt).into_iter().collect()
    }
}

impl AnyPosition {
    /// Writes the board as the side to move sees it.
    #[doc(hidden)]
    pub fn observe(self, encoding: Encoding, out: &mut [u8]) {
        self.0.observe(encoding, out);
    }
}
