//! The games and the levels, as the assembly lists them.

use super::{constant_text, layout, procedures};
use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Game(pub(super) &'static layout::Game);

// SAFETY: a table and its texts are constants.
unsafe impl Send for Game {}
unsafe impl Sync for Game {}

impl Game {
    pub fn all() -> impl Iterator<Item = Self> {
        // SAFETY: `game_at` returns a constant table or null.
        (0..).map_while(|index: u32| unsafe { procedures::game_at(index).as_ref() }.map(Self))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        // SAFETY: here and below, the text is part of the table.
        unsafe { constant_text(self.0.name) }
    }

    pub fn title(self) -> &'static str {
        unsafe { constant_text(self.0.title) }
    }

    pub fn summary(self) -> &'static str {
        unsafe { constant_text(self.0.summary) }
    }

    pub fn move_noun(self) -> &'static str {
        unsafe { constant_text(self.0.move_noun) }
    }

    /// Whether it has one of the `STYLE_` traits.
    pub fn has(self, style: u32) -> bool {
        self.0.style & style != 0
    }

    pub fn sides(self) -> RangeInclusive<u32> {
        self.0.min_side..=self.0.max_side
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub(super) u32);

impl Level {
    pub const RANDOM: Self = Self(layout::LEVEL_RANDOM);
    pub const BASIC: Self = Self(layout::LEVEL_BASIC);
    pub const HARD: Self = Self(layout::LEVEL_HARD);
    pub const EXPERT: Self = Self(layout::LEVEL_EXPERT);
    pub const PERFECT: Self = Self(layout::LEVEL_PERFECT);

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..layout::LEVEL_COUNT).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        // SAFETY: a `Level` is always in range.
        unsafe { constant_text(procedures::level_name(self.0)) }
    }

    /// Whether it plays by the general search.
    pub fn searches(self) -> bool {
        (layout::LEVEL_MEDIUM..=layout::LEVEL_EXPERT).contains(&self.0)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
