//! The board's rows, columns and long diagonals, and how their states are numbered.

use crate::layout::{Bitboards, CELL_BITS, COLUMNS, ROWS, TUPLE_STATES, TUPLES, USED_TUPLES};
use std::sync::LazyLock;

/// Four cells in a line, holding stones of one side only: 69 lines, 2 sides, 16 patterns.
pub const LINE_PATTERNS: usize = 69 * 2 * 16;
/// An empty cell of a line, with the side that holds the line and its number of stones.
pub const CELL_PATTERNS: usize = CELL_BITS * 2 * 4;

pub struct Tuples {
    pub steps: [[[u16; TUPLES]; CELL_BITS]; 2],
    pub empty_board: [u16; TUPLES],
    pub crossing: [[u8; 4]; CELL_BITS],
    /// For each state, the patterns in it. States share weights through these while training.
    pub patterns: Vec<Vec<usize>>,
}

pub static GEOMETRY: LazyLock<Tuples> = LazyLock::new(Tuples::new);

impl Tuples {
    fn new() -> Self {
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
            let mut patterns: Vec<usize> = Vec::new();
            for (line, four) in digits.windows(4).enumerate() {
                for side in (0..2).filter(|side| !four.contains(&(2 - side))) {
                    let filled: usize = (0..4).map(|place| four[place].min(1) << place).sum();
                    patterns.push(((first_line + line) * 2 + side) * 16 + filled);
                    for place in (0..4).filter(|&place| filled != 0 && four[place] == 0) {
                        let cell: usize = cells[line + place];
                        patterns.push(LINE_PATTERNS + (cell * 2 + side) * 4 + filled.count_ones() as usize);
                    }
                }
            }
            self.patterns.push(patterns);
        }
    }

    pub fn states(&self, position: Bitboards) -> [u16; TUPLES] {
        let mut states: [u16; TUPLES] = self.empty_board;
        let mover: usize = position.stones() % 2;
        for (side, mut stones) in [(mover, position.mine), (1 - mover, position.theirs)] {
            while stones != 0 {
                let steps: &[u16; TUPLES] = &self.steps[side][stones.trailing_zeros() as usize];
                states = std::array::from_fn(|tuple| states[tuple] + steps[tuple]);
                stones &= stones - 1;
            }
        }
        states
    }
}
