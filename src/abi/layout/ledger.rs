//! A long solve, as units; see `asm/solver/units.asm`.

use super::{Bounds, Grid, MAX_GRID_SIDE};
use std::ffi::c_void;

constants! {
    // What is known of a unit.
    const UNIT_UNTRIED: u32 = 0;
    /// It outlasted its budget, so each of its moves is a unit.
    const UNIT_SPLIT: u32 = 1;
    const UNIT_YES: u32 = 2;
    const UNIT_NO: u32 = 3;

    /// What `share_done` counts to.
    const WHOLE_SHARE: u64 = 1 << 40;
}

structures! {
    /// The host's store of units. Each call takes `context`, a position and a target first.
    struct Ledger {
        context: *mut c_void,
        /// One of the `UNIT` constants. For a split unit it writes the order of the columns, in which
        /// any number that is no safe column is passed over.
        recall: unsafe extern "C" fn(*mut c_void, *const Grid, i32, *mut [u8; MAX_GRID_SIDE]) -> u32,
        /// Hears an answer that follows from others.
        conclude: unsafe extern "C" fn(*mut c_void, *const Grid, i32, u32),
        /// Hears of a unit from `offer_units`, with the levels that were left.
        offer: unsafe extern "C" fn(*mut c_void, *const Grid, i32, u32),
    }

    /// The moves from a unit that is split.
    #[derive(Default)]
    struct Fork {
        /// How many are proven to fall short.
        refuted: u32,
        /// How many are not, and so in `columns`: the most promising first.
        open: u32,
        columns: [u8; MAX_GRID_SIDE],
    }

    /// Where a solve stands.
    #[derive(Default)]
    struct Outlook {
        bounds: Bounds,
        /// Of the question in hand.
        target: i32,
    }
}
