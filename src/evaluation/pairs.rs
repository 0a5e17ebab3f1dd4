//! What a match between two players shows. They play each opening once with each colour, and the two
//! games depend on each other, so a pair is one sample: it scores 0, 1/4, 1/2, 3/4 or 1.
//!
//! The interval and the sequential test both rest on one likelihood: that of the best distribution
//! over those five scores that has a given mean.

use super::elo::{Tally, Z, elo_of_share, share_of_elo};
use super::repeats::Repeats;
use crate::Error;
use crate::abi::{Move, Outcome, Side};
use std::fmt;

/// How many games a match has, unless it is told.
pub const USUAL_GAMES: usize = 100;
/// The same for one that a test is to end.
pub const MOST_GAMES_OF_A_TEST: usize = 100_000;

const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// Beyond this, a share of the points is too near 0 or 1 to be tested.
const FURTHEST_HYPOTHESIS: f64 = 2000.0;
/// After this many games in a row that repeat earlier ones, more would show nothing.
const MOST_REPEATS_RUNNING: usize = 200;

/// The point between two ends at which `is_beyond` becomes true.
fn bisect(mut near: f64, mut far: f64, is_beyond: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle: f64 = near.midpoint(far);
        (near, far) = if is_beyond(middle) { (near, middle) } else { (middle, far) };
    }
    near.midpoint(far)
}

/// How many samples there are of each score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence(pub [f64; 5]);

impl Evidence {
    fn seen(self) -> impl Iterator<Item = (f64, f64)> {
        SCORES.into_iter().zip(self.0).filter(|&(_, count)| count > 0.0)
    }

    pub fn samples(self) -> f64 {
        self.0.iter().sum()
    }

    pub fn points(self) -> f64 {
        self.seen().map(|(score, count)| score * count).sum()
    }

    /// The sum of the squared distances from a mean.
    pub fn squares_about(self, mean: f64) -> f64 {
        self.seen().map(|(score, count)| count * (score - mean).powi(2)).sum()
    }

    /// The logarithm of the likelihood of a mean, which is 0 at the one that was seen. The best
    /// distribution divides each frequency by `1 + tilt * (score - mean)`, for one tilt.
    fn log_likelihood(self, mean: f64) -> f64 {
        let slope = |tilt: f64| -> f64 {
            self.seen().map(|(score, count)| count * (score - mean) / (1.0 + tilt * (score - mean))).sum()
        };
        let tilt: f64 = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) < 0.0);
        -self.seen().map(|(score, count)| count * (tilt * (score - mean)).ln_1p()).sum::<f64>()
    }

    /// The differences in Elo that a likelihood-ratio test at 5% would not reject.
    fn elo_interval(self) -> [f64; 2] {
        let seen: f64 = self.points() / self.samples();
        let is_rejected = |mean: f64| -2.0 * self.log_likelihood(mean) > Z * Z;
        [0.0, 1.0].map(|end| elo_of_share(if seen == end { end } else { bisect(seen, end, is_rejected) }))
    }
}

/// A sequential probability ratio test of whether the first player is stronger by the higher of two
/// differences in Elo, or only by the lower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt([f64; 2]);

impl Sprt {
    /// Fails unless the first is the lower.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, Error> {
        match -FURTHEST_HYPOTHESIS <= elo0 && elo0 < elo1 && elo1 <= FURTHEST_HYPOTHESIS {
            true => Ok(Self([elo0, elo1])),
            false => Err(Error::InvalidOptions(format!(
                "the test needs a lower and then a higher difference in Elo, within {FURTHEST_HYPOTHESIS} of 0, such as 0 and 10; not {elo0} and {elo1}"
            ))),
        }
    }

    fn judge(self, evidence: Evidence) -> SprtState {
        let [lower, higher] = self.0.map(|elo| evidence.log_likelihood(share_of_elo(elo)));
        let (llr, bound): (f64, f64) = (higher - lower, ((1.0 - ERROR_RATE) / ERROR_RATE).ln());
        let accepted: Option<&str> = (llr.abs() >= bound).then_some(if llr > 0.0 { "H1" } else { "H0" });
        SprtState { elos: self.0, llr, bound, accepted }
    }
}

/// Where a test stands. It displays as a sentence.
#[derive(Clone, Copy, Debug)]
pub struct SprtState {
    /// Those of H0 and H1.
    pub elos: [f64; 2],
    /// The logarithm of the likelihood ratio.
    pub llr: f64,
    /// The test ends when that is this far from 0.
    pub bound: f64,
    /// "H0" or "H1", once it has.
    pub accepted: Option<&'static str>,
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elos: [elo0, elo1], llr, bound, .. } = self;
        let verdict: String = match self.accepted {
            Some("H1") => format!("H1 accepted, A leads by {elo1} Elo or more rather than {elo0} or less"),
            Some(_) => format!("H0 accepted, A leads by {elo0} Elo or less rather than {elo1} or more"),
            None => format!("undecided between {elo0} and {elo1} Elo"),
        };
        write!(f, "SPRT: {verdict} (LLR {llr:.2}, bounds {:.2} and {bound:.2})", -bound)
    }
}

/// The games between two players, from the side of A. It displays as a few lines.
#[derive(Default)]
pub struct HeadToHead {
    tally: Tally,
    repeats: Repeats,
    repeats_running: usize,
    pairs: [usize; 5],
    /// The half points of a game whose pair is not complete.
    lone_game: Option<usize>,
}

impl HeadToHead {
    /// The games come in order, each pair's together. A had this side.
    pub fn add_game(&mut self, moves: &[Move], outcome: Outcome, side: Side, was_forfeited: bool) {
        let mut game = Tally::default();
        [&mut game, &mut self.tally].into_iter().for_each(|tally| tally.add_game(outcome, side));
        let half_points: usize = 2 * game.wins + game.draws;
        match self.lone_game.take() {
            Some(first) => self.pairs[first + half_points] += 1,
            None => self.lone_game = Some(half_points),
        }
        let is_new: bool = self.repeats.add_game(moves, outcome, was_forfeited);
        self.repeats_running = if is_new { 0 } else { self.repeats_running + 1 };
    }

    /// A lone game is half a sample. A game that repeats another is no new evidence.
    pub fn evidence(&self) -> Evidence {
        let mut counts: [f64; 5] = self.pairs.map(|count| count as f64);
        self.lone_game.inspect(|half_points| counts[2 * half_points] += 0.5);
        Evidence(counts.map(|count| count * self.distinct_games() as f64 / self.games() as f64))
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn repeats(&self) -> &Repeats {
        &self.repeats
    }

    /// How many were played.
    pub fn games(&self) -> usize {
        self.tally.games()
    }

    /// Those that repeat no other.
    pub fn distinct_games(&self) -> usize {
        self.repeats.distinct_games()
    }

    /// A's wins, draws and losses.
    pub fn results(&self) -> [usize; 3] {
        [self.tally.wins, self.tally.draws, self.tally.losses]
    }

    /// How many pairs gave A 0, 1/2, 1, 1 1/2 and 2 points.
    pub fn pairs(&self) -> [usize; 5] {
        self.pairs
    }

    /// A's share of the points.
    pub fn score(&self) -> f64 {
        self.tally.share()
    }

    /// How much stronger A is; infinite after a clean sweep.
    pub fn elo(&self) -> f64 {
        elo_of_share(self.score())
    }

    /// The 95% interval of that.
    pub fn elo_interval(&self) -> [f64; 2] {
        self.evidence().elo_interval()
    }

    /// Where a test stands. It decides only after a whole pair.
    pub fn test(&self, sprt: Sprt) -> SprtState {
        let state: SprtState = sprt.judge(self.evidence());
        SprtState { accepted: state.accepted.filter(|_| self.lone_game.is_none()), ..state }
    }

    /// Whether a test has decided, or cannot, as the players only repeat their games.
    pub fn settles(&self, sprt: Sprt) -> bool {
        self.lone_game.is_none()
            && (self.repeats_running >= MOST_REPEATS_RUNNING || self.test(sprt).accepted.is_some())
    }
}

impl fmt::Display for HeadToHead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([wins, draws, losses], [low, high]) = (self.results(), self.elo_interval());
        writeln!(
            f,
            "A: {wins} wins, {draws} draws, {losses} losses: {:.1}% of the points",
            100.0 * self.score()
        )?;
        write!(f, "Elo difference: {:+.0} (95% interval {low:+.0} to {high:+.0})", self.elo())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use fastrand::Rng;

    /// A pair between players so far apart in Elo. One opening in `lopsided` is won by X whoever has it.
    pub fn simulated_pair(elo: f64, lopsided: f64, random: &mut Rng) -> usize {
        let share: f64 = 0.5 + (share_of_elo(elo) - 0.5) / (1.0 - lopsided);
        let draws: f64 = 0.4 * share.min(1.0 - share);
        let half_points =
            |lot: f64| usize::from(lot < share + draws / 2.0) + usize::from(lot < share - draws / 2.0);
        if random.f64() < lopsided { 2 } else { half_points(random.f64()) + half_points(random.f64()) }
    }

    #[test]
    fn a_clean_sweep_and_even_pairs_have_the_intervals_of_their_formulas() {
        let [low, high] = Evidence([0.0, 0.0, 0.0, 0.0, 10.0]).elo_interval();
        assert!((share_of_elo(low).powi(10).ln() + Z * Z / 2.0).abs() < 1e-6 && high == f64::INFINITY);
        let [low, high] = Evidence([0.0, 0.0, 10.0, 0.0, 0.0]).elo_interval();
        assert!(
            ((2.0 * share_of_elo(low)).powi(10).ln() + Z * Z / 2.0).abs() < 1e-6 && (low + high).abs() < 1e-6
        );
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        let mut random = Rng::with_seed(1);
        for (elo, lopsided, pairs) in [(0.0, 0.0, 50), (150.0, 0.0, 25), (15.0, 0.85, 100)] {
            let holds = |_: &usize| {
                let mut evidence = Evidence::default();
                (0..pairs).for_each(|_| evidence.0[simulated_pair(elo, lopsided, &mut random)] += 1.0);
                let [low, high] = evidence.elo_interval();
                (low..high).contains(&elo)
            };
            let held: usize = (0..1000).filter(holds).count();
            println!("{elo} Elo, {pairs} pairs, {lopsided} lopsided: held {held} times in 1000");
            assert!((930..=985).contains(&held));
        }
    }

    #[test]
    fn the_test_errs_about_once_in_20_either_way() {
        let mut random = Rng::with_seed(1);
        for (elos, lopsided) in [([0.0, 50.0], 0.0), ([-15.0, 15.0], 0.7)] {
            let sprt = Sprt::new(elos[0], elos[1]).unwrap();
            for (truth, right) in elos.into_iter().zip(["H0", "H1"]) {
                let errs = |_: &usize| {
                    let mut evidence = Evidence::default();
                    loop {
                        evidence.0[simulated_pair(truth, lopsided, &mut random)] += 1.0;
                        if let Some(accepted) = sprt.judge(evidence).accepted {
                            return accepted != right;
                        }
                    }
                };
                let errors: usize = (0..1000).filter(errs).count();
                println!("{elos:?}, {lopsided} lopsided, {right} true: {errors} errors in 1000");
                assert!((20..=65).contains(&errors));
            }
        }
    }
}
