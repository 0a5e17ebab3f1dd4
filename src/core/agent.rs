//! The computer as an opponent, for users of the library.

use crate::abi::{Board, Level, random_next};
use crate::{AnyPosition, Error, Solver};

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

    pub(crate) fn act_on(&mut self, solver: &mut Solver, board: &Board) -> Result<usize, Error> {
        board.check_level(self.level).map_err(Error::InvalidOptions)?;
        let mut random: u64 = self.random;
        let explores: bool = u128::from(random_next(&mut random)) < (self.epsilon * 2_f64.powi(64)) as u128;
        let level: Level = if explores { Level::RANDOM } else { self.level };
        let column: usize = solver.choose_on(board, level, random_next(&mut random))?;
        self.random = random;
        Ok(column)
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
        self.search(|scorer| board.choose(level, seed, scorer)).map(usize::from)
    }
}
