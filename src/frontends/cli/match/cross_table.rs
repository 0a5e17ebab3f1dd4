//! The result of a round robin: a rating for each entrant, and its points against each other.

use super::pairing::{head_to_head_json, rounded};
use crate::app::arena::{Rules, letter};
use crate::evaluation::elo::Tally;
use crate::evaluation::pairs::HeadToHead;
use crate::evaluation::round_robin::{Pairing, fit_ratings};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt;

struct Place {
    entrant: usize,
    elo: f64,
    /// Half the width of its 95% interval.
    margin: f64,
    total: Tally,
    /// By opponent, its own place being empty.
    tallies: Vec<Tally>,
}

pub struct CrossTable<'a> {
    rules: &'a Rules,
    pairings: &'a BTreeMap<[usize; 2], HeadToHead>,
    /// The strongest first.
    places: Vec<Place>,
}

impl<'a> CrossTable<'a> {
    pub fn new(rules: &'a Rules, pairings: &'a BTreeMap<[usize; 2], HeadToHead>) -> Self {
        let count: usize = rules.entrants.len();
        let evidence: Vec<Pairing> = pairings.iter().map(|(&two, games)| (two, games.evidence())).collect();
        let place = |(entrant, (elo, margin)): (usize, (f64, f64))| {
            let against = |other: usize| match pairings.get(&[entrant.min(other), entrant.max(other)]) {
                None => Tally::default(),
                Some(games) if entrant < other => games.tally(),
                Some(games) => games.tally().of_the_opponent(),
            };
            let tallies: Vec<Tally> = (0..count).map(against).collect();
            Place {
                entrant,
                elo,
                margin,
                total: tallies.iter().copied().fold(Tally::default(), Tally::plus),
                tallies,
            }
        };
        let mut places: Vec<Place> =
            fit_ratings(count, &evidence).into_iter().enumerate().map(place).collect();
        places.sort_by(|one, other| rounded(other.elo).total_cmp(&rounded(one.elo)));
        Self { rules, pairings, places }
    }

    pub fn to_json(&self) -> Value {
        let Self { rules, pairings, .. } = self;
        let entrant = |&Place { entrant, elo, margin, total, .. }: &Place| {
            json!({
                "side": letter(entrant),
                "engine": rules.entrants[entrant].to_string(),
                "elo": rounded(elo),
                "elo_interval": ([elo - margin, elo + margin].map(rounded)),
                "wins": total.wins,
                "draws": total.draws,
                "losses": total.losses,
                "score": total.share(),
            })
        };
        let pairings = pairings.iter().map(|(two, games)| head_to_head_json(two.map(letter), games, None));
        json!({
            "games": rules.all_games(),
            "distinct_games": self.pairings.values().map(HeadToHead::distinct_games).sum::<usize>(),
            "seed": rules.seed,
            "entrants": self.places.iter().map(entrant).collect::<Value>(),
            "pairings": pairings.collect::<Value>(),
        })
    }
}

impl fmt::Display for CrossTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, games) = (self.rules, self.rules.all_games());
        writeln!(
            f,
            "Round robin of {}, {games} games, {} for each pairing, seed {}",
            self.places.len(),
            rules.games,
            rules.seed
        )?;
        let width: usize = rules.games.to_string().len() + 4;
        write!(f, "     Elo   +/-   score")?;
        self.places.iter().try_for_each(|place| write!(f, "{:>width$}", letter(place.entrant)))?;
        for Place { entrant, elo, margin, total, tallies } in &self.places {
            write!(
                f,
                "\n{}{:+7.0}{margin:6.0}{:7.1}%",
                letter(*entrant),
                elo.round() + 0.0,
                100.0 * total.share()
            )?;
            for tally in self.places.iter().map(|other| tallies[other.entrant]) {
                let points: String =
                    if tally.games() == 0 { "-".into() } else { format!("{:.1}", tally.points()) };
                write!(f, "{points:>width$}")?;
            }
            write!(f, "  {}", rules.entrants[*entrant])?;
        }
        write!(f, "\nThe ratings average 0, with 95% intervals. A row has its points against each column.")
    }
}
