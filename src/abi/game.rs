//! The games, as the assembly lists them.

use super::{constant_text, layout, procedures};
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Game(pub(super) &'static layout::Game);

// SAFETY: a table's pointers are to constant texts and to code.
unsafe impl Send for Game {}
// SAFETY: nothing writes to a table.
unsafe impl Sync for Game {}

impl Game {
    /// The games that a menu offers.
    pub fn listed() -> impl Iterator<Item = Self> {
        // SAFETY: `game_at` returns a constant table or null.
        (0..).map_while(|index: u32| unsafe { procedures::game_at(index).as_ref() }.map(Self))
    }

    /// The same game where only a line of exactly the right length wins, if it can be played so.
    pub fn exact(self) -> Option<Self> {
        // SAFETY: the entry is a constant table or null.
        unsafe { self.0.exact.as_ref() }.map(Self)
    }

    pub fn name(self) -> &'static str {
        // SAFETY: every table has a constant name.
        unsafe { constant_text(self.0.name) }
    }

    pub fn title(self) -> &'static str {
        // SAFETY: every table has a constant title.
        unsafe { constant_text(self.0.title) }
    }

    pub fn summary(self) -> &'static str {
        // SAFETY: every table has a constant summary.
        unsafe { constant_text(self.0.summary) }
    }

    pub fn move_noun(self) -> &'static str {
        // SAFETY: every table has a constant noun, though it may be empty.
        unsafe { constant_text(self.0.move_noun) }
    }

    /// Whether it has one of the `STYLE_` traits.
    pub fn has(self, style: u32) -> bool {
        self.0.style & style != 0
    }

    pub(super) fn can(self, capability: u32) -> bool {
        self.0.capabilities & capability != 0
    }

    /// Whether a piece rests on the floor or on another piece.
    pub fn has_gravity(self) -> bool {
        self.can(layout::HAS_GRAVITY)
    }

    /// Whether a move is a column, rather than a cell.
    pub fn has_column_moves(self) -> bool {
        self.can(layout::HAS_COLUMN_MOVES)
    }

    /// Whether the coach knows its threats and themes.
    pub fn has_themes(self) -> bool {
        self.can(layout::HAS_THEMES)
    }

    pub fn sides(self) -> RangeInclusive<u32> {
        self.0.min_side..=self.0.max_side
    }
}
