//! The computer as an opponent, for users of the library.

use crate::abi::{Board, Level, Scorer, random_next};
use crate::core::threads::on_each_item;
use crate::{AnyPosition, Error, Solver};

/// Fewer moves are not worth a table for each thread.
const SMALLEST_SHARED_BATCH: usize = 64;

/// A level that draws new random numbers for each move, and may explore.
///
/// ```
/// use connect4::{Agent, Position, Solver};
///
/// let mut solver = Solver::new()?;
/// let mut agent = Agent::new("medium".parse()?, 7).with_epsilon(0.1)?;
/// let mut position = Position::new();
/// while !position.is_over() {
///     position = position.play(agent.act(&mut solver, position)?)?;
/// }
/// # Ok::<(), connect4::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    level: Level,
    epsilon: f64,
    random: u64,
}

impl Agent {
    /// Agents with the same seed answer the same series of positions alike.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, epsilon: 0.0, random: seed }
    }

    /// Gives each move this chance of being a random one.
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] unless it is from 0 to 1.
    pub fn with_epsilon(self, epsilon: f64) -> Result<Self, Error> {
        match (0.0..=1.0).contains(&epsilon) {
            true => Ok(Self { epsilon, ..self }),
            false => Err(Error::InvalidOptions(format!("epsilon is {epsilon}: it can be from 0 to 1"))),
        }
    }

    /// The level of the moves that are not random.
    pub fn level(self) -> Level {
        self.level
    }

    /// The chance of a random move.
    pub fn epsilon(self) -> f64 {
        self.epsilon
    }

    /// The seed of a new agent that would carry on as this one will.
    pub fn seed(self) -> u64 {
        self.random
    }

    /// The column that it plays. A call that fails leaves the agent as it was.
    ///
    /// # Errors
    /// As for [`Solver::choose`].
    pub fn act(&mut self, solver: &mut Solver, position: impl Into<AnyPosition>) -> Result<usize, Error> {
        self.act_on(solver, &position.into().board())
    }

    /// What [`act`](Self::act) would give for each position in turn, found on all threads; `None` where the
    /// game is over.
    ///
    /// # Errors
    /// As for [`Solver::choose`].
    pub fn act_batch(
        &mut self,
        solver: &mut Solver,
        positions: &[AnyPosition],
    ) -> Result<Vec<Option<usize>>, Error> {
        let mut next: Self = *self;
        let turns =
            positions.iter().map(|&position| (!position.is_over()).then(|| (position, next.draw_lots())));
        let choose = |solver: &mut Solver, turn: Option<(AnyPosition, (Level, u64))>| {
            turn.map(|(position, lots)| self.choose_with(solver, &position.board(), lots)).transpose()
        };
        let is_shared: bool =
            self.level.searches() && positions.len() >= SMALLEST_SHARED_BATCH && solver.workers.len() > 1;
        let columns: Result<Vec<Option<usize>>, Error> = match is_shared {
            true => on_each_item(&mut solver.one_for_each_thread()?, turns, choose).into_iter().collect(),
            false => turns.map(|turn| choose(solver, turn)).collect(),
        };
        columns.inspect(|_| *self = next)
    }

    #[doc(hidden)]
    pub fn act_on(&mut self, solver: &mut Solver, board: &Board) -> Result<usize, Error> {
        let mut next: Self = *self;
        self.choose_with(solver, board, next.draw_lots()).inspect(|_| *self = next)
    }

    /// The level and the seed of the next move.
    fn draw_lots(&mut self) -> (Level, u64) {
        let lot: u64 = random_next(&mut self.random);
        let explores: bool = self.epsilon == 1.0 || lot < (self.epsilon * 2_f64.powi(64)) as u64;
        (if explores { Level::RANDOM } else { self.level }, random_next(&mut self.random))
    }

    fn choose_with(
        self,
        solver: &mut Solver,
        board: &Board,
        (level, seed): (Level, u64),
    ) -> Result<usize, Error> {
        if level != self.level {
            board.check_level(self.level).map_err(Error::InvalidOptions)?;
        }
        solver.choose_on(board, level, seed)
    }
}

impl Solver {
    /// The column, from 0, that a level plays. The same position and seed give the same one.
    ///
    /// ```
    /// use connect4::{Level, Position, Solver};
    ///
    /// let (mut solver, position): (Solver, Position) = (Solver::new()?, "12131".parse()?);
    /// for level in ["hard".parse()?, Level::rated(1500).unwrap()] {
    ///     assert_eq!(solver.choose(position, level, 7)?, 0);
    /// }
    /// # Ok::<(), connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] if the board lacks the level, [`Error::GameOver`] if it is full, and
    /// otherwise as for [`solve`](Self::solve).
    pub fn choose(
        &mut self,
        position: impl Into<AnyPosition>,
        level: Level,
        seed: u64,
    ) -> Result<usize, Error> {
        self.choose_on(&position.into().board(), level, seed)
    }

    fn choose_on(&mut self, board: &Board, level: Level, seed: u64) -> Result<usize, Error> {
        board.check_level(level).map_err(Error::InvalidOptions)?;
        if board.is_over() {
            return Err(Error::GameOver);
        }
        // Threads that each took hold of the solver's flag would wait longer than such a move takes.
        let no_scorer: &mut dyn Scorer = &mut |_, _, _| None;
        self.search(|scorer| board.choose(level, seed, if level.searches() { scorer } else { no_scorer }))
            .map(usize::from)
    }
}
