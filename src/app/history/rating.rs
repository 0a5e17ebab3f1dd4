//! A person's rating, by Glicko, on the scale of the computer's levels.
//!
//! Not Glicko-2: with one game to a period, its volatility grows without bound over a long history.

use crate::abi::layout::FIRST_RATING;
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko};

/// How far a level or a puzzle may be from its rating, for a person.
const OPPONENT_DEVIATION: f64 = 60.0;
/// How far a person's strength may move from one result to the next.
const DRIFT: f64 = 15.0;
/// A run of losses goes no lower, so that it takes no long run of wins to mend.
const FLOOR: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct PlayerRating {
    /// Of the result that led to it, in seconds since 1970.
    pub time: i64,
    pub value: i32,
    /// The true strength is likely within twice this of the value.
    pub deviation: i32,
    state: GlickoRating,
}

impl Default for PlayerRating {
    fn default() -> Self {
        Self::at(0, GlickoRating { rating: FIRST_RATING.into(), ..GlickoRating::new() })
    }
}

impl PlayerRating {
    fn at(time: i64, state: GlickoRating) -> Self {
        Self { time, value: state.rating.round() as i32, deviation: state.deviation.round() as i32, state }
    }

    /// After one more result, against a level or a puzzle of this rating.
    pub fn after(self, opponent: u32, result: Outcomes, time: i64) -> Self {
        let opponent = GlickoRating { rating: opponent.into(), deviation: OPPONENT_DEVIATION };
        let (state, _) = glicko(&self.state, &opponent, &result, &GlickoConfig { c: DRIFT });
        Self::at(time, GlickoRating { rating: state.rating.max(FLOOR), ..state })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_that_fit_no_rating_leave_it_on_the_scale() {
        let (mut random, mut rating) = (fastrand::Rng::with_seed(1), PlayerRating::default());
        for _ in 0..50_000 {
            let result = if random.bool() { Outcomes::WIN } else { Outcomes::LOSS };
            rating = rating.after(random.u32(400..=2400), result, 0);
        }
        assert!((1000..1800).contains(&rating.value) && rating.deviation < 150, "{}", rating.value);
        assert_eq!((0..1000).fold(rating, |rating, _| rating.after(400, Outcomes::LOSS, 0)).value, 100);
    }
}
