//! Rates a policy by games against the rated levels.

use super::elo::{self, Tally};
use super::repeats::Repeats;
use crate::abi::layout::MIN_RATING;
use crate::abi::{Board, Level, Move, Outcome, Side, random_next};
use crate::{Agent, AnyPosition, Error, Solver};
use std::collections::BTreeMap;
use std::fmt;

/// The first opponent's rating.
const START: u32 = 1200;
/// From one opponent's rating to the next.
const RUNG: f64 = 50.0;

/// A policy's strength, on the scale of [`Level::rating`]. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The rating that best explains the results. It is infinite if every game was won, or lost.
    pub elo: f64,
    /// The ends of its 95% interval, which rests on the distinct games alone.
    pub interval: [f64; 2],
    /// How many were played.
    pub games: usize,
    /// Those that repeat no other.
    pub distinct_games: usize,
    /// The policy's wins.
    pub wins: usize,
    /// The drawn games.
    pub draws: usize,
    /// The policy's losses.
    pub losses: usize,
    /// Of those, the games in which it gave a column that could not be played.
    pub forfeits: usize,
}

impl Solver {
    /// Rates a policy on the standard board. It plays pairs of games, one with each side, against the
    /// level nearest to its rating so far. They are played one after another, on this thread.
    ///
    /// ```
    /// use connect4::{AnyPosition, Error, Solver};
    ///
    /// let leftmost = |position: AnyPosition| position.legal_moves().next().ok_or(Error::GameOver);
    /// let rating = Solver::new()?.rate(100, 0, leftmost)?;
    /// assert!(rating.interval[1] < 800.0);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// The policy's own, [`Error::Cancelled`], or [`Error::InvalidOptions`] for no games.
    pub fn rate<E: From<Error>>(
        &mut self,
        games: usize,
        seed: u64,
        mut policy: impl FnMut(AnyPosition) -> Result<usize, E>,
    ) -> Result<Rating, E> {
        if games == 0 {
            return Err(Error::InvalidOptions("a rating needs at least one game".into()).into());
        }
        self.counter.start(games, "games played");
        let (mut random, mut level): (u64, Level) = (seed, Level::RANDOM);
        let mut tallies: BTreeMap<u32, Tally> = BTreeMap::new();
        let (mut total, mut repeats, mut forfeits) = (Tally::default(), Repeats::default(), 0);
        for side in Side::BOTH.into_iter().cycle().take(games) {
            if side == Side::X {
                level = next_opponent(&tallies);
            }
            let (moves, ending) =
                self.play_game(side, &mut policy, Agent::new(level, random_next(&mut random)))?;
            let outcome: Outcome = ending.unwrap_or(Outcome::Won(side.other()));
            forfeits += usize::from(ending.is_none());
            repeats.add_game(&moves, outcome, ending.is_none());
            tallies.entry(level.rating()).or_default().add_game(outcome, side);
            total.add_game(outcome, side);
            self.counter.add(1);
        }
        let results: Vec<(u32, Tally)> = tallies.into_iter().collect();
        let (distinct_games, Tally { wins, draws, losses }) = (repeats.distinct_games(), total);
        let (elo, interval) = (elo::fit(&results), elo::interval(&results, distinct_games));
        Ok(Rating { elo, interval, games, distinct_games, wins, draws, losses, forfeits })
    }

    /// The moves, and the outcome unless the policy forfeited.
    fn play_game<E: From<Error>>(
        &mut self,
        side: Side,
        policy: &mut impl FnMut(AnyPosition) -> Result<usize, E>,
        mut opponent: Agent,
    ) -> Result<(Vec<Move>, Option<Outcome>), E> {
        let (mut board, mut moves): (Board, Vec<Move>) = (Board::standard(), Vec::new());
        while !board.is_over() {
            self.check_cancelled()?;
            let column: usize = match board.turn() == side {
                true => policy(AnyPosition(board.grid().expect("the standard board has a grid")))?,
                false => opponent.act_on(self, &board)?,
            };
            if column >= board.width() || board.advance(column as Move).is_err() {
                return Ok((moves, None));
            }
            moves.push(column as Move);
        }
        Ok((moves, Some(board.outcome())))
    }
}

fn next_opponent(tallies: &BTreeMap<u32, Tally>) -> Level {
    // An imagined draw keeps the first estimates finite.
    let prior: (u32, Tally) = (START, Tally { draws: 1, ..Tally::default() });
    let results = tallies.iter().map(|(&rating, &tally)| (rating, tally)).chain([prior]);
    let rating: f64 = (elo::fit(&Vec::from_iter(results)) / RUNG).round() * RUNG;
    if rating < MIN_RATING.into() { Level::RANDOM } else { Level::following(rating as i32) }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo, interval: [low, high], games, distinct_games, .. } = self;
        write!(
            f,
            "{elo:.0} (95% interval {low:.0} to {high:.0}), from {games} games, {distinct_games} distinct"
        )?;
        if self.forfeits > 0 { write!(f, ", {} forfeited", self.forfeits) } else { Ok(()) }
    }
}
