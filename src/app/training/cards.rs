//! When each mistake comes back: spaced repetition, in Leitner's boxes.

use super::log::position_after;
use crate::abi::layout::CardCounts;
use crate::abi::{Bitboards, Move};
use std::collections::HashMap;

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;
/// The wait after a try, by how often in a row the card has been solved. After that it is learnt.
const INTERVALS: [i64; 4] = [2 * MINUTE, DAY, 3 * DAY, 7 * DAY];

#[derive(Clone)]
struct Card {
    /// The game, up to and with the mistake.
    moves: Vec<Move>,
    /// In seconds since 1970.
    tried_at: Option<i64>,
    streak: usize,
}

impl Card {
    /// None once it is learnt.
    fn due_time(&self, now: i64) -> Option<i64> {
        self.tried_at.map_or(Some(now), |time| Some(time + INTERVALS.get(self.streak)?))
    }
}

#[derive(Clone, Default)]
pub struct Deck {
    cards: Vec<Card>,
    by_position: HashMap<Bitboards, usize>,
    last_drawn: Option<usize>,
}

impl Deck {
    /// Adds the last of these moves as a mistake to avoid, unless its position has a card.
    pub fn add(&mut self, moves: &[Move]) {
        self.add_for(moves.split_last().and_then(|(_, before)| position_after(before)), moves);
    }

    /// The same for a mistake to punish.
    pub fn add_opponents(&mut self, moves: &[Move]) {
        self.add_for(position_after(moves), moves);
    }

    fn add_for(&mut self, position: Option<Bitboards>, moves: &[Move]) {
        let Some(position) = position else { return };
        self.by_position.entry(position).or_insert_with(|| {
            self.cards.push(Card { moves: moves.into(), tried_at: None, streak: 0 });
            self.cards.len() - 1
        });
    }

    pub fn note_try(&mut self, position: Bitboards, time: i64, solved: bool) {
        if let Some(&index) = self.by_position.get(&position) {
            let card: &mut Card = &mut self.cards[index];
            (card.tried_at, card.streak) = (Some(time), if solved { card.streak + 1 } else { 0 });
        }
    }

    /// The moves of the next card. Those that are overdue come first, then new ones in their order, and
    /// then any that were missed just now, but not twice in a row.
    pub fn draw(&mut self, now: i64) -> Option<&[Move]> {
        let may_come = |(index, card): (usize, &Card)| {
            let due: i64 = card.due_time(now)?;
            (due <= now || card.streak == 0 && self.last_drawn != Some(index)).then_some((due, index))
        };
        let (_, index) = self.cards.iter().enumerate().filter_map(may_come).min()?;
        self.last_drawn = Some(index);
        Some(&self.cards[index].moves)
    }

    pub fn counts(&self, now: i64) -> CardCounts {
        let waits: Vec<i64> = self.cards.iter().filter_map(|card| Some(card.due_time(now)? - now)).collect();
        let waiting = || waits.iter().filter(|&&wait| wait > 0);
        CardCounts {
            due: (waits.len() - waiting().count()) as u32,
            waiting: waiting().count() as u32,
            learnt: (self.cards.len() - waits.len()) as u32,
            wait: waiting().min().copied().unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card for each list of tries, which are at these times and all solved or all not.
    fn deck(tries: &[(&[i64], bool)]) -> Deck {
        let mut deck = Deck::default();
        for (column, &(times, solved)) in (0..).zip(tries) {
            deck.add(&[column, 0]);
            deck.add(&[column, 1]);
            times.iter().for_each(|&time| deck.note_try(position_after(&[column]).unwrap(), time, solved));
        }
        deck
    }

    #[test]
    fn a_mistake_comes_back_at_growing_intervals() {
        for (streak, wait) in [(0, 120), (1, DAY), (2, 3 * DAY), (3, 7 * DAY)] {
            let mut deck = Deck { last_drawn: Some(0), ..deck(&[(&[1; 3][..streak.max(1)], streak > 0)]) };
            assert_eq!(deck.counts(wait), CardCounts { due: 0, waiting: 1, learnt: 0, wait: 1 });
            assert_eq!(deck.draw(wait), None);
            assert_eq!(deck.counts(wait + 1), CardCounts { due: 1, ..CardCounts::default() });
            assert_eq!(deck.draw(wait + 1), Some(&[0, 0][..]));
        }
        let mut learnt = deck(&[(&[1; 4], true)]);
        assert_eq!((learnt.counts(1000 * DAY).learnt, learnt.draw(1000 * DAY)), (1, None));
    }

    #[test]
    fn the_overdue_come_first_and_then_the_new() {
        let tries: [(&[i64], bool); 4] = [(&[2 * DAY], false), (&[], false), (&[], false), (&[1], true)];
        assert_eq!([4, 3, 1].map(|cards| deck(&tries[..cards]).draw(2 * DAY).unwrap()[0]), [3, 1, 0]);
    }
}
