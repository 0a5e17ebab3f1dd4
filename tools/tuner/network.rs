//! The network of `asm/solver/network.inc`, in floating point.

use crate::layout::{Bitboards, CELLS, COLUMNS, Context, HIDDEN, TUPLE_STATES, USED_TUPLES, Weights};
use crate::tuples::{CELL_PATTERNS, GEOMETRY, LINE_PATTERNS};
use std::array;

pub type Vector = [f32; HIDDEN];

// The vectors that the solver reads: tuple states, then the output and biases of each context.
const CONTEXT_VECTORS: usize = COLUMNS + 2;
pub const VECTORS: usize = TUPLE_STATES + (CELLS + 1) * 2 * CONTEXT_VECTORS;

// Each is the sum of a parameter of its own and of some that it shares with its like.
const PATTERNS: usize = VECTORS;
const SHARED_CONTEXTS: usize = PATTERNS + LINE_PATTERNS + CELL_PATTERNS;
const ROLES: usize = 4;
const DEPTH_BANDS: usize = 8;
pub const PARAMETERS: usize = SHARED_CONTEXTS + ROLES * (CONTEXT_VECTORS + 2 * DEPTH_BANDS);

const SUM_SCALE: f32 = 256.0;
const OUTPUT_SCALE: f32 = 1024.0;

pub struct Network {
    pub parameters: Vec<Vector>,
    /// For each vector, the parameters that add up to it.
    pub parts: Vec<Vec<usize>>,
    pub vectors: Vec<Vector>,
}

/// One move, as the network saw it.
#[derive(Clone, Copy)]
pub struct Child {
    pub column: usize,
    /// The tuple states that the move ends, and those that it begins.
    pub changes: [(usize, usize); 4],
    pub bias: usize,
    pub hidden: Vector,
    pub rank: f32,
}

/// One position, as the network saw it.
pub struct Pass {
    pub states: [usize; USED_TUPLES],
    pub output: usize,
    pub children: Vec<Child>,
}

pub fn add(sum: &mut Vector, vector: &Vector, times: f32) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += value * times;
    }
}

fn context(plies_left: usize, side: usize) -> usize {
    TUPLE_STATES + (plies_left * 2 + side) * CONTEXT_VECTORS
}

impl Network {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        let mut parts: Vec<Vec<usize>> = (0..VECTORS).map(|own| vec![own]).collect();
        for (parts, patterns) in parts.iter_mut().zip(&GEOMETRY.patterns) {
            parts.extend(patterns.iter().map(|pattern| PATTERNS + pattern));
        }
        let mut parameters: Vec<Vector> = vec![[0.0; HIDDEN]; PARAMETERS];
        for pattern in &mut parameters[PATTERNS..SHARED_CONTEXTS] {
            *pattern = array::from_fn(|_| (random.f32() - 0.5) * 0.06);
        }
        for (plies_left, side) in (0..=CELLS).flat_map(|plies| [(plies, 0), (plies, 1)]) {
            let role: usize =
                SHARED_CONTEXTS + (plies_left % 2 * 2 + side) * (CONTEXT_VECTORS + 2 * DEPTH_BANDS);
            parameters[role] = array::from_fn(|unit| if unit % 2 == side { 0.3 } else { -0.3 });
            let band: usize = (plies_left.saturating_sub(4) / 3).min(DEPTH_BANDS - 1);
            for vector in 0..CONTEXT_VECTORS {
                let by_depth: usize = role + CONTEXT_VECTORS + 2 * band + vector.min(1);
                parts[context(plies_left, side) + vector].extend([role + vector, by_depth]);
            }
        }
        let mut network = Self { parameters, parts, vectors: vec![[0.0; HIDDEN]; VECTORS] };
        network.refresh();
        network
    }

    /// Adds up the vectors, after the parameters have changed.
    pub fn refresh(&mut self) {
        for (vector, parts) in self.vectors.iter_mut().zip(&self.parts) {
            let mut sum: Vector = [0.0; HIDDEN];
            parts.iter().for_each(|&part| add(&mut sum, &self.parameters[part], 1.0));
            *vector = sum;
        }
    }

    pub fn rank(&self, position: Bitboards, plies_left: usize, columns: impl Iterator<Item = usize>) -> Pass {
        let geometry = &*GEOMETRY;
        let states = geometry.states(position);
        let side: usize = position.stones() % 2;
        let output: usize = context(plies_left, side);
        let mut sum: Vector = [0.0; HIDDEN];
        states[..USED_TUPLES].iter().for_each(|&state| add(&mut sum, &self.vectors[usize::from(state)], 1.0));

        let mut children: Vec<Child> = Vec::with_capacity(COLUMNS);
        for column in columns {
            let cell: usize = position.landing(column);
            let changes = geometry.crossing[cell].map(usize::from).map(|tuple| {
                (usize::from(states[tuple]), usize::from(states[tuple] + geometry.steps[side][cell][tuple]))
            });
            let bias: usize = output + 1 + position.after(column).safe_moves().count_ones() as usize;
            let mut hidden: Vector = sum;
            for (old, new) in changes {
                add(&mut hidden, &self.vectors[old], -1.0);
                add(&mut hidden, &self.vectors[new], 1.0);
            }
            add(&mut hidden, &self.vectors[bias], 1.0);
            let hidden: Vector = hidden.map(|value| value.max(0.0));
            let mut lanes: [f32; 8] = [0.0; 8];
            for unit in 0..HIDDEN {
                lanes[unit % 8] += hidden[unit] * self.vectors[output][unit];
            }
            children.push(Child { column, changes, bias, hidden, rank: lanes.iter().sum() });
        }
        Pass { states: array::from_fn(|tuple| usize::from(states[tuple])), output, children }
    }

    pub fn quantised(&self) -> Box<Weights> {
        let round =
            |vector: usize, scale: f32| self.vectors[vector].map(|value| (value * scale).round() as i16);
        // SAFETY: `Weights` holds only integers, for which zero is a value.
        let mut weights: Box<Weights> =
            unsafe { Box::from_raw(std::alloc::alloc_zeroed(std::alloc::Layout::new::<Weights>()).cast()) };
        for (state, vector) in weights.states.iter_mut().enumerate() {
            *vector = round(state, SUM_SCALE);
        }
        weights.contexts = array::from_fn(|plies_left| {
            array::from_fn(|side| {
                let output: usize = context(plies_left, side);
                let bias = array::from_fn(|replies| round(output + 1 + replies, SUM_SCALE));
                Context { output: round(output, OUTPUT_SCALE), bias }
            })
        });
        weights.steps = GEOMETRY.steps;
        weights.empty_board = GEOMETRY.empty_board;
        weights.crossing = GEOMETRY.crossing;
        weights
    }
}

pub fn as_bytes(weights: &Weights) -> &[u8] {
    // SAFETY: every field is a whole number of 64-byte lines, so there is no padding.
    unsafe { std::slice::from_raw_parts(std::ptr::from_ref(weights).cast(), size_of::<Weights>()) }
}
