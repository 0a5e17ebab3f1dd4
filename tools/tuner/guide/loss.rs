//! How far the guide's advice is from the samples, as a gradient.

use super::forecast::{Forecast, best_chance, burdens, chance_of};
use super::model::Model;
use super::self_play::Sample;
use crate::searcher::guide_features;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, s};

/// The fields of `Advice`.
const ODDS: usize = 0;
const COST_IF_YES: usize = 1;
const COST_IF_NO: usize = 2;
const MERIT: usize = 3;

/// No error in a cost, and no regret, counts as more than these bits.
const MOST_ERROR: f32 = 2.0;
const MOST_REGRET: f32 = 3.0;
const COST_WEIGHT: f32 = 0.125;
const MERIT_WEIGHT: f32 = 2.0;
/// Merits are taught to be this many times the bits that a move saves.
const SHARPNESS: f32 = 1.5;

/// Also gives the mean regret: the bits that the move of most merit costs over the best one.
pub fn gradient(model: &Model, batch: &[&Sample]) -> (Model, f32) {
    let boards: Vec<_> = batch.iter().map(|each| guide_features(&each.position, each.target)).collect();
    let pass = model.forward(&boards);
    let mut slopes: Array2<f32> = Array2::zeros(pass.advice.dim());
    let (mut regrets, mut weights): (f32, f32) = (0.0, 0.0);
    for (sample, columns) in batch.iter().zip(&pass.boards) {
        let rows = s![columns.clone(), ..];
        let weight: f32 = best_chance(&sample.moves);
        regrets += weight * compare(&sample.moves, pass.advice.slice(rows), slopes.slice_mut(rows));
        weights += weight;
    }
    (model.backward(&boards, &pass, &slopes), regrets / weights)
}

fn softmax(values: &[f32]) -> Vec<f32> {
    let most: f32 = values.iter().copied().fold(f32::MIN, f32::max);
    let odds = values.iter().map(|value| (value - most).max(-30.0).exp());
    let total: f32 = odds.clone().sum();
    odds.map(|odd| odd / total).collect()
}

/// Fills in the slopes for one position, and returns its regret.
fn compare(moves: &[Forecast], advice: ArrayView2<f32>, mut slopes: ArrayViewMut2<f32>) -> f32 {
    let least: f32 = burdens(moves).fold(f32::MAX, f32::min);
    let regrets: Vec<f32> = burdens(moves).map(|burden| (burden - least).min(MOST_REGRET)).collect();
    let ideal: Vec<f32> = softmax(&Vec::from_iter(burdens(moves).map(|burden| -SHARPNESS * burden)));
    let picks: Vec<f32> =
        softmax(&Vec::from_iter(moves.iter().map(|each| advice[[each.column as usize, MERIT]])));
    let expected: f32 = picks.iter().zip(&regrets).map(|(pick, regret)| pick * regret).sum();

    // The order matters only where some move succeeds, and each cost only if things go that way.
    let order_weight: f32 = MERIT_WEIGHT * best_chance(moves);
    for (place, each) in moves.iter().enumerate() {
        let (given, mut slope) = (advice.row(each.column as usize), slopes.row_mut(each.column as usize));
        let error =
            |field: usize, cost: f32| COST_WEIGHT * (given[field] - cost).clamp(-MOST_ERROR, MOST_ERROR);
        slope[ODDS] = chance_of(given[ODDS]) - each.chance;
        slope[COST_IF_YES] = each.chance * error(COST_IF_YES, each.cost_if_yes);
        slope[COST_IF_NO] = (1.0 - each.chance) * error(COST_IF_NO, each.cost_if_no);
        slope[MERIT] = order_weight * (picks[place] * (1.0 + regrets[place] - expected) - ideal[place]);
    }
    regrets[(0..moves.len()).max_by(|&a, &b| picks[a].total_cmp(&picks[b])).expect("a sample has moves")]
}
