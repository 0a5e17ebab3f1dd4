//! The guide in floating point; see `asm/solver/guide/network.inc`. An array has a row for each column of a board.

use crate::layout::{GUIDE_BLOCKS, GUIDE_FEATURES, GUIDE_MATRIX_BITS, GUIDE_POOL_BITS, GUIDE_UNIT_BITS};
use crate::layout::{GUIDE_UNITS as UNITS, GuideInputs, GuideRow};
use fastrand::Rng;
use ndarray::{Array2, Axis, Zip, s};
use std::array;
use std::ops::Range;

/// The features of each column.
pub type Board = Vec<[u16; GUIDE_FEATURES]>;

const POOL_SCALE: f32 = 1.0 / (1 << GUIDE_POOL_BITS) as f32;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rows,
    Hidden,
    Output,
}

#[derive(Clone)]
pub struct Model {
    inputs: Array2<f32>,
    blocks: [Block; GUIDE_BLOCKS],
    advice_bias: Array2<f32>,
    advice: Array2<f32>,
}

#[derive(Clone)]
struct Block {
    bias: Array2<f32>,
    board: Array2<f32>,
    neighbours: Array2<f32>,
    back: Array2<f32>,
}

/// What a block took and made.
struct Stage {
    /// A row for each board.
    pooled: Array2<f32>,
    /// The signals of the column to the left, the column itself, and the one to the right.
    nearby: Array2<f32>,
    heard: Array2<f32>,
}

pub struct Pass {
    /// The rows of each board.
    pub boards: Vec<Range<usize>>,
    stages: Vec<Stage>,
    signals: Array2<f32>,
    pub advice: Array2<f32>,
}

fn rectified(values: &Array2<f32>) -> Array2<f32> {
    values.mapv(|value| value.max(0.0))
}

/// The slopes before a rectifier, from those after it and what it gave.
fn let_through(mut slopes: Array2<f32>, given: ndarray::ArrayView2<f32>) -> Array2<f32> {
    slopes.zip_mut_with(&given, |slope, &value| *slope *= f32::from(value > 0.0));
    slopes
}

fn column_sums(values: ndarray::ArrayView2<f32>) -> Array2<f32> {
    values.sum_axis(Axis(0)).insert_axis(Axis(0))
}

impl Block {
    fn forward(&self, states: &mut Array2<f32>, boards: &[Range<usize>]) -> Stage {
        let signals: Array2<f32> = rectified(states);
        let mut pooled: Array2<f32> = Array2::zeros((boards.len(), 2 * UNITS));
        let mut nearby: Array2<f32> = Array2::zeros((states.nrows(), 3 * UNITS));
        nearby.slice_mut(s![.., UNITS..2 * UNITS]).assign(&signals);
        for (&Range { start, end }, pool) in boards.iter().zip(pooled.rows_mut()) {
            let (mut sum, mut most) = pool.split_at(Axis(0), UNITS);
            for signal in signals.slice(s![start..end, ..]).rows() {
                sum.scaled_add(POOL_SCALE, &signal);
                most.zip_mut_with(&signal, |most, &value| *most = most.max(value));
            }
            nearby.slice_mut(s![start + 1..end, ..UNITS]).assign(&signals.slice(s![start..end - 1, ..]));
            nearby.slice_mut(s![start..end - 1, 2 * UNITS..]).assign(&signals.slice(s![start + 1..end, ..]));
        }
        let mut heard: Array2<f32> = nearby.dot(&self.neighbours);
        for (columns, from_board) in boards.iter().zip((pooled.dot(&self.board) + &self.bias).rows()) {
            heard.slice_mut(s![columns.clone(), ..]).scaled_add(1.0, &from_board);
        }
        let heard: Array2<f32> = rectified(&heard);
        *states += &heard.dot(&self.back);
        Stage { pooled, nearby, heard }
    }

    /// Carries the states' slopes back through this block, and returns its gradient.
    fn backward(&self, states: &mut Array2<f32>, stage: &Stage, boards: &[Range<usize>]) -> Self {
        let back: Array2<f32> = stage.heard.t().dot(states);
        let heard: Array2<f32> = let_through(states.dot(&self.back.t()), stage.heard.view());
        let mut from_board: Array2<f32> = Array2::zeros((boards.len(), UNITS));
        for (columns, mut sum) in boards.iter().zip(from_board.rows_mut()) {
            sum.assign(&heard.slice(s![columns.clone(), ..]).sum_axis(Axis(0)));
        }
        let (nearby, pooled) = (heard.dot(&self.neighbours.t()), from_board.dot(&self.board.t()));
        let given = stage.nearby.slice(s![.., UNITS..2 * UNITS]);
        let mut signals: Array2<f32> = nearby.slice(s![.., UNITS..2 * UNITS]).to_owned();
        for (board, &Range { start, end }) in boards.iter().enumerate() {
            signals
                .slice_mut(s![start..end - 1, ..])
                .scaled_add(1.0, &nearby.slice(s![start + 1..end, ..UNITS]));
            let from_left = nearby.slice(s![start..end - 1, 2 * UNITS..]);
            signals.slice_mut(s![start + 1..end, ..]).scaled_add(1.0, &from_left);
            Zip::from(signals.slice_mut(s![start..end, ..]))
                .and(given.slice(s![start..end, ..]))
                .and_broadcast(stage.pooled.slice(s![board, UNITS..]))
                .and_broadcast(pooled.slice(s![board, ..UNITS]))
                .and_broadcast(pooled.slice(s![board, UNITS..]))
                .for_each(|slope, given, most, by_sum, by_most| {
                    *slope += POOL_SCALE * by_sum + f32::from(given == most) * by_most;
                });
        }
        *states += &let_through(signals, given);
        Self {
            bias: column_sums(from_board.view()),
            board: stage.pooled.t().dot(&from_board),
            neighbours: stage.nearby.t().dot(&heard),
            back,
        }
    }
}

impl Model {
    pub fn random(random: &mut Rng) -> Self {
        let mut noise = |rows: usize, spread: f32| {
            Array2::from_shape_simple_fn((rows, UNITS), || (random.f32() - 0.5) * spread)
        };
        let mut inputs: Array2<f32> = noise(size_of::<GuideInputs>() / size_of::<GuideRow>(), 0.2);
        inputs.row_mut(0).fill(0.0);
        let blocks: [Block; GUIDE_BLOCKS] = array::from_fn(|_| Block {
            bias: noise(1, 0.0),
            board: noise(2 * UNITS, 0.05),
            neighbours: noise(3 * UNITS, 0.3),
            back: noise(UNITS, 0.1),
        });
        Self { inputs, blocks, advice_bias: noise(1, 0.0), advice: noise(UNITS, 0.0) }
    }

    /// In the order of the file.
    pub fn parts(&mut self) -> Vec<(Kind, &mut Array2<f32>)> {
        let mut parts = vec![(Kind::Rows, &mut self.inputs)];
        for Block { bias, board, neighbours, back } in &mut self.blocks {
            parts.push((Kind::Rows, bias));
            parts.extend([board, neighbours, back].map(|matrix| (Kind::Hidden, matrix)));
        }
        parts.extend([(Kind::Rows, &mut self.advice_bias), (Kind::Output, &mut self.advice)]);
        parts
    }

    /// Visits each weight in the order of the file, with its scale there.
    fn for_each_weight(&mut self, mut visit: impl FnMut(&mut f32, f32)) {
        for (kind, part) in self.parts() {
            let (together, bits) =
                if kind == Kind::Rows { (1, GUIDE_UNIT_BITS) } else { (2, GUIDE_MATRIX_BITS) };
            for rows in part.axis_chunks_iter_mut(Axis(0), together) {
                rows.reversed_axes().iter_mut().for_each(|weight| visit(weight, (1 << bits) as f32));
            }
        }
    }

    /// As the solver reads it.
    pub fn file(&mut self) -> Vec<u8> {
        let mut file: Vec<u8> = Vec::new();
        self.for_each_weight(|weight, scale| file.extend(((*weight * scale).round() as i16).to_le_bytes()));
        file
    }

    pub fn read(&mut self, file: &[u8]) {
        let mut weights = file.as_chunks::<2>().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)));
        self.for_each_weight(|weight, scale| *weight = weights.next().expect("the file is whole") / scale);
    }

    pub fn forward(&self, features: &[Board]) -> Pass {
        let mut end: usize = 0;
        let rows_of = |board: &Board| {
            end += board.len();
            end - board.len()..end
        };
        let boards: Vec<Range<usize>> = features.iter().map(rows_of).collect();
        let mut states: Array2<f32> = Array2::zeros((end, UNITS));
        for (rows, mut state) in features.iter().flatten().zip(states.rows_mut()) {
            rows.iter().filter(|&&row| row != 0).for_each(|&row| state += &self.inputs.row(row.into()));
        }
        let stages: Vec<Stage> =
            self.blocks.iter().map(|block| block.forward(&mut states, &boards)).collect();
        let signals: Array2<f32> = rectified(&states);
        let advice: Array2<f32> = signals.dot(&self.advice) + &self.advice_bias;
        Pass { boards, stages, signals, advice }
    }

    /// The gradient, from the slopes of a pass's advice.
    pub fn backward(&self, features: &[Board], pass: &Pass, slopes: &Array2<f32>) -> Self {
        let mut states: Array2<f32> = let_through(slopes.dot(&self.advice.t()), pass.signals.view());
        let mut blocks: [Block; GUIDE_BLOCKS] = array::from_fn(|from_last| {
            let number: usize = GUIDE_BLOCKS - 1 - from_last;
            self.blocks[number].backward(&mut states, &pass.stages[number], &pass.boards)
        });
        blocks.reverse();
        let mut inputs: Array2<f32> = Array2::zeros(self.inputs.dim());
        for (rows, state) in features.iter().flatten().zip(states.rows()) {
            for &row in rows.iter().filter(|&&row| row != 0) {
                inputs.row_mut(row.into()).scaled_add(1.0, &state);
            }
        }
        Self { inputs, blocks, advice_bias: column_sums(slopes.view()), advice: pass.signals.t().dot(slopes) }
    }
}
