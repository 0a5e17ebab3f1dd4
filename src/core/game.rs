//! Games, sides and boards, as people name them.

use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Side, words};
use std::fmt;

impl Game {
    /// The listed games, and their exact forms.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::listed().flat_map(Self::forms)
    }

    /// The listed game that this is a form of.
    pub fn listed_form(self) -> Self {
        Self::listed().find(|game| game.exact() == Some(self)).unwrap_or(self)
    }

    /// The listed form of this game, then its exact form if it has one.
    pub fn forms(self) -> impl Iterator<Item = Self> {
        std::iter::once(self.listed_form()).chain(self.listed_form().exact())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|game| game.name().eq_ignore_ascii_case(name))
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::all().next().expect("there is a game")
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Side {
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> char {
        words::side_name(self).as_bytes()[0].into()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl Board {
    /// The empty 7x6 Connect Four board.
    pub fn standard() -> Self {
        Self::new(Game::default(), Shape::default()).expect("a game has its default shape")
    }

    pub fn width(&self) -> usize {
        self.shape().width as usize
    }

    pub fn height(&self) -> usize {
        self.shape().height as usize
    }
}
