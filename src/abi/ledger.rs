//! The units of a long solve: the assembly combines and chooses them, and a `Ledger` keeps them.

use super::Grid;
use super::layout::{self, Fork, MAX_GRID_SCORE, MAX_GRID_SIDE, Outlook, SCORE_STOPPED, UNIT_NO, UNIT_YES};
use std::ffi::c_void;

procedures! {
    pub fn ledger_score(ledger: *const layout::Ledger, position: *const Grid, floor: i32, ceiling: i32, outlook: *mut Outlook) -> i32;
    pub fn examine_unit(ledger: *const layout::Ledger, position: *const Grid, target: i32, fork: *mut Fork) -> u32;
    pub fn unit_after(after: *mut Grid, position: *const Grid, column: u32, target: i32) -> i32;
    pub fn lead_in_refutations(ledger: *const layout::Ledger, position: *const Grid, target: i32) -> i32;
    pub fn share_done(ledger: *const layout::Ledger, position: *const Grid, target: i32, expects_yes: u32) -> u64;
    pub fn offer_units(ledger: *const layout::Ledger, position: *const Grid, target: i32, expects_yes: u32, levels: u32);
    pub fn depends_on(ledger: *const layout::Ledger, position: *const Grid, target: i32, wanted: *const Grid) -> u32;
}

/// Asks whether a position scores at least the target. Nobody has a line there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    position: Grid,
    target: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Answer(bool),
    /// It outlasted its budget. These are its columns, the most promising first.
    Split(Vec<u8>),
}

pub trait Ledger {
    fn recall(&self, unit: Unit) -> Option<Finding>;
    /// Hears an answer that follows from others.
    fn conclude(&mut self, unit: Unit, answer: bool);
}

struct LentLedger<'a> {
    ledger: &'a mut dyn Ledger,
    offered: Vec<(Unit, bool)>,
}

/// # Safety
/// The context is what `with_ledger` is holding, and the position was reached by play from a unit's.
unsafe fn unpack<'a>(
    context: *mut c_void,
    position: *const layout::Grid,
    target: i32,
) -> (&'a mut LentLedger<'a>, Unit) {
    // SAFETY: the caller's promise.
    unsafe { (&mut *context.cast(), Unit { position: *position.cast(), target }) }
}

unsafe extern "C" fn recall(
    context: *mut c_void,
    position: *const layout::Grid,
    target: i32,
    order: *mut [u8; MAX_GRID_SIDE],
) -> u32 {
    // SAFETY: the assembly passes back the context, with a unit.
    let (lent, unit) = unsafe { unpack(context, position, target) };
    match lent.ledger.recall(unit) {
        None => layout::UNIT_UNTRIED,
        Some(Finding::Answer(true)) => UNIT_YES,
        Some(Finding::Answer(false)) => UNIT_NO,
        Some(Finding::Split(columns)) => {
            let column = |index: usize| columns.get(index).copied().unwrap_or(MAX_GRID_SIDE as u8);
            // SAFETY: it lends room for an order.
            unsafe { order.write(std::array::from_fn(column)) };
            layout::UNIT_SPLIT
        }
    }
}

unsafe extern "C" fn conclude(context: *mut c_void, position: *const layout::Grid, target: i32, answer: u32) {
    // SAFETY: as in `recall`.
    let (lent, unit) = unsafe { unpack(context, position, target) };
    lent.ledger.conclude(unit, answer == UNIT_YES);
}

unsafe extern "C" fn offer(context: *mut c_void, position: *const layout::Grid, target: i32, levels: u32) {
    // SAFETY: as in `recall`.
    let (lent, unit) = unsafe { unpack(context, position, target) };
    lent.offered.push((unit, levels > 0));
}

/// Also returns the units that were offered.
fn with_ledger<R>(
    ledger: &mut dyn Ledger,
    call: impl FnOnce(&layout::Ledger) -> R,
) -> (R, Vec<(Unit, bool)>) {
    let mut lent = LentLedger { ledger, offered: Vec::new() };
    let result: R = call(&layout::Ledger { context: (&raw mut lent).cast(), recall, conclude, offer });
    (result, lent.offered)
}

impl Grid {
    /// The score within `floor..=ceiling` if the ledger proves it, and otherwise where the solve stands.
    pub fn score_by(&self, ledger: &mut dyn Ledger, floor: i32, ceiling: i32) -> Result<i32, Outlook> {
        assert!(!self.is_won() && floor <= ceiling);
        let mut outlook = Outlook::default();
        // SAFETY: nobody has a line, and the window is in order.
        let (score, _) =
            with_ledger(ledger, |ledger| unsafe { ledger_score(ledger, self, floor, ceiling, &mut outlook) });
        if score == SCORE_STOPPED { Err(outlook) } else { Ok(score) }
    }
}

impl Unit {
    /// None if a side has a line, or the target is off the scale.
    pub fn new(position: Grid, target: i32) -> Option<Self> {
        (!position.is_won() && (-MAX_GRID_SCORE..=MAX_GRID_SCORE + 1).contains(&target))
            .then_some(Self { position, target })
    }

    pub fn position(&self) -> &Grid {
        &self.position
    }

    pub fn target(&self) -> i32 {
        self.target
    }

    /// The same question after a move; None if that cannot be played, or wins.
    pub fn after(&self, column: usize) -> Option<Self> {
        let mut position: Grid = self.position.after(column).filter(|after| !after.is_won())?;
        // SAFETY: the move is legal.
        let target: i32 = unsafe { unit_after(&mut position, &self.position, column as u32, self.target) };
        Some(Self { position, target })
    }

    /// None while it is open.
    pub fn answer(&self, ledger: &mut dyn Ledger) -> Option<bool> {
        let mut fork = Fork::default();
        // SAFETY: nobody has a line.
        let (state, _) = with_ledger(ledger, |ledger| unsafe {
            examine_unit(ledger, &self.position, self.target, &mut fork)
        });
        matches!(state, UNIT_YES | UNIT_NO).then_some(state == UNIT_YES)
    }

    /// Whether the work so far points to the answer yes.
    pub fn expects_yes(&self, ledger: &mut dyn Ledger) -> bool {
        // SAFETY: nobody has a line.
        with_ledger(ledger, |ledger| unsafe { lead_in_refutations(ledger, &self.position, self.target) }).0
            > 0
    }

    /// An estimate, from 0 to 1, for a unit that is open.
    pub fn share_done(&self, ledger: &mut dyn Ledger) -> f64 {
        let expects_yes: u32 = self.expects_yes(ledger).into();
        // SAFETY: nobody has a line.
        let (share, _) = with_ledger(ledger, |ledger| unsafe {
            share_done(ledger, &self.position, self.target, expects_yes)
        });
        share as f64 / layout::WHOLE_SHARE as f64
    }

    /// What an open unit is likely to need, most urgent first, down to so many levels that branch. Each
    /// comes with whether it would be divided further if it were split.
    pub fn open_units(&self, ledger: &mut dyn Ledger, levels: u32) -> Vec<(Self, bool)> {
        let expects_yes: u32 = self.expects_yes(ledger).into();
        // SAFETY: nobody has a line.
        with_ledger(ledger, |ledger| unsafe {
            offer_units(ledger, &self.position, self.target, expects_yes, levels)
        })
        .1
    }

    /// Whether the unit of a later position can still matter to this one.
    pub fn depends_on(&self, ledger: &mut dyn Ledger, wanted: &Grid) -> bool {
        // SAFETY: nobody has a line, and the other grid is only compared.
        with_ledger(ledger, |ledger| unsafe { depends_on(ledger, &self.position, self.target, wanted) }).0
            != 0
    }
}
