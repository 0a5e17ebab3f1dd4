//! A person's rating, by Glicko-2, on the scale of the computer's levels.

use crate::abi::layout::FIRST_RATING;
use crate::services::elo::Tally;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

/// How far a level or a puzzle may be from its rating, for a person.
const OPPONENT_DEVIATION: f64 = 60.0;

#[derive(Clone, Copy)]
pub struct Rating {
    /// Of the result that led to it, in seconds since 1970.
    pub time: i64,
    pub value: i32,
    /// The true strength is likely within twice this of the value.
    pub deviation: i32,
    state: Glicko2Rating,
}

impl Default for Rating {
    fn default() -> Self {
        Self::at(0, Glicko2Rating { rating: FIRST_RATING.into(), ..Glicko2Rating::new() })
    }
}

impl Rating {
    fn at(time: i64, state: Glicko2Rating) -> Self {
        Self { time, value: state.rating.round() as i32, deviation: state.deviation.round() as i32, state }
    }

    /// After one more result, against a level or a puzzle of this rating.
    pub fn after(self, opponent: u32, result: Outcomes, time: i64) -> Self {
        let opponent = Glicko2Rating { rating: opponent.into(), deviation: OPPONENT_DEVIATION, ..self.state };
        Self::at(time, glicko2(&self.state, &opponent, &result, &Glicko2Config::new()).0)
    }
}

impl Tally {
    pub fn add(&mut self, result: Outcomes) {
        match result {
            Outcomes::WIN => self.wins += 1,
            Outcomes::DRAW => self.draws += 1,
            Outcomes::LOSS => self.losses += 1,
        }
    }
}
