//! Where the cards come from: the player's own games, and the first moves of the strategy.

use super::cards::Deck;
use crate::Strategy;
use crate::abi::layout::Lapse;
use crate::abi::{Move, Scorer, Session, Trail};
use crate::app::history::History;
use std::collections::HashSet;

/// A mistake of X's is early with at most this many stones before it: in its first three moves.
const EARLY_STONES: usize = 4;

/// The mistakes and misses of the games that are graded. Those whose right move is easiest to find come
/// first and, of equals, the newest.
pub fn own_lapses(history: &History) -> Deck {
    let mut lapses: Vec<(Lapse, Vec<Move>)> = Vec::new();
    for entry in &history.games {
        let Some((grade, game)) = entry.grade.as_ref().and_then(|grade| Some((grade, entry.replay()?)))
        else {
            continue;
        };
        let with_moves = |&(ply, lapse): &(usize, Lapse)| Some((lapse, game.moves().get(..=ply)?.to_vec()));
        lapses.extend(grade.lapses.iter().rev().filter_map(with_moves));
    }
    lapses.sort_by_key(|(lapse, _)| (lapse.difficulty, lapse.foresight));
    let mut deck = Deck::default();
    lapses.iter().for_each(|(_, moves)| deck.add(moves));
    deck
}

/// Each way for X to give the win away early in the strategy, the earliest first, and mirror images
/// once. None if it was cancelled.
pub fn early_mistakes(scorer: &mut dyn Scorer) -> Option<Deck> {
    let all = Strategy::whole_game().listings().iter().map(|listing| listing.trail);
    let mut starts: Vec<Trail> = all.filter(|trail| trail.columns().len() <= EARLY_STONES).collect();
    starts.sort_by_key(|trail| trail.columns().len());
    let (mut deck, mut seen) = (Deck::default(), HashSet::<u128>::new());
    for start in starts {
        let game: Session = start.session();
        for (column, after) in
            (0..game.board().width()).filter_map(|column| Some((column, start.then(column)?)))
        {
            let is_new: bool = seen.insert(after.position().book_key());
            if is_new && game.board().grade(column as Move, None, scorer)?.severity > 0 {
                deck.add_opponents(after.session().moves());
            }
        }
    }
    Some(deck)
}
