//! A strategy in half-bytes, as the program carries the whole game's.

use super::Strategy;
use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Listing, Map, Side, Trail};
use std::sync::LazyLock;

pub const MAGIC: &[u8] = b"C4STRAT1";

pub(super) static BUILT_IN: LazyLock<Strategy> = LazyLock::new(|| {
    Strategy::unpack(include_bytes!("../../../data/strategy.bin")).expect("the built-in strategy is whole")
});

#[derive(Default)]
struct Packer(Vec<u8>);

impl Packer {
    fn put(&mut self, number: usize, nibbles: usize) {
        self.0.extend((0..nibbles).rev().map(|place| (number >> (4 * place) & 15) as u8));
    }

    /// How many moves it shares with the game before, how many follow, and those.
    fn put_trail(&mut self, trail: &Trail, before: &Trail) {
        let shared: usize =
            trail.columns().zip(before.columns()).take_while(|(one, other)| one == other).count();
        self.put(shared, 2);
        self.put(trail.columns().len() - shared, 2);
        trail.columns().skip(shared).for_each(|column| self.put(column, 1));
    }
}

struct Unpacker<I>(I);

impl<I: Iterator<Item = u8>> Unpacker<I> {
    fn take(&mut self, nibbles: usize) -> Option<usize> {
        (0..nibbles).try_fold(0, |number, _| Some(number << 4 | usize::from(self.0.next()?)))
    }

    fn take_trail(&mut self, before: &Trail) -> Option<Trail> {
        let (shared, added): (usize, usize) = (self.take(2)?, self.take(2)?);
        (0..added).try_fold(before.replaced_by(before.columns().take(shared))?, |trail, _| {
            trail.then(self.take(1)?)
        })
    }

    fn take_strategy(&mut self) -> Option<Strategy> {
        let [width, height, connect] = [(); 3].map(|()| self.take(2).map(|figure| figure as u32));
        let shape = Shape { width: width?, height: height?, connect: connect? };
        let empty: Trail = Trail::on(&Board::new(Game::default(), shape).ok()?).ok()?;
        let (side, must_win): (Side, bool) = (*Side::BOTH.get(self.take(1)?)?, self.take(1)? != 0);
        let (start, mut listings): (Trail, Vec<Listing>) = (self.take_trail(&empty)?, Vec::new());
        for _ in 0..self.take(8)? {
            let trail: Trail = self.take_trail(listings.last().map_or(&start, |listing| &listing.trail))?;
            let play: usize = self.take(1)?;
            let after: Trail = trail.then(play).filter(|_| trail.position().to_move() == side)?;
            let map: Option<Map> = match self.take(1)? {
                0 => None,
                _ => Some(Map::from_digits(after.position(), |_, _| self.0.next())?),
            };
            listings.push(Listing { trail, play, map });
        }
        (self.take(2).is_none() && !start.is_over()).then(|| Strategy::new(start, side, must_win, listings))
    }
}

impl Strategy {
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        let (mut packer, shape) = (Packer::default(), self.start.position().shape());
        [shape.width, shape.height, shape.connect]
            .into_iter()
            .for_each(|figure| packer.put(figure as usize, 2));
        packer.put(self.side as usize, 1);
        packer.put(self.must_win.into(), 1);
        packer.put_trail(&self.start, &self.start.replaced_by([]).expect("a game may have no moves"));
        packer.put(self.listings.len(), 8);
        let mut before: &Trail = &self.start;
        for Listing { trail, play, map } in &self.listings {
            packer.put_trail(trail, before);
            packer.put(*play, 1);
            packer.put(map.is_some().into(), 1);
            packer.0.extend(map.iter().flat_map(Map::digits));
            before = trail;
        }
        let bytes = packer.0.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0));
        MAGIC.iter().copied().chain(bytes).collect()
    }

    /// None unless the bytes are one whole strategy.
    #[doc(hidden)]
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        Unpacker(bytes.strip_prefix(MAGIC)?.iter().flat_map(|byte| [byte >> 4, byte & 15])).take_strategy()
    }
}
