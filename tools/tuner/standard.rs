//! The network of `asm/solver/network.inc`: the rows, columns and long diagonals of 7x6, and how their
//! states are numbered.

use crate::design::{Choice, Design, Move, Row, Shared};
use crate::layout::{CELL_BITS, CELLS, COLUMNS, Grid, ROWS, TUPLE_STATES, TUPLES, USED_TUPLES};
use crate::searcher::Searcher;
use fastrand::Rng;

/// An output, and a bias for each number of replies.
const CONTEXT_ROWS: usize = COLUMNS + 2;
const DEPTH_BANDS: usize = 8;

pub struct Standard {
    steps: [[[u16; TUPLES]; CELL_BITS]; 2],
    empty_board: [u16; TUPLES],
    crossing: [[u8; 4]; CELL_BITS],
    /// For each state, the open fours in it and their empty cells.
    patterns: Vec<Vec<Shared>>,
}

impl Standard {
    pub fn new() -> Self {
        // State 0 belongs to the padding, which also stands in for the short diagonals.
        let mut tuples = Self {
            steps: [[[0; TUPLES]; CELL_BITS]; 2],
            empty_board: [0; TUPLES],
            crossing: [[USED_TUPLES as u8; 4]; CELL_BITS],
            patterns: vec![Vec::new()],
        };
        let on_board = |cell: &usize| cell % 8 < ROWS && cell / 8 < COLUMNS;
        let (mut tuple, mut lines) = (0, 0);
        for (direction, step) in [1, 7, 8, 9].into_iter().enumerate() {
            let starts_run = |cell: &usize| !cell.checked_sub(step).is_some_and(|before| on_board(&before));
            for start in (0..CELL_BITS).filter(on_board).filter(starts_run) {
                let cells: Vec<usize> = (start..).step_by(step).take_while(on_board).collect();
                if cells.len() >= 4 {
                    tuples.add(tuple, direction, &cells, lines);
                    tuple += 1;
                    lines += cells.len() - 3;
                }
            }
        }
        assert_eq!((tuple, tuples.patterns.len()), (USED_TUPLES, TUPLE_STATES));
        tuples
    }

    /// A state reads the cells as digits: 0 empty, 1 X, 2 O. Columns have no gaps, so base 2 will do.
    fn add(&mut self, tuple: usize, direction: usize, cells: &[usize], first_line: usize) {
        let base: usize = if direction == 0 { 2 } else { 3 };
        self.empty_board[tuple] = self.patterns.len() as u16;
        for (place, &cell) in cells.iter().enumerate() {
            self.crossing[cell][direction] = tuple as u8;
            for side in 0..2 {
                self.steps[side][cell][tuple] = ((side + 1) * base.pow(place as u32)) as u16;
            }
        }
        let states: usize = if base == 2 { (2 << ROWS) - 1 } else { base.pow(cells.len() as u32) };
        for mut state in 0..states {
            let mut digits: Vec<usize> = Vec::new();
            for _ in cells {
                let digit: usize = if base == 2 && state > 0 { 2 - state % 2 } else { state % base };
                digits.push(digit);
                state = (state - digit) / base;
            }
            let mut patterns: Vec<Shared> = Vec::new();
            for (line, four) in digits.windows(4).enumerate() {
                for side in (0..2).filter(|side| !four.contains(&(2 - side))) {
                    let filled: usize = (0..4).map(|place| four[place].min(1) << place).sum();
                    patterns.push(("four", [first_line + line, side, filled, 0]));
                    for place in (0..4).filter(|&place| filled != 0 && four[place] == 0) {
                        let cell: usize = cells[line + place];
                        patterns.push(("gap", [cell, side, filled.count_ones() as usize, 0]));
                    }
                }
            }
            self.patterns.push(patterns);
        }
    }

    fn states(&self, position: &Grid) -> [u16; TUPLES] {
        let mut states: [u16; TUPLES] = self.empty_board;
        let (mover, bitboards) = (position.stones as usize % 2, position.bitboards());
        for (side, mut stones) in [(mover, bitboards.mine), (1 - mover, bitboards.theirs)] {
            while stones != 0 {
                let steps: &[u16; TUPLES] = &self.steps[side][stones.trailing_zeros() as usize];
                states = std::array::from_fn(|tuple| states[tuple] + steps[tuple]);
                stones &= stones - 1;
            }
        }
        states
    }
}

impl Design for Standard {
    fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = self.patterns.iter().cloned().map(Row::sharing).collect();
        rows[0] = Row::ZEROS;
        for (plies_left, side) in (0..=CELLS).flat_map(|plies| [(plies, 0), (plies, 1)]) {
            let band: usize = (plies_left.saturating_sub(4) / 3).min(DEPTH_BANDS - 1);
            rows.extend(
                (0..CONTEXT_ROWS).map(|index| Row::in_context(index, plies_left % 2 * 2 + side, &[band])),
            );
        }
        rows
    }

    fn tables(&self) -> Vec<u8> {
        let words = self.steps.as_flattened().as_flattened().iter().chain(&self.empty_board);
        words.flat_map(|word| word.to_le_bytes()).chain(self.crossing.into_iter().flatten()).collect()
    }

    fn boards(&self) -> &[(u32, u32)] {
        &[(COLUMNS as u32, ROWS as u32)]
    }

    fn opening_stones(&self, _: u32, early: bool, random: &mut Rng) -> u32 {
        if early { random.u32(5..12) } else { random.u32(12..25) }
    }

    fn describe(&self, _: &mut Searcher, position: &Grid, target: i32) -> Option<Choice> {
        let (states, side) = (self.states(position), position.stones as usize % 2);
        let plies_left: usize = position.plies_left(target) as usize;
        let output: usize = TUPLE_STATES + (plies_left * 2 + side) * CONTEXT_ROWS;
        let each = |column: u32| {
            let after: Grid = position.after(column);
            let cell: usize =
                (after.bitboards().theirs ^ position.bitboards().mine).trailing_zeros() as usize;
            let mut described = Move { column: column as u8, ..Move::default() };
            for (place, tuple) in self.crossing[cell].map(usize::from).into_iter().enumerate() {
                described.removed[place] = states[tuple];
                described.added[place] = states[tuple] + self.steps[side][cell][tuple];
            }
            let replies: usize = after.safe_columns().len();
            described.added[4] = (output + 1 + replies) as u16;
            (replies > 0).then_some(described)
        };
        Some(Choice {
            common: states[..USED_TUPLES].into(),
            output: output as u16,
            plies_left: plies_left as u8,
            moves: position.safe_columns().into_iter().map(each).collect::<Option<_>>()?,
        })
    }
}
