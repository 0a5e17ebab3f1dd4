//! A move on its way to the screen. The session has already played it.

use crate::abi::layout::STYLE_PAINTS;
use crate::abi::{Board, Cell, Move};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(20);
/// For a fall of one row; a longer one speeds up as it goes.
const FALL: Duration = Duration::from_millis(150);
const PAINT: Duration = Duration::from_millis(240);
const WAVE: Duration = Duration::from_millis(380);
/// The waves of a long chain come faster, to take no more than this, but stay visible.
const CHAIN: Duration = Duration::from_secs(5);
const SHORTEST_WAVE: Duration = Duration::from_millis(90);

pub struct Animation {
    /// The cells after the piece is down, and after each wave.
    stages: Vec<Vec<Cell>>,
    /// Where the piece goes.
    pub cell: usize,
    started: Instant,
    duration: Duration,
}

impl Animation {
    /// None if there is nothing to watch. The move is legal.
    pub fn of(before: &Board, choice: Move) -> Option<Self> {
        let cell: usize = before.after(choice).ok()?.last_cell()?;
        let stages: Vec<Vec<Cell>> = before.stages(choice);
        let waves: u32 = stages.len() as u32 - 1;
        let duration: Duration = match before.game() {
            _ if waves > 0 => (CHAIN / waves).clamp(SHORTEST_WAVE, WAVE) * waves,
            game if game.has_gravity() => FALL.mul_f32(((cell / before.width() + 1) as f32).sqrt()),
            game if game.has(STYLE_PAINTS) => PAINT,
            _ => return None,
        };
        Some(Self { stages, cell, started: Instant::now(), duration })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.started.elapsed().div_duration_f32(self.duration).min(1.0)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.stages[(self.progress() * (self.stages.len() - 1) as f32) as usize]
    }

    pub fn next_frame(&self) -> Instant {
        Instant::now() + FRAME
    }
}
