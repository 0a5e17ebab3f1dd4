//! Games, levels, sides and boards, as people name them.

use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Level, Side, words};
use std::fmt;

impl Game {
    pub fn named(name: &str) -> Option<Self> {
        Self::all()
            .chain(Self::all().filter_map(Self::exact))
            .find(|game| game.name().eq_ignore_ascii_case(name))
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

impl Level {
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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

    pub fn levels(&self) -> Vec<Level> {
        Level::all().filter(|&level| self.has_level(level)).collect()
    }

    /// Fails, listing the levels that exist, if this one does not.
    pub fn check_level(&self, level: Level) -> Result<(), String> {
        if self.has_level(level) {
            return Ok(());
        }
        let levels: Vec<&str> = self.levels().into_iter().map(Level::name).collect();
        let (title, width, height) = (self.game().title(), self.width(), self.height());
        let why: &str = if level == Level::PERFECT { " is not solved, so it" } else { "" };
        Err(format!(
            "{title} on this {width}x{height} board{why} has no level {level}. Levels: {}.",
            levels.join(", ")
        ))
    }
}
