//! Ratings for many players at once, from the games between each two of them.

use super::elo::{Z, share_of_elo};
use super::pairs::Evidence;
use std::f64::consts::LN_10;

/// Each pairing gets this much of an even sample: one imagined draw. It keeps the ratings finite.
const PRIOR_SAMPLES: f64 = 0.5;
/// And this much scatter, as of one pair that went all one way. It keeps the intervals from vanishing.
const PRIOR_SQUARES: f64 = 0.25;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Two players, and the evidence from the side of the first.
pub type Pairing = ([usize; 2], Evidence);
type Matrix = Vec<Vec<f64>>;

/// For each player: the most likely rating, and half the width of its 95% interval. They average 0.
pub fn fit_ratings(players: usize, pairings: &[Pairing]) -> Vec<(f64, f64)> {
    let expected = |ratings: &[f64], [one, other]: [usize; 2]| share_of_elo(ratings[one] - ratings[other]);
    let mut ratings: Vec<f64> = vec![0.0; players];
    let mut influence: Matrix = Vec::new();
    // Newton's method, in steps that are short enough not to overshoot.
    for _ in 0..200 {
        let mut curvature: Matrix = vec![vec![1.0; players]; players];
        let mut surplus: Vec<f64> = vec![0.0; players];
        for &(two, evidence) in pairings {
            let (share, samples): (f64, f64) = (expected(&ratings, two), evidence.samples() + PRIOR_SAMPLES);
            for (player, sign) in two.into_iter().zip([1.0, -1.0]) {
                surplus[player] += sign * (evidence.points() + PRIOR_SAMPLES / 2.0 - samples * share);
                curvature[player][two[0]] += sign * samples * share * (1.0 - share);
                curvature[player][two[1]] -= sign * samples * share * (1.0 - share);
            }
        }
        influence = inverse(curvature);
        let steps: Vec<f64> =
            influence.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest: f64 = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        ratings
            .iter_mut()
            .zip(steps)
            .for_each(|(rating, step)| *rating += ELO_PER_LOGIT * step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // The scatter that each pairing showed reaches a rating as its points do.
    let margin = |row: &Vec<f64>| {
        let variance = |&(two, evidence): &Pairing| {
            (row[two[0]] - row[two[1]]).powi(2)
                * (evidence.squares_about(expected(&ratings, two)) + PRIOR_SQUARES)
        };
        Z * ELO_PER_LOGIT * pairings.iter().map(variance).sum::<f64>().sqrt()
    };
    ratings.iter().copied().zip(influence.iter().map(margin)).collect()
}

/// By Gauss-Jordan elimination, in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale: f64 = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= scale);
        let pivot_row: Vec<f64> = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor: f64 = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::pairs::tests::simulated_pair;
    use super::*;

    #[test]
    fn the_intervals_hold_the_true_ratings_about_19_times_in_20() {
        let (mut random, truth, mut held) = (fastrand::Rng::with_seed(1), [-250.0, -30.0, 80.0, 200.0], 0);
        for _ in 0..500 {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|[one, other]| {
                let mut evidence = Evidence::default();
                (0..50).for_each(|_| {
                    evidence.0[simulated_pair(truth[one] - truth[other], 0.0, &mut random)] += 1.0
                });
                ([one, other], evidence)
            });
            let fitted = fit_ratings(4, &pairings);
            assert!(fitted.iter().map(|(rating, _)| rating).sum::<f64>().abs() < 1e-6);
            held += fitted
                .iter()
                .zip(truth)
                .filter(|&(&(rating, margin), truth)| (rating - truth).abs() < margin)
                .count();
        }
        println!("held {held} times in 2000");
        assert!((1870..=1960).contains(&held));
    }

    #[test]
    fn clean_sweeps_give_finite_ratings_in_order() {
        let sweep = Evidence([0.0, 0.0, 0.0, 0.0, 1e6]);
        let fitted = fit_ratings(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)]);
        assert!((2000.0..3000.0).contains(&fitted[0].0) && fitted[1].0.abs() < 1e-3, "{fitted:?}");
    }
}
