//! A strategy while it grows. What it has learnt can be written down, and taken up again.

use super::{Strategy, first_turns, no_room};
use crate::Error;
use crate::abi::{Atlas, Findings, Grid, Listing, Map, Scorer, Side, Trail};
use std::fmt::Write;

/// A pass looks into this share of the positions that it walks, so that walking costs little.
const LISTED_PER_LOOK: usize = 64;

pub struct Growth {
    atlas: Atlas,
    start: Trail,
    side: Side,
    must_win: bool,
}

impl Growth {
    /// For the side that wins or, in a draw, is to move. `sign` is that of the start's score.
    pub fn new(start: Trail, sign: i32) -> Result<Self, Error> {
        let mover: Side = start.position().to_move();
        let (side, must_win): (Side, bool) = (if sign < 0 { mover.other() } else { mover }, sign != 0);
        let mut atlas: Atlas = Atlas::new(start, must_win).map_err(no_room)?;
        first_turns(start, side).iter().try_for_each(|root| atlas.add_root(root)).map_err(no_room)?;
        Ok(Self { atlas, start, side, must_win })
    }

    /// Works for a moment, giving each move so many nodes to have a map found. Returns whether the
    /// strategy is whole and has had that effort everywhere, or None if the scorer was stopped.
    pub fn advance(&mut self, effort: u32, scorer: &mut dyn Scorer) -> Result<Option<bool>, Error> {
        let allowance: usize = 1 + self.counts().0 / LISTED_PER_LOOK;
        self.atlas.grow(effort, allowance as u32, scorer).map_err(no_room)
    }

    /// The positions that it lists so far, and those that it has yet to look into.
    pub fn counts(&self) -> (usize, usize) {
        self.atlas.counts()
    }

    /// The strategy, once `advance` has said that it is whole.
    pub fn strategy(&self) -> Strategy {
        Strategy::gathered(self.start, self.side, self.must_win, |position| self.atlas.listing(position))
    }

    /// The same, with fewer special cells.
    pub fn tidied(&mut self) -> Strategy {
        self.strategy().listings.iter().for_each(|listing| self.atlas.tidy(&listing.trail.position()));
        self.strategy()
    }

    fn heading(&self) -> String {
        let shape = self.start.position().shape();
        format!(
            "growth 1 of {}x{} connect {} from '{}'",
            shape.width, shape.height, shape.connect, self.start
        )
    }

    /// A heading, then for each position `MOVES SIZE VISITS GOOD PLAY EFFORT DIGITS`, with a letter
    /// for each move.
    pub fn notes(&self) -> String {
        let mut notes: String = self.heading() + "\n";
        for Findings { listing, good, effort, size, visits } in self.atlas.findings() {
            notes.extend(listing.trail.columns().map(|column| char::from(b'a' + column as u8)));
            let _ = write!(notes, " {size} {visits} {good} {} {effort} ", listing.play);
            notes.extend(listing.map.iter().flat_map(Map::digits).map(|digit| char::from(b'0' + digit)));
            notes.push('\n');
        }
        notes
    }

    /// Takes up the notes of a growth from the same start.
    pub fn resume(&mut self, notes: &str) -> Result<(), String> {
        let mut lines = notes.lines();
        if lines.next() != Some(&self.heading()) {
            return Err(format!("it does not begin with \"{}\"", self.heading()));
        }
        for (number, line) in (2..).zip(lines) {
            let recorded = self.parse(line).map_or(Ok(false), |findings| self.atlas.record(&findings));
            if !recorded.map_err(|cause| no_room(cause).to_string())? {
                return Err(format!("line {number} is damaged"));
            }
        }
        Ok(())
    }

    fn parse(&self, line: &str) -> Option<Findings> {
        let [moves, figures @ .., digits]: [&str; 7] =
            line.split(' ').collect::<Vec<&str>>().try_into().ok()?;
        let trail: Trail =
            self.start.replaced_by(moves.bytes().map(|letter| letter.wrapping_sub(b'a').into()))?;
        let [size, visits, good, play, effort] = figures.map(|figure| figure.parse::<u32>().ok());
        let (play, mut digit) = (play? as usize, digits.bytes().map(|digit| digit.wrapping_sub(b'0')));
        let map: Option<Map> = match digits {
            "" => None,
            _ => Some(Map::from_digits(trail.then(play)?.position(), |_, _| digit.next())?),
        };
        let listing = Listing { trail, play, map };
        let findings = Findings { listing, good: good?, effort: effort?, size: size?, visits: visits? };
        (trail.position().to_move() == self.side).then_some(findings)
    }
}

impl Map {
    /// In the order in which `from_digits` takes them.
    pub(super) fn digits(&self) -> impl Iterator<Item = u8> {
        let position: Grid = self.position();
        let of_column =
            move |column: usize| (0..position.height()).filter_map(move |row| self.digit(column, row));
        (0..position.width()).flat_map(of_column)
    }
}
