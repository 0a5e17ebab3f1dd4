//! The games between two entrants, as JSON.

use crate::evaluation::coach_data::joined;
use crate::evaluation::pairs::HeadToHead;
use serde_json::{Value, json};

pub fn rounded(elo: f64) -> f64 {
    (elo * 10.0).round() / 10.0 + 0.0
}

/// The seed is for a match that has only these two.
pub fn head_to_head_json([a, b]: [&str; 2], games: &HeadToHead, seed: Option<u64>) -> Value {
    let [wins, draws, losses] = games.results();
    let mut object: Value =
        json!({ "a": a, "b": b, "games": games.games(), "distinct_games": games.distinct_games() });
    seed.inspect(|&seed| object["seed"] = seed.into());
    let results: Value = json!({
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": games.score(),
        "elo": rounded(games.elo()),
        "elo_interval": games.elo_interval().map(rounded),
        "pairs": games.pairs(),
    });
    joined(object, results)
}
