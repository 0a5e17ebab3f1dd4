//! A match's result as a difference in Elo rating.

use skillratings::Outcomes;

/// For a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// Infinite for a clean sweep.
fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

impl Tally {
    pub fn add(&mut self, result: Outcomes) {
        match result {
            Outcomes::WIN => self.wins += 1,
            Outcomes::DRAW => self.draws += 1,
            Outcomes::LOSS => self.losses += 1,
        }
    }

    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with a draw as half.
    pub fn share(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
    }

    pub fn elo(self) -> f64 {
        elo(self.share())
    }

    /// Wilson's interval, which holds up at the extremes. Draws make it a little too wide.
    /// A game that repeats another is no new evidence, so the sample is only the distinct ones.
    pub fn elo_interval(self, distinct_games: usize) -> [f64; 2] {
        let (share, weight): (f64, f64) = (self.share(), Z * Z / distinct_games as f64);
        let spread: f64 = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        let [low, high] = [-spread, spread].map(|spread| (share + weight / 2.0 + spread) / (1.0 + weight));
        [elo(if share == 0.0 { 0.0 } else { low }), elo(if share == 1.0 { 1.0 } else { high })]
    }
}
