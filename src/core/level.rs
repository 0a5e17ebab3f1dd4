//! Levels as people name them, and which of them a board has.

use crate::Error;
use crate::abi::layout::{MAX_RATING, MIN_RATING};
use crate::abi::{Board, Level};
use crate::core::text::quoted;
use std::fmt;
use std::str::FromStr;

impl Level {
    /// The names and the ratings, for a message.
    #[doc(hidden)]
    pub fn choices() -> String {
        let names: Vec<&str> = Self::names().collect();
        format!("{}, a rating from {MIN_RATING} to {MAX_RATING}", names.join(", "))
    }

    /// Whether it thinks ahead, which takes microseconds at the least.
    pub(crate) fn searches(self) -> bool {
        self != Self::RANDOM && self != Self::BASIC
    }

    /// Whether it may ask for exact scores.
    #[doc(hidden)]
    pub fn uses_solver(self) -> bool {
        self == Self::MASTER || self == Self::PERFECT || !self.is_named()
    }
}

/// A name in either case, or a rating. `auto` needs a player's history, which only the program has.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || format!("there is no level {}: expected {}", quoted(text), Self::choices());
        Self::named(text).filter(|level| !level.is_auto()).ok_or_else(|| Error::InvalidOptions(refusal()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl Board {
    /// Its named levels, weakest first.
    pub fn levels(&self) -> Vec<Level> {
        Level::all().filter(|&level| self.has_level(level)).collect()
    }

    /// This level or, if the board lacks it, the strongest that is no stronger.
    pub fn nearest_level(&self, level: Level) -> Level {
        if self.has_level(level) {
            return level;
        }
        self.levels().into_iter().rfind(|named| named.rating() <= level.rating()).unwrap_or(Level::RANDOM)
    }

    /// Fails, listing the levels that exist, if this one does not.
    #[inline]
    pub fn check_level(&self, level: Level) -> Result<(), String> {
        if self.has_level(level) { Ok(()) } else { Err(self.lack_of(level)) }
    }

    fn lack_of(&self, level: Level) -> String {
        let levels: Vec<String> = self.levels().into_iter().map(Level::name).collect();
        let (title, width, height) = (self.game().title(), self.width(), self.height());
        let why: &str = match level {
            Level::PERFECT => " is not solved, so it",
            _ if level.is_named() => "",
            _ => " has no ratings, so it",
        };
        format!(
            "{title} on this {width}x{height} board{why} has no level {level}. Levels: {}.",
            levels.join(", ")
        )
    }
}
