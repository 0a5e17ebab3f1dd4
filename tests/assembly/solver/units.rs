//! The tree of a long solve, against a naive one, while a ledger is filled in at random.

use super::any_board::{late_position, rig_for};
use crate::grids::{grid, mirrored};
use crate::layout::*;
use crate::reference::negamax::Negamax;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;

type Key = (Grid, i32);
type Unit = (Reference, i32);

#[derive(Default)]
struct Notes {
    known: HashMap<Key, (u32, [u8; MAX_GRID_SIDE])>,
    concluded: Vec<(Key, u32)>,
    offered: Vec<(Key, u32)>,
}

fn key((game, target): &Unit) -> Key {
    (grid(game), *target)
}

fn after((game, target): &Unit, column: usize) -> Unit {
    (game.after(column), 1 - target)
}

impl Notes {
    fn ledger(&mut self) -> Ledger {
        unsafe extern "C" fn recall(
            notes: *mut c_void,
            position: *const Grid,
            target: i32,
            order: *mut [u8; MAX_GRID_SIDE],
        ) -> u32 {
            let found = unsafe { (*notes.cast::<Notes>()).known.get(&(*position, target)) };
            found.inspect(|found| unsafe { *order = found.1 }).map_or(UNIT_UNTRIED, |found| found.0)
        }
        unsafe extern "C" fn conclude(notes: *mut c_void, position: *const Grid, target: i32, answer: u32) {
            unsafe { (*notes.cast::<Notes>()).concluded.push(((*position, target), answer)) }
        }
        unsafe extern "C" fn offer(notes: *mut c_void, position: *const Grid, target: i32, levels: u32) {
            unsafe { (*notes.cast::<Notes>()).offered.push(((*position, target), levels)) }
        }
        Ledger { context: ptr::from_mut(self).cast(), recall, conclude, offer }
    }

    /// Its state and, if it is split, how many moves are refuted and which are open.
    fn examine(&self, unit: &Unit) -> (u32, usize, Vec<usize>) {
        let (game, immediate) = (&unit.0, call!(grid_immediate_score, &grid(&unit.0)).int());
        let order = match self.known.get(&key(unit)) {
            _ if immediate != SCORE_NONE => return (answer(immediate >= unit.1), 0, Vec::new()),
            Some((UNIT_SPLIT, order)) => order,
            other => return (other.map_or(UNIT_UNTRIED, |found| found.0), 0, Vec::new()),
        };
        let mut moves = Vec::new();
        for column in order.iter().map(|&column| usize::from(column)).chain(0..game.width) {
            let twin = || mirrored(game).owners == game.owners && moves.contains(&(game.width - 1 - column));
            if game.safe_moves().contains(&column) && !moves.contains(&column) && !twin() {
                moves.push(column);
            }
        }
        let replies = Vec::from_iter(moves.iter().map(|&column| self.examine(&after(unit, column)).0));
        let open = moves.iter().zip(&replies).filter(|(_, reply)| **reply != UNIT_YES);
        match Vec::from_iter(open.map(|(&column, _)| column)) {
            _ if replies.contains(&UNIT_NO) => (UNIT_YES, 0, Vec::new()),
            open if open.is_empty() => (UNIT_NO, 0, open),
            open => (UNIT_SPLIT, moves.len() - open.len(), open),
        }
    }

    fn lead(&self, unit: &Unit) -> i32 {
        let (_, refuted, open) = self.examine(unit);
        open.first().map_or(0, |&column| -(refuted as i32) - self.lead(&after(unit, column)))
    }

    fn share(&self, unit: &Unit, expects_yes: bool) -> f64 {
        let (_, refuted, open) = self.examine(unit);
        let open = open.iter().map(|&column| self.share(&after(unit, column), !expects_yes));
        let shares = Vec::from_iter(std::iter::repeat_n(1.0, refuted).chain(open));
        let weights = || (1..=shares.len()).map(|place| 1.0 / place as f64);
        match shares.get(refuted) {
            None => 0.0,
            Some(&first) if expects_yes => first,
            _ => {
                weights().zip(&shares).map(|(weight, share)| weight * share).sum::<f64>()
                    / weights().sum::<f64>()
            }
        }
    }

    fn offers(&self, unit: &Unit, expects_yes: bool, levels: u32) -> Vec<(Unit, u32)> {
        match self.examine(unit).2 {
            open if open.is_empty() || levels == 0 => vec![(unit.clone(), levels)],
            open if expects_yes => self.offers(&after(unit, open[0]), false, levels),
            open => {
                open.iter().flat_map(|&column| self.offers(&after(unit, column), true, levels - 1)).collect()
            }
        }
    }

    fn depends_on(&self, unit: &Unit, wanted: &Grid) -> bool {
        let (state, _, open) = self.examine(unit);
        [UNIT_UNTRIED, UNIT_SPLIT].contains(&state) && grid(&unit.0) == *wanted
            || open.iter().any(|&column| self.depends_on(&after(unit, column), wanted))
    }
}

fn answer(is_yes: bool) -> u32 {
    if is_yes { UNIT_YES } else { UNIT_NO }
}

/// Holds each procedure against the naive tree, and returns the units that are on offer.
fn check_tree(notes: &mut Notes, root: &Unit, earlier: &[Grid], random: &mut Rng) -> Vec<Unit> {
    let (ledger, (position, target), mut fork) = (notes.ledger(), key(root), Fork::default());
    let (state, refuted, open) = notes.examine(root);
    assert_eq!(call!(examine_unit, &ledger, &position, target, &mut fork).int() as u32, state);
    let columns = fork.columns[..fork.open as usize].iter().map(|&column| usize::from(column));
    assert_eq!((fork.refuted as usize, Vec::from_iter(columns)), (refuted, open));
    assert_eq!(call!(lead_in_refutations, &ledger, &position, target).int(), notes.lead(root));

    let (expects_yes, levels) = (random.bool(), if random.bool() { 99 } else { random.u32(..3) });
    let share = call!(share_done, &ledger, &position, target, u32::from(expects_yes)).rax;
    assert!((share as f64 / WHOLE_SHARE as f64 - notes.share(root, expects_yes)).abs() < 1e-9);
    call!(offer_units, &ledger, &position, target, u32::from(expects_yes), levels);
    let offers = notes.offers(root, expects_yes, levels);
    let expected = Vec::from_iter(offers.iter().map(|(unit, levels)| (key(unit), *levels)));
    assert_eq!(std::mem::take(&mut notes.offered), expected);
    for wanted in random.choice(earlier).into_iter().chain([&expected[0].0.0]) {
        let depends = call!(depends_on, &ledger, &position, target, wanted).int();
        assert_eq!(depends == 1, notes.depends_on(root, wanted));
    }
    offers.into_iter().map(|(unit, _)| unit).collect()
}

#[test]
fn true_answers_in_any_order_combine_into_the_true_score() {
    let (mut random, mut conclusions) = (Rng::with_seed(22), 0);
    let small = Reference::new(Rules::ConnectFour, 4, 4, 3);
    let mut games = vec![small.after(0).after(0).after(3).after(3), small];
    for (width, height) in [(5, 4), (7, 6), (6, 5), (16, 7), (4, 14)].repeat(6) {
        games.extend(late_position(&Reference::new(Rules::ConnectFour, width, height, 4), 10, &mut random));
    }
    for game in games {
        let (mut notes, mut negamax, mut tried) = (Notes::default(), Negamax::default(), Vec::new());
        let (mut outlook, mut games) = (Outlook::default(), HashMap::new());
        let score = negamax.score(&game);
        loop {
            let found = call!(ledger_score, &notes.ledger(), &grid(&game), -60, 60, &mut outlook).int();
            for ((position, target), state) in notes.concluded.drain(..) {
                assert_eq!(state, answer(negamax.score(&games[&position]) >= target));
                conclusions += 1;
            }
            if found != SCORE_STOPPED {
                assert_eq!(found, score);
                break;
            }
            assert!((outlook.bounds.low..=outlook.bounds.high).contains(&score));
            let offers = check_tree(&mut notes, &(game.clone(), outlook.target), &tried, &mut random);
            let unit = random.choice(offers).unwrap();
            let is_split = random.usize(..=unit.0.plies - game.plies) == 0;
            let state = if is_split { UNIT_SPLIT } else { answer(negamax.score(&unit.0) >= unit.1) };
            notes.known.insert(key(&unit), (state, std::array::from_fn(|_| random.u8(..=16))));
            tried.push(grid(&unit.0));
            games.insert(grid(&unit.0), unit.0);
        }
    }
    assert!(conclusions > 100, "{conclusions}");
}

#[test]
fn a_stopped_search_lists_each_safe_move_with_the_one_in_hand_first() {
    let (mut random, mut stopped) = (Rng::with_seed(23), 0);
    for (width, height) in [(8, 6), (13, 4), (16, 7)].repeat(4) {
        let mut game = Reference::new(Rules::ConnectFour, width, height, 4);
        (0..4).for_each(|_| _ = game.play(random.usize(..width)));
        let position = grid(&game);
        for column in 0..width {
            let mut next = position;
            if game.legal_moves().contains(&column) {
                assert_eq!(call!(unit_after, &mut next, &position, column as u32, -3).int(), 4);
                assert_eq!(next, grid(&game.after(column)));
            }
        }
        for path in paths() {
            let (mut rig, mut order) = (rig_for(&position, path), [0u8; MAX_GRID_SIDE]);
            rig.worker.node_limit = 200;
            let bound = entry!(rig.worker.search.unwrap(), &mut rig.worker, &position, 1).int();
            let count = call!(order_of_stopped_search, &rig.worker, &position, order.as_mut_ptr()).int();
            let mut expected = Vec::from_iter(game.safe_moves().into_iter().zip(rig.worker.root_ranks));
            expected.sort_by_key(|&(column, rank)| (rank, (2 * column).abs_diff(width - 1)));
            let listed = order[..count as usize].iter().map(|&column| usize::from(column));
            assert!(listed.eq(expected.iter().map(|(column, _)| *column)));
            stopped += usize::from(bound == SCORE_STOPPED && expected[0].1 < expected[1].1);
        }
    }
    assert!(stopped > 6, "{stopped}");
}
