//! The network of `asm/solver/local_network.inc`, for every board but 7x6.

use crate::design::{Choice, Design, Move, Row, Shared};
use crate::layout::{CELL_CLASSES, DEPTH_CLASSES, EDGE_CLASSES, HALF_PATTERNS, ROOM_CLASSES, SLACK_CLASSES};
use crate::layout::{Grid, LocalContext, LocalWeights, MoveFeatures, WeightRow};
use crate::searcher::Searcher;
use fastrand::Rng;

/// The sizes that are sold or much studied come twice.
#[rustfmt::skip]
const BOARDS: [(u32, u32); 24] = [
    (6, 7), (8, 5), (7, 7), (8, 6), (8, 7), (9, 6), (9, 7), (8, 8), (9, 5), (6, 8), (9, 4), (5, 8),
    (6, 7), (8, 5), (7, 7), (8, 6), (8, 7), (9, 6), (10, 4), (6, 8), (12, 4), (10, 5), (7, 8), (11, 4),
];

/// A cell's two bits: 0 if it is empty, 1 or 2 for a stone, and this.
const PLAYABLE: usize = 3;

pub struct Local;

/// The parameters for three cells of a four, unless both sides have a stone there.
fn four(half: usize, class: usize, is_inner: bool, cells: usize) -> Vec<Shared> {
    let mut cells: [usize; 3] = [cells & 3, cells >> 2 & 3, cells >> 4 & 3];
    if cells.contains(&1) && cells.contains(&2) {
        return Vec::new();
    }
    let number = |cells: [usize; 3]| cells[0] + 4 * cells[1] + 16 * cells[2];
    let place: usize = half * 2 + usize::from(is_inner);
    let exact: Shared = ("four", [place, class, number(cells), 0]);
    let unplayable: Shared = ("four's stones", [place, class, number(cells.map(|cell| cell % PLAYABLE)), 0]);
    if class % 2 == 1 {
        cells = cells.map(|cell| [0, 2, 1, PLAYABLE][cell]);
    }
    vec![exact, unplayable, ("four, for the mover", [place, number(cells), 0, 0])]
}

fn half_line_rows(half: usize, rows: &mut Vec<Row>) {
    let outer = |class: usize, pattern: usize| four(half, class, false, pattern);
    let inner = |class: usize, pattern: usize| four(half, class, true, pattern >> 2);
    for class in 0..CELL_CLASSES {
        let whole = |pattern: usize| Row::sharing([outer(class, pattern), inner(class, pattern)].concat());
        rows.extend((0..HALF_PATTERNS).map(whole));
    }
    rows.extend((0..HALF_PATTERNS).map(|index| Row::sharing(inner(index % CELL_CLASSES, index))));
    for class in 0..CELL_CLASSES {
        rows.extend((0..HALF_PATTERNS / 4).map(|pattern| Row::sharing(outer(class, pattern))));
    }
}

/// The digits of each number below the product of the bases, the last digit changing fastest.
fn counting<const N: usize>(bases: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    (0..bases.iter().product()).map(move |number: usize| {
        std::array::from_fn(|digit| number / bases[digit + 1..].iter().product::<usize>() % bases[digit])
    })
}

impl Design for Local {
    fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = (0..HALF_PATTERNS).map(|_| Row::ZEROS).collect();
        (0..6).for_each(|half| half_line_rows(half, &mut rows));
        rows.extend(counting([2, ROOM_CLASSES, EDGE_CLASSES, 4, 8]).map(
            |[side, room, edge, count, owners]| {
                Row::sharing(vec![
                    ("room", [side, room, 0, 0]),
                    ("edge", [side, edge, count, 0]),
                    ("beneath", [side, room.min(2 + room % 2), count, owners]),
                ])
            },
        ));
        let each: usize = size_of::<LocalContext>() / size_of::<WeightRow>();
        rows.extend(
            counting([SLACK_CLASSES, DEPTH_CLASSES, 4, each])
                .map(|[slack, depth, role, index]| Row::in_context(index, role, &[slack, depth])),
        );
        assert_eq!(rows.len() * size_of::<WeightRow>(), size_of::<LocalWeights>());
        rows
    }

    fn tables(&self) -> Vec<u8> {
        Vec::new()
    }

    fn boards(&self) -> &[(u32, u32)] {
        &BOARDS
    }

    fn opening_stones(&self, cells: u32, early: bool, random: &mut Rng) -> u32 {
        let mut empties: u32 = if early { random.u32(31..43) } else { random.u32(18..32) };
        // On a large board many games are decided with much of it empty.
        if cells > 48 && random.u32(..3) == 0 {
            empties += random.u32(..cells - 42);
        }
        cells.saturating_sub(empties).max(random.u32(4..10))
    }

    fn describe(&self, searcher: &mut Searcher, position: &Grid, target: i32) -> Option<Choice> {
        let features: Vec<MoveFeatures> = searcher.features(position, target);
        let each = |features: &MoveFeatures| Move {
            column: features.column as u8,
            added: features.rows,
            ..Move::default()
        };
        Some(Choice {
            common: Box::default(),
            output: features.first()?.output,
            plies_left: position.plies_left(target) as u8,
            moves: features.iter().map(each).collect(),
        })
    }
}
