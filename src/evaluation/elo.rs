//! From the results of games to an Elo rating.

use crate::abi::{Outcome, Side};

/// For a 95% interval.
pub const Z: f64 = 1.96;
/// No number of games that can be played points to a rating beyond this.
const FURTHEST: f64 = 10_000.0;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    /// For the player who had this side.
    pub fn add_game(&mut self, outcome: Outcome, side: Side) {
        match outcome {
            Outcome::Won(winner) if winner == side => self.wins += 1,
            Outcome::Won(_) => self.losses += 1,
            _ => self.draws += 1,
        }
    }

    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// A draw is half a point.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn share(self) -> f64 {
        self.points() / self.games() as f64
    }

    pub fn of_the_opponent(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// The lead over an opponent that earns this share of the points; infinite for a clean sweep.
pub fn elo_of_share(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

pub fn share_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The most likely rating, given the tally against each opponent's; infinite for a clean sweep.
pub fn fit(results: &[(u32, Tally)]) -> f64 {
    rating_exceeded_by(results, 0.0)
}

/// Wilson's interval, which holds up at the extremes. Draws make it a little too wide.
/// A game that repeats another is no new evidence, so the sample is only the distinct ones.
pub fn interval(results: &[(u32, Tally)], distinct_games: usize) -> [f64; 2] {
    let games: usize = results.iter().map(|(_, tally)| tally.games()).sum();
    let deviations: f64 = Z * (games as f64 / distinct_games as f64).sqrt();
    [deviations, -deviations].map(|deviations| rating_exceeded_by(results, deviations))
}

/// The rating at which the points that were scored lie so many standard deviations above those expected.
fn rating_exceeded_by(results: &[(u32, Tally)], deviations: f64) -> f64 {
    let is_higher_than = |rating: f64| {
        let (mut surplus, mut variance): (f64, f64) = (0.0, 0.0);
        for &(opponent, tally) in results {
            // Each chance is worked out by itself, as 1 less the other would lose a small one.
            let odds: f64 = 10_f64.powf((rating - f64::from(opponent)) / 400.0);
            let (win, loss, games) = (odds / (1.0 + odds), 1.0 / (1.0 + odds), tally.games() as f64);
            surplus += games * (tally.share() * loss - (1.0 - tally.share()) * win);
            variance += games * win * loss;
        }
        surplus > deviations * variance.sqrt()
    };
    let (mut low, mut high): (f64, f64) = (-FURTHEST, FURTHEST);
    if is_higher_than(low) == is_higher_than(high) {
        return if is_higher_than(high) { f64::INFINITY } else { f64::NEG_INFINITY };
    }
    while high - low > 1e-6 {
        let middle: f64 = low.midpoint(high);
        (low, high) = if is_higher_than(middle) { (middle, high) } else { (low, middle) };
    }
    low.midpoint(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn against_one_opponent_the_fit_is_elos_formula_and_the_interval_is_wilsons() {
        let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
        for (wins, draws, losses, distinct) in
            [(60, 10, 30, 100), (1, 0, 999, 400), (7, 0, 0, 7), (0, 0, 9, 2)]
        {
            let tally = Tally { wins, draws, losses };
            let (share, weight) = (tally.share(), Z * Z / distinct as f64);
            let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
            let [low, high] =
                [-spread, spread].map(|spread| (share + weight / 2.0 + spread) / (1.0 + weight));
            let expected = [share, if wins == 0 { 0.0 } else { low }, if losses == 0 { 1.0 } else { high }];
            let [low, high] = interval(&[(1500, tally)], distinct);
            for (found, share) in [fit(&[(1500, tally)]), low, high].into_iter().zip(expected) {
                let expected = 1500.0 + elo(share);
                assert!(found == expected || (found - expected).abs() < 0.001, "{found} for {expected}");
            }
        }
    }

    #[test]
    fn the_interval_holds_the_true_rating_about_19_times_in_20() {
        let mut random = fastrand::Rng::with_seed(1);
        let holds = |_: &usize| {
            let results = [1000, 1300, 1800].map(|opponent: u32| {
                let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(opponent) - 1400.0) / 400.0));
                let wins = (0..40).filter(|_| random.f64() < chance).count();
                (opponent, Tally { wins, draws: 0, losses: 40 - wins })
            });
            let [low, high] = interval(&results, 120);
            (low..high).contains(&1400.0)
        };
        assert!((920..=975).contains(&(0..1000).filter(holds).count()));
    }
}
