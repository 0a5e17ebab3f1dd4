//! The computer's levels.

use super::constant_text;
use super::layout::{self, LEVEL_AUTO, LEVEL_COUNT, MAX_RATING, MIN_RATING, Text};
use super::memory::lend;
use super::words::written;
use std::ffi::c_char;

procedures! {
    pub fn level_name(level: u32) -> *const c_char;
    pub fn level_rating(level: u32) -> u32;
    pub safe fn auto_level(rating: i32) -> u32;
    pub fn read_level(text: *const u8, length: usize) -> i32;
    pub fn write_level(text: *mut Text, level: u32);
}

/// How well the computer plays: a named level such as `hard`, or a rating such as `1200`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(
    /// Always a code that `read_level` could give.
    pub(super) u32,
);

impl Level {
    pub(crate) const RANDOM: Self = Self(layout::LEVEL_RANDOM);
    #[doc(hidden)]
    pub const BASIC: Self = Self(layout::LEVEL_BASIC);
    pub(crate) const MASTER: Self = Self(layout::LEVEL_MASTER);
    pub(crate) const PERFECT: Self = Self(layout::LEVEL_PERFECT);
    /// Follows the player's rating, which it has yet to be told.
    #[doc(hidden)]
    pub const AUTO: Self = Self(LEVEL_AUTO);

    /// The named levels, weakest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..LEVEL_COUNT).map(Self)
    }

    /// Those of the named levels.
    #[doc(hidden)]
    pub fn names() -> impl Iterator<Item = &'static str> {
        // SAFETY: each of these has a constant name.
        (0..LEVEL_COUNT).map(|level| unsafe { constant_text(level_name(level)) })
    }

    /// The level that plays at this rating, if that is on the scale.
    pub fn rated(rating: u32) -> Option<Self> {
        (MIN_RATING..=MAX_RATING).contains(&rating).then_some(Self(rating))
    }

    /// Its place on the scale of ratings, which holds on the standard board.
    pub fn rating(self) -> u32 {
        // SAFETY: the code is a level's.
        unsafe { level_rating(self.0) }
    }

    /// The level that this text names: a name in either case, a rating, or `auto`.
    #[doc(hidden)]
    pub fn named(text: &str) -> Option<Self> {
        // SAFETY: it reads that many bytes, whatever they are.
        lend(text.as_bytes(), |text, length| unsafe { read_level(text, length) }).try_into().ok().map(Self)
    }

    /// The text that `named` takes.
    #[doc(hidden)]
    pub fn name(self) -> String {
        // SAFETY: the code is a level's.
        written(|text| unsafe { write_level(text, self.0) })
    }

    #[doc(hidden)]
    pub fn is_named(self) -> bool {
        self.0 < LEVEL_COUNT
    }

    #[doc(hidden)]
    pub fn is_auto(self) -> bool {
        self.0 >= LEVEL_AUTO
    }

    /// `auto`, for a player of this rating.
    #[doc(hidden)]
    pub fn following(rating: i32) -> Self {
        Self(auto_level(rating))
    }
}
