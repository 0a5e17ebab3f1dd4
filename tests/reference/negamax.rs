//! Plain negamax: every move, to the end of the game, with nothing pruned.

use super::{DRAWN, PLAYING, Reference};
use std::collections::HashMap;

#[derive(Default)]
pub struct Negamax(HashMap<Vec<u8>, i32>);

impl Negamax {
    /// For the side to move: 1 for a win with either of the last two stones, and 1 more for each pair sooner.
    pub fn score(&mut self, game: &Reference) -> i32 {
        match game.outcome {
            PLAYING => {}
            DRAWN => return 0,
            _ => return -1 - (game.owners.len() - game.plies) as i32 / 2,
        }
        if let Some(&score) = self.0.get(&game.owners) {
            return score;
        }
        let score =
            game.legal_moves().into_iter().map(|choice| -self.score(&game.after(choice))).max().unwrap();
        self.0.insert(game.owners.clone(), score);
        score
    }
}
